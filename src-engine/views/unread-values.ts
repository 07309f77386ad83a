/** Cells of a number or date column that have no value, because their text did not convert. */

import { clipped } from '../messages/clipped.ts';
import { groupBy, unique } from '../base/collections.ts';
import type { Column } from '../dataset/dataset.ts';
import { BLANK } from '../dataset/quantities/quantity-profile.ts';
import { plural } from '../messages/plural.ts';
import { HeldSheet } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { isBareTotal } from '../grid/cell-looks.ts';

const [EXAMPLES, EXAMPLE_LENGTH] = [3, 40];

/** Where a copy of another project's column keeps such texts. */
export const unconvertedSource = (column: string): string => `unconverted ${column}`;

/** Of a sheet whose cells are stored. */
async function writtenTexts(sheet: Sheet, column: Column, rows: readonly number[]): Promise<unknown[]> {
  if (column.derivation?.part !== 'value')
    return sheet instanceof HeldSheet ? sheet.stored(unconvertedSource(column.id), rows) : [];
  const cells = await sheet.cells({ ...column, derivation: undefined, typing: { type: 'text' } }, rows);
  return cells.map((cell) => cell?.text);
}

/** The texts behind the empty cells of some rows, by row. A dash or "n/a" is no such text. */
export async function unconvertedTexts(
  sheet: Sheet,
  column: Column,
  rows: readonly number[],
): Promise<Map<number, string>> {
  const texts = new Map<number, string>();
  if (column.operands || column.filled === sheet.dataset.rows) return texts;
  const filled = new Set<number>();
  await sheet.each(column, (_, row) => filled.add(row));
  const places = rows.flatMap((row) => {
    const place = filled.has(row) ? undefined : sheet.trace(row, column);
    return place?.column ? { ...place, column: place.column, own: row } : [];
  });
  for (const [stored, inSheet] of groupBy(places, (place) => place.sheet))
    for (const [source, some] of groupBy(inSheet, (place) => place.column)) {
      const written = await writtenTexts(
        stored,
        source,
        some.map(({ row }) => row),
      );
      some.forEach(({ own }, at) => {
        const text = written[at];
        if (typeof text === 'string' && !BLANK.test(text) && !isBareTotal(text)) texts.set(own, text);
      });
    }
  return texts;
}

/** A warning, if some of these rows have a text that gave the column no number. */
export async function unreadValues(sheet: Sheet, column: Column, rows = sheet.allRows()): Promise<string[]> {
  if (column.typing.type === 'text') return [];
  const unread = new Set((await unconvertedTexts(sheet, column, rows)).keys());
  if (column.misfits)
    await sheet.each(column, ({ misfit, text }, row) => misfit && !BLANK.test(text) && unread.add(row));
  const count = rows.filter((row) => unread.has(row)).length;
  return count > 0
    ? [`"${column.name}" could not be read in ${plural(count, 'row')}, which its figures leave out.`]
    : [];
}

function examplesOf(texts: Iterable<string>): string {
  const shown = unique(texts).slice(0, EXAMPLES);
  return shown.map((text) => `"${clipped(text.replaceAll('\n', ' '), EXAMPLE_LENGTH)}"`).join(', ');
}

/** For a table that shows such texts in their cells. Those of a query or a group cannot be traced to their rows. */
export async function unconvertedIn(
  sheet: Sheet,
  column: Column,
  rows: readonly number[],
): Promise<{ texts: Map<number, string>; caveats: string[] }> {
  const [texts, { name, unconverted }] = [await unconvertedTexts(sheet, column, rows), column];
  if (texts.size > 0) {
    const caveat = `In "${name}", ${plural(texts.size, 'value')} did not convert, such as ${examplesOf(texts.values())}.`;
    return { texts, caveats: [`${caveat} Each is shown as it was written, and charts leave it out.`] };
  }
  const samples = unconverted?.samples.map(({ text }) => text) ?? [];
  const cells = samples.length > 0 ? await sheet.cells(column, rows) : [];
  const isUntraced = cells.some((cell, at) => !cell && !sheet.trace(rows[at] ?? -1));
  const caveat = `In "${name}", an empty cell may stand for a value that did not convert, such as ${examplesOf(samples)}.`;
  return { texts, caveats: isUntraced ? [caveat] : [] };
}
