/** Digits of any script, and the wide signs of East Asian text, as ASCII has them. */

import { remembering } from '../base/remember.ts';

const FOREIGN = /(?![0-9])\p{Nd}|[\uff01-\uff5e\u3380-\u33df٪٬]/gu;
/** The Arabic sign for thousands becomes one that is never a decimal mark. */
const ARABIC_SIGNS: Record<string, string> = { '٪': '%', '٬': "'" };

const isDigit = (code: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(code));

/** Unicode has the digits of each script in a run from 0 to 9, and some of these runs next to one another. */
const asciiFor = remembering((sign): string => {
  const code = sign.codePointAt(0) ?? 0;
  if (!isDigit(code)) return ARABIC_SIGNS[sign] ?? sign.normalize('NFKC');
  let first = code;
  while (isDigit(first - 1)) first--;
  return String((code - first) % 10);
});

export function asciiDigits(text: string): string {
  return /[\u0660-\uffff]/.test(text) ? text.replace(FOREIGN, asciiFor) : text;
}
