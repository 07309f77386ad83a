/** Names for a value that has no label, as a person would name it, the best first. Never a path, and never a value. */

import { commonest, mean, share, unique } from '../base/collections.ts';
import { childrenOf, CLICKABLE, commonAncestor, has, HEADING, linkOf, parentOf } from '../html/flat-tree.ts';
import { signatureOf, STRUCK, tagOf, type Signature } from '../html/flat-tree.ts';
import { labelText, wordsOf } from '../html/fold-text.ts';
import { inWords } from '../html/embedded/statement.ts';
import { roughType, valueType } from '../values/value-type.ts';
import { levelOf } from './label-extent.ts';
import type { Sighting } from './prospects.ts';
import { blockOf, endsInColon, joinTexts, textsUnder, type Text } from './texts.ts';
import { isLinked, type Unit } from './units.ts';
import {
  FIELD_PREFIX,
  FIELD_QUALIFIER,
  FIELD_WORDS,
  ICON_WORDS,
  OPEN_ENDED,
  COUNTING_FIELD,
  WORDED_FIELD,
  IDLE_ENDING,
  IDLE_WORDS,
} from './words.ts';

export interface Naming {
  name: string;
  /** The page itself says what the value is, or its form does. */
  sure: boolean;
}

const BY_TAG = new Map(
  Object.entries({ address: 'Address', time: 'Date', figcaption: 'Caption', blockquote: 'Quote' }),
);
const BY_SIGNS = Object.entries({ 'Price level': /^\p{Sc}{1,5}$/u, Rating: /^[★☆]+$/, Quote: /^[“«„][^]{30,}[”»“]$/ });
const [LEAD_WORDS, DESCRIPTION_WORDS, PROSE_LENGTH, MOST_COLUMNS, JUDGED] = [6, 4, 120, 12, 40];

type Say = (sighting: Sighting, unit: Unit) => string | undefined;

/** What most pages say. */
function usual(sightings: readonly Sighting[], say: Say): string | undefined {
  const said = sightings.map((one) => say(one, one.piece.units[0] as Unit) ?? '');
  const text = commonest(said);
  return text && share(said, (other) => other.replace(/s$/, '') === text.replace(/s$/, '')) > 0.6 ? text : undefined;
}

/** The tokens that a person wrote. Styled components come with a second class, of random letters. */
export function writtenTokens({ tokens }: Signature): string[] {
  const generated = tokens.some((token) => token.startsWith('.sc-'));
  return tokens.filter((token) => !/^[~:]|^%.*\d/.test(token) && !(generated && /^\.[a-z]{5,7}$/i.test(token)));
}

/** The tokens of a value's element, and of those around it that hold at most `spare` other texts. */
function tokensAround({ scope, piece }: Sighting, spare = 2): string[] {
  const tokens: string[] = [];
  const first = piece.units[0]?.owner ?? 0;
  for (let at = first; at > scope.node; at = parentOf(scope.tree, at)) {
    if (at !== first && textsUnder(scope, at).length > piece.texts.length + spare) break;
    tokens.push(...writtenTokens(signatureOf(scope.tree, at)));
  }
  return tokens;
}

function fieldWord(token: string): string | undefined {
  const words = wordsOf(token).split(' ');
  if (/^(font|text|bc|bg)$/.test(words[0] ?? '') || /(^| )(a|font|text) (size|colou?r|weight)/.test(words.join(' ')))
    return undefined;
  const icon = token[0] === '%' ? words.map((word) => ICON_WORDS.get(word)).find(Boolean) : undefined;
  if (icon) return inWords(icon);
  const known = words.map((word) => word.replace(FIELD_PREFIX, '')).filter((word) => FIELD_WORDS.has(word));
  // `author-name` is an author, and `title-year` a year.
  const word = known.findLast((one) => one !== 'name' && one !== 'title') ?? known.at(-1);
  const before = words[words.indexOf(word ?? '') - 1] ?? '';
  return word && inWords(`${FIELD_QUALIFIER.test(before) ? before : ''} ${FIELD_WORDS.get(word)}`);
}

export const hasFieldWord = (sighting: Sighting): boolean =>
  tokensAround(sighting).some((token) => token[0] === '@' || fieldWord(token) !== undefined);

/** A class that reads as words, such as `harbour-master`, and not as a code or a hash. */
export function plainWords(token: string): string | undefined {
  // In `card__price--old`, the part between says what the element is.
  const written = token
    .slice(1)
    .replace(/--.*/, '')
    .replace(/^.*__(?=[a-z-]+$)/, '');
  const hashed =
    /^(css|sc|jsx?|svelte|emotion)-|^_|[a-z][A-Z]{2}|[A-Z][a-z]?(?:[A-Z]|$)|^[a-z]{1,2}[A-Z]|^[a-f]+$|:|\[/.test(
      written.replace(/__\w{4,6}$/, ''),
    );
  const words = wordsOf(written.replace(/__(?=[a-z]*[A-Z_])\w{4,6}$/, ''))
    .split(' ')
    .filter((word) => !IDLE_WORDS.has(word) && word.length > 2);
  const readable = (word: string): boolean =>
    word.length >= 4 &&
    word.length <= 14 &&
    !/^(.)\1|^[^aeiouy]{4}|[^aeiouy]{5}|^[^aeiou]*$|q[^u]/.test(word) &&
    !IDLE_ENDING.test(word);
  return !hashed && words.length > 0 && words.length <= 3 && words.every(readable)
    ? inWords(unique(words).join(' '))
    : undefined;
}

/** The template's own words as a name, if they are as short as one. */
export function asName(written: string | undefined = ''): string | undefined {
  const text = labelText(written)
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})%]+$/gu, '')
    .replace(/^([^(]*)\)$/, '$1');
  const fits =
    /\p{L}{2}|\p{Lo}/u.test(text) &&
    text.split('(').length === text.split(')').length &&
    text.length <= 40 &&
    text.split(' ').length <= LEAD_WORDS &&
    !/\p{L}{5}\.$|[!?]$/u.test(written);
  // A value may be the same on every page by chance, and an icon font spells its signs in words.
  const isOther = /^\d|^[a-z]+(_[a-z]+)+$/.test(text) || (/\d/.test(text) && valueType(text) !== undefined);
  return fits && !isOther ? text.charAt(0).toUpperCase() + text.slice(1) : undefined;
}

/** Own words are about a value if little else is in the element that holds them both. */
function isBeside({ scope, piece }: Sighting, words: Text | undefined): boolean {
  if (!words || has(scope.tree, words.node, CLICKABLE)) return false;
  const holder = commonAncestor(scope.tree, words.node, piece.at);
  return textsUnder(scope, holder).length <= piece.texts.length + 2;
}

/** The words that all the values open with, or close with, around a number or a date. */
function sharedWords(texts: readonly string[]): string | undefined {
  const around = texts.map((text) =>
    /^(\p{L}[\p{L} .]{2,40}) \S*\d|^[^\p{L}]*\d[^\p{L}]*?\s?(\p{L}[\p{L} ]{0,24})\W*$/u.exec(text),
  );
  const words = around.map((found) => (found?.[1] ?? found?.[2] ?? '').replace(/ (on|at|of|in)\b.*$/, ''));
  const text = commonest(words);
  const agreed = text && share(words, (other) => other.replace(/s$/, '') === text.replace(/s$/, '')) >= 0.8;
  return agreed && !OPEN_ENDED.test(text) && unique(texts).length > 2 && !texts.some((one) => valueType(one) === 'Date')
    ? (asName(text) ?? undefined)
    : undefined;
}

/** What the folder or the parameter of a link's address calls its target, as `/authors/17` does. */
function linkWords({ scope, piece }: Sighting): string[] {
  const link = linkOf(scope.tree, piece.texts.find(({ worded }) => worded)?.node ?? 0) ?? '';
  const folders = link
    .replace(/^\w*:?\/\/[^/]*/, '')
    .split(/[/?=&]/)
    .slice(0, -1);
  const inSingular = (word: string): string =>
    [word.replace(/ies$/, 'y'), word.replace(/s$/, '')].find((one) => FIELD_WORDS.has(one)) ?? word;
  return folders.flatMap((folder) => wordsOf(folder).split(' ')).map(inSingular);
}

/** In a row of values under a row of as many of the template's words, the word above. The two rows may share one element. */
function wordAbove({ scope }: Sighting, { owner }: Unit): string | undefined {
  const { tree } = scope;
  let cell = owner;
  while (cell > scope.node && childrenOf(tree, parentOf(tree, cell)).length === 1) cell = parentOf(tree, cell);
  const row = parentOf(tree, cell);
  const cells = row > scope.node ? childrenOf(tree, row) : [];
  if (cells.length < 2 || cells.length > 2 * MOST_COLUMNS) return undefined;
  const [half, rows] = [cells.length / 2, childrenOf(tree, parentOf(tree, row))];
  const above = rows[rows.indexOf(row) - 1];
  const options: [number[], number[]][] = [
    [cells.slice(0, half), cells.slice(half)],
    [above === undefined ? [] : childrenOf(tree, above), cells],
  ];
  const isHeader = (node: number): boolean =>
    textsUnder(scope, node).every(({ own, node: text }) => own && !has(tree, text, CLICKABLE));
  const [words, values] =
    options.find(([some, own]) => some.length > 1 && some.length === own.length && some.every(isHeader)) ?? [];
  const word = words?.[values?.indexOf(cell) ?? -1];
  return word === undefined ? undefined : asName(joinTexts(textsUnder(scope, word)));
}

/** It is a link of its own, and not one of the texts of a card that is all one link. */
function isOwnLink({ scope, piece }: Sighting, unit: Unit): boolean {
  let link = piece.at;
  while (link > scope.node && !scope.tree.links.has(link)) link = parentOf(scope.tree, link);
  return isLinked(scope.tree, unit) && link > scope.node && textsUnder(scope, link).length <= piece.texts.length;
}

/** The word in `A. Writer (Author)`. */
function roleIn({ piece }: Sighting, { tail }: Unit): string | undefined {
  const text = tail?.line === piece.units[0]?.texts[0]?.line ? `${piece.text} ${tail?.text}` : piece.text;
  const word = /\((\p{L}+)\)/u.exec(text)?.[1]?.toLowerCase();
  return word && FIELD_WORDS.has(word) ? inWords(word) : undefined;
}

/** A class may be that of a block around the value, and says "description" of any small print. */
function mayHold(name: string, texts: readonly string[]): boolean {
  if (name === 'Description') return mean(texts, (text) => text.match(/\p{L}+/gu)?.length ?? 0) >= DESCRIPTION_WORDS;
  const needed = COUNTING_FIELD.test(name) ? /[\p{N}\p{S}]/u : WORDED_FIELD.test(name) ? /\p{L}/u : /^/;
  return share(texts, (text) => needed.test(text)) >= 0.3;
}

/** `1/10` on one record and `1/4` on the next count its photos. */
const isCounter = (texts: readonly string[]): boolean => texts.every((text) => /^1 ?\//.test(text));

/** `stated` gives the name that a page's embedded data has for a text. */
export function namesFor(all: readonly Sighting[], stated?: (sighting: Sighting) => string | undefined): Naming[] {
  const sightings = all.filter((_, at) => at % Math.ceil(all.length / JUDGED) === 0);
  const texts = sightings.map(({ piece }) => piece.text);
  const said = (say: Say): string | undefined => usual(sightings, say);
  const tokens = (pick: (token: string) => string | undefined, spare?: number): string | undefined =>
    said((one) => tokensAround(one, spare).map(pick).find(Boolean));
  const isOnLine = ({ scope }: Sighting, { lead, texts: [first] }: Unit): boolean =>
    lead !== undefined && lead.line === first?.line && !has(scope.tree, lead.node, CLICKABLE);
  const lead = said((one, unit) => (isOnLine(one, unit) ? asName(unit.lead?.text) : undefined));
  const type = said(({ scope, piece }) => {
    const own = valueType(piece.text) ?? BY_SIGNS.find(([, signs]) => signs.test(piece.text))?.[0];
    return own === 'Price' && has(scope.tree, piece.at, STRUCK) ? 'Former price' : own;
  });
  const fitting = (name: string | undefined): string | undefined => (name && mayHold(name, texts) ? name : undefined);
  const field = fitting(tokens(fieldWord));
  const level = mean(sightings, ({ scope, piece }) => levelOf(scope.tree, piece.at));
  const isHeading = ({ scope }: Sighting, text: Text | undefined): boolean => has(scope.tree, text?.node ?? 0, HEADING);
  const sure = [
    said((_, unit) => (unit.lead && endsInColon(unit.lead) ? asName(unit.lead.text) : undefined)),
    tokens((token) => (token[0] === '@' ? inWords(token.split('/').at(-1) ?? '') : undefined)),
    said(wordAbove),
    lead && lead.length > 4 ? lead : undefined,
    said((one, unit) =>
      isBeside(one, unit.lead) && !isOnLine(one, unit) && !type && level > 6 ? asName(unit.lead?.text) : undefined,
    ),
    said(roleIn),
    said((one, { tail }) =>
      /^\W?\d\S*( \S{1,3})?$/.test(one.piece.text) && isBeside(one, tail) && (tail?.text.length ?? 0) > 2
        ? asName(tail?.text)
        : undefined,
    ),
    type && field?.toLowerCase().endsWith(type.toLowerCase())
      ? field
      : type === 'Rating' && isCounter(texts)
        ? undefined
        : type,
    said(
      ({ scope: { tree }, piece }) =>
        BY_TAG.get(tagOf(tree, parentOf(tree, piece.at))) ?? BY_TAG.get(tagOf(tree, blockOf(tree, piece.at))),
    ),
    field,
    stated && said(stated),
    fitting(tokens((token) => [fieldWord(token)].find((name) => name !== field && name !== 'Description'))),
    said(
      (one) =>
        [
          FIELD_WORDS.get(
            linkWords(one).findLast((word) => FIELD_WORDS.has(word) && !/^(name|title|type|url)$/.test(word)) ?? '',
          ),
        ].map((word) => word && inWords(word))[0],
    ),
    [sharedWords(texts)].find((words) => (words?.length ?? 0) > 3 || /\p{Lo}{2}/u.test(words ?? '')),
    lead,
  ];
  const unsure = [
    said((one, unit) => (isBeside(one, unit.lead) || isHeading(one, unit.lead) ? asName(unit.lead?.text) : undefined)),
    mean(texts, (text) => Math.max(...text.split('\n', JUDGED).map(({ length }) => length))) >= PROSE_LENGTH
      ? 'Description'
      : undefined,
    tokens(plainWords),
    said(({ piece }) => [roughType(piece.text)].find((rough) => rough === 'Date' || rough === 'Price')),
    sharedWords(texts),
    level < 4 ? 'Heading' : undefined,
    said((one, unit) =>
      isLinked(one.scope.tree, unit)
        ? linkWords(one)
            .map((word) => plainWords(`.${word}`))
            .findLast(Boolean)
        : undefined,
    ),
  ];
  const plain = texts.every((text) => !/\p{L}/u.test(text))
    ? 'Number'
    : said((one, unit) => (isOwnLink(one, unit) ? 'Link' : undefined));
  return unique([...sure, ...unsure, plain ?? 'Text'].flatMap((name) => name ?? [])).map((name) => ({
    name,
    sure: sure.includes(name),
  }));
}
