/** Cuts the text that no label has into pieces, each with a key that says where it stands. */

import { getOrInsert, groupBy } from '../../collections.ts';
import { BAR, blockOf, boxAround, joinRuns, type Box, type Run } from '../../page/flow.ts';
import { mapOf, setOf } from '../apply/known-sets.ts';
import type { Template } from './rules.ts';
import { kindOf } from './value-kinds.ts';
import { endsInColon, hasWords, keyOf, type View } from './view.ts';

/** A line, or a part of one that has an element to itself. */
export interface Unit {
  runs: Run[];
  box: Box;
  slot: string;
  /** The last landmark before it. */
  landmark: string;
  /** Fixed text right before it, and right after it. */
  lead: Run | undefined;
  tail: Run | undefined;
  /** Its index among the page's runs. */
  at: number;
}

const SENTENCE_LENGTH = 160;
const UNIT_LENGTH = 12;
const FLOWING = /^(p|ul|ol|li|blockquote|h[2-6]|center|pre)$/;
const isPunctuation = ({ text }: Run): boolean => !/[\p{L}\p{N}\p{Sc}%]/u.test(text);

/** The element that paragraphs and lists flow in. */
export function containerOf(view: View, box: Box): Box {
  const flows = !view.slots.isNamed(box) && (!box.block || FLOWING.test(box.tag));
  return flows && box.parent && box !== view.root ? containerOf(view, box.parent) : box;
}

/** The slot of the running text that a run is part of, if it is. */
export function proseSlotOf(view: View, run: Run, { prose, unmixed }: Template): string | undefined {
  for (let box: Box | undefined = blockOf(run.box); box && prose.length > 0; box = box.parent) {
    const slot = view.slots.place(box);
    if (setOf(prose).has(slot) && containerOf(view, box) === box) return slot;
    if (view.slots.isNamed(box) || box.depth <= view.root.depth || box.tag === 'h1' || setOf(unmixed).has(slot)) break;
  }
  return undefined;
}

/** `$`, `12` and `.99` in three elements are one value. */
function isGlued(left: Run, right: Run): boolean {
  if (right.spaced) return /^\p{Sc}$/u.test(left.text) || /^[\p{Sc}%]$/u.test(right.text);
  return /[\p{Sc}^(]$|(^|\d)[.,]$/u.test(left.text) || /^(?:[%^)\p{Sc}]|[.,]\d|[.,]$)/u.test(right.text);
}

/** The nearest element of a run that is a block, or that the template dresses. */
function ownerOf(view: View, box: Box): Box {
  return box.block || !box.parent || box === view.root || view.slots.tokensOf(box).length > 0
    ? box
    : ownerOf(view, box.parent);
}

/** The runs of one line, in the stretches that are each one value. */
function cutLine(view: View, line: readonly Run[], isFixed: (run: Run) => boolean): Run[][] {
  const [first] = line;
  if (!first || line.length === 1) return [[...line]];
  const block = blockOf(first.box);
  const bare = line.flatMap((run, at) => (run.box === block && hasWords(run) && !isFixed(run) ? at : []));
  const sentence = line.reduce((length, { text }) => length + text.length, 0) > SENTENCE_LENGTH && bare.length > 0;
  const parts: Run[][] = [];
  line.forEach((run, at) => {
    const last = line[at - 1];
    const amid = at > (bare[0] ?? Infinity) && at <= (bare.at(-1) ?? 0);
    const breaks = (one: Run): boolean => BAR.test(one.text) || (isFixed(one) && hasWords(one));
    const spans = last && last.box !== run.box && last.box.tag === 'span' && run.box.tag === 'span';
    const apart =
      last &&
      (breaks(last) ||
        breaks(run) ||
        (!amid && !sentence && (spans || ownerOf(view, last.box) !== ownerOf(view, run.box))));
    if (!last || (apart && !isGlued(last, run))) parts.push([run]);
    else parts.at(-1)?.push(run);
  });
  return parts;
}

export function unitsOf(view: View, template: Template): Unit[] {
  const isLead = (run: Run): boolean => endsInColon(run) && setOf(template.leads).has(keyOf(run));
  const isFixed = (run: Run): boolean => isLead(run) || setOf(template.fixed).has(view.markOf(run));
  const units: Unit[] = [];
  let landmark = '';
  let lead: Run | undefined;
  const pass = (run: Run): void => {
    if (setOf(template.landmarks).has(keyOf(run))) landmark = keyOf(run);
  };
  for (let [from, to] = [view.from, view.from]; from < view.to; from = to) {
    while (to < view.to && view.at(to).line === view.at(from).line) to++;
    for (let index = from; index < to; index++)
      if (view.taken.has(view.at(index))) [lead] = [pass(view.at(index)) ?? undefined];
    const line = view.free({ from, to }).filter(({ image }) => !image);
    const prose = line[0] && proseSlotOf(view, line[0], template);
    const whole =
      prose !== undefined && !line.slice(0, 1).every((run) => isFixed(run) && (line.length === 1 || isLead(run)));
    for (const runs of line.length === 0 ? [] : whole ? [line] : cutLine(view, line, isFixed)) {
      const [first, last, before] = [runs[0] as Run, runs.at(-1) as Run, units.at(-1)];
      if (runs.every(isPunctuation)) continue;
      if (runs.every((run) => isFixed(run) || isPunctuation(run))) {
        runs.forEach(pass);
        lead = runs.find(hasWords);
        if (before && !before.tail && view.next(before.at + before.runs.length) === view.runs.indexOf(first, from))
          before.tail = first;
        continue;
      }
      while (isPunctuation(runs[0] as Run) && !/^[-−+(["“'#<]$/.test(runs[0]?.text ?? '')) runs.shift();
      while (/^[-–,;:/>»(]$/.test(runs.at(-1)?.text ?? '')) runs.pop();
      const at = view.runs.indexOf(runs[0] as Run, from);
      const box = ownerOf(view, boxAround((runs[0] as Run).box, view.runs.indexOf(runs.at(-1) ?? last, at)));
      const bold = !view.slots.isNamed(box) && first.heading === 0 && runs.every((run) => run.bold) ? '/b' : '';
      units.push({ runs, box, slot: prose ?? view.slots.place(box) + bold, landmark, lead, tail: undefined, at });
      lead = undefined;
    }
  }
  return units;
}

/** A number keeps the unit that is written after it. */
function withUnit({ runs, tail }: Unit): Run[] {
  const last = runs.at(-1);
  const isUnit = tail && last && tail.line === last.line && tail.text.length <= UNIT_LENGTH && /\d$/.test(last.text);
  return isUnit && !tail.clickable && !endsInColon(tail) ? [...runs, tail] : runs;
}

/** The runs of a value. What parts two units of one line, such as a comma, stays between them. */
export function runsOf(view: View, units: readonly Unit[]): Run[] {
  return units.flatMap((unit, number) => {
    const before = units[number - 1];
    const between =
      before && before.runs[0]?.line === unit.runs[0]?.line
        ? view.runs.slice(before.at + before.runs.length, unit.at)
        : [];
    const [first, ...rest] = units.length === 1 ? withUnit(unit) : unit.runs;
    const kept = between.length <= 2 && between.every(isPunctuation) ? between : [];
    return [...kept, before && kept.length === 0 ? { ...(first as Run), spaced: true } : (first as Run), ...rest];
  });
}

export const textOfUnit = (unit: Unit): string => joinRuns(unit.runs);

/** Units by the label that opens them, or else by their slot. */
export function groupUnits(units: readonly Unit[], template: Template): Map<string, Unit[]> {
  return groupBy(units, ({ slot, lead, landmark }) => {
    if (lead && endsInColon(lead) && setOf(template.leads).has(keyOf(lead))) return `after ${keyOf(lead)}`;
    return setOf(template.crowded).has(slot) ? `${slot} after ${landmark}` : slot;
  });
}

export function findPieces(view: View, template: Template): Map<string, Unit[]> {
  const pieces = new Map<string, Unit[]>();
  for (const [key, all] of groupUnits(unitsOf(view, template), template)) {
    const counted = mapOf(template.byCount).get(key) === all.length;
    const placed = setOf(template.byPosition).has(key);
    const copies =
      !counted && !placed && all.length > 1 && all.every((unit) => textOfUnit(unit) === textOfUnit(all[0] as Unit));
    const units = copies ? all.slice(0, 1) : all;
    units.forEach((unit, at) => {
      const kind =
        counted || placed || template.byKind.length === 0 ? undefined : `${key} is ${kindOf(textOfUnit(unit))}`;
      const own = counted
        ? `${key} #${at + 1}`
        : placed
          ? `${key} at ${view.slots.position(unit.box)}`
          : kind && setOf(template.byKind).has(kind)
            ? kind
            : key;
      getOrInsert(pieces, own, () => []).push(unit);
    });
  }
  return pieces;
}
