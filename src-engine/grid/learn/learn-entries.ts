/** What the rows under a header mean by an empty first cell: more of the entry above, a ditto, or a missing value. */

import { groupBy, mean, share, sum } from '../../base/collections.ts';
import type { Entries } from '../../model/model.ts';
import { isTotalRow } from '../cell-looks.ts';
import { isFilled, type Row } from '../grid.ts';
import { filledCount, mayGoOn, openingKey, type Columns } from '../read/entries.ts';
import type { RecordBlock } from './record-blocks.ts';

interface Step {
  row: Columns;
  /** The last row above it whose first cell is filled. */
  entry: Columns | undefined;
  /** A later row of its block has a first cell again. */
  resumed: boolean;
  block: RecordBlock;
}

/** Fewer rows than this may lack a value by accident. */
const LEAST_ROWS = 2;
/** A rule holds when this share of the rows keep to it. */
const MOSTLY = 0.8;
/** With this many words on average, a column holds running text, which is what spills into further rows. */
const RUNNING_WORDS = 3;
/** Dittos are this share of the rows at least, and every block opening with a value must be this unlikely to be chance. */
const LEAST_DITTOS = 0.25;
const CHANCE = 0.05;

/** From the first column that has a label. */
function columnsOf(row: Row, header: Row): Columns {
  const labels = header.cells.slice(Math.max(0, header.cells.findIndex(isFilled)));
  const cells = row.cells.filter(isFilled);
  return labels.map(({ column, columnSpan }) =>
    cells.filter((cell) => cell.column < column + columnSpan && column < cell.column + cell.columnSpan),
  );
}

const opens = (row: Columns): boolean => Boolean(row[0]?.length);

const keyOf = (row: Columns): string => (row[0]?.[0] ? openingKey(row[0][0]) : '');

/** Rows that open with one of the `keys` are passed over. */
function stepsOf(block: RecordBlock, keys: readonly string[]): Step[] {
  const rows = block.records.flatMap((row) => (isTotalRow(row) ? [] : [columnsOf(row, block.header.at(-1) as Row)]));
  const lastOpening = rows.findLastIndex(opens);
  let entry: Columns | undefined;
  return rows.map((row, at) => {
    const step = { row, entry, resumed: at < lastOpening, block };
    if (opens(row) && !keys.includes(keyOf(row))) entry = row;
    return step;
  });
}

/** It leaves empty a column that its entry fills, besides the first. */
function isSparse({ row, entry = [] }: Step): boolean {
  return entry.some((cells, at) => at > 0 && cells.length > 0 && row[at]?.length === 0);
}

function runsOn(blanks: readonly Step[]): boolean {
  const words = ({ row }: Step): number => sum(row.flat(), ({ text }) => text.split(' ').length);
  const isText = mean(blanks, words) >= RUNNING_WORDS;
  const goesOn = (step: Step): boolean =>
    mayGoOn(step.entry ?? [], step.row) && (isSparse(step) || (isText && filledCount(step.row) === 1));
  return share(blanks, goesOn) >= MOSTLY;
}

/** A value is printed once for the rows of its group, so it never stands twice running, and no block opens without it. */
function areDittos(steps: readonly Step[], blanks: readonly Step[]): boolean {
  const blocks = steps.filter(({ entry }) => !entry).length;
  const blankShare = blanks.length / steps.length;
  const repeated = steps.some(({ row, entry }) => opens(row) && row[0]?.[0]?.key === entry?.[0]?.[0]?.key);
  // A list that is sorted by its first column ends with the records that lack it.
  const amongOthers = share(blanks, ({ resumed }) => resumed) >= 1 / 3;
  return !repeated && amongOthers && blankShare >= LEAST_DITTOS && (1 - blankShare) ** blocks < CHANCE;
}

/** First cells such as "Counsel of record", which most blocks have, and only ever in a sparse row under another. */
function runOnKeys(steps: readonly Step[], blocks: number): string[] {
  const byKey = groupBy(steps, ({ row }) => keyOf(row));
  return [...byKey].flatMap(([key, same]) => {
    const holders = groupBy(same, ({ block }) => block).size;
    const repeats = same.length > holders && holders >= Math.max(LEAST_ROWS, blocks / 2);
    const follows = same.every(({ row, entry }) => entry !== undefined && mayGoOn(entry, row));
    return key !== '' && repeats && follows && share(same, ({ row }) => filledCount(row) < row.length) >= MOSTLY
      ? key
      : [];
  });
}

export function learnEntries(blocks: readonly RecordBlock[]): Entries | undefined {
  const keys = runOnKeys(
    blocks.flatMap((block) => stepsOf(block, [])),
    blocks.length,
  );
  const steps = blocks.flatMap((block) => stepsOf(block, keys));
  const blanks = steps.filter(({ row }) => !opens(row));
  // Where a block may open with an empty cell, the first column is only an optional one.
  if (steps.length === 0 || blanks.some(({ entry }) => !entry)) return undefined;
  if (blanks.length >= LEAST_ROWS && runsOn(blanks)) return { blank: 'runs-on', keys };
  return { blank: areDittos(steps, blanks) ? 'ditto' : 'if-sparse', keys: [] };
}
