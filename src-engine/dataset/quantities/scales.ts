/** The words and signs that scale a number. */

import { remembering } from '../../base/remember.ts';
import { knownUnit } from './units.ts';

/** Pages in any language have these. */
const SCALES: [RegExp, number][] = [
  [/^(?:thousands?|tsd\.?)(?!\p{L})/iu, 1e3],
  [/^lakhs?(?!\p{L})/iu, 1e5],
  [/^(?:millions?|millionen|millones|milioni|mio\.?|mln\.?)(?!\p{L})/iu, 1e6],
  [/^crores?(?!\p{L})/iu, 1e7],
  [/^(?:billions?|bn\.?|milliards?|milliarden?|mrd\.?)(?!\p{L})/iu, 1e9],
  [/^(?:trillions?|tn\.?)(?!\p{L})/iu, 1e12],
];
/** After a sum of money only: elsewhere `m` is a metre, and `4K` a name. */
const MONEY_SCALES: [RegExp, number][] = [
  [/^k(?![\p{L}/²^])/iu, 1e3],
  [/^mn?(?![\p{L}/²^])/iu, 1e6],
  [/^b(?![\p{L}/²^])/iu, 1e9],
];

const MYRIADS: Record<string, number> = {
  百: 1e2,
  千: 1e3,
  万: 1e4,
  萬: 1e4,
  億: 1e8,
  亿: 1e8,
  兆: 1e12,
  백: 1e2,
  천: 1e3,
  만: 1e4,
  억: 1e8,
  조: 1e12,
};
const MYRIAD_PART = /^(\d[\d.,]*) ?([百千백천]?)([万萬億亿만억]|[兆조](?= ?[\d円원]))? ?/;

/** A language's own words, the longest first. One letter may be anything, and so may what is also a unit. */
const scalesOf = remembering((locale): [word: string, scale: number][] => {
  const scales = new Map<string, number>();
  for (const compactDisplay of ['short', 'long'] as const) {
    const format = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay,
      numberingSystem: 'latn',
      maximumFractionDigits: 1,
    });
    for (let power = 3; power <= 12; power++)
      for (const count of [1, 1.5, 2, 5]) {
        const parts = format.formatToParts(count * 10 ** power);
        const of = (...types: string[]): string[] =>
          parts.flatMap(({ type, value }) => (types.includes(type) ? value : []));
        const word = of('compact').join(' ').replace(/\s+/g, ' ').replace(/\.$/, '').toLowerCase();
        const shown = Number(`${of('integer').join('')}.${of('fraction').join('')}`);
        if (word.length > 1 && shown > 0 && !knownUnit(word))
          scales.set(word, 10 ** Math.round(Math.log10((count * 10 ** power) / shown)));
      }
  }
  return [...scales].sort(([a], [b]) => b.length - a.length);
});

/** Of a page that does not say its language, or says the wrong one. */
const languageOf = (text: string): string | undefined => (/^\p{sc=Cyrillic}/u.test(text) ? 'ru' : undefined);

function takeOwnScale(text: string, locale: string | undefined): [scale: number, rest: string] | undefined {
  const lower = text.toLowerCase();
  const opens = ([word]: [string, number]): boolean =>
    lower.startsWith(word) && !/^[\p{L}\p{M}]/u.test(lower.slice(word.length));
  const [word, scale] = [locale, languageOf(text)].flatMap((one) => (one ? scalesOf(one).filter(opens) : []))[0] ?? [];
  return word && scale ? [scale, text.slice(word.length).replace(/^\.? ?(?:de |di )?/, '')] : undefined;
}

/** The factor of a word that opens the text, and the rest. */
export function takeScale(text: string, money: boolean, locale?: string): [scale: number, rest: string] {
  const own = text === '' ? undefined : takeOwnScale(text, locale);
  if (own) return own;
  const [word, scale] = [...SCALES, ...(money ? MONEY_SCALES : [])].find(([pattern]) => pattern.test(text)) ?? [];
  return word && scale ? [scale, text.replace(word, '').trim()] : [1, text];
}

export interface Scaled {
  digits: string;
  scale: number;
}

/** The parts of `1億2,000万` or `1億2千万`, and the rest of the text. Nothing where it has no such sign. */
export function takeMyriads(text: string): [parts: Scaled[], rest: string] | undefined {
  const parts: Scaled[] = [];
  /** `2千5百万` is 2,500 myriads: a large sign scales all the parts since the last one. */
  let [rest, unscaled] = [text, 0];
  for (let found; (found = MYRIAD_PART.exec(rest)); rest = rest.slice(found[0].length)) {
    const [, digits = '', small = '', large = ''] = found;
    parts.push({ digits: digits.replace(/^0+(?=\d)/, ''), scale: MYRIADS[small] ?? 1 });
    for (const part of large ? parts.slice(unscaled) : []) part.scale *= MYRIADS[large] ?? 1;
    if (large) unscaled = parts.length;
  }
  const falls = parts.every(({ scale }, at) => at === 0 || scale < (parts[at - 1] as Scaled).scale);
  // In speech, `1万5` is 15,000.
  const isClipped = parts.length > 1 && parts.at(-1)?.scale === 1 && /^\d$/.test(parts.at(-1)?.digits ?? '');
  return (parts[0]?.scale ?? 1) > 1 && falls && !isClipped ? [parts, rest] : undefined;
}
