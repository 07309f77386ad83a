/** Makes columns of the places where sibling pages, or the cards of a list, have text that varies. */

import { commonest, getOrInsert, groupBy, mean, tally, unique } from '../../base/collections.ts';
import { joinRuns, type Run } from '../../page/flow.ts';
import { isStruck, namesFor, type Naming, type Sighted } from './name-place.ts';
import { isBadge } from './learn-fixed.ts';
import { findPieces, isWorded } from './pieces.ts';
import { runsOf, type Unit } from './units.ts';
import type { Place, Template } from './rules.ts';
import { kindOf } from './value-kinds.ts';
import type { View } from './view.ts';

export interface Prospect extends Omit<Place, 'key'> {
  /** Several, where the pages differ in how they dress the value. */
  keys: string[];
  /** By the index of the page or card. */
  sighted: Map<number, Sighted>;
  namings: Naming[];
}

/** A place that fewer of the pages fill is no part of their template. */
const LEAST_PRESENCE = 0.15;
const PROSE_LENGTH = 150;

/** What a value is like and what it stands between, apart from its classes. */
function settingOf(sighted: readonly Sighted[]): string {
  const settings = sighted.map(({ units, text }) => {
    const { runs, landmark } = units[0] as Unit;
    const kind = kindOf(text) ?? (text.length > PROSE_LENGTH ? 'prose' : '');
    const { heading = 0, zone, panel } = runs[0] ?? {};
    return heading > 0 || kind
      ? [heading, kind, isStruck(units[0] as Unit), zone, panel && 'hidden', kind && landmark?.text].join()
      : '';
  });
  return commonest(settings) ?? '';
}

/** Like values in like settings, of which no page has two, are one: a price is that whether or not it is reduced. */
function joinVariants(found: readonly Prospect[]): Prospect[] {
  const bySetting = groupBy(found, ({ sighted }) => settingOf([...sighted.values()]));
  return [...bySetting].flatMap(([setting, same]) => {
    if (setting === '') return same;
    const joined: Prospect[] = [];
    for (const variant of same.sort((a, b) => b.sighted.size - a.sighted.size)) {
      const apart = (other: Prospect): boolean => [...variant.sighted.keys()].every((page) => !other.sighted.has(page));
      const isLabelled = ({ keys }: Prospect): boolean => keys.some(isWorded);
      const main = isLabelled(variant) ? undefined : joined.find((other) => !isLabelled(other) && apart(other));
      if (!main) joined.push(variant);
      main?.keys.push(...variant.keys);
      for (const [page, one] of variant.sighted) main?.sighted.set(page, one);
    }
    return joined;
  });
}

/** In the order on screen. */
export function findProspects(views: readonly View[], template: Template): Prospect[] {
  const byKey = new Map<string, Prospect['sighted']>();
  views.forEach((view, page) => {
    for (const [key, units] of findPieces(view, template))
      getOrInsert(byKey, key, () => new Map()).set(page, { view, units, text: joinRuns(runsOf(view, units)) });
  });
  const found = [...byKey].map(([key, sighted]): Prospect => ({ keys: [key], name: '', sighted, namings: [] }));
  const prospects = joinVariants(found).flatMap((prospect) => {
    const all = [...prospect.sighted.values()];
    const varies =
      unique(all.map(({ text }) => text)).length > 1 ||
      prospect.keys.some(isWorded) ||
      all.every(({ units }) => isBadge(units[0]?.runs[0] as Run));
    if (all.length < Math.max(2, LEAST_PRESENCE * views.length) || !varies) return [];
    const position = mean(all, ({ view, units }) => ((units[0]?.at ?? 0) - view.from) / (view.to - view.from));
    return { prospect: { ...prospect, namings: namesFor(all, prospect.keys) }, position };
  });
  return prospects.sort((a, b) => a.position - b.position).map(({ prospect }) => prospect);
}

/** Gives each the best name that is free, or its best with a number. */
export function nameProspects(prospects: readonly Prospect[], reserved: readonly string[]): Place[] {
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  const isFree = (name: string): boolean => !taken.has(name.toLowerCase());
  const rank = ({ title, aside, namings }: Prospect): number =>
    title ? 0 : (aside ? 3 : 1) + Number(!namings[0]?.sure);
  for (const prospect of prospects.toSorted((a, b) => rank(a) - rank(b))) {
    const [best = { name: 'Text', sure: false }] = prospect.namings;
    const anyWillDo = !best.sure || best.name === 'Title';
    let name = prospect.namings.find((naming) => (naming.sure || anyWillDo) && isFree(naming.name))?.name;
    for (let copy = 2; name === undefined; copy++) if (isFree(`${best.name} ${copy}`)) name = `${best.name} ${copy}`;
    prospect.name = name;
    taken.add(name.toLowerCase());
  }
  return prospects.flatMap(({ keys, name, title, aside, sighted }) => {
    const long = (!title && mean([...sighted.values()], ({ text }) => text.length) >= PROSE_LENGTH / 2) || undefined;
    return keys.map((key) => ({ key, name, title, long, aside }));
  });
}

/** The keys that many pages fill and that make no column. */
export function droppedKeys(views: readonly View[], template: Template): string[] {
  const kept = new Set(template.places.map(({ key }) => key));
  const counts = tally(views.flatMap((view) => [...findPieces(view, template).keys()]));
  return [...counts].flatMap(([key, count]) =>
    !kept.has(key) && count >= Math.max(2, LEAST_PRESENCE * views.length) ? key : [],
  );
}
