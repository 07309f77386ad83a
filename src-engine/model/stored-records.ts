/**
 * The records of one set on one page, as a project stores them: their size, a semicolon, and their lists as JSON. Where that
 * is long, it is in parts with spaces between, each deflated and in base64.
 */

import { deflateRawSync, gunzipSync, inflateRawSync } from 'node:zlib';
import { chunks } from '../base/collections.ts';
import { fromLists, toLists, type RecordLists } from './record-lists.ts';
import type { DataRecord } from './records.ts';

/** Below this, packing and unpacking take longer than all else that is done with them. */
const LONG = 2048;
/** So that a long table is never one text in memory. */
const RECORDS_PER_PART = 2000;
/** What a value counts for in the size, beside its text. Sizes are then alike in all formats. */
const BYTES_PER_VALUE = 55;
/** Lists seldom deflate to less than this part. With room for all of it, the pieces need not be joined. */
const INFLATION = 8;
const LINE_FEED = 0x0a;

/** In SQL, about how long a row of `results` is as JSON with an object for each value. */
export const RECORDS_SIZE = 'max(octet_length(records), CAST(records AS INTEGER))';

export function writeRecords(records: readonly DataRecord[]): string {
  const parts: string[] = [];
  let size = 0;
  for (const some of chunks(records, RECORDS_PER_PART)) {
    const json = JSON.stringify(toLists(some));
    size += some.reduce((bytes, { values }) => bytes + BYTES_PER_VALUE * values.length, json.length);
    const isShort = json.length < LONG && some.length === records.length;
    parts.push(isShort ? json : deflateRawSync(json).toString('base64'));
  }
  return parts.length === 0 ? '[]' : `${size};${parts.join(' ')}`;
}

const parseLists = (json: string): DataRecord[] => fromLists(JSON.parse(json) as RecordLists);

function readPart(part: string): DataRecord[] {
  const bytes = inflateRawSync(Buffer.from(part, 'base64'), { chunkSize: LONG + INFLATION * part.length });
  return parseLists(bytes.toString());
}

/** Format 8 has their length, a space, and gzipped lines of JSON in base64. */
function readLines(packed: string): DataRecord[] {
  const bytes = gunzipSync(Buffer.from(packed, 'base64'));
  const lines: DataRecord[][] = [];
  for (let from = 0, to; (to = bytes.indexOf(LINE_FEED, from)) >= 0; from = to + 1)
    lines.push(JSON.parse(bytes.toString('utf8', from, to)) as DataRecord[]);
  return lines.flat();
}

export function readRecords(stored: string): DataRecord[] {
  if (stored.startsWith('[')) return JSON.parse(stored) as DataRecord[];
  const end = stored.search(/\D/);
  const body = stored.slice(end + 1);
  if (stored[end] === ' ') return readLines(body);
  if (body.startsWith('[')) return parseLists(body);
  return body.includes(' ') ? body.split(' ').flatMap(readPart) : readPart(body);
}
