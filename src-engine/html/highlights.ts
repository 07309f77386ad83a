/** A search marks the words that were asked for. They are on every page, and are no more a label than the rest of their sentence. */

import { attribute, isElement, textAt, textOf, type Node } from './parse-html.ts';
import { isHidden, isSpokenOnly, type Appearance } from './style/appearance.ts';
import type { PageStyles } from './style/page-styles.ts';

const EMPHASIS = new Set(['b', 'strong', 'em']);
const HIGHLIGHT_CLASS = /^(?:search[-_]?)?(?:highlight(?:ed)?|hl)$|^search[-_]?(?:hit|match|word|term)$/i;
const SMALL_WORDS = /^\p{Ll}+(?: \p{Ll}+)?$/u;
/** A sentence goes on after the words, or has had three of its own before them. */
const [GOES_ON, HAS_BEGUN] = [/^[ ,]+\p{Ll}/u, /\S \S+ [\p{L}\p{N}]+ $/u];

/** Its style hides it, strikes it out, or takes it out of the line. */
function isSetApart(look: Appearance): boolean {
  const leavesLine = !(look.display ?? 'inline').startsWith('inline') || look.floats || look.absolute || look.raised;
  return isHidden(look) || isSpokenOnly(look) || Boolean(look.struck || leavesLine);
}

/** The text of the node at `at`, if that is a highlight within a sentence. */
export function highlightAt(nodes: readonly Node[], at: number, styles: PageStyles): string | undefined {
  const node = nodes[at];
  if (!node || !isElement(node) || node.childNodes.length !== 1) return undefined;
  const { tagName, attrs, childNodes } = node;
  if (tagName !== 'mark' && tagName !== 'span' && !EMPHASIS.has(tagName)) return undefined;
  const [text, before, after] = [textAt(childNodes, 0), textAt(nodes, at - 1), textAt(nodes, at + 1)];
  if (text === '' || before.trimEnd().endsWith(':') || text.endsWith(':') || (before + after).trim() === '')
    return undefined;
  const isMarked = tagName === 'mark' || (attrs.length > 0 && HIGHLIGHT_CLASS.test(attribute(node, 'class') ?? ''));
  // Small words that open a line are a label.
  const isStressed = tagName !== 'span' && attrs.length === 0 && before.trim() !== '' && SMALL_WORDS.test(text);
  const isHighlight = isMarked || (isStressed && (GOES_ON.test(after) || HAS_BEGUN.test(before.slice(-60))));
  return isHighlight && !isSetApart(styles.of(node)) ? text : undefined;
}

/** The text of the node at `at`, if it is one with the text before it: it is a highlight, or follows one. */
export function runsOnAt(nodes: readonly Node[], at: number, styles: PageStyles): string | undefined {
  const node = nodes[at];
  if (!node || isElement(node)) return highlightAt(nodes, at, styles);
  return highlightAt(nodes, at - 1, styles) === undefined ? undefined : textOf(node);
}
