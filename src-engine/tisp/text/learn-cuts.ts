/** Learns how the text that varies is cut into values: which is prose, and where the lines of one slot are several. */

import { commonest, groupBy, mean, share, sum, tally, unique } from '../../base/collections.ts';
import { blockOf, type Run } from '../../page/flow.ts';
import { groupUnits, isWorded, sortsOf, splitBySort, wordOf } from './pieces.ts';
import type { Template } from './rules.ts';
import { containerOf, isLinked, textOfUnit, unitsOf, type Unit } from './units.ts';
import { roughKindOf } from './value-kinds.ts';
import type { View } from './view.ts';

/** One page's units under a key. */
interface Group {
  view: View;
  units: Unit[];
}

const [PROSE_LINE, SENTENCE_WORDS] = [150, 8];
const MOST_PARTS = 12;
/** Lines are told apart by their order only if this share of the pages have as many. */
const STEADY = 0.95;

function isProse(units: readonly Unit[]): boolean {
  const texts = units.map(textOfUnit);
  const sentences = texts.filter((text) => /[.!?]["”']?$/.test(text) && text.split(' ').length >= SENTENCE_WORDS);
  return (
    texts.some(({ length }) => length >= PROSE_LINE) ||
    (sentences.length > 1 && sum(sentences, ({ length }) => length) >= PROSE_LINE)
  );
}

function learnProse(views: readonly View[], template: Template): Pick<Template, 'prose' | 'unmixed'> {
  const pages = views.map((view) => ({ view, units: unitsOf(view, template) }));
  const found = pages.flatMap(({ view, units }) => [
    ...groupBy(units, ({ runs }) => view.slots.place(containerOf(view, blockOf((runs[0] as Run).box)))),
  ]);
  const bySlot = [...groupBy(found, ([slot]) => slot)];
  // What stands directly in the page, or in the card, is more than one value.
  const prose = bySlot.flatMap(([slot, same]) =>
    slot !== '' && share(same, ([, units]) => isProse(units)) >= 0.5 ? slot : [],
  );
  const isInside = (slot: string): boolean => prose.some((outer) => slot.startsWith(`${outer}/`));
  const boxes = bySlot.flatMap(([slot, { length }]) =>
    length >= 0.8 * views.length && isInside(slot) && !prose.includes(slot) ? slot : [],
  );

  // So is a short line that nearly every page has in an element of its own, before the prose begins.
  const openings = found.flatMap(([slot, units]) => {
    const start = prose.includes(slot)
      ? units.findIndex((unit) => isProse([unit]) || /[.!?]$/.test(textOfUnit(unit)))
      : 0;
    const later = new Set(units.slice(Math.max(0, start)).map((unit) => unit.slot.replace(/\/[bi]$/, '')));
    return unique(units.slice(0, Math.max(0, start)).map((unit) => unit.slot.replace(/\/[bi]$/, ''))).filter(
      (own) => !later.has(own),
    );
  });
  const lines = [...tally(openings)].flatMap(([slot, count]) => (count >= 0.8 * views.length ? slot : []));
  return { prose, unmixed: [...boxes, ...lines] };
}

function shapeOf(unit: Unit): string {
  const text = textOfUnit(unit);
  return roughKindOf(text) ?? `${isLinked(unit)} ${/\d/.test(text)} ${text.length > 60}`;
}

/** Cells keep their places when one is empty. Elements that are left out move the next one up, which only its look can show. */
function keepPositions(groups: readonly Group[]): boolean {
  const pages = groups.map(({ view, units }) => groupBy(units, ({ box }) => view.slots.position(box)));
  const laidOut = share(groups, ({ units }) =>
    units.some(({ box }) => box !== units[0]?.box && /^(div|td|th)$/.test(box.tag)),
  );
  const presence = tally(pages.flatMap((page) => [...page.keys()]));
  const positions = [...presence.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const regular = share(
    pages.flatMap((page) => [...page.keys()]),
    (position) => (presence.get(position) ?? 0) >= 0.5 * groups.length,
  );
  if (laidOut <= 0.5 || regular < 0.7 || mean(pages, ({ size }) => size) > MOST_PARTS) return false;

  const shapes = positions.map((position) =>
    pages.flatMap((page) => page.get(position)?.slice(0, 1).map(shapeOf) ?? []),
  );
  const usual = shapes.map(commonest);
  const steady = shapes.every((some, at) => some.length < 3 || share(some, (shape) => shape === usual[at]) >= 0.85);
  const gaps = pages.some((page) => positions.slice(0, page.size).some((position) => !page.has(position)));
  const cells = groups.every(({ units }) => units.every(({ box }) => box.tag !== 'div'));
  return (gaps && (cells || steady)) || (steady && (cells || usual.every((shape, at) => shape !== usual[at + 1])));
}

/** How many values the lines are, if every page has as many and they are not the items of one list. */
function steadyCount(groups: readonly Group[]): number | undefined {
  const count = commonest(groups.map(({ units }) => units.length)) ?? 0;
  const full = groups.filter(({ units }) => units.length === count);
  if (count < 2 || count > MOST_PARTS || full.length < STEADY * groups.length) return undefined;
  const places = groupBy(
    full.flatMap(({ units }) => units.map((unit, at) => ({ text: textOfUnit(unit), at }))),
    ({ text }) => text,
  );
  const wander =
    share(
      [...places].filter(([text]) => /\p{L}{3}/u.test(text)),
      ([, same]) => unique(same.map(({ at }) => at)).length > 1,
    ) > 0.15;
  const inHeading = full.every(
    ({ units }) =>
      units.every(({ runs }) => runs[0]?.heading) &&
      unique(units.map(({ runs }) => blockOf((runs[0] as Run).box))).length === 1,
  );
  const address =
    share(
      full,
      ({ units }) =>
        sortsOf(units).filter((sort) => sort === 'Address').length > 1 ||
        (count === 2 && sortsOf(units)[0] === 'Address' && !sortsOf(units)[1]),
    ) > 0.5;
  const items = full.every(({ units }) =>
    units.every((unit) => unit.box.tag === 'li' && textOfUnit(unit).split(' ').length > 3),
  );
  return wander || inHeading || address || items ? undefined : count;
}

/** Each line is a number with a word of its own, which says more surely than its place what it is. */
function nameThemselves(groups: readonly Group[]): boolean {
  const words = groups.map(({ units }) => units.map(wordOf));
  return (
    share(words.flat(), (word) => word !== undefined) >= STEADY &&
    words.every((some) => unique(some).length === some.length) &&
    unique(words.flat()).length <= MOST_PARTS
  );
}

function learnSplit(key: string, groups: readonly Group[], template: Template): void {
  const several = groups.filter(({ units }) => unique(units.map(textOfUnit)).length > 1);
  if (several.length < 0.3 * groups.length || isWorded(key)) return;
  const prose = template.prose.includes(groups[0]?.units[0]?.slot ?? '');
  if (!prose && nameThemselves(groups)) return void template.byWord.push(key);
  const count = prose ? undefined : steadyCount(groups);
  const stable = (at: number): boolean => unique(groups.flatMap(({ units }) => sortsOf(units)[at] ?? [])).length <= 1;
  if (count && [...Array(count).keys()].every(stable)) return void template.byCount.push([key, count]);
  if (!prose && keepPositions(groups)) return void template.byPosition.push(key);

  const sorted = groups.map(({ units }) => tally(sortsOf(units)));
  const byKind = unique(sorted.flatMap((sorts) => [...sorts.keys()])).flatMap((sort) => {
    const holders = sorted.filter((sorts) => sorts.has(sort));
    const apart =
      share(holders, (sorts) => sorts.size > 1) > 0.7 &&
      (sort === 'Address' || mean(holders, (sorts) => sorts.get(sort) ?? 0) < 1.6);
    return sort && apart && holders.length >= (prose || sort === 'Link' ? 0.8 : 0.25) * groups.length
      ? `${key} is ${sort}`
      : [];
  });
  template.byKind.push(...byKind);
  const rests = groups.flatMap(({ view, units }) =>
    [splitBySort(key, units, { ...template, byKind }).get(key) ?? []].flatMap((own) =>
      own.length > 0 ? { view, units: own } : [],
    ),
  );
  const rest = prose || byKind.length === 0 ? undefined : steadyCount(rests);
  if (rest) template.byCount.push([key, rest]);
}

/** Adds to a template of fixed text how the rest is cut into values. */
export function learnCuts(views: readonly View[], given: Template): Template {
  const withProse = { ...given, ...learnProse(views, given) };
  const pages = views.map((view) => ({ view, units: unitsOf(view, withProse) }));
  const spread = pages.flatMap(({ units }) =>
    [...groupBy(units, ({ slot }) => slot)].map(([slot, same]) => ({
      slot,
      apart: same.some(({ landmark }) => landmark !== same[0]?.landmark),
    })),
  );
  const crowded = [...groupBy(spread, ({ slot }) => slot)].flatMap(([slot, same]) =>
    share(same, ({ apart }) => apart) > 0.15 ? slot : [],
  );
  const template: Template = { ...withProse, crowded, byWord: [], byPosition: [], byCount: [], byKind: [] };
  const groups = pages.flatMap(({ view, units }) =>
    [...groupUnits(view, units, template)].map(([key, same]) => ({ key, view, units: same })),
  );
  for (const [key, same] of groupBy(groups, (group) => group.key)) learnSplit(key, same, template);
  return template;
}
