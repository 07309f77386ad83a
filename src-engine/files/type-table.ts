/** Types the columns of a file by the rules for pages, and readies its cells to be stored. */

import { share } from '../base/collections.ts';
import { ColumnAdder } from '../dataset/added-columns.ts';
import { ColumnTally } from '../dataset/column-tally.ts';
import type { Typing } from '../dataset/column-types.ts';
import type { Column, PageInfo } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { columnFor, typingOf } from '../dataset/own-columns.ts';
import { withQuantities } from '../dataset/quantities/choose-measure.ts';
import { runsOf, type TableContents } from '../dataset/runs.ts';
import { siteReadings, typeChooser, type SiteReadings, type TypeChoice } from '../dataset/type-choice.ts';
import { typedColumns } from '../dataset/typed-columns.ts';
import type { FoundTable } from './find-table.ts';
import type { RawTable, TableReading } from './raw-table.ts';

const NAME_LENGTH = 250;
const SAMPLED_ROWS = 1000;
const FLOAT = /^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d\d?\d?)?$/;
const FLOATING: Typing = { type: 'decimal', mark: 'point', decimals: undefined, grouped: false, floating: true };
const AS_TEXT: TypeChoice = { typing: { type: 'text' } };

/** The sentences about types speak of pages. */
const ofFile = (note: string): string =>
  note.replace('on the pages', 'in the file').replace("the site's other", "the file's other");

const textOf = (cell: string | number): string =>
  typeof cell === 'string' || !String(cell).includes('e')
    ? String(cell)
    : cell.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 15 });

/** Columns that look like numbers, and are something else. */
function specialTyping(name: string, data: readonly (string | number)[]): TypeChoice | undefined {
  const all = (form: RegExp): boolean => data.length > 0 && data.every((cell) => form.test(String(cell)));
  // Excel counts days from 1900, so these are from 1927 to 2064.
  if (/(\b|_)(date|datum|fecha)(\b|_)/i.test(name) && all(/^[1-5]\d{4}$/)) {
    const note = "It seems to hold Excel's day numbers. Format them as dates there, and save the file again.";
    return { typing: typingOf([1]), doubtful: true, note };
  }
  if (all(/^(\d+|\d\.\d{1,5}E\+[12]\d)$/) && data.some((cell) => /\.\d{4,}E/.test(String(cell)))) {
    const note = 'Excel seems to have cut long numbers or codes short, as in 1.23457E+15, so it stays text.';
    return { typing: { type: 'text' }, doubtful: true, note };
  }
  const months = all(/^(19|20)\d\d\.(0[1-9]|1[0-2])$/) && data.every((cell) => typeof cell === 'string');
  return months ? AS_TEXT : undefined;
}

/** Where no column decides how numbers are written, the separator speaks for one way. */
function withSeparator({ number, date }: SiteReadings, { separator }: RawTable): SiteReadings {
  const undecided = number.doubtful && number.reading === 'point' && separator === 'semicolon';
  return {
    date,
    number: undecided ? { reading: 'comma', why: 'as is usual with semicolons', doubtful: true } : number,
  };
}

export function typeTable(
  found: FoundTable,
  totals: ReadonlySet<number>,
  raw: RawTable,
  file: string,
  reading: TableReading,
): TableContents {
  const { body } = found;
  const names = new NameRegister();
  const page: PageInfo = { name: file, subject: '', url: null, snapshot: 0, capturedAt: '' };
  const runs: TableContents['runs'] = [['row', runsOf(body.map(({ number }) => number))]];
  const tallied = found.columns.map(({ name: given, at }, place) => {
    const [id, name] = [`c${place + 1}`, names.claim(given || `Column ${place + 1}`, NAME_LENGTH)];
    const cells = body.map((row) => row.cells[at] ?? '');
    const texts = cells.map(textOf);
    runs.push([id, runsOf(texts.map((text) => text || null))]);
    const data = cells.filter((cell, row) => cell !== '' && !(totals.has(row) && !/\d/.test(String(cell))));
    // Measuring is slow, and finds nothing in plain numbers or in words.
    const measures =
      share(data.slice(0, SAMPLED_ROWS), (cell) => /\d/.test(String(cell))) > 0.3 &&
      data.some((cell) => !/^-?[\d.,]+$|^\d{4}-\d\d-\d\d$/.test(String(cell)));
    const tally = new ColumnTally({}, false, undefined);
    texts.forEach((text, row) => text && tally.add(text, page, totals.has(row), measures));
    const native = data.length > 0 && data.every((cell) => typeof cell === 'number');
    const fractions = data.some((cell) => typeof cell === 'number' && !Number.isInteger(cell));
    const floats = data.length > 0 && tally.profile.marks.size === 0 && data.every((cell) => FLOAT.test(String(cell)));
    const own = native ? ({ ...typingOf(data), floating: true } as Typing) : floats ? FLOATING : undefined;
    // A program writes 12.5 and 980, or 12.500 and 980.000.
    const uneven =
      !native &&
      data.some((cell) => /^\d{1,3}\.\d\d0$/.test(String(cell))) &&
      data.some((cell) => /^\d+$/.test(String(cell)));
    const special = raw.codes?.has(at) ? AS_TEXT : specialTyping(name, data);
    return { id, name, tally, own, fractions, uneven, special };
  });

  const written = tallied.flatMap(({ own, special, tally }) => (own || special === AS_TEXT ? [] : tally));
  const readings = withSeparator(
    siteReadings(
      written.map(({ profile }) => profile),
      [],
      reading,
    ),
    raw,
  );
  const site = withQuantities(
    readings,
    written.map(({ quantities }) => quantities),
  );
  const typist = { choose: typeChooser(readings, []), site, plain: false, guesses: true };
  const adder = new ColumnAdder(names, {});
  const setting = { choices: {}, rows: body.length, accounts: true };
  const columns = tallied.flatMap(({ id, name, tally, own, fractions, uneven, special }): Column[] => {
    const plain = { ...columnFor(id, name, []), filled: tally.filled, width: tally.length / Math.max(1, tally.filled) };
    if (special) return [{ ...plain, ...special }];
    if (own || tally.filled === 0) return [{ ...plain, typing: own ?? plain.typing }];
    tally.forMachines = fractions || (raw.separator === 'comma' && !uneven && readings.number.reading !== 'comma');
    const typed = typedColumns(plain, tally, setting, adder, typist);
    // A workbook's own 1.234 is never a thousand, however the text beside it is written.
    const misread = ({ typing, derivation }: Column): boolean =>
      [typing, derivation?.part === 'value' ? derivation.conversion : {}].some(
        (how) => 'mark' in how && how.mark === 'comma',
      );
    if (fractions && typed.some(misread))
      return [{ ...plain, doubtful: true, note: 'It has numbers, and text with decimal commas, and so stays text.' }];
    return typed.map((column) => ({ ...column, note: column.note && ofFile(column.note) }));
  });
  if (totals.size > 0) {
    const kinds = body.map((_, row) => (totals.has(row) ? 'total' : 'data'));
    runs.push(['kind', runsOf(kinds)]);
    columns.push({ ...columnFor('kind', names.claim('Row kind'), kinds), source: 'kind' });
  }
  return { rows: body.length, columns, runs };
}
