/** A workbook holds dates and padded codes as numbers. Only a cell's format says which it is. */

import type { Parts } from './parts.ts';

/** A number of digits says that whole numbers are shown with zeros in front. */
export type Format = 'date' | 'time' | 'duration' | number | undefined;

export interface Style {
  format: Format;
  currency?: string | undefined;
}

/** The built-in formats of ECMA-376, 18.8.30, by ranges of their ids. */
const BUILT_IN: [first: number, last: number, Format][] = [
  [18, 21, 'time'],
  [32, 33, 'time'],
  [45, 45, 'time'],
  [46, 47, 'duration'],
  [14, 22, 'date'],
  [27, 36, 'date'],
  [50, 58, 'date'],
];

const DAY = 86_400;
/** Excel counts a 29 February 1900, so earlier days are one off. */
const [UNIX_DAY, DAYS_TO_1904, FALSE_LEAP_DAY, LAST_DAY] = [25_569, 1462, 60, 2_958_465];

function formatOf(code: string): Format {
  if (/^0{2,20}$/.test(code)) return code.length;
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'duration';
  const letters = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general|standard|am\/pm/gi, '');
  return /[dy]/i.test(letters) ? 'date' : /[hs]/i.test(letters) ? 'time' : /m/i.test(letters) ? 'date' : undefined;
}

/** By the number of a cell's style. */
export async function readStyles(parts: Parts, path: string): Promise<Style[]> {
  const [codes, ids] = [new Map<number, string>(), [] as number[]];
  let within = '';
  await parts.read(path, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) within = name;
      if (name === 'numFmt' && within === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (name === 'xf' && within === 'cellXfs') ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => {
    const code = codes.get(id);
    if (code === undefined) return { format: BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] };
    return { format: formatOf(code), currency: /\[\$([^-\]]+)/.exec(code)?.[1] ?? /(?<!\[)\p{Sc}/u.exec(code)?.[0] };
  });
}

/** Dates are ISO text. */
export function formatted(value: number, format: Format, from1904: boolean): string | number {
  if (typeof format === 'number' && Number.isSafeInteger(value) && value >= 0)
    return String(value).padStart(format, '0');
  // Excel itself shows 15 digits, and past them there is only the noise of its arithmetic.
  if (typeof format !== 'string' || value < 0 || value > LAST_DAY - DAYS_TO_1904 * Number(from1904))
    return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  const seconds = Math.round(value * DAY);
  const shift = from1904 ? DAYS_TO_1904 : Number(value < FALSE_LEAP_DAY);
  const [day = '', time = ''] = new Date(1000 * (seconds + (shift - UNIX_DAY) * DAY)).toISOString().split(/[T.]/);
  if (format === 'duration' || (value < 1 && (format === 'time' || !from1904)))
    return String(Math.floor(seconds / 3600)).padStart(2, '0') + time.slice(2);
  return time === '00:00:00' ? day : `${day} ${time}`;
}
