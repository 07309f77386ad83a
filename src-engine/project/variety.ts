/** Whether two equal rows with no link are one record, or may be equal by chance, as two regions' figures for a month are. */

import { addIfNew, getOrInsert } from '../base/collections.ts';

export type Cells = readonly { place: string; text: string }[];

/** The values of the columns must be able to make this many times as many different rows as there are. */
const NO_CHANCE = 100;

export class Variety {
  private readonly rows = new Set<string>();
  /** How many different rows have each value of each column. */
  private readonly columns = new Map<string, Map<string, number>>();

  add(row: Cells): void {
    if (!addIfNew(this.rows, JSON.stringify(row))) return;
    for (const { place, text } of row) {
      const counts = getOrInsert(this.columns, place, () => new Map<string, number>());
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
  }

  /** One name and some common figures, such as zeros, never tell. */
  tells(row: Cells): boolean {
    const ways = [...this.columns.values()].reduce((all, { size }) => all * size, 1);
    const own = row.some(({ place, text }) => this.columns.get(place)?.get(text) === 1);
    return ways >= NO_CHANCE * this.rows.size && (own || row.filter(({ text }) => /\p{L}/u.test(text)).length > 1);
  }
}
