/** What one pass over a column's values shows. */

import { getOrInsert, uniqueBy } from '../base/collections.ts';
import { copyOf } from '../base/remember.ts';
import type { ItemCounts } from './added-columns.ts';
import { ChosenType } from './chosen-type.ts';
import { ColumnProfile } from './column-types.ts';
import type { PageInfo } from './dataset.ts';
import { itemKey, listItems } from './list-items.ts';
import type { PlannedColumn } from './plan.ts';
import { QuantityProfile } from './quantities/quantity-profile.ts';

const longestLine = (text: string): number =>
  text.includes('\n') ? text.split('\n').reduce((most, line) => Math.max(most, line.length), 0) : text.length;

const STOCK = { texts: 24, length: 60, times: 1.5 };

export class ColumnTally {
  readonly profile: ColumnProfile;
  readonly quantities: QuantityProfile;
  readonly chosen: ChosenType | undefined;
  readonly items: ItemCounts | undefined;
  filled = 0;
  linked = 0;
  /** The first snapshot that fills it, and how many of that snapshot's rows do. */
  snapshot = Infinity;
  filledAtFirst = 0;
  length = 0;
  /** It says more than the page's subject does. */
  informative = false;
  /** It is from JSON-LD, whose decimal mark is a point however the site writes for people. */
  forMachines = false;
  /** Its different texts, while those are few and short. */
  private texts: Set<string> | undefined = new Set();

  constructor({ readAs, holds }: Partial<PlannedColumn>, countsItems: boolean, locale: string | undefined) {
    this.profile = new ColumnProfile(locale);
    this.quantities = new QuantityProfile(locale, holds === 'amounts');
    this.chosen = readAs && new ChosenType(readAs, locale);
    this.items = countsItems ? new Map() : undefined;
  }

  static revive(stored: ColumnTally): void {
    Object.setPrototypeOf(stored, ColumnTally.prototype);
    Object.setPrototypeOf(stored.profile, ColumnProfile.prototype);
    Object.setPrototypeOf(stored.quantities, QuantityProfile.prototype);
    if (stored.chosen) Object.setPrototypeOf(stored.chosen, ChosenType.prototype);
  }

  /** The words that it draws its values from, if those come again and again, as the names of districts do. */
  get stock(): string[] | undefined {
    const texts = [...(this.texts ?? [])];
    return texts.length > 1 && this.filled >= STOCK.times * texts.length
      ? texts.filter((text) => /\p{L}/u.test(text)).sort()
      : undefined;
  }

  add(text: string, page: PageInfo, total: boolean, measures: boolean): void {
    const { items } = this;
    this.filled++;
    // A word such as "Total" or "Career" must not keep a column of dates or numbers text.
    if (!total || /\d/.test(text)) {
      this.profile.add(text);
      if (measures) this.quantities.add(text, page.name);
      this.chosen?.add(text);
    }
    if (items) {
      for (const { name } of uniqueBy(listItems(text), (item) => itemKey(item.name)))
        getOrInsert(items, itemKey(name), () => ({ name, count: 0 })).count++;
    }
    if (page.snapshot < this.snapshot) [this.snapshot, this.filledAtFirst] = [page.snapshot, 0];
    if (page.snapshot === this.snapshot) this.filledAtFirst++;
    if (this.texts?.has(text) === false)
      this.texts =
        this.texts.size < STOCK.texts && text.length <= STOCK.length ? this.texts.add(copyOf(text)) : undefined;
    this.length += longestLine(text);
    this.informative ||= text.replaceAll('\n', ' ') !== page.subject;
  }
}
