/** The places that an example may have been taken from. */

import { uniqueBy } from '../base/collections.ts';
import { has, HIDDEN, STAND_IN, tagOf, TEXT, textOf } from '../html/flat-tree.ts';
import { PAGE_SET } from '../model/model.ts';
import { EXTENTS, LANDMARKS, type Example, type Extent, type Source } from '../model/taught.ts';
import { stretchOf } from './extents.ts';
import { indexesWith } from './find.ts';
import { folded, spansOf } from './locate.ts';
import { itemsAt, pathOfValue, type Scope } from './scopes.ts';

/** A place where the example stands on its page: the item that it starts in, and how far from there it is held. */
export interface Occurrence {
  index: number;
  extents: Extent[];
  /** How much longer than the example the shortest of those is. */
  excess: number;
  /** It is in the element that a person pointed at. */
  meant?: boolean;
}

/** A short example may stand in hundreds of places. Those where it is most of its text come first. */
const MOST_OCCURRENCES = { tried: 300, kept: 12 };
/** Nobody means the twentieth of a sort. */
const FARTHEST = 12;
const ADDRESS_EXTENTS: readonly Extent[] = ['link', 'image'];

/** The items in which the example's letters and digits start. Hidden texts, and stand-ins, run on only among themselves. */
function startsOf({ marks: { tree, items }, from, to }: Scope, example: string): number[] {
  const key = folded(example);
  const streams = new Map<number, { letters: string; owners: number[] }>();
  const starts: number[] = [];
  for (let index = from; index < to; index++) {
    const node = items[index] as number;
    if (tagOf(tree, node) !== TEXT) continue;
    if (key === '' && textOf(tree, node).includes(example)) starts.push(index);
    const sort = Number(has(tree, node, HIDDEN)) + 2 * Number(has(tree, node, STAND_IN));
    const stream = streams.get(sort) ?? { letters: '', owners: [] };
    const letters = folded(textOf(tree, node));
    stream.letters += letters;
    for (let count = letters.length; count > 0; count--) stream.owners.push(index);
    streams.set(sort, stream);
  }
  for (const { letters, owners } of key === '' ? [] : streams.values())
    for (let at = letters.indexOf(key); at >= 0; at = letters.indexOf(key, at + 1)) starts.push(owners[at] as number);
  // A sign in front, such as a currency, may be a text of its own.
  const signed = /^[^\p{L}\p{N}]/u.test(example) ? starts.flatMap((index) => (index > from ? index - 1 : [])) : [];
  return [...new Set([...starts, ...signed])];
}

function occurrenceAt(
  { marks, page }: Scope,
  index: number,
  among: readonly Extent[],
  example: string,
): Occurrence | [] {
  const holding = among.flatMap((extent) => {
    const stretch = stretchOf(marks, index, extent, page.base);
    return stretch && spansOf(stretch.text, example).length > 0 ? { extent, length: stretch.text.length } : [];
  });
  const shortest = Math.min(...holding.map(({ length }) => length));
  // Of a larger extent than it needs, only a line is worth cutting a value out of.
  const extents = holding.filter(
    ({ extent, length }) => length <= shortest + 2 || extent === 'line' || extent === 'rest',
  );
  return holding.length > 0
    ? { index, extents: extents.map(({ extent }) => extent), excess: shortest - example.length }
    : [];
}

export function occurrencesOf(scope: Scope, { text, at }: Pick<Example, 'text' | 'at'>): Occurrence[] {
  const { tree, items } = scope.marks;
  const lengthAt = (index: number): number => textOf(tree, items[index] as number).length;
  const ofText = EXTENTS.filter((extent) => !ADDRESS_EXTENTS.includes(extent));
  const [from, to] = (at === undefined ? undefined : itemsAt(scope, at)) ?? [0, 0];
  const isMeant = (index: number): boolean => from <= index && index < to;
  const starts = startsOf(scope, text).sort(
    (a, b) => Number(isMeant(b)) - Number(isMeant(a)) || lengthAt(a) - lengthAt(b),
  );
  const inText = starts.slice(0, MOST_OCCURRENCES.tried).flatMap((index) => occurrenceAt(scope, index, ofText, text));
  // Where a page shows it, an address is meant only if it is given as one.
  const mayBeAddress = !/\s/.test(text) && (inText.length === 0 || /[/?]/.test(text));
  const indexes = mayBeAddress ? Array.from({ length: scope.to - scope.from }, (_, offset) => scope.from + offset) : [];
  const all = [...inText, ...indexes.flatMap((index) => occurrenceAt(scope, index, ADDRESS_EXTENTS, text))];
  const meant = all.flatMap((one) => (isMeant(one.index) ? { ...one, meant: true } : []));
  return (meant.length > 0 ? meant : all)
    .sort((a, b) => a.excess - b.excess || a.index - b.index)
    .slice(0, MOST_OCCURRENCES.kept);
}

function counted(index: number, length: number): number[] {
  return [...(index <= FARTHEST ? [index] : []), ...(length > 1 && length - index <= 2 ? [index - length] : [])];
}

export function sourcesAt(scope: Scope, { index, extents }: Occurrence, anyNth = false): Source[] {
  return LANDMARKS.flatMap((by) => {
    const key = scope.marks.keysBy(by)[index] as number;
    const like = by === 'any' || anyNth ? [index] : indexesWith(scope, { by, key });
    return counted(like.indexOf(index), like.length).flatMap((nth) =>
      extents.map((extent): Source => ({ from: 'page', by, key, nth, extent })),
    );
  });
}

/** The other columns that have it, and the page's title and names. `own` are the columns that it must not build on. */
export function otherSources(scope: Scope, { text, at }: Example, set: string, own: ReadonlySet<string>): Source[] {
  const { page, record } = scope;
  const holders = [
    { record, place: { nth: 0 } },
    ...(set === PAGE_SET ? [...page.records] : []).flatMap(([other, records]) =>
      other === PAGE_SET
        ? []
        : records.flatMap((one, index) =>
            counted(index, records.length).map((nth) => ({ record: one, place: { set: other, nth } })),
          ),
    ),
  ];
  const key = folded(text);
  const columns = holders.flatMap(({ record: { values }, place }) =>
    values.flatMap((value): Source | [] => {
      const isMeant = at === undefined || `${at}/`.startsWith(`${pathOfValue(page, value)}/`);
      return isMeant && !own.has(value.column) && folded(value.text).includes(key)
        ? { from: 'column', column: value.column, ...place }
        : [];
    }),
  );
  const names: Source[] =
    set === PAGE_SET && at === undefined ? [{ from: 'title' }, { from: 'address' }, { from: 'name' }] : [];
  return uniqueBy([...columns.slice(0, 2 * MOST_OCCURRENCES.kept), ...names], (source) => JSON.stringify(source));
}
