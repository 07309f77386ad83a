/** What the start and the steps of a view are given, and what they give. */

import type { Column } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import type { Other } from '../dataset/saved.ts';
import type { Pool } from '../pool/pool.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { HeldSheet } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import type { ViewSheet } from './view-sheet.ts';

export interface Maker extends Watcher {
  pool: Pool;
}

export interface Making extends Maker {
  workbook: Workbook;
  layouts: PageLayouts;
  /** The id of the view, or of the step. Its columns' ids start with it. */
  id: string;
  sheetOf: (other: Other) => Promise<Sheet>;
}

export interface Made {
  sheet: ViewSheet;
  about: string;
  warnings?: string[];
}

export const projectName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? '').replace(/\.tisp$/i, '');

/** `short` tells its columns from others of the same name. */
export function labelOf(sheet: Sheet): { short: string; full: string } {
  const { name } = sheet.dataset;
  if (!(sheet instanceof HeldSheet) || 'file' in sheet.table.origin) return { short: name, full: `"${name}"` };
  const project = projectName(sheet.table.origin.project);
  return { short: project, full: `"${name}" of ${project}` };
}

export const namesIn = ({ dataset }: Sheet): NameRegister => new NameRegister(dataset.columns.map(({ name }) => name));

/** Another sheet's column, as one that has no part in naming this sheet's rows. */
export function adopted(column: Column, id: string, name: string): Column {
  const labels = typeof column.source === 'string' ? [column.name] : column.source.labels;
  return {
    ...column,
    id,
    name,
    hidden: false,
    hiddenBecause: undefined,
    source: { column: id, labels },
    addedTo: undefined,
  };
}
