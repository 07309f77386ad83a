/** What a person has done to the cells of a page without reading it again: edits, merges, splits, and parts of its name or address. */

import { maxBy, share } from '../base/collections.ts';
import { idFor, type Edit } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import { takePart } from '../model/take-part.ts';
import type { PageInfo } from './dataset.ts';
import type { PlacedRow } from './placed-row.ts';
import type { KindPlan } from './plan.ts';

/** An edit, and what its page says now. Where that is not what it said, the edit is not applied. */
export interface PlacedEdit {
  edit: Edit;
  /** Nothing where its row has gone. */
  row: PlacedRow | undefined;
  now: string;
}

export const SUBJECT = 'subject';
/** Values that are on no page come after all that are. */
const NO_PLACE = { table: -1, path: '', order: 1e9 };

export const isApplied = ({ edit, row, now }: PlacedEdit): boolean => row !== undefined && now === edit.was;

/** The last part takes the rest. Several spaces are one separator, as they are in Excel. */
export function splitText(text: string, separator: string, parts = Infinity): string[] {
  const all = separator === ' ' ? text.split(/\s+/) : text.split(separator);
  return [...all.slice(0, parts - 1), ...(all.length >= parts ? [all.slice(parts - 1).join(separator)] : [])].map(
    (part) => part.trim(),
  );
}

const USUAL_SEPARATORS = ['\n', '|', ';', '·', ' - ', ' – ', '/', ',', ':'];

/** A space, unless half of the texts have one of the others. */
export function likeliestSeparator(texts: readonly string[]): string {
  const shareWith = (separator: string): number => share(texts, (text) => text.includes(separator));
  return (
    maxBy(
      USUAL_SEPARATORS.filter((one) => shareWith(one) >= 0.5),
      shareWith,
    ) ?? ' '
  );
}

/** A merged column's value joins the other column, unless the row has a different value there. */
function merge({ values, dataset }: PlacedRow, plan: KindPlan): void {
  for (const [from, into] of plan.merges) {
    const [value, there, label] = [values.get(from), values.get(into), plan.labels.get(into)];
    if (!value || (there && there.text !== value.text) || !label || plan.homes.get(label.set) !== dataset) continue;
    values.delete(from);
    values.set(into, there ?? value);
  }
}

function rowOf({ set, record, anchor }: Edit, rows: readonly PlacedRow[], { merges }: KindPlan): PlacedRow | undefined {
  const columns = anchor && [
    anchor.column,
    ...[...merges].flatMap(([from, into]) => (into === anchor.column ? from : [])),
  ];
  const hasAnchor = ({ values }: PlacedRow): boolean =>
    columns?.some((column) => values.get(column)?.text === anchor?.text) ?? true;
  const own = rows.filter((row) => row.dataset.set === set && hasAnchor(row));
  return own.find((row) => row.record.number === record) ?? (anchor && own.length === 1 ? own[0] : undefined);
}

function applyEdit(placed: PlacedEdit, subject: string): void {
  const { edit, row } = placed;
  const value = row?.values.get(edit.column);
  placed.now = edit.column === SUBJECT ? subject : (value?.text ?? '');
  if (!row || !isApplied(placed) || edit.column === SUBJECT) return;
  if (edit.text === '') row.values.delete(edit.column);
  else
    row.values.set(edit.column, {
      ...NO_PLACE,
      ...value,
      column: value?.column ?? edit.column,
      text: edit.text,
      was: edit.was,
      whole: value?.whole ?? value,
    });
}

function addFromFile({ values }: PlacedRow, plan: KindPlan, page: PageInfo): void {
  for (const [column, { source, part }] of plan.fromFiles) {
    const text = takePart((source.from === 'name' ? page.name : page.url) ?? '', part);
    if (text) values.set(column, { ...NO_PLACE, column, text });
  }
}

function addParts({ values }: PlacedRow, plan: KindPlan): void {
  for (const [column, { separator, parts }] of plan.splits) {
    const whole = values.get(column);
    for (const [at, text] of whole ? splitText(whole.text, separator, parts).entries() : []) {
      const part = idFor.part(column, at + 1);
      if (whole && text !== '')
        values.set(part, { ...whole, column: part, text, links: undefined, was: undefined, whole });
    }
  }
}

/** Changes the rows. An edit of a column that is merged or split goes before that, and one of what this gives after it. */
export function amend(
  rows: readonly PlacedRow[],
  plan: KindPlan,
  page: PageInfo,
  edits: readonly Edit[],
): PlacedEdit[] {
  if (plan.merges.size + plan.fromFiles.size + plan.splits.size + edits.length === 0) return [];
  for (const row of rows) if (row.dataset.set === PAGE_SET) addFromFile(row, plan, page);
  const placed = edits.map((edit) => ({ edit, row: rowOf(edit, rows, plan), now: '' }));
  const isOfAPart = ({ edit }: PlacedEdit): boolean =>
    plan.splits.has(edit.column.replace(/-\d+$/, '')) && !plan.splits.has(edit.column);
  const isMerged = ({ edit }: PlacedEdit): boolean => plan.merges.has(edit.column);
  for (const one of placed) if (isMerged(one)) applyEdit(one, page.subject);
  for (const row of rows) merge(row, plan);
  for (const one of placed) if (!isMerged(one) && !isOfAPart(one)) applyEdit(one, page.subject);
  for (const row of rows) addParts(row, plan);
  for (const one of placed) if (isOfAPart(one)) applyEdit(one, page.subject);
  return placed;
}
