/** Which columns are in sight when a sheet opens. The others follow, and each group keeps the order of the page. */

import { groupBy, maxBy, sum } from '../base/collections.ts';
import type { Column } from './column-features.ts';
import type { Ranked } from './rank.ts';

type Judged = Column & Ranked;

/** This many columns are in sight at once, beside the subject and the page. */
const FRONT = 17;
/** Up to this many columns, a table keeps its own order. */
const WIDE = 24;
/** As binary logarithms: running text comes after the facts from the first length, and counts against from the second. */
const [LONG, SHORT] = [Math.log2(100), 6];
/** What counts for a column's place, beside its probability of being a main fact. */
const WORTH = { data: 0.5, presence: 1, varying: 0.2, distance: 0.05, length: 0.1 };

/**
 * The classifiers' verdicts are steadied by what holds on any site: the main facts are on most pages, vary, are short
 * and stand near the subject.
 */
function worthOf({ main, data, presence, features }: Judged): number {
  const { valuesFromSubject = 0, length = 0, distinct = 0 } = features;
  const against = WORTH.distance * Math.abs(valuesFromSubject) + WORTH.length * Math.max(0, length - SHORT);
  return main + WORTH.data * data + WORTH.presence * presence + (distinct > 0 ? WORTH.varying : 0) - against;
}

export interface Front {
  /** The columns of the text that come after those of the tables. */
  below: Set<Judged>;
  /** The paths of the tables' columns that come before their others. */
  ahead: Set<string>;
}

/** A label is one column, whichever tables it stands in. */
function byPath<Table extends Judged & { path: string }>(tables: readonly Table[]): Table[] {
  return [...groupBy(tables, ({ path }) => path).values()].map((same) => {
    const presence = Math.min(
      1,
      sum(same, (one) => one.presence),
    );
    return { ...(maxBy(same, (one) => one.presence) as Table), presence };
  });
}

export function chooseFront(texts: readonly Judged[], ofTables: readonly (Judged & { path: string })[] = []): Front {
  const [shown, tables] = [texts.filter(({ aside }) => !aside), byPath(ofTables)];
  const count = shown.length + tables.length;
  if (count <= FRONT) {
    const firstTable = Math.min(...tables.map(({ features }) => features.position ?? 0));
    const isLong = ({ features, labelled }: Judged): boolean => labelled <= 1 && (features.length ?? 0) >= LONG;
    const below = texts.filter((one) => one.aside || isLong(one) || (one.features.position ?? 0) > firstTable);
    return { below: new Set(below), ahead: new Set() };
  }
  const front = new Set([...shown, ...tables].sort((a, b) => worthOf(b) - worthOf(a)).slice(0, FRONT));
  return {
    below: new Set(texts.filter((one) => !front.has(one))),
    ahead: new Set(tables.flatMap((one) => (count > WIDE && front.has(one) ? one.path : []))),
  };
}
