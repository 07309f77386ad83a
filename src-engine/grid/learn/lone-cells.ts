/** Rows with one cell: a title, a section, a label with its value below, that value, or a remark. */

import { groupBy, mean, share, unique } from '../../base/collections.ts';
import { numberless } from '../../html/fold-text.ts';
import { hasYear } from '../../values/find-values.ts';
import type { Cell, Row } from '../grid.ts';
import { loneCellOf } from '../read/row-roles.ts';
import { canLabel, hasColon, isEmphasised, isMultiCell, holdsOwnLabels, shapeOf } from '../cell-looks.ts';
import type { Layout } from '../../model/model.ts';
import { learnHeads } from './head-styles.ts';
import type { Marks } from './label-marks.ts';

type LoneRules = Pick<
  Layout,
  'loneLabels' | 'labelStyles' | 'valueStyles' | 'runOnStyles' | 'titleForms' | 'headStyles' | 'alternates' | 'titled'
>;

/** The mean mark from which a text is a label. */
const LABEL_MARK = 0.5;
/** A style belongs to labels or to values when this share of its cells agree. */
const ONE_SIDED = 0.75;
/** Mean recurrences below which a table's first row is a title: in a style of its own, and in that of the sections. */
const MOSTLY_THE_SAME = 0.85;
const RARELY_THE_SAME = 0.3;

/** Labels in a row, in one style, take turns with values that never vary: `Colour`, `red`, `Size`, and then a value. */
function dropConstantValues(lone: readonly (Cell | undefined)[], labels: Set<Cell>): void {
  const [beforeLast, last] = lone.slice(-2);
  if (beforeLast && last && labels.has(beforeLast) && !isEmphasised(last)) labels.delete(last);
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

/** Plain labels that never have a value, where several of them lead to the same next label: these are sections too. */
function emptySections(tables: readonly Row[][], shapes: Layout['shapes']): string[] {
  const rows = tables.flatMap((some) =>
    some.flatMap((row, at) =>
      shapes[shapeOf(row)] === 'LV'
        ? { key: row.cells[0]?.key ?? '', valued: isMultiCell(row), next: some[at + 1]?.cells[0]?.key }
        : [],
    ),
  );
  const valued = new Set(rows.flatMap((row) => (row.valued ? row.key : [])));
  const empty = rows.filter(({ key, next = '' }) => key !== '' && !valued.has(key) && valued.has(next));
  const leadAlike = [...groupBy(empty, ({ next }) => next).values()].some(
    (same) => unique(same.map(({ key }) => key)).length > 1,
  );
  return leadAlike ? empty.map(({ key }) => key) : [];
}

/** Plain lone cells that follow rows of a label and a value, and say what such rows have as values: further items. */
function runOnStyles(tables: readonly Row[][], lone: readonly (Cell | undefined)[][]): string[] {
  const values = new Set(tables.flat().flatMap((row) => (isMultiCell(row) ? (row.cells.at(-1)?.key ?? []) : [])));
  const cells = lone.flatMap((run) =>
    run.flatMap((cell, at) => (cell ? { cell, follows: run.slice(0, at).includes(undefined) } : [])),
  );
  return [...groupBy(cells, ({ cell }) => cell.style)].flatMap(([style, same]) => {
    const keys = unique(same.map(({ cell }) => cell.key));
    const items = keys.filter((key) => key !== '' && values.has(key)).length;
    const plain = share(same, ({ cell, follows }) => follows && !isEmphasised(cell)) >= ONE_SIDED;
    return plain && items >= Math.max(2, keys.length / 10) ? style : [];
  });
}

/** The cell that may be a table's title: the first emphasised one above all other rows, else the very first. */
function topOf(lone: readonly (Cell | undefined)[]): Cell | undefined {
  const end = lone.indexOf(undefined);
  const opening = end < 0 ? lone.slice(0, 1) : lone.slice(0, end);
  const top = opening.find((cell) => cell && isEmphasised(cell)) ?? opening[0];
  return top && canLabel(top) && !hasColon(top) && (isEmphasised(top) || !holdsOwnLabels(top)) ? top : undefined;
}

/** The tops that are titles: those that vary, and are not sections like the ones further down. */
function findTitles(tables: readonly (Cell | undefined)[][], marks: Marks): Set<Cell> {
  const tops = tables.flatMap((lone) => topOf(lone) ?? []);
  const isTop = new Set(tops);
  const laterStyles = new Set(tables.flat().flatMap((cell) => (cell && !isTop.has(cell) ? cell.style : [])));
  const unlikeSections = tops.every((top) => !laterStyles.has(top.style));
  if (marks.source !== 'siblings') {
    const overRows = tables.every((lone) => !lone[lone.findIndex((cell) => cell && isTop.has(cell)) + 1]);
    return new Set(unlikeSections && overRows ? tops.filter(isEmphasised) : []);
  }
  const recurrence = mean(tops, marks.recurrence);
  if (
    unlikeSections &&
    recurrence < MOSTLY_THE_SAME &&
    tables.some((lone) => lone.length === 1 || lone.includes(undefined))
  )
    return isTop;
  return new Set(recurrence < RARELY_THE_SAME ? tops.filter((top) => marks.recurrence(top) < LABEL_MARK) : []);
}

/**
 * Titles whose words stay and whose number changes. Only those above all pairs count: further down, "Census 2010" is a
 * section like any other. One with a year is a title even if no sibling has another year yet.
 */
function titleForms(tables: readonly (Cell | undefined)[][]): string[] {
  const opening = tables.flatMap((lone) => {
    const cells = lone.slice(0, Math.max(0, lone.indexOf(undefined))) as Cell[];
    const forms = lone.map((cell) => cell && numberless(cell.key));
    return cells.filter(
      (cell, at) =>
        canLabel(cell) &&
        !hasColon(cell) &&
        !holdsOwnLabels(cell) &&
        /\d/.test(cell.key) &&
        /\p{L}{3}/u.test(cell.key) &&
        forms.lastIndexOf(forms[at]) === at,
    );
  });
  return [...groupBy(opening, ({ key }) => numberless(key))].flatMap(([form, same]) => {
    const varies = unique(same.map(({ key }) => key)).length > 1;
    return same.length >= Math.max(2, tables.length / 2) && (varies || same.every(({ text }) => hasYear(text)))
      ? form
      : [];
  });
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
  const titles = findTitles(fromTop, marks);
  const forms = titleForms(fromTop);
  const runOn = runOnStyles(tables, lone);
  const { headStyles, heads, usual } = learnHeads(tables, shapes, marks);
  const cells = lone
    .flat()
    .filter(
      (cell): cell is Cell =>
        cell !== undefined &&
        !titles.has(cell) &&
        !heads.has(cell.key) &&
        !runOn.includes(cell.style) &&
        !forms.includes(numberless(cell.key)),
    );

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
    titled: titles.size > 0,
    loneLabels: unique([
      ...byKey.filter(([, same]) => labelShare(same) >= 0.5).map(([key]) => key),
      ...emptySections(tables, shapes).filter((key) => !heads.has(key)),
      ...usual,
    ]),
    labelStyles: unique([...stylesWhere((of) => of >= ONE_SIDED), ...sectionStyles(tables.flat(), shapes)]),
    valueStyles: stylesWhere((of) => of <= 1 - ONE_SIDED),
    runOnStyles: runOn.length > 0 ? runOn : undefined,
    titleForms: forms.length > 0 ? forms : undefined,
    headStyles,
    alternates: valuesAfterLabel.length >= 2 * tables.length && share(valuesAfterLabel, (more) => more) < 0.25,
  };
}
