/** From a few examples to the finders of a column, in the manner of Flash Fill and FlashExtract. */

import { groupBy, maxBy, share, unique, uniqueBy } from '../base/collections.ts';
import { isOfTheFile, type Example, type Finder, type Part, type Source } from '../model/taught.ts';
import { find, findWhole, isSearch, partOf, type Found } from './find.ts';
import { isSame } from './locate.ts';
import { partsFor } from './part-candidates.ts';
import { rank, weigh, type Candidate, type Sample } from './rank-finders.ts';
import type { Scope } from './scopes.ts';
import { occurrencesOf, otherSources, sourcesAt } from './source-candidates.ts';

export interface Lesson extends Sample {
  /** By the place of their scopes in the sample. */
  examples: Map<number, Example>;
  set: string;
  /** The columns that it must not build on: its own, and those that were taught later. */
  own: ReadonlySet<string>;
}

/** Why there are no finders: an example is not on its page, or does not go with the others. */
export interface Refusal {
  because: 'not-found' | 'contradiction';
  example: Example;
}

/** Words that are no label mark a value only if this share of the pages have them. */
const STEADY = 0.4;
/** A finder fills the gaps of a better one if it agrees with this share of the other's values, and never disagrees. */
const [AGREEING, LEAST_WORTH, MOST_FALLBACKS] = [0.5, 0.3, 2];
const MOST_SEARCHES = 2;
/** The last examples are taken one by one, so that each disturbs little of what the earlier ones found. */
const REPLAYED = 3;
/** Two words, which end in no colon as a label would, on at least so many pages. */
const [OPENING, LEAST_FOR_AN_OPENING] = [/^\p{L}+ \p{L}+ /u, 5];

const textsOf = (found: readonly (Found | undefined)[]): string => found.map((one) => one?.text ?? '').join('\0');
const isRight = (found: Found | undefined, { text }: Example): boolean =>
  found ? isSame(found.text, text) : text === '';
const isWordBound = (part: Part | undefined): boolean =>
  part !== undefined &&
  'after' in part &&
  part.after?.optional !== true &&
  part.after?.nth === 0 &&
  /\p{L}{2}/u.test(part.after.text);

/** A finder that only fits the words around one example has learned nothing. */
function isSteady({ finder: { source }, found, origin }: Candidate, scopes: readonly Scope[]): boolean {
  if (source.from !== 'page' || !/^(after|before|under)/.test(source.by)) return true;
  const label = scopes[origin]?.marks.labelBefore(found[origin]?.index ?? 0);
  const byLabel = label !== undefined && (source.by === 'after 1' || source.by === 'after in markup');
  const pages = new Set(found.flatMap((one, at) => (one ? scopes[at]?.page : []))).size;
  return byLabel ? pages > 1 || /[:：]$/.test(label) : pages > 1 && share(found, Boolean) >= STEADY;
}

/** Sources that find the same whole texts are cut into the same parts, and only the most trusted of them is kept. */
function candidatesFrom(origin: number, example: Example, lesson: Lesson): Candidate[] {
  const { scopes, set, own } = lesson;
  const home = scopes[origin] as Scope;
  const sources = [
    ...otherSources(home, example, set, own),
    ...occurrencesOf(home, example).flatMap((one) => sourcesAt(home, one)),
  ];
  const made = (finder: Finder, found: Candidate['found'], support = 1): Candidate => {
    const candidate = { finder, found, origin, worths: [], score: 0, support };
    weigh(candidate, lesson);
    return candidate;
  };
  const [searching = [], placed = []] = [true, false].map((wanted) =>
    sources.filter((source) => isSearch({ source }) === wanted),
  );
  const wholes = placed
    .flatMap((source) =>
      findWhole(home, source)
        ? made(
            { source },
            scopes.map((scope) => findWhole(scope, source)),
          )
        : [],
    )
    .filter((candidate) => scopes.length === 1 || isSteady(candidate, scopes));
  const parted = groupsOfEqual(wholes).flatMap((same) => {
    const [
      {
        finder: { source },
        found,
      },
      support,
    ] = [bestOf(same), unique(same.map(({ finder }) => familyOf(finder.source))).length];
    return partsFor(found[origin]?.text ?? '', example.text).map((part) =>
      made(
        { source, part },
        found.map((one) => partOf(one, { part })),
        support,
      ),
    );
  });
  return [
    ...parted,
    ...searchesFor(searching, wholes, example).map((finder) =>
      made(
        finder,
        scopes.map((scope) => find(scope, finder)),
      ),
    ),
  ].filter(({ found }) => found[origin]);
}

/** Looking through a whole page is slow, and worth it only for a value that has its label in its own text. */
function searchesFor(sources: readonly Source[], wholes: readonly Candidate[], { text }: Example): Finder[] {
  const source = sources.find((one) => one.from === 'page' && one.extent === 'text');
  const holders = wholes.flatMap(({ finder, found, origin }) =>
    finder.source.from === 'page' && finder.source.extent === 'text' ? (found[origin]?.text ?? []) : [],
  );
  const parts = uniqueBy(holders, String).flatMap((holder) =>
    partsFor(holder, text).filter(isWordBound).slice(0, MOST_SEARCHES),
  );
  return source ? parts.slice(0, 2 * MOST_SEARCHES).map((part) => ({ source, part })) : [];
}

function groupsOfEqual(candidates: readonly Candidate[]): Candidate[][] {
  return [...groupBy(candidates, ({ finder, found }) => `${isOfTheFile(finder)} ${textsOf(found)}`).values()];
}

const bestOf = (same: readonly Candidate[]): Candidate => maxBy(same, ({ score }) => score) as Candidate;
/** Landmarks of one family, such as the markup at several depths, are no separate witnesses. */
const familyOf = (source: Source): string => (source.from === 'page' ? source.by.replace(/ .*/, '') : source.from);
const foundBy = (chosen: readonly Candidate[]): Candidate['found'] =>
  (chosen[0]?.found ?? []).map((_, at) => chosen.find(({ found }) => found[at])?.found[at]);

/** Each step takes the finder that is right on most of the examples that are left, and wrong on none of them. */
function cover(ranked: readonly Candidate[], examples: Lesson['examples']): Candidate[] | undefined {
  const [chosen, left] = [[] as Candidate[], new Map(examples)];
  while ([...left.values()].some(({ text }) => text !== '')) {
    const rightOn = ({ found }: Candidate): number[] =>
      [...left].flatMap(([at, example]) => (found[at] && isRight(found[at], example) ? at : []));
    const isWrong = ({ found }: Candidate): boolean =>
      [...left].some(([at, example]) => found[at] && !isRight(found[at], example));
    const fits = (one: Candidate): boolean =>
      !isWrong(one) && rightOn(one).length > 0 && (chosen.length === 0 || !isOfTheFile(one.finder));
    const options = ranked.filter(
      (one) => fits(one) && (!isOfTheFile(one.finder) || rightOn(one).length === left.size),
    );
    const next = maxBy(options, (one) => rightOn(one).length + one.score);
    if (!next) return undefined;
    for (const at of rightOn(next)) left.delete(at);
    chosen.push(next);
  }
  return chosen;
}

/** For pages on which the value has other markup, or stands only in another place. */
function withFallbacks(chosen: Candidate[], ranked: readonly Candidate[], examples: Lesson['examples']): Candidate[] {
  const all = [...chosen];
  for (const candidate of chosen.some(({ finder }) => isOfTheFile(finder)) ? [] : ranked) {
    const known = foundBy(all);
    const shared = known.flatMap((one, at) =>
      one && candidate.found[at] ? one.text === candidate.found[at].text : [],
    );
    const gaps = known.flatMap((one, at) => (!one && candidate.found[at] ? at : []));
    const agrees = shared.every(Boolean) && shared.length >= Math.max(2, AGREEING * known.filter(Boolean).length);
    const isSound =
      gaps.length > 0 && gaps.every((at) => !examples.has(at) && (candidate.worths[at] as number) >= LEAST_WORTH);
    if (agrees && isSound && !isOfTheFile(candidate.finder) && all.length < chosen.length + MOST_FALLBACKS)
      all.push(candidate);
  }
  return all;
}

function choose(
  candidates: readonly Candidate[],
  examples: Lesson['examples'],
  standing?: Candidate['found'],
): Candidate[] | undefined {
  const own = groupsOfEqual(candidates.filter(({ origin }) => examples.has(origin)));
  const all = own.map((same) => ({ ...bestOf(same), support: Math.max(...same.map(({ support }) => support)) }));
  const isFaultless = ({ found }: Candidate): boolean =>
    [...examples].every(([at, example]) => isRight(found[at], example));
  // Finders that an example has shown to be wrong have no say among those that are right on all.
  const ranked = [true, false].flatMap((wanted) =>
    rank(
      all.filter((one) => isFaultless(one) === wanted),
      standing,
    ),
  );
  const chosen = cover(ranked, examples);
  return chosen && withFallbacks(chosen, ranked, examples);
}

/** Where a value is part of a sentence that opens alike on all pages, a later page's other sentence is not taken for it. */
function withOpening({ finder, found }: Candidate, scopes: readonly Scope[]): Finder {
  const openings = found.flatMap((one, at) => {
    const whole = (one && findWhole(scopes[at] as Scope, finder.source)?.text) ?? '';
    return one ? (OPENING.exec(whole.slice(0, Math.max(0, whole.indexOf(one.text))))?.[0] ?? '') : [];
  });
  const [opening] = openings;
  const isUsual = opening && openings.length >= LEAST_FOR_AN_OPENING && openings.every((own) => own === opening);
  return isUsual && !isOfTheFile(finder) ? { ...finder, opening } : finder;
}

export function learnFinders(lesson: Lesson): Finder[] | Refusal {
  const examples = [...lesson.examples];
  const each = examples.flatMap(([at, example]) =>
    example.text === '' ? [] : { example, candidates: candidatesFrom(at, example, lesson) },
  );
  const missing = each.find(({ candidates }) => candidates.length === 0);
  if (missing) return { because: 'not-found', example: missing.example };
  const candidates = each.flatMap((one) => one.candidates);
  let chosen: Candidate[] | undefined;
  for (let count = Math.max(1, examples.length - REPLAYED); count <= examples.length; count++)
    chosen = choose(candidates, new Map(examples.slice(0, count)), chosen?.length ? foundBy(chosen) : undefined);
  return (
    chosen?.map((one) => withOpening(one, lesson.scopes)) ?? {
      because: 'contradiction',
      example: examples.at(-1)?.[1] as Example,
    }
  );
}
