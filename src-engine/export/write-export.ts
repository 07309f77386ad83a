/** Writes a report in a format, to files or to a stream. */

import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Dataset } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { TispError } from '../messages/errors.ts';
import type { Inputs } from '../project/own-sources.ts';
import type { Format } from './formats.ts';
import { checkTarget } from './guard.ts';
import type { Report } from './report.ts';
import { sideFileOf, SideFiles } from './side-files.ts';
import { writeSqlite } from './sqlite.ts';
import { csvHeader, csvText, jsonLinesText, pairsText } from './text-formats.ts';
import { writeWhole, type Writer } from './write-whole.ts';

export interface Written {
  files: string[];
  warnings: string[];
}

const FILE_NAME_PART_LENGTH = 40;

/** The spreadsheet library takes about as long to load as a small site takes to read. */
export const loadXlsx = (): Promise<typeof import('./xlsx.ts')> => import('./xlsx.ts');

function textOf(report: Report, format: Format): AsyncIterable<string> {
  return format === 'csv'
    ? csvText(report, report.datasets[0])
    : format === 'pairs'
      ? pairsText(report)
      : jsonLinesText(report);
}

/** In CSV the first dataset takes the name given, and each other one a file beside it: `boats.csv`, `boats-owners.csv`. */
function sideDatasets({ datasets }: Report, target: string): Map<string, Dataset> {
  const register = new NameRegister();
  return new Map(
    datasets.slice(1).map((dataset) => {
      const words = dataset.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['rows'];
      return [sideFileOf(target, register.claim(words.join('-'), FILE_NAME_PART_LENGTH)), dataset];
    }),
  );
}

export interface Destination {
  target: string;
  inputs: Inputs;
  /** The user has been shown the files in the way of a CSV export's side files, and has agreed to replace them. */
  replaceBeside?: boolean | undefined;
}

async function checkSides(
  sides: ReadonlyMap<string, Dataset>,
  earlier: SideFiles,
  { inputs, replaceBeside }: Destination,
): Promise<void> {
  const inTheWay: string[] = [];
  for (const [file, dataset] of sides) {
    await checkTarget(file, inputs);
    const why = replaceBeside ? undefined : await earlier.whyInTheWay(file, csvHeader(dataset));
    if (why) inTheWay.push(`${file} ${why}.`);
  }
  const advice = 'Nothing was written. Move what is in the way, or export under another name.';
  if (inTheWay.length > 0) throw new TispError('files-exist', [...inTheWay, advice].join('\n'));
}

export async function exportToFile(report: Report, format: Format, destination: Destination): Promise<Written> {
  const { target, inputs } = destination;
  const warnings: string[] = [];
  async function write(file: string): Promise<void> {
    if (format === 'sqlite') return writeSqlite(file, report);
    if (format !== 'xlsx') return pipeline(textOf(report, format), createWriteStream(file));
    const { writeXlsx } = await loadXlsx();
    warnings.push(...(await writeXlsx(file, report)));
  }
  const sides = format === 'csv' ? sideDatasets(report, target) : new Map<string, Dataset>();
  const earlier = await SideFiles.of(target);
  await checkSides(sides, earlier, destination);

  const writers = new Map<string, Writer>([[target, write]]);
  for (const [side, dataset] of sides)
    writers.set(side, (file) => pipeline(csvText(report, dataset), createWriteStream(file)));
  if (sides.size > 0)
    writers.set(earlier.list, (file, filled) =>
      earlier.writeList(file, new Map([...filled].filter(([one]) => sides.has(one)))),
    );
  await writeWhole(writers, inputs);
  warnings.push(...(await earlier.removeStale([...sides.keys()], inputs)));
  return { files: [target, ...sides.keys()], warnings };
}

export async function exportToStream(report: Report, format: Format, stream: Writable): Promise<Written> {
  await pipeline(textOf(report, format), stream, { end: false });
  const [first, ...others] = report.datasets.map(({ name }) => `"${name}"`);
  const leftOut = `A CSV stream holds one dataset, ${first}. For ${others.join(', ')}, use --dataset NAME or -o FILE.`;
  return { files: [], warnings: format === 'csv' && others.length > 0 ? [leftOut] : [] };
}
