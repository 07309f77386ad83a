/** Where the values for a box come from, and which of those sources fits a box. */

import { addIfNew, getOrInsert, maxBy, unique } from '../base/collections.ts';
import { WORDS } from '../forms/form-features.ts';
import { typed, type Input } from '../forms/form.ts';
import type { Harvester, Outcome } from './harvester.ts';
import { Keywords, Vocabulary } from './keywords.ts';
import type { BoxType } from './box-types.ts';
import type { Supply } from './supply.ts';

/** What there is to try before the site has answered. */
export interface Stock {
  types: BoxType[];
  /** By input. */
  known: string[][];
  seeds: string[];
}

/** The paper's test: this share of the submissions must give results unlike all the others. */
export const INFORMATIVE = 0.2;
/** No other source is tried for a box that does this well, or that passes with the type that its label names. */
const PLAINLY_RIGHT = 0.5;
const [PROBES, HINTED_PROBES, KEYWORD_PROBES] = [4, 8, 12];
const [VALUE_LENGTH, VALUES_PER_PLACE, PLACES_TRIED] = [40, 10_000, 8];
export const NONSENSE = 'zqxjvwk';

export const isSearchBox = ({ type, name, hints }: Input): boolean =>
  type === 'search' || /^(q|s|k|kw|terms?|text|words?)$/i.test(name) || WORDS.search.test(hints);

export const hintedTypes = ({ type, hints }: Input, types: readonly BoxType[]): BoxType[] =>
  types.filter(({ hint, name }) => (type === 'date' ? name === 'date' : hint.test(hints)));

/** The neighbours of values that have found something come first, and then its lists in their order. */
class Values implements Supply {
  private readonly used = new Set<string>();
  private readonly near: string[] = [];
  private readonly read = new Map<string[], number>();

  constructor(
    readonly name: Supply['name'],
    private readonly lists: string[][],
    private readonly places: ReadonlyMap<string, { values: string[]; folded: Set<string> }>,
    private readonly type?: BoxType,
  ) {}

  next(): string | undefined {
    for (const list of [this.near, ...this.lists]) {
      for (let at = this.read.get(list) ?? 0; at < list.length;) {
        const value = list[at++] as string;
        this.read.set(list, at);
        if (addIfNew(this.used, value.toLowerCase())) return value;
      }
    }
    return undefined;
  }

  note(value: string, { signature, fresh, pages }: Outcome): void {
    if (signature === '') return;
    if (fresh > 0 || pages === 0) this.near.push(...(this.type?.neighbours?.(value) ?? []));
    // The place in the records that has this value has others like it.
    for (const { values, folded } of this.places.values())
      if (folded.has(value.toLowerCase()) && !this.lists.includes(values)) this.lists.unshift(values);
  }
}

export class Supplies {
  private readonly vocabulary = new Vocabulary();
  /** The short texts at each place of the records. */
  private readonly places = new Map<string, { values: string[]; folded: Set<string> }>();
  private readonly seen: Map<BoxType, { values: string[]; known: Set<string> }>;

  constructor(
    private readonly harvester: Harvester,
    private readonly stock: Stock,
  ) {
    this.seen = new Map(stock.types.map((type) => [type, { values: [], known: new Set() }]));
    harvester.listeners.push(({ texts }, more, finder) => {
      const all = [...texts.map(({ text }) => text), ...more];
      this.vocabulary.add(all, finder);
      for (const { place, text } of texts) {
        const { values, folded } = getOrInsert(this.places, place, () => ({ values: [], folded: new Set<string>() }));
        if (text.length <= VALUE_LENGTH && values.length < VALUES_PER_PLACE && addIfNew(folded, text.toLowerCase()))
          values.push(text);
      }
      for (const [{ pattern }, { values, known }] of this.seen)
        for (const value of (pattern && all.join('\n').match(pattern)) ?? [])
          if (addIfNew(known, value)) values.push(value.replaceAll(',', ''));
    });
  }

  /** The likeliest first, each with the number of values to try. */
  *candidates(input: Input, index: number): Generator<[Supply, number]> {
    const { types, known, seeds } = this.stock;
    const alone = [...this.harvester.outcomes.values()].filter(
      ({ binding, signature }) => binding.size === 1 && signature !== '',
    );
    const proven = alone.flatMap(({ binding }) => binding.get(index)?.shown ?? []);
    const ofType = (type: BoxType): Supply => {
      const seen = this.seen.get(type)?.values ?? [];
      return new Values(
        type.name,
        [
          proven.filter((value) => type.values.includes(value)).slice(0, 1),
          input.type === 'date' ? seen.filter((one) => /^\d{4}-/.test(one)) : seen,
          type.values,
        ],
        this.places,
        type,
      );
    };
    const hinted = hintedTypes(input, types);
    const given = unique([...input.options.map(({ shown }) => shown), ...(known[index] ?? [])]);
    const keywords: [Supply, number][] = ['number', 'range', 'date'].includes(input.type)
      ? []
      : [[new Keywords(this.vocabulary, seeds), KEYWORD_PROBES]];
    const first = isSearchBox(input) && hinted.length === 0;
    if (first) yield* keywords;
    if (given.length > 0) yield [new Values('known values', [given], this.places), HINTED_PROBES];
    for (const type of hinted) yield [ofType(type), HINTED_PROBES];
    if (!first) yield* keywords;
    if (input.type === 'date') return;
    for (const type of types) if (!hinted.includes(type)) yield [ofType(type), PROBES];
    const varied = [...this.places.values()].filter(({ values }) => values.length > 1);
    for (const { values } of varied.slice(0, PLACES_TRIED))
      yield [new Values('values from results', [values], this.places), PROBES];
  }

  /** For a box that gives nothing by itself, as either end of a journey does. */
  guesses(input: Input, index: number, most: number): string[] {
    const [[supply] = []] = this.candidates(input, index);
    return Array.from({ length: most }, () => supply?.next() ?? []).flat();
  }

  /** Values of the wrong type give nothing, or all give the same. `usual` is the signature with the box left empty. */
  async probe(input: Input, index: number, usual: string): Promise<{ supply: Supply; tried: Outcome[] } | undefined> {
    const { harvester } = this;
    const results = [];
    const hinted: string[] = hintedTypes(input, this.stock.types).map(({ name }) => name);
    for (const [supply, count] of this.candidates(input, index)) {
      const tried: Outcome[] = [];
      for (let value; tried.length < count && (value = supply.next()) !== undefined;) {
        const outcome = await harvester.submit(new Map([[index, typed(value)]]));
        supply.note(value, outcome, harvester.overflows(outcome));
        tried.push(outcome);
      }
      results.push({ supply, tried, distinct: distinctness(tried, [usual]) });
      if (distinctness(tried, [usual]) >= (hinted.includes(supply.name) ? INFORMATIVE : PLAINLY_RIGHT)) break;
    }
    const surest = maxBy(results, ({ distinct }) => distinct);
    // A whole title finds its own record, and a box that takes words finds more with those.
    const words = results.find(({ supply, distinct }) => supply.name === 'keywords' && distinct >= INFORMATIVE);
    const best = (surest?.supply.name === 'values from results' && words) || surest;
    return best && best.distinct > 0 ? best : undefined;
  }
}

/** Distinct result signatures over submissions. Those in `usual` would have come anyway. */
export function distinctness(outcomes: readonly Outcome[], usual: readonly string[]): number {
  const signatures = unique(outcomes.map(({ signature }) => signature)).filter(
    (one) => one !== '' && !usual.includes(one),
  );
  return signatures.length / Math.max(1, outcomes.length);
}
