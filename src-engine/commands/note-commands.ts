/** Notes on rows, columns and cells. Each change is one decision in the log. */

import { z } from 'zod';
import type { Note } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { anchorOf, notesOn } from '../views/notes.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';
import { nextId } from './saving-views.ts';

const NOTE_LENGTH = 10_000;
const id = z.string();
const text = z
  .string()
  .trim()
  .max(NOTE_LENGTH, 'a note can have 10,000 characters at most')
  .transform((own) => own.toWellFormed());

async function record(
  { history }: ProjectContext,
  own: string,
  note: Note | null,
  summary: string,
): Promise<{ version: number; summary: string }> {
  await history.append({ action: 'save', notes: { [own]: note } }, 'person', summary);
  return { version: history.version, summary };
}

export const notes = projectCommand('read', { dataset: id }, async ({ project, dataset }, context) => {
  const all = context.history.saved().notes;
  if (Object.keys(all).length === 0) return [];
  return inWorkbook(project, context, ({ workbook }) => notesOn(workbook, workbook.sheet(dataset), all));
});

/** With a `row`, which is the id that `rows` gave, a `column`, or both for a cell. */
export const addNote = projectCommand(
  'write',
  { dataset: id, row: z.int().min(0).optional(), column: id.optional(), text },
  (input, context) =>
    inWorkbook(input.project, context, async ({ workbook }) => {
      const { dataset, row } = input;
      const sheet = workbook.sheet(dataset);
      const column = input.column === undefined ? undefined : sheet.column(input.column);
      if (input.text === '') throw new TispError('usage', 'A note cannot be empty.');
      if (row === undefined && !column) throw new TispError('usage', 'A note is on a row, a column or a cell.');
      if ((row ?? -1) >= sheet.dataset.rows) throw new TispError('unknown-id', 'The dataset no longer has this row.');
      const anchor = row === undefined ? {} : await anchorOf(workbook, sheet, row, column);
      const note: Note = { dataset, column: column?.id, ...anchor, text: input.text, at: new Date().toISOString() };
      const place = [note.rowName, column?.name].flatMap((name) => (name ? `"${name}"` : [])).join(', ');
      return record(context, nextId(context, 'note'), note, `Added a note on ${place}`);
    }),
);

/** An empty text removes it. */
export const changeNote = projectCommand('write', { note: id, text }, (input, context) => {
  const note = context.history.saved().notes[input.note];
  if (!note) throw new TispError('unknown-id', 'The project no longer has this note.');
  return input.text === ''
    ? record(context, input.note, null, 'Removed a note')
    : record(context, input.note, { ...note, text: input.text }, 'Changed a note');
});
