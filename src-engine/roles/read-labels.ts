/** Finds the labels of a page or a record by the rules of its template, and the texts of their values. */

import { mapOf, setOf } from '../base/known-sets.ts';
import { CLICKABLE, has, HIDDEN, parentOf, signatureOf, STAND_IN, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { labelCandidates, type Candidate } from './label-candidates.ts';
import { extentsOf, withHeadings } from './label-extent.ts';
import { labelId, type LabelRules } from './learn-labels.ts';
import { isBar, type Aligned, type Text } from './texts.ts';
import { ACTION } from './words.ts';

export interface Labelled {
  label: Candidate;
  /** The labels that it stands under, outermost first. */
  under: Candidate[];
  /** The end of its texts and of all that stands under it. */
  end: number;
  /** Those that no label under it has. Under a heading, those before the first such label. */
  value: Text[];
}

/** The template's own words between a label and its value are help text from this length. */
const HELP_LENGTH = 40;
const BUTTON_CLASS = /(?:^|\s)(?:btn|button)(?:\s|$)/i;
/** A button may switch the unit or the currency that it shows. */
const UNIT = /^(?:[A-Z]{3}|[a-z]{1,3}|\P{L}+|°[CF])$/u;

const knownDresses = new WeakMap<LabelRules, ReadonlySet<string>>();

/** The dresses that have any labels. Most texts are in others. */
function dressesOf(rules: LabelRules): ReadonlySet<string> {
  const dresses =
    knownDresses.get(rules) ??
    new Set([...rules.known.map(([id]) => id.slice(0, id.lastIndexOf(' '))), ...rules.open.map(([dress]) => dress)]);
  knownDresses.set(rules, dresses);
  return dresses;
}

function knownLabels(scope: Aligned, rules: LabelRules, isProse: (text: Text) => boolean): Candidate[] {
  const dresses = dressesOf(rules);
  const possible = labelCandidates(scope).filter(({ mark, dress }) => mark === 'term' || dresses.has(dress));
  const labels = possible.flatMap((label) => {
    const reach = mapOf(rules.known).get(labelId(label)) ?? mapOf(rules.open).get(label.dress);
    if (reach !== undefined) return label.reach > reach ? { ...label, holder: undefined } : label;
    // In a dress that no sibling had, markup decides.
    const first = scope.texts[label.from] as Text;
    const vouched = label.mark === 'term' && !first.own && !setOf(rules.closed).has(label.dress);
    return vouched && !has(scope.tree, first.node, HIDDEN) && !isProse(first) ? label : [];
  });
  return withHeadings(scope, labels);
}

/** Drops the brackets around a text that was passed over, and the signs that part the value from what follows. */
function trimmed(texts: Text[], next: Text | undefined): Text[] {
  const close = texts.findIndex(({ text }, at) => /^[)\]]/.test(text) && /[([]$/.test(texts[at - 1]?.text ?? ''));
  const [opening, closing] = [texts[close - 1], texts[close]];
  if (opening && closing) {
    const before = { ...opening, text: opening.text.slice(0, -1).trim() };
    const after = { ...closing, text: closing.text.slice(1).trim(), spaced: closing.text[1] === ' ' };
    texts.splice(close - 1, 2, ...[before, after].filter(({ text }) => text));
  }
  for (let last = texts.at(-1); last && (/^[,;/]$/.test(last.text) || isBar(last)); last = texts.at(-1)) texts.pop();
  const last = texts.at(-1);
  if (last && last.line === next?.line)
    texts.splice(-1, 1, { ...last, text: last.text.replace(/(?<=\S)(?: [-–/]|[,;])$/, '') });
  return texts;
}

/** Links with only spaces between them are items, and get a line each. */
function itemised(tree: FlatTree, texts: Text[]): Text[] {
  const isItem = ({ node, worded }: Text): boolean => worded && tagOf(tree, parentOf(tree, node)) === 'a';
  const apart = new Set(texts.map(({ node }) => parentOf(tree, node))).size === texts.length;
  return texts.length > 1 && apart && texts.every(isItem) ? texts.map((text, line) => ({ ...text, line })) : texts;
}

/** It is a button by its tag, its role or its class, or is the label right inside one. */
function isButtonText(tree: FlatTree, { node }: Text): boolean {
  const parent = parentOf(tree, node);
  return [parent, Math.max(0, parentOf(tree, parent))].some((element) => {
    const { tag, role, classes } = signatureOf(tree, element);
    return tag === 'button' || role === 'button' || BUTTON_CLASS.test(classes);
  });
}

/** A button that every page has after the value does something, in whatever language. Tags may all be buttons, and stay. */
function withoutButtons(tree: FlatTree, texts: Text[]): Text[] {
  const last = texts.findLastIndex(({ own, worded }) => worded && !own);
  if (last < 0 || last === texts.length - 1 || isButtonText(tree, texts[last] as Text)) return texts;
  return texts.filter((text, at) => at <= last || !isButtonText(tree, text) || UNIT.test(text.text));
}

/** A value without the template's own links and help texts. What is hidden, or an image, counts only if it is all. */
export function valueAmong({ tree, texts }: Aligned, { label, value, end }: Labelled): Text[] {
  const preferring = (some: Text[], passes: (text: Text) => boolean): Text[] =>
    some.some((text) => text.worded && passes(text)) ? some.filter(passes) : some;
  const hidden = has(tree, texts[label.from]?.node ?? 0, HIDDEN);
  const isLink = ({ node, own }: Text): boolean => own && has(tree, node, CLICKABLE);
  let kept = withoutButtons(
    tree,
    value.filter((text) => !isLink(text) || !ACTION.test(text.text)),
  );
  kept = preferring(kept, ({ node }) => hidden || !has(tree, node, HIDDEN));
  kept = preferring(kept, ({ node }) => !has(tree, node, STAND_IN));
  const varying = new Set(kept.flatMap(({ own, worded, line }) => (!own && worded ? line : [])));
  const holders = new Set(kept.flatMap(({ own, node }) => (own ? [] : parentOf(tree, node))));
  const standsApart = (text: Text): boolean =>
    !varying.has(text.line) && (isLink(text) || (label.mark === 'heading' && !holders.has(parentOf(tree, text.node))));
  const isWording = (text: Text): boolean => text.own && (text.text.length >= HELP_LENGTH || standsApart(text));
  if (varying.size > 0 || label.mark === 'heading') kept = kept.filter((text) => !isWording(text));
  return itemised(tree, trimmed(kept, texts[end]));
}

/** Takes nothing: the caller decides which values are whole. */
export function findLabelled(scope: Aligned, rules: LabelRules, isProse: (text: Text) => boolean): Labelled[] {
  const labels = knownLabels(scope, rules, isProse);
  const ends = extentsOf(scope, labels);
  const open: Labelled[] = [];
  const found = labels.map((label, at) => {
    while ((open.at(-1)?.end ?? Infinity) <= label.from) open.pop();
    const one: Labelled = { label, under: open.map((outer) => outer.label), end: ends[at] ?? label.to, value: [] };
    open.push(one);
    return one;
  });
  const claimed = new Set(labels.flatMap(({ from, to }) => scope.texts.slice(from, to)));
  // Inner labels come later, and have the first pick.
  for (const one of found.toReversed()) {
    const { label } = one;
    const texts =
      label.mark === 'trailing' ? scope.texts.slice(label.from - 1, label.from) : scope.texts.slice(label.to, one.end);
    const isFree = (text: Text): boolean => !text.taken && !claimed.has(text);
    const stop = label.mark === 'heading' ? texts.findIndex((text) => !isFree(text)) : -1;
    one.value = stop < 0 ? texts.filter(isFree) : texts.slice(0, stop);
    for (const text of one.value) claimed.add(text);
  }
  return found;
}
