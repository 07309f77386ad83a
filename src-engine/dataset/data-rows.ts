/** The typed cells of a row. */

import { isBareTotal } from '../grid/cell-looks.ts';
import { derive } from './added-columns.ts';
import { convert } from './column-types.ts';
import { formValuesOf, isFormSource } from './form-columns.ts';
import type { BuiltIn } from './plan.ts';
import type { PlacedRow } from './placed-row.ts';
import type { PageInfo, Column, Dataset, DataCell, DataRow } from './dataset.ts';

export function builtInValue(
  source: BuiltIn,
  page: PageInfo,
  { record, parent }: PlacedRow,
): string | number | undefined {
  switch (source) {
    case 'subject':
      return page.subject || undefined;
    case 'page':
      return page.name;
    case 'address':
      return page.url ?? undefined;
    case 'snapshot':
      return page.shownIn;
    case 'saved':
      return page.shownIn === undefined ? undefined : page.capturedAt.slice(0, 10);
    case 'present':
      return page.missing ? 'no' : 'yes';
    case 'row':
      return record.number;
    case 'parent':
      return parent?.record.number;
    case 'section':
      return record.section;
    case 'kind':
      return record.total ? 'total' : 'data';
  }
}

/** `total` says that it stands in a row of totals. */
export function dataCell(
  { typing, derivation }: Pick<Column, 'typing' | 'derivation'>,
  text: string,
  links: readonly string[] = NO_LINKS,
  total?: boolean,
): DataCell | undefined {
  if (derivation?.part === 'link') return plainCell(links.join('\n'));
  if (derivation) {
    const value = derive(text, derivation);
    return value === undefined ? undefined : { value, text, links: NO_LINKS };
  }
  if (typing.type === 'text') return { value: text, text, links };
  // The word "Total" says no more than the row's kind does.
  if (total && isBareTotal(text)) return undefined;
  const value = convert(text, typing);
  return value === undefined ? { value: text, text, links, misfit: true } : { value, text, links };
}

export function dataRow({ columns }: Dataset, page: PageInfo, row: PlacedRow): DataRow {
  return columns.map((column) => {
    const { source } = column;
    if (typeof source === 'string') {
      const value = isFormSource(source) ? formValuesOf(page).get(source) : builtInValue(source, page, row);
      return value === undefined ? undefined : { value, text: String(value), links: NO_LINKS };
    }
    const found = row.values.get(source.column);
    return found && dataCell(column, found.text, found.links, row.record.total);
  });
}

export const NO_LINKS: readonly string[] = [];

/** A cell of the product's own making. */
export const plainCell = (value: DataCell['value'] | null | undefined): DataCell | undefined =>
  value === undefined || value === null || value === '' ? undefined : { value, text: String(value), links: NO_LINKS };
