/** Notes on rows, columns and cells. A note finds its row again by what the row is, and not by where it stood. */

import { clipped } from '../messages/clipped.ts';
import { groupBy } from '../base/collections.ts';
import type { Column } from '../dataset/dataset.ts';
import type { Note, RowKey, Saved } from '../dataset/saved.ts';
import { nameFinder, type NameFinder } from '../project/pages-in-results.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { subjectOf } from '../sheets/subject-of.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { PAGE_SET } from '../model/model.ts';

export interface PlacedNote {
  id: string;
  text: string;
  at: string;
  /** The number of its row and the id of its column, where it has them and they are still there. */
  row: number | undefined;
  column: string | undefined;
  rowName: string;
  columnName: string;
  page: string;
  /** Its row or its column has gone. */
  lost: boolean;
  /** What has happened to its place since it was written. */
  since: string;
}

const [SHOWN_LENGTH, FURTHER_COLUMNS] = [80, 12];

const short = (text: string): string => clipped(text, SHOWN_LENGTH);

async function textsAt(sheet: Sheet, row: number, columns: readonly Column[]): Promise<string[]> {
  const [cells = []] = await sheet.rows([row], columns);
  return cells.map((cell, at) => String((columns[at]?.derivation ? cell?.value : cell?.text) ?? ''));
}

/** What a note keeps of its row and its cell. */
export async function anchorOf(
  { scan }: Workbook,
  sheet: Sheet,
  row: number,
  column?: Column,
): Promise<Pick<Note, 'row' | 'rowName' | 'value'>> {
  const { columns: all, plan, view } = sheet.dataset;
  const subject = (await subjectOf(sheet)).column;
  const place = all.filter(({ source, id }) => source === 'page' || id.endsWith('#source'));
  // A row of a page's table is known by its subject and its first other values, since rows above it may come and go.
  const first = all.filter(({ source, addedTo, id }) => typeof source !== 'string' && !addedTo && !id.includes('+'));
  const telling = plan.set === PAGE_SET ? [] : [subject ?? [], first.slice(0, 1)].flat();
  const columns = view?.identity?.map((id) => sheet.column(id)) ?? [...new Set([...place, ...telling])];
  const [{ page = '', record = 0 } = {}] = await sheet.origins([row]);
  const named = view?.identity
    ? columns
    : [...new Set([...all.filter(({ source }) => source === 'subject'), ...(subject ? [subject] : [])])];
  const [value] = column ? await textsAt(sheet, row, [column]) : [];
  const pageId = sheet.trace(row)?.sheet.dataset.view ? undefined : scan.pages.find(({ name }) => name === page)?.id;
  const key = { page, pageId, record, columns: columns.map(({ id }) => id), texts: await textsAt(sheet, row, columns) };
  const [alone] = await findRows(sheet, [{ ...key, record: -1 }], key.columns);
  const others = plan.set === PAGE_SET ? [] : first.filter((one) => !columns.includes(one)).slice(0, FURTHER_COLUMNS);
  const texts = await textsAt(sheet, row, others);
  return {
    row: {
      ...key,
      shared: alone === undefined,
      rest: Object.fromEntries(others.map(({ id }, at) => [id, short(texts[at] ?? '')])),
    },
    rowName: short((await textsAt(sheet, row, named)).filter(Boolean).join(', ')) || `Row ${row + 1}`,
    value,
  };
}

/** With the name that its page has now. */
function renamed(key: RowKey, at: string, nameOf: NameFinder): RowKey {
  const page = nameOf(key.pageId, key.page, at);
  const textNow = (text: string, place: number): string =>
    text === key.page && key.columns[place]?.endsWith('/page') ? page : text;
  return { ...key, page, texts: key.texts.map(textNow) };
}

async function withRest<Found extends { row: number }>(
  sheet: Sheet,
  found: Found[],
  { rest = {} }: RowKey,
): Promise<Found[]> {
  const columns = sheet.dataset.columns.filter(({ id }) => id in rest);
  const cells = await sheet.rows(
    found.map(({ row }) => row),
    columns,
  );
  return found.filter((_, at) => columns.every(({ id }, place) => short(cells[at]?.[place]?.text ?? '') === rest[id]));
}

/** `keys` all have the same columns. */
async function findRows(
  sheet: Sheet,
  keys: readonly RowKey[],
  ids: readonly string[],
): Promise<(number | undefined)[]> {
  const columns = ids.flatMap((id) => sheet.dataset.columns.find((column) => column.id === id) ?? []);
  if (columns.length < ids.length) return [];
  const joined = new Array<string>(sheet.dataset.rows).fill('');
  for (const [at, column] of columns.entries())
    await sheet.each(column, ({ text, value }, row) => (joined[row] += `${at}:${column.derivation ? value : text}\0`));
  const keyOf = ({ texts }: RowKey): string => texts.map((text, at) => text && `${at}:${text}\0`).join('');
  const wanted = new Set(keys.map(keyOf));
  const alike = groupBy(
    sheet.allRows().filter((row) => wanted.has(joined[row] ?? '')),
    (row) => joined[row],
  );
  const found: (number | undefined)[] = [];
  for (const key of keys) {
    const rows = alike.get(keyOf(key)) ?? [];
    const origins = await sheet.origins(rows);
    const onPage = rows.flatMap((row, at) => (origins[at]?.page === key.page ? { row, ...origins[at] } : []));
    const alone = onPage.length === 1 && !key.shared;
    const equal = alone ? onPage : await withRest(sheet, onPage, key);
    found.push((equal.length === 1 ? equal[0] : equal.find(({ record }) => record === key.record))?.row);
  }
  return found;
}

/** A view also shows the notes of the dataset that it starts from, where it has their rows. */
export async function notesOn(workbook: Workbook, sheet: Sheet, notes: Saved['notes']): Promise<PlacedNote[]> {
  const prefixes = new Map<string, string>();
  for (let [id, prefix]: [string | undefined, string] = [sheet.dataset.plan.id, '']; id !== undefined;) {
    prefixes.set(id, prefix);
    [id, prefix] = [workbook.views.get(id)?.dataset.view?.from, `${prefix}${id}/`];
  }
  const own = Object.entries(notes).filter(([, { dataset }]) => prefixes.has(dataset));
  const here = ({ dataset }: Note, column: string): string => `${prefixes.get(dataset)}${column}`;
  const nameOf = nameFinder(workbook.scan.pages);
  const restHere = (note: Note): Record<string, string> =>
    Object.fromEntries(Object.entries(note.row?.rest ?? {}).map(([id, text]) => [here(note, id), text]));
  const rows = new Map<Note, number | undefined>();
  const keyed = own.flatMap(([, note]) =>
    note.row
      ? {
          note,
          key: { ...renamed(note.row, note.at, nameOf), rest: restHere(note) },
          ids: note.row.columns.map((id) => here(note, id)),
        }
      : [],
  );
  for (const same of groupBy(keyed, ({ ids }) => ids.join('\n')).values()) {
    const found = await findRows(
      sheet,
      same.map(({ key }) => key),
      same[0]?.ids ?? [],
    );
    same.forEach(({ note }, at) => rows.set(note, found[at]));
  }
  const placed: PlacedNote[] = [];
  for (const [id, note] of own) {
    const row = rows.get(note);
    const column = sheet.dataset.columns.find((one) => note.column && one.id === here(note, note.column));
    const lost = note.row && row === undefined ? 'row' : note.column && !column ? 'column' : '';
    if (lost && prefixes.get(note.dataset) !== '') continue;
    const [now = note.value] = column && row !== undefined ? await textsAt(sheet, row, [column]) : [];
    const was = note.value ? `held "${short(note.value)}"` : 'was empty';
    placed.push({
      ...{ id, text: note.text, at: note.at, row, column: column?.id, lost: lost !== '' },
      ...{
        rowName: note.rowName ?? '',
        columnName: column?.name ?? '',
        page: note.row ? renamed(note.row, note.at, nameOf).page : '',
      },
      since: lost
        ? `Its ${lost} is no longer there.`
        : now === note.value
          ? ''
          : `The cell ${was} when this was written.`,
    });
  }
  return placed;
}
