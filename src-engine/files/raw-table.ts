/** A CSV file, or a sheet of a workbook, as rows of text. */

import { z } from 'zod';
import { TispError } from '../messages/errors.ts';

export const SEPARATORS = { tab: '\t', semicolon: ';', bar: '|', comma: ',' } as const;

export type Separator = keyof typeof SEPARATORS;

export const tableReading = z.object({
  encoding: z.string().optional(),
  separator: z.enum(Object.keys(SEPARATORS) as Separator[]).optional(),
  /** From 1, as a spreadsheet numbers it. 0 says that there is none. */
  headerRow: z.int().min(0).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
});

/** What the user has said of a file. With `windowed`, advice names no command-line flag; with `final`, nothing can be said. */
export type TableReading = z.output<typeof tableReading> & { windowed?: boolean | undefined; final?: boolean };

export interface RawTable {
  sheet?: string;
  /** A number is one that a workbook holds as a number. Empty rows keep their places, perhaps as holes. */
  rows: (string | number)[][];
  /** Of a CSV file, whose rows should all be of one length. */
  separator?: Separator;
  /** Of a sheet: the numbers of the rows whose formulas sum their own columns. */
  summed?: ReadonlySet<number>;
  /** Of a sheet: the places of the columns whose formats make codes of numbers, such as `123.456`. They stay text. */
  codes?: ReadonlySet<number>;
  warnings?: string[] | undefined;
}

export function refuse(why: string): never {
  throw new TispError('bad-table', why);
}

/** How to say something about a file. */
export const saying = ({ windowed }: TableReading, what: string, flag: string): string =>
  windowed ? `Choose the ${what}` : `Name the ${what} with ${flag}`;

/** Numbers in wide digits, and amounts with their minus behind, are written as others are. */
export function cleanText(text: string): string {
  if (!/[\r\u00a0\u202f\uff10-\uff19]|-\s*$/.test(text)) return text.trim();
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .replace(/^[-\d.,/\uff0c-\uff19]+$/, (figure) => figure.normalize('NFKC'))
    .replace(/^((?:\d+[.,])+\d\d)-$/, (whole, amount: string) =>
      /^\d\d?\.\d\d?\./.test(amount) ? whole : `-${amount}`,
    );
}
