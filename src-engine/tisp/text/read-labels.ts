/** Reads the labelled values of a page's text: `dl`, label and value elements, `Label: value` lines, headings. */

import { BAR, blockOf, type Box, type Run, type Span } from '../../page/flow.ts';
import { mapOf, setOf } from '../../base/known-sets.ts';
import { labelCandidates, type Candidate } from './label-candidates.ts';
import { extentsOf, withHeadings } from './label-extent.ts';
import { isSign, proseSlotOf } from './units.ts';
import type { LabelRules, Template } from './rules.ts';
import { hasWords, type View } from './view.ts';

export interface Labelled extends Span {
  label: Candidate;
  /** The labels that it stands under, outermost first. */
  under: Candidate[];
  value: Run[];
  /** It is a heading over several values that each have their own markup. */
  structured: boolean;
}

/** A heading's value is prose, and not the first of several fields, from this length. */
const PROSE_LENGTH = 200;

export const labelId = ({ slot, key }: Pick<Candidate, 'slot' | 'key'>): string => `${slot} ${key}`;

const knownKeys = new WeakMap<LabelRules, Set<string>>();

function keysOf(rules: LabelRules): Set<string> {
  const keys = knownKeys.get(rules) ?? new Set(rules.known.map(([id]) => id.slice(id.lastIndexOf(' ') + 1)));
  knownKeys.set(rules, keys);
  return keys;
}

/** A label in a slot that no sibling had: its markup says that it is one, or it has a colon and is known from elsewhere. */
function isNewcomer(view: View, label: Candidate, rules: LabelRules, template: Template): boolean {
  const vouched = label.mark === 'strong' || (label.mark === 'colon' && keysOf(rules).has(label.key));
  if (!vouched || label.first.panel || setOf(rules.closed).has(label.slot)) return false;
  return proseSlotOf(view, label.first, template) === undefined;
}

function labelsOf(
  view: View,
  rules: LabelRules,
  template: Template,
  newcomers: boolean,
): [Candidate[], Set<Candidate>] {
  const strangers = new Set<Candidate>();
  const labels = labelCandidates(view).flatMap((label) => {
    const reach = mapOf(rules.known).get(labelId(label)) ?? mapOf(rules.open).get(label.slot);
    if (reach !== undefined)
      return label.holder && label.holder.reach > reach ? { ...label, holder: undefined } : label;
    if (!newcomers || !isNewcomer(view, label, rules, template)) return [];
    strangers.add(label);
    return label;
  });
  return [withHeadings(labels), strangers];
}

/** The opening lines under a heading, as far as they are in one element of the template. */
function openingStretch(view: View, holder: Box, span: Span): { runs: Run[]; structured: boolean } {
  const ownerOf = (box: Box): Box =>
    box.depth <= holder.depth || view.slots.isNamed(box) ? box : ownerOf(box.parent as Box);
  const familyOf = (run: Run): string => view.slots.family(ownerOf(blockOf(run.box)));
  const all = view.runs.slice(span.from, span.to).filter((run) => !view.passed.has(run));
  const [first] = all;
  if (!first) return { runs: [], structured: false };
  const family = familyOf(first);
  const free = all.filter((run) => !view.taken.has(run));
  const end = view.taken.has(first) ? 0 : free.findIndex((run) => familyOf(run) !== family);
  const runs = end < 0 ? free : free.slice(0, end);
  const short = runs.reduce((length, { text }) => length + text.length, 0) < PROSE_LENGTH;
  return { runs, structured: end > 0 && short && ownerOf(blockOf(first.box)).depth > holder.depth };
}

/** Hidden text and images count only where they are all that there is. */
function visible(runs: readonly Run[], label: Run, next: Run | undefined, isSign: (run: Run) => boolean): Run[] {
  const own = runs.filter(({ zone, line }, at) => !zone || (at === 0 && line === label.line));
  const shown = own.filter(({ panel }) => panel === label.panel);
  const some = shown.length > 0 ? shown : own;
  const kept = some.some((run) => !run.image && hasWords(run))
    ? some.flatMap((run, at) =>
        !run.image
          ? some[at - 1]?.image
            ? { ...run, spaced: true }
            : run
          : isSign(run)
            ? { ...run, text: `(${run.text})`, spaced: true }
            : [],
      )
    : some;
  while (/^[,;/]$/.test(kept.at(-1)?.text ?? '') || BAR.test(kept.at(-1)?.text ?? '')) kept.pop();
  // Brackets around a link that was passed over.
  const close = kept.findIndex((run, at) => run.text.startsWith(')') && kept[at - 1]?.text.endsWith('('));
  const [opening, closing] = [kept[close - 1], kept[close]];
  if (opening && closing)
    kept.splice(
      close - 1,
      2,
      ...[
        { ...opening, text: opening.text.slice(0, -1).trim() },
        { ...closing, text: closing.text.slice(1).trim(), spaced: closing.text[1] === ' ' },
      ].filter(({ text }) => text),
    );
  const last = kept.at(-1);
  // What parts it from the next label on its line is no part of it.
  if (last && last.line === next?.line)
    kept[kept.length - 1] = { ...last, text: last.text.replace(/(?<=\S)(?: [-–/]|[,;])$/, '') };
  return kept;
}

/** Takes the labels and their values. Without `newcomers`, only those that siblings have vouched for. */
export function readLabels(view: View, rules: LabelRules, template: Template, newcomers = true): Labelled[] {
  const [all, strangers] = labelsOf(view, rules, template, newcomers);
  // A bold word with a colon inside another label's text is part of that text.
  const sure = all.filter((label) => !strangers.has(label));
  const sureEnds = extentsOf(view, sure);
  const inProse = (label: Candidate): boolean =>
    blockOf(label.first.box).tag !== 'dt' &&
    !keysOf(rules).has(label.key) &&
    sure.some(
      (outer, at) =>
        outer.from < label.from &&
        label.from < (sureEnds[at] ?? 0) &&
        !outer.holder?.inline &&
        !setOf(rules.outerOnly).has(outer.key),
    );
  const labels = strangers.size === 0 ? sure : all.filter((label) => !strangers.has(label) || !inProse(label));
  const ends = labels === sure ? sureEnds : extentsOf(view, labels);

  const open: Labelled[] = [];
  const read = labels.map((label, at) => {
    while ((open.at(-1)?.to ?? Infinity) <= label.from) open.pop();
    const under = open.map((outer) => outer.label);
    const one: Labelled = { label, under, from: label.to, to: ends[at] ?? label.to, value: [], structured: false };
    open.push(one);
    view.take(label);
    return one;
  });
  // Inner labels come later, and have the first pick.
  for (const one of read.toReversed()) {
    const { label } = one;
    const stretch = label.mark === 'heading' && label.holder ? openingStretch(view, label.holder.box, one) : undefined;
    one.structured = stretch?.structured ?? false;
    if (stretch && setOf(rules.outerOnly).has(label.key)) continue;
    const runs = stretch?.runs ?? view.free(one);
    one.value = visible(runs, label.first, view.runs[one.to], (run) => isSign(view, run, template));
    for (const run of runs) view.taken.add(run);
  }
  return read;
}
