/** Finds the texts that a stored place or a label stands for. */

import { groupBy } from '../../base/collections.ts';
import { mapOf, setOf } from '../../base/known-sets.ts';
import { BOLD, CLICKABLE, commonAncestor, endOf, has, HEADING, MARKED, parentOf } from '../../html/flat-tree.ts';
import { pathOf, STAND_IN, tagOf, type FlatTree } from '../../html/flat-tree.ts';
import { foldText } from '../../html/fold-text.ts';
import type { Label } from '../../model/model.ts';
import type { StoredPlaces } from '../../model/stored-places.ts';
import { joinTexts, type Text } from '../../roles/texts.ts';
import { valueType } from '../../values/value-type.ts';
import { foldedAt, type PlaceNames } from './place-names.ts';

/** A page or a record. */
export interface Area {
  tree: FlatTree;
  stored: StoredPlaces;
  names: PlaceNames;
  all: readonly Text[];
  /** Those that no label, table or record has, and that may vary. */
  free: readonly Text[];
}

/** A place, its looks, the landmark before it, and which part of its text. */
const KEY =
  /^(?<whole>(?<place>.*?)(?:\/(?<look>b|i|img))?(?: after (?<landmark>\S*))?)(?: (?<part>#\d+|at \S*|is \w+|of .*))?$/s;

export const saysSomething = ({ text }: Text): boolean => /[\p{L}\p{N}\p{Sc}%]/u.test(text);

function lookOf(tree: FlatTree, node: number): string | undefined {
  if (has(tree, node, STAND_IN)) return 'img';
  if (has(tree, node, BOLD) && !has(tree, node, HEADING)) return 'b';
  return /^(i|em)$/.test(tagOf(tree, parentOf(tree, node))) ? 'i' : undefined;
}

/** What follows a label: the rest of its part of the page under a heading, and otherwise one line. */
export function textsAfter(tree: FlatTree, all: readonly Text[], label: Text): Text[] {
  const later = all.slice(all.indexOf(label) + 1).filter(({ node }) => !has(tree, node, STAND_IN));
  const start = later.findIndex(saysSomething);
  const first = later[start];
  if (!first) return [];
  const end = endOf(tree, commonAncestor(tree, label.node, first.node));
  const goesOn = ({ node, line, text }: Text): boolean =>
    node < end &&
    !has(tree, node, HEADING) &&
    (has(tree, label.node, HEADING) || (line === first.line && !text.endsWith(':')));
  const stop = later.findIndex((text, at) => at >= start && !goesOn(text));
  return later.slice(start, stop < 0 ? undefined : stop);
}

/** The text of a label, after those of its outer labels. A page may use the words of a rare one otherwise. */
export function labelAmong(tree: FlatTree, all: readonly Text[], { path, optional }: Label): Text | undefined {
  const isLabel = ({ node }: Text): boolean => has(tree, node, MARKED) || (!optional && !has(tree, node, CLICKABLE));
  let at = -1;
  for (const words of path.map(foldText)) {
    const from = at;
    at = all.findIndex((text, index) => index > from && isLabel(text) && foldedAt(tree, text.node) === words);
    if (at < 0) return undefined;
  }
  return all[at];
}

function beside({ tree, all, free }: Area, side: string, words: string): Text[] {
  const isIt = ({ node }: Text): boolean =>
    [words, ...(side === 'before' ? [`${words}s`] : [])].includes(foldedAt(tree, node));
  const at = all.findIndex(isIt);
  const [before, own] = [all[at - 1], all[at]];
  if (!own) return [];
  const texts = side === 'after' ? textsAfter(tree, all, own) : before ? [before] : [];
  const stop = texts.findIndex((text) => !free.includes(text));
  return texts.slice(0, stop < 0 ? undefined : stop);
}

/** `count` is how many parts the place has, where they go by their order. */
function partOf(tree: FlatTree, texts: readonly Text[], part: string, count: number | undefined): Text[] {
  const [, sort, what = ''] = /^(#|at |is |of )(.*)$/s.exec(part) ?? [];
  if (sort === 'at ') return texts.filter(({ node }) => pathOf(tree, node).includes(what));
  const lines = [...groupBy(texts, ({ line }) => line).values()];
  const singles = texts.filter(saysSomething).map((text) => [text]);
  if (sort === '#') return [lines, singles].find(({ length }) => length === count)?.[Number(what) - 1] ?? [];
  const passes = (text: string): boolean =>
    sort === 'is ' ? valueType(text) === what : text.toLowerCase().includes(what);
  return (lines.length > 1 ? lines : singles).filter((unit) => passes(joinTexts(unit))).flat();
}

function afterLandmark({ tree, stored, all }: Area, texts: readonly Text[], landmark: string): Text[] {
  const marks = all.filter(
    ({ node }) => foldedAt(tree, node) === landmark || setOf(stored.landmarks).has(foldedAt(tree, node)),
  );
  return texts.filter(({ node }) => {
    const last = marks.findLast((mark) => mark.node < node);
    return (last ? foldedAt(tree, last.node) : '') === landmark;
  });
}

export function textsAt(area: Area, key: string): Text[] {
  const { tree, stored, names, free } = area;
  const [, side, words] = /^(after|before) (\S+)/.exec(key) ?? [];
  if (side && words) return beside(area, side, words);
  const { whole = '', place = '', look, landmark, part } = KEY.exec(key)?.groups ?? {};
  const rivals = stored.places.filter((other) => other.key !== key && other.key.startsWith(place));
  const isWithin = (node: number): boolean => node > 0 && (names.of(node) === place || isWithin(parentOf(tree, node)));
  const isThere = ({ node }: Text): boolean => {
    if (setOf(stored.prose).has(place)) return isWithin(node) && !has(tree, node, STAND_IN);
    if (names.of(node) !== place) return false;
    if (look) return lookOf(tree, node) === look;
    return (
      !has(tree, node, STAND_IN) && !rivals.some((other) => other.key.startsWith(`${place}/${lookOf(tree, node)}`))
    );
  };
  const there = free.filter(isThere);
  const marked = landmark === undefined ? there : afterLandmark(area, there, landmark);
  const texts = marked.length === 0 && rivals.length === 0 && there.length === 1 ? there : marked;
  return part ? partOf(tree, texts, part, mapOf(stored.byCount).get(whole)) : texts;
}
