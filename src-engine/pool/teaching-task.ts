/** The tasks behind an example: one learns a taught column from a sample of pages, and one applies it to stored readings. */

import { wordsOf } from '../html/fold-text.ts';
import { PAGE_SET, type Pattern } from '../model/model.ts';
import type { DataRecord, TableRead } from '../model/records.ts';
import type { Example, TaughtRules } from '../model/taught.ts';
import { learnFinders, type Refusal } from '../teach/learn-finders.ts';
import { learnList } from '../teach/learn-list.ts';
import { likenessTo } from '../teach/likeness.ts';
import { addTaught, foundBy, placeOf } from '../teach/read-taught.ts';
import { scopesOf, type ReadPage, type Scope } from '../teach/scopes.ts';
import { occurrencesOf } from '../teach/source-candidates.ts';
import { open, type Packed, type StoredHtml } from './task-inputs.ts';
import { writeRecords } from '../model/stored-records.ts';

export interface TeachTask {
  /** Those with examples first. */
  pages: {
    content: number;
    name: string;
    address: string | null;
    packed: Packed;
    tables: TableRead[];
    records: Map<string, DataRecord[]>;
  }[];
  /** It has its one label, and its examples. */
  pattern: Pattern & { text: TaughtRules };
  /** The other columns of the kind, and the ids of those that this one must not build on. */
  columns: Map<string, { name: string; labelled: boolean }>;
  own: Set<string>;
  sameSets: Map<string, string>;
}

export interface Taught {
  rules: TaughtRules;
  /** For each page, the text in each of its rows, and its XPath. */
  values: { record: number; text: string | null; path?: string | undefined }[][];
}

/** So many pages or records show which finder was meant. */
const JUDGED = { pages: 40, records: 120, recordsOfAPage: 20 };

function fitOfName(name: string): (other: string) => number {
  const words = wordsOf(name)
    .split(' ')
    .filter(({ length }) => length > 2);
  return (other) => Number(words.some((word) => wordsOf(other).includes(word)));
}

/** An example that names no row is of the first record that has it. */
function scopeOf(scopes: readonly Scope[], example: Example, isList: boolean): Scope | undefined {
  if (example.record !== undefined) return scopes.find(({ record }) => record.number === example.record);
  if (scopes.length === 1 && !isList) return scopes[0];
  const all = scopes.flatMap((scope) =>
    occurrencesOf(scope, example)
      .slice(0, 1)
      .map((first) => ({ scope, ...first })),
  );
  const placed = all.filter(({ meant }) => meant || example.at === undefined);
  return placed.sort((a, b) => Number(b.meant ?? 0) - Number(a.meant ?? 0) || a.excess - b.excess)[0]?.scope;
}

export function teach({ pages: given, pattern, columns, own, sameSets }: TeachTask): Taught | Refusal {
  const pages = given.map(({ packed, ...read }): ReadPage & { content: number } => {
    const { tree, base, names } = open(packed).page;
    return { ...read, tree, base, sameSets, title: names.title ?? '' };
  });
  const { opensRecords, examples } = pattern.text;
  const set = opensRecords ? PAGE_SET : (pattern.labels[0]?.set ?? PAGE_SET);
  const judged = pages.slice(0, Math.max(JUDGED.pages, examples.length));
  const byContent = new Map(judged.map((page) => [page.content, scopesOf(page, set)]));
  const homes = examples.map((example) =>
    scopeOf(byContent.get(example.content) ?? [], opensRecords ? { ...example, record: 1 } : example, set !== PAGE_SET),
  );
  const lost = examples.find((_, at) => !homes[at]);
  if (lost) return { because: 'not-found', example: lost };

  const others = [...byContent.values()]
    .flatMap((some) => some.slice(0, JUDGED.recordsOfAPage))
    .slice(0, JUDGED.records);
  const scopes = [...new Set([...(homes as Scope[]), ...others])];
  const numbered = examples.map((example, at): [number, Example] => {
    const home = homes[at] as Scope;
    return [scopes.indexOf(home), set === PAGE_SET ? example : { ...example, record: home.record.number }];
  });
  const sample = {
    scopes,
    columns,
    fitOfName: fitOfName(pattern.name),
    likeness: likenessTo(examples.flatMap(({ text }) => text || [])),
  };
  // A later example for a row takes the place of an earlier one.
  const latest = opensRecords ? numbered : [...new Map(numbered)];
  const finders = opensRecords
    ? learnList(sample, latest)
    : learnFinders({ ...sample, examples: new Map(latest), set, own });
  if (!Array.isArray(finders)) return finders;
  const rules = { ...pattern.text, finders, examples: latest.map(([, example]) => example) };
  const valuesOn = (page: ReadPage): Taught['values'][number] =>
    foundBy(page, { ...pattern, text: rules }).map(([{ number }, found]) => ({
      record: number,
      text: found?.text ?? null,
      path: found && placeOf(page, found).path,
    }));
  return { rules, values: pages.map(valuesOn) };
}

export interface Retaught {
  tables: TableRead[];
  /** Each record set with its records, as they are stored. */
  records: [string, string][];
  /** The ids of the patterns that found a value. */
  finding: string[];
}

interface ApplyTask {
  pages: (Pick<ReadPage, 'tables' | 'records'> & { source: StoredHtml | Packed })[];
  /** All that were taught for the kind of these pages. */
  patterns: Pattern[];
  sameSets: Map<string, string>;
}

export function applyTaught({ pages, patterns, sameSets }: ApplyTask): Retaught[] {
  return pages.map(({ source, tables, records }) => {
    const { tree, base, names } = open(source).page;
    const finding = addTaught({ tree, base, title: names.title ?? '', tables, records, sameSets }, patterns);
    return {
      tables,
      records: [...records].map(([set, some]) => [set, writeRecords(some)]),
      finding: finding.map(({ id }) => id),
    };
  });
}
