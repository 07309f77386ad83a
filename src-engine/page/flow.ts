/** The text of a page in reading order, with the elements around it. What is not in a table is learned from this. */

import type { Zone } from './zones.ts';

/** An element that holds text. */
export interface Box {
  tag: string;
  /** Its XPath step. */
  step: string;
  /** `@itemprop`, `.class` and `#id`, as written. With no class or id, `~` and its style. `%` and any icon that opens it. */
  tokens: readonly string[];
  parent: Box | undefined;
  children: Box[];
  depth: number;
  /** It stands on lines of its own. */
  block: boolean;
  /** Its runs are those from `from` up to, and without, `to`. */
  from: number;
  to: number;
}

/** Text with no tag in it. A label's colon ends a run, and a bar between values is one by itself. */
export interface Run {
  text: string;
  box: Box;
  /** Numbers rise, by more than one where a line is left blank. */
  line: number;
  /** A space stands before it. */
  spaced: boolean;
  bold: boolean;
  /** The level of the heading that it is in, or 0. */
  heading: number;
  clickable: boolean;
  link: string | undefined;
  /** It stands in for an image, or for a form's field. */
  image: boolean;
  /** The hidden block that it is in: a closed tab or panel, or something that only scripts use. */
  panel: Box | undefined;
  zone: Zone | undefined;
  /** Its folded text, once that has been asked for. */
  key: string | undefined;
}

export interface Flow {
  root: Box;
  runs: Run[];
}

export interface Span {
  from: number;
  to: number;
}

export const BAR = /^(?:[|•·]|::)$/;
export const CONTROLS = new Set(['select', 'textarea', 'input']);

export function emptyFlow(): Flow {
  const place = { parent: undefined, children: [], depth: 0, from: 0, to: 0 };
  return { root: { tag: '', step: '', tokens: [], block: true, ...place }, runs: [] };
}

export function pathOf(box: Box): string {
  return (box.parent ? pathOf(box.parent) : '') + box.step;
}

export function blockOf(box: Box): Box {
  return box.block || !box.parent ? box : blockOf(box.parent);
}

/** The smallest box around a box and the run at an index. */
export function boxAround(box: Box, index: number): Box {
  return (box.from <= index && index < box.to) || !box.parent ? box : boxAround(box.parent, index);
}

/** The child of `parent` that a box is in, or nothing if it is `parent` itself. */
export function childToward(parent: Box, box: Box): Box | undefined {
  let at: Box | undefined = box;
  while (at && at.parent !== parent) at = at.parent;
  return at;
}

/** A box and all that are inside it, each before its children. */
export function allBoxes(box: Box, found: Box[] = []): Box[] {
  found.push(box);
  for (const child of box.children) allBoxes(child, found);
  return found;
}

/** The box at an XPath below another, or the nearest above it that holds text. */
export function boxAt(top: Box, path: string): Box {
  let box = top;
  for (const step of path.match(/\/[^/]+/g) ?? []) {
    const child = box.children.find((one) => one.step === step);
    if (!child) break;
    box = child;
  }
  return box;
}

/** The runs of the element at an XPath. */
export function spanAt({ root }: Flow, path: string): Box | undefined {
  const box = boxAt(root, path);
  return box.depth === path.split('/').length - 1 ? box : undefined;
}

/** Runs as a reader sees them. */
export function joinRuns(runs: readonly Run[]): string {
  let [text, line] = ['', runs[0]?.line];
  for (const run of runs) {
    text += text === '' ? run.text : (run.line !== line ? '\n' : run.spaced ? ' ' : '') + run.text;
    line = run.line;
  }
  return text;
}
