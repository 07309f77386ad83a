/** The column of a dataset that names what each row is about. */

import type { Column, Dataset } from '../dataset/dataset.ts';
import { PAGE_SET } from '../model/model.ts';
import { SUBJECT_ROWS, subjectColumn, titledColumn } from '../webtables/subject-column.ts';
import type { Sheet } from './sheet.ts';

/** The paper finds the subject toward the left. */
const CANDIDATES = 30;

/** The shown columns that hold the pages' own text. */
export function ownColumns({ columns }: Dataset): Column[] {
  return columns.filter(({ source, hidden, addedTo }) => typeof source !== 'string' && !hidden && !addedTo);
}

/** A person's choice comes first, and then the page's subject where a row is a page. */
export async function subjectOf(sheet: Sheet): Promise<{ column: Column | undefined; chosen: boolean }> {
  const { columns, plan, rows } = sheet.dataset;
  const chosen = columns.find(({ id, hidden }) => id === plan.choices[plan.id]?.subject && !hidden);
  const ofPages = plan.set === PAGE_SET ? columns.find(({ source }) => source === 'subject') : undefined;
  if (chosen ?? ofPages) return { column: chosen ?? ofPages, chosen: chosen !== undefined };
  const candidates = ownColumns(sheet.dataset).slice(0, CANDIDATES);
  const first = [...Array(Math.min(rows, SUBJECT_ROWS)).keys()];
  const sample = await sheet.rows(first, candidates);
  // A table with no heading is named by its first labels, which say nothing of its subject.
  const title = sheet.dataset.name.includes(', ') ? '' : sheet.dataset.name;
  const texts = candidates.map(({ name }, at) => ({ name, texts: sample.map((row) => row[at]?.text ?? '') }));
  return { column: candidates[titledColumn(texts, title) ?? subjectColumn(texts) ?? -1], chosen: false };
}
