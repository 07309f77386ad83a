/** How far the value of a label goes. */

import {
  BLOCK,
  BOLD,
  endOf,
  has,
  HEADING,
  parentOf,
  signatureOf,
  STRUCK,
  tagOf,
  type FlatTree,
} from '../html/flat-tree.ts';
import type { Candidate } from './label-candidates.ts';
import { blockOf, childToward, endsInColon, indexAt, isBar, isNamed, type Aligned, type Text } from './texts.ts';

/** In characters, and in texts. */
const [PARAGRAPH, SHORT_VALUE] = [150, 8];
const PROSE = /^(p|ul|ol|blockquote|li)$/;

/** 1 to 6 for a heading, and 7 for any other text. */
export function levelOf(tree: FlatTree, node: number): number {
  for (let at = node; at > 0 && has(tree, at, HEADING); at = parentOf(tree, at))
    if (/^h[1-6]$/.test(tagOf(tree, at))) return Number(tagOf(tree, at)[1]);
  return 7;
}

/** Elements of one sort have the same tag, and a class in common or none at all. */
function areAlike(tree: FlatTree, first: number, second: number): boolean {
  const [a, b] = [signatureOf(tree, first), signatureOf(tree, second)];
  if (a.tag !== b.tag) return false;
  return a.tokens.some((token) => b.tokens.includes(token)) || (!isNamed(tree, first) && !isNamed(tree, second));
}

/** The block among a holder's children that a text is in. None for a text on the holder's own lines. */
function partOf(tree: FlatTree, holder: number, { node }: Text): number | undefined {
  return blockOf(tree, node) > holder ? childToward(tree, holder, node) : undefined;
}

/** Whether a later label stands under this one, and does not end it. */
function nests({ tree, texts }: Aligned, outer: Candidate, inner: Candidate): boolean {
  const [{ holder = 0 }, own, other] = [outer, texts[outer.from] as Text, texts[inner.from] as Text];
  if (outer.inline) return false;
  if (outer.mark === 'heading')
    return inner.mark === 'heading' ? levelOf(tree, other.node) > levelOf(tree, own.node) : inner.dress !== outer.dress;
  if (inner.holder === undefined || inner.holder <= holder) return false;
  return partOf(tree, holder, other) !== undefined && (inner.dress !== outer.dress || outer.opens);
}

/** Whether a value that has come as far as `last` goes on with `text`, on a later line. `sole` is alone in its holder. */
function goesOn(tree: FlatTree, holder: number, last: Text, text: Text, sole: boolean): boolean {
  const [before, part] = [partOf(tree, holder, last), partOf(tree, holder, text)];
  const [element, above] = [parentOf(tree, text.node), parentOf(tree, last.node)];
  if (has(tree, last.node, STRUCK) || has(tree, text.node, STRUCK)) return true;
  if (part === undefined) {
    if (has(tree, text.node, BOLD) && endsInColon(text)) return false;
    if (sole) return element === holder || !isNamed(tree, element) || areAlike(tree, element, above);
    return before === undefined && areAlike(tree, element, above) && !text.own;
  }
  if (tagOf(tree, part) === 'dd') return true;
  if (isNamed(tree, part)) return before !== undefined && areAlike(tree, part, before);
  if (before === undefined) return sole && PROSE.test(tagOf(tree, part));
  return levelOf(tree, text.node) === 7 && (sole || [part, before].every((one) => PROSE.test(tagOf(tree, one))));
}

/** The end of a value that no heading opens. `limit` is the next label that is not under this one. */
function endOfValue(
  { tree, texts }: Aligned,
  { from, to, holder = 0, opens, inline }: Candidate,
  limit: number,
): number {
  const before = texts[from - 1];
  const withinLine = inline && before?.worded === true && before.line === texts[from]?.line && before.node > holder;
  const sole = opens && limit === indexAt(texts, endOf(tree, holder));
  let end = to;
  while (end < limit) {
    const part = partOf(tree, holder, texts[end] as Text);
    end = Math.min(limit, part === undefined ? end + 1 : indexAt(texts, endOf(tree, part)));
    if (end >= limit) break;
    const [last, next, beyond] = [texts[end - 1] as Text, texts[end] as Text, texts[end + 1]];
    // A paragraph after a short value is the page's own.
    if (
      next.line !== last.line &&
      !sole &&
      next.text.length >= PARAGRAPH &&
      inline &&
      end - to <= SHORT_VALUE &&
      last.text.length < PARAGRAPH / 3
    )
      break;
    if (next.line !== last.line && (withinLine || !goesOn(tree, holder, last, next, sole))) break;
    // A bar parts the items of a list, which look alike, or else ends the value.
    if (
      isBar(next) &&
      beyond &&
      (beyond.own || !areAlike(tree, parentOf(tree, beyond.node), parentOf(tree, last.node)))
    )
      break;
  }
  return end;
}

/** Rows that are like a label's own, but for an empty label, go on with its value. */
function withRowsBelow({ tree, texts }: Aligned, { to, holder = 0 }: Candidate, end: number, limit: number): number {
  const cell = partOf(tree, holder, texts[to] as Text);
  if (cell === undefined || holder <= 0 || (!/^(dd|td)$/.test(tagOf(tree, cell)) && !isNamed(tree, cell))) return end;
  const rows = parentOf(tree, holder);
  while (end < limit && (texts[end] as Text).node < endOf(tree, rows)) {
    const row = childToward(tree, rows, (texts[end] as Text).node);
    const [own, after] = [childToward(tree, row, (texts[end] as Text).node), indexAt(texts, endOf(tree, row))];
    const inColumn = tagOf(tree, cell) !== 'td' || tree.steps[own] === tree.steps[cell];
    const alike = areAlike(tree, row, holder) && has(tree, own, BLOCK) && areAlike(tree, own, cell) && inColumn;
    if (!alike || after > limit || indexAt(texts, endOf(tree, own)) !== after) break;
    end = after;
  }
  return end;
}

/** In `improved: urban: 98%`, the first label is over the second, and over those like it in the rows below. */
function endOfGroup({ tree, texts }: Aligned, labels: readonly Candidate[], at: number): number {
  const [dress, holder = 0] = [labels[at + 1]?.dress, labels[at]?.holder];
  const within = indexAt(texts, endOf(tree, Math.max(0, parentOf(tree, holder))));
  let last = at + 1;
  while (labels[last + 1]?.dress === dress && (labels[last + 1]?.from ?? Infinity) < within) last++;
  return Math.min(indexAt(texts, endOf(tree, labels[last]?.holder ?? holder)), labels[last + 1]?.from ?? Infinity);
}

/** A bold line with nothing under it but other labels is their heading. */
export function withHeadings({ tree, texts }: Aligned, labels: readonly Candidate[]): Candidate[] {
  return labels.map((label, at) => {
    const [{ node }, next] = [texts[label.from] as Text, labels[at + 1]];
    const overLabel =
      label.holder !== undefined && !label.inline && next?.from === label.to && next.dress !== label.dress;
    return overLabel && label.mark === 'plain' && has(tree, node, BOLD) ? { ...label, mark: 'heading' } : label;
  });
}

/** Where the value of each label ends, with the labels that stand under it. */
export function extentsOf(scope: Aligned, labels: readonly Candidate[]): number[] {
  return labels.map((label, at) => {
    const [{ holder }, next] = [label, labels[at + 1]];
    if (holder === undefined || label.mark === 'trailing') return label.to;
    if (label.inline && next?.from === label.to && next.dress !== label.dress) return endOfGroup(scope, labels, at);
    const whole = indexAt(scope.texts, endOf(scope.tree, holder));
    let limit = whole;
    for (let later = at + 1, inner; (inner = labels[later]) && inner.from < limit; later++)
      if (!nests(scope, label, inner)) limit = inner.from - Number(inner.mark === 'trailing');
    if (label.mark === 'heading') return limit;
    const end = endOfValue(scope, label, limit);
    return end === whole && !label.inline ? withRowsBelow(scope, label, end, next?.from ?? scope.texts.length) : end;
  });
}
