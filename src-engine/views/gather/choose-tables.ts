/** Which datasets of each site give rows, and what fills each wanted column in them. */

import { groupBy, maxBy, sum } from '../../base/collections.ts';
import type { GatherStart } from '../../dataset/saved.ts';
import { PAGE_SET } from '../../model/model.ts';
import { matchAsWritten, matchByValues, valuesOf, type Match } from './match-wanted.ts';
import type { SiteTable } from './site-tables.ts';

export interface Part extends SiteTable {
  /** In the order of the wanted columns. */
  matches: Match[];
}

/** Another kind of page of a site gives rows too, if it has this share of what the best one has. */
const ALSO = 0.5;
const KNOWN_VALUES = 200;

const idOf = ({ sheet }: SiteTable): string => sheet.dataset.plan.id;
const isList = ({ sheet }: SiteTable): boolean => sheet.dataset.plan.set !== PAGE_SET;

/** What a list only takes from its page would be there without it. */
const scoreOf = ({ matches }: Part): number =>
  sum(matches, ({ taken: [first] }) => Number(first !== undefined && !first.map));

/** The first dataset of a kind is its main one, and any other must do better. A listing and its pages would give each thing twice. */
function chooseAmong(parts: readonly Part[], { confirmed }: GatherStart): Part[] {
  const worth = (part: Part): number => scoreOf(part) + (idOf(part) in confirmed ? 1000 : 0);
  const ofKinds = [...groupBy(parts, ({ sheet }) => sheet.dataset.plan.kind).values()].map(
    (same) => maxBy(same, worth) as Part,
  );
  const best = maxBy(ofKinds, (part) => worth(part) + part.pages.length / (part.pages.length + 1)) as Part;
  return ofKinds.filter(
    (part) =>
      part === best ||
      idOf(part) in confirmed ||
      (isList(part) === isList(best) && scoreOf(part) >= Math.max(1, ALSO * scoreOf(best))),
  );
}

export function chooseTables(tables: readonly SiteTable[], start: GatherStart): Part[] {
  const { wanted, confirmed } = start;
  const all = tables.map((table): Part => {
    const matches = wanted.map((one): Match => {
      const said = confirmed[idOf(table)]?.[one.name];
      const taken = table.columns.filter(({ column }) => column.id === said);
      return said === null || taken.length > 0 ? { taken, because: 'person', offers: [] } : matchAsWritten(one, table);
    });
    return { ...table, matches };
  });
  const parts = [...groupBy(all, ({ site }) => site).values()].flatMap((same) => chooseAmong(same, start));
  const known = wanted.map(({ example }, at) => [
    ...(example === undefined ? [] : [example]),
    ...parts.flatMap(({ matches }) => matches[at]?.taken.flatMap((one) => valuesOf(one).slice(0, KNOWN_VALUES)) ?? []),
  ]);
  for (const { columns, matches } of parts)
    for (const [at, one] of wanted.entries()) {
      const free = columns.filter((column) => !matches.some(({ taken }) => taken.includes(column)));
      if (!matches[at]?.because) matches[at] = matchByValues(one, free, known[at] ?? [], matches[at]);
    }
  return parts;
}
