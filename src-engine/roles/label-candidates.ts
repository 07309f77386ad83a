/** The texts that could be labels by their look and place, and where each one's value would start. */

import { joined, remembering } from '../base/remember.ts';
import { AFTER_GAP, BLOCK, BOLD, CLICKABLE, commonAncestor, endOf, has, HEADING, parentOf } from '../html/flat-tree.ts';
import { HIDDEN, signatureOf, STAND_IN, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { foldText, labelText } from '../html/fold-text.ts';
import { valueType } from '../values/value-type.ts';
import { blockOf, childToward, endsInColon, indexAt, isBar, isNamed, joinTexts } from './texts.ts';
import type { Aligned, Text } from './texts.ts';

/** `term` is a `dt`, or a colon after words that are set apart. `trailing` follows a number, as in "4 Followers". */
export type Mark = 'term' | 'colon' | 'heading' | 'plain' | 'trailing';

export interface Candidate {
  /** Its texts are those from `from` up to, and without, `to`. */
  from: number;
  to: number;
  text: string;
  key: string;
  mark: Mark;
  /** The markup right around it, which the labels of one list share. */
  dress: string;
  /** The smallest element around it and the next text. None if it closes a part of the page. */
  holder: number | undefined;
  /** How many elements lie between it and that one. */
  reach: number;
  /** Nothing stands before it in its holder. */
  opens: boolean;
  /** The next text is on its line. */
  inline: boolean;
}

const [LONGEST, MOST_WORDS, MOST_PLAIN_WORDS, MOST_TEXTS] = [100, 12, 7, 5];
/** How many elements make a dress where none has a class. */
const DRESS_STEPS = 3;
/** What a script would have filled in. */
const BLANK_FORM = /\{\{|\$\{|<%|__/;
const LABEL_TAGS = /^(dt|th|legend|summary|h[1-6])$/;

const asLabel = remembering((written): { text: string; key: string; words: number } | undefined => {
  const text = labelText(written);
  const unfit =
    text.length > LONGEST ||
    !/\p{L}/u.test(text) ||
    BLANK_FORM.test(text) ||
    (/\d/.test(text) && valueType(text)) ||
    text.split('(').length !== text.split(')').length;
  return unfit ? undefined : { text, key: foldText(text), words: text.split(' ').length };
});

/** The tags from an element up to the nearest that has a class. */
export function dressOf(tree: FlatTree, element: number): string {
  let dress = '';
  for (let [at, steps] = [element, 0]; at > 0 && steps < DRESS_STEPS; at = parentOf(tree, at), steps++) {
    if (isNamed(tree, at)) return joined(signatureOf(tree, at).name, dress);
    dress = joined(joined('/', tagOf(tree, at)), dress);
  }
  return dress;
}

/** It has a class that the element of the next text lacks. */
function isSetApart(tree: FlatTree, element: number, next: Text | undefined): boolean {
  return isNamed(tree, element) && !dressOf(tree, parentOf(tree, next?.node ?? 1)).startsWith(dressOf(tree, element));
}

const isCount = ({ text }: Text): boolean => /^\W?\d[\d.,]*\s?\S{0,3}$/.test(text);
const isWord = ({ text }: Text): boolean => /^\p{L}{2}[^:：]{1,30}$/u.test(text) && !/^[A-Z]{3}$/.test(text);

/** The number is that of its item in an ordered list, and counts nothing. */
const isRank = (tree: FlatTree, item: number, { text }: Text): boolean =>
  item > 0 && tagOf(tree, parentOf(tree, item)) === 'ol' && tree.steps[item] === `/li[${text.replace(/^#|\.$/g, '')}]`;

/** It follows a number, in an element of their own or where numbers and words take turns. */
function followsItsCount({ tree, texts }: Aligned, at: number): boolean {
  const [count, word] = [texts[at - 1], texts[at] as Text];
  if (!count || !isCount(count) || !isWord(word)) return false;
  const holder = commonAncestor(tree, count.node, word.node);
  if (isRank(tree, holder, count)) return false;
  const [from, to] = [indexAt(texts, holder), indexAt(texts, endOf(tree, holder))];
  if ((to - from) % 2 !== 0 || to - from > 2 * MOST_WORDS) return false;
  return texts.slice(from, to).every((text, place) => (place % 2 ? isWord : isCount)(text));
}

/** Whether one of the last few texts before `from` has words, and does not come before the node. */
function wordedSince(texts: readonly Text[], from: number, node: number): boolean {
  for (let at = from - 1; at >= Math.max(0, from - MOST_TEXTS) && (texts[at] as Text).node >= node; at--)
    if ((texts[at] as Text).worded) return true;
  return false;
}

const endsSentence = (text: string): boolean => /[.!?,]$/.test(text) && !/\b\p{L}{1,4}\.$/u.test(text);

function candidate(scope: Aligned, from: number, to: number): Candidate | undefined {
  const { tree, texts } = scope;
  const [first, last] = [texts[from] as Text, texts[to - 1] as Text];
  if (first.text.length > LONGEST || has(tree, first.node, STAND_IN)) return undefined;
  const { text, key = '', words } = asLabel(to - from === 1 ? first.text : joinTexts(texts.slice(from, to))) ?? {};
  const [colon, block] = [endsInColon(last), blockOf(tree, first.node)];
  const tagged = LABEL_TAGS.test(tagOf(tree, block));
  if (!text || !words || words > (colon || tagged ? MOST_WORDS : MOST_PLAIN_WORDS)) return undefined;
  // A grade, a measure and the spelled sign of an icon font may be the same on every page.
  if (!colon && !tagged && /^\p{Lu}$|^\d+ \p{Ll}+\.?$|^[a-z]+(_[a-z]+)+$/u.test(text)) return undefined;
  const element = parentOf(tree, first.node);
  if (followsItsCount(scope, from)) {
    const place = { holder: commonAncestor(tree, first.node, texts[from - 1]?.node ?? 0), reach: 0 };
    return {
      from,
      to,
      text,
      key,
      mark: 'trailing',
      dress: `${dressOf(tree, element)}<`,
      ...place,
      opens: false,
      inline: true,
    };
  }
  const next = texts[to];
  const inline = next?.line === last.line;
  let holder = next && commonAncestor(tree, first.node, next.node);
  let reach = 0;
  for (let at = element; holder !== undefined && at > holder; at = parentOf(tree, at)) reach++;
  if (holder !== undefined && !(inline && colon) && wordedSince(texts, from, childToward(tree, holder, first.node)))
    holder = undefined;
  const opens = holder !== undefined && !wordedSince(texts, from, holder);
  const apart = has(tree, first.node, BOLD) && !(inline && has(tree, next.node, BOLD));
  const term = (tagOf(tree, block) === 'dt' && !inline) || (colon && (apart || tagOf(tree, element) === 'label'));
  const mark = has(tree, first.node, HEADING) && !inline ? 'heading' : term ? 'term' : colon ? 'colon' : 'plain';
  // In a row of two plain cells, only its place tells the label from the value.
  const sign = colon ? ':' : mark === 'plain' && opens && !isSetApart(tree, element, next) ? '^' : '';
  return {
    from,
    to,
    text,
    key,
    mark,
    dress: joined(dressOf(tree, tagged && !inline ? block : element), sign),
    holder,
    reach,
    opens,
    inline,
  };
}

/** Where the label that ends in this colon starts. `opening` is the start of the line, or what follows a bar or a label. */
function startOfLabel({ tree, texts }: Aligned, colon: number, opening: number, labelled: boolean): number {
  const own = (texts[colon] as Text).worded ? colon : Math.max(opening, colon - 1);
  const element = parentOf(tree, (texts[own] as Text).node);
  const start = indexAt(texts, element);
  if (start >= opening && !has(tree, element, BLOCK) && colon - start < MOST_TEXTS) return start;
  const afterLink =
    own > opening && has(tree, (texts[own - 1] as Text).node, CLICKABLE) && /^\p{Lu}/u.test(texts[own]?.text ?? '');
  return labelled || afterLink || colon - opening >= MOST_TEXTS ? own : opening;
}

function colonLabels(scope: Aligned, from: number, to: number): Candidate[] {
  const found: Candidate[] = [];
  let [opening, labelled] = [from, false];
  for (let at = from; at < to; at++) {
    const text = scope.texts[at] as Text;
    if (has(scope.tree, text.node, AFTER_GAP) && at > opening) [opening, labelled] = [at, false];
    if (isBar(text)) [opening, labelled] = [at + 1, false];
    if (!endsInColon(text)) continue;
    const start = startOfLabel(scope, at, opening, labelled);
    // `improved: urban: 98%` is one label and its value, unless the second is set apart.
    const follows = labelled && start === opening && indexAt(scope.texts, parentOf(scope.tree, text.node)) !== start;
    const label = follows ? undefined : candidate(scope, start, at + 1);
    if (label) found.push(label);
    [opening, labelled] = [at + 1, true];
  }
  return found;
}

function candidatesOfLine(scope: Aligned, from: number, to: number): Candidate[] {
  const { tree, texts } = scope;
  const found = colonLabels(scope, from, to);
  if (found.length > 0) return found;
  const tagged = to - from <= MOST_TEXTS && LABEL_TAGS.test(tagOf(tree, blockOf(tree, (texts[from] as Text).node)));
  const entire = tagged ? candidate(scope, from, to) : undefined;
  if (entire) return [entire];
  for (let at = from; at < to; at++) {
    const { node } = texts[at] as Text;
    // A hidden word in the middle of a sentence.
    if (at > from && at + 1 < to && has(tree, node, HIDDEN) && /^\p{Ll}/u.test(texts[at + 1]?.text ?? '')) continue;
    const element = parentOf(tree, node);
    const alone = (texts[at - 1]?.node ?? -1) < element && (texts[at + 1]?.node ?? Infinity) >= endOf(tree, element);
    const label = (alone || at === from || followsItsCount(scope, at)) && candidate(scope, at, at + 1);
    if (label && !endsSentence(label.text)) found.push(label);
  }
  return found;
}

/** By the first text of each line. The learner asks for them many times, also of copies of a scope, which share its fit. */
const knownCandidates = new WeakMap<Aligned['fit'], (Candidate[] | undefined)[]>();

/** What a record has taken has none. */
export function labelCandidates(scope: Aligned): Candidate[] {
  const [{ texts, fit }, found] = [scope, [] as Candidate[]];
  const known = knownCandidates.get(fit) ?? new Array<Candidate[] | undefined>(texts.length);
  knownCandidates.set(fit, known);
  for (let from = 0, to = 0; from < texts.length; from = to) {
    while (texts[to] && texts[to]?.line === texts[from]?.line) to++;
    if (texts[from]?.taken) continue;
    for (const label of (known[from] ??= candidatesOfLine(scope, from, to))) found.push(label);
  }
  return found;
}
