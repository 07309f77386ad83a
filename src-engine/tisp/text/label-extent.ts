/** How far the value of a label goes. */

import { STRUCK } from '../../html/tags.ts';
import { BAR, blockOf, childToward, type Box, type Run } from '../../page/flow.ts';
import type { Candidate, Holder } from './label-candidates.ts';
import { endsInColon, type View } from './view.ts';

const PROSE = /^(p|ul|ol|blockquote|li)$/;

const levelOf = ({ first }: Candidate): number => first.heading || 7;

/** Whether a later label stands under this one, and does not end it. */
function nests(outer: Candidate, holder: Holder, inner: Candidate): boolean {
  if (holder.inline) return false;
  if (outer.mark === 'heading')
    return inner.mark === 'heading' ? levelOf(inner) > levelOf(outer) : inner.slot !== outer.slot;
  if (inner.slot === outer.slot && inner.first.box.depth <= outer.first.box.depth) return false;
  const part = childToward(holder.box, inner.first.box);
  return part?.block === true && inner.holder !== undefined && inner.holder.box.depth > holder.box.depth;
}

/** The block among a box's children that a run is in. */
function partOf(holder: Box, run: Run): Box | undefined {
  const child = childToward(holder, run.box);
  return child && (child.block || blockOf(run.box).depth > holder.depth) ? child : undefined;
}

/** Whether a value that has come as far as `last` goes on with `run`, on a later line. */
function goesOn(view: View, holder: Box, last: Run, run: Run, sole: boolean): boolean {
  const [before, part] = [partOf(holder, last), partOf(holder, run)];
  const { slots } = view;
  if (!part) {
    if (STRUCK.has(before?.tag ?? '')) return true;

    if (run.bold && endsInColon(run)) return false;
    return sole
      ? !slots.isNamed(run.box) || run.box === holder || slots.family(run.box) === slots.family(last.box)
      : !before && run.line === last.line + 1 && slots.family(run.box) === slots.family(last.box);
  }
  if (part.tag === 'dd' || STRUCK.has(before?.tag ?? '') || STRUCK.has(part.tag)) return true;
  if (slots.isNamed(part))
    return before !== undefined && slots.family(part) === slots.family(before) && slots.family(part) !== part.tag;
  if (!before) return sole && PROSE.test(part.tag);
  return run.heading === 0 && (sole || (PROSE.test(part.tag) && PROSE.test(before.tag)));
}

/** The end of a value that no heading opens. `limit` is the next label that is not under this one. */
function endOfValue(view: View, label: Candidate, { box, start }: Holder, limit: number): number {
  const sole = view.next(box.from) === label.from && limit === box.to;
  let index = start;
  while (index < limit) {
    const run = view.at(index);
    const end = Math.min(limit, partOf(box, run)?.to ?? index + 1);
    const next = view.next(end);
    if (next >= limit) return end;
    const [last, following] = [view.free({ from: index, to: end }).at(-1) ?? run, view.at(next)];
    if (following.line !== last.line && !goesOn(view, box, last, following, sole)) return end;
    // A bar parts the items of a list, which look alike, or else ends the value.
    const beyond = BAR.test(following.text) ? view.runs[view.next(next + 1)] : undefined;
    if (beyond && view.slots.family(beyond.box) !== view.slots.family(last.box)) return end;
    index = next;
  }
  return index;
}

/** Rows that are like a label's own, but for an empty label, go on with its value. */
function withRowsBelow(view: View, { box, start }: Holder, end: number, limit: number): number {
  const { slots } = view;
  const cell = partOf(box, view.at(start));
  if (!cell || !box.parent || (cell.tag !== 'dd' && slots.family(cell) === cell.tag)) return end;
  const rows = box.parent.children;
  for (const row of rows.slice(rows.indexOf(box) + 1)) {
    const alike =
      slots.family(row) === slots.family(box) &&
      row.children.length > 0 &&
      row.children.every((child) => slots.family(child) === slots.family(cell));
    if (!alike || row.from !== end || row.to > limit) break;
    end = row.to;
  }
  return end;
}

/** In `improved: urban: 98%`, the first label is over the second, and over those like it in the rows below. */
function endOfGroup(labels: readonly Candidate[], at: number, within: Box): number {
  const slot = labels[at + 1]?.slot;
  let last = at + 1;
  while (labels[last + 1]?.slot === slot && (labels[last + 1]?.from ?? Infinity) < within.to) last++;
  return Math.min(labels[last]?.holder?.box.to ?? 0, labels[last + 1]?.from ?? Infinity);
}

/** A bold line with nothing under it but other labels is their heading. */
export function withHeadings(labels: readonly Candidate[]): Candidate[] {
  return labels.map((label, at) => {
    const { holder, first, slot } = label;
    const next = labels[at + 1];
    const heads =
      holder &&
      !holder.inline &&
      next?.from === holder.start &&
      next.slot !== slot &&
      first.bold &&
      !slot.endsWith(':');
    return heads && blockOf(first.box).tag !== 'dt' ? { ...label, mark: 'heading' } : label;
  });
}

/** Where the value of each label ends, with the labels that stand under it. */
export function extentsOf(view: View, labels: readonly Candidate[]): number[] {
  return labels.map((label, at) => {
    const { holder } = label;
    if (!holder) return label.to;
    const member = labels[at + 1];
    if (holder.inline && member?.from === holder.start && member.slot !== label.slot)
      return endOfGroup(labels, at, holder.box.parent ?? holder.box);
    let limit = holder.box.to;
    for (let later = at + 1, inner; (inner = labels[later]) && inner.from < limit; later++) {
      if (!nests(label, holder, inner)) limit = inner.from;
    }
    if (label.mark === 'heading') return limit;
    const end = endOfValue(view, label, holder, limit);
    return end === holder.box.to && !holder.inline
      ? withRowsBelow(view, holder, end, labels[at + 1]?.from ?? view.to)
      : end;
  });
}
