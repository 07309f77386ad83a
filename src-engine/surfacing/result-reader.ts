/** The records that a result page lists. Its signature is made of them alone, so it ignores order, markup and furniture. */

import { groupBy, share, tally, unique, uniqueBy } from '../base/collections.ts';
import { isMenu, type Form } from '../forms/form.ts';
import type { Item, Outline } from '../forms/outline.ts';
import { stableId } from '../html/fold-text.ts';
import { findDetailRule, linkAt, without, type DetailRule } from './detail-links.ts';
import { distinctPages, findResultList, textOfItem } from './result-list.ts';
import type { Visited } from './site.ts';

export interface Listed {
  id: string;
  texts: Item['texts'];
  /** `key` is equal for all links to its page. */
  detail?: { url: string; key: string };
}

/** An entry is taken for furniture only if this many pages all have it. */
const PAGES_FOR_FURNITURE = 4;

export const signatureOf = (ids: readonly string[]): string => (ids.length > 0 ? stableId(...ids.toSorted()) : '');

const onAll = (pages: readonly string[][], least: number): Set<string> =>
  new Set([...tally(pages.flatMap((texts) => unique(texts)))].flatMap(([text, count]) => (count >= least ? text : [])));

const DISTANCE = /^\d+([.,]\d+)? ?(mi|miles?|km)( away)?$/i;
const NEARNESS = /\b(zip|post(al)? ?code|plz|near|location|city|town|address)\b/;

/** A distance is from the place that was asked for, and a score is for the words. */
function relativePlaces(items: readonly Item[], heads: readonly string[], { inputs }: Form): Set<string> {
  const boxes = inputs.filter((input) => !isMenu(input));
  const near = boxes.some(({ hints }) => NEARNESS.test(hints));
  const places = groupBy(
    items.flatMap(({ texts }) => texts),
    ({ place }) => place,
  );
  const relative = [...places].filter(([place, texts]) => {
    const head = heads[Number(/^\/tr\/(\d+)/.exec(place)?.[1]) - 1] ?? '';
    const distant = /^(distance|entfernung|distancia)\b/i.test(head) || texts.every(({ text }) => DISTANCE.test(text));
    return (near && distant) || (boxes.length > 0 && /^relevanc[ey]\b/i.test(head));
  });
  return new Set(relative.map(([place]) => place));
}

export class ResultReader {
  /** With none, a page is one record. */
  readonly path: string | undefined;
  /** How many different pages showed the list, unless it is in doubt. */
  readonly support: number;
  readonly detail: DetailRule | undefined;
  private readonly furniture: Set<string>;
  /** The entries open with their place in the results. */
  readonly numbered: boolean;
  private readonly leastTexts: number;
  /** What the site says on every page with a list, such as a notice that its scripts show when they need it. */
  private readonly standing: Set<string>;
  /** The texts that it has met of a column that belongs to the search and not to the record. */
  readonly relative = new Set<string>();
  private readonly relativePlaces: Set<string>;

  constructor(
    sample: readonly Outline[],
    private readonly form: Form,
  ) {
    const [distinct, list] = [distinctPages(sample), findResultList(sample)];
    const all = uniqueBy(list?.pages ?? [], (items) => items.map(textOfItem).join());
    this.path = list?.path;
    this.support = list?.doubtful ? 0 : all.length;
    this.furniture = list
      ? onAll(
          all.map((items) => items.map(textOfItem)),
          Math.max(PAGES_FOR_FURNITURE, all.length),
        )
      : onAll(
          distinct.map(({ texts }) => texts),
          Math.max(2, distinct.length / 4),
        );
    const pages = all.map((items) => items.filter((item) => !this.furniture.has(textOfItem(item))));
    const counts = (items: Item[]): boolean =>
      items.every(({ texts }, at) => texts[0]?.text.replace(/[#.)]/g, '') === String(at + 1));
    this.numbered =
      share(
        pages.filter(({ length }) => length > 1),
        counts,
      ) >= 0.8;
    this.detail = findDetailRule(pages, form);
    const listing = distinct.filter(({ lists }) => lists.some(({ path }) => path === this.path));
    this.standing = onAll(
      listing.map(({ notices }) => notices.none),
      listing.length,
    );
    const heads = listing.flatMap(({ lists }) => lists.find(({ path }) => path === this.path) ?? [])[0]?.heads ?? [];
    this.relativePlaces = relativePlaces(pages.flat(), heads, form);
    const sizes = pages
      .flat()
      .map(({ texts }) => texts.length)
      .sort((a, b) => a - b);
    // "Nothing was found" may stand where the records would.
    this.leastTexts = Math.min(2, sizes[sizes.length >> 2] ?? 1);
  }

  /** The page says that nothing was found, so any records on it are only suggestions. */
  foundNothing({ notices }: Visited): boolean {
    return notices.none.some((text) => !this.standing.has(text));
  }

  /** `typed` are the words that the page may echo. */
  recordsOn({ url, lists, texts }: Visited, typed: readonly string[]): Listed[] {
    if (this.path === undefined) {
      const own = texts.filter((text) => !this.furniture.has(text) && !typed.some((words) => text.includes(words)));
      return own.length < 2 ? [] : [{ id: stableId(...own), texts: own.map((text) => ({ place: '', text })) }];
    }
    const records = lists.flatMap(({ items }) => items.flatMap((item) => this.recordOf(item) ?? []));
    return records.length > 0 ? records : this.onlyHit(url);
  }

  private recordOf(item: Item): Listed | undefined {
    if (this.furniture.has(textOfItem(item))) return undefined;
    for (const { place, text } of item.texts) if (this.relativePlaces.has(place)) this.relative.add(text);
    const texts = item.texts.slice(Number(this.numbered)).filter(({ place }) => !this.relativePlaces.has(place));
    const id = stableId(...texts.map(({ text }) => text));
    const link = this.detail && linkAt(item, this.detail.place, this.form);
    if (!link || !this.detail)
      return texts.length >= Math.max(this.leastTexts - Number(this.numbered), this.detail ? 2 : 1)
        ? { id, texts }
        : undefined;
    const key = without(link.url, this.detail.idle);
    return { id: this.detail.identifies ? key : id, texts, detail: { url: link.url, key } };
  }

  /** Some sites send a search with one hit straight to its page. */
  private onlyHit(url: string): Listed[] {
    const { pathname } = new URL(url);
    const { folder = '/', idle = [] } = this.detail ?? {};
    if (folder === '/' || !pathname.startsWith(folder) || pathname === new URL(this.form.action).pathname) return [];
    return [{ id: without(url, idle), texts: [], detail: { url, key: without(url, idle) } }];
  }
}
