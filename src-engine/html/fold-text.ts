import { hash } from 'node:crypto';
import { remembering } from '../base/remember.ts';

const BULLET = /^(?:[•·∙▪■◦‣►▸»›↳]\s*|[-–—*]\s+)(?=\S)/u;
const CLOSING_COLON = /(?<=[^\s:：])[\s:：]+$/u;
/** After a word only: the grade `A*` is not `A`. */
const CLOSING_SIGN = /(?<=[^\s*†‡]{3}) ?[*†‡]+$/u;

/** Text that has nothing to fold but case and spaces, as most has. */
const PLAIN = /^\w[\w .,()/%-]*$/;

const [COMMA, ZERO, NINE] = [44, 48, 57];

/** Digits, with any of `,-./` after the first. Most cells of a long table are, and few come twice. */
function isFigure(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > NINE || code < (at === 0 ? ZERO : COMMA)) return false;
  }
  return true;
}

export function isBulleted(text: string): boolean {
  return BULLET.test(text);
}

/** Equal for folded texts that differ only in their numbers, as `2030-31 results` and `2031-32 results` do. */
export function numberless(key: string): string {
  return key.replace(/\d+/g, '0');
}

/** Numbers in a class or an id count records. */
export const withoutDigits = remembering((text): string => text.replace(/\d+/g, ''));

/** A label as it is shown: on one line, without a leading bullet, a closing colon or a closing footnote sign. */
export const labelText = remembering((text): string =>
  text.replace(BULLET, '').replace(CLOSING_COLON, '').replace(CLOSING_SIGN, '').replaceAll('\n', ' '),
);

const fold = remembering((text): string => {
  if (PLAIN.test(text)) return text.toLowerCase().replaceAll(' ', '');
  return labelText(text).normalize('NFKC').toLowerCase().replaceAll(' ', '').replaceAll('’', "'");
});

/** Equal for texts that differ only in case, spacing or label punctuation. Signs stay: `FG` is not `FG%`. */
export const foldText = (text: string): string => (isFigure(text) ? text : fold(text));

const idOf = remembering((text) => hash('sha1', text).slice(0, 12));

/** A short id that depends on nothing but its parts, so that every thread and every run arrives at the same one. */
export function stableId(...parts: string[]): string {
  return idOf(parts.join('\u001f'));
}

/** `productPrice`, `product-price` and `product_price2` alike give "product price". */
export const wordsOf = remembering((token): string =>
  token
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim()
    .toLowerCase(),
);
