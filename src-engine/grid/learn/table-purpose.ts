/** What a table is there for, where that is not to hold the page's data. */

import { commonest, share, unique } from '../../base/collections.ts';
import { filledCells, isCommented, isGrid, isLine, type Grid } from '../grid.ts';
import { SUGGESTING } from '../../page/zones.ts';
import { readTable } from '../read/read-table.ts';
import { PAIR_ROWS, type Aside, type SetAsideReason } from '../../model/model.ts';
import { isAppeal } from '../../tisp/text/weigh-places.ts';
import type { Draft } from './learn-pattern.ts';

const WITNESSES = 12;
/** A value of this many lines is a part of the page. */
const MANY_LINES = 8;

/** The table only holds parts of the page in place: its labels, if it has any, are in the text of its cells. */
export function isLayout(grids: readonly Grid[], draft: Draft | SetAsideReason): boolean {
  const witnesses = grids.slice(0, WITNESSES);
  if (draft === 'saved') {
    const cells = witnesses.flatMap(({ rows }) => filledCells(rows));
    return (
      cells.length <= 2 * witnesses.length ||
      cells.some(({ content, image }) => image || content.length > 2 || content.some(isGrid))
    );
  }
  if (typeof draft === 'string') return false;
  const fields = witnesses.flatMap((grid) => readTable(grid, draft)).filter(({ role }) => role !== 'title');
  const inText = share(
    fields,
    ({ labelCells = [], header, unnamed }) => header === PAIR_ROWS && labelCells.length === 0 && !unnamed,
  );
  const labels = unique(fields.map((field) => field.labels[0]));
  const isPart = ({ cell: { content } }: (typeof fields)[number]): boolean =>
    (labels.length === 1 && content.some(isGrid)) ||
    content.length >= MANY_LINES ||
    content.some((part) => isLine(part) && part.heading);

  return inText > 0.5 || (labels.length <= 2 && share(fields, isPart) > 0.5);
}

export function asideOf(grids: readonly Grid[]): Aside | undefined {
  if (grids.some(isCommented)) return 'commented';
  const suggests = share(grids, ({ heading }) => SUGGESTING.test(heading)) > 0.5 && isLinked(grids);
  if (share(grids, ({ heading }) => isAppeal(heading)) > 0.5) return 'wording';
  return commonest(grids.map(({ zone }) => zone)) ?? (suggests ? 'suggestions' : undefined);
}

function isLinked(grids: readonly Grid[]): boolean {
  const rows = grids.slice(0, WITNESSES).flatMap((grid) => grid.rows.slice(0, WITNESSES));
  return (
    share(rows, ({ cells }) =>
      cells.some(({ content }) => content.some((part) => isLine(part) && part.links.length > 0)),
    ) > 0.5
  );
}
