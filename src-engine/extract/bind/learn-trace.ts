/** Learns the trace that best gives back the values which a column has had. */

import { maxBy, sum, tally, unique, uniqueBy } from '../../base/collections.ts';
import { commonAncestor } from '../../html/flat-tree.ts';
import { TRACED_BY, type Cut, type Trace, type TracedBy } from '../../model/binding.ts';
import type { Range } from './keyed-fields.ts';
import { cutOut, type Tracer } from './traces.ts';
import { squeezed, type FormerValue } from './witnesses.ts';

/** A page or a record, and the value that it had in the column, if any. */
export interface Example {
  tracer: Tracer;
  range: Range;
  value: FormerValue | undefined;
}

/** A value where the column had none may be one that the earlier rules missed, and so counts less than a miss. */
export const WEIGHT_OF_EXTRA = 0.5;
/** A text that is cut otherwise is better than none, and never as good as the same. */
const WEIGHT_OF_PART = 0.6;
/** Cuts are tried that fit one of this many values. */
const CUT_EXAMPLES = 3;
/** A separator is at most this long. */
const SEPARATOR_LENGTH = 3;
/** A key that fewer than this share of the values have is their own text, where there are enough to tell. */
const RARE_KEY = 0.1;
const ENOUGH_VALUES = 3;

/** From 0 to 1, for the same text. */
export function likenessOf(first: string, second: string): number {
  if (first === second) return 1;
  const [short = '', long = ''] = [squeezed(first), squeezed(second)].sort((a, b) => a.length - b.length);
  if (short === long) return 0.99;
  if (short === '') return 0;
  if (long.includes(short)) return (WEIGHT_OF_PART * short.length) / long.length;
  const [words, others] = [first.split(/\s+/), new Set(second.split(/\s+/))];
  const shared = unique(words).filter((word) => others.has(word)).length;
  return (WEIGHT_OF_PART * shared) / Math.max(words.length, others.size + 1);
}

/** How well some texts, one for each example, give back its values. */
function agreementOf(examples: readonly Example[], texts: readonly string[]): number {
  let [same, weight] = [0, 0];
  examples.forEach(({ value }, at) => {
    const text = texts[at] ?? '';
    if (value) same += likenessOf(value.text, text);
    weight += value ? 1 : text === '' ? 0 : WEIGHT_OF_EXTRA;
  });
  return same / weight;
}

/** The ways to cut a value out of a longer text: by all the words around it, or by the signs next to it. */
function cutsFor(whole: string, value: string): Cut[] {
  const at = whole.indexOf(value);
  if (at < 0 || whole === value) return [];
  const [before, after] = [whole.slice(0, at), whole.slice(at + value.length)];
  const lengths = Array.from({ length: SEPARATOR_LENGTH }, (_, less) => SEPARATOR_LENGTH - less);
  const openers = unique([before, /\S+\s*$/.exec(before)?.[0] ?? '', ...lengths.map((some) => before.slice(-some))]);
  const closers = unique([/^\s*\S+/.exec(after)?.[0] ?? '', ...lengths.map((some) => after.slice(0, some)), after]);
  return openers.flatMap((opener) => {
    const count = opener === '' ? 0 : before.split(opener).length - 1;
    return closers.map((closer) => ({ opener, count, closer }));
  });
}

/** The keys of the nodes that `nodesOf` gives for each value. */
function keysOf(
  examples: readonly Example[],
  by: TracedBy,
  nodesOf: (example: Example) => readonly number[],
): number[][] {
  const valued = examples.filter(({ value }) => value?.nodes.length);
  const counts = [...tally(valued.flatMap((one) => unique(nodesOf(one).map((node) => one.tracer.keyOf(by, node)))))];
  const least = valued.length < ENOUGH_VALUES ? 1 : Math.max(2, RARE_KEY * valued.length);
  const usual = counts.flatMap(([key, count]) => (count >= least ? key : []));
  // Markup is never a page's own, and a value is rarely in the wrong one.
  return (by === 'markup' ? [usual, counts.map(([key]) => key)] : [usual]).filter(({ length }) => length > 0);
}

function candidatesFor(examples: readonly Example[]): Trace[] {
  const texts = ({ value }: Example): readonly number[] => value?.nodes ?? [];
  const holder = ({ value, tracer }: Example): number[] => [
    commonAncestor(tracer.tree, value?.nodes[0] ?? 0, value?.nodes.at(-1) ?? 0),
  ];
  const traces = TRACED_BY.flatMap((by) =>
    [holder, texts].flatMap((nodesOf) =>
      keysOf(examples, by, nodesOf).flatMap((keys): Trace[] => [
        { by, keys },
        { by, keys, first: true },
      ]),
    ),
  );
  return uniqueBy([...traces, { by: 'subject', keys: [] }], (trace) => JSON.stringify(trace));
}

export function learnTrace(examples: readonly Example[]): { trace: Trace; agreement: number } | undefined {
  const tried = candidatesFor(examples).flatMap((trace) => {
    const texts = examples.map(({ tracer, range }) => tracer.follow(trace, range).text);
    const telling = examples.flatMap(({ value }, at) => (value ? [cutsFor(texts[at] ?? '', value.text)] : []));
    const mustCut = trace.by !== 'subject' && 2 * sum(telling, ({ length }) => Number(length > 0)) > telling.length;
    const cuts = mustCut ? telling.filter(({ length }) => length > 0).slice(0, CUT_EXAMPLES) : [];
    const cutTo = (cut: Cut): string[] => texts.map((text) => cutOut(text, cut));
    return [
      { trace, agreement: agreementOf(examples, texts) },
      ...uniqueBy(cuts.flat(), (cut) => JSON.stringify(cut)).map((cut) => {
        return { trace: { ...trace, cut }, agreement: agreementOf(examples, cutTo(cut)) };
      }),
    ];
  });
  // Of two that do as well, the one without a cut is the likelier to hold on other pages.
  return maxBy(
    tried.sort((a, b) => Number('cut' in a.trace) - Number('cut' in b.trace)),
    ({ agreement }) => agreement,
  );
}
