/** Finds the elements and the words of a page that a preview is to point out. */

import { getOrInsert, groupBy } from '../../base/collections.ts';
import { isElement, textOf, UNSEEN, type Element, type Node, type Parent } from '../parse-html.ts';
import { stepsOf } from '../xpath.ts';

export type MarkRole = 'label' | 'value' | 'table' | 'place' | 'taken';

export interface Mark {
  /** An XPath from the root. */
  path: string;
  role: MarkRole;
  /** One `Label: value` line of the element, where it holds several. */
  line?: { label: string; value: string } | undefined;
  /** Some of the element's own text, where it has more. */
  words?: string | undefined;
}

export interface Stretch {
  from: number;
  to: number;
  role: MarkRole;
}

export interface Marked {
  elements: Map<Element, MarkRole>;
  stretches: Map<Node, Stretch[]>;
  /** Every element that is marked or has a mark inside it. */
  holders: Set<Parent>;
}

interface Character {
  node: Node;
  at: number;
  character: string;
}

const squeeze = (text: string): string => text.replace(/\s/g, '');

/** Each character that is not a space, with where it stands. */
function* characters(node: Node): Generator<Character> {
  const text = textOf(node) ?? '';
  for (let at = 0; at < text.length; at++)
    if (/\S/.test(text.charAt(at))) yield { node, at, character: text.charAt(at) };
  if (isElement(node) && !UNSEEN.has(node.tagName)) for (const child of node.childNodes) yield* characters(child);
}

function markCharacters(some: readonly Character[], role: MarkRole, { stretches }: Marked): void {
  for (const [node, own] of groupBy(some, (character) => character.node)) {
    const all = getOrInsert(stretches, node, () => []);
    const [from = 0, to = 0] = [own[0]?.at, own.at(-1)?.at];
    if (all.every((other) => other.to <= from || to < other.from)) all.push({ from, to: to + 1, role });
    all.sort((a, b) => a.from - b.from);
  }
}

/** Fails where the text was not taken as it stands, as when a footnote mark was left out of it. */
function markLine(element: Element, { label, value }: NonNullable<Mark['line']>, marked: Marked): boolean {
  const all = [...characters(element)];
  const text = all.map(({ character }) => character).join('');
  const starts: number[] = [];
  for (let at = -1; (at = text.indexOf(`${squeeze(label)}:`, at + 1)) >= 0;) starts.push(at);
  // `male:` is also found in `female:`, where it does not open its piece of text.
  const opens = (at: number): boolean => all[at - 1]?.node !== all[at]?.node;
  const whole = starts.filter((at) => text.startsWith(squeeze(value), at + squeeze(label).length + 1));
  const labelAt = whole.find(opens) ?? whole[0] ?? starts.find(opens) ?? -1;
  const valueAt = text.indexOf(squeeze(value), labelAt + squeeze(label).length);
  if (labelAt < 0 || valueAt < 0) return false;
  for (const [role, start, words] of [['label', labelAt, label] as const, ['value', valueAt, value] as const])
    markCharacters(all.slice(start, start + squeeze(words).length), role, marked);
  return true;
}

/** The first of the element's own words that read so, and have no mark yet. */
function markWords(element: Element, words: string, role: MarkRole, marked: Marked): void {
  const isFree = ({ node, at }: Character): boolean =>
    !marked.stretches.get(node)?.some(({ from, to }) => from <= at && at < to);
  const own = element.childNodes.flatMap((node) => (isElement(node) ? [] : [...characters(node)]));
  const start = own
    .map((one) => (isFree(one) ? one.character : ' '))
    .join('')
    .indexOf(squeeze(words));
  if (start >= 0) markCharacters(own.slice(start, start + squeeze(words).length), role, marked);
}

export function findMarks(document: Parent, marks: readonly Mark[]): Marked {
  const marked: Marked = { elements: new Map(), stretches: new Map(), holders: new Set() };
  const steps = new Map<Parent, Map<string, Element>>();
  const stepsBelow = (parent: Parent): Map<string, Element> =>
    getOrInsert(steps, parent, () => {
      return new Map(
        stepsOf(parent.childNodes).flatMap((step, at) => (step ? [[step, parent.childNodes[at] as Element]] : [])),
      );
    });
  for (const { path, role, line, words } of marks) {
    const trail: Parent[] = [document];
    const wanted = path.match(/\/[^/]+/g) ?? [];
    for (const step of wanted) trail.push(...[stepsBelow(trail.at(-1) ?? document).get(step) ?? []].flat());
    const element = trail[wanted.length];
    if (!element || !isElement(element)) continue;
    for (const holder of trail) marked.holders.add(holder);
    if (words !== undefined) markWords(element, words, role, marked);
    else if (role === 'taken' && marked.elements.has(element)) continue;
    else if (!line || !markLine(element, line, marked)) marked.elements.set(element, role);
  }
  return marked;
}
