/** Tells labels from values by their siblings: a label recurs in its dress, and what follows it varies. */

import { groupBy, mean, share, sum, tally, unique } from '../base/collections.ts';
import { BOLD, CLICKABLE, commonAncestor, endOf, has, HEADING, parentOf, tagOf } from '../html/flat-tree.ts';
import { furnitureAround } from '../html/furniture.ts';
import { dressOf, labelCandidates, type Candidate, type Mark } from './label-candidates.ts';
import { blockOf, childToward, indexAt, type Aligned, type Text } from './texts.ts';

/** A label's reach is how many elements up it may look for its value, so that an empty one does not take what follows. */
export interface LabelRules {
  /** As `labelId` gives them, each with its reach. */
  known: [string, number][];
  /** Dresses in which any text is a label, each with its reach. */
  open: [string, number][];
  /** Dresses that siblings have shown not to be of labels, though their markup says so. */
  closed: string[];
}

export const labelId = ({ dress, key }: Candidate): string => `${dress} ${key}`;

interface Seen extends Candidate {
  page: number;
  scope: Aligned;
  first: Text;
  /** The opening of its value. */
  value: Text[];
}

/** One text in one dress. */
interface Recurrence {
  seen: Seen[];
  first: Seen;
  pages: number;
  /** It recurs, and its value varies. */
  live: boolean;
}

/** The share of the pages on which a text is a label with no others in its dress to vouch for it. */
const STANDS_ALONE: Record<Mark, number> = { term: 0.1, colon: 0.3, heading: 0.3, plain: 0.5, trailing: 0.5 };
/** The share of a dress's texts that must recur for all to be labels, where markup says that they are and where not. */
const [REGULAR_IF_MARKED, REGULAR] = [0.5, 0.7];
/** A row with this many values of different dress after its first text is a record, and that text is no label. */
const FIELDS_OF_A_RECORD = 3;
const [COMPARED_TEXTS, COMPARED_UNDER_HEADING] = [12, 48];
/** In lines: how near to a live label one that never varies must stand. */
const NEAR = 2;

function openingOfValue({ tree, texts }: Aligned, { from, to, holder, mark, inline }: Candidate): Text[] {
  const start = texts[to];
  if (mark === 'trailing') return texts.slice(from - 1, from);
  if (holder === undefined || !start) return [];
  const within = mark === 'heading' || inline ? holder : childToward(tree, holder, start.node);
  const end = Math.min(
    indexAt(texts, endOf(tree, within)),
    to + (mark === 'heading' ? COMPARED_UNDER_HEADING : COMPARED_TEXTS),
  );
  return texts.slice(to, end).filter(({ worded, line }) => worded && (!inline || line <= start.line + 1));
}

function recurrences(seen: readonly Seen[]): Recurrence[] {
  return [...groupBy(seen, ({ key }) => key).values()].map((same) => {
    const values = [...groupBy(same, ({ page }) => page).values()].map(([one]) =>
      one?.value.map(({ hash }) => hash).join(),
    );
    return {
      seen: same,
      first: same[0] as Seen,
      pages: values.length,
      live: unique(values.filter(Boolean)).length > 1,
    };
  });
}

/** Where some pages have a label's value close by, the others that look farther have none. */
function reachOf(seen: readonly Seen[]): number {
  const reaches = seen.flatMap(({ holder, reach }) => (holder === undefined ? [] : reach)).sort((a, b) => a - b);
  return reaches[Math.floor(reaches.length / 10)] ?? 0;
}

/** Whether plain text stands to what follows as a label does: set apart from it, and not the line above a title. */
function introduces({ scope: { tree, texts }, first, to, holder, dress, mark }: Seen): boolean {
  const start = texts[to];
  if (mark === 'trailing') return true;
  if (holder === undefined || !start || /^[>»›|/,]/.test(start.text)) return false;
  if (has(tree, start.node, HEADING) && mark !== 'heading') return false;
  if (has(tree, first.node, BOLD) !== has(tree, start.node, BOLD)) return true;
  const element = parentOf(tree, start.node);
  return dress.endsWith('^') ? element !== parentOf(tree, first.node) : dressOf(tree, element) !== dress;
}

/** How many differently dressed values follow it in its holder. */
function fieldsAfter({ scope: { tree, texts }, to, holder = 0, opens }: Seen): number {
  const rest = opens ? texts.slice(to, Math.min(to + COMPARED_TEXTS, indexAt(texts, endOf(tree, holder)))) : [];
  return unique(rest.flatMap(({ node, worded }) => (worded ? dressOf(tree, parentOf(tree, node)) : []))).length;
}

const isLink = ({ scope, first, mark }: Seen): boolean => mark !== 'trailing' && has(scope.tree, first.node, CLICKABLE);

/** `lines` counts all the lines that open in the dress's markup, labels or not. */
function isOpen(keys: readonly Recurrence[], lines: number, population: number): boolean {
  const seen = keys.flatMap((key) => key.seen);
  const { mark } = seen[0] as Seen;
  if (population === 1) return mark === 'term' || (mark === 'colon' && keys.length >= 2 && seen.length >= lines / 2);
  const [recurring, live] = [keys.filter(({ pages }) => pages > 1), keys.filter((key) => key.live)];
  const regular = sum(recurring, (key) => key.seen.length) / Math.max(lines, seen.length);
  if (mark === 'term' || mark === 'colon') return regular >= REGULAR_IF_MARKED && live.length > 0;
  const pages = unique(seen.map(({ page }) => page)).length;
  const beforeLink = ({ scope, to }: Seen): boolean => has(scope.tree, scope.texts[to]?.node ?? 0, CLICKABLE);
  return (
    regular >= REGULAR &&
    live.length >= Math.max(2, 0.3 * recurring.length) &&
    // The items of a list of tags recur too, but seldom on most pages.
    live.filter((key) => key.pages >= REGULAR * pages).length >= Math.min(2, live.length / 2) &&
    seen.length >= 1.5 * pages &&
    share(seen, introduces) >= 0.8 &&
    share(seen, (one) => isLink(one) && beforeLink(one)) < 0.5 &&
    (mark === 'heading' || mean(seen, fieldsAfter) < FIELDS_OF_A_RECORD)
  );
}

/** A label in a dress that also holds other things. */
function standsAlone({ seen, first, pages, live }: Recurrence, population: number): boolean {
  const { mark, scope } = first;
  if (!live || pages < STANDS_ALONE[mark] * population) return false;
  if (tagOf(scope.tree, blockOf(scope.tree, first.first.node)) === 'h1') return false;
  if (mark === 'term' || mark === 'colon') return true;
  // One of a few words that take turns in a slot is a value, such as a category.
  if (share(seen, (one) => one.first.own) < 0.8 || isLink(first) || share(seen, introduces) < 0.8) return false;
  return mark !== 'plain' || (has(scope.tree, first.first.node, BOLD) && mean(seen, fieldsAfter) < FIELDS_OF_A_RECORD);
}

function lineOpeners({ tree, texts }: Aligned): string[] {
  return texts.flatMap(({ node, line, worded, taken }, at) =>
    worded && !taken && (texts[at - 1]?.line !== line || (texts[at - 1]?.node ?? 0) < parentOf(tree, node))
      ? dressOf(tree, parentOf(tree, node))
      : [],
  );
}

/** The one label of each record, different from record to record, is a value of theirs, such as a dish's course. */
function isFieldOfRecords(keys: readonly Recurrence[], population: number): boolean {
  const seen = sum(keys, (key) => key.seen.length);
  return keys.length > 2 && seen <= population && keys.every(({ pages }) => pages < population / 2);
}

/** It stands in the same list of facts as a label that is known. */
function isBeside({ scope: { tree }, first }: Seen, other: Text): boolean {
  const [own, others] = [first, other].map(({ node }) => blockOf(tree, node)) as [number, number];
  const shared = commonAncestor(tree, Math.min(own, others), Math.max(own, others));
  const isClose = (block: number): boolean => block <= shared || parentOf(tree, parentOf(tree, block)) <= shared;
  const sameZone = furnitureAround(tree, first.node)?.node === furnitureAround(tree, other.node)?.node;
  return sameZone && (isClose(own) || isClose(others));
}

export function learnLabels(sample: readonly Aligned[], ofRecords = false): LabelRules {
  const population = sample.length;
  const candidates = sample.flatMap((scope, page) =>
    labelCandidates(scope).map((label): Seen => {
      return { page, scope, first: scope.texts[label.from] as Text, value: openingOfValue(scope, label), ...label };
    }),
  );
  const openers = tally(sample.flatMap(lineOpeners));
  const rules: LabelRules = { known: [], open: [], closed: [] };
  const known = sample.map((): Text[] => []);
  const steady: Recurrence[] = [];
  const accept = ({ seen, first }: Recurrence, most = Infinity): void => {
    rules.known.push([labelId(first), Math.min(reachOf(seen), most)]);
    for (const { page, first: text, mark } of seen) if (mark !== 'heading') known[page]?.push(text);
  };
  for (const [dress, seen] of groupBy(candidates, (label) => label.dress)) {
    const keys = recurrences(seen);
    const { mark } = seen[0] as Seen;
    const lines =
      mark === 'colon' || (mark === 'plain' && !dress.endsWith('^')) ? openers.get(dress.replace(/:$/, '')) : 0;
    if (ofRecords && isFieldOfRecords(keys, population)) {
      rules.closed.push(dress);
      continue;
    }
    if (isOpen(keys, lines ?? 0, population)) {
      const reaches = keys.flatMap((key) => new Array<number>(key.pages).fill(reachOf(key.seen))).sort((a, b) => a - b);
      const reach = reaches[Math.floor(0.75 * (reaches.length - 1))] ?? 0;
      rules.open.push([dress, reach]);
      // A label that no page fills looks no farther than the others in its dress.
      for (const key of keys) if (key.pages > 1) accept(key, key.live ? Infinity : reach);
      continue;
    }
    const marked = mark === 'term' || dress.endsWith(':');
    if (marked && (population === 1 || seen.some(({ page }) => page !== seen[0]?.page))) rules.closed.push(dress);
    for (const key of keys) {
      if (standsAlone(key, population)) accept(key);
      else if (marked && key.pages > 1 && (key.live || key.pages >= population / 2)) steady.push(key);
    }
  }
  // A rare label, or one whose value never varies, is still a label where it stands among others.
  const isAmong = (one: Seen): boolean =>
    known[one.page]?.some((text) => Math.abs(text.line - one.first.line) <= NEAR && isBeside(one, text)) === true;
  for (const key of steady.filter(({ seen }) => share(seen, isAmong) >= 0.5)) accept(key);
  return rules;
}
