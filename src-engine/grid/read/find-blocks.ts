/** Finds a pattern's headers among the rows of a table, by their text, and the rows that belong under each. */

import { maxBy } from '../../base/collections.ts';
import { isFilled, ownCells, type Row } from '../grid.ts';
import {
  hasColon,
  haveSameText,
  isMultiCell,
  isNumeric,
  isSpanning,
  isTotalRow,
  isYear,
  shapeOf,
  standsOverNumbers,
} from '../cell-looks.ts';
import type { HeaderRule, Layout } from '../../model/model.ts';
import { setOf } from '../../base/known-sets.ts';

export interface FoundBlock {
  rule: HeaderRule;
  header: Row[];
  body: Row[];
  /** The index of the first row after it. */
  end: number;
}

type HeaderRules = Pick<Layout, 'headers' | 'shapes' | 'rowLabels'>;

function allHeaderCells(row: Row): boolean {
  const cells = ownCells(row);
  return row.cells.length >= 2 && cells.every((cell) => cell.header && (!isNumeric(cell) || isYear(cell) || !row.foot));
}

function knownShare(row: Row, rule: HeaderRule): number {
  const keys = setOf(rule.keys);
  let own = 0;
  let known = 0;
  for (const cell of row.cells) {
    if (cell.row !== row.index || !isFilled(cell)) continue;
    own++;
    if (keys.has(cell.key)) known++;
  }
  return own === 0 ? 0 : known / own;
}

/** The rule whose header this row is. `first` allows for more new labels, since no record can come before it. */
export function headerRuleOf(row: Row, layout: HeaderRules, first: boolean, next?: Row): HeaderRule | undefined {
  const { headers } = layout;
  const rule = headers.length > 1 ? maxBy(headers, (candidate) => knownShare(row, candidate)) : headers[0];
  if (!rule || rule.keys.length === 0) return undefined;
  const known = knownShare(row, rule);
  if (known === 0 && !first) return undefined;
  if (rule.width === 1) return known === 1 ? rule : undefined;
  if (row.cells.length < 2 || isSpanning(row)) return undefined;
  const marked = allHeaderCells(row) && isMultiCell(row) && !isTotalRow({ ...row, foot: false });
  const opens = first && (marked || !setOf(layout.rowLabels).has(ownCells(row)[0]?.key ?? ''));
  if (opens && known > 0 && standsOverNumbers(row, next)) return rule;
  if (opens) return known >= 0.5 || (marked && (known > 0 || headers.length === 1)) ? rule : undefined;
  return isMultiCell(row) && (known > 0.6 || (marked && known > 0)) ? rule : undefined;
}

function stacksOn(upper: Row, lower: Row | undefined, rule: HeaderRule): boolean {
  if (!lower || !ownCells(lower).length || isSpanning(lower) || haveSameText(upper, lower)) return false;
  const groups =
    lower.cells.length > upper.cells.length || upper.cells.some((cell) => cell.rowSpan > 1 && cell.column > 0);
  if (allHeaderCells(upper) && allHeaderCells(lower) && isMultiCell(lower))
    return groups || knownShare(lower, rule) >= 0.5;
  return knownShare(lower, rule) >= (groups ? 0.5 : 1) && rule.width > 1 && (groups || ownCells(lower).length > 1);
}

function endsRecords(row: Row, { header, body }: Pick<FoundBlock, 'header' | 'body'>, layout: HeaderRules): boolean {
  const [first] = row.cells;
  const side = header[0]?.cells[0];
  if (side && side.rowSpan > header.length && first !== side) return true;
  if (!first || !layout.shapes[shapeOf(row)] || isSpanning(row)) return false;
  const label = row.cells.find(isFilled);
  if (label && setOf(layout.rowLabels).has(label.key)) return !isTotalRow(row) || body.length === 0;
  const narrower =
    row.cells.length < (header.at(-1)?.cells.length ?? 0) && row.cells.some((cell) => cell.columnSpan > 1);
  const marked = hasColon(first) || (first.header && !body[0]?.cells[0]?.header);
  return (
    !isTotalRow(row) &&
    (marked ||
      (narrower &&
        body.length > 0 &&
        row.cells.length === 2 &&
        first.columnSpan === 1 &&
        !body[0]?.cells.some((cell) => cell.columnSpan > 1) &&
        !header.some(allHeaderCells)))
  );
}

/** The block that starts at row `at`, if one does. `first` is true until a block has been found. */
export function blockAt(rows: readonly Row[], at: number, layout: HeaderRules, first: boolean): FoundBlock | undefined {
  const top = rows[at];
  if (!top || layout.headers.length === 0) return undefined;
  const headless = layout.headers.find(({ keys }) => keys.length === 0);
  if (headless)
    return isMultiCell(top) ? { rule: headless, header: [], body: rows.slice(at), end: rows.length } : undefined;

  // The upper row of a stacked header may be all title, and is then known by the row under it.
  const under = rows[at + 1];
  const stacked =
    under && top.cells.length >= 2 && under.cells.length > top.cells.length
      ? headerRuleOf(under, layout, false)
      : undefined;
  const rule = headerRuleOf(top, layout, first, under) ?? (stacked?.variedGroups ? stacked : undefined);
  if (!rule) return undefined;
  const header = [top];
  while (stacksOn(header.at(-1) as Row, rows[at + header.length], rule)) header.push(rows[at + header.length] as Row);
  let end = at + header.length;
  const body: Row[] = [];
  if (rule.overPairs) return { rule, header, body, end };

  for (let row = rows[end]; row; row = rows[++end]) {
    if (header.some((above) => haveSameText(above, row))) continue;
    if (headerRuleOf(row, layout, false) || endsRecords(row, { header, body }, layout)) break;
    if (!rule.repeats && body.length > 0 && isSpanning(row)) break;
    body.push(row);
  }
  // Spanning rows at the end open whatever follows the block.
  for (let row = body.at(-1); end < rows.length && row && isSpanning(row) && rows[end - 1] === row; row = body.at(-1)) {
    body.pop();
    end--;
  }
  return { rule, header, body, end };
}
