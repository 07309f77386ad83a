/** Rows with one cell: a title, a section, a label with its value below, that value, or a remark. */

import { groupBy, mean, share, unique } from '../../collections.ts';
import type { Cell, Row } from '../../page/page.ts';
import { loneCellOf } from '../apply/row-roles.ts';
import { canLabel, hasColon, isEmphasised, opensWithLabel, shapeOf } from '../cell-looks.ts';
import type { Layout } from '../model.ts';
import type { Marks } from './label-marks.ts';

type LoneRules = Pick<Layout, 'loneLabels' | 'labelStyles' | 'valueStyles' | 'alternates' | 'titled'>;

/** The mean mark from which a text is a label. */
const LABEL_MARK = 0.5;
/** A style belongs to labels or to values when this share of its cells agree. */
const ONE_SIDED = 0.75;

/** Labels in a row, in one style, take turns with values that never vary: `Colour`, `red`, `Size`, and then a value. */
function dropConstantValues(lone: readonly (Cell | undefined)[], labels: Set<Cell>): void {
  for (let at = lone.length - 1; at > 1; at--) {
    const [label, middle, next] = lone.slice(at - 2, at + 1);
    if (!label || !middle || !next || ![label, middle, next].every((cell) => labels.has(cell))) continue;
    if (label.style === next.style && !isEmphasised(middle)) labels.delete(middle);
  }
}

/** Styles of labels whose value cell is always empty, where other labels are dressed otherwise: these are sections. */
function sectionStyles(rows: readonly Row[], shapes: Layout['shapes']): string[] {
  const labelled = rows.flatMap((row) => {
    const roles = shapes[shapeOf(row)] ?? '';
    const label = row.cells[roles.indexOf('L')];
    const valued = row.cells.some((cell, index) => roles[index] === 'V' && cell.content.length > 0);
    return label && canLabel(label) && roles.includes('V') ? [{ label, valued }] : [];
  });
  const plain = labelled.some(({ label, valued }) => valued && !label.bold && !label.header);
  return [...groupBy(labelled, ({ label }) => label.style)]
    .filter(([, same]) => plain && same.every(({ label, valued }) => !valued && (label.bold || label.header)))
    .map(([style]) => style);
}

function isTitled(tables: readonly (Cell | undefined)[][], marks: Marks): boolean {
  const tops = tables.flatMap(([top, ...rest]) => (top && canLabel(top) && !hasColon(top) ? [{ top, rest }] : []));
  if (marks.source === 'siblings') {
    const titles = tops.filter(({ top }) => isEmphasised(top) || !opensWithLabel(top));
    return titles.length > 0 && mean(titles, ({ top }) => marks.recurrence(top)) < 0.3;
  }
  // Alone, a first row is a section if later rows are dressed like it, and a label if one value follows it.
  return tops.some(({ top, rest }) => isEmphasised(top) && !rest[0] && !rest.some((cell) => cell?.style === top.style));
}

/** `tables` hold the rows that no block of records took; `isTop` tells a table's very first row. */
export function learnLoneCells(
  tables: readonly Row[][],
  isTop: (row: Row) => boolean,
  shapes: Layout['shapes'],
  marks: Marks,
): LoneRules {
  const lone = tables.map((rows) => rows.map((row) => loneCellOf(row, shapes)));
  const fromTop = lone.filter((_, index) => tables[index]?.slice(0, 1).some(isTop));
  const titled = isTitled(fromTop, marks);
  const titles = new Set(titled ? fromTop.map(([top]) => top).filter((top) => top && marks.recurrence(top) < 0.5) : []);
  const cells = lone.flat().filter((cell): cell is Cell => cell !== undefined && !titles.has(cell));

  const isLabel = (cell: Cell): boolean => marks.label(cell) >= LABEL_MARK && (isEmphasised(cell) || !cell.clickable);
  const labels = new Set(cells.filter(isLabel));
  const styles = [...groupBy(cells, (cell) => cell.style)];
  const labelShare = (same: Cell[]): number => share(same, (cell) => labels.has(cell));
  const dressed = styles.some(
    ([, same]) => labelShare(same) >= ONE_SIDED && (styles.length > 1 || same.some(isEmphasised)),
  );
  // Where labels have a style of their own, recurring text in the style of the values is a value.
  const mostlyValues = styles.filter(([, same]) => labelShare(same) <= (dressed ? 0.5 : 1 - ONE_SIDED));
  for (const cell of mostlyValues.flatMap(([, same]) => same)) if (dressed && !hasColon(cell)) labels.delete(cell);
  const emphasised = [...labels].filter(isEmphasised);
  if (emphasised.length >= labels.size / 3 && emphasised.length > 1) {
    for (const run of lone) {
      run.forEach((cell, at) => {
        const above = run[at - 1];
        if (cell && above && labels.has(above) && isEmphasised(above) && !isEmphasised(cell)) labels.delete(cell);
      });
    }
  }
  for (const run of lone) dropConstantValues(run, labels);

  const valuesAfterLabel = lone.flatMap((run) =>
    run.flatMap((cell, at) => {
      const isValue = (other: Cell | undefined): boolean => other !== undefined && !labels.has(other);
      return cell && labels.has(cell) && isValue(run[at + 1]) ? [isValue(run[at + 2])] : [];
    }),
  );
  const stylesWhere = (passes: (share: number) => boolean): string[] =>
    styles.filter(([, same]) => passes(labelShare(same))).map(([style]) => style);
  const byKey = [...groupBy(cells, (cell) => cell.key)];
  return {
    titled,
    loneLabels: byKey.filter(([, same]) => labelShare(same) >= 0.5).map(([key]) => key),
    labelStyles: unique([...stylesWhere((of) => of >= ONE_SIDED), ...sectionStyles(tables.flat(), shapes)]),
    valueStyles: stylesWhere((of) => of <= 1 - ONE_SIDED),
    alternates: valuesAfterLabel.length >= 2 * tables.length && share(valuesAfterLabel, (more) => more) < 0.25,
  };
}
