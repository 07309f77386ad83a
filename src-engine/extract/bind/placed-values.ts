/** A patterns file has no values to bind its columns by. The texts at their stored places and labels stand in for them. */

import { groupBy, share } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import { endOf, sizeOf, tagOf, TEXT } from '../../html/flat-tree.ts';
import { stableId } from '../../html/fold-text.ts';
import { PAGE_SET, type Label, type Pattern } from '../../model/model.ts';
import { placedRulesOf, type StoredPlaces } from '../../model/stored-places.ts';
import { joinTexts, type Text } from '../../roles/texts.ts';
import { labelsKey, nodesOf } from './keyed-fields.ts';
import { PlaceNames, type Tokens } from './place-names.ts';
import { labelAmong, saysSomething, textsAfter, textsAt, type Area } from './texts-at.ts';
import type { Tracer } from './traces.ts';
import type { Former, FormerRecord } from './witnesses.ts';

export interface PlacedPage {
  tracer: Tracer;
  tokens: Tokens;
  subject: string;
  /** Those that the new rules find. */
  fields: readonly Field[];
  /** Whether a table has a text. */
  used: (node: number) => boolean;
}

/** The key of the column that has the page's subject. */
const SUBJECT = 'subject';

/** The labels that the page itself has. Those of the places are made up. */
export function labelledIn(pattern: Pattern): (label: Label) => boolean {
  const madeUp = new Set(placedRulesOf(pattern)?.template.places.map(({ name }) => labelsKey([name])));
  return ({ set, path }) => set === PAGE_SET && !madeUp.has(labelsKey(path));
}

function recordAt(area: Area, labels: readonly Label[], subject: string): FormerRecord {
  const values: FormerRecord['values'] = new Map();
  const taken = new Set<Text>();
  // A part with a column of its own is not in that of the rest.
  for (const { key, name } of area.stored.places.toSorted((a, b) => b.key.length - a.key.length)) {
    const label = labels.find(({ path }) => labelsKey(path) === labelsKey([name]));
    const texts = key === SUBJECT ? [] : textsAt(area, key).filter((text) => !taken.has(text));
    for (const text of texts) taken.add(text);
    const start = texts.findIndex((text) => saysSomething(text) || /^[-−+(["“#]$/.test(text.text));
    const said = texts.some(saysSomething) ? texts.slice(start) : [];
    const text = key === SUBJECT ? subject : joinTexts(said);
    if (label && text !== '') values.set(label.column, { text, nodes: said.map(({ node }) => node) });
  }
  return { values };
}

/** Where the new rules have a label under other outer labels, or not at all, its words on the page lead to its value. */
function labelledValues(
  labels: readonly Label[],
  all: readonly Text[],
  { tracer, fields }: PlacedPage,
): FormerRecord['values'] {
  const own = fields.filter(({ record, nodes }) => !record && nodes?.label.length);
  const byLabels = groupBy(own, (field) => labelsKey(field.labels));
  const known = new Set(labels.map(({ path }) => labelsKey(path)));
  const values: FormerRecord['values'] = new Map();
  for (const label of labels) {
    const [exact] = byLabels.get(labelsKey(label.path)) ?? [];
    const words = exact || label.aside ? undefined : labelAmong(tracer.tree, all, label);
    const field = exact ?? own.find(({ nodes }) => words && nodes?.label.includes(words.node));
    if (field !== exact && known.has(labelsKey(field?.labels ?? []))) continue;
    const hasInner = (): boolean => [...known].some((key) => key.startsWith(`${labelsKey(label.path)}\n`));
    const texts = words && !field && !(label.optional && hasInner()) ? textsAfter(tracer.tree, all, words) : [];
    const [text, nodes] = field ? [field.cell.text, nodesOf(field)] : [joinTexts(texts), texts.map(({ node }) => node)];
    if (text !== '') values.set(label.column, { text, nodes });
  }
  return values;
}

export function placedValues(pattern: Pattern, page: PlacedPage): Former {
  const { tracer, tokens, subject, used } = page;
  const [rules, { tree }] = [placedRulesOf(pattern), tracer];
  if (!rules) return new Map();
  const labels = groupBy(pattern.labels, ({ set }) => set);
  const names = new PlaceNames(tree, tokens, rules.template);
  const taken = new Set<number>();
  const isLeft = ({ node }: Text): boolean => !taken.has(node) && (rules.source === 'picked' || !used(node));
  const areaOf = (stored: StoredPlaces, own: PlaceNames, all: readonly Text[]): Area => {
    return { tree, stored, names: own, all, free: all.filter((text) => isLeft(text) && !own.isFixed(text.node)) };
  };

  const former: Former = new Map();
  for (const { slot, template } of rules.cards ?? []) {
    const [set, records] = [stableId(pattern.id, slot, PAGE_SET), [] as FormerRecord[]];
    for (let node = 1; node < sizeOf(tree); node++) {
      if (tagOf(tree, node) === TEXT || names.ofRecord(node) !== slot) continue;
      const texts = tracer.texts.filter((text) => text.node > node && text.node < endOf(tree, node));
      const area = areaOf(template, new PlaceNames(tree, tokens, template, node), texts);
      records.push(recordAt(area, labels.get(set) ?? [], ''));
      for (const text of texts) taken.add(text.node);
      node = endOf(tree, node) - 1;
    }
    former.set(
      set,
      records.filter(({ values }) => values.size > 0),
    );
  }
  const labelled = labelledValues(pattern.labels.filter(labelledIn(pattern)), tracer.texts.filter(isLeft), page);
  for (const { nodes } of labelled.values()) for (const node of nodes) taken.add(node);
  const { values } = recordAt(areaOf(rules.template, names, tracer.texts), labels.get(PAGE_SET) ?? [], subject);
  return former.set(PAGE_SET, [{ values: new Map([...labelled, ...values]) }]);
}

/** The share of a pattern's usual columns that a page has. */
export function shareFound(pattern: Pattern, page: Pick<PlacedPage, 'tracer' | 'tokens' | 'subject'>): number {
  const former = placedValues(pattern, { ...page, fields: [], used: () => false });
  const found = new Set([...former.values()].flat().flatMap(({ values }) => [...values.keys()]));
  const shown = pattern.labels.filter(({ aside }) => !aside);
  const usual = shown.filter(({ optional }) => !optional);
  return share(usual.length > 1 ? usual : shown, ({ column }) => found.has(column));
}
