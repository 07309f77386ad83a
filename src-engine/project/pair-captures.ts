/** Pairs the captures of one snapshot with those that stand for the earlier subjects. docs/reference/changes.md gives the order. */

import { groupBy, share } from '../base/collections.ts';
import { foldText, numberless } from '../html/fold-text.ts';
import { withoutFragment } from '../paths/web-address.ts';
import { KeyFinder, pairsBy, type Key, type Pair } from './find-key.ts';
import type { StoredPage } from './stored-pages.ts';
import { traitsOf } from './page-traits.ts';
import { COLUMNS_OF_A_SUBJECT, type ValueReader } from './page-values.ts';
import { isSpoilt } from './spoilt-captures.ts';

/** Parts of an address that belong to the visit and not to the page. */
const OF_THE_VISIT = /[?&;](?:\w*sess\w*|sid|utm_\w+|[fg]b?clid)=[^&#?]*/gi;
/** An earlier listing is no longer needed once this share of its records has come again, and is in part a double from the second. */
const [ABSORBED, OVERLAPPING] = [0.8, 0.2];

/** Addresses that differ in more than this are those of different pages, whatever their values. */
function plainAddress({ url, path }: StoredPage): string | null {
  // A page that was fetched is named by its address, whose fragment tells the answers of one form apart.
  return (
    url &&
    (url === path ? url : withoutFragment(url)).replace(OF_THE_VISIT, '').replace(/^https?:\/\/(www\.)?|\/$/g, '')
  );
}

function mayShareAddress([earlier, later]: Pair): boolean {
  return earlier.url === null || later.url === null || plainAddress(earlier) === plainAddress(later);
}

export class Pairing {
  /** From each capture that came again to the one that it follows. */
  readonly earlier = new Map<StoredPage, StoredPage>();
  /** The keys that were found, and paired any pages. */
  readonly matchedBy = new Set<string>();
  /** Captures that may be earlier pages and are kept apart, and those that may not be and were paired; each with the key. */
  readonly apart = new Map<StoredPage, string>();
  readonly doubtful = new Map<StoredPage, string>();
  /** Earlier listings whose records have come again, spread over the pages in another way. */
  readonly absorbed: StoredPage[] = [];
  private readonly taken = new Set<StoredPage>();
  /** Captures that are in an earlier page's file, and are of another subject. */
  private readonly strangers = new Set<StoredPage>();
  /** By kind: the key that holds for its pages in general. */
  private readonly found = new Map<string | null, { key: Key; finder: KeyFinder }>();

  private constructor(
    private readonly olds: readonly StoredPage[],
    private readonly news: readonly StoredPage[],
    private readonly values: ValueReader,
  ) {}

  static async of(olds: readonly StoredPage[], news: readonly StoredPage[], values: ValueReader): Promise<Pairing> {
    const pairing = new Pairing(olds, news, values);
    if (olds.length > 0) await pairing.pairAll();
    return pairing;
  }

  private async pairAll(): Promise<void> {
    this.keep(this.by((page) => this.chosenKey(page) && `${page.kind} ${this.chosenKey(page)}`));
    this.keep(this.by(({ url, id }) => (url === null ? undefined : id)));
    this.keep(this.by(({ content, id }) => `${content} ${id}`));
    this.keep(this.by(({ content }) => content));
    await this.values.load([...this.earlier].filter(([later, earlier]) => later.content !== earlier.content).flat());
    for (const [kind, news] of groupBy(this.news, (page) => page.kind)) if (kind) await this.byValues(kind, news);

    for (const pair of this.by(({ id }) => id))
      if (!(this.holdsAnother(pair) || this.strangers.has(pair[1])) || (await isSpoilt(pair[1], pair[0], this.values)))
        this.keep([pair]);
    // A failed download has no values to be known by. Among pages that came again, its file's name will do.
    for (const pair of this.earlier.size >= this.news.length / 2 ? this.by(({ path }) => path) : [])
      if (await isSpoilt(pair[1], pair[0], this.values)) this.keep([pair]);
    for (const [, later] of this.by(({ kind, subject }) => (kind && subject ? `${kind} ${subject}` : undefined)))
      if (!this.apart.has(later)) this.apart.set(later, `"${this.values.subjectName(later.kind ?? '')}"`);
    for (const page of this.apart.keys())
      if (this.earlier.has(page) || this.values.chosenKey(page.kind) !== undefined) this.apart.delete(page);
  }

  private async byValues(kind: string, news: readonly StoredPage[]): Promise<void> {
    const olds = this.olds.filter((page) => page.kind === kind);
    const [earlier, later] = [olds, news].map((pages) => new Set(this.left(pages).map(plainAddress)));
    if (!earlier?.size || !later?.size) return;
    if (!earlier.has(null) && ![...later].some((address) => address === null || earlier.has(address))) return;
    await this.values.load([...olds, ...news]);
    const finder = new KeyFinder(traitsOf(kind, olds, news, this.values), olds, news);
    const keys = finder.keys();
    if (keys[0]?.general) this.found.set(kind, { key: keys[0], finder });
    for (const { trait, pairs, doubtful, refused } of keys) {
      const kept = this.keep(pairs.filter((pair) => mayShareAddress(pair) && !this.holdsAnother(pair)));
      // Where it only confirms the files' places, the key is no news.
      const moved = kept.filter(([was, is]) => was.id !== is.id);
      if (moved.length > 0) this.matchedBy.add(trait.name);
      for (const [, later] of doubtful ? moved : []) this.doubtful.set(later, trait.name);
      for (const later of refused) if (!this.apart.has(later)) this.apart.set(later, trait.name);
    }
    const inPlace = pairsBy(this.left(olds), this.left(news), ({ id }) => id);
    if (finder.areStrangers(inPlace)) for (const [, later] of inPlace) this.strangers.add(later);
    if (this.values.columnsOf(kind).length < COLUMNS_OF_A_SUBJECT) this.absorb(olds, news);
  }

  /** A listing's records move from page to page, as new ones come or its pages get another length. */
  private absorb(olds: readonly StoredPage[], news: readonly StoredPage[]): void {
    const places = new Set(news.map(({ id }) => id));
    const inFull = new Set(news.flatMap((page) => this.values.of(page).listedInFull));
    const owners = groupBy(
      olds.flatMap((page) => this.values.of(page).listedInFull),
      Number,
    );
    // The pages of one listing have one title, but for their numbers.
    const titles = new Set(news.map(({ subject }) => numberless(subject)));
    const mayGiveWay = ({ url, id, subject }: StoredPage): boolean =>
      url === null && !places.has(id) && titles.has(numberless(subject));
    for (const page of this.left(olds).filter(mayGiveWay)) {
      const own = this.values.of(page).listedInFull.filter((record) => owners.get(record)?.length === 1);
      const again = own.length > 1 ? share(own, (record) => inFull.has(record)) : 0;
      if (again >= ABSORBED) {
        this.absorbed.push(page);
        this.taken.add(page);
      } else if (again >= OVERLAPPING) this.apart.set(page, 'some of the records that they list');
    }
  }

  /** The later page has another value in the key that was found, and is not the earlier one with that value corrected. */
  private holdsAnother(pair: Pair): boolean {
    const { key, finder } = (pair[0].kind === pair[1].kind && this.found.get(pair[0].kind)) || {};
    const [was, is] = pair.map((page) => key?.trait.valueOf(page));
    return was !== undefined && is !== undefined && was !== is && !finder?.isAlike(pair);
  }

  private chosenKey(page: StoredPage): string | undefined {
    const text = this.values.keyOf(page);
    return text && foldText(text);
  }

  private differInChosenKey(pair: Pair): boolean {
    const [was, is] = pair.map((page) => this.chosenKey(page));
    return Boolean(was && is && was !== is);
  }

  private left(pages: readonly StoredPage[]): StoredPage[] {
    return pages.filter((page) => !this.taken.has(page));
  }

  private by(signOf: (page: StoredPage) => unknown): Pair[] {
    return pairsBy(this.left(this.olds), this.left(this.news), signOf);
  }

  /** Gives those that were still free to be paired. */
  private keep(pairs: readonly Pair[]): Pair[] {
    const free = pairs.filter((pair) => this.left(pair).length === pair.length && !this.differInChosenKey(pair));
    for (const [earlier, later] of free) {
      this.earlier.set(later, earlier);
      this.taken.add(earlier).add(later);
    }
    return free;
  }
}
