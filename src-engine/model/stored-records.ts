/** The records of one set on one page, as a project stores them: JSON, or where that is long, its length and its gzip in base64. */

import { gunzipSync, gzipSync } from 'node:zlib';
import { chunks, sum } from '../base/collections.ts';
import type { DataRecord } from './records.ts';

/** Below this, packing and unpacking take longer than all else that is done with them. */
const LONG = 4096;
/** They are packed as lines of JSON with so many each, so that a long table is never one text in memory. */
const RECORDS_PER_LINE = 2000;
const LINE_FEED = 0x0a;

/** In SQL, how long the JSON of a row of `results` is. */
export const RECORDS_SIZE = 'max(octet_length(records), CAST(records AS INTEGER))';

export function writeRecords(records: readonly DataRecord[]): string {
  const lines: { length: number; packed: Buffer }[] = [];
  for (const some of chunks(records, RECORDS_PER_LINE)) {
    const json = JSON.stringify(some);
    if (json.length < LONG && some.length === records.length) return json;
    lines.push({ length: json.length, packed: gzipSync(`${json}\n`, { level: 3 }) });
  }
  if (lines.length === 0) return '[]';
  return `${sum(lines, ({ length }) => length)} ${Buffer.concat(lines.map(({ packed }) => packed)).toString('base64')}`;
}

export function readRecords(stored: string): DataRecord[] {
  if (stored.startsWith('[')) return JSON.parse(stored) as DataRecord[];
  const [length = '', packed = ''] = stored.split(' ');
  // With room for all of it, the pieces need not be joined.
  const bytes = gunzipSync(Buffer.from(packed, 'base64'), {
    chunkSize: Math.min(2 ** 30, LONG + Math.ceil(1.1 * Number(length))),
  });
  const lines: DataRecord[][] = [];
  for (let from = 0, to; (to = bytes.indexOf(LINE_FEED, from)) >= 0; from = to + 1)
    lines.push(JSON.parse(bytes.toString('utf8', from, to)) as DataRecord[]);
  return lines.flat();
}
