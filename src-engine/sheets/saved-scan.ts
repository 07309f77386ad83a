/** What a pass over a large project showed, kept in the project so that opening it takes no such pass. */

import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { sum } from '../base/collections.ts';
import { DatasetShaper } from '../dataset/shaper.ts';
import { isDamage } from '../project/checksums.ts';
import type { Database } from '../project/database.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import type { HostCount } from '../project/snapshots.ts';
import { VERSION } from '../base/version.ts';
import { mayHoldFor, type Validity } from './validity.ts';
import type { Scan } from '../project/scan.ts';

export interface Survey {
  scan: Scan;
  hosts: HostCount[];
  validity: Validity;
}

/** A list for each field is read several times faster than an object for each page. */
type PageFields = [field: string, values: unknown[]][];

/** Records of fewer bytes than this are gone over in about a second. */
export const LARGE = 8 * 2 ** 20;

export const isLarge = ({ pages }: Scan): boolean => sum(pages, ({ size }) => size) >= LARGE;

/** A damaged copy counts as none, and is made again. */
function unlessDamaged(error: unknown): undefined {
  if (!isDamage(error)) throw error;
}

/** That of the saved cells, if they and their scan are sound. */
export async function savedStamp(db: Database): Promise<string | undefined> {
  const sql = 'SELECT stamp, EXISTS (SELECT 1 FROM sheet_runs) FROM sheet_scan';
  return (await db.get<{ stamp: string }>(sql).catch(unlessDamaged))?.stamp;
}

export async function saveSurvey(db: Database, { scan: { pages, ...scan }, hosts, validity }: Survey): Promise<void> {
  const names = [...Object.keys(pages[0] ?? {}), 'missing'] as (keyof StoredPage)[];
  const fields: PageFields = names.map((name) => [name, pages.map((page) => page[name])]);
  const row = [
    `${VERSION} ${randomUUID()}`,
    JSON.stringify(validity),
    deflateRawSync(serialize({ scan, fields, hosts })),
  ];
  await db.exec('DELETE FROM sheet_scan');
  await db.insert('INSERT INTO sheet_scan', [row]);
}

function unpack(bytes: Buffer): Omit<Survey, 'validity'> {
  const { scan, fields, hosts } = deserialize(inflateRawSync(bytes)) as {
    scan: Scan;
    fields: PageFields;
    hosts: HostCount[];
  };
  const blank = Object.fromEntries(fields.map(([name]) => [name, null]));
  const pages = scan.counts.values.map((): Record<string, unknown> => ({ ...blank }));
  for (const [name, values] of fields) pages.forEach((page, at) => (page[name] = values[at]));
  return {
    scan: { ...scan, pages: pages as unknown as StoredPage[], shaper: DatasetShaper.revive(scan.shaper) },
    hosts,
  };
}

/** Nothing unless it is true of the project, but for some columns. Another version of TISP might count or convert in another way. */
export async function savedSurvey(layouts: PageLayouts): Promise<(Survey & { stamp: string }) | undefined> {
  const { db } = layouts;
  const saved = await db
    .get<{ stamp: string; validity: string }>('SELECT stamp, validity FROM sheet_scan')
    .catch(unlessDamaged);
  if (!saved?.stamp.startsWith(`${VERSION} `)) return undefined;
  const validity = JSON.parse(saved.validity) as Validity;
  if (!(await mayHoldFor(validity, layouts))) return undefined;
  const { scan } = (await db.get<{ scan: Buffer }>('SELECT scan FROM sheet_scan')) as { scan: Buffer };
  try {
    return { ...unpack(scan), validity, stamp: saved.stamp };
  } catch {
    // A later JavaScript engine wrote it. It is only a copy, and is made again.
    return undefined;
  }
}
