/** Decides which of a page's text is furniture. Markup alone is not believed: a class may say anything. */

import { blockOf, childToward, type Box, type Run, type Span } from './flow.ts';
import { SUGGESTING, type Zone } from './zones.ts';

const HEADING_LENGTH = 90;
const ADVERT_LINK = /\/\/ads?\.|[/.](adclick|adserver?|doubleclick)[/.?]/i;
const COPYRIGHT = /©|\bcopyright \d{4}|all rights reserved/i;
/** The small print is among this many runs at the end of a page. */
const LAST_RUNS = 25;

function lineAt(runs: readonly Run[], at: number): Span {
  let [from, to] = [at, at];
  while (runs[from - 1]?.line === runs[at]?.line) from--;
  while (runs[to]?.line === runs[at]?.line) to++;
  return { from, to };
}

/** The block with the copyright notice, if it holds little else and closes the page. */
function smallPrintAt(runs: readonly Run[], at: number): Span {
  const { from, to } = blockOf((runs[at] as Run).box);
  return to - from <= LAST_RUNS / 2 && to >= runs.length - 2 && from > LAST_RUNS / 2
    ? { from, to: runs.length }
    : { from: at, to: at };
}

/** How many characters the runs before each index have, in all and in links. */
function measure(runs: readonly Run[]): (span: Span) => { length: number; linked: number } {
  const [all, links] = [[0], [0]];
  runs.forEach(({ text, clickable, image }, at) => {
    all.push((all[at] ?? 0) + (image ? 0 : text.length));
    links.push((links[at] ?? 0) + (clickable ? text.length : 0));
  });
  return ({ from, to }) => ({
    length: (all[to] ?? 0) - (all[from] ?? 0),
    linked: (links[to] ?? 0) - (links[from] ?? 0),
  });
}

/** What stands under a heading or a bold line: the rest of the element that it opens, up to the next of its rank. */
function scopeUnder(runs: readonly Run[], at: number): Span | undefined {
  const run = runs[at] as Run;
  let start = at + 1;
  while (runs[start]?.line === run.line) start++;
  let box: Box | undefined = run.box;
  while (box && box.to <= start) box = box.parent;
  if (!box || (childToward(box, run.box)?.from ?? at) < at - 2) return undefined;
  const rank = ({ heading }: Run): number => heading || 7;
  const ends = (other: Run): boolean =>
    other.heading > 0
      ? rank(other) <= rank(run) && !other.clickable
      : run.heading === 0 && other.bold && other.box.depth <= run.box.depth && !other.clickable;
  let to = start;
  while (to < box.to && !ends(runs[to] as Run)) to++;
  return { from: at, to };
}

/**
 * `zoned` are the boxes whose markup calls them furniture, inner ones first. One with the main heading or most of the
 * text is not, nor is a menu of dishes.
 */
export function markZones(runs: readonly Run[], zoned: readonly [Box, Zone][]): void {
  const sizeOf = measure(runs);
  const whole = sizeOf({ from: 0, to: runs.length }).length;
  const titles = runs.flatMap(({ heading, clickable }, at) => (heading === 1 && !clickable ? at : [])).slice(0, 1);
  const mark = ({ from, to }: Span, zone: Zone): void => {
    if (zone !== 'dialog' && titles.some((at) => from <= at && at < to)) return;
    for (let at = from; at < to; at++) (runs[at] as Run).zone ??= zone;
  };
  for (const [box, zone] of zoned) {
    const { length, linked } = sizeOf(box);
    const doubted = zone === 'navigation' ? box.tag !== 'nav' : length > whole / 2 && box.tag !== 'footer';
    if (!doubted || linked >= length / 3) mark(box, zone);
  }
  runs.forEach((run, at) => {
    const opensLine = runs[at - 1]?.line !== run.line;
    if (run.link && ADVERT_LINK.test(run.link)) mark({ from: at, to: at + 1 }, 'advert');
    if (run.clickable && /^home$/i.test(run.text) && /^[>»›/→]/.test(runs[at + 1]?.text ?? ''))
      mark(lineAt(runs, at), 'navigation');
    if (at >= runs.length - LAST_RUNS && COPYRIGHT.test(run.text)) mark(smallPrintAt(runs, at), 'footer');
    const alone = run.bold || (runs[at + 1]?.line !== run.line && !run.clickable);
    const heads =
      alone &&
      !run.zone &&
      run.heading !== 1 &&
      run.text.length <= (run.bold ? HEADING_LENGTH : HEADING_LENGTH / 3) &&
      opensLine;
    const scope = heads && SUGGESTING.test(run.text) && !/[:：]$/.test(run.text) ? scopeUnder(runs, at) : undefined;
    const { length = 0, linked = 0 } = scope ? sizeOf(scope) : {};
    if (scope && linked >= length / 5) mark(scope, 'suggestions');
  });
}
