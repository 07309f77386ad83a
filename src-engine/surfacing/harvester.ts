/** Makes one submission, reads through its pages, and fetches the page of each record that is new. */

import { addIfNew, getOrInsert, maxBy } from '../base/collections.ts';
import { submissionUrl, type Binding, type Form } from '../forms/form.ts';
import { stableId } from '../html/fold-text.ts';
import { isSafe } from './detail-links.ts';
import { FoundRecords } from './found-records.ts';
import { signatureOf, type Listed, type ResultReader } from './result-reader.ts';
import type { Site, Visited } from './site.ts';

export interface Outcome {
  binding: Binding;
  /** Of its first page. Empty where it found nothing. */
  signature: string;
  ids: string[];
  /** How many of them no earlier submission had, and how many pages that took. Both are 0 when it is made again. */
  fresh: number;
  pages: number;
  /** It has pages that were not read. */
  unread: boolean;
  /** It opens as one that cannot match does, and so counts as empty. A very wide range may do so by right. */
  standIn?: boolean;
  /** How many records the site says that it has. */
  total?: number | undefined;
}

/** A page for the project. `found` are the submissions that led to it, in order. */
export interface KeptPage {
  asked: string;
  listing: boolean;
  found: Binding[];
  /** The text of a result page's sidebars. */
  beside?: string;
  /** What the entry that led to a record's page opens with. */
  title?: string | undefined;
}

/** Pages with nothing new that are read in a row before a listing is left, unless longer runs have paid. */
const PATIENCE = 2;
const SPARE_PAGES = 10;
/** How many submissions are remembered for a record. */
const MOST_FINDERS = 8;
const BUSY = 'the site said that it is busy';

export class Harvester {
  readonly kept: KeptPage[] = [];
  readonly records: FoundRecords;
  readonly outcomes = new Map<string, Outcome>();
  /** The most records of any submission, and of any page. */
  longest = 0;
  pageSize = 1;
  resultPages = 0;
  /** The signatures of what the site shows in place of results. */
  readonly fallbacks = new Set<string>();
  /** It is told of each new record, with the texts of its own page. */
  readonly listeners: ((record: Listed, more: readonly string[], finder: Binding) => void)[] = [];
  private readonly details = new Map<string, KeptPage>();
  private readonly contents = new Set<string>();
  /** The address of each result page that did not come, with its submission and the size of the page before. */
  private readonly broken = new Map<string, { found: Binding; before: number }>();
  private patience = PATIENCE;
  private spare = SPARE_PAGES;

  constructor(
    private readonly site: Site,
    private readonly form: Form,
    private readonly reader: ResultReader,
  ) {
    this.records = new FoundRecords(form);
  }

  /**
   * The most records that the site shows for one search, where several searches have come to just that many, and
   * either others to fewer or the site says that it has more. Twelve months for each region are no cap.
   */
  get cap(): number | null {
    const found = [...this.outcomes.values()].filter(({ ids }) => ids.length > 0);
    const full = found.filter(
      ({ ids, total }) => ids.length > 1 && ids.length === this.longest && total !== ids.length,
    );
    const shown = found.some(
      ({ ids, unread, total = 0 }) => !unread && (ids.length < this.longest || total > ids.length),
    );
    return shown && new Set(full.map(({ signature }) => signature)).size > 2 ? this.longest : null;
  }

  /** The most records that the site has said a search has. */
  get stated(): number | null {
    return maxBy(this.outcomes.values(), ({ total }) => total ?? 0)?.total ?? null;
  }

  /** The site may have more for it than it showed. */
  overflows({ ids, unread }: Outcome): boolean {
    return unread || (ids.length > 1 && ids.length >= 0.95 * this.longest);
  }

  /** `nonsense` says that the binding cannot match, so that whatever comes back is the site's stand-in for results. */
  async submit(binding: Binding, nonsense = false): Promise<Outcome> {
    const url = submissionUrl(this.form, binding);
    const known = this.outcomes.get(url);
    if (known) return { ...known, binding, fresh: 0, pages: 0 };
    const outcome = await this.readListing(url, binding, nonsense);
    this.outcomes.set(url, outcome);
    this.longest = Math.max(this.longest, outcome.ids.length);
    return outcome;
  }

  /** Asks once more for the pages that failed. It comes last, so that it changes none of the crawl's choices. */
  async mend(): Promise<void> {
    const failed = this.site.forgetFailures();
    for (const page of [...this.details.values()]) if (failed.has(page.asked)) await this.readDetail(page);
    for (const [url, { found, before }] of [...this.broken])
      if (failed.has(url)) await this.readListing(url, found, false, before);
  }

  private async readListing(first: string, binding: Binding, nonsense: boolean, before = 0): Promise<Outcome> {
    const { form, reader } = this;
    const outcome: Outcome = { binding, signature: '', ids: [], fresh: 0, pages: 0, unread: false };
    const typed = [...binding.values()].map(({ shown }) => shown);
    const [signatures, urls] = [new Set<string>(), new Set<string>()];
    let [found, dry] = [binding, 0];
    for (let url: string | undefined = first; url && addIfNew(urls, url);) {
      // A capped list may open with the records that a wider search has shown, and have new ones further on.
      if (dry >= this.patience && this.spare <= 0) return { ...outcome, unread: true };
      if (dry >= this.patience) this.spare--;
      const page = await this.site.visit(url, { path: reader.path ?? '', page: ++outcome.pages, action: form.action });
      this.resultPages++;
      const records = page ? reader.recordsOn(page, typed) : [];
      const fault = page && records.length === 0 ? this.faultOf(page, before) : undefined;
      if (fault) this.site.reject(url, fault);
      if (!page || fault) this.broken.set(url, { found, before });
      before = records.length;
      const signature = signatureOf(records.map(({ id }) => id));
      if (signature === '' || !addIfNew(signatures, signature)) break;
      if (outcome.pages === 1) {
        if (nonsense) this.fallbacks.add(signature);
        const suggested = page && reader.foundNothing(page);
        outcome.standIn = !suggested && binding.size > 0 && this.fallbacks.has(signature);
        if (suggested || outcome.standIn) found = new Map();
        else Object.assign(outcome, { signature, total: page?.notices.total });
      }
      this.pageSize = Math.max(this.pageSize, records.length);
      const fresh = records.filter((record) => this.records.add(record, found));
      if (outcome.signature !== '') for (const { id } of records) outcome.ids.push(id);
      outcome.fresh += fresh.length;
      if (fresh.length > 0) {
        if (records[0]?.detail?.url !== page?.url)
          this.kept.push({ asked: url, listing: true, found: [found], beside: page?.beside ?? '' });
        this.spare += 1 + Math.max(0, dry - this.patience);
        this.patience = Math.max(this.patience, Math.min(dry + 1, 2 * this.patience));
      }
      dry = fresh.length > 0 ? 0 : dry + 1;
      await this.readDetails(records, new Set(fresh), found);
      const next = outcome.signature === '' ? undefined : page?.next;
      url = next && isSafe({ url: next, text: '' }, new URL(form.action).origin) ? next : undefined;
    }
    return outcome;
  }

  /** What is wrong with a page that lists nothing. The page that led to it listed `before` records. */
  private faultOf(page: Visited, before: number): string | undefined {
    if (page.notices.none.length > 0) return undefined;
    if (page.notices.busy) return BUSY;
    const bare = page.lists.every(({ items }) => items.length === 0);
    return bare && before >= Math.max(2, this.pageSize)
      ? 'the results before it lead to it, and it lists none'
      : undefined;
  }

  private async readDetails(records: readonly Listed[], fresh: ReadonlySet<Listed>, found: Binding): Promise<void> {
    for (const record of records) {
      const { detail } = record;
      const isNew = detail && !this.details.has(detail.key);
      const page =
        detail &&
        getOrInsert(this.details, detail.key, () => ({
          asked: detail.url,
          listing: false,
          found: [],
          title: record.texts[0]?.text,
        }));
      if (page && page.found.length < MOST_FINDERS && this.reader.detail?.identifies) page.found.push(found);
      const more = page && isNew ? await this.readDetail(page) : [];
      if (fresh.has(record)) for (const listener of this.listeners) listener(record, more, found);
    }
  }

  private async readDetail(page: KeptPage): Promise<string[]> {
    const { url = '', texts = [], notices } = (await this.site.visit(page.asked, { path: '' })) ?? {};
    if (notices?.busy && !texts.some((text) => text.includes(page.title ?? ''))) {
      this.site.reject(page.asked, BUSY);
      return [];
    }
    if (url && addIfNew(this.contents, url) && addIfNew(this.contents, stableId(...texts))) this.kept.push(page);
    return texts;
  }
}
