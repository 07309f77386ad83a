import type { Column } from '../dataset/dataset.ts';
import { BLANK } from '../dataset/quantities/quantity-profile.ts';
import { plural } from '../plural.ts';
import type { Sheet } from '../sheets/sheet.ts';

/** A warning, if some of these rows have a text that gave the column no number. A dash or "n/a" is no such text. */
export async function unreadValues(sheet: Sheet, column: Column, rows = sheet.allRows()): Promise<string[]> {
  const written = sheet.dataset.columns.find(({ id }) => id === column.addedTo);
  if (column.typing.type === 'text' || (written ? column.derivation?.part !== 'value' : !column.misfits)) return [];
  const [values, unread] = [await sheet.values(column), new Set<number>()];
  await sheet.each(
    written ?? column,
    ({ text }, row) => values[row] === undefined && !BLANK.test(text) && unread.add(row),
  );
  const count = rows.filter((row) => unread.has(row)).length;
  return count > 0
    ? [`"${column.name}" could not be read in ${plural(count, 'row')}, which its figures leave out.`]
    : [];
}
