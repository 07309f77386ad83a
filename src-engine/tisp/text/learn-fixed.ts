/** Finds, in sibling pages or in the cards of a list, the text that never changes. */

import { groupBy, share, tally, unique } from '../../base/collections.ts';
import { allBoxes, blockOf, boxAround, CONTROLS, type Box, type Run } from '../../page/flow.ts';
import { setOf } from '../../base/known-sets.ts';
import { IMAGE_FILE, isAction } from '../../grid/cell-looks.ts';
import { emptyTemplate, type Template, type Wardrobe } from './rules.ts';
import { countedWord, leadKey, signSlot } from './units.ts';
import { endsInColon, hasWords, keyOf, type View } from './view.ts';

/** Text is fixed when it is on this share of the pages that have its slot. A value that is nearly always the same is not. */
const FIXED = 0.95;
/** In a slot that holds many texts, one that is on this share of the pages is the template's. */
const FIXED_AMONG_MANY = 0.85;
const LANDMARK = 0.9;
const LANDMARK_LENGTH = 60;
const MOST_LINES = 6;
const LEAST_FOR_LEAD = 0.1;
/** Images that take turns from a set this small are signs, such as ticks and crosses, and not pictures. */
const MOST_SIGNS = 6;
const BADGE = /badge|status|flag|stock|alert|ribbon|sticker|warning/i;

/** The lists of a box: its items, its links, and its own short lines. */
function listsIn(view: View, box: Box): Run[][] {
  const isPlain = (run: Run): boolean => hasWords(run) && !endsInColon(run) && !run.image && !isAction(run.text);
  const items = box.children.filter(
    ({ tag, from, to }) => /^(li|a)$/.test(tag) && to - from === 1 && isPlain(view.at(from)),
  );
  const lists = [...groupBy(items, (item) => view.slots.place(item)).values()].map((same) =>
    same.map(({ from }) => view.at(from)),
  );
  const own = box.children.length === 0 && box.to - box.from <= MOST_LINES ? view.runs.slice(box.from, box.to) : [];
  const lined = own.every(
    (run, at) => isPlain(run) && run.text.length <= LANDMARK_LENGTH && run.line !== own[at - 1]?.line,
  );
  return lined ? [...lists, own] : lists;
}

/** An item that every page has in its list, such as a genre or the town in an address, is a value like the others. */
function steadyItems(views: readonly View[], fixed: ReadonlySet<string>): string[] {
  return views.flatMap((view) =>
    allBoxes(view.root).flatMap((box) =>
      listsIn(view, box).flatMap((runs) => {
        const marks = runs.map((run) => view.markOf(run));
        const headed = runs[0]?.box === box && fixed.has(marks[0] ?? '');
        return runs.length > 1 && !headed && share(marks, (mark) => fixed.has(mark)) <= 0.7 ? marks : [];
      }),
    ),
  );
}

export const isBadge = (run: Run): boolean =>
  !run.zone &&
  !run.panel &&
  !run.image &&
  !endsInColon(run) &&
  run.box.to - run.box.from === 1 &&
  BADGE.test(run.box.tokens.join());

function learnSigns(views: readonly View[]): string[] {
  const images = views.flatMap((view) =>
    view.runs.slice(view.from, view.to).flatMap((run, at) => {
      const echoed = [-1, 1].some((step) => view.runs[view.from + at + step]?.text.includes(run.text));
      return run.image && !run.zone && !CONTROLS.has(run.box.tag)
        ? { slot: signSlot(view, run), view, text: run.text, echoed }
        : [];
    }),
  );
  return [...groupBy(images, ({ slot }) => slot)].flatMap(([slot, same]) => {
    const texts = unique(same.map(({ text }) => text));
    const pages = [...groupBy(same, ({ view }) => view).values()].map((some) => some.map(({ text }) => text).join());
    const few =
      texts.length <= Math.min(MOST_SIGNS, same.length / 3) &&
      !texts.some((text) => IMAGE_FILE.test(text) || text.length > 20);
    return few && texts.length > 1 && unique(pages).length > 1 && share(same, ({ echoed }) => echoed) < 0.3 ? slot : [];
  });
}

function learnTails(views: readonly View[]): string[] {
  const words = views.flatMap((view) =>
    view.runs
      .slice(view.from, view.to)
      .flatMap((_, at) => countedWord(view, view.from + at) ?? [])
      .filter((word, _, all) => all.indexOf(word) === all.lastIndexOf(word)),
  );
  return [...tally(words)].flatMap(([word, count]) => (count >= Math.max(2, views.length / 2) ? word : []));
}

/** The fixed text of a template. One page alone has none. */
export function learnFixed(views: readonly View[], wardrobe: Wardrobe): Template {
  const template = emptyTemplate(wardrobe);
  if (views.length < 2) return template;
  Object.assign(template, { signs: learnSigns(views), tails: learnTails(views) });
  const pages = views.map((view) =>
    view.runs
      .slice(view.from, view.to)
      .map((run) => ({ run, slot: view.slots.place(run.box), mark: view.markOf(run) })),
  );
  const slotPages = tally(pages.flatMap((texts) => unique(texts.map(({ slot }) => slot))));
  const slotTexts = tally(pages.flatMap((texts) => texts.map(({ slot }) => slot)));
  const fixed = new Set<string>();
  const slotOf = new Map(pages.flat().map(({ mark, slot }) => [mark, slot]));
  for (const [mark, count] of tally(pages.flatMap((texts) => unique(texts.map((text) => text.mark))))) {
    const slot = slotOf.get(mark) ?? '';
    const holders = slotPages.get(slot) ?? 0;
    const many = (slotTexts.get(slot) ?? 0) > 2 * holders;
    if (count >= Math.max(2, (many ? FIXED_AMONG_MANY : FIXED) * holders)) fixed.add(mark);
  }
  // A badge says something by being there at all.
  const badges = pages
    .flat()
    .filter(({ run, slot }) => (slotPages.get(slot) ?? 0) < FIXED_AMONG_MANY * views.length && isBadge(run));
  for (const mark of [...steadyItems(views, fixed), ...badges.map((badge) => badge.mark)]) fixed.delete(mark);
  template.fixed = [...fixed];

  const short = pages.map((texts) =>
    texts.filter(({ run }) => run.text.length <= LANDMARK_LENGTH && hasWords(run) && !run.image),
  );
  const copies = tally(short.flatMap((texts) => texts.map(({ run }) => keyOf(run))));
  const presence = (passes: (text: (typeof short)[number][number]) => boolean): [string, number][] => [
    ...tally(short.flatMap((texts) => unique(texts.filter(passes).map(({ run }) => keyOf(run))))),
  ];
  template.landmarks = presence(({ mark }) => fixed.has(mark)).flatMap(([key, count]) =>
    count >= LANDMARK * views.length && (copies.get(key) ?? 0) <= 2.5 * count ? key : [],
  );
  return template;
}

/** In a card, a label is text that recurs and has a colon, is a `dt`, or opens a pair of elements as fixed text. */
export function learnLeads(views: readonly View[], { fixed }: Template): string[] {
  const found = views.map((view) =>
    view.runs.slice(view.from, view.to).flatMap((run, number) => {
      if (!hasWords(run) || run.image || run.clickable || run.heading > 0 || view.taken.has(run)) return [];
      const pair = boxAround(run.box, view.from + number + 1);
      const opens =
        pair !== view.root &&
        pair !== run.box &&
        pair.from === view.from + number &&
        pair.children.length === 2 &&
        run.box.to - run.box.from === 1;
      const marked = endsInColon(run) || blockOf(run.box).tag === 'dt';
      return marked || opens
        ? {
            key: leadKey(view, run),
            slot: view.slots.place(run.box),
            marked,
            steady: setOf(fixed).has(view.markOf(run)),
          }
        : [];
    }),
  );
  const labelSlots = new Set(found.flat().flatMap(({ slot, steady }) => (steady ? slot : [])));
  const keys = found.flatMap((some) =>
    unique(some.flatMap(({ key, slot, marked }) => (marked || labelSlots.has(slot) ? key : []))),
  );
  return [...tally(keys)].flatMap(([key, count]) => (count >= Math.max(2, LEAST_FOR_LEAD * views.length) ? key : []));
}
