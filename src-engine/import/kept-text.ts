/**
 * The text that an earlier version read from a page stays as it was stored, also when the page is read again for one
 * of its tables or for a pick. Only approving the new reading takes its place.
 */

import { groupBy } from '../base/collections.ts';
import { PAGE_SET } from '../model/model.ts';
import type { DataRecord } from '../model/records.ts';
import type { PageResult } from '../pool/tasks.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { readingsOf, type WholeReading } from '../project/shelf.ts';
import { readRecords, writeRecords } from '../model/stored-records.ts';

/** `sightings` are those of adjustments that the kept text shows. */
export type KeptResult = PageResult & { sightings?: string[] };

/** Puts the values that one pattern has in a stored reading in the place of those that it has in a fresh one. */
function graft(fresh: KeptResult, stored: WholeReading, pattern: string): KeptResult {
  const [from, known] = [stored.tables, fresh.tables].map((tables) =>
    tables.findIndex((table) => table.pattern === pattern),
  ) as [number, number];
  const tables = known < 0 ? [...fresh.tables, { pattern, path: '' }] : fresh.tables;
  const table = known < 0 ? fresh.tables.length : known;
  const records = new Map<string, DataRecord[]>();
  for (const [set, written] of fresh.records) {
    const some = readRecords(written);
    const isOwn = set !== PAGE_SET && some.some(({ values }) => values[0]?.table === table);
    for (const record of some) record.values = record.values.filter((value) => value.table !== table);
    if (!isOwn) records.set(set, some);
  }
  for (const [set, some] of stored.records) {
    const own = some.map((record) => {
      return { ...record, values: record.values.flatMap((value) => (value.table === from ? { ...value, table } : [])) };
    });
    const page = set === PAGE_SET ? records.get(set)?.[0] : undefined;
    // A corrected table may have come by one of these columns.
    const filled = new Set(page?.values.map(({ column }) => column));
    if (page) page.values.push(...(own[0]?.values ?? []).filter(({ column }) => !filled.has(column)));
    else if (own.some(({ values }) => values.length > 0)) records.set(set, own);
  }
  return {
    ...fresh,
    tables,
    records: [...records].map(([set, some]) => [set, writeRecords(some)]),
    changes: fresh.changes.filter((change) => change.pattern !== pattern),
    sightings: [...(fresh.sightings ?? []), ...stored.sightings.filter((key) => key.split(' ')[1] === pattern)],
  };
}

export class KeptText {
  constructor(
    private readonly db: Database,
    private readonly history: History,
  ) {}

  private early(contents: readonly number[]): number[] {
    return this.history.boundUpTo === 0 || this.history.epoch > 0
      ? []
      : contents.filter((id) => id <= this.history.boundUpTo);
  }

  /** The kinds that the earlier version gave these pages. They keep them. */
  async kindsOf(contents: readonly number[]): Promise<Map<number, string>> {
    const ids = this.early(contents);
    if (ids.length === 0) return new Map();
    const rows = await this.db.all<{ content: number; kind: string }>(
      'SELECT content, kind FROM readings WHERE kind NOTNULL AND content IN (SELECT value FROM json_each(?))',
      JSON.stringify(ids),
    );
    return new Map(rows.map(({ content, kind }) => [content, kind]));
  }

  /** Gives a function from the fresh reading of one of the pages to the one that is to be stored. */
  async keeper(contents: readonly number[]): Promise<(content: number, fresh: PageResult) => KeptResult> {
    const ids = this.early(contents);
    if (ids.length === 0) return (_, fresh) => fresh;
    const readings = groupBy(await readingsOf(this.db, ids), ({ content }) => content);
    const { patterns } = this.history.frozen();
    return (content, fresh) => {
      let result: KeptResult = fresh;
      for (const { id, kind, text } of patterns) {
        if (kind !== fresh.kind || content > this.history.keptUpTo(id)) continue;
        const relearned = this.history.relearnings(id);
        const stored = readings
          .get(content)
          ?.find(
            ({ corrections, tables }) =>
              tables.some(({ pattern }) => pattern === id) && !corrections.some((mark) => relearned.includes(mark)),
          );
        if (!stored) continue;
        result = graft(result, stored, id);
        if (text?.source === 'template') result = { ...result, subject: stored.subject };
      }
      return result;
    };
  }
}
