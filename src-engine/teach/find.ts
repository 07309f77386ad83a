/** Applies a finder to a page or a record. */

import { takePart } from '../model/take-part.ts';
import type { Value } from '../model/records.ts';
import type { Finder, Source } from '../model/taught.ts';
import { stretchOf, type Stretch } from './extents.ts';
import type { Scope } from './scopes.ts';

export interface Found {
  text: string;
  /** Where it is: among the page's items, or in a value of another column. */
  index?: number;
  stretch?: Stretch;
  value?: Value;
}

type OnPage = Extract<Source, { from: 'page' }>;

/** The items of a scope that have a landmark. */
export function indexesWith({ marks, from, to }: Scope, { by, key }: Pick<OnPage, 'by' | 'key'>): number[] {
  const [keys, indexes] = [marks.keysBy(by), [] as number[]];
  for (let at = keys.indexOf(key, from); at >= 0 && at < to; at++) if (keys[at] === key) indexes.push(at);
  return indexes;
}

function foundAt({ marks, page }: Scope, index: number | undefined, { extent }: OnPage): Found | undefined {
  const stretch = index === undefined ? undefined : stretchOf(marks, index, extent, page.base);
  return stretch && { text: stretch.text, index, stretch };
}

/** The whole text, before any part is taken. */
export function findWhole(scope: Scope, source: Source): Found | undefined {
  const { page, record } = scope;
  if (source.from === 'page') return foundAt(scope, indexesWith(scope, source).at(source.nth), source);
  if (source.from !== 'column') {
    const text = page[source.from];
    return text ? { text } : undefined;
  }
  const holder = source.set === undefined ? record : page.records.get(source.set)?.at(source.nth);
  const value = holder?.values.find(({ column }) => column === source.column);
  return value && { text: value.text, value };
}

export function partOf(found: Found | undefined, { part }: Pick<Finder, 'part'>): Found | undefined {
  const text = found && takePart(found.text, part);
  return text === undefined ? undefined : part ? { ...found, text } : found;
}

/** With no landmark, it is the first text that has the part. */
export const isSearch = ({ source }: Finder): boolean => source.from === 'page' && source.by === 'any';

/** From the first line that has the opening, in the usual place or in one like it. */
function findSentence(scope: Scope, source: Source, opening: string): Found | undefined {
  const others = source.from === 'page' ? indexesWith(scope, source).map((at) => foundAt(scope, at, source)) : [];
  for (const found of [findWhole(scope, source), ...others]) {
    const at = found ? `\n${found.text}`.indexOf(`\n${opening}`) : -1;
    if (found && at >= 0) return { ...found, text: found.text.slice(at) };
  }
  return undefined;
}

export function find(scope: Scope, finder: Finder): Found | undefined {
  const { source, opening } = finder;
  if (opening !== undefined) return partOf(findSentence(scope, source, opening), finder);
  if (source.from !== 'page' || !isSearch(finder)) return partOf(findWhole(scope, source), finder);
  for (let index = scope.from; index < scope.to; index++) {
    const found = partOf(foundAt(scope, index, source), finder);
    if (found) return found;
  }
  return undefined;
}

export function findFirst(scope: Scope, finders: readonly Finder[]): Found | undefined {
  for (const finder of finders) {
    const found = find(scope, finder);
    if (found) return found;
  }
  return undefined;
}

/** Every value that a finder fits, each once. */
export function findAll(scope: Scope, finder: Finder): Found[] {
  const { source } = finder;
  const all: Found[] = [];
  if (source.from !== 'page') return all;
  for (const index of indexesWith(scope, source)) {
    if ((scope.marks.items[index] as number) <= (all.at(-1)?.stretch?.last ?? 0)) continue;
    const found = partOf(foundAt(scope, index, source), finder);
    if (found) all.push(found);
  }
  return all;
}
