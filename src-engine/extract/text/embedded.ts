/** Tells a page's record from the noise in its scripts and attributes, by what its siblings have there. */

import { getOrInsert, groupBy, maxBy, mean, share, sum, unique } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import { OPEN_GRAPH } from '../../html/embedded/attributes.ts';
import { readScriptData, scriptName } from '../../html/embedded/script-statements.ts';
import type { Statement } from '../../html/embedded/statement.ts';
import type { Aside } from '../../roles/asides.ts';
import { squeeze } from '../../roles/column-features.ts';
import { FOR_LINK_PREVIEWS, TECHNICAL_NAME } from '../../roles/words.ts';
import type { EmbeddedRules } from '../../roles/wrapper.ts';
import type { Page } from '../page.ts';
import { isCopy, type ShownValues } from './shown-values.ts';
import { fieldsOf, isConstant, itemIn, keyOf, listsIn, sampled, type Sampled } from './statements.ts';

/** The scripts of so many pages say all that more would. */
const WITNESSES = 12;
/** A page that shows fewer values than this waits for its scripts. */
const VALUES_OF_A_SHELL = 1.5;
/** Outside its record, a page's scripts hold thousands of properties. This many are kept, those of most pages first. */
const MOST_OTHERS = 100;
/** With this share of a shell's values, and no record beside it, a list is what the page is there for. */
const LISTING = 0.8;
const LEAST_NAME_LENGTH = 3;
/** A hash, a token, or a time in milliseconds. */
const TECHNICAL_VALUE = /^(?:(?=\S*\d\D+\d)(?=\S*[a-z])[\w+/=-]{20,}|1\d{12}|data:\S+)$/;
const ADDRESS = /^(?:https?:)?\/\S*$/;

/** One property, with what the pages of the sample state of it. */
interface Property {
  key: string;
  labels: string[];
  statements: Sampled[];
  /** The key of the list that it is in. */
  list: string | undefined;
  copy: boolean;
}

function statementsOf(page: Page, isWanted: (script: string) => boolean): Statement[] {
  return [...page.attributed, ...page.scriptData.filter((one) => isWanted(scriptName(one))).flatMap(readScriptData)];
}

const isWithin = (key: string, outer: string): boolean => key.startsWith(`${outer}\n`);
const ownerOf = ({ labels }: Property): string => keyOf(labels, labels.length - 1);
const pagesOf = ({ statements }: Property): number => unique(statements.map(({ page }) => page)).length;
const isTechnicalName = (labels: readonly string[]): boolean => labels.some((label) => TECHNICAL_NAME.test(label));

function isTechnical({ labels, statements }: Property, below: number, isShell: boolean): boolean {
  const isUnread = ({ text }: Statement): boolean => TECHNICAL_VALUE.test(text) || (!isShell && ADDRESS.test(text));
  const isPreview = labels[0] === OPEN_GRAPH && FOR_LINK_PREVIEWS.test(labels[1] ?? '') && !isShell;
  return isPreview || isTechnicalName(labels.slice(below)) || share(statements, isUnread) > 0.5;
}

/** It says what the page's title says. */
function namesSubject({ statements, list }: Property, titles: readonly string[]): boolean {
  const isInTitle = ({ page, text }: Sampled): boolean =>
    /\p{L}/u.test(text) &&
    !ADDRESS.test(text) &&
    squeeze(text).length >= LEAST_NAME_LENGTH &&
    titles[page]?.includes(squeeze(text)) === true;
  return list === undefined && share(statements, isInTitle) > 0.5;
}

/**
 * The things in scripts that hold data: the largest of those that name the page's subject, and the lists of what it shows.
 * Shells with no such thing go `bySize`: by how much varies between them.
 */
function findRecords(properties: readonly Property[], titles: readonly string[], bySize: boolean): string[] {
  const worth = (record: string): number =>
    properties.filter((one) => ownerOf(one) === record && !isTechnical(one, one.labels.length - 1, false)).length;
  const subjects = unique(properties.filter((one) => namesSubject(one, titles)).map(ownerOf));
  const unlisted = bySize ? unique(properties.filter(({ list }) => list === undefined).map(ownerOf)) : [];
  const [named, largest] = [maxBy(subjects, worth), maxBy(unlisted, worth)];
  // A title for search engines, with little beside it, is not the record.
  const record =
    largest !== undefined && worth(largest) > 2 * Math.max(1, named === undefined ? 0 : worth(named)) ? largest : named;
  const isWorded = ({ statements }: Property): boolean => share(statements, ({ text }) => /\p{L}{3}/u.test(text)) > 0.5;
  const lists = [...groupBy(properties, ({ list }) => list)].flatMap(([list, same]) =>
    list === undefined ? [] : { list, same },
  );
  const shownLists = lists.filter(({ same }) => same.some((one) => one.copy && isWorded(one)));
  const longest = maxBy(
    lists.filter(({ same }) => bySize && same.some(isWorded)),
    ({ same }) => sum(same, ({ statements }) => statements.length),
  );
  return unique([record, ...[...shownLists, longest].map((one) => one?.list)].filter((key) => key !== undefined));
}

/** `shown` are the values that each page shows. Nothing where the pages state nothing of their own. */
export function learnEmbedded(pages: readonly Page[], shown: readonly ShownValues[]): EmbeddedRules | undefined {
  const isShell = mean(shown, ({ count }) => count) < VALUES_OF_A_SHELL;
  // One page cannot show what is the framework's own.
  if (pages.length === 1 && !isShell) return undefined;
  const witnesses = pages.slice(0, WITNESSES);
  const all = sampled(witnesses.map((page) => statementsOf(page, () => true)));
  const lists = new Set(listsIn(all));
  const properties = [...groupBy(all, ({ labels }) => keyOf(labels))].map(([key, statements]): Property => {
    const [first] = statements as [Sampled];
    const item = itemIn(first, lists);
    return { key, labels: first.labels, statements, list: item && keyOf(first.labels, item.depth), copy: false };
  });
  const varying = properties.filter(({ statements }) => !isConstant(statements));
  for (const property of varying) property.copy = isCopy(property.statements, shown);

  const attributed = unique(witnesses.flatMap((page) => page.attributed.map(({ labels }) => labels[0] ?? '')));
  const titles = witnesses.map(({ names }) => squeeze(`${names.title ?? ''} ${names['h1[1]'] ?? ''}`));
  const ofScripts = varying.filter(({ labels }) => !attributed.includes(labels[0] ?? ''));
  const records = [...attributed, ...findRecords(ofScripts, titles, isShell && pages.length > 1)];
  const recordOf = ({ key }: Property): string | undefined => records.findLast((record) => isWithin(key, record));

  const inside = varying.filter((property) => recordOf(property) !== undefined);
  const isKept = (one: Property): boolean =>
    recordOf(one) === undefined && (isShell || (one.list === undefined && !one.copy));
  const others = varying.filter((one) => isKept(one) && 2 * pagesOf(one) >= witnesses.length);
  const hidden = new Map<string, Aside>();
  for (const one of inside) {
    if (isTechnical(one, recordOf(one)?.split('\n').length ?? 0, isShell)) hidden.set(one.key, 'technical');
    else if (one.copy) hidden.set(one.key, 'copy');
  }
  hideRestated(inside, hidden);
  showListKeys(inside, hidden);
  for (const { key } of others.sort((a, b) => pagesOf(b) - pagesOf(a)).slice(0, MOST_OTHERS))
    hidden.set(key, 'technical');
  if (inside.length + hidden.size === 0) return undefined;

  // What never varies in a record is the same for all of the site, as its currency may be.
  const constant = properties.filter((one) => recordOf(one) !== undefined && isConstant(one.statements));
  for (const { key, labels } of constant) hidden.set(key, labels[0] === OPEN_GRAPH ? 'technical' : 'constant');
  const main = isShell ? mainList(inside.filter(({ key }) => !hidden.has(key))) : undefined;
  const isRead = (list: string): boolean =>
    [...records, ...hidden.keys()].some((key) => isWithin(`${key}\n`, list) || isWithin(list, key));
  return { source: 'embedded', records, hidden: [...hidden], lists: [...lists].filter(isRead), main };
}

/** Microdata, OpenGraph and a script often state the same. */
function hideRestated(properties: readonly Property[], hidden: Map<string, Aside>): void {
  const said = new Map<string, string | undefined>();
  for (const { key, labels, statements } of properties.filter((one) => !hidden.has(one.key))) {
    const saying = statements.map(({ page, text }) => `${page} ${text}`).join('\n');
    if (getOrInsert(said, saying, () => labels[0]) !== labels[0]) hidden.set(key, 'copy');
  }
}

/** The rows of a list that says something new need their other columns too. */
function showListKeys(properties: readonly Property[], hidden: Map<string, Aside>): void {
  const telling = new Set(properties.flatMap(({ key, list }) => (hidden.has(key) ? [] : list)));
  for (const { key, list, copy } of properties)
    if (list !== undefined && copy && telling.has(list) && hidden.get(key) === 'copy') hidden.delete(key);
}

function mainList(shown: readonly Property[]): string | undefined {
  const valuesOf = (some: readonly Property[]): number => sum(some, ({ statements }) => statements.length);
  const [list, same = []] = maxBy([...groupBy(shown, (one) => one.list)], ([, some]) => valuesOf(some)) ?? [];
  const facts = shown.filter((one) => one.list === undefined).length;
  return facts < same.length && valuesOf(same) >= LISTING * valuesOf(shown) ? list : undefined;
}

interface Reader {
  hidden: Map<string, Aside>;
  /** The scripts that are worth parsing. */
  scripts: Set<string | undefined>;
}

const readers = new WeakMap<EmbeddedRules, Reader>();

function readerOf(rules: EmbeddedRules): Reader {
  const hidden = new Map(rules.hidden);
  const reader = { hidden, scripts: new Set([...rules.records, ...hidden.keys()].map((key) => key.split('\n')[0])) };
  readers.set(rules, reader);
  return reader;
}

/** A property of a record that the sample lacked is read too. */
export function readEmbedded(page: Page, rules: EmbeddedRules): Field[] {
  const { hidden, scripts } = readers.get(rules) ?? readerOf(rules);
  const recordOf = (key: string): string | undefined => rules.records.findLast((record) => isWithin(key, record));
  const isRead = (key: string): boolean => hidden.has(key) || recordOf(key) !== undefined;
  const statements = statementsOf(page, (name) => scripts.has(name)).filter(({ labels }) => isRead(keyOf(labels)));
  const place = (key: string): { aside: Aside | undefined; outer: number } => {
    const outer = recordOf(key)?.split('\n').length ?? 1;
    return {
      aside: hidden.get(key) ?? (isTechnicalName(key.split('\n').slice(outer)) ? 'technical' : undefined),
      outer,
    };
  };
  return fieldsOf(statements, rules.lists, place, rules.main);
}
