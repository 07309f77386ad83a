/** Gathers the texts of a page or a record into pieces, each one value, under a key that its siblings have too. */

import { getOrInsert, groupBy } from '../base/collections.ts';
import { mapOf, setOf } from '../base/known-sets.ts';
import { childrenOf, endOf, parentOf } from '../html/flat-tree.ts';
import { valueType, type ValueType } from '../values/value-type.ts';
import type { Candidate } from './label-candidates.ts';
import type { LabelRules } from './learn-labels.ts';
import { findLabelled, valueAmong, type Labelled } from './read-labels.ts';
import { splitUnits, type Split } from './splits.ts';
import { indexAt, isNamed, joinTexts, type Aligned, type Text } from './texts.ts';
import { textsOfUnits, unitsOf, type Unit } from './units.ts';

/** How a template's text is cut into values. */
export interface Cuts {
  labels: LabelRules;
  /** Folded headings over values that have places of their own. */
  outerOnly: string[];
  /** Folded headings over all the facts of a page, which tell none from another. */
  idle: string[];
  /** Folded labels that stand under one heading on one page, and under another or none on the next. */
  unheaded: string[];
  /** Folded labels whose value ends with its line, since what follows in their element is something else. */
  oneLine: string[];
  /** Folded labels over an address, from which lines of phone numbers, mail and web addresses are set apart. */
  contacts: string[];
  /** Folded labels, each with the one that other pages have in its place. */
  sameLabels: [string, string][];
  /** The nodes that hold running text, whatever the markup inside, and the keys there that are values of their own. */
  prose: string[];
  unmixed: string[];
  splits: [string, Split][];
}

export interface Piece {
  key: string;
  /** Empty for a label with no value. */
  texts: Text[];
  text: string;
  /** Its first node, or that of its label. */
  at: number;
  /** Outermost first. None for a value with no label, which has `units`. */
  labels: string[];
  label?: Candidate | undefined;
  subField?: boolean | undefined;
  units: Unit[];
}

export const emptyCuts = (labels: LabelRules): Cuts => {
  return {
    labels,
    outerOnly: [],
    idle: [],
    unheaded: [],
    oneLine: [],
    contacts: [],
    sameLabels: [],
    prose: [],
    unmixed: [],
    splits: [],
  };
};

/** The id of the running text that a node is part of, if it is. */
export function proseAround({ tree, node: top, fit }: Aligned, node: number, { prose }: Cuts): string | undefined {
  for (let at = node; at > top && prose.length > 0; at = parentOf(tree, at)) {
    const id = fit.nodes.get(at)?.id;
    if (id !== undefined && setOf(prose).has(id)) return id;
  }
  return undefined;
}

const CONTACTS = new Set<ValueType | undefined>(['Phone', 'Fax', 'Email', 'Website']);

/** The lines of a value that are phone numbers, mail and web addresses, by their types, and the others under `''`. */
export function splitContacts(texts: readonly Text[]): Map<string, Text[]> {
  const lines = groupBy(texts, ({ line }) => line).values();
  const types = groupBy(lines, (line) => [valueType(joinTexts(line))].find((type) => CONTACTS.has(type)) ?? '');
  return new Map([...types].map(([type, same]) => [type, same.flat()]));
}

export function labelledOf(scope: Aligned, cuts: Cuts): Labelled[] {
  const found = findLabelled(scope, cuts.labels, ({ node }) => proseAround(scope, node, cuts) !== undefined);
  for (const one of found)
    if (setOf(cuts.oneLine).has(one.label.key)) one.value = one.value.filter(({ line }) => line === one.value[0]?.line);
  return found;
}

/** Takes the labels and their values. */
export function labelledPieces(scope: Aligned, cuts: Cuts): Piece[] {
  return labelledOf(scope, cuts).flatMap((one): Piece[] => {
    const { label, under } = one;
    const isHeading = label.mark === 'heading';
    const texts = isHeading && setOf(cuts.outerOnly).has(label.key) ? [] : valueAmong(scope, one);
    // A heading that has no value stays in sight, to name what follows it.
    for (const text of scope.texts.slice(label.from, label.to))
      text[isHeading && texts.length === 0 ? 'own' : 'taken'] = true;
    if (isHeading && texts.length === 0) return [];
    const kept = new Set(texts.map(({ node }) => node));
    for (const text of one.value) text.taken = text.own || !text.worded || kept.has(text.node);
    const outer = under.filter(
      ({ mark, key }) => mark !== 'heading' || !(setOf(cuts.unheaded).has(label.key) || setOf(cuts.idle).has(key)),
    );
    const path = [...outer, label].map(({ key, text }) => mapOf(cuts.sameLabels).get(key) ?? text);
    const parts =
      setOf(cuts.contacts).has(label.key) && texts.length > 0 ? splitContacts(texts) : new Map([['', texts]]);
    return [...parts].map(([type, own]) => {
      const labels = type ? [...path, type] : path;
      const subField = type !== '' || (outer.length > 0 && outer.at(-1)?.mark !== 'heading');
      const at = scope.texts[label.from]?.node ?? 0;
      return {
        key: labels.join('\n').toLowerCase(),
        texts: own,
        text: joinTexts(own),
        at,
        labels,
        label,
        subField,
        units: [],
      };
    });
  });
}

/** The units that no label has, by their keys, or by the running text that they are part of. */
export function groupUnits(scope: Aligned, cuts: Cuts): Map<string, Unit[]> {
  const groups = new Map<string, Unit[]>();
  for (const unit of unitsOf(scope)) {
    const prose = setOf(cuts.unmixed).has(unit.key) ? undefined : proseAround(scope, unit.owner, cuts);
    getOrInsert(groups, prose === undefined ? unit.key : `${prose} prose`, () => []).push(unit);
  }
  return groups;
}

function textsOfProse({ texts }: Aligned, units: readonly Unit[]): Text[] {
  const lines = groupBy(units, (unit) => unit.texts[0]?.line).values();
  return [...lines].flatMap((line) => {
    const [first = 0, last = 0] = [line[0]?.texts[0]?.node, line.at(-1)?.texts.at(-1)?.node];
    return texts.slice(indexAt(texts, first), indexAt(texts, last) + 1).filter(({ taken }) => !taken);
  });
}

/** The items of the list within a record that a node is in. */
function itemsAround({ tree, node: top, fit }: Aligned, node: number): number[] {
  for (let item = parentOf(tree, node); item > top; item = parentOf(tree, item)) {
    const same = childrenOf(tree, parentOf(tree, item)).filter((one) => fit.nodes.get(one) === fit.nodes.get(item));
    if (same.length > 1) return same;
  }
  return [];
}

/** A line for each item, empty where that lacks the value, so that the columns of one list stay in step. */
function inStep(scope: Aligned, units: readonly Unit[]): string | undefined {
  const [{ tree }, [first]] = [scope, units];
  const items = first && scope.node > 0 && isNamed(tree, first.owner) ? itemsAround(scope, first.owner) : [];
  const lines = items.map((item) => units.filter(({ owner }) => item < owner && owner < endOf(tree, item)));
  const filled = lines.filter(({ length }) => length === 1).length;
  return filled === units.length && filled < items.length
    ? lines.map(([unit]) => unit?.text ?? '').join('\n')
    : undefined;
}

/** A text that is cut at a separator is also kept whole, under its key with this ending. */
export const WHOLE = ' whole';

export function placedPieces(scope: Aligned, cuts: Cuts): Piece[] {
  return [...groupUnits(scope, cuts)].flatMap(([whole, all]) => {
    const split = mapOf(cuts.splits).get(whole);
    const parts = splitUnits(scope.tree, whole, all, split);
    if (split?.separator?.trim() && parts.length > 1) parts.push([whole + WHOLE, all]);
    return parts.map(([key, given]): Piece => {
      // Pages often say a thing twice, for wide and for narrow screens.
      const units = given.every(({ text }) => text === given[0]?.text) ? given.slice(0, 1) : given;
      const isProse = key.endsWith(' prose');
      const texts = isProse ? textsOfProse(scope, units) : textsOfUnits(scope, units);
      const text = (isProse ? undefined : inStep(scope, given)) ?? joinTexts(texts);
      return { key, texts, text, at: texts[0]?.node ?? 0, labels: [], units };
    });
  });
}

/** Every text that no record has is then a label, the template's own, or in one piece. */
export function piecesOf(scope: Aligned, cuts: Cuts): Piece[] {
  return [...labelledPieces(scope, cuts), ...placedPieces(scope, cuts)].sort((a, b) => a.at - b.at);
}

/** For a trial reading, which leaves the scope as it is. */
export const copyOf = (scope: Aligned): Aligned => ({ ...scope, texts: scope.texts.map((text) => ({ ...text })) });
