/** Cuts the text that no label has into units: lines, and the parts of a line that are set apart. */

import { BAR, blockOf, boxAround, joinRuns, type Box, type Run } from '../../page/flow.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Template } from './rules.ts';
import { endsInColon, hasWords, keyOf, type View } from './view.ts';

export interface Unit {
  runs: Run[];
  box: Box;
  slot: string;
  /** The last landmark before it. */
  landmark: Run | undefined;
  /** Fixed text right before it, and right after it. */
  lead: Run | undefined;
  tail: Run | undefined;
  /** Its index among the page's runs. */
  at: number;
}

const SENTENCE_LENGTH = 160;
const UNIT_OF_MEASURE = /^[\p{Ll}°%/][^:]{0,11}$|^\p{Lu}{1,3}\p{Ll}?$/u;
const FLOWING = /^(p|ul|ol|li|blockquote|h[2-6]|center|pre)$/;
const OPENING = /^[-−–+<>≤≥~±(["“'#]$/;
const MOST_COUNTS = 12;
const DASH = /^[-–—]$/;

const isPunctuation = ({ text }: Run): boolean => !/[\p{L}\p{N}\p{Sc}%]/u.test(text);
export const textOfUnit = (unit: Unit): string => joinRuns(unit.runs);
export const isLinked = ({ runs }: Unit): boolean =>
  runs.every((run) => run.clickable || !/\p{L}/u.test(run.text)) && runs.some((run) => run.clickable);

/** The element that paragraphs and lists flow in. */
export function containerOf(view: View, box: Box): Box {
  const flows = !view.slots.isNamed(box) && (!box.block || FLOWING.test(box.tag));
  return flows && box.parent && box !== view.root ? containerOf(view, box.parent) : box;
}

/** The slot of the running text that a run is part of, if it is. */
export function proseSlotOf(view: View, run: Run, { prose, unmixed }: Template): string | undefined {
  if (prose.length === 0 || setOf(unmixed).has(view.slots.place(run.box))) return undefined;
  for (let box: Box | undefined = blockOf(run.box); box; box = box.parent) {
    const slot = view.slots.place(box);
    if (setOf(prose).has(slot) && containerOf(view, box) === box) return slot;
    if (view.slots.isNamed(box) || box.depth <= view.root.depth || box.tag === 'h1' || setOf(unmixed).has(slot)) break;
  }
  return undefined;
}

/** A tick and a cross have different classes, and so are known by what they stand in. */
export const signSlot = (view: View, { box }: Run): string => `${view.slots.place(box.parent ?? box)} ${box.tag}`;

export function isSign(view: View, run: Run, { signs }: Template): boolean {
  return run.image && signs.length > 0 && setOf(signs).has(signSlot(view, run));
}

/** A label is known by its words if it has a colon, and otherwise by its slot too. */
export const leadKey = (view: View, run: Run): string =>
  endsInColon(run) ? keyOf(run) : `${keyOf(run)} in ${view.slots.place(run.box)}`;

const isCount = ({ text }: Run): boolean => /^\W?\d[\d.,]*\s?\S{0,3}$/.test(text);
const isWord = ({ text }: Run): boolean => /^\p{L}[^:]{1,30}$/u.test(text);

/** The run is a word in an element where numbers and words take turns, a number first: "4 Followers 23 Posts". */
export function followsItsCount(view: View, at: number): boolean {
  if (at <= view.from || !isCount(view.at(at - 1))) return false;
  const { from, to } = boxAround(view.at(at).box, at - 1);
  const runs = to - from >= 4 && to - from <= 2 * MOST_COUNTS ? view.runs.slice(from, to) : [];
  return runs.length % 2 === 0 && runs.length > 0 && runs.every((run, place) => (place % 2 ? isWord : isCount)(run));
}

/** The folded word that stands under or after a number to say what it counts, as in "3" and "Bedrooms". */
export function countedWord(view: View, at: number): string | undefined {
  const [number, word] = [view.runs[at - 1], view.runs[at]];
  if (!number || !word || at <= view.from || word.box === number.box || word.clickable || word.image) return undefined;
  if (!isCount(number) || !isWord(word)) return undefined;
  const { from, to } = boxAround(word.box, at - 1);
  const alone = view.runs.slice(from, Math.min(to, from + 5)).filter(({ image }) => !image).length === 2;
  return alone || followsItsCount(view, at) ? keyOf(word).replace(/s$/, '') : undefined;
}

/** `$`, `12` and `.99` in three elements are one value. */
function isGlued(left: Run, right: Run): boolean {
  if (right.spaced) return /^\p{Sc}$/u.test(left.text) || /^[\p{Sc}%]$/u.test(right.text);
  if (/^[-−–+<>≤≥~±]$/.test(left.text) && /^[\d.\p{Sc}]/u.test(right.text)) return true;
  return /[\p{Sc}^(]$|(^|\d)[.,]$/u.test(left.text) || /^(?:[%^)]|[.,]\d|[.,\p{Sc}]$)/u.test(right.text);
}

/** The nearest element of a run that is a block, or that the template dresses. */
function ownerOf(view: View, box: Box): Box {
  const owns = box.block || box === view.root || view.slots.tokensOf(box).length > 0;
  return owns || !box.parent ? box : ownerOf(view, box.parent);
}

/** The runs of one line, in the stretches that are each one value. */
function cutLine(view: View, line: readonly Run[], isFixed: (run: Run) => boolean): Run[][] {
  const [first] = line;
  if (!first || line.length === 1) return first ? [[first]] : [];
  const block = blockOf(first.box);
  const bare = line.flatMap((run, at) => (run.box === block && hasWords(run) && !isFixed(run) ? at : []));
  const sentence = line.reduce((length, { text }) => length + text.length, 0) > SENTENCE_LENGTH && bare.length > 0;
  const breaks = (run: Run): boolean =>
    BAR.test(run.text) ||
    run.image ||
    (isFixed(run) && hasWords(run)) ||
    (DASH.test(run.text) && run.spaced && !sentence && run.heading === 0);
  const parts: Run[][] = [];
  line.forEach((run, at) => {
    const last = line[at - 1];
    const inSentence = sentence || (at > (bare[0] ?? Infinity) && at <= (bare.at(-1) ?? 0));
    const spans = last?.box !== run.box && last?.box.tag === 'span' && run.box.tag === 'span';
    const dressedApart = last && !inSentence && (spans || ownerOf(view, last.box) !== ownerOf(view, run.box));
    if (!last || ((breaks(last) || breaks(run) || dressedApart) && !isGlued(last, run))) parts.push([run]);
    else parts.at(-1)?.push(run);
  });
  return parts;
}

function makeUnit(
  view: View,
  given: readonly Run[],
  from: number,
  prose: string | undefined,
  landmark: Run | undefined,
  lead: Run | undefined,
): Unit {
  const start = given.findIndex((run) => !isPunctuation(run) || (OPENING.test(run.text) && !given[1]?.spaced));
  const runs = given.slice(start, given.findLastIndex(({ text }) => !/^[-–,;:/>»(]$/.test(text)) + 1);
  const first = runs[0] as Run;
  const at = view.runs.indexOf(first, from);
  // A sign or brackets around a number's element do not make it another value.
  const [opening = first, closing = first] = [
    runs.find((run) => !isPunctuation(run)),
    runs.findLast((run) => !isPunctuation(run)),
  ];
  const box = ownerOf(view, boxAround(opening.box, view.runs.indexOf(closing, at)));
  const isAll = (passes: (run: Run) => boolean): boolean =>
    !view.slots.isNamed(box) && first.heading === 0 && runs.every(passes);
  const look = first.image
    ? '/img'
    : isAll(({ bold }) => bold)
      ? '/b'
      : isAll((run) => /^(i|em)$/.test(run.box.tag))
        ? '/i'
        : '';
  return { runs, box, slot: prose ?? view.slots.place(box) + look, landmark, lead, tail: undefined, at };
}

export function unitsOf(view: View, template: Template): Unit[] {
  const isLead = (run: Run): boolean => template.leads.length > 0 && setOf(template.leads).has(leadKey(view, run));
  const counted = new Set<Run>();
  const isFixed = (run: Run): boolean => isLead(run) || counted.has(run) || setOf(template.fixed).has(view.markOf(run));
  const isRead = (run: Run): boolean =>
    !view.taken.has(run) && (run.image ? isSign(view, run, template) : !view.passed.has(run));
  const units: Unit[] = [];
  let [landmark, lead]: (Run | undefined)[] = [];
  /** A heading that only some pages have is a landmark for what stands under it, and no farther. */
  let section: { heading: Run; to: number } | undefined;
  const pass = (run: Run, next: number): void => {
    if (setOf(template.landmarks).has(keyOf(run))) [landmark, section] = [run, undefined];
    else if (run.heading > 0 && (view.taken.has(run) || isFixed(run)))
      section = { heading: run, to: boxAround(run.box, next).to };
  };

  for (let [from, to] = [view.from, view.from]; from < view.to; from = to) {
    for (; to < view.to && view.at(to).line === view.at(from).line; to++) {
      if (template.tails.length > 0 && setOf(template.tails).has(countedWord(view, to) ?? '')) counted.add(view.at(to));
      if (!view.taken.has(view.at(to))) continue;
      pass(view.at(to), to + 1);
      lead = view.at(to).heading > 0 ? view.at(to) : undefined;
    }
    const line = view.runs.slice(from, to).filter(isRead);
    const [opening] = line;
    const prose = opening && proseSlotOf(view, opening, template);
    const whole = prose !== undefined && opening !== undefined && !isLead(opening);
    let cursor = from;
    for (const runs of whole ? [line] : cutLine(view, line, isFixed)) {
      cursor = view.runs.indexOf(runs[0] as Run, cursor);
      const before = units.at(-1);
      if (runs.every(isPunctuation)) continue;
      if (runs.some((run) => !isFixed(run) && !isPunctuation(run))) {
        // Fixed words between two values of a line open the second.
        if (
          before &&
          before.tail === lead &&
          lead?.line === runs[0]?.line &&
          !counted.has(lead as Run) &&
          /^\p{Lu}\p{Ll}{3}/u.test(lead?.text ?? '')
        )
          before.tail = undefined;
        units.push(
          makeUnit(view, runs, cursor, prose, section && cursor < section.to ? section.heading : landmark, lead),
        );
        lead = undefined;
        continue;
      }
      for (const run of runs) pass(run, to);
      lead = counted.has(runs[0] as Run) ? undefined : runs.find(hasWords);
      if (before && view.next(before.at + before.runs.length) === cursor) before.tail ??= runs[0];
    }
  }
  return units;
}

/** A number keeps the unit of measure that is written after it. */
function withMeasure({ runs, tail }: Unit): Run[] {
  const last = runs.at(-1);
  const follows = tail && last && tail.line === last.line && tail.spaced && !tail.clickable && /\d$/.test(last.text);
  return follows && UNIT_OF_MEASURE.test(tail.text) ? [...runs, tail] : runs;
}

/** The runs of a value. What parts two units of one line, such as a comma, stays between them. */
export function runsOf(view: View, units: readonly Unit[]): Run[] {
  return units.flatMap((unit, number) => {
    const before = units[number - 1];
    const sameLine = before !== undefined && before.runs[0]?.line === unit.runs[0]?.line;
    const gap = sameLine
      ? view.runs.slice(before.at + before.runs.length, Math.min(unit.at, before.at + before.runs.length + 3))
      : [];
    const between = gap.length <= 2 && gap.every(isPunctuation) ? gap : [];
    const [first, ...rest] = withMeasure(unit) as [Run, ...Run[]];
    // Two that nothing parts get a line each.
    const line = first.line + (sameLine && between.length === 0 ? number / units.length : 0);
    return [...between, ...[first, ...rest].map((run) => (line === first.line ? run : { ...run, line }))];
  });
}
