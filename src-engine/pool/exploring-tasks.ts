/** The tasks behind imported files, context columns and charts. Each loads its libraries only when it is first needed. */

import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Figure } from '../charts/figure.ts';
import type { WantedColumn } from '../dataset/saved.ts';
import { causeOf } from '../messages/errors.ts';
import type { TableReading } from '../files/raw-table.ts';
import type { FileTable } from '../files/read-tables.ts';
import { surroundingsOf, type Surroundings } from '../webtables/table-context.ts';
import { load, type StoredHtml } from './task-inputs.ts';

export async function fileTables({
  file,
  reading,
}: {
  file: string;
  reading: TableReading;
}): Promise<FileTable[] | { failure: string }> {
  try {
    const { readTables } = await import('../files/read-tables.ts');
    return await readTables(await readFile(file), basename(file), reading);
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

export async function wantedColumns({ file }: { file: string }): Promise<WantedColumn[] | { failure: string }> {
  try {
    const { wantedIn } = await import('../files/read-wanted.ts');
    return await wantedIn(await readFile(file));
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

export function surroundings({ html, paths }: { html: StoredHtml; paths: string[] }): Surroundings[] {
  const { tree } = load(html).page;
  return paths.map((path) => surroundingsOf(tree, path));
}

export async function drawChart(figure: Figure): Promise<string> {
  return (await import('../charts/draw-figure.ts')).drawFigure(figure);
}
