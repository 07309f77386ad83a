/**
 * Readings that a correction has displaced. They are kept, so that taking the correction back restores them exactly.
 * A reading holds under any corrections that differ from its own only in tables which it does not have.
 */

import { groupBy } from '../base/collections.ts';
import { EVERY_PAGE, evidenceOf, keyFor, patternsOf } from '../model/changes.ts';
import { touchedBy, type Correction } from '../model/correction.ts';
import type { DataRecord, TableRead } from '../model/records.ts';
import type { Content } from './content-store.ts';
import type { Database } from './database.ts';
import { isRelearning, markOf, type History } from './history.ts';
import { readRecords } from '../model/stored-records.ts';

const READING = [
  'failure',
  'kind',
  'subject',
  'title',
  'language',
  'addresses',
  'undecodable',
  'unmatched',
  'unread_rows',
  'tables',
  'remark',
  'left_out',
];
const AMONG = 'IN (SELECT value FROM json_each(?))';
const RESULTS = '(SELECT json_group_object(record_set, records) FROM results WHERE content = readings.content)';
const SIGHTINGS = '(SELECT json_group_array(element) FROM sightings WHERE content = readings.content)';

const idsOf = (contents: readonly { id: number }[]): string => JSON.stringify(contents.map(({ id }) => id));

/** The sightings that put a reading made under these corrections out of date. */
function outdatedBy(history: History, corrections: string): string[] {
  const [then, now] = [JSON.parse(corrections) as number[], history.correctionsInForce()];
  const proposed = history.adjustments.flatMap(({ change }) => patternsOf(change));
  const differs = (mark: number): boolean => then.includes(mark) !== now.includes(mark);
  // A taught column may be in kinds that it was not taught in: one that was learned again, or a new layout.
  const hasMoved = history.adjustments.some(
    ({ change }) => change.kind === 'learned-again' || change.kind === 'new-layout',
  );
  const touched = (one: Correction): string[] => (hasMoved && !one.was ? [EVERY_PAGE] : touchedBy(one, proposed));
  return [
    ...[...history.corrections].flatMap(([version, one]) => (differs(version) ? touched(one) : [])),
    ...history.adjustments.flatMap((one) => (isRelearning(one) && differs(markOf(one)) ? evidenceOf(one.change) : [])),
  ];
}

export interface WholeReading {
  content: number;
  corrections: number[];
  subject: string;
  tables: TableRead[];
  records: Map<string, DataRecord[]>;
  sightings: string[];
}

/** The readings that are in force, and then those on the shelf, the oldest first. */
export async function readingsOf(db: Database, contents: readonly number[]): Promise<WholeReading[]> {
  type Row = Pick<WholeReading, 'content' | 'subject'> &
    Record<'corrections' | 'tables' | 'results' | 'sightings', string>;
  const shelved = (name: string): string => `reading ->> ${READING.indexOf(name)}`;
  const rows = await db.all<Row>(
    `SELECT 0 AS id, content, corrections, subject, tables, ${RESULTS} AS results,
       ${SIGHTINGS} AS sightings FROM readings WHERE content ${AMONG}
     UNION ALL SELECT id, content, corrections, ${['subject', 'tables'].map(shelved).join()}, results,
       sightings FROM shelf WHERE content ${AMONG} ORDER BY id`,
    JSON.stringify(contents),
    JSON.stringify(contents),
  );
  return rows.map(({ content, subject, ...json }) => {
    const results = Object.entries(JSON.parse(json.results) as Record<string, string>);
    return {
      content,
      subject,
      corrections: JSON.parse(json.corrections) as number[],
      tables: JSON.parse(json.tables) as TableRead[],
      records: new Map(results.map(([set, records]) => [set, readRecords(records)])),
      sightings: JSON.parse(json.sightings) as string[],
    };
  });
}

/** The contents that show any of the elements, in the order of their hashes. */
export function contentsShowing(db: Database, elements: readonly string[], corrections?: string): Promise<Content[]> {
  return db.all<Content>(
    `SELECT id, hash, length(html) AS size FROM contents JOIN readings ON content = id
     WHERE (? OR id IN (SELECT content FROM sightings WHERE element ${AMONG})) AND corrections = coalesce(?, corrections)
     ORDER BY hash`,
    Number(elements.includes(EVERY_PAGE)),
    JSON.stringify(elements),
    corrections ?? null,
  );
}

export function shelve(db: Database, contents: readonly Content[]): Promise<void> {
  return db.run(
    `INSERT INTO shelf (content, corrections, reading, results, sightings)
     SELECT content, corrections, json_array(${READING.join()}), ${RESULTS}, ${SIGHTINGS}
     FROM readings WHERE content ${AMONG}`,
    idsOf(contents),
  );
}

/** For pages on which tables set aside have found a pattern. Only readings that had those brought back are whole. */
export function clearShelf(db: Database, contents: readonly Content[], replaced: readonly string[]): Promise<void> {
  return db.run(
    `DELETE FROM shelf WHERE content ${AMONG} AND NOT EXISTS (SELECT 1 FROM json_each(sightings) AS seen WHERE seen.value ${AMONG})`,
    idsOf(contents),
    JSON.stringify(replaced.map(keyFor.table)),
  );
}

async function restore(db: Database, shelved: readonly { id: number }[]): Promise<void> {
  const chosen = `shelf.id ${AMONG}`;
  const fields = READING.map((_, at) => `reading ->> ${at}`).join();
  for (const statement of [
    `DELETE FROM results WHERE content IN (SELECT content FROM shelf WHERE ${chosen})`,
    `DELETE FROM sightings WHERE content IN (SELECT content FROM shelf WHERE ${chosen})`,
    `INSERT OR REPLACE INTO readings (content, ${READING.join()}, corrections)
     SELECT content, ${fields}, corrections FROM shelf WHERE ${chosen}`,
    `INSERT INTO results SELECT content, key, value FROM shelf, json_each(results) WHERE ${chosen}`,
    `INSERT INTO sightings SELECT value, content FROM shelf, json_each(sightings) WHERE ${chosen}`,
    `DELETE FROM shelf WHERE ${chosen}`,
  ])
    await db.run(statement, idsOf(shelved));
}

/** Swaps each reading that is out of date for one that holds. Gives the contents that have none, to be read again. */
export async function swapReadings(db: Database, history: History): Promise<Content[]> {
  if (history.corrections.size === 0 && !history.adjustments.some(isRelearning)) return [];
  const outdated: Content[][] = [];
  for (const { corrections } of await db.all<{ corrections: string }>('SELECT DISTINCT corrections FROM readings'))
    outdated.push(await contentsShowing(db, outdatedBy(history, corrections), corrections));
  const stale = outdated.flat().sort((a, b) => (a.hash < b.hash ? -1 : 1));
  const shelved = await db.all<{ id: number; content: number; corrections: string; sightings: string }>(
    `SELECT id, content, corrections, sightings FROM shelf WHERE content ${AMONG} ORDER BY id`,
    idsOf(stale),
  );
  const holding = [...groupBy(shelved, ({ corrections }) => corrections)].flatMap(([corrections, same]) => {
    const touched = outdatedBy(history, corrections);
    if (touched.includes(EVERY_PAGE)) return [];
    return same.filter(({ sightings }) => !(JSON.parse(sightings) as string[]).some((one) => touched.includes(one)));
  });
  const chosen = new Map(holding.map((reading) => [reading.content, reading]));
  await shelve(db, stale);
  await restore(db, [...chosen.values()]);
  return stale.filter(({ id }) => !chosen.has(id));
}
