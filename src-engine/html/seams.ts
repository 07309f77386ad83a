/** Where the text of one element runs straight into that of the next: whether the two are one word or number, or stand apart. */

import { attribute, isElement, textAt, UNSEEN, type Element, type Node, type Parent } from './parse-html.ts';
import type { Appearance } from './style/appearance.ts';
import type { PageStyles } from './style/page-styles.ts';
import { isBlank } from './white-space.ts';

/** The start or the end of an element. */
export interface Edge {
  element: Element;
  appearance: Appearance;
  opens: boolean;
  /** It is a box of its own on the line: a picture, or an item of a flex box. */
  boxed: boolean;
}

/** What is written between two texts. */
export type Joint = '' | ' ' | '\n' | '.' | ',' | ':';

/** These dress a part of a word or a number, and no style sheet sets them apart. */
const WITHIN_WORDS = /^(sub|sup|mark|wbr|font|u|em|ruby|rb|bdi|bdo|nobr|slot)$/;
const HIGHLIGHT =
  /highlight|hilite|(^|[\s_-])(hl|hit|match(ed)?|mark(ed)?|keyword|query|search-?(term|word)|drop-?cap)($|[\s_-])/i;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Hangul}ー]/u;
/** The parts of one amount, and signs that cling to a word. */
const CLINGS = { before: /[\p{Sc}([“‘"'#@/^]$|(?:^|\s)[-−–+]$|\d[.,:]$/u, after: /^(?:[.,:;!?%°)\]”’/^]|\p{Sc}$)/u };

const dressOf = (element: Element): string => `${element.tagName} ${attribute(element, 'class') ?? ''}`;

function hasRoom({ appearance, opens, boxed }: Edge): boolean {
  if (boxed || appearance.floats || appearance.absolute || /^(inline-|table-cell)/.test(appearance.display ?? ''))
    return true;
  return Boolean(
    opens
      ? appearance.marginLeft || appearance.paddingLeft || appearance.before
      : appearance.marginRight || appearance.paddingRight || appearance.after,
  );
}

/** What the rest of the page shows: its words, and the elements that it uses in the middle of a sentence. */
function evidenceIn(document: Parent): { words: Set<string>; inSentences: Set<string> } {
  const [texts, inSentences] = [[] as string[], new Set<string>()];
  function visit({ childNodes }: Parent): void {
    for (let at = 0; at < childNodes.length; at++) {
      const node = childNodes[at] as Node;
      if (!isElement(node)) {
        if (!isBlank(textAt(childNodes, at))) texts.push(textAt(childNodes, at));
        continue;
      }
      const goesOn = at > 0 && /^ ?\p{Ll}/u.test(textAt(childNodes, at + 1));
      if (goesOn && /\p{L} ?$/u.test(textAt(childNodes, at - 1).slice(-2))) inSentences.add(dressOf(node));
      if (!UNSEEN.has(node.tagName) || node.tagName === 'head' || node.tagName === 'title') visit(node);
    }
  }
  visit(document);
  return {
    words: new Set(
      texts
        .join(' ')
        .toLowerCase()
        .match(/\p{L}+/gu),
    ),
    inSentences,
  };
}

export class Seams {
  private evidence: ReturnType<typeof evidenceIn> | undefined;

  constructor(
    private readonly document: Parent,
    private readonly styles: PageStyles,
  ) {}

  /** `edges` are all that lies between the end of a line and the next text. */
  jointOf(before: string, after: string, all: readonly Edge[]): Joint {
    const edges = all.filter((edge) => edge.boxed || !WITHIN_WORDS.test(edge.element.tagName));
    if (edges.length === 0) return '';
    const roomy = edges.some(hasRoom);
    if (!roomy && !edges.some(({ element }) => this.styles.isUnknown(element))) return '';
    const [closed, opened] = [edges.findLast(({ opens }) => !opens), edges.find(({ opens }) => opens)];
    const areItems =
      closed && opened && closed.element !== opened.element && dressOf(closed.element) === dressOf(opened.element);

    // With a space, `7` and `310` would still read as one number.
    if (/\p{Nd}$/u.test(before) && /^(?:\p{Nd}|[-−+]?\p{Sc} ?\p{Nd}|[-−+]\p{Nd})/u.test(after))
      return this.betweenNumbers(after, edges);
    if (CLINGS.before.test(before) || CLINGS.after.test(after)) return '';
    const [left = '', right = ''] = [/[\p{L}\p{M}]+$/u.exec(before)?.[0], /^[\p{L}\p{M}]+/u.exec(after)?.[0]];
    if (UNSPACED.test(left.slice(-1) + right.slice(0, 1)))
      return areItems && left && right && (roomy || opened.element.tagName === 'a') ? '\n' : '';
    if (left && right) return this.isOneWord(left, right, edges) ? '' : areItems ? '\n' : ' ';
    // `12kg` and `A4` are one thing, and `4Followers` two.
    const isWord = (left || right).length > 3 && /\p{Nd}/u.test(before.slice(-1) + after.slice(0, 1));
    return roomy || isWord ? ' ' : '';
  }

  /** A style sheet may draw the decimal mark, or set thousands off by a sliver. */
  private betweenNumbers(after: string, edges: readonly Edge[]): Joint {
    const drawn = edges.map(({ appearance, opens }) => (opens ? appearance.before : appearance.after)).find(Boolean);
    if ((drawn === '.' || drawn === ',' || drawn === ':') && /^\d/.test(after)) return drawn;
    const isSliver = ({ element }: Edge): boolean =>
      /^margin-left: ?0?\.[0-3]\d*em;?$/.test(attribute(element, 'style') ?? '');
    return /^\d{3}(?!\d)/.test(after) && edges.some(isSliver) ? ' ' : '\n';
  }

  /** An initial, the ending after a link, a search's highlight, or what the page has as one word elsewhere. */
  private isOneWord(left: string, right: string, edges: readonly Edge[]): boolean {
    const elements = edges.map(({ element }) => element);
    if (elements.some((element) => HIGHLIGHT.test(attribute(element, 'class') ?? ''))) return true;
    const goesOnBare = edges.every(({ opens }) => !opens);
    if (goesOnBare && /^\p{Lu}$/u.test(left)) return true;
    if (edges.some(({ boxed }) => boxed)) return false;
    const isLower = /^\p{Ll}/u.test(right);
    if (isLower && goesOnBare && elements.some(({ tagName }) => tagName === 'a')) return true;
    const { words, inSentences } = (this.evidence ??= evidenceIn(this.document));
    return (
      words.has((left + right).toLowerCase()) ||
      (isLower && elements.every((element) => inSentences.has(dressOf(element))))
    );
  }
}
