/** The paper's attribute correlation statistics (ACSDb), with schema autocomplete and synonym finding on top. */

import { getOrInsert, tally } from '../base/collections.ts';

/** The attributes of one table, each once. A schema stands in the list once for each site that has it. */
export type Schema = readonly string[];

export interface Completion {
  attribute: string;
  /** The probability of the attribute in a schema that has the given ones. */
  probability: number;
  schemas: number;
}

export interface SynonymPair {
  a: string;
  b: string;
  score: number;
}

/** One schema shows only one author's habit. */
const LEAST_SCHEMAS = 2;
/** The paper's threshold: the chain of suggestions ends when this few of the given attributes' schemas have it all. */
const LEAST_CHAIN_SHARE = 0.01;
/** Synonyms are sought among, and compared on, this many of the commonest attributes of a context. */
const COMPARED_ATTRIBUTES = 300;
/** Keeps two rare attributes whose few companions happen to be equal from outscoring all others. */
const EPSILON = 0.02;
/** The cosine between the companions of two attributes, below which they are about different things. */
const LEAST_LIKENESS = 0.5;

type Companions = ReadonlyMap<string, number>;

/** The schemas that have all the attributes of a context. */
interface ContextProfile {
  shareOf: (attribute: string) => number;
  common: string[];
  companionsOf: (attribute: string) => Companions;
}

const commonestFirst = (counts: ReadonlyMap<string, number>): [string, number][] =>
  [...counts].sort(([a, some], [b, others]) => others - some || (a < b ? -1 : 1));

function* attributesIn(schemas: readonly Schema[]): Generator<string> {
  for (const schema of schemas) yield* schema;
}

export class AttributeStatistics {
  private readonly holders = new Map<string, Set<Schema>>();
  private readonly profiles = new Map<string, ContextProfile>();
  private readonly schemas: Schema[];

  constructor(schemas: Iterable<Schema>) {
    this.schemas = Array.from(schemas, (schema) => [...schema]);
    for (const schema of this.schemas)
      for (const attribute of schema) getOrInsert(this.holders, attribute, () => new Set()).add(schema);
  }

  get attributes(): number {
    return this.holders.size;
  }

  /** The schemas that have all of the attributes. */
  having(attributes: readonly string[]): Schema[] {
    const [rarest, ...others] = attributes
      .map((attribute) => this.holders.get(attribute) ?? new Set<Schema>())
      .sort((a, b) => a.size - b.size);
    return rarest ? [...rarest].filter((schema) => others.every((some) => some.has(schema))) : this.schemas;
  }

  /** p(attribute | given). */
  probability(attribute: string, given: readonly string[] = []): number {
    return this.having([attribute, ...given]).length / Math.max(1, this.having(given).length);
  }

  /** Each is the likeliest given those before it, so that together they make one schema. Then the likeliest others. */
  complete(given: readonly string[], most: number): Completion[] {
    const all = this.having(given);
    const counts = tally(attributesIn(all));
    const chosen = new Set(given);
    const next = (among: ReadonlyMap<string, number>, least: number): string[] =>
      commonestFirst(new Map([...among].filter(([one, count]) => count >= least && !chosen.has(one)))).map(
        ([one]) => one,
      );
    const least = Math.max(LEAST_SCHEMAS, LEAST_CHAIN_SHARE * all.length);
    for (let left = all; chosen.size < given.length + most;) {
      const [best] = next(left === all ? counts : tally(attributesIn(left)), least);
      if (best === undefined) break;
      chosen.add(best);
      left = left.filter((schema) => this.holders.get(best)?.has(schema));
    }
    return [...[...chosen].filter((one) => !given.includes(one)), ...next(counts, LEAST_SCHEMAS)]
      .slice(0, most)
      .map((attribute) => {
        const schemas = counts.get(attribute) ?? 0;
        return { attribute, probability: schemas / all.length, schemas };
      });
  }

  private profileOf(context: readonly string[]): ContextProfile {
    return getOrInsert(this.profiles, JSON.stringify(context), () => {
      const all = this.having(context);
      const counts = tally(attributesIn(all));
      const common = commonestFirst(counts)
        .flatMap(([attribute, count]) => (count >= LEAST_SCHEMAS && !context.includes(attribute) ? attribute : []))
        .slice(0, COMPARED_ATTRIBUTES);
      const [compared, known] = [new Set(common), new Map<string, Companions>()];
      const companionsOf = (attribute: string): Companions =>
        getOrInsert(known, attribute, () => {
          const own = this.having([attribute, ...context]);
          const beside = [...tally(attributesIn(own))].filter(([other]) => other !== attribute && compared.has(other));
          return new Map(beside.map(([other, count]) => [other, count / own.length]));
        });
      return { shareOf: (attribute) => (counts.get(attribute) ?? 0) / all.length, common, companionsOf };
    });
  }

  /**
   * The paper's three observations. Synonyms never share a schema; they have the same companions; the popular ones
   * matter most. So a pair scores p(a) p(b) / (ε + Σ (p(z | a) − p(z | b))²), all within the context.
   * With `of`, only the pairs that have that attribute.
   */
  synonyms(context: readonly string[], most: number, of?: string): SynonymPair[] {
    const { shareOf, common, companionsOf } = this.profileOf(context);
    const pairs = (of === undefined ? common : shareOf(of) > 0 ? [of] : []).flatMap((a, at) =>
      common.slice(of === undefined ? at + 1 : 0).flatMap((b) => {
        const [own, others] = [companionsOf(a), companionsOf(b)];
        if (a === b || own.has(b)) return [];
        const [ownSquare, otherSquare, shared] = [dot(own, own), dot(others, others), dot(own, others)];
        if (!(shared / Math.sqrt(ownSquare * otherSquare) >= LEAST_LIKENESS)) return [];
        if (this.probability(a, [b]) > 0) return [];
        return { a, b, score: (shareOf(a) * shareOf(b)) / (EPSILON + ownSquare + otherSquare - 2 * shared) };
      }),
    );
    return pairs.sort((one, other) => other.score - one.score).slice(0, most);
  }
}

function dot(some: Companions, others: Companions): number {
  let total = 0;
  for (const [attribute, share] of some) total += share * (others.get(attribute) ?? 0);
  return total;
}
