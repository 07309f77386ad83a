/** A patterns file has no values to bind its columns by. The texts at their stored places stand in for them. */

import { groupBy, share } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Field } from '../../grid/read/field.ts';
import { BOLD, endOf, has, HEADING, parentOf, pathOf, sizeOf, STAND_IN, tagOf, TEXT } from '../../html/flat-tree.ts';
import type { FlatTree } from '../../html/flat-tree.ts';
import { foldText, stableId } from '../../html/fold-text.ts';
import { PAGE_SET, type Label, type Pattern } from '../../model/model.ts';
import { placedRulesOf, type StoredPlaces } from '../../model/stored-places.ts';
import { joinTexts, type Text } from '../../roles/texts.ts';
import { valueType } from '../../values/value-type.ts';
import { labelsKey, nodesOf } from './keyed-fields.ts';
import { foldedAt, PlaceNames } from './place-names.ts';
import type { Tracer } from './traces.ts';
import type { Former, FormerRecord } from './witnesses.ts';

/** The key of the column that has the page's subject. */
const SUBJECT = 'subject';
/** A place, its looks, the landmark before it, and which part of its text. */
const KEY =
  /^(?<place>.*?)(?:\/(?<look>b|i|img))?(?: after (?<landmark>\S*))?(?: (?<part>#\d+|at \S*|is \w+|of .*))?$/s;

interface Area {
  tree: FlatTree;
  stored: StoredPlaces;
  names: PlaceNames;
  all: readonly Text[];
  /** Those that no label, table or record has, and that may vary. */
  free: readonly Text[];
}

function lookOf(tree: FlatTree, node: number): string | undefined {
  if (has(tree, node, STAND_IN)) return 'img';
  if (has(tree, node, BOLD) && !has(tree, node, HEADING)) return 'b';
  return /^(i|em)$/.test(tagOf(tree, parentOf(tree, node))) ? 'i' : undefined;
}

/** The texts on the line of the first one that follows some words, or the one that stands before them. */
function beside({ tree, all, free }: Area, side: string, words: string): Text[] {
  const at = all.findIndex(({ node }) => foldedAt(tree, node).replace(side === 'before' ? /s$/ : /^$/, '') === words);
  if (at < 0) return [];
  if (side === 'before') return free.filter((text) => text === all[at - 1]);
  const later = all.slice(at + 1).filter(({ worded }) => worded);
  const end = later.findIndex((text) => text.line !== later[0]?.line || !free.includes(text));
  return later.slice(0, end < 0 ? undefined : end);
}

function partOf(tree: FlatTree, texts: readonly Text[], part: string): Text[] {
  const [, sort, what = ''] = /^(#|at |is |of )(.*)$/s.exec(part) ?? [];
  if (sort === 'at ') return texts.filter(({ node }) => pathOf(tree, node).includes(what));
  const lines = [...groupBy(texts, ({ line }) => line).values()];
  const units = lines.length > 1 ? lines : texts.flatMap((text) => (text.worded ? [[text]] : []));
  if (sort === '#') return units[Number(what) - 1] ?? [];
  const passes = (text: string): boolean =>
    sort === 'is ' ? valueType(text) === what : text.toLowerCase().includes(what);
  return units.filter((unit) => passes(joinTexts(unit))).flat();
}

function textsAt(area: Area, key: string): Text[] {
  const { tree, stored, names, all, free } = area;
  const [, side, words] = /^(after|before) (\S+)/.exec(key) ?? [];
  if (side && words) return beside(area, side, words);
  const { place = '', look, landmark, part } = KEY.exec(key)?.groups ?? {};
  const isWithin = (node: number): boolean => node > 0 && (names.of(node) === place || isWithin(parentOf(tree, node)));
  const hasOwnKey = (node: number): boolean =>
    stored.places.some((other) => other.key !== key && other.key.startsWith(`${place}/${lookOf(tree, node)}`));
  const isThere = ({ node }: Text): boolean => {
    if (setOf(stored.prose).has(place)) return isWithin(node) && !has(tree, node, STAND_IN);
    if (names.of(node) !== place) return false;
    return look ? lookOf(tree, node) === look : !has(tree, node, STAND_IN) && !hasOwnKey(node);
  };
  const marks = landmark === undefined ? [] : all.filter(({ node }) => isLandmark(area, node, landmark));
  const follows = ({ node }: Text): boolean => {
    const last = marks.findLast((mark) => mark.node < node);
    return landmark === undefined || (last ? foldedAt(tree, last.node) : '') === landmark;
  };
  const texts = free.filter((text) => isThere(text) && follows(text));
  return part ? partOf(tree, texts, part) : texts;
}

function isLandmark({ tree, stored }: Area, node: number, wanted: string): boolean {
  const key = foldedAt(tree, node);
  return key === wanted || setOf(stored.landmarks).has(key);
}

/** The column of a place, in a page or a record. */
const columnOf = (labels: readonly Label[], name: string): Label | undefined =>
  labels.find(({ path }) => labelsKey(path) === labelsKey([name]));

/** The labels that the page itself has. Those of the places are made up. */
export function labelledIn(pattern: Pattern): (label: Label) => boolean {
  const rules = placedRulesOf(pattern);
  const madeUp = new Set(rules?.template.places.map(({ name }) => labelsKey([name])));
  return ({ set, path }) => set === PAGE_SET && !madeUp.has(labelsKey(path));
}

function recordAt(area: Area, labels: readonly Label[], subject: string): FormerRecord {
  const values: FormerRecord['values'] = new Map();
  const taken = new Set<Text>();
  // A part with a column of its own is not in that of the rest.
  for (const { key, name } of area.stored.places.toSorted((a, b) => b.key.length - a.key.length)) {
    const label = columnOf(labels, name);
    const texts = key === SUBJECT ? [] : textsAt(area, key).filter((text) => !taken.has(text));
    for (const text of texts) taken.add(text);
    const said = texts.slice(
      texts.findIndex(({ worded }) => worded) - Number(/^[^\s\w,;:|)]$/.test(texts[0]?.text ?? '')),
    );
    const text = key === SUBJECT ? subject : texts.some(({ worded }) => worded) ? joinTexts(said) : '';
    if (label && text !== '') values.set(label.column, { text, nodes: said.map(({ node }) => node) });
  }
  return { values };
}

/** `fields` are those that the new rules find, and `used` tells the texts that tables have. */
export function placedValues(
  pattern: Pattern,
  tracer: Tracer,
  { fields, subject, used }: { fields: readonly Field[]; subject: string; used: (node: number) => boolean },
): Former {
  const [rules, { tree }] = [placedRulesOf(pattern), tracer];
  if (!rules) return new Map();
  const labels = groupBy(pattern.labels, ({ set }) => set);
  const names = new PlaceNames(tree, rules.template);
  const taken = new Set<number>();
  const areaOf = (stored: StoredPlaces, own: PlaceNames, all: readonly Text[]): Area => {
    const isFree = ({ node }: Text): boolean => !taken.has(node) && !own.isFixed(node);
    const free = all.filter((text) => isFree(text) && (rules.source === 'picked' || !used(text.node)));
    return { tree, stored, names: own, all, free };
  };

  const former: Former = new Map();
  for (const { slot, template } of rules.cards ?? []) {
    const [set, records] = [stableId(pattern.id, slot, PAGE_SET), [] as FormerRecord[]];
    for (let node = 1; node < sizeOf(tree); node++) {
      if (tagOf(tree, node) === TEXT || names.ofRecord(node) !== slot) continue;
      const texts = tracer.texts.filter((text) => text.node > node && text.node < endOf(tree, node));
      records.push(recordAt(areaOf(template, new PlaceNames(tree, template, node), texts), labels.get(set) ?? [], ''));
      for (const text of texts) taken.add(text.node);
      node = endOf(tree, node) - 1;
    }
    former.set(
      set,
      records.filter(({ values }) => values.size > 0),
    );
  }
  const labelled = new Set(pattern.labels.filter(labelledIn(pattern)).map(({ path }) => labelsKey(path)));
  for (const field of fields.filter((one) => !one.record && labelled.has(labelsKey(one.labels))))
    for (const node of [...nodesOf(field), ...(field.nodes?.label ?? [])]) taken.add(node);
  const page = recordAt(areaOf(rules.template, names, tracer.texts), labels.get(PAGE_SET) ?? [], subject);
  return former.set(PAGE_SET, [page]);
}

/** The share of a pattern's usual columns that a page has, by their places and their labels. */
export function shareFound(pattern: Pattern, tracer: Tracer, subject: string): number {
  const former = placedValues(pattern, tracer, { fields: [], subject, used: () => false });
  const found = new Set([...former.values()].flat().flatMap(({ values }) => [...values.keys()]));
  const openings = tracer.texts.map(({ text }) => foldText(text.split(/[:：]/)[0] ?? ''));
  const shown = pattern.labels.filter(({ aside }) => !aside);
  const usual = shown.filter(({ optional }) => !optional);
  const isLabelled = labelledIn(pattern);
  return share(usual.length > 1 ? usual : shown, (label) =>
    isLabelled(label) ? openings.includes(foldText(label.path.at(-1) ?? '')) : found.has(label.column),
  );
}
