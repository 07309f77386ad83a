/** Where SQL gives an answer that a person would not expect. */

import type { Column } from '../dataset/dataset.ts';
import { oddValues } from '../sheets/odd-values.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Query } from './sql-text.ts';
import { unreadValues } from './unread-values.ts';

const RECKONING = ['sum', 'total', 'avg', 'min', 'max', 'between', 'order', '<', '>', '+', '-', '/'];

/** SQLite sums "1,200" as 1, and finds "9" greater than 500. */
async function asText(sheet: Sheet, column: Column): Promise<string[]> {
  const odd = column.typing.type === 'text' && column.filled > 0 && (await oddValues(sheet, column));
  if (!odd) return [];
  const beside = sheet.dataset.columns.find(
    ({ addedTo, derivation }) => addedTo === column.id && derivation?.part === 'value',
  );
  const advice = beside ? `Use "${beside.name}".` : "Set its type in the column's menu.";
  return [`"${column.name}" is text, so SQL does not sum, sort or compare it as ${odd.expected}s. ${advice}`];
}

export async function doubtsAboutQuery(
  sheets: readonly Sheet[],
  { names, takesAll, multiplies }: Query,
): Promise<string[]> {
  const isNamed = ({ name }: { name: string }): boolean => names.has(name.toLowerCase());
  const reckons = multiplies || RECKONING.some((word) => names.has(word));
  const warnings: string[] = [];
  for (const sheet of sheets.filter(({ dataset }) => isNamed(dataset))) {
    const { name, columns, view } = sheet.dataset;
    const [kind, own] = [columns.find(({ source }) => source === 'kind'), [...(view?.warnings ?? [])]];
    if (kind && (await sheet.totalRows()).size > 0 && !(isNamed(kind) && (names.has('data') || names.has('total'))))
      warnings.push(`"${name}" has rows of totals. To leave them out, add WHERE "${kind.name}" = 'data'.`);
    for (const column of columns.filter(({ hidden }) => !hidden)) {
      if (column.doubtful && (takesAll || isNamed(column)))
        warnings.push(`"${name}", column "${column.name}": ${column.note}`);
      if (reckons && isNamed(column))
        own.push(...(await asText(sheet, column)), ...(await unreadValues(sheet, column)));
    }
    warnings.push(...own.map((warning) => `"${name}": ${warning}`));
  }
  return warnings;
}
