/** White space and invisible characters, as a browser shows them. */

/** Joiners (U+200C, U+200D) stay: they change how Persian, Indic scripts and emoji read. */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /[\u0000-\u0008\u000e-\u001f\u007f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]/g;
const UNTIDY = /[^ -~\u00a1-\u00ac\u00ae-\u061b\u061d-\u167f]| {2}/;

/** Most texts of a page are only the indentation of its source. */
export const isBlank = (text: string): boolean => !/[^ \t\n]/.test(text);

export function collapseSpace(text: string): string {
  if (!UNTIDY.test(text)) return text;
  return text.replace(INVISIBLE, '').replace(/\s{2,}|[^\S ]/g, ' ');
}
