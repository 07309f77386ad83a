/** The texts of a page that could be labels, judged by their look alone, and where each one's value would start. */

import {
  BAR,
  blockOf,
  boxAround,
  childToward,
  CONTROLS,
  joinRuns,
  type Box,
  type Run,
  type Span,
} from '../../page/flow.ts';
import { foldText, labelText } from '../../html/fold-text.ts';
import { remembering } from '../../base/remember.ts';
import { followsItsCount } from './units.ts';
import { kindOf } from './value-kinds.ts';
import { endsInColon, hasWords, type View } from './view.ts';

export interface Candidate extends Span {
  text: string;
  key: string;
  slot: string;
  /** `strong`: a `dt`, or a colon after words set apart. `colon`: any other colon. */
  mark: 'strong' | 'colon' | 'heading' | 'none';
  first: Run;
  /** Where its value would be. Nothing if it closes a part of the page. */
  holder: Holder | undefined;
  /** Nothing stands before it in the element that holds its value. */
  opens: boolean;
}

export interface Holder {
  /** The smallest box around the label and the start of its value. */
  box: Box;
  start: number;
  /** How many elements lie between the label and that box. */
  reach: number;
  /** The value starts on the label's line. */
  inline: boolean;
}

const [LONGEST, MOST_WORDS, MOST_PLAIN_WORDS, MOST_RUNS] = [100, 12, 7, 5];
/** What a script would have filled in. */
const BLANK_FORM = /\{\{|\$\{|<%|__/;
const LABEL_TAGS = /^(dt|th|legend|summary|h[1-6])$/;

function holderOf(view: View, { from, to }: Span, colon: boolean): Holder | undefined {
  const start = view.next(to);
  // The label of a form's field has no value, unless the field shows one.
  if (start >= view.to || view.runs.slice(to, start).some(({ box }) => CONTROLS.has(box.tag))) return undefined;
  const { box: own } = view.at(from);
  const box = boxAround(own, start);
  const inline = view.at(start).line === view.at(to - 1).line;
  const child = childToward(box, own);
  const closes =
    child !== undefined && view.free({ from: Math.max(child.from, from - MOST_RUNS), to: from }).some(hasWords);
  // Where a link is all that follows the colon, that was the value, unless one more stands in the same small element.
  const spent =
    colon &&
    !inline &&
    view.runs[to]?.clickable === true &&
    view.at(to).line === view.at(to - 1).line &&
    (box.to - start > MOST_RUNS || view.next(box.from) < from);
  const term = blockOf(own);
  const strays = term.tag === 'dt' && box.depth < term.depth - 1;
  return spent || strays || (closes && !(inline && colon))
    ? undefined
    : { box, start, inline, reach: own.depth - box.depth };
}

const asLabel = remembering((written): { text: string; words: number } | undefined => {
  const text = labelText(written);
  const unfit =
    text.length > LONGEST ||
    !/\p{L}/u.test(text) ||
    BLANK_FORM.test(text) ||
    (/\d/.test(text) && kindOf(text)) ||
    text.split('(').length !== text.split(')').length;
  return unfit ? undefined : { text, words: text.split(' ').length };
});

function candidate(view: View, from: number, to: number): Candidate | undefined {
  const runs = view.free({ from, to });
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last || first.line !== last.line || runs.some(({ image }) => image)) return undefined;
  if (followsItsCount(view, from)) return undefined;
  const written = joinRuns(runs);
  const colon = endsInColon(last);
  const { text, words } = asLabel(written) ?? {};
  if (!text || !words) return undefined;
  const { tag } = blockOf(first.box);
  const tagged = LABEL_TAGS.test(tag);
  if (words > (colon || tagged ? MOST_WORDS : MOST_PLAIN_WORDS)) return undefined;
  const holder = holderOf(view, { from, to }, colon);
  const heading = first.heading > 0 && !holder?.inline;
  const apart = first.bold && !(holder?.inline && view.at(holder.start).bold);
  const strong = (tag === 'dt' && !holder?.inline) || (colon && (apart || first.box.tag === 'label'));
  const mark = heading ? 'heading' : strong ? 'strong' : colon ? 'colon' : 'none';
  const near = view.slots.near(tagged && !holder?.inline ? blockOf(first.box) : first.box);
  const opens = holder !== undefined && view.next(holder.box.from) === from;
  // In a row of two plain cells, only its place tells the label from the value.
  const alike =
    mark === 'none' && opens && view.slots.near(view.at(holder.start).box).startsWith(near) && first.box !== holder.box;
  const slot = near + (colon ? ':' : alike ? '^' : '');
  return { from, to, text, key: foldText(text), slot, mark, first, holder, opens };
}

/** Where the label that ends in this run's colon starts. `opening` is the start of the line, or of what follows a bar. */
function startOfLabel(view: View, index: number, opening: number, labelled: boolean): number {
  const run = view.at(index);
  const own = hasWords(run) ? index : Math.max(opening, index - 1);
  const { box } = view.at(own);
  if (box.from >= opening && !box.block && index - box.from < MOST_RUNS) return box.from;
  return labelled || index - opening >= MOST_RUNS ? own : opening;
}

function candidatesOfLine(view: View, { from, to }: Span): Candidate[] {
  const found: Candidate[] = [];
  let [opening, labelled] = [from, false];
  for (let index = from; index < to; index++) {
    const run = view.at(index);
    if (view.passed.has(run)) continue;
    if (BAR.test(run.text)) [opening, labelled] = [index + 1, false];
    if (!endsInColon(run)) continue;
    const start = view.next(startOfLabel(view, index, opening, labelled));
    // `improved: urban: 98%` is one label and its value, unless the second is set apart.
    const follows = labelled && start === view.next(opening) && view.at(start).box.from !== start;
    const label = follows ? undefined : candidate(view, start, index + 1);
    if (label) found.push(label);
    [opening, labelled] = [index + 1, true];
  }

  const block = blockOf(view.at(from).box);
  const whole = found.length === 0 && LABEL_TAGS.test(block.tag) && to - from <= MOST_RUNS;
  const entire = whole ? candidate(view, view.next(from), to) : undefined;
  if (entire) return [entire];
  const covered = new Set(found.flatMap((label) => view.runs.slice(label.from, label.to)));
  for (let index = view.next(from); index < to; index = view.next(index + 1)) {
    const run = view.at(index);
    const alone = view.next(run.box.from) === index && view.next(index + 1) >= run.box.to;
    const label = !covered.has(run) && (alone || index === view.next(from)) && candidate(view, index, index + 1);
    if (label && !/[.!?,]$/.test(label.text.replace(/\b\p{L}{1,4}\.$/u, ''))) found.push(label);
  }
  return found.sort((a, b) => a.from - b.from);
}

/** The page's furniture and what has been taken have no labels. */
export function labelCandidates(view: View): Candidate[] {
  const found: Candidate[] = [];
  for (let [from, to] = [view.from, view.from]; from < view.to; from = to) {
    while (to < view.to && view.at(to).line === view.at(from).line) to++;
    if (view.taken.has(view.at(from)) || view.at(from).zone || view.next(from) >= to) continue;
    for (const label of candidatesOfLine(view, { from, to })) if (!label.first.zone) found.push(label);
  }
  return found;
}
