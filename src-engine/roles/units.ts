/** Cuts the text that no label has into units: lines, and the parts of a line that are set apart. */

import { groupBy } from '../base/collections.ts';
import {
  BLOCK,
  BOLD,
  CLICKABLE,
  commonAncestor,
  has,
  HEADING,
  HIDDEN,
  linkOf,
  parentOf,
  signatureOf,
  tagOf,
} from '../html/flat-tree.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { blockOf, indexAt, isBar, isNamed, joinTexts, type Aligned, type Text } from './texts.ts';

export interface Unit {
  texts: Text[];
  text: string;
  /** The nearest element around it that is a block or is dressed. */
  owner: number;
  /** The id of its owner in the template, with what tells it from the other units there. */
  key: string;
  /** The template's own words right before it and right after it, and the last such words before it. */
  lead: Text | undefined;
  tail: Text | undefined;
  landmark: Text | undefined;
}

/** A line this long with bare text in it is a sentence, whatever its markup. */
const SENTENCE_LENGTH = 160;
const UNIT_OF_MEASURE = /^[\p{Ll}°%/][^:]{0,11}$|^\p{Lu}{1,3}\p{Ll}?$|^\p{Lo}{1,2}$/u;
const OPENING_SIGN = /^[-−–+<>≤≥~±(["“'#]$/;

const isPunctuation = ({ text, worded }: Text): boolean =>
  !worded && !/[\p{S}%]/u.test(text.replace(/[|<>+=~^`]/g, ''));
/** A number or a sign that never varies is still a part of the value on its line. */
const isWording = ({ own, text }: Text): boolean => own && /\p{L}/u.test(text);

/** `$`, `12` and `.99` in three elements are one value, and so are a number and its unit. */
function isGlued(tree: FlatTree, left: Text, right: Text): boolean {
  if (right.own && /\d$/.test(left.text) && !has(tree, right.node, CLICKABLE) && UNIT_OF_MEASURE.test(right.text))
    return true;
  if (right.spaced) return /^\p{Sc}$/u.test(left.text) || /^[\p{Sc}%]$/u.test(right.text);
  if (/^[-−–+<>≤≥~±]$/.test(left.text) && /^[\d.\p{Sc}]/u.test(right.text)) return true;
  return /[\p{Sc}^(]$|(^|\d)[.,]$/u.test(left.text) || /^(?:[%^)]|[.,]\d|[.,\p{Sc}]$)/u.test(right.text);
}

export function ownerOf({ tree, node: top }: Aligned, node: number): number {
  const owns = (at: number): boolean =>
    has(tree, at, BLOCK) || signatureOf(tree, at).tokens.length > 0 || /^(span|time|button)$/.test(tagOf(tree, at));
  while (node > top && !owns(node)) node = parentOf(tree, node);
  return node;
}

/** The texts of one line, in the stretches that are each one value or the template's own words. */
function cutLine(scope: Aligned, line: readonly Text[]): Text[][] {
  const { tree } = scope;
  if (line.length === 1) return [[...line]];
  const holder = commonAncestor(tree, (line[0] as Text).node, (line.at(-1) as Text).node);
  const isBare = (text: Text): boolean => parentOf(tree, text.node) === holder && text.worded && !text.own;
  const [firstBare, lastBare] = [line.findIndex(isBare), line.findLastIndex(isBare)];
  if (
    firstBare >= 0 &&
    line.reduce((length, { text }) => length + text.length, 0) > SENTENCE_LENGTH &&
    !line.some(isBar)
  )
    return [[...line]];
  const isDash = ({ text, spaced, node }: Text): boolean =>
    /^[-–—/]$/.test(text) && spaced && !has(tree, node, HEADING);
  const breaks = (text: Text): boolean => isBar(text) || isWording(text) || isDash(text);
  const parts: Text[][] = [];
  line.forEach((text, at) => {
    const last = line[at - 1];
    const inSentence = at > firstBare && at <= lastBare;
    const apart = last && !inSentence && ownerOf(scope, last.node) !== ownerOf(scope, text.node);
    if (!last || ((breaks(last) || breaks(text) || apart) && !isGlued(tree, last, text))) parts.push([text]);
    else parts.at(-1)?.push(text);
  });
  return parts;
}

/** What is hidden within a line comes after it. */
function partsOfLine(scope: Aligned, line: readonly Text[]): Text[][] {
  if (line.length <= 1) return line.map((text) => [text]);
  return [...groupBy(line, ({ node }) => has(scope.tree, node, HIDDEN)).values()].flatMap((some) =>
    cutLine(scope, some),
  );
}

/** Without a bracket that closes what the template's own words opened. */
function balanced(texts: Text[]): Text[] {
  const last = texts.at(-1);
  if (!last?.worded || !last.text.endsWith(')') || texts.some(({ text }) => text.includes('('))) return texts;
  return /^\w{1,2}\)$/.test(last.text) ? texts : texts.with(-1, { ...last, text: last.text.slice(0, -1).trim() });
}

function makeUnit(scope: Aligned, given: readonly Text[], lead: Text | undefined, landmark: Text | undefined): Unit {
  const { tree, fit } = scope;
  const start = given.findIndex((text) => !isPunctuation(text) || (OPENING_SIGN.test(text.text) && !given[1]?.spaced));
  const texts = balanced(given.slice(start, given.findLastIndex(({ text }) => !/^[-–,;:/>»(]$/.test(text)) + 1));
  // A sign, a unit or brackets around a number's element do not make it another value.
  const isCore = (text: Text): boolean => text.worded && !text.own;
  const [first] = texts as [Text];
  const opening = texts.find(isCore) ?? first;
  const closing = texts.findLast(isCore) ?? opening;
  let owner = ownerOf(scope, commonAncestor(tree, opening.node, closing.node));
  while (!fit.nodes.has(owner)) owner = parentOf(tree, owner);
  const isAll = (passes: (node: number) => boolean): boolean => texts.every(({ node }) => passes(node));
  const bold = !has(tree, owner, BOLD) && isAll((node) => has(tree, node, BOLD));
  const look = bold
    ? ' b'
    : isAll((node) => /^(i|em|small)$/.test(tagOf(tree, parentOf(tree, node))) && parentOf(tree, node) !== owner)
      ? ' i'
      : '';
  const after = landmark && landmark.node > owner ? ` after ${landmark.hash}` : '';
  const key = `${fit.nodes.get(owner)?.id}${look}${after}`;
  return { texts, text: joinTexts(texts), owner, key, lead, tail: undefined, landmark };
}

/** Two links with a short word between them, such as "and", are items of one value. */
function areItems({ tree }: Aligned, { texts }: Unit, between: Text, [next]: readonly Text[]): boolean {
  const last = texts.at(-1);
  if (!last || last.line !== next?.line || !/^,? ?\p{Ll}{1,3}$/u.test(between.text)) return false;
  const [one, other] = [last, next].map(({ node }) => linkOf(tree, node)?.replace(/[^/=]*\/?$/, ''));
  return one !== undefined && one === other;
}

/** The units of the texts that nothing has taken. */
export function unitsOf(scope: Aligned, texts: readonly Text[] = scope.texts): Unit[] {
  const units: Unit[] = [];
  let [lead, landmark, before]: [Text?, Text?, Unit?] = [];
  for (let [from, to] = [0, 0]; from < texts.length; from = to) {
    while (texts[to] && texts[to]?.line === texts[from]?.line) to++;
    const line = texts.slice(from, to).filter(({ taken }) => !taken);
    if (line.length < to - from) lead = before = undefined;
    for (const part of partsOfLine(scope, line)) {
      if (part.some((text) => !text.own && !isPunctuation(text))) {
        const last = units.at(-1);
        if (last && lead && lead === last.tail && areItems(scope, last, lead, part))
          [lead, landmark] = [undefined, last.landmark];
        units.push((before = makeUnit(scope, part, lead, landmark)));
        lead = undefined;
      } else if (part.some(isWording)) {
        lead = landmark = part.find(isWording);
        if (before) before.tail = lead;
        before = undefined;
      }
    }
  }
  return units;
}

export const isLinked = (tree: FlatTree, { texts }: Unit): boolean =>
  texts.every(({ node, worded }) => has(tree, node, CLICKABLE) || !worded);

/** The texts of a value. Units of one line keep the comma between them, and get a line each where nothing parts them. */
export function textsOfUnits({ texts }: Aligned, units: readonly Unit[]): Text[] {
  const indexOf = ({ node }: Text): number => indexAt(texts, node);
  let [line, last]: [number, Text?] = [0];
  return units.flatMap((unit) => {
    const first = unit.texts[0] as Text;
    const gap =
      last?.line === first.line ? texts.slice(indexOf(last) + 1, Math.min(indexOf(first), indexOf(last) + 4)) : [];
    const between = gap.length <= 2 && gap.every(isPunctuation) ? gap : [];
    if (between.length === 0) line++;
    last = unit.texts.at(-1);
    return [...between, ...unit.texts].map((text) => ({ ...text, line }));
  });
}

/** The element that paragraphs and lists flow in. */
export function containerOf({ tree, node: top }: Aligned, node: number): number {
  const flows = (at: number): boolean =>
    !isNamed(tree, at) &&
    (!has(tree, at, BLOCK) || /^(p|ul|ol|li|blockquote|h[2-6]|center|pre)$/.test(tagOf(tree, at)));
  let container = Math.max(top, blockOf(tree, node));
  while (container > top && flows(container)) container = parentOf(tree, container);
  return container;
}
