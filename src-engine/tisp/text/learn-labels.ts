/** Finds the labels in the text of sibling pages: text that recurs in its slot, before text that varies. */

import { groupBy, mean, share, tally, unique } from '../../base/collections.ts';
import { childToward } from '../../page/flow.ts';
import { labelCandidates, type Candidate } from './label-candidates.ts';
import { labelId, type Labelled } from './read-labels.ts';
import { emptyLabelRules, type LabelRules, type Passing } from './rules.ts';
import { splitContacts } from './value-kinds.ts';
import { hasWords, keyOf, type View } from './view.ts';

interface Seen extends Candidate {
  page: number;
  view: View;
  /** The opening of its value. */
  value: string;
}

interface Recurrence {
  seen: Seen[];
  first: Seen;
  pages: number;
  recurs: boolean;
  /** It recurs, and its value varies. */
  live: boolean;
}

/** The shares of the pages on which a text recurs, and on which it is a label with no others in its slot to vouch for it. */
const RECURS = 0.1;
const STANDS_ALONE = { strong: 0.2, colon: 0.4, heading: 0.3, none: 0.3 };
const COMPARED_RUNS = 12;

function openingOfValue(view: View, { holder, mark }: Candidate): string {
  if (!holder) return '';
  const start = view.at(holder.start);
  const part = childToward(holder.box, start.box);
  const end = mark === 'heading' || holder.inline || !part ? holder.box.to : part.to;
  const runs = view.runs.slice(
    holder.start,
    Math.min(end, holder.start + COMPARED_RUNS * (mark === 'heading' ? 4 : 1)),
  );
  const own =
    mark === 'heading' || (part?.block && !holder.inline) ? runs : runs.filter(({ line }) => line === start.line);
  return own
    .flatMap((run) => (view.passed.has(run) || run.zone || view.taken.has(run) || !hasWords(run) ? [] : keyOf(run)))
    .join();
}

function recurrences(seen: readonly Seen[], population: number): Recurrence[] {
  return [...groupBy(seen, ({ key }) => key).values()].map((same) => {
    const firsts = [...groupBy(same, ({ page }) => page).values()].map(([first]) => first?.value);
    const recurs = firsts.length >= Math.max(2, RECURS * population);
    const live = recurs && unique(firsts.filter(Boolean)).length > 1;
    return { seen: same, first: same[0] as Seen, pages: firsts.length, recurs, live };
  });
}

/** Where some pages have a label's value close by, the others that look farther have none. */
function reachOf(seen: readonly Seen[]): number {
  const reaches = seen.flatMap(({ holder }) => holder?.reach ?? []).sort((a, b) => a - b);
  return reaches[Math.floor(reaches.length / 10)] ?? 0;
}

/** Whether plain text stands to what follows as a label does: set apart from it, and not a link or the line above a title. */
function introduces({ view, first, holder, slot }: Seen): boolean {
  const start = holder && view.at(holder.start);
  if (
    !start ||
    /^[>»›|/,]/.test(start.text) ||
    (start.heading > 0 && (first.heading === 0 || start.heading <= first.heading))
  )
    return false;
  return slot.endsWith('^') || first.bold !== start.bold || view.slots.near(start.box) !== slot;
}

/** `lines` counts all the texts that stand in the slot's markup, labels or not. */
function isOpen(keys: readonly Recurrence[], lines: number, population: number): boolean {
  const seen = keys.flatMap((key) => key.seen);
  const { mark } = seen[0] as Seen;
  if (population === 1) return mark === 'strong' || (mark === 'colon' && keys.length >= 2 && seen.length >= lines / 2);
  const [recurring, live] = [keys.filter(({ recurs }) => recurs), keys.filter((key) => key.live)];
  const regular = recurring.reduce((total, key) => total + key.seen.length, 0) / Math.max(lines, seen.length);
  if (mark === 'strong' || mark === 'colon')
    return regular >= 0.5 && live.length >= Math.max(1, 0.15 * recurring.length);
  const linked = share(seen, ({ first }) => first.clickable) > 0.5;
  const perPage = seen.length / unique(seen.map(({ page }) => page)).length;
  return (
    regular >= 0.7 &&
    perPage >= 1.5 &&
    live.length >= Math.max(linked ? 3 : 2, (linked ? 0.5 : 0.3) * recurring.length) &&
    share(seen, introduces) >= 0.8 &&
    // Items of a list of tags recur too, but seldom on most pages.
    mean(live, ({ pages }) => pages) >= 0.3 * Math.max(...keys.map(({ pages }) => pages)) &&
    live.some(({ pages }) => pages >= 0.7 * unique(seen.map(({ page }) => page)).length) &&
    !(linked && share(seen, ({ view, holder }) => holder !== undefined && view.at(holder.start).clickable) > 0.5)
  );
}

/** A label in a slot that also holds other things. */
function standsAlone(
  { seen, first, pages, live }: Recurrence,
  slotPages: number,
  rivals: number,
  population: number,
): boolean {
  if (!live || pages < STANDS_ALONE[first.mark] * population) return false;
  if (first.mark === 'strong' || first.mark === 'colon') return first.first.heading !== 1;
  // One of a few words that take turns in a slot is a value, such as a category.
  if (pages < 0.9 * slotPages && rivals < 1.5) return false;
  if (first.first.clickable || share(seen, introduces) < 0.8) return false;
  if (first.mark === 'heading') return true;
  const inPair = ({ opens, holder, first: run }: Seen): boolean =>
    opens && holder?.inline === false && run.box !== holder.box && holder.box.children.length <= 2;
  return pages >= 0.6 * slotPages && first.key.length > 3 && (first.first.bold || share(seen, inPair) >= 0.8);
}

export function learnLabels(views: readonly View[], passing: Passing): LabelRules {
  const population = views.length;
  const pages = views.map((view, page) =>
    labelCandidates(view).map((label): Seen => ({ ...label, page, view, value: openingOfValue(view, label) })),
  );
  const openers = tally(
    views.flatMap((view) =>
      view.free().flatMap((run, at, runs) => {
        const opens = hasWords(run) && !run.zone && (runs[at - 1]?.line !== run.line || runs[at - 1]?.box !== run.box);
        return opens && runs[at - 1]?.line !== run.line ? view.slots.near(run.box) : [];
      }),
    ),
  );
  const rules = { ...emptyLabelRules(), ...passing };
  const accepted = new Set<Seen>();
  const constant: Recurrence[] = [];
  const accept = ({ seen, first, live }: Recurrence): void => {
    // A label that no page fills looks no farther than the others in its slot.
    const most = live ? Infinity : (rules.open.find(([slot]) => slot === first.slot)?.[1] ?? Infinity);
    rules.known.push([labelId(first), Math.min(reachOf(seen), most)]);
    for (const label of seen) accepted.add(label);
  };
  for (const [slot, seen] of groupBy(pages.flat(), (label) => label.slot)) {
    const keys = recurrences(seen, population);
    const slotPages = unique(seen.map(({ page }) => page)).length;
    const marked = slot.endsWith(':') || seen[0]?.mark === 'strong';
    const lines = slot.endsWith('^') || seen[0]?.mark === 'strong' ? 0 : (openers.get(slot.replace(/:$/, '')) ?? 0);
    if (isOpen(keys, lines, population)) {
      const reaches = keys.flatMap((key) => new Array<number>(key.pages).fill(reachOf(key.seen))).sort((a, b) => a - b);
      rules.open.push([slot, reaches[Math.floor(0.75 * (reaches.length - 1))] ?? 0]);
      keys.filter(({ recurs }) => recurs).forEach(accept);
      continue;
    }
    if (marked && (slotPages > 1 || population === 1)) rules.closed.push(slot);
    for (const key of keys) {
      if (standsAlone(key, slotPages, seen.length / slotPages, population)) accept(key);
      else if (
        marked &&
        ((key.recurs && (key.live || key.pages >= population / 2)) ||
          keys.some((other) => other.live && `${other.first.key}s` === key.first.key))
      )
        constant.push(key);
    }
  }
  // A rare label, or one whose value never varies, is still a label where it stands among others.
  const lines = pages.map(
    (labels) =>
      new Set(labels.flatMap((label) => (accepted.has(label) && label.mark !== 'heading' ? label.first.line : []))),
  );
  const isAmong = ({ page, first: { line } }: Seen): boolean =>
    [-2, -1, 0, 1, 2].some((step) => lines[page]?.has(line + step));
  constant.filter(({ seen }) => share(seen, isAmong) >= 0.5).forEach(accept);
  return rules;
}

/** What the labels show once they have been read. */
export function learnHeadings(
  pages: readonly Labelled[][],
): Pick<LabelRules, 'outerOnly' | 'unheaded' | 'contacts' | 'plurals'> {
  const byKey = groupBy(
    pages.flatMap((labels, page) => labels.map((one) => ({ ...one, page }))),
    ({ label }) => label.key,
  );
  const headingsOf = ({ under }: Labelled): string =>
    under.flatMap(({ mark, key }) => (mark === 'heading' ? key : [])).join();
  return {
    contacts: [...byKey].flatMap(([key, same]) =>
      share(same, ({ value }) => splitContacts(value).size > 1) >= 0.4 ? key : [],
    ),
    plurals: [...byKey].flatMap(([key, same]): [string, string][] => {
      const singular = [key.replace(/s$/, ''), key.replace(/ies$/, 'y'), key.replace(/es$/, '')].flatMap((one) =>
        one === key ? [] : (byKey.get(one) ?? []),
      );
      const apart = singular.every(({ page, label }) =>
        same.every((other) => other.page !== page && other.label.slot === label.slot),
      );
      return singular[0] && apart ? [[key, singular[0].label.text]] : [];
    }),
    outerOnly: [...byKey].flatMap(([key, same]) => (share(same, ({ structured }) => structured) > 0.5 ? key : [])),
    unheaded: [...byKey].flatMap(([key, same]) => {
      const once = [...groupBy(same, ({ page }) => page).values()].every(
        (some) => unique(some.map(headingsOf)).length === 1,
      );
      return once && unique(same.map(headingsOf)).length > 1 ? key : [];
    }),
  };
}
