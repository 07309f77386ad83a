/**
 * What a reader sees of an element, beyond its style. A closed panel can be opened, and so is read. Copies for screen
 * readers, labels that are repeated in cells, and reading aids are hidden, and so enter no value.
 */

import { getOrInsert } from '../base/collections.ts';
import { foldText } from './fold-text.ts';
import { allElements, attribute, hasWords, isElement, parentOf, rawText, textOf } from './parse-html.ts';
import type { Element, Node, Parent } from './parse-html.ts';
import { isHidden, isSpokenOnly, type Appearance } from './style/appearance.ts';
import type { PageStyles } from './style/page-styles.ts';

const PANEL =
  /(^|[\s_-])(tabs?[-_]{0,2}(pane|panel|content)|tabpanel|accordion[-_]{0,2}(body|content|panel|collapse))($|[\s_-])|(^|\s)collapse(\s|$)/i;
/** These name what follows them, even where only a screen reader is told. */
const NAMING = /^(h[1-6]|dt|th|thead|tr|caption|legend|label)$/;
/** Two equal texts that are this long, or this many pairs of shorter ones, are no coincidence. */
const COPY = { length: 4, pairs: 3 };

const hiding = (appearance: Appearance): Appearance => ({ ...appearance, display: 'none' });
const showing = (appearance: Appearance): Appearance => ({ ...appearance, display: 'block', invisible: false });
const lettersOf = (node: Node): string => rawText(node).replace(/[^\p{L}\p{N}]/gu, '');
const isBlankText = (node: Node | undefined): boolean =>
  node !== undefined && !isElement(node) && !textOf(node)?.trim();

/** The element right before or after one of some siblings, with no text between. */
function neighbour(siblings: readonly Node[], index: number, step: 1 | -1): Element | undefined {
  const next = siblings[index + (isBlankText(siblings[index + step]) ? 2 * step : step)];
  return next && isElement(next) ? next : undefined;
}

/** The text of an element that holds nothing else. */
const onlyText = ({ childNodes }: Element): string | undefined =>
  childNodes.length === 1 ? textOf(childNodes[0] as Node)?.trim() : undefined;

const isUnspoken = (element: Element): boolean => attribute(element, 'aria-hidden') === 'true';

function isPanel(element: Element): boolean {
  if (attribute(element, 'role') === 'tabpanel' || attribute(element, 'hidden') === 'until-found') return true;
  return PANEL.test(attribute(element, 'class') ?? '') && !/nav|menu/i.test(attribute(element, 'class') ?? '');
}

const cellsOf = (row: Element): Element[] =>
  row.childNodes.filter(isElement).filter(({ tagName }) => /^t[dh]$/.test(tagName));

/** The element that opens a cell with these words and no others, and has more after it. */
function openingLabel(holder: Element, key: string): Element | undefined {
  const [first, ...rest] = holder.childNodes.filter((node) => !isBlankText(node));
  if (!first || !isElement(first)) return undefined;
  if (rest.length === 0) return openingLabel(first, key);
  return foldText(rawText(first).trim()) === key ? first : undefined;
}

/** For narrow screens, a table may repeat each column's header in all its cells. */
function repeatedLabels(table: Element): Element[] {
  const rows = table.childNodes.filter(isElement).flatMap((part) => part.childNodes.filter(isElement));
  const [head, ...body] = rows.filter(({ tagName }) => tagName === 'tr');
  const headers = head && body.length > 0 ? cellsOf(head) : [];
  if (headers.length < 2 || !headers.some(({ tagName }) => tagName === 'th')) return [];

  return headers.flatMap((header, column) => {
    const [key, labels] = [foldText(rawText(header).trim()), [] as Element[]];
    for (const row of key === '' ? [] : body) {
      const cells = cellsOf(row);
      if (cells.length !== headers.length) continue;
      const cell = cells[column] as Element;
      const isEmpty = foldText(rawText(cell).trim()) === key;
      const label = openingLabel(cell, key) ?? (isEmpty ? cell.childNodes.find(isElement) : undefined);
      if (label) labels.push(label);
      else if (hasWords(cell)) return [];
    }
    return labels.some((label) => parentOf(label)?.childNodes.some((other) => other !== label && hasWords(other)))
      ? labels
      : [];
  });
}

const pairKey = (first: Element, second: Element): string =>
  `${attribute(first, 'class')}\n${attribute(second, 'class')}`;

/** For each two classes that stand side by side: how often they have the same text, or -Infinity if they ever differ. */
function countCopies(document: Parent): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { childNodes } of allElements(document))
    for (let at = 1; at < childNodes.length; at++) {
      const second = childNodes[at] as Element;
      const first = second.nodeName === 'span' ? neighbour(childNodes, at, -1) : undefined;
      if (first?.tagName !== 'span' || onlyText(first) === undefined || onlyText(second) === undefined) continue;
      const key = pairKey(first, second);
      counts.set(key, (counts.get(key) ?? 0) + (onlyText(first) === onlyText(second) ? 1 : -Infinity));
    }
  return counts;
}

export class Sight {
  private readonly labels = new Set<Element>();
  private readonly wordedChildren = new Map<Parent, number>();
  private copies: Map<string, number> | undefined;

  constructor(
    readonly document: Parent,
    readonly styles: PageStyles,
  ) {}

  /** `index` is its place among its parent's nodes. A table is asked about before its cells are. */
  of(element: Element, index: number): Appearance {
    const appearance = this.styles.of(element);
    const { tagName, attrs } = element;
    if (tagName === 'table') for (const label of repeatedLabels(element)) this.labels.add(label);
    if (isHidden(appearance)) return isPanel(element) || this.isWholePage(element) ? showing(appearance) : appearance;
    if (tagName === 'rt' || (this.labels.size > 0 && this.labels.has(element))) return hiding(appearance);
    if (attrs.length === 0 && !isSpokenOnly(appearance)) return appearance;
    const siblings = element.parentNode?.childNodes ?? [];
    if (isSpokenOnly(appearance)) return this.isNeeded(element, siblings, index) ? appearance : hiding(appearance);
    const isCopy =
      siblings.length > 1 &&
      (isUnspoken(element) ? this.twinOf(element, siblings, index) : this.repeats(element, siblings, index));
    return isCopy ? hiding(appearance) : appearance;
  }

  private countWorded(parent: Parent): number {
    return getOrInsert(this.wordedChildren, parent, () => parent.childNodes.filter(hasWords).length);
  }

  /** A page that hides all of itself until its scripts have run is meant to be seen. */
  private isWholePage(element: Element): boolean {
    for (let at: Element | undefined = element; at; at = parentOf(at)) {
      if (at.tagName === 'body' || at.tagName === 'html')
        return at === element || (element.childNodes.some(isElement) && hasWords(element));
      if (!at.parentNode || /^(td|th|dd|li)$/.test(at.tagName) || this.countWorded(at.parentNode) > 1) return false;
    }
    return false;
  }

  /** The neighbour that says the same, where one of the two is for the eye and the other for the ear. */
  private twinOf(element: Element, siblings: readonly Node[], index: number): Element | undefined {
    return [neighbour(siblings, index, -1), neighbour(siblings, index, 1)].find(
      (other) =>
        other &&
        isUnspoken(other) !== isUnspoken(element) &&
        hasWords(element) &&
        lettersOf(other) === lettersOf(element) &&
        !isHidden(this.styles.of(other)),
    );
  }

  /** Spoken text is read where it is a label, says what an icon says, or is the plain form of what is drawn beside it. */
  private isNeeded(element: Element, siblings: readonly Node[], index: number): boolean {
    if (NAMING.test(element.tagName) || !element.parentNode || this.twinOf(element, siblings, index)) return true;
    const isIcon = (other: Element | undefined): boolean =>
      other !== undefined && this.styles.of(other).iconFont === true && hasWords(other);
    const icons = [neighbour(siblings, index, -1), neighbour(siblings, index, 1)].filter(isIcon).length;
    return this.countWorded(element.parentNode) - icons <= 1;
  }

  /** Without their style sheet, the forms of a value for wide and for narrow screens both show. */
  private repeats(element: Element, siblings: readonly Node[], index: number): boolean {
    if (element.tagName !== 'span') return false;
    const before = neighbour(siblings, index, -1);
    if (before?.tagName !== 'span' || !onlyText(element) || onlyText(before) !== onlyText(element)) return false;
    if (attribute(before, 'class') === attribute(element, 'class') || !this.styles.isUnknown(element)) return false;
    const first = this.styles.of(before);
    if (isHidden(first) || isSpokenOnly(first) || first.struck || isUnspoken(before)) return false;
    const pairs = (this.copies ??= countCopies(this.document)).get(pairKey(before, element)) ?? 0;
    return pairs >= COPY.pairs || (pairs > 0 && lettersOf(element).length >= COPY.length);
  }
}
