/** The cells that a person has typed over: how an edit is made, and how exports list it. */

import { maxBy } from '../base/collections.ts';
import { clipped } from '../messages/clipped.ts';
import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import { idFor, type Edit } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import { isApplied, SUBJECT, type PlacedEdit } from './amend.ts';
import type { Chosen } from './choose.ts';
import { plainCell } from './data-rows.ts';
import type { Column, DataRow, Dataset } from './dataset.ts';
import { columnFor, datasetFor } from './own-columns.ts';
import type { PageRows } from './page-rows.ts';
import type { PlacedRow } from './placed-row.ts';
import type { KindPlan } from './plan.ts';

export interface EditedCell {
  /** Of its choice. */
  id: string;
  page: string;
  /** The ids of its dataset and its column, and the number of its record. */
  dataset: string;
  column: string;
  record: number;
  text: string;
  was: string;
  /** What the page says, if that is no longer what it said. The cell then has the page's text. Null where the row has gone. */
  now?: string | null | undefined;
}

const QUOTE_LENGTH = 40;
/** A longer text is prose, which later captures reword. */
const ANCHOR_LENGTH = 200;

export function editedCell(placed: PlacedEdit, page: string, plan: KindPlan | undefined): EditedCell {
  const { edit, row, now } = placed;
  const home = row?.dataset ?? plan?.homes.get(edit.set);
  const own = row?.values.has(edit.column) ? edit.column : (plan?.merges.get(edit.column) ?? edit.column);
  const column = own === SUBJECT ? (home?.builtIns.subject.id ?? '') : idFor.column(home?.kind ?? '', own);
  const cell = {
    id: idFor.cell(edit),
    page,
    dataset: home?.id ?? '',
    column,
    record: row?.record.number ?? edit.record,
  };
  return { ...cell, text: edit.text, was: edit.was, now: isApplied(placed) ? undefined : row ? now : null };
}

/** A subject is the same in all rows of its page. */
export function isEditOf(edit: EditedCell, origin: { page: string; record: number } | undefined, column = ''): boolean {
  const isSubject = edit.column.endsWith(`/${SUBJECT}`) && column.endsWith(`/${SUBJECT}`);
  return edit.page === origin?.page && (isSubject || (edit.record === origin.record && edit.column === column));
}

/** A page that has come to say what the person typed needs no word. */
export const isOutdated = ({ now, text }: EditedCell): boolean => now !== undefined && now !== text;

/** The longest text that no other row of the page has in its column. */
function anchorOf(row: PlacedRow, rows: readonly PlacedRow[], edited: string): Edit['anchor'] {
  const own = [...row.values].filter(([column, { text, was, whole }]) => {
    const isPagesOwn = column !== edited && was === undefined && whole === undefined && text.length <= ANCHOR_LENGTH;
    return isPagesOwn && rows.every((other) => other === row || other.values.get(column)?.text !== text);
  });
  const [column, value] = maxBy(own, ([, { text }]) => text.replace(/[\d\s.,]/g, '').length) ?? [];
  return column !== undefined && value ? { column, text: value.text } : undefined;
}

interface Cell {
  dataset: Dataset;
  column: Column;
  /** With its subject as the page has it. */
  page: { id: number; name: string; subject: string };
  record: number;
}

/** With no `text`, the cell has the page's own again. */
export function chooseEdit({ dataset, column, page, record }: Cell, laidOut: PageRows, text: string | null): Chosen {
  const isSubject = column.source === 'subject';
  const source = typeof column.source === 'object' && !column.derivation ? column.source.column : undefined;
  if (dataset.plan.reshaping || (!isSubject && source === undefined)) {
    const beside = dataset.columns.find(({ id }) => id === column.addedTo);
    throw new TispError(
      'usage',
      `"${column.name}" is not read from the pages, and cannot be edited.${beside ? ` Edit "${beside.name}", which it is worked out from.` : ''}`,
    );
  }
  // A page has one subject, whichever of its datasets shows it.
  const rows =
    [...laidOut.rows].find(([{ id, set }]) => (isSubject ? set === PAGE_SET : id === dataset.plan.id))?.[1] ?? [];
  const row = isSubject ? rows[0] : rows.find((one) => one.record.number === record);
  if (!row) throw new TispError('unknown-id', `${page.name} has no row ${record} in "${dataset.name}".`);

  const own = source ?? SUBJECT;
  const earlier = laidOut.edits.filter((one) => one.row === row && one.edit.column === own);
  const cleared = Object.fromEntries(earlier.map(({ edit }) => [idFor.cell(edit), { edit: null }]));
  const value = row.values.get(own);
  const was = earlier[0]?.now ?? (isSubject ? page.subject : (value?.text ?? ''));
  const place = `"${column.name}" on ${page.name}${row.dataset.set === PAGE_SET ? '' : `, row ${record}`}`;
  if (text === null || text === was)
    return { choices: cleared, summary: earlier.length > 0 ? `Gave ${place} the page's own text again` : '' };
  const anchor = row.dataset.set === PAGE_SET ? undefined : anchorOf(row, rows, own);
  const edit: Edit = { page: page.id, set: row.dataset.set, record: row.record.number, column: own, anchor, was, text };
  const summary = text === '' ? `Emptied ${place}` : `Edited ${place} to "${clipped(text, QUOTE_LENGTH)}"`;
  return { choices: { ...cleared, [idFor.cell(edit)]: { edit } }, summary };
}

/** The edits that bear on these datasets, each with its place in them. */
export function placedIn(
  edits: readonly EditedCell[],
  datasets: readonly Dataset[],
): { edit: EditedCell; dataset: Dataset; column: Column }[] {
  return edits.flatMap((edit) => {
    // A column that has been split is hidden, and its text is in its parts.
    const isSplit = datasets.some(({ plan }) => plan.choices[edit.column]?.split);
    const isIt = ({ id, source, hidden }: Column): boolean =>
      !hidden &&
      (id === (isSplit ? idFor.part(edit.column, 1) : undefined) ||
        id === edit.column ||
        (source === 'subject' && edit.column.endsWith(`/${SUBJECT}`)));
    const own = datasets.filter(
      ({ plan, hidden }) => !hidden && edit.dataset.startsWith(`${plan.kind}:`) && plan.kind !== '',
    );
    const dataset =
      own.find(({ plan }) => (plan.reshaping?.from ?? plan).id === edit.dataset) ??
      own.find(({ columns }) => columns.some(isIt));
    const column = dataset?.columns.find(isIt);
    return dataset && column ? { edit, dataset, column } : [];
  });
}

export function whyOutdated({ text, was, now }: EditedCell): string {
  const [typed, then] = [text, was].map((one) => clipped(one, QUOTE_LENGTH));
  const change = typeof now === 'string' ? `the page now says "${clipped(now, QUOTE_LENGTH)}"` : 'its row has gone';
  return `"${typed}" was typed over "${then}", and ${change}`;
}

export function doubtsAboutEdits(edits: readonly EditedCell[], datasets: readonly Dataset[]): string[] {
  return naming(
    placedIn(edits.filter(isOutdated), datasets).map(
      ({ edit, column }) => `"${column.name}" on ${edit.page} (${whyOutdated(edit)})`,
    ),
    (count) =>
      `A later capture differs in ${plural(count, 'edited cell')}, which now ${count > 1 ? 'have' : 'has'} the page's text`,
  );
}

/** The list of edits, as one more dataset. Nothing if these datasets have none. */
export function editsList(
  edits: readonly EditedCell[],
  datasets: readonly Dataset[],
  name: string,
): { dataset: Dataset; rows: DataRow[] } | undefined {
  const lines = placedIn(edits, datasets).map(({ edit, dataset, column }) => ({
    Dataset: dataset.name,
    Page: edit.page,
    Row: dataset.plan.set === PAGE_SET || column.source === 'subject' ? undefined : edit.record,
    Column: column.name,
    'Edited to': edit.text,
    'Text on the page': edit.was,
    Note: isOutdated(edit) ? `Not applied: ${whyOutdated(edit)}.` : undefined,
  }));
  const [first] = lines;
  if (!first) return undefined;
  const columns = (Object.keys(first) as (keyof typeof first)[]).map((label) =>
    columnFor(
      label,
      label,
      lines.map((line) => line[label]),
      label === 'Row' ? undefined : { type: 'text' },
    ),
  );
  return {
    dataset: datasetFor('edits', name, columns, lines.length),
    rows: lines.map((line) => Object.values(line).map(plainCell)),
  };
}
