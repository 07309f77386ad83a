/** Finds the records that a kind of page is there for, and gives lists better names than their first labels. */

import { maxBy, mean, sum, tally, unique } from '../../base/collections.ts';
import { numberless } from '../../html/fold-text.ts';
import { PAGE_SET, UNNAMED_KIND, UNNAMED_LIST, type Pattern, type RecordSet } from '../../model/model.ts';
import type { DataRecord } from '../../model/records.ts';

/** The records of one page, by record set. */
type PageRecords = ReadonlyMap<string, readonly DataRecord[]>;

/**
 * A page is a listing if it has no more facts of its own than these, and one list has this share of its values.
 * The page of one player may have a long table too, and so the fewer facts, the less it takes.
 */
const LISTINGS = [
  { facts: 1, share: 0.5 },
  { facts: 3, share: 0.9 },
  { facts: 6, share: 0.97 },
];
/** Where the pages have no subject but their number. */
const WITHOUT_SUBJECT = { facts: 10, share: 0.8 };
const LONGEST_NAME = 40;

/** Most records open with words that most pages have. */
function haveSameRows(pages: readonly PageRecords[], set: string): boolean {
  const openings = pages.map((records) => unique((records.get(set) ?? []).map(({ values }) => values[0]?.text ?? '')));
  const counts = tally(openings.flat());
  const recurs = (text: string): boolean =>
    /\p{L}/u.test(text) && (counts.get(text) ?? 0) > Math.max(1, pages.length / 2);
  return mean(openings.flat(), (text) => Number(recurs(text))) > 0.5;
}

/** `subjects` are those of the pages, or empty. */
export function findMainSet(
  patterns: readonly Pattern[],
  readPages: () => PageRecords[],
  subjects: readonly string[],
): string | undefined {
  const sets = patterns.flatMap(({ recordSets }) => recordSets.filter(({ repeats }) => repeats));
  const marked = sets.find(({ main }) => main);
  if (marked || sets.length === 0) return marked?.id;
  const pages = readPages();
  const labels = patterns.flatMap((pattern) => pattern.labels);
  const shown = new Set(labels.flatMap(({ column, aside, role }) => (aside || role === 'title' ? [] : column)));
  const valuesIn = (records: readonly DataRecord[] = []): number =>
    sum(records, ({ values }) => values.filter(({ column }) => shown.has(column)).length);
  const perPage = (set: string): number => mean(pages, (records) => valuesIn(records.get(set)));
  const largest = maxBy(sets, ({ id }) => perPage(id));
  if (!largest || largest.parent !== PAGE_SET) return undefined;

  const all = mean(pages, (records) => sum([...records.values()], valuesIn));
  const [share, facts] = [perPage(largest.id) / all, all - sum(sets, ({ id }) => perPage(id))];
  const onlyNumbered = pages.length > 1 && unique(subjects.map(numberless)).length === 1;
  // Rows that every page has, such as nutrients, are facts about its subject. They go first only for want of others.
  const shapes = haveSameRows(pages, largest.id) ? LISTINGS.slice(0, 1) : LISTINGS;
  const isListing =
    shapes.some((listing) => facts <= listing.facts && share >= listing.share) ||
    (onlyNumbered && share >= WITHOUT_SUBJECT.share && facts <= WITHOUT_SUBJECT.facts);
  return isListing ? largest.id : undefined;
}

/** The page gave it no name. */
function isMadeUp({ id, name }: RecordSet, { labels }: Pattern): boolean {
  const own = labels.flatMap(({ set, path }) => (set === id ? path : []));
  return (
    name === 'Rows' ||
    name === UNNAMED_LIST ||
    (name.includes(', ') && name.split(', ').every((part) => own.includes(part)))
  );
}

/** The innermost of the headings and the line that most pages have above a pattern's table. */
function nameFromContext({ context, recordSets }: Pattern): string | undefined {
  const last =
    context
      ?.split(' › ')
      .at(-1)
      ?.replace(/\s*[:：]$/, '') ?? '';
  const isName = /\p{L}{2}/u.test(last) && last.length <= LONGEST_NAME && !/[.!?。]$/.test(last);
  return isName && recordSets.length === 1 ? last : undefined;
}

/**
 * Marks the main set, and names the lists that have no name of their own. The main one takes that of its kind,
 * and the sheet of the pages then gets another.
 */
export function withNamedLists(
  patterns: readonly Pattern[],
  main: string | undefined,
  kindName: string,
): { patterns: Pattern[]; name: string } {
  const kindIsNamed = !kindName.startsWith(UNNAMED_KIND) && !kindName.includes(', ');
  const named = (set: RecordSet, pattern: Pattern): RecordSet => {
    const better = set.id === main && kindIsNamed ? kindName : nameFromContext(pattern);
    const name = set.repeats && isMadeUp(set, pattern) ? (better ?? set.name) : set.name;
    return { ...set, name, ...(set.id === main && { main: true }) };
  };
  const all = patterns.map((one) => ({ ...one, recordSets: one.recordSets.map((set) => named(set, one)) }));
  const taken = all.some(({ recordSets }) => recordSets.some(({ id, name }) => id === main && name === kindName));
  return { patterns: all, name: taken ? `${kindName} pages` : kindName };
}
