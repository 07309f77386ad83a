/** The ways to say which part of a text an example is. Siblings then show which of them was meant. */

import { unique, uniqueBy } from '../base/collections.ts';
import { matchesOf, placesOf, shapeOf, takePart } from '../model/take-part.ts';
import { FORMS, type Bound, type Part } from '../model/taught.ts';
import { spansOf, type Span } from './locate.ts';

/** Nobody counts further than this from either end. */
const FARTHEST = 4;
const [LONGEST_BOUND, LONGEST_SHAPE] = [40, 16];

/** The signs next to a value, alone and with the word beyond them, and all that stands there if it is short. */
function boundTexts(side: string, patterns: readonly RegExp[]): string[] {
  const texts = [...patterns.map((pattern) => pattern.exec(side)?.[0] ?? ''), side];
  return unique(texts.filter((text) => text !== '' && text.length <= LONGEST_BOUND && !/\d/.test(text)));
}

const BEFORE_VALUE = [/[^\p{L}\p{N}]+$/u, /[^\p{L}\p{N}\s]\s*$/u, /\s$/, /\p{L}+[^\p{L}\p{N}]*$/u, /\p{Lo}$/u];
const AFTER_VALUE = [/^[^\p{L}\p{N}]+/u, /^\s*[^\p{L}\p{N}\s]/u, /^\s/, /^[^\p{L}\p{N}]*\p{L}+/u, /^\p{Lo}/u];

function counted(index: number, length: number): number[] {
  return index < 0 ? [] : [index, index - length].filter((nth) => Math.abs(nth) <= FARTHEST);
}

function boundsAt(text: string, sought: string, place: number): Bound[] {
  const places = placesOf(text, sought);
  return counted(places.indexOf(place), places.length).flatMap((nth) => [
    { text: sought, nth },
    ...(nth === 0 || nth === -1 ? [{ text: sought, nth, optional: true }] : []),
  ]);
}

function betweenBounds(text: string, [from, to]: Span): Part[] {
  const [head, tail] = [text.slice(0, from), text.slice(to)];
  const afters =
    from === 0
      ? [undefined]
      : boundTexts(head, BEFORE_VALUE).flatMap((sought) => boundsAt(text, sought, from - sought.length));
  const befores =
    tail === ''
      ? [undefined]
      : boundTexts(tail, AFTER_VALUE).flatMap((sought) => boundsAt(text.slice(from), sought, to - from));
  return afters.flatMap((after) => befores.map((before) => ({ after, before })));
}

function byForm(text: string, [from, to]: Span): Part[] {
  const shape = shapeOf(text.slice(from, to));
  const sorts = [
    ...FORMS.map((form) => ({ form })),
    ...(shape.includes('0') && shape.length <= LONGEST_SHAPE ? [{ shape }] : []),
  ];
  return sorts.flatMap((sort) => {
    const matches = matchesOf(text, sort);
    const index = matches.findIndex((match) => match.index === from && match[0].length === to - from);
    return counted(index, matches.length).map((nth) => ({ ...sort, nth }));
  });
}

/** Nothing among them stands for the whole text. There are none if the text lacks the example. */
export function partsFor(text: string, example: string): (Part | undefined)[] {
  const parts = spansOf(text, example).flatMap((span): (Part | undefined)[] => {
    const own = text.slice(...span);
    if (own === text) return [undefined];
    return [...betweenBounds(text, span), ...byForm(text, span)].filter((part) => takePart(text, part) === own);
  });
  return uniqueBy(parts, (part) => JSON.stringify(part));
}
