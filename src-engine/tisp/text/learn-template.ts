/** Finds, in sibling pages or in the cards of a list, the text that never changes and the slots of the text that does. */

import { commonest, groupBy, mean, share, tally, unique } from '../../collections.ts';
import { allBoxes, blockOf, joinRuns, type Box, type Run } from '../../page/flow.ts';
import { isAction } from '../cell-looks.ts';
import { containerOf, groupUnits, textOfUnit, unitsOf, type Unit } from './pieces.ts';
import { emptyTemplate, type Template, type Wardrobe } from './rules.ts';
import { kindOf } from './value-kinds.ts';
import { endsInColon, hasWords, keyOf, type View } from './view.ts';

/** Text is fixed when it is on this share of the pages that have its slot. A value that is nearly always the same is not. */
const FIXED = 0.95;
/** In a slot that holds many texts, one that is on this share of the pages is the template's. */
const FIXED_AMONG_MANY = 0.85;
const LANDMARK = 0.9;
const LANDMARK_LENGTH = 60;
const PROSE_LINE = 150;
const [MOST_PARTS, MOST_LINES] = [12, 6];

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

/** The fixed text of a template. One page alone has none. */
export function learnFixed(views: readonly View[], wardrobe: Wardrobe): Template {
  const template = emptyTemplate(wardrobe);
  if (views.length < 2) return template;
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
  for (const mark of steadyItems(views, fixed)) fixed.delete(mark);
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

/** In cards, `Label:` is no field's name until it recurs. */
export function learnLeads(views: readonly View[]): string[] {
  const keys = views.flatMap((view) =>
    unique(
      view
        .free()
        .flatMap((run) => (endsInColon(run) && hasWords(run) && !run.clickable && run.heading === 0 ? keyOf(run) : [])),
    ),
  );
  return [...tally(keys)].flatMap(([key, count]) => (count >= Math.max(2, 0.15 * views.length) ? key : []));
}

function learnProse(views: readonly View[], template: Template): Pick<Template, 'prose' | 'unmixed'> {
  const found = views.flatMap((view) => {
    const containers = groupBy(unitsOf(view, template), ({ runs, box }) =>
      view.slots.place(containerOf(view, blockOf(runs[0]?.box ?? box))),
    );
    return [...containers].map(([slot, units]) => ({
      slot,
      long: units.some((unit) => textOfUnit(unit).length >= PROSE_LINE),
    }));
  });
  const bySlot = [...groupBy(found, ({ slot }) => slot)];
  // What stands directly in the page, or in the card, is more than one value.
  const prose = bySlot.flatMap(([slot, same]) => (slot !== '' && share(same, ({ long }) => long) >= 0.5 ? slot : []));
  const isInside = (slot: string): boolean => prose.some((outer) => slot.startsWith(`${outer}/`));
  const unmixed = bySlot.flatMap(([slot, { length }]) =>
    length >= 0.8 * views.length && isInside(slot) && !prose.includes(slot) ? slot : [],
  );
  return { prose, unmixed };
}

/** Decides whether the several lines of a key are one value or several. */
function learnSplit(key: string, groups: readonly { view: View; units: Unit[] }[], template: Template): void {
  const several = groups.filter(({ units }) => unique(units.map(textOfUnit)).length > 1);
  const first = groups[0]?.units[0];
  if (several.length < 0.3 * groups.length || !first || key.startsWith('after ')) return;
  const prose = template.prose.includes(first.slot);
  const positions = groups.map(({ view, units }) => unique(units.map(({ box }) => view.slots.position(box))));
  const steady = tally(positions.flat());
  const laidOut =
    share(several, ({ units }) => units.some(({ box }) => box !== units[0]?.box && /^(div|td|th)$/.test(box.tag))) >
    0.5;
  const regular = share(positions.flat(), (position) => (steady.get(position) ?? 0) >= 0.8 * groups.length) >= 0.7;
  if (laidOut && regular && mean(positions, ({ length }) => length) <= MOST_PARTS)
    return void template.byPosition.push(key);

  const kinds = tally(
    groups.flatMap(({ units }) => {
      const counts = tally(units.map((unit) => kindOf(textOfUnit(unit))));
      return [...counts].flatMap(([kind, count]) =>
        kind && count === 1 && (prose || (kind !== 'Address' && kind !== 'Location')) ? kind : [],
      );
    }),
  );
  const count = commonest(groups.map(({ units }) => units.length)) ?? 0;
  const isAddress = ({ units }: { units: Unit[] }): boolean =>
    kindOf(joinRuns(units.flatMap(({ runs }) => runs))) === 'Address';
  const counted = count > 1 && count <= MOST_PARTS && share(groups, ({ units }) => units.length === count) >= 0.95;
  if (counted && !prose && share(groups, isAddress) < 0.5) return void template.byCount.push([key, count]);
  for (const [kind, pages] of kinds) if (pages >= groups.length / 2) template.byKind.push(`${key} is ${kind}`);
}

/** Adds to a template of fixed text how the rest is cut into values. */
export function learnCuts(views: readonly View[], given: Template): Template {
  const withProse = { ...given, ...learnProse(views, given) };
  const pages = views.map((view) => unitsOf(view, withProse));
  const spread = pages.flatMap((units) =>
    [...groupBy(units, ({ slot }) => slot)].map(([slot, same]) => ({
      slot,
      apart: same.some(({ landmark }) => landmark !== same[0]?.landmark),
    })),
  );
  const crowded = [...groupBy(spread, ({ slot }) => slot)].flatMap(([slot, same]) =>
    share(same, ({ apart }) => apart) > 0.15 ? slot : [],
  );
  const template: Template = { ...withProse, crowded, byPosition: [], byCount: [], byKind: [] };
  const groups = pages.flatMap((units, page) =>
    [...groupUnits(units, template)].map(([key, same]) => ({ key, view: views[page] as View, units: same })),
  );
  for (const [key, same] of groupBy(groups, (group) => group.key)) learnSplit(key, same, template);
  return template;
}
