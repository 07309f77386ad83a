/** Which of the values with no label are the page's main facts, and which are doubtful and kept hidden. */

import { addIfNew, commonest, mean, share, tally, unique } from '../../base/collections.ts';
import type { Box, Run } from '../../page/flow.ts';
import { SUGGESTING } from '../../page/zones.ts';
import type { Aside } from '../../model/model.ts';
import { squeeze } from './find-subject.ts';
import type { Prospect } from './learn-places.ts';
import type { Sighted } from './name-place.ts';
import { isLinked } from './units.ts';

/** What a page is known to say, before its places are weighed. */
export interface Known {
  subject: string;
  /** Its labelled values, squeezed, by their labels. */
  values: Map<string, string>;
  /** The lines that those stand on. */
  lines: number[];
}

/** Two columns are one if they agree on this share of the pages. */
const SAME = 0.85;
/** A name that is cut short in one place is still the same name. */
const SAME_OPENING = 40;
const COMMON = 0.4;
const [LEAST_FOR_WORDING, STEADY_WORDS, MOST_WORDS] = [5, 4, 45];
/** In lines of text: how far from the title, or from a labelled value, a main fact may stand. */
const [ABOVE_TITLE, BELOW_TITLE, BESIDE_FACTS] = [3, 25, 3];
const [MOST_LINKS, PROSE_LENGTH] = [5, 200];

const firstRun = ({ units }: Sighted): Run => units[0]?.runs[0] as Run;
const usually = (prospect: Prospect, passes: (one: Sighted, page: number) => boolean, least = 0.5): boolean =>
  share([...prospect.sighted], ([page, one]) => passes(one, page)) > least;

export const levelOf = ({ sighted }: Prospect): number =>
  mean([...sighted.values()], (one) => firstRun(one).heading || 7);

export function furnitureAt(prospect: Prospect): Aside | undefined {
  const zone = commonest([...prospect.sighted.values()].map((one) => firstRun(one).zone));
  if (zone) return zone;
  if (usually(prospect, (one) => firstRun(one).panel !== undefined && one.text.length < PROSE_LENGTH)) return 'unseen';
  const suggested = ({ units: [unit] }: Sighted): boolean =>
    unit !== undefined && SUGGESTING.test((unit.lead ?? (isLinked(unit) ? unit.landmark : undefined))?.text ?? '');
  return usually(prospect, suggested) ? 'suggestions' : undefined;
}

const APPEAL =
  /^(buy|purchase|order|subscribe|sign|join|get|try|want|need|have|tell|help|write|add|enter|choose|select|email|send|follow|like) (an?|the|it|this|your|our|us|up|in|to|one|other|now)\b/i;

/** The site speaks to its reader, and names no fact. */
export const isAppeal = (label: string): boolean => APPEAL.test(label);

/** A sentence of the site's, with a name or a count filled in. */
export function isWording(texts: readonly string[]): boolean {
  const sentences = texts.filter(Boolean).map((text) => text.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? []);
  // Any prose has "the" and "of". A set phrase has them side by side.
  const pairsOf = (words: readonly string[]): string[] =>
    unique(words.slice(1).map((word, at) => `${words[at]} ${word}`));
  const pairs = [...tally(sentences.flatMap(pairsOf))].filter(([, count]) => count >= 0.8 * sentences.length);
  const phrased = new Set(pairs.flatMap(([pair]) => pair.split(' ')));
  const isSteady = (word: string): boolean => phrased.has(word) && /\p{L}/u.test(word);
  const [steady, all] = [
    mean(sentences, (words) => words.filter(isSteady).length),
    mean(sentences, ({ length }) => length),
  ];
  const measures =
    share(
      sentences.flat().filter((word) => !isSteady(word)),
      (word) => /\d/.test(word),
    ) > 0.7;
  const closed = share(texts, (text) => /\p{L}{4}[.!?]$/u.test(text)) > 0.5;
  return (
    sentences.length >= LEAST_FOR_WORDING &&
    all <= MOST_WORDS &&
    share(texts, (text) => text.split('\n').length > 3) < 0.5 &&
    steady >= STEADY_WORDS &&
    steady >= 0.55 * all &&
    (closed || !measures)
  );
}

/** The subject with fixed words around it, as in "Reviews of …". */
function echoesSubject(prospect: Prospect, pages: readonly Known[]): boolean {
  const rests = [...prospect.sighted].map(([page, { text }]) => {
    const [whole, subject] = [squeeze(text), squeeze(pages[page]?.subject ?? '')];
    return subject && whole.includes(subject) ? whole.replaceAll(subject, '').replace(/\d/g, '') : undefined;
  });
  const rest = commonest(rests);
  return rest !== undefined && rest !== '' && share(rests, (other) => other === rest) >= 0.7;
}

/** Sets `aside`, and gives the prospects that are not mere copies of others. */
export function weighPlaces(
  prospects: readonly Prospect[],
  pages: readonly Known[],
  labels: readonly string[],
): Prospect[] {
  const named = new Set(labels);
  const title = prospects.find((prospect) => prospect.title);
  const top = title ?? prospects.find((one) => !one.aside && levelOf(one) < 3);

  const isNear = (one: Sighted, page: number): boolean => {
    const at = ({ units }: Sighted): number => units[0]?.at ?? 0;
    const heading = top?.sighted.get(page);
    const [from, to] = [heading ? at(heading) : 0, at(one)];
    const between = one.view.runs
      .slice(Math.min(from, to), Math.max(from, to))
      .filter(({ image, zone, panel }) => !image && !zone && !panel);
    const distance = Math.sign(to - from) * unique(between.map(({ line }) => line)).length;
    const lines = pages[page]?.lines ?? [];
    return (
      (distance >= -ABOVE_TITLE && distance <= BELOW_TITLE) ||
      (!heading && lines.length === 0) ||
      lines.some((line) => Math.abs(line - firstRun(one).line) <= BESIDE_FACTS)
    );
  };
  /** The main part of a page is the smallest element around its title and most of its labelled values. */
  const isOutside = (one: Sighted, page: number): boolean => {
    const [heading, lines = []] = [top?.sighted.get(page), pages[page]?.lines];
    let main = heading && lines.length > 0 ? firstRun(heading).box : undefined;
    const holds = ({ from, to }: Box): boolean =>
      share(lines, (line) => one.view.at(from).line <= line && line <= one.view.at(to - 1).line) >= 0.5;
    while (main && !holds(main)) main = main.parent;
    const at = one.units[0]?.at ?? 0;
    return main !== undefined && (at < main.from || at >= main.to) && (one.units.some(isLinked) || at >= main.to);
  };
  const doubtOf = (prospect: Prospect): Aside | undefined => {
    const sure = prospect.namings[0]?.sure === true;
    const long = usually(prospect, ({ text }) => text.length >= PROSE_LENGTH);
    const linked = ({ units }: Sighted): boolean => share(units, isLinked) > 0.8;
    if (echoesSubject(prospect, pages) || isWording([...prospect.sighted.values()].map(({ text }) => text)))
      return 'wording';
    if (prospect.sighted.size < COMMON * pages.length && !sure) return 'rare';
    if (usually(prospect, (one) => linked(one) && one.units.length > MOST_LINKS)) return 'links';
    const first = addIfNew(named, prospect.namings[0]?.name ?? '');
    if (!sure && !long && usually(prospect, isOutside)) return 'remote';
    if (usually(prospect, isNear)) return undefined;
    return first && (sure || long) && !usually(prospect, linked) ? undefined : 'remote';
  };
  for (const prospect of prospects) if (prospect !== title) prospect.aside ??= doubtOf(prospect);

  const columns = unique(pages.flatMap(({ values }) => [...values.keys()])).map(
    (label) => (page: number) => pages[page]?.values.get(label),
  );
  columns.push((page) => squeeze(pages[page]?.subject ?? ''));
  const weight = (one: Prospect): number =>
    (one === title ? 4 : 0) + (one.aside ? 0 : 2) + one.sighted.size / pages.length + (one.namings[0]?.sure ? 0.05 : 0);
  const kept = new Set<Prospect>();
  for (const prospect of prospects.toSorted((a, b) => weight(b) - weight(a))) {
    const texts = new Map([...prospect.sighted].map(([page, { text }]) => [page, squeeze(text)]));
    const agrees = (least: number, length: number): boolean =>
      prospect !== title &&
      columns.some(
        (valueOn) =>
          share([...texts], ([page, text]) => text.slice(0, length) === valueOn(page)?.slice(0, length)) >= least,
      );
    if (agrees(1, Infinity)) continue;
    if (agrees(SAME, usually(prospect, ({ text }) => text.length < PROSE_LENGTH) ? SAME_OPENING : Infinity))
      prospect.aside ??= 'copy';
    kept.add(prospect);
    columns.push((page) => texts.get(page));
  }
  return prospects.filter((prospect) => kept.has(prospect));
}
