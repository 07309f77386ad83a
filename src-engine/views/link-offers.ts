/** Finds the listings whose links lead to other pages of the project. */

import { commonest, maxBy, unique } from '../base/collections.ts';
import type { DataRow, Dataset } from '../dataset/dataset.ts';
import type { Results } from '../dataset/results.ts';
import { PAGE_SET } from '../model/model.ts';
import { linkFollower } from '../paths/link-targets.ts';
import type { StoredPage } from '../project/stored-pages.ts';

type Named = { id: string; name: string };

export interface LinkOffer {
  listing: Named;
  /** Its column whose links lead to the most pages, and the dataset that those pages are the rows of. */
  column: Named;
  details: Named;
  /** How many different pages its first rows lead to. */
  pages: number;
}

/** So many lists, and so many rows of each, are looked at. */
const MOST = { lists: 8, rows: 500 };
/** The links of a listing lead to this many pages at least, and mostly to a different one each. */
const [LEAST_PAGES, DIFFERENT] = [2, 0.3];

async function firstRows(results: Results, dataset: Dataset): Promise<DataRow[]> {
  for await (const rows of results.rows(dataset)) if (rows.length > 0) return rows.slice(0, MOST.rows);
  return [];
}

const named = ({ plan, name }: Dataset): Named => ({ id: plan.id, name });

/** The best first. With `only`, for that dataset alone. */
export async function linkOffers(results: Results, pages: readonly StoredPage[], only?: string): Promise<LinkOffer[]> {
  const own = (results.withHidden ?? []).filter(({ hidden, view, plan }) => !hidden && !view && !plan.reshaping);
  const details = new Map(
    own.flatMap((dataset) => (dataset.plan.set === PAGE_SET ? [[dataset.plan.kind, dataset]] : [])),
  );
  // A few listings may pass for the same kind as their details. A list that most pages have is one of related things.
  const hasOthers = ({ plan, pages: count }: Dataset, kind: string): boolean =>
    kind !== plan.kind || 2 * count < (details.get(kind)?.rows ?? 0);
  const isListing = (dataset: Dataset): boolean => {
    const { plan, columns } = dataset;
    const mayLead =
      columns.some(({ linked }) => linked) && [...details.keys()].some((kind) => hasOthers(dataset, kind));
    return plan.set !== PAGE_SET && plan.id === (only ?? plan.id) && mayLead;
  };
  const lists = own.filter(isListing).slice(0, MOST.lists);
  if (lists.length === 0) return [];
  const [follow, byName] = [linkFollower(pages), new Map(pages.map((page) => [page.name, page]))];
  const offers: LinkOffer[] = [];
  for (const listing of lists) {
    const columns = listing.columns.filter(({ linked, source }) => linked || source === 'page');
    const [rows, pageAt] = [
      await firstRows(results, { ...listing, columns }),
      columns.findIndex(({ source }) => source === 'page'),
    ];
    const listed = new Set(rows.map((row) => row[pageAt]?.text));
    const options = columns.flatMap(({ id, name }, at) => {
      const targets = rows.flatMap((row) => {
        const from = byName.get(row[pageAt]?.text ?? '');
        const found =
          from &&
          row[at]?.links
            .map((link) => follow(link, from))
            .find((page) => page && !listed.has(page.name) && hasOthers(listing, page.kind ?? ''));
        return found ?? [];
      });
      const kind = commonest(targets.flatMap((page) => (details.has(page.kind ?? '') ? (page.kind ?? []) : [])));
      const [dataset, reached] = [details.get(kind ?? ''), targets.filter((page) => page.kind === kind)];
      const count = unique(reached).length;
      const isEnough = dataset && count >= Math.max(LEAST_PAGES, DIFFERENT * reached.length);
      return isEnough ? { listing: named(listing), column: { id, name }, details: named(dataset), pages: count } : [];
    });
    offers.push(...[maxBy(options, (one) => one.pages) ?? []].flat());
  }
  return offers.sort((a, b) => b.pages - a.pages);
}
