/** What a page says just above a table: its subject is often there, and not in the table. */

import { unique } from '../base/collections.ts';
import { joinRuns, spanAt, type Box, type Flow, type Run } from '../page/flow.ts';
import type { Grid } from '../grid/grid.ts';

const LEAD_LENGTH = 240;
const RUNS_SEARCHED = 3000;

const inTable = (box: Box | undefined, around: Box): boolean =>
  box !== undefined && ((box.tag === 'table' && box.to <= around.from) || inTable(box.parent, around));

export interface Surroundings {
  /** Those that it stands under, outermost first. */
  headings: string[];
  /** The line that leads into it. */
  lead: string;
}

export function surroundingsOf({ runs }: Flow, table: Box): Surroundings {
  const before = runs.slice(Math.max(0, table.from - RUNS_SEARCHED), table.from);
  const lineOf = ({ line }: Run): string =>
    joinRuns(before.filter((run) => run.line === line && !run.image))
      .slice(0, LEAD_LENGTH)
      .toWellFormed();
  const headings: Run[] = [];
  for (const run of before.toReversed())
    if (run.heading > 0 && !run.zone && run.heading < (headings[0]?.heading ?? Infinity)) headings.unshift(run);
  const last = before.at(-1);
  return { headings: headings.map(lineOf), lead: last && !last.zone && !inTable(last.box, table) ? lineOf(last) : '' };
}

export function contextOf({ flow }: { flow: Flow }, { path }: Grid): string {
  const table = spanAt(flow, path);
  if (!table) return '';
  const { headings, lead } = surroundingsOf(flow, table);
  return unique([...headings, lead])
    .filter(Boolean)
    .join(' › ');
}
