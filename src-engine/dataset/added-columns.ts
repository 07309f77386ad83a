/** The columns that stand beside a column of text, and are worked out from it: a number, a date, or yes and no. */

import { plural } from '../messages/plural.ts';
import { idFor, type Choices } from '../model/choices.ts';
import type { Typing } from './column-types.ts';
import type { Column, Derivation } from './dataset.ts';
import { parseDate } from '../values/dates.ts';
import { itemKey, listItems } from './list-items.ts';
import type { NameRegister } from './names.ts';
import type { Conversion, Measured } from './quantities/choose-measure.ts';
import { readDated } from './quantities/read-dated.ts';
import { amountOf, readQuantity } from './quantities/read-quantity.ts';

/** The items of a list column, by their keys. */
export type ItemCounts = Map<string, { name: string; count: number }>;

const TEXT: Typing = { type: 'text' };
const YEAR: Typing = { type: 'integer', mark: 'point', decimals: 0, grouped: false };
const [MOST_ITEMS, ITEM_NAME_LENGTH] = [200, 80];

function convert(text: string, conversion: Conversion): { value?: string | number; note?: string; year?: number } {
  if (conversion.to === 'date') {
    const dated = readDated(text, conversion.locale);
    const value = dated && parseDate(dated.date, conversion.order, conversion.locale);
    return value ? { ...dated, value } : {};
  }
  const { mark, unit, withBare, locale } = conversion;
  const quantity = readQuantity(text, locale);
  const fits =
    quantity &&
    (quantity.unit.measure === (unit ?? quantity.unit).measure || (withBare && quantity.unit.measure === ''));
  const value = fits ? amountOf(quantity, mark, (unit ?? quantity.unit).size) : undefined;
  return value === undefined ? {} : { ...quantity, value };
}

export function derive(text: string, derivation: Exclude<Derivation, { part: 'link' }>): string | number | undefined {
  if (derivation.part === 'item')
    return listItems(text).some(({ name }) => itemKey(name) === derivation.key) ? 'yes' : 'no';
  const value = convert(text, derivation.conversion)[derivation.part];
  return value === '' ? undefined : value;
}

type Own = Pick<Column, 'name' | 'typing' | 'filled' | 'width' | 'derivation'> & Partial<Column>;

/** Names them apart from the dataset's other columns, and applies what a person has said of each. */
export class ColumnAdder {
  constructor(
    private readonly names: NameRegister,
    private readonly choices: Choices,
    /** The dataset keeps only the columns that a person chose or asked for. */
    private readonly only = false,
  ) {}

  private beside({ id: of, source, hidden }: Column, part: string, own: Own): Column {
    const id = idFor.added(of, part);
    const choice = this.choices[id];
    const name = this.names.claim(choice?.name ?? own.name);
    const isUnasked = this.only && part !== 'link' && !this.choices[of]?.quantity && !this.choices[of]?.list;
    return {
      ...own,
      id,
      name,
      source,
      addedTo: of,
      hidden: choice?.hidden ?? (hidden || isUnasked),
      readAs: undefined,
    };
  }

  /** Of a series, the qualifiers are in the long dataset, and only the year is here. */
  measured(column: Column, { conversion, noted, years, series, ...rest }: Measured): Column[] {
    const unit = conversion.to === 'date' ? 'date' : conversion.unit?.name || 'number';
    const derivation = { part: 'value', conversion } as const;
    const stated = column.name.endsWith(`(${unit})`)
      ? 'number'
      : this.names.has(`${column.name} (${unit})`)
        ? `number, ${unit}`
        : unit;
    const value = this.beside(column, 'value', { ...rest, name: `${column.name} (${stated})`, width: 12, derivation });
    const [part, typing, filled, width] = series
      ? (['year', YEAR, years, 4] as const)
      : (['note', TEXT, noted, 16] as const);
    const name = `${column.name} (${part})`;
    return filled === 0
      ? [value]
      : [value, this.beside(column, part, { name, typing, filled, width, derivation: { part, conversion } })];
  }

  /** Where its cells lead. It is there even if the column itself is hidden. */
  link(column: Column, filled: number): Column {
    const own = {
      name: `${column.name} (link)`,
      typing: TEXT,
      filled,
      width: 40,
      derivation: { part: 'link' } as const,
    };
    return this.beside({ ...column, hidden: false }, 'link', own);
  }

  /** The commonest first. */
  yesOrNo(column: Column, counts: ItemCounts): Column[] {
    const items = [...counts].sort(([a, one], [b, other]) => other.count - one.count || (a < b ? -1 : 1));
    const rarer = items.length - MOST_ITEMS;
    const limit = {
      doubtful: true,
      note: `${plural(rarer, 'rarer item')} of "${column.name}" got no column; split it into rows to have them all.`,
    };
    return items.slice(0, MOST_ITEMS).map(([key, { name }], at) =>
      this.beside(column, `item ${key}`, {
        name: `${column.name}: ${name.slice(0, ITEM_NAME_LENGTH).toWellFormed()}`,
        typing: TEXT,
        filled: column.filled,
        width: 3,
        derivation: { part: 'item', key },
        ...(at === 0 && rarer > 0 && limit),
      }),
    );
  }
}
