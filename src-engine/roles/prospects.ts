/** Gathers the pieces of sibling pages, or of the records of a list, into what may become columns. */

import { commonest, groupBy, mean, unique } from '../base/collections.ts';
import { BOLD, CLICKABLE, has, HEADING, HIDDEN, signatureOf, STRUCK } from '../html/flat-tree.ts';
import { rangeOf } from '../template/scope.ts';
import { roughType } from '../values/value-type.ts';
import { WHOLE, type Piece } from './pieces.ts';
import { indexAt, isNamed, type Aligned } from './texts.ts';

export interface Sighting {
  /** The index of its page in the sample. */
  page: number;
  scope: Aligned;
  piece: Piece;
}

export interface Prospect {
  keys: string[];
  settings: string[];
  sightings: Sighting[];
  /** The share of the pages, or of the records, that have it. */
  presence: number;
}

/** Two keys are variants of one column if no more than this share of their pages have both. */
const MOST_TOGETHER = 0.04;
const PROSE_LENGTH = 150;
/** With fewer different texts, a link or its absence may be the site's own words: "Ask the seller". */
const LEAST_DIFFERENT = 3;

/** What a value with no label is like and what it stands beside, apart from its place. The most telling first. */
export function settingsOf({ tree }: Aligned, { units: [unit], text, key, at }: Piece): string[] {
  if (!unit || key.endsWith(WHOLE)) return [];
  const flags = [BOLD, HEADING, HIDDEN, STRUCK].map((flag) => Number(has(tree, at, flag))).join('');
  const type = text.length > PROSE_LENGTH ? 'prose' : (roughType(text) ?? '');
  const part = / (#\d+|is \w+|of .*)$/.exec(key)?.[0] ?? '';
  const { name, tag } = signatureOf(tree, unit.owner);
  const [landmark, named] = [unit.landmark?.hash ?? '', isNamed(tree, unit.owner) || /^h\d$/.test(tag)];
  return [
    `${flags} ${name}${part} after ${landmark} ${type}`,
    ...(named ? [`${flags} ${name}${part}`] : []),
    ...(type !== '' ? [`${flags} ${type} after ${landmark}`] : []),
    ...(unit.lead ? [`${flags} led by ${unit.lead.hash}${part}`] : []),
    ...(type !== '' && type !== 'Number' ? [`${flags} ${type}`] : []),
  ];
}

function areApart(some: readonly Prospect[]): boolean {
  const scopes = some.flatMap(({ sightings }) => sightings.map(({ scope }) => scope));
  return scopes.length - unique(scopes).length <= MOST_TOGETHER * scopes.length;
}

function absorb(main: Prospect, other: Prospect): void {
  main.keys.push(...other.keys);
  main.settings.push(...other.settings);
  main.sightings.push(...other.sightings);
}

/** Values in one setting, of which no page has two, are one column: a price is that whether or not it is reduced. */
function joinVariants(found: Prospect[]): Prospect[] {
  const homes = new Map(found.map((prospect) => [prospect, prospect]));
  const usual = found.flatMap((prospect) => {
    const all = prospect.sightings.map(({ scope, piece }) => settingsOf(scope, piece).join('\n'));
    return (commonest(all) || undefined)?.split('\n').map((setting, rank) => ({ prospect, setting, rank })) ?? [];
  });
  for (const [setting, same] of groupBy(
    usual.sort((a, b) => a.rank - b.rank),
    (one) => one.setting,
  )) {
    const variants = unique(same.map(({ prospect }) => homes.get(prospect) as Prospect));
    if (!areApart(variants)) continue;
    const [main, ...others] = variants.sort((a, b) => b.sightings.length - a.sightings.length) as [
      Prospect,
      ...Prospect[],
    ];
    for (const other of others) absorb(main, other);
    main.settings.push(setting);
    if (others.length > 0) for (const [prospect, home] of homes) if (others.includes(home)) homes.set(prospect, main);
  }
  return unique(homes.values());
}

/** The slots on either side of a value that has no label, and its type. */
function gapOf({ scope: { texts }, piece }: Sighting): string {
  const [from, to] = [piece.texts[0], piece.texts.at(-1)].map((text) => indexAt(texts, text?.node ?? 0));
  const [before, after] = [texts[(from as number) - 1], texts[(to as number) + 1]];
  return `${before?.slot ?? before?.hash} ${roughType(piece.text)} ${after?.slot ?? after?.hash}`;
}

/** A name is a link where it has a page, and else plain text, in other markup. */
function joinLinked(found: Prospect[]): Prospect[] {
  const varies = ({ sightings }: Prospect): boolean =>
    unique(sightings.map(({ piece }) => piece.text)).length >= LEAST_DIFFERENT;
  const isLink = ({ sightings }: Prospect): boolean =>
    sightings.every(({ scope, piece }) => has(scope.tree, piece.at, CLICKABLE));
  const open = found.filter((one) => !one.sightings[0]?.piece.label && !one.keys[0]?.endsWith(WHOLE) && varies(one));
  const joined = new Set<Prospect>();
  for (const same of groupBy(open, ({ sightings }) => commonest(sightings.map(gapOf))).values()) {
    const [main, other] = same.sort((a, b) => b.sightings.length - a.sightings.length);
    if (!main || !other || same.length > 2 || isLink(main) === isLink(other) || !areApart(same)) continue;
    absorb(main, other);
    joined.add(other);
  }
  return found.filter((one) => !joined.has(one));
}

/** From 0 at the start of its page or record to 1 at the end. */
export function positionOf({ sightings }: Prospect): number {
  return mean(sightings, ({ scope, piece }) => {
    const [from, to] = rangeOf(scope);
    return (piece.at - from) / (to - from);
  });
}

/** In the order on screen. `population` is the number of pages or records. */
export function findProspects(sightings: readonly Sighting[], population: number): Prospect[] {
  const byKey = [...groupBy(sightings, ({ piece }) => piece.key)];
  const all = byKey.map(([key, same]): Prospect => ({ keys: [key], settings: [], sightings: same, presence: 0 }));
  const found = joinLinked(joinVariants(all));
  for (const prospect of found) {
    const filled = prospect.sightings.filter(({ piece }) => piece.text !== '');
    prospect.presence = unique(filled.map(({ scope }) => scope)).length / population;
  }
  return found
    .map((prospect) => ({ prospect, at: positionOf(prospect) }))
    .sort((a, b) => a.at - b.at)
    .map(({ prospect }) => prospect);
}
