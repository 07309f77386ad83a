/** Where one slot holds several values: they are told apart by a separator, their own words, their types or their order. */

import { commonest, getOrInsert, groupBy, mean, share, tally, unique } from '../base/collections.ts';
import { AFTER_GAP, has, HEADING, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { roughType } from '../values/value-type.ts';
import { joinTexts, type Text } from './texts.ts';
import { isLinked, type Unit } from './units.ts';

export interface Split {
  /** It stands between the parts of a unit. */
  separator?: string | undefined;
  /** Each part is a number with a word of its own, as "4 beds" is. */
  byWord?: boolean | undefined;
  /** The types that have a column each. */
  types: string[];
  /** The usual look of each of the other parts, where those go by their order. */
  looks: string[];
}

export interface Group {
  tree: FlatTree;
  units: Unit[];
}

/** Stands for a wide gap between two texts. */
const GAP = '  ';
const SEPARATORS = [GAP, ' / ', ' - ', ' – ', ' — ', ', '];
const [MOST_PARTS, PART_LENGTH] = [12, 60];
/** Parts go by their order only if this share of the pages have as many. */
const STEADY = 0.85;
/** A slot is split if this share of the pages have several values in it. */
const SEVERAL = 0.3;

function cutAtGaps(tree: FlatTree, unit: Unit): Unit[] {
  const parts: Text[][] = [];
  for (const text of unit.texts) {
    if (parts.length === 0 || has(tree, text.node, AFTER_GAP)) parts.push([]);
    parts.at(-1)?.push(text);
  }
  return parts.map((texts, at) => ({ ...unit, texts, text: joinTexts(texts), lead: at === 0 ? unit.lead : undefined }));
}

function cutAt(tree: FlatTree, units: readonly Unit[], separator: string | undefined): Unit[] {
  if (!separator) return [...units];
  if (separator === GAP) return units.flatMap((unit) => cutAtGaps(tree, unit));
  return units.flatMap((unit) => {
    const parts = ` ${unit.text} `.split(separator).map((part) => part.trim());
    let from = 0;
    return parts.length === 1
      ? unit
      : parts.filter(Boolean).map((text, at): Unit => {
          from = Math.max(
            from,
            unit.texts.findIndex((one, index) => index >= from && one.text.includes(text)),
          );
          const texts = [{ ...(unit.texts[from] as Text), text }];
          return { ...unit, texts, text, lead: at === 0 ? unit.lead : undefined, tail: undefined };
        });
  });
}

/** The folded word, in the singular, of a value such as "4 beds". */
function wordOf({ text }: Unit): string | undefined {
  return /^\W?\d[\d.,+]* (\p{L}[\p{L} .]{1,20})$/u.exec(text)?.[1]?.toLowerCase().replace(/s$/, '');
}

/** What type each part is. Those between the lines of an address are part of it. */
function typesOf({ tree, units }: Group): (string | undefined)[] {
  const types = units.map((unit) => roughType(unit.text) ?? (isLinked(tree, unit) ? 'Link' : undefined));
  const [from, last] = [
    types.indexOf('Address'),
    types.findLastIndex((type) => type === 'Address' || type === 'Location'),
  ];
  // A street with no postcode after it goes on to its town.
  const to = last === from && /^\d[^,]*$/.test(units[from]?.text ?? '') ? from + 1 : last;
  return types.map((type, at) =>
    from >= 0 && from <= at && at <= to && (!type || type === 'Location') ? 'Address' : type,
  );
}

const lookOf = (tree: FlatTree, unit: Unit): string =>
  roughType(unit.text) ?? `${isLinked(tree, unit) ? 'linked ' : ''}${/^\W?\d/.test(unit.text) ? 'measure' : 'words'}`;

/** A page that has more or fewer parts than the others keeps those apart whose look only one place has. */
function inOrder(tree: FlatTree, key: string, units: readonly Unit[], looks: readonly string[]): [string, Unit[]][] {
  if (units.length === looks.length) return units.map((unit, at) => [`${key} #${at + 1}`, [unit]]);
  const placeOf = (unit: Unit): string => {
    const [first, last] = [looks.indexOf(lookOf(tree, unit)), looks.lastIndexOf(lookOf(tree, unit))];
    return first >= 0 && first === last ? `${key} #${first + 1}` : key;
  };
  return [...groupBy(units, placeOf)];
}

export function splitUnits(tree: FlatTree, key: string, given: Unit[], split: Split | undefined): [string, Unit[]][] {
  if (!split) return [[key, given]];
  const units = cutAt(tree, given, split.separator);
  if (split.byWord) return [...groupBy(units, (unit) => `${key} of ${wordOf(unit) ?? ''}`)];
  const [types, parts] = [split.types.length > 0 ? typesOf({ tree, units }) : [], new Map<string, Unit[]>()];
  units.forEach((unit, at) => {
    getOrInsert(parts, split.types.includes(types[at] ?? '') ? `${key} is ${types[at]}` : key, () => []).push(unit);
  });
  return [...parts].flatMap((part) =>
    part[0] === key && split.looks.length > 0 ? inOrder(tree, key, part[1], split.looks) : [part],
  );
}

/** The look of each part, if most pages have as many and they are not the items of one list. */
function steadyLooks(groups: readonly Group[]): string[] {
  const count = commonest(groups.map(({ units }) => units.length)) ?? 0;
  const full = groups.filter(({ units }) => units.length === count);
  if (count < 2 || count > MOST_PARTS || full.length < Math.max(2, groups.length / 2)) return [];
  const placed = full.flatMap(({ units }) => units.map(({ text }, at) => ({ text, at })));
  const words = [...groupBy(placed, ({ text }) => text)].filter(
    ([text, same]) => /\p{L}{2}/u.test(text) && same.length > 1,
  );
  const wander = share(words, ([, same]) => same.some(({ at }) => at !== same[0]?.at)) > 0.25;
  const looks = Array.from(
    { length: count },
    (_, at) => commonest(full.map(({ tree, units }) => lookOf(tree, units[at] as Unit))) ?? '',
  );
  // Where pages differ in how many parts they have, only its look can tell each part's place.
  if (full.length < STEADY * groups.length && unique(looks).length < count) return [];
  const isItem = (tree: FlatTree, { owner, texts: [first] }: Unit): boolean =>
    /^(li|p)$/.test(tagOf(tree, owner)) || has(tree, first?.node ?? 0, HEADING);
  const alike = unique(looks).length === 1;
  const items =
    alike &&
    (looks[0]?.startsWith('linked') ||
      (words.length === 0 && full.every(({ tree, units }) => units.every((unit) => isItem(tree, unit)))));
  const address = share(full, (group) => typesOf(group).filter((type) => type === 'Address').length > 1) > 0.5;
  return wander || items || address ? [] : looks;
}

/** A part for each unit, whatever they are like, if most pages have as many. */
export function splitInOrder(groups: readonly Group[]): Split | undefined {
  const [{ tree, units }] = groups as [Group];
  const steady = share(groups, (group) => group.units.length === units.length) >= STEADY;
  return steady && units.length > 1 ? { types: [], looks: units.map((unit) => lookOf(tree, unit)) } : undefined;
}

/** A separator parts values if most pages have as many parts, which are short and, but for a slash, of different types. */
function separatorOf(groups: readonly Group[]): string | undefined {
  return SEPARATORS.find((separator) => {
    if (share(groups, ({ tree, units }) => cutAt(tree, units, separator).length > units.length) < STEADY) return false;
    const whole = groups.flatMap(({ units }) => units.filter(({ text }) => text.includes(separator)));
    if (
      share(whole, ({ text }) => /^(Address|Location|Price)$/.test(roughType(text) ?? '') && separator !== ' / ') > 0.3
    )
      return false;
    if (separator === ', ')
      return nameThemselves(groups.map(({ tree, units }) => ({ tree, units: cutAt(tree, units, separator) })));
    const cut = groups.map(({ tree, units }) => ({ tree, units: cutAt(tree, units, separator) }));
    const looks = steadyLooks(cut);
    const short =
      share(
        cut.flatMap(({ units }) => units),
        ({ text }) => text.length <= PART_LENGTH,
      ) > 0.9;
    const typed =
      separator === ' / ' ||
      separator === GAP ||
      (unique(looks).length > 1 && looks.some((look) => /^\p{Lu}/u.test(look)));
    return looks.length > 0 && short && typed && (looks.length > 2 || separator === GAP || !groups.some(isHeading));
  });
}

const isHeading = ({ tree, units }: Group): boolean => has(tree, units[0]?.texts[0]?.node ?? 0, HEADING);

function nameThemselves(groups: readonly Group[]): boolean {
  const words = groups.map(({ units }) => units.map(wordOf));
  return (
    share(words.flat(), (word) => word !== undefined) >= STEADY &&
    words.every((some) => unique(some).length === some.length) &&
    unique(words.flat()).length <= MOST_PARTS
  );
}

/** `given` has the units that each page has under one key. */
export function learnSplit(given: readonly Group[], isProse: boolean): Split | undefined {
  const separator = isProse ? undefined : separatorOf(given);
  const groups = given.map(({ tree, units }) => ({ tree, units: cutAt(tree, units, separator) }));
  if (share(groups, ({ units }) => units.some(({ text }) => text !== units[0]?.text)) < SEVERAL) return undefined;
  if (!isProse && nameThemselves(groups)) return { separator, byWord: true, types: [], looks: [] };
  const all = groups.map(typesOf);
  const looks = isProse ? [] : steadyLooks(groups);
  const keepPlaces = looks.every((_, at) => unique(all.flatMap((types) => types[at] ?? [])).length <= 1);
  if (looks.length > 0 && keepPlaces && groups.every(({ units }) => units.length === looks.length))
    return { separator, types: [], looks };
  const counts = all.map(tally);
  const types = unique(all.flat().flatMap((type) => type ?? [])).filter((type) => {
    const holders = counts.filter((count) => count.has(type));
    const apart =
      share(holders, ({ size }) => size > 1) > 0.7 &&
      (type === 'Address' || mean(holders, (count) => count.get(type) ?? 0) < 1.6);
    return apart && holders.length >= (isProse || type === 'Link' ? 0.8 : 0.25) * groups.length;
  });
  const rests = groups.flatMap(({ tree, units }, page) => {
    const rest = units.filter((_, at) => !types.includes(all[page]?.[at] ?? ''));
    return rest.length > 0 ? { tree, units: rest } : [];
  });
  const others = isProse ? [] : steadyLooks(rests);
  return types.length + others.length > 0 ? { separator, types, looks: others } : undefined;
}
