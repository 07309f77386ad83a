/** Writes a report in a format, to files or to a stream. */

import { createWriteStream, existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { NameRegister } from '../dataset/names.ts';
import { TispError } from '../errors.ts';
import type { Format } from './formats.ts';
import type { Report } from './report.ts';
import { writeSqlite } from './sqlite.ts';
import { csvText, jsonLinesText, pairsText } from './text-formats.ts';
import { writeWhole } from './write-whole.ts';

export interface Written {
  files: string[];
  warnings: string[];
}

const FILE_NAME_PART_LENGTH = 40;

function textOf(report: Report, format: Format): AsyncIterable<string> {
  return format === 'csv'
    ? csvText(report, report.datasets[0])
    : format === 'pairs'
      ? pairsText(report)
      : jsonLinesText(report);
}

/** The first dataset takes the name given, and each other one a file beside it: `boats.csv`, `boats-owners.csv`. */
function csvWriters(report: Report, target: string): Map<string, (file: string) => Promise<void>> {
  const extension = extname(target);
  const register = new NameRegister();
  const datasets = report.datasets.length > 0 ? report.datasets : [undefined];
  return new Map(
    datasets.map((dataset, index) => {
      const words = dataset?.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['rows'];
      const name =
        index === 0
          ? target
          : `${target.slice(0, target.length - extension.length)}-${register.claim(words.join('-'), FILE_NAME_PART_LENGTH)}${extension}`;
      return [name, (file) => pipeline(csvText(report, dataset), createWriteStream(file))];
    }),
  );
}

/** With `mayReplace`, any other file that is in the way stops the export. */
export async function exportToFile(
  report: Report,
  format: Format,
  target: string,
  mayReplace?: readonly string[],
): Promise<Written> {
  const warnings: string[] = [];
  async function write(file: string): Promise<void> {
    if (format === 'sqlite') return writeSqlite(file, report);
    if (format !== 'xlsx') return pipeline(textOf(report, format), createWriteStream(file));
    // The spreadsheet library takes longer to load than a small site takes to read.
    const { writeXlsx } = await import('./xlsx.ts');
    warnings.push(...(await writeXlsx(file, report)));
  }
  const writers = format === 'csv' ? csvWriters(report, target) : new Map([[target, write]]);
  const inTheWay = mayReplace
    ? [...writers.keys()].filter((file) => !mayReplace.includes(file) && existsSync(file))
    : [];
  if (inTheWay.length > 0)
    throw new TispError('files-exist', inTheWay.map((file) => `${file} exists already.`).join('\n'));
  await writeWhole(writers);
  return { files: [...writers.keys()], warnings };
}

export async function exportToStream(report: Report, format: Format, stream: Writable): Promise<Written> {
  await pipeline(textOf(report, format), stream, { end: false });
  const [first, ...others] = report.datasets.map(({ name }) => `"${name}"`);
  const leftOut = `A CSV stream holds one dataset, ${first}. For ${others.join(', ')}, use --dataset NAME or -o FILE.`;
  return { files: [], warnings: format === 'csv' && others.length > 0 ? [leftOut] : [] };
}
