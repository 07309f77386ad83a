/** Tells a page's record from the noise in its scripts and attributes, by what its siblings have there. */

import { getOrInsert, groupBy, maxBy, mean, unique } from '../../../base/collections.ts';
import { OPEN_GRAPH } from '../../../html/embedded/attributes.ts';
import type { Aside } from '../../../roles/asides.ts';
import { squeeze } from '../../../roles/column-features.ts';
import { FOR_LINK_PREVIEWS } from '../../../roles/words.ts';
import type { EmbeddedRules } from '../../../roles/wrapper.ts';
import type { Page } from '../../page.ts';
import type { ShownValues } from '../shown-values.ts';
import { sampled } from '../statements.ts';
import { findLists, findRecord, valuesIn } from './find-records.ts';
import { isAddress, isTechnical, propertiesOf, type Property } from './properties.ts';
import { depthOf, isWithin, statementsOf } from './read-embedded.ts';

/** The scripts of so many pages say all that more would. */
const WITNESSES = 16;
/** A page that shows fewer values than this is a shell: it waits for its scripts. */
const VALUES_OF_A_SHELL = 1.5;
/** Scripts hold thousands of properties. Of one record this many are shown, the outer ones first. */
const MOST_SHOWN = { ofAShell: 100, besideText: 16 };
/** This many are kept hidden, of each record and outside them all, and this many further lists. */
const MOST_OTHERS = { properties: 100, lists: 4 };
/** With this share of a page's values, its records make it a listing. */
const LISTING = 0.7;
/** A property that a page states more often, in no list, is of records that its markup does not tell apart. */
const MOST_IN_A_CELL = 8;

function isForLinkPreviews({ labels: [thing, name = '', ...deeper], statements: [first] }: Property): boolean {
  const isOfThePage = deeper.length === 0 && (thing === 'Thing' || first?.path.startsWith('/html/head/meta') === true);
  return (thing === OPEN_GRAPH || isOfThePage) && FOR_LINK_PREVIEWS.test(name);
}

/** For a property of a record. */
function asideOf(property: Property, record: string, isShell: boolean): Aside | undefined {
  const { constant, copy, list, statements, pages } = property;
  if (constant) return 'constant';
  if (isTechnical(property, depthOf(record))) return 'technical';
  if (!isShell && (isAddress(property) || isForLinkPreviews(property))) return 'technical';
  return copy ? 'copy' : list === undefined && statements.length > MOST_IN_A_CELL * pages ? 'repeat' : undefined;
}

const shownOf = (properties: readonly Property[]): Property[] => properties.filter(({ aside }) => !aside);

/** Microdata, OpenGraph and a script often state the same. */
function hideRestated(properties: readonly Property[]): void {
  const said = new Map<string, string | undefined>();
  for (const property of shownOf(properties)) {
    const saying = property.statements.map(({ page, text }) => `${page} ${text}`).join('\n');
    if (getOrInsert(said, saying, () => property.labels[0]) !== property.labels[0]) property.aside = 'copy';
  }
}

const outerFirst = (properties: readonly Property[]): Property[] =>
  properties.toSorted((a, b) => a.labels.length - b.labels.length || b.pages - a.pages);

function hideSurplus(properties: readonly Property[], most: number): void {
  for (const property of outerFirst(shownOf(properties)).slice(most)) property.aside = 'surplus';
}

/** The rows of a list that says something new need their other columns too. With no other, they are about nothing. */
function judgeLists(properties: readonly Property[]): void {
  for (const [list, same] of groupBy(properties, (one) => one.list)) {
    const [fresh, copies] = [shownOf(same), same.filter(({ aside }) => aside === 'copy')];
    if (list === undefined || fresh.length === 0) continue;
    for (const property of copies) property.aside = undefined;
    if (fresh.length + copies.length === 1) for (const property of fresh) property.aside = 'surplus';
  }
}

function mainList(shown: readonly Property[]): string | undefined {
  const [list, same = []] = maxBy([...groupBy(shown, (one) => one.list)], ([, some]) => valuesIn(some)) ?? [];
  const facts = shown.filter((one) => one.list === undefined).length;
  return facts < same.length && valuesIn(same) >= LISTING * valuesIn(shown) ? list : undefined;
}

/** `shown` are the values that each page shows. Nothing where the pages state nothing of their own. */
export function learnEmbedded(pages: readonly Page[], shown: readonly ShownValues[]): EmbeddedRules | undefined {
  const isShell = mean(shown, ({ count }) => count) < VALUES_OF_A_SHELL;
  // One page cannot show what is the framework's own.
  if (pages.length === 1 && !isShell) return undefined;
  const witnesses = pages.slice(0, WITNESSES);
  const properties = propertiesOf(
    sampled(witnesses.map((page) => statementsOf(page, () => true))),
    shown,
    witnesses.length,
  );

  const attributed = unique(witnesses.flatMap((page) => page.attributed.map(({ labels }) => labels[0] ?? '')));
  const ofScripts = properties.filter(({ labels, telling }) => telling && !attributed.includes(labels[0] ?? ''));
  const titles = witnesses.map(({ names }) =>
    [names.title, names['h1[1]']].flatMap((title) => (title ? squeeze(title) : [])),
  );
  const bySize = isShell && pages.length > 1;
  const lists = findLists(ofScripts, bySize).slice(0, 1 + MOST_OTHERS.lists);
  const isListing = mean(shown, ({ count, inRecords }) => inRecords / Math.max(1, count)) >= LISTING;
  const wanted = [...attributed, findRecord(ofScripts, titles, bySize), isShell || isListing ? lists[0] : undefined];
  const records = unique([...wanted, ...lists].filter((key) => key !== undefined));

  const byRecord = groupBy(properties, ({ key }) => records.findLast((record) => isWithin(key, record)));
  const inside: Property[] = [];
  for (const record of records) {
    const own = byRecord.get(record) ?? [];
    const isWanted = wanted.some((one) => one === record || (one !== undefined && isShell && isWithin(record, one)));
    for (const property of own) property.aside = isWanted ? asideOf(property, record, isShell) : 'surplus';
    hideSurplus(own, isShell ? MOST_SHOWN.ofAShell : MOST_SHOWN.besideText);
    const hidden = own.filter(({ aside, constant }) => aside && (isWanted || !constant));
    inside.push(...shownOf(own), ...outerFirst(hidden).slice(0, MOST_OTHERS.properties));
  }
  hideRestated(inside);
  judgeLists(inside);

  const isKept = ({ telling, copy, list }: Property): boolean => telling && !copy && list === undefined;
  const others = outerFirst((byRecord.get(undefined) ?? []).filter(isKept)).slice(0, MOST_OTHERS.properties);
  for (const property of others) property.aside = 'surplus';
  const kept = [...inside, ...others];
  if (kept.every(({ constant }) => constant)) return undefined;
  return {
    source: 'embedded',
    records,
    properties: kept.map(({ key, aside }) => [key, aside ?? null]),
    lists: unique(kept.flatMap(({ list }) => list ?? [])),
    main: isShell ? mainList(shownOf(inside)) : undefined,
  };
}
