/** A search marks the words that were asked for. They are on every page, and are no more a label than the rest of their sentence. */

import { attribute, isElement, textOf, type Node } from './parse-html.ts';

const EMPHASIS = new Set(['b', 'strong', 'em']);
const HIGHLIGHT_CLASS = /^(?:search[-_]?)?(?:highlight(?:ed)?|hl)$|^search[-_]?(?:hit|match|word|term)$/i;
const SMALL_WORDS = /^\p{Ll}+(?: \p{Ll}+)?$/u;
/** A sentence goes on after the words, or has had three of its own before them. */
const [GOES_ON, HAS_BEGUN] = [/^[ ,]+\p{Ll}/u, /\S \S+ [\p{L}\p{N}]+ $/u];

const textAt = (nodes: readonly Node[], at: number): string => (nodes[at] && textOf(nodes[at])) ?? '';

/** The text of the node at `at`, if that is a highlight within a sentence. */
export function highlightAt(nodes: readonly Node[], at: number): string | undefined {
  const node = nodes[at];
  if (!node || !isElement(node) || node.childNodes.length !== 1) return undefined;
  const { tagName, attrs, childNodes } = node;
  if (tagName !== 'mark' && tagName !== 'span' && !EMPHASIS.has(tagName)) return undefined;
  const [text, before, after] = [textAt(childNodes, 0), textAt(nodes, at - 1), textAt(nodes, at + 1)];
  if (text === '' || before.trimEnd().endsWith(':') || text.endsWith(':') || (before + after).trim() === '')
    return undefined;
  const isMarked = tagName === 'mark' || (attrs.length > 0 && HIGHLIGHT_CLASS.test(attribute(node, 'class') ?? ''));
  const isStressed = tagName !== 'span' && attrs.length === 0 && SMALL_WORDS.test(text);
  return isMarked || (isStressed && (GOES_ON.test(after) || HAS_BEGUN.test(before.slice(-60)))) ? text : undefined;
}

/** The text of the node at `at`, if it is one with the text before it: it is a highlight, or follows one. */
export function runsOnAt(nodes: readonly Node[], at: number): string | undefined {
  const node = nodes[at];
  if (!node || isElement(node)) return highlightAt(nodes, at);
  return highlightAt(nodes, at - 1) === undefined ? undefined : textOf(node);
}
