/**
 * The sheets of a workbook. The readers on npm either hold a whole sheet's XML and fail near a million rows, or drop
 * errors, merged cells and formats, so this goes over the XML itself.
 */

import { posix } from 'node:path';
import { causeOf, TispError } from '../../messages/errors.ts';
import { MAX_TABLE } from '../../messages/limits.ts';
import { refuse, type RawTable } from '../raw-table.ts';
import { readFormats } from './formats.ts';
import { Parts, unescaped } from './parts.ts';
import { readSheet, readStrings, type Shared } from './read-sheet.ts';

/** The parts that another one refers to. `kind` is the last word of a relation's type. */
async function relationsOf(
  parts: Parts,
  path: string,
): Promise<{ id?: string | undefined; kind: string; path: string }[]> {
  const { dir, base } = posix.parse(path);
  const elements = await parts.elements(posix.join(dir, '_rels', `${base}.rels`));
  return elements('Relationship').map(({ Id: id, Type = '', Target = '' }) => ({
    id,
    kind: posix.basename(Type),
    path: posix.resolve(dir, Target),
  }));
}

async function readSheets(parts: Parts): Promise<RawTable[]> {
  const size = Math.ceil(parts.unpackedSize / 2 ** 20);
  if (parts.unpackedSize > MAX_TABLE.unpacked)
    refuse(`it unpacks to ${size} MB; the limit is ${MAX_TABLE.unpacked / 2 ** 20} MB. Save it as CSV.`);
  const main = (await relationsOf(parts, '/')).find(({ kind }) => kind === 'officeDocument')?.path ?? '';
  const [workbook, relations] = [await parts.elements(main), await relationsOf(parts, main)];
  const [strings, styles] = ['sharedStrings', 'styles'].map((wanted) => relations.find(({ kind }) => kind === wanted));
  const shared: Shared = {
    strings: strings ? await readStrings(parts, strings.path) : [],
    formats: styles ? await readFormats(parts, styles.path) : [],
    from1904: /^(1|true)$/.test(workbook('workbookPr')[0]?.date1904 ?? ''),
    cells: 0,
  };
  if (workbook('sheet').length === 0) throw new Error('it has no sheets');
  const tables: RawTable[] = [];
  for (const sheet of workbook('sheet')) {
    const [, own] = Object.entries(sheet).find(([name]) => name.endsWith(':id')) ?? [];
    const { path } = relations.find(({ id, kind }) => id === own && kind === 'worksheet') ?? {};
    if (path) tables.push({ sheet: unescaped(sheet.name ?? ''), ...(await readSheet(parts, path, shared)) });
  }
  return tables;
}

export function readXlsx(bytes: Buffer): Promise<RawTable[]> {
  return Parts.of(bytes)
    .then(readSheets)
    .catch((error: unknown) => {
      if (error instanceof TispError) throw error;
      return refuse(`it is damaged, or is not an xlsx workbook (${causeOf(error)}).`);
    });
}
