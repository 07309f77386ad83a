/**
 * Ranks the finders that fit the examples by what they find on pages that have none: values that are there, look like
 * the examples, stand where those do, and that other finders find too.
 */

import { getOrInsert, mean, share, sum, unique } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import { parentOf, signatureOf, textOf } from '../html/flat-tree.ts';
import type { Bound, Extent, Finder, Landmark, Part, Source } from '../model/taught.ts';
import { indexesWith, type Found } from './find.ts';
import type { Scope } from './scopes.ts';

export interface Candidate {
  finder: Finder;
  /** For each scope of the sample. */
  found: (Found | undefined)[];
  /** The scope of the example that it was made from. */
  origin: number;
  /** What each of its values counts for, and all of it. */
  worths: number[];
  score: number;
  /** How many landmarks and columns give the same values. */
  support: number;
}

export interface Sample {
  scopes: Scope[];
  likeness: (text: string) => number;
  /** How well a label or a column's name fits the name of the taught column, from 0 to 1. */
  fitOfName: (name: string) => number;
  /** The names of the other columns, and whether the page labels them, by their ids. */
  columns: ReadonlyMap<string, { name: string; labelled: boolean }>;
}

/** A label outlasts a class, and a class a position. Among finders that do equally well here, these decide. */
const TRUST: Record<Landmark, number> = {
  'after in markup': 0.05,
  'after 1': 0.05,
  'markup 2': 0.04,
  'markup 3': 0.04,
  'markup 1': 0.03,
  'markup 6': 0.03,
  under: 0.025,
  named: 0.02,
  line: 0.02,
  any: 0.01,
  'before 1': 0.01,
  tags: 0.005,
  'after 2': 0,
  'steps 4': 0,
  steps: 0,
  'steps 2': -0.01,
  'after 3': -0.02,
  'before 2': -0.02,
};
const REACH: Partial<Record<Extent, number>> = {
  'up 1': 0.004,
  rest: 0.003,
  text: 0.002,
  'lines 2': -0.02,
  'lines 3': -0.02,
  'to label': -0.01,
};
const COST = { nth: 0.03, part: 0.03, spaceBound: 0.1, required: 0.002, outsideThePage: 0.02, constant: 0.25 };
const BONUS = { label: 0.04, name: 0.06, markup: 0.08, agreement: 0.25, support: 0.04, standing: 0.15 };
/** A value that is less like the examples than this counts against its finder, and so does one that is another fact. */
const [LEAST_LIKENESS, OF_ANOTHER_FACT] = [0.3, -0.4];
/** How much more say a better finder has in what the others should agree with. */
const SHARPNESS = 10;

function trustInPart(part: Part | undefined): number {
  if (!part) return 0;
  if ('nth' in part) return -COST.part - COST.nth * Number(part.nth !== 0) - ('shape' in part ? COST.required : 0);
  const costOf = (bound: Bound | undefined): number =>
    bound
      ? Number(bound.text === ' ') * COST.spaceBound +
        Number(bound.nth !== 0 && bound.nth !== -1) * COST.nth +
        Number(bound.optional === true) * COST.required
      : 0;
  return -COST.part - costOf(part.after) - costOf(part.before);
}

function trustInSource(source: Source, label: string | undefined, { columns, fitOfName }: Sample): number {
  if (source.from === 'column') {
    const { name = '', labelled = false } = columns.get(source.column) ?? {};
    const counted = source.set === undefined ? 0 : COST.nth * (1 + Number(source.nth !== 0));
    return TRUST['markup 2'] + (labelled ? 2 * BONUS.label : 0) + BONUS.name * fitOfName(name) - counted;
  }
  if (source.from !== 'page') return -COST.outsideThePage;
  const byLabel = label !== undefined && source.by.startsWith('after') && TRUST[source.by] > 0;
  const named = label === undefined ? 0 : BONUS.name * fitOfName(label);
  return (
    TRUST[source.by] +
    (REACH[source.extent] ?? 0) +
    Number(byLabel) * BONUS.label +
    named -
    COST.nth * Number(source.nth !== 0)
  );
}

const keyAt = ({ marks }: Scope, { index }: Found, by: Landmark): number | undefined =>
  index === undefined ? undefined : marks.keysBy(by)[index];
const labelOf = ({ marks }: Scope, { index }: Found): string | undefined =>
  index === undefined ? undefined : marks.labelBefore(index);

const firstWordOf = (text = ''): string | undefined => /^\p{L}{2,}/u.exec(text)?.[0];
const wholeOf = ({ stretch, value }: Found): string | undefined => stretch?.text ?? value?.text;

/**
 * Tells the values that are another fact of the example's own page: there, other text has their class, as the price of a
 * related product has, or their label or first word, as the next line of a list has.
 */
function otherFacts(home: Scope, example: Found, { part }: Finder): (scope: Scope, one: Found) => boolean {
  const { tree, items } = home.marks;
  const atHome = (by: Landmark): Int32Array => home.marks.keysBy(by).subarray(home.from, home.to);
  const [markups, leads] = [atHome('markup 2'), atHome('after 1')];
  const [markup, lead] = [keyAt(home, example, 'markup 2'), keyAt(home, example, 'after 1')];
  const opening = part && !wholeOf(example)?.startsWith(example.text) ? firstWordOf(wholeOf(example)) : undefined;
  const opensOther = remembering(
    (word): boolean =>
      word !== opening && items.slice(home.from, home.to).some((item) => textOf(tree, item).startsWith(word)),
  );
  return (scope, one) => {
    const [own, word] = [keyAt(scope, one, 'markup 2'), opening && firstWordOf(wholeOf(one))];
    if (word && opensOther(word)) return true;
    const ownLead = keyAt(scope, one, 'after 1');
    if (own === undefined || ownLead === undefined || ownLead === lead) return false;
    if (/[:：]$/.test(labelOf(scope, one) ?? '') && leads.includes(ownLead)) return true;
    if (own === markup) return false;
    const holder = parentOf(scope.marks.tree, scope.marks.items[one.index ?? 0] as number);
    return signatureOf(scope.marks.tree, holder).tokens.length > 0 && markups.includes(own);
  };
}

/** Sets the worths, and the score without what other finders say. */
export function weigh(candidate: Candidate, sample: Sample): void {
  const { finder, found, origin } = candidate;
  const { scopes, likeness } = sample;
  const [home, example] = [scopes[origin] as Scope, found[origin] as Found];
  const [lead, markup] = [keyAt(home, example, 'after 1'), keyAt(home, example, 'markup 2')];
  // Bold words before a value are its label only if other pages have them too.
  const recurs = found.some(
    (one, at) => one && scopes[at]?.page !== home.page && keyAt(scopes[at] as Scope, one, 'after 1') === lead,
  );
  const label = recurs ? labelOf(home, example) : undefined;
  // Markup that nothing else has says what a value is, however its label is worded.
  const isAlone =
    markup !== undefined &&
    finder.source.from === 'page' &&
    finder.source.by.startsWith('markup') &&
    indexesWith(home, finder.source).length === 1;
  const isOtherFact = otherFacts(home, example, finder);
  candidate.worths = found.map((one, at) => {
    const scope = scopes[at] as Scope;
    if (!one) return 0;
    if (at !== origin && isOtherFact(scope, one)) return OF_ANOTHER_FACT;
    if (label !== undefined && !isAlone && keyAt(scope, one, 'after 1') !== lead && labelOf(scope, one) !== undefined)
      return OF_ANOTHER_FACT;
    return likeness(one.text) - LEAST_LIKENESS + BONUS.markup * Number(keyAt(scope, one, 'markup 2') === markup);
  });
  const texts = found.flatMap((one) => one?.text ?? []);
  const isConstant = texts.length > 2 && unique(texts).length === 1;
  candidate.score =
    mean(candidate.worths, Number) +
    trustInSource(finder.source, label, sample) +
    trustInPart(finder.part) +
    BONUS.name * sample.fitOfName(finder.part && 'after' in finder.part ? (finder.part.after?.text ?? '') : '') -
    Number(isConstant) * COST.constant;
}

/**
 * The best first. Each has been weighed, and no two find the same. `standing` is what the earlier examples found: a person
 * has seen that, and corrected only some of it.
 */
export function rank(candidates: readonly Candidate[], standing?: Candidate['found']): Candidate[] {
  const votes = (candidates[0]?.found ?? []).map(() => new Map<string | undefined, number>());
  const sayOf = ({ score }: Candidate): number => Math.exp(SHARPNESS * score);
  for (const candidate of candidates)
    candidate.found.forEach((one, at) => {
      const own = votes[at] as Map<string | undefined, number>;
      own.set(one?.text, getOrInsert(own, one?.text, () => 0) + sayOf(candidate));
    });
  const all = sum(candidates, sayOf);
  const agreement = ({ found }: Candidate): number =>
    mean([...found.keys()], (at) => (votes[at]?.get(found[at]?.text) ?? 0) / all);
  const kept = ({ found }: Candidate): number =>
    standing ? share([...found.keys()], (at) => found[at]?.text === standing[at]?.text) : 0;
  return candidates
    .map((one) => ({
      ...one,
      score:
        one.score +
        BONUS.agreement * agreement(one) +
        BONUS.support * Math.log(one.support) +
        BONUS.standing * kept(one),
    }))
    .sort((a, b) => b.score - a.score);
}
