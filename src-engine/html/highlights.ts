/** A search marks the words that were asked for. They are on every page, and are no more a label than the rest of their sentence. */

import { share } from '../base/collections.ts';
import { allElements, attribute, isElement, textAt, textOf, type Node, type Parent } from './parse-html.ts';
import { isHidden, isSpokenOnly, type Appearance } from './style/appearance.ts';
import type { PageStyles } from './style/page-styles.ts';

const EMPHASIS = new Set(['b', 'strong', 'em']);
const HIGHLIGHT_CLASS = /^(?:search[-_]?)?(?:highlight(?:ed)?|hl)$|^search[-_]?(?:hit|match|word|term)$/i;
const SMALL_WORDS = /^\p{Ll}+(?: \p{Ll}+)?$/u;
/** A sentence goes on after the words, or has had three of its own before them. */
const [GOES_ON, HAS_BEGUN] = [/^[ ,]+\p{Ll}/u, /\S \S+ [\p{L}\p{N}]+ $/u];
/** A page of results has the words of its title, or longer forms of them, stressed within this many sentences. */
const LEAST_STRESSED = 2;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

/** Its style hides it, strikes it out, or takes it out of the line. */
function isSetApart(look: Appearance): boolean {
  const leavesLine = !(look.display ?? 'inline').startsWith('inline') || look.floats || look.absolute || look.raised;
  return isHidden(look) || isSpokenOnly(look) || Boolean(look.struck || leavesLine);
}

/** The text of an element that does nothing but stress it. */
function stressedText(node: Node | undefined): string | undefined {
  const isBare = node && isElement(node) && EMPHASIS.has(node.tagName) && node.attrs.length === 0;
  return isBare && node.childNodes.length === 1 ? textAt(node.childNodes, 0) : undefined;
}

/** Small words that open a line are a label. */
function isStressedInSentence(nodes: readonly Node[], at: number): boolean {
  const before = textAt(nodes, at - 1);
  if (before.trim() === '' || !SMALL_WORDS.test(stressedText(nodes[at]) ?? '')) return false;
  return GOES_ON.test(textAt(nodes, at + 1)) || HAS_BEGUN.test(before.slice(-60));
}

export class Highlights {
  private readonly titleWords: string[];
  private isOfResults: boolean | undefined;

  constructor(
    private readonly document: Parent,
    private readonly styles: PageStyles,
    title = '',
  ) {
    this.titleWords = wordsIn(title.slice(0, 200));
  }

  /** The text of the node at `at`, if that is a highlight. */
  at(nodes: readonly Node[], at: number): string | undefined {
    const node = nodes[at];
    if (!node || !isElement(node) || node.childNodes.length !== 1) return undefined;
    const { tagName, attrs, childNodes } = node;
    if (tagName !== 'mark' && tagName !== 'span' && !EMPHASIS.has(tagName)) return undefined;
    const [text, before, after] = [textAt(childNodes, 0), textAt(nodes, at - 1), textAt(nodes, at + 1)];
    if (text === '' || before.trimEnd().endsWith(':') || text.endsWith(':') || (before + after).trim() === '')
      return undefined;
    const isMarked = tagName === 'mark' || (attrs.length > 0 && HIGHLIGHT_CLASS.test(attribute(node, 'class') ?? ''));
    const isHighlight = isMarked || isStressedInSentence(nodes, at) || (!after.startsWith(':') && this.wasSought(node));
    return isHighlight && !isSetApart(this.styles.of(node)) ? text : undefined;
  }

  /** The text of the node at `at`, if it is one with the text before it: it is a highlight, or follows one. */
  runsOnAt(nodes: readonly Node[], at: number): string | undefined {
    const node = nodes[at];
    if (!node || isElement(node)) return this.at(nodes, at);
    return this.at(nodes, at - 1) === undefined ? undefined : textOf(node);
  }

  private stressesTitle(node: Node): boolean {
    const words = wordsIn(stressedText(node) ?? '');
    return words.length > 0 && share(words, (word) => this.titleWords.some((own) => word.startsWith(own))) > 0.5;
  }

  /** On a page of results, the words of the search are highlights in any case and place. */
  private wasSought(node: Node): boolean {
    if (!this.stressesTitle(node)) return false;
    return (this.isOfResults ??=
      allElements(this.document).filter(({ childNodes }) =>
        childNodes.some((one, at) => this.stressesTitle(one) && isStressedInSentence(childNodes, at)),
      ).length >= LEAST_STRESSED);
  }
}
