/** Two boxes that are the ends of a range, which is halved until the site shows all that each part has. */

import { isMenu, typed, type Binding, type Form, type Input } from '../forms/form.ts';
import type { Harvester, Outcome } from './harvester.ts';
import { hintedTypes } from './supplies.ts';
import { Template } from './template.ts';
import type { Scale, BoxType } from './box-types.ts';

export interface Range {
  low: number;
  high: number;
  type: BoxType['name'];
  scale: Scale;
}

type Span = readonly [number, number];

const LOW = /\b(min\w*|from|lowest|start\w*|after|since|between|von|ab|desde|du)\b/;
const HIGH = /\b(max\w*|to|highest|end|before|until|and|bis|hasta|au)\b/;

export function rangesOf({ inputs }: Form, types: readonly BoxType[]): Range[] {
  const ranges: Range[] = [];
  for (const [high, upper] of inputs.entries()) {
    const [low, lower] = [high - 1, inputs[high - 1]];
    if (!lower || isMenu(lower) || isMenu(upper) || ranges.at(-1)?.high === low || !HIGH.test(upper.hints)) continue;
    const hinted = [lower, upper].flatMap((input) => hintedTypes(input, types));
    // Any other lowest and highest are amounts, as a price is.
    const amount = /\bmin(imum)?\b/.test(lower.hints) ? types.find(({ name }) => name === 'price') : undefined;
    const type = hinted.find(({ scale }) => scale) ?? amount;
    if (type?.scale && (LOW.test(lower.hints) || /^(to|and|bis)\b/.test(upper.hints)))
      ranges.push({ low, high, type: type.name, scale: type.scale });
  }
  return ranges;
}

export const bindingOf = ({ low, high, scale }: Range, [from, to]: Span): Binding =>
  new Map([
    [low, typed(scale.write(from))],
    [high, typed(scale.write(to))],
  ]);

/** The halves share their middle, since a site may leave out either end. */
export function halves({ scale }: Range, [from, to]: Span): Span[] {
  const middle = Math.min(to - 1, Math.max(from + 1, Math.round(scale.middle(from, to))));
  if (to - from > 1)
    return [
      [from, middle],
      [middle, to],
    ];
  return from === to
    ? []
    : [
        [from, from],
        [to, to],
      ];
}

/** An end that must not be empty rests as far out as it goes. */
export function withWidestEnds(form: Form, ranges: readonly Range[]): Form {
  const ends = new Map(ranges.flatMap((range) => [...bindingOf(range, range.scale.whole)]));
  const widened = (input: Input, index: number): Input => {
    const end = input.required && !input.rest.values[0] && ends.get(index);
    return end ? { ...input, rest: { ...end, shown: '' } } : input;
  };
  return { ...form, inputs: form.inputs.map(widened) };
}

export class Halving extends Template {
  private readonly spans: Span[];
  private readonly divided = new WeakSet<Outcome>();

  constructor(
    private readonly range: Range,
    harvester: Harvester,
    private readonly blank: Outcome,
  ) {
    super([range.low, range.high], harvester);
    this.spans = [range.scale.whole];
  }

  async step(): Promise<Outcome | undefined> {
    const span = this.spans.shift();
    this.exhausted = !span;
    if (!span) return undefined;
    const outcome = await this.harvester.submit(bindingOf(this.range, span));
    const parts = outcome.standIn || this.harvester.overflows(outcome) ? halves(this.range, span) : [];
    if (parts.length > 0) this.divided.add(outcome);
    this.spans.push(...parts);
    return this.record(outcome);
  }

  override narrowsItself(outcome: Outcome): boolean {
    return this.divided.has(outcome);
  }

  protected usual(): string[] {
    return [this.blank.signature];
  }
}
