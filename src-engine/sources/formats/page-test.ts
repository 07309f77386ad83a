/** Whether some bytes are a web page. */

const MARKUP = /<(?:!doctype html|html|head|body|meta|title|table|div|h1|p|dl|ul)[\s>]/i;
/** Files that can hold markup as it is, without being pages. */
const BINARY_SIGNATURE = /^(%PDF-|PK\p{Cc}|\x89PNG|GIF8|\xff\xd8\xff|SQLite format)/u;
const SNIFFED_BYTES = 64 * 1024;

/** Without its zero bytes, markup in UTF-16 looks like any other. */
export const openingOf = (bytes: Buffer): string => bytes.toString('latin1', 0, SNIFFED_BYTES).replaceAll('\0', '');

/** Whether it opens as only a whole page does, whatever it is called. */
export const opensAsPage = (opening: string): boolean => /^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i.test(opening);

/** Why some bytes are no page, or nothing if they are one. `declared` says that they are meant to be. */
export function whyNoPage(bytes: Buffer, declared: boolean): string | undefined {
  if (bytes.length === 0) return 'it is empty';
  const opening = openingOf(bytes);
  const hasMarkup = MARKUP.test(opening);
  if (BINARY_SIGNATURE.test(opening) || (!hasMarkup && bytes.subarray(0, SNIFFED_BYTES).includes(0)))
    return 'it is a binary file, not a web page';
  return hasMarkup || declared ? undefined : 'it holds no HTML';
}
