/** Arguments that several commands take. */

import { z } from 'zod';
import { FORMATS } from '../export/formats.ts';

export const path = z.string().min(1, 'a path cannot be empty');

/** The standard name of an encoding, from any of its labels. */
const encoding = z.string().transform((label, context) => {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    context.addIssue(`"${label}" is not an encoding; try utf-8, windows-1252 or shift_jis`);
    return z.NEVER;
  }
});

export const learning = { encoding: encoding.optional(), learnFrom: z.int().min(1).optional() };

const names = z.array(z.string()).optional();

/** Columns and datasets, by their names. */
export const shaping = {
  splitList: names,
  yesNo: names,
  long: names,
  link: names,
  address: z.boolean().optional(),
  key: names,
  ignore: names,
};

export const output = z.object({
  ...shaping,
  /** No numbers or dates beside text, and no series. */
  plain: z.boolean().optional(),
  /** Minor datasets get their sheets or files too. */
  allDatasets: z.boolean().optional(),
  output: path.optional(),
  format: z.enum(FORMATS).optional(),
  /** The user has agreed to replace the files that are in the way of a CSV export's side files. */
  replaceBeside: z.boolean().optional(),
  /** Only the datasets with these names. */
  datasets: z.array(z.string()).optional(),
  /** Only the columns with these names, in this order. */
  onlyColumns: z.array(z.string()).optional(),
  /** It fails, and writes nothing, if the pages are not what the earlier ones were. */
  strict: z.boolean().optional(),
  /** Also the columns and datasets that are hidden as doubtful. Those that a person hid stay out. */
  includeDoubtful: z.boolean().optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
});
