/** Tells the things that repeat and are records from rows of labels, sections, lists of items and a page's layout. */

import { commonest, getOrInsert, groupBy, mean, share, sum, tally, unique, uniqueBy } from '../base/collections.ts';
import { setOf } from '../base/known-sets.ts';
import { BOLD, endOf, has, HEADING, parentOf, tagOf } from '../html/flat-tree.ts';
import { commonFeatures, likeness } from '../template/features.ts';
import { groupOf } from '../template/fit.ts';
import { hashOfScope, rangeOf } from '../template/scope.ts';
import type { Features, Scope } from '../template/template.ts';
import type { Labelled } from './read-labels.ts';
import { placesOf, recordsAmong, shapeOf, type Child, type Repeat, type Sort } from './repeats.ts';
import { blockOf, endsInColon, indexAt, isNamed, type Aligned, type Text } from './texts.ts';
import { unitsOf } from './units.ts';

export interface RepeatPage {
  page: Aligned;
  /** Its labels, as they read before any record is known. */
  labels: Labelled[];
}

interface Holder extends RepeatPage {
  children: Child[];
}

interface List extends RepeatPage {
  records: Scope[];
}

interface Found extends Repeat {
  lists: List[];
}

const [ALIKE_IN_SHAPE, MOST_SORTS, JUDGED_CHILDREN] = [0.45, 8, 60];
/** This many records say all that more would. */
const [JUDGED_LISTS, JUDGED_RECORDS] = [16, 12];
/** A place that holds one record on nearly every page holds no list. */
const LEAST_SEVERAL = 0.15;
/** A part is common to records if this share of them have it. */
const [COMMON_PART, MOST_COPIES] = [0.6, 6];
/** On fewer pages, the first records may have one title by chance. */
const LEAST_FOR_TABS = 4;
const MOST_TABS = 5;
const [FIELDS_OF_A_RECORD, NEARLY_ALL] = [3, 0.9];
/** An outer repeat only groups an inner one that has this share of its text, and this many records for each of its own. */
const [GROUPED_TEXT, GROUPED_RECORDS] = [0.7, 1.3];

/** One with no more records a page than this needs less of its text in the inner one, if that has many more. */
const FRAMING = { records: 3, times: 3, text: 0.3 };

function textsOfRecord({ texts }: Aligned, record: Scope): Text[] {
  const [from, to] = rangeOf(record);
  return texts.slice(indexAt(texts, from), indexAt(texts, to));
}

/** The ways from a record to its values, numbered where several go one way. */
function partsOf(page: Aligned, record: Scope, own: ReadonlySet<number>): string[] {
  const { tree } = page;
  const way = (node: number): string => {
    if (node <= record.node) return '';
    return `${way(parentOf(tree, node))}/${isNamed(tree, node) ? groupOf(tree, node, page.fit) : tagOf(tree, node)}`;
  };
  const counts = new Map<string, number>();
  const texts = textsOfRecord(page, record).slice(0, JUDGED_CHILDREN);
  return unitsOf(
    page,
    texts.map((text) => ({ ...text, own: own.has(text.hash) })),
  ).flatMap(({ owner, texts: [first] }) => {
    const part = way(owner) + (has(tree, first?.node ?? 0, BOLD) ? '!' : '');
    const copy = (counts.get(part) ?? 0) + 1;
    counts.set(part, copy);
    return copy <= MOST_COPIES ? `${part} ${copy}` : [];
  });
}

/** Rows of labels and sections each have words of their own, where records all have the same or none. */
function areSections({ page, labels, records: all }: List, fields: number): boolean {
  const records = uniqueBy(all, hashOfScope);
  const texts = records.map((record) => textsOfRecord(page, record).filter(({ worded }) => worded));
  const copies = tally(texts.flatMap((some) => unique(some.map(({ hash }) => hash))));
  const starts = new Set(labels.map(({ label }) => page.texts[label.from]));
  const stands = (text: Text | undefined): boolean =>
    text !== undefined && (starts.has(text) || (text.own && /\p{L}/u.test(text.text))) && copies.get(text.hash) === 1;
  const inside = texts.flat().filter((text) => starts.has(text));
  if (
    inside.length >= Math.max(3, fields < FIELDS_OF_A_RECORD ? 0 : 1.5 * records.length) &&
    share(inside, stands) > 0.7
  )
    return true;
  const opensWithLabel = ([first]: Text[]): boolean =>
    first !== undefined && endsInColon(first) && (copies.get(first.hash) ?? 0) <= records.length / 2;
  if (share(texts, opensWithLabel) > 0.7) return true;
  // Rows that all have the same fields are records, whatever opens them.
  const least = fields < FIELDS_OF_A_RECORD ? 0.5 : NEARLY_ALL;
  const opened = share(texts, (some) => stands(some[0]) || (some.length <= 3 && stands(some.at(-1))));
  return fields <= FIELDS_OF_A_RECORD && opened > least;
}

/** Terms that every page has are labels, though they come round again in each of its cards. */
function areDefinitions({ page, records }: List): boolean {
  const isTerm = (text: Text | undefined): boolean =>
    text?.own === true && tagOf(page.tree, blockOf(page.tree, text.node)) === 'dt';
  return records.every((record) => {
    const [first, ...rest] = textsOfRecord(page, record);
    return isTerm(first) && !rest.some(isTerm);
  });
}

/** They are the lines or the items of one labelled value. */
function areOneValue({ page, labels, records }: List): boolean {
  const texts = records.map((record) => textsOfRecord(page, record));
  const onOneLine = texts.every((some) => some[0]?.line === some.at(-1)?.line);
  const first = texts[0]?.find(({ worded }) => worded);
  return onOneLine && labels.some(({ label, value }) => label.mark !== 'heading' && first && value.includes(first));
}

/** Its first record has most of the page's labels, as the first of several editions or offers may. */
function holdsTheFacts({ page, labels, records: [record] }: List): boolean {
  const inside = new Set(record ? textsOfRecord(page, record) : []);
  return labels.length >= 3 && share(labels, ({ label }) => inside.has(page.texts[label.from] as Text)) > 0.5;
}

/** Each of a few records says again what the first says of the page's subject, as tabs with a common side bar do. */
function repeatsTheFacts({ page, labels, records }: List): boolean {
  const inside = new Set(records.slice(0, MOST_TABS).flatMap((record) => textsOfRecord(page, record)));
  const facts = labels.filter(({ label }) => inside.has(page.texts[label.from] as Text));
  const counts = tally(
    facts.map(({ label, value }) => [page.texts[label.from], ...value].map((text) => text?.hash).join()),
  );
  const repeated = [...counts.values()].filter((count) => count === records.length).length;
  return records.length <= MOST_TABS && repeated > FIELDS_OF_A_RECORD && repeated >= counts.size / 2;
}

function holdsTitle({ page, records }: List): boolean {
  const isTitle = ({ node }: Text): boolean => tagOf(page.tree, blockOf(page.tree, node)) === 'h1';
  return records.filter((record) => textsOfRecord(page, record).some(isTitle)).length === 1;
}

/** How many differently dressed parts records have in common. None if they are too unlike to be records. */
function commonFields(lists: readonly List[], several: readonly List[]): number {
  const judged = several
    .slice(0, JUDGED_LISTS)
    .flatMap(({ page, records }) => records.slice(0, JUDGED_RECORDS).map((record) => ({ page, record })));
  const hashes = judged.flatMap(({ page, record }) => unique(textsOfRecord(page, record).map(({ hash }) => hash)));
  const own = new Set([...tally(hashes)].flatMap(([hash, count]) => (count >= NEARLY_ALL * judged.length ? hash : [])));
  const shapes = judged.map(({ page, record }) => partsOf(page, record, own));
  const common = [...tally(shapes.flat())].flatMap(([part, count]) =>
    count >= COMMON_PART * shapes.length ? part : [],
  );
  if (common.length < 2 || mean(shapes, (parts) => share(parts, (part) => common.includes(part))) < 0.5) return 0;
  const ways = unique(common.map((part) => part.replace(/ \d+$/, '')));
  const dressed = ways.filter((way) => /[.#@]/.test(way)).length;
  const cells =
    common.length >= 3 && share(shapes, ({ length }) => length === common.length) >= 0.7 && ways.every(Boolean);
  const isLined = ({ page, records }: List): boolean =>
    records
      .slice(0, JUDGED_RECORDS)
      .some((record) => unique(textsOfRecord(page, record).map(({ line }) => line)).length > 1);
  if (!cells && (ways.length < 2 || (dressed < 2 && share(several.slice(0, JUDGED_LISTS), isLined) <= 0.5))) return 0;
  // Two elements that every page has are its two halves.
  const halves =
    lists.every(({ records }) => records.length === 2) && (common.length < 3 || (dressed < 2 && ways.length < 3));
  return halves ? 0 : ways.length;
}

/** The first opens with the same heading on every page, and the others have words of that small stock too. */
function areTabs(lists: readonly List[], several: readonly List[]): boolean {
  const headingsOf = ({ page, records }: List): (number | undefined)[] =>
    records.slice(0, JUDGED_RECORDS).map((record) => {
      const [first] = textsOfRecord(page, record);
      return first && has(page.tree, first.node, HEADING) && /^\p{L}\D*$/u.test(first.text) ? first.hash : undefined;
    });
  const firsts = lists.map((list) => headingsOf(list)[0]);
  const usual = commonest(firsts);
  if (lists.length < LEAST_FOR_TABS || usual === undefined || share(firsts, (hash) => hash === usual) < NEARLY_ALL)
    return false;
  return several.map(headingsOf).every((own) => unique(own).length === own.length);
}

function areRecords(lists: readonly List[], pages: number): boolean {
  // A part that a page repeats word for word, as in each of its tabs, is no list.
  const said = (page: Aligned, record: Scope): string =>
    textsOfRecord(page, record)
      .flatMap(({ own, hash }) => (own ? [] : hash))
      .join();
  const differing = ({ page, records }: List): number =>
    unique(records.slice(0, JUDGED_RECORDS).map((one) => said(page, one))).length;
  const several = lists.filter((list) => differing(list) >= (pages === 1 ? 3 : 2));
  if (several.length < Math.max(Math.min(2, pages), LEAST_SEVERAL * lists.length)) return false;
  const fields = commonFields(lists, several);
  const fewCounts = unique(several.map(({ records }) => records.length)).length <= 2;
  const isOther = (list: List): boolean =>
    areSections(list, fields) ||
    areDefinitions(list) ||
    areOneValue(list) ||
    repeatsTheFacts(list) ||
    (fewCounts && holdsTitle(list));
  if (several.length < lists.length / 2 && share(lists, holdsTheFacts) > 0.5) return false;
  return fields > 0 && !areTabs(lists, several) && share(several.slice(0, JUDGED_LISTS), isOther) < 0.4;
}

/** The sorts of a place's children in the order in which they first come, and each holder's children by their sorts. */
function sortChildren(holders: readonly Holder[]): Sort[][] {
  const clusters = new Map<string, { sort: Sort; shapes: Features[] }[]>();
  const sorted = holders.map(({ page, children }) =>
    children.slice(0, JUDGED_CHILDREN).map(({ node, group }) => {
      const [shape, known] = [shapeOf(page.tree, node), getOrInsert(clusters, group, () => [])];
      let home =
        known.find(({ shapes }) => likeness(shape, shapes[0] as Features) >= ALIKE_IN_SHAPE) ?? known[MOST_SORTS];
      if (!home) known.push((home = { sort: { group, shape: [] }, shapes: [] }));
      home.shapes.push(shape);
      return home.sort;
    }),
  );
  for (const { sort, shapes } of [...clusters.values()].flat()) sort.shape = [...commonFeatures(shapes)];
  return sorted;
}

/** The sorts that most often stand between one `opener` and the next, and not before the first. */
function followersOf(opener: Sort, sequences: readonly Sort[][]): Sort[] {
  const gaps = sequences.flatMap((sorts) => {
    const starts = sorts.flatMap((sort, at) => (sort === opener ? at : []));
    return starts.slice(1).map((to, at) => unique(sorts.slice((starts[at] as number) + 1, to)));
  });
  const counts = [...tally(gaps.flat())];
  if (!counts.some(([, count]) => count >= COMMON_PART * gaps.length)) return [];
  const leads = (sort: Sort): boolean =>
    share(
      sequences.filter((sorts) => sorts.includes(sort)),
      (sorts) => sorts.indexOf(sort) < sorts.indexOf(opener),
    ) > 0.5;
  return counts.flatMap(([sort, count]) => (count >= COMMON_PART * gaps.length || !leads(sort) ? sort : []));
}

const countOf = ({ lists }: Found): number => sum(lists, ({ records }) => records.length);

/** The lists at one place. Of two readings of the same children, the one that opens first stands, unless it only groups. */
function repeatsAt(place: string, holders: readonly Holder[], pages: number): Found[] {
  const byPage = [...groupBy(holders, ({ page }) => page).values()];
  const sequences = sortChildren(holders.filter(({ children }) => children.length > 1).slice(0, 3 * JUDGED_LISTS));
  const openers = unique(
    sequences.flatMap((sorts) => [...tally(sorts)].flatMap(([sort, count]) => (count > 1 ? sort : []))),
  );
  const firstAt = (sort: Sort): number =>
    mean(
      sequences.filter((sorts) => sorts.includes(sort)),
      (sorts) => sorts.indexOf(sort),
    );
  const options = openers
    .slice(0, MOST_SORTS)
    .sort((a, b) => firstAt(a) - firstAt(b))
    .flatMap((opener): Found[] => {
      const repeat = { places: [place], opener, followers: followersOf(opener, sequences) };
      const lists = byPage.flatMap((same) => {
        const records = same.flatMap(({ page, children }) => recordsAmong(page, children, repeat));
        return records.length > 0 ? { ...(same[0] as Holder), records } : [];
      });
      return areRecords(lists, pages) ? [{ ...repeat, lists }] : [];
    });
  const overlap = (a: Found, b: Found): boolean =>
    a.opener.group === b.opener.group || a.followers.includes(b.opener) || b.followers.includes(a.opener);
  const kept: Found[] = [];
  for (const option of options) {
    const groups = options.some((other) => option.followers.includes(other.opener) && isGrouping(option, other));
    if (!groups && !kept.some((other) => overlap(option, other))) kept.push(option);
  }
  return kept;
}

function sizeOf({ lists }: Found): number {
  return sum(lists, ({ page, records }) => sum(records, (record) => textsOfRecord(page, record).length));
}

function isGrouping(outer: Found, inner: Found): boolean {
  const [times, part] = [countOf(inner) / countOf(outer), sizeOf(inner) / sizeOf(outer)];
  // A bar above a list and its copy below it look like two records.
  const frames =
    countOf(outer) <= FRAMING.records * outer.lists.length && times >= FRAMING.times && part >= FRAMING.text;
  return frames || (times > GROUPED_RECORDS && part >= GROUPED_TEXT);
}

function isWithin(inner: Found, outer: Found): boolean {
  const isInside = ({ page, records: [record] }: List): boolean => {
    const around = outer.lists.find((list) => list.page === page)?.records ?? [];
    const node = record?.children[0] ?? 0;
    return around.some(({ tree, children }) => children.some((child) => child < node && node < endOf(tree, child)));
  };
  return inner.places[0] !== outer.places[0] && share(inner.lists, isInside) > 0.5;
}

/** Lists of one sort that no page has both of are one list, in markup that varies around it. One record is no list. */
const isVariant = (one: Found, { opener, lists }: Found): boolean =>
  opener.group === one.opener.group &&
  likeness(setOf(opener.shape), setOf(one.opener.shape)) >= COMMON_PART &&
  !lists.some(({ page }) => one.lists.some((list) => list.page === page && list.records.length > 1));

function joinVariants(found: readonly Found[]): Found[] {
  const joined: Found[] = [];
  for (const one of found.toSorted((a, b) => countOf(b) - countOf(a))) {
    const home = joined.find((other) => isVariant(one, other));
    if (!home) joined.push(one);
    home?.places.push(...one.places);
    home?.lists.push(...one.lists);
  }
  return joined;
}

/** A list in a place that only one page has is none by itself, but may be what the other pages have elsewhere. */
function loneVariants(holders: ReadonlyMap<string, Holder[]>, found: readonly Found[]): Found[] {
  const groups = new Set(found.map(({ opener }) => opener.group));
  const holdsSeveral = ({ children }: Holder): boolean => children.filter(({ group }) => groups.has(group)).length > 1;
  return [...holders].flatMap(([place, all]) => {
    const isLone = all.filter(holdsSeveral).length === 1;
    return (isLone ? repeatsAt(place, all, 1) : []).filter((one) => found.some((other) => isVariant(one, other)));
  });
}

export function learnRepeats(sample: readonly RepeatPage[]): Repeat[] {
  const holders = new Map<string, Holder[]>();
  for (const one of sample)
    for (const [place, all] of placesOf(one.page))
      for (const children of all) getOrInsert(holders, place, () => []).push({ ...one, children });
  const mayRepeat = ({ children }: Holder): boolean =>
    new Set(children.map(({ group }) => group)).size < children.length;
  const found = [...holders].flatMap(([place, all]) =>
    all.some(mayRepeat) ? repeatsAt(place, all, sample.length) : [],
  );
  found.push(...loneVariants(holders, found));
  const kept = found.filter((outer) => !found.some((inner) => isWithin(inner, outer) && isGrouping(outer, inner)));
  const outermost = kept.filter((inner) => !kept.some((outer) => isWithin(inner, outer)));
  return joinVariants(outermost).map(({ places, opener, followers }) => ({ places, opener, followers }));
}
