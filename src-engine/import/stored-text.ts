/** What a project holds of its pages' text, for learning it again. */

import { chunks, groupBy, unique } from '../base/collections.ts';
import type { StoredText } from '../extract/bind/learn-again.ts';
import { keyFor } from '../model/changes.ts';
import type { DataRecord } from '../model/records.ts';
import type { Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { loadReadings, type StoredReading } from '../project/page-layouts.ts';
import { readingsOf } from '../project/shelf.ts';

/** This many pages are searched for the columns that the sample lacks, and this many may join it for them. */
const [SEARCHED_PAGES, MOST_FOR_RARE_COLUMNS] = [2000, 48];
/** It takes this many values to tell a column's place from chance. */
const VALUES_PER_COLUMN = 2;
const PAGES_PER_QUERY = 100;

/** In the order of their hashes. Those that were cut short say too little, and come last. */
export function contentsOfKind(db: Database, kind: string): Promise<Content[]> {
  return db.all<Content>(
    `SELECT id, hash, length(html) AS size FROM sightings JOIN contents ON id = content
     WHERE element = ? ORDER BY cut, hash`,
    keyFor.kind(kind),
  );
}

function recordsOf({ tables, records }: StoredReading, pattern: string): [string, DataRecord[]][] {
  const isOwn = ({ table }: { table: number }): boolean => tables[table]?.pattern === pattern;
  return [...records].flatMap(([set, some]): [string, DataRecord[]][] => {
    const own = some.map((record) => ({ ...record, values: record.values.filter(isOwn) }));
    return own.some(({ values }) => values.length > 0) ? [[set, own]] : [];
  });
}

/** The sample, and then pages that have the columns of these patterns which it lacks. */
export async function withRareColumns(
  db: Database,
  sample: readonly Content[],
  all: readonly Content[],
  patterns: readonly string[],
): Promise<Content[]> {
  const ids = new Set(sample.map(({ id }) => id));
  const others = all.filter(({ id }) => !ids.has(id)).slice(0, SEARCHED_PAGES);
  const [counts, chosen] = [new Map<string, number>(), [] as Content[]];
  for (const some of chunks(others.length > 0 ? [...sample, ...others] : [], PAGES_PER_QUERY)) {
    const readingOf = await loadReadings(
      db,
      some.map(({ id }) => id),
    );
    for (const content of some) {
      const reading = readingOf(content.id);
      const records = patterns.flatMap((pattern) => recordsOf(reading, pattern).flatMap(([, own]) => own));
      const columns = unique(records.flatMap(({ values }) => values.map(({ column }) => column)));
      const isNeeded = columns.some((column) => (counts.get(column) ?? 0) < VALUES_PER_COLUMN);
      if (!ids.has(content.id) && !(isNeeded && chosen.push(content))) continue;
      for (const column of columns) counts.set(column, (counts.get(column) ?? 0) + 1);
      if (chosen.length >= MOST_FOR_RARE_COLUMNS) return [...sample, ...chosen];
    }
  }
  return [...sample, ...chosen];
}

/** The values of a pick that is not in force are on the shelf. */
export async function storedTexts(
  db: Database,
  contents: readonly Content[],
  patterns: readonly string[],
): Promise<(content: number) => StoredText> {
  const ids = contents.map(({ id }) => id);
  const readings = groupBy(await readingsOf(db, ids), ({ content }) => content);
  const named = await db.all<{ content: number; name: string }>(
    `SELECT content, min(name) AS name FROM captures JOIN pages ON pages.id = page
     WHERE content IN (SELECT value FROM json_each(?)) GROUP BY content`,
    JSON.stringify(ids),
  );
  const names = new Map(named.map(({ content, name }) => [content, name]));
  return (content) => {
    const own = readings.get(content) ?? [];
    const records = patterns.flatMap((pattern) => {
      const reading = own.find(({ tables }) => tables.some((table) => table.pattern === pattern));
      return reading ? [[pattern, recordsOf(reading, pattern)] as const] : [];
    });
    return { name: names.get(content) ?? '', subject: own[0]?.subject ?? '', records: Object.fromEntries(records) };
  };
}
