/** The link from an entry of a result list to the page of its record. */

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { groupBy, maxBy, mean, share, sum, tally, unique, uniqueBy } from '../base/collections.ts';
import type { Form } from '../forms/form.ts';
import type { Item } from '../forms/outline.ts';
import { parametersOf, withParameters, type Parameter } from '../forms/query.ts';
import { wordsOf } from '../html/fold-text.ts';
import { textOfItem } from './result-list.ts';

type Link = Item['links'][number];

export interface DetailRule {
  place: string;
  /** Parameters that say how the link was reached, such as the query or a rank, and not where it leads. */
  idle: string[];
  /** It is the entry's own link, and tells it from all others. */
  identifies: boolean;
  /** What the paths of such links open with. */
  folder: string;
}

const LEAST_LINKED = 0.4;
const LEAST_DISTINCT = 0.9;
const DOING =
  /^(add( to \w+)?|cart|basket|buy( now)?|check ?out|order now|delete|remove|edit|vote|like|flag|log ?(in|out|off)|sign ?(in|up|out)|(un)?subscribe|wish ?list|favou?rite|compare|reserve|download)$/;
const FILE = /\.(pdf|zip|gz|jpe?g|png|gif|svg|webp|mp[34]|docx?|xlsx?|csv|json|xml|rss|ics|exe)$/i;

/** A link is asked for by GET, yet on many sites one that says "delete" or "add to cart" does just that. */
export function isSafe({ url, text }: Pick<Link, 'url' | 'text'>, origin: string): boolean {
  const { origin: own, pathname, searchParams } = new URL(url);
  const parts = [text, ...pathname.replace(/\.\w+$/, '').split('/'), ...[...searchParams].flat()];
  return own === origin && !FILE.test(pathname) && !parts.some((part) => DOING.test(wordsOf(part)));
}

/** It only narrows the search. */
function isSubmission(url: string, { action, encoding, inputs, slots }: Form): boolean {
  const names = [...inputs, ...slots].flatMap((one) => ('name' in one ? one.name : []));
  const isOfForm = ([name]: Parameter): boolean =>
    names.includes(legacyHookDecode(Buffer.from(name, 'latin1'), encoding));
  return new URL(url).pathname === new URL(action).pathname && parametersOf(url).every(isOfForm);
}

export function linkAt({ links }: Item, place: string, form: Form): Link | undefined {
  const link = links.find((one) => one.place === place);
  return link && isSafe(link, new URL(form.action).origin) && !isSubmission(link.url, form) ? link : undefined;
}

export function without(url: string, parameters: readonly string[]): string {
  if (parameters.length === 0 || url === '') return url;
  const kept = parametersOf(url).filter(([name]) => !parameters.includes(name));
  return withParameters(url, kept);
}

const distinctOnPages = (pages: readonly Link[][], idle: readonly string[]): number =>
  sum(pages, (links) => unique(links.map(({ url }) => without(url, idle))).length);

/** One is idle if it varies, and links that are equal without it are on different pages and have the same text. */
function idleParameters(pages: readonly Link[][]): string[] {
  const links = pages.flat();
  const values = groupBy(
    links.flatMap(({ url }) => parametersOf(url)),
    ([name]) => name,
  );
  const [idle, distinct] = [[] as string[], distinctOnPages(pages, [])];
  const variety = (name: string): number => unique(values.get(name)?.map(([, value]) => value) ?? []).length;
  for (const name of [...values.keys()].sort((a, b) => variety(a) - variety(b))) {
    const varies = variety(name) > 1 || (values.get(name)?.length ?? 0) < links.length;
    const fewer = [...idle, name];
    const merged = [...groupBy(links, ({ url }) => without(url, fewer)).values()];
    const agree = merged.every((same) => unique(same.map(({ text }) => text)).length === 1);
    const named = unique(links.map(({ text }) => text)).length > 1;
    // Links that all say "Details" show no disagreement, so most of them must stay distinct.
    if (varies && agree && (named || merged.length > links.length / 2) && distinctOnPages(pages, fewer) === distinct)
      idle.push(name);
  }
  return idle;
}

/** Entries with one link mostly say the same, where it is their record's. Those of one author or seller do not. */
function entriesAgree(items: readonly Item[], linkOf: (item: Item) => string): boolean {
  const holders = tally(items.flatMap(({ texts }) => unique(texts.map(({ text }) => text))));
  const own = ({ texts }: Item): string[] =>
    texts.flatMap(({ text }) => ((holders.get(text) ?? 0) > items.length / 2 ? [] : text));
  const twice = [...groupBy(uniqueBy(items, textOfItem), linkOf)].flatMap(([link, [first, ...others]]) =>
    link && first ? others.map((second) => ({ first, second })) : [],
  );
  return (
    twice.length === 0 ||
    mean(twice, ({ first, second }) => share(own(first), (text) => own(second).includes(text))) > 0.5
  );
}

export function findDetailRule(pages: readonly Item[][], form: Form): DetailRule | undefined {
  const items = pages.flat();
  const rules = unique(items.flatMap(({ links }) => links.map(({ place }) => place))).flatMap((place) => {
    const byPage = pages.map((own) => own.flatMap((item) => linkAt(item, place, form) ?? []));
    const links = byPage.flat();
    if (links.length < LEAST_LINKED * items.length || distinctOnPages(byPage, []) < LEAST_DISTINCT * links.length)
      return [];
    const idle = idleParameters(byPage);
    const leads = share(items, (item) => item.texts.slice(0, 2).some((text) => text.place.startsWith(place)));
    const ownOnly = leads >= LEAST_LINKED && distinctOnPages(byPage, []) === links.length;
    const identifies = ownOnly || entriesAgree(items, (item) => without(linkAt(item, place, form)?.url ?? '', idle));
    const folder = new URL((links[0] as Link).url).pathname.replace(/[^/]*\/?$/, '');
    // A rival must lead to clearly more pages than a link that stands before it.
    const reach = Math.round((10 * unique(links.map(({ url }) => without(url, idle))).length) / items.length);
    return { place, idle, identifies, folder, reach };
  });
  return maxBy(rules, ({ reach }) => reach);
}
