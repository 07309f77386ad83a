/** Sorts the pages of one site into kinds, by their outlines and by the tables that they share. */

import { getOrInsert, groupBy, unique } from '../../base/collections.ts';
import { loosePath, type Model, type PageKind, type Pattern } from '../../model/model.ts';
import { familyMarksOf, sameFamily } from './families.ts';
import { fitOfOutline, outlineOf, type Furniture } from './outline.ts';
import { signOfAnotherSite } from './sites.ts';
import { sortByOutline } from './sort-outlines.ts';
import type { Sample } from '../learn/learn-tables.ts';

/** Fewer pages than this with tables of their own are odd pages of a kind, if one has such a table in that place. */
const LEAST_PAGES_OF_A_KIND = 4;

export const patternsOn = (samples: readonly Sample[]): Pattern[] =>
  unique(samples.flatMap(({ tables }) => [...tables.values()].map(({ pattern }) => pattern)));

/** Pages that share a pattern, directly or through other pages. */
function linkedPages(samples: readonly Sample[]): Sample[][] {
  const users = new Map<Pattern, Sample[]>();
  for (const sample of samples)
    for (const pattern of patternsOn([sample])) getOrInsert(users, pattern, () => []).push(sample);
  const reached = new Set<Sample>();
  return samples.flatMap((start) => {
    if (reached.has(start) || start.tables.size === 0) return [];
    const linked = new Set([start]);
    for (const sample of linked) {
      reached.add(sample);
      for (const pattern of patternsOn([sample]))
        for (const other of users.get(pattern)?.splice(0) ?? []) linked.add(other);
    }
    return [samples.filter((sample) => linked.has(sample))];
  });
}

/** Where the tables of labels and values are. Two such tables in one place are one thing about different subjects. */
function pairPlaces(samples: readonly Sample[]): string[] {
  return samples.flatMap(({ tables }) =>
    [...tables].flatMap(([grid, { pattern }]) => (isPairs(pattern) ? loosePath(grid.path) : [])),
  );
}

export function isPairs({ layouts, text }: Pattern): boolean {
  return !text && layouts.every(({ headers }) => headers.length === 0);
}

/** Sets `kind` on the samples of one family that belong to a kind of the model, and gives the rest as new kinds. */
function sortByTables(family: readonly Sample[], model: Model): Sample[][] {
  const sets = linkedPages(family).sort((a, b) => b.length - a.length);
  const kinds = sets.filter(({ length }) => length >= LEAST_PAGES_OF_A_KIND);
  const strays: Sample[] = [];
  for (const few of sets.filter(({ length }) => length < LEAST_PAGES_OF_A_KIND)) {
    const places = new Set(pairPlaces(few));
    const inPlace = new Set(
      model.patterns
        .filter((pattern) => isPairs(pattern) && pattern.paths.some((path) => places.has(loosePath(path))))
        .map(({ kind }) => kind),
    );
    const alike = (kind: PageKind): boolean =>
      few.every(({ page }) => sameFamily(familyMarksOf(page), kind) && !signOfAnotherSite(page, kind));
    const known = model.kinds.find((kind) => inPlace.has(kind.id) && alike(kind));
    const fresh = kinds.find((samples) => pairPlaces(samples).some((place) => places.has(place)));
    if (known) for (const sample of few) sample.kind = known;
    else if (fresh) fresh.push(...few);
    else if (few.length > 1) kinds.push(few);
    else strays.push(...few);
  }
  return strays.length > 0 ? [...kinds, strays] : kinds;
}

const pagesOf = (samples: readonly Sample[]): Sample['page'][] => samples.map(({ page }) => page);

function byOutline(samples: readonly Sample[], furniture: Furniture): Sample[][] {
  const owners = new Map(samples.map((sample) => [sample.page, sample]));
  return sortByOutline(pagesOf(samples), furniture).map((pages) => pages.flatMap((page) => owners.get(page) ?? []));
}

/** Pages with enough markup to be told by it are a kind for each outline. The others stay together, for their tables to decide. */
export function sortByMarkup(family: readonly Sample[], furniture: Furniture): { kinds: Sample[][]; rest: Sample[] } {
  const groups = groupBy(
    byOutline(family, furniture),
    (some) => some.length > 1 && outlineOf(pagesOf(some), furniture).rich,
  );
  const rest = new Set(groups.get(false)?.flat());
  return { kinds: groups.get(true) ?? [], rest: family.filter((sample) => rest.has(sample)) };
}

/** A page with no table is known again only by its outline. Those that would not be are kinds of their own. */
export function withoutMisfits(kind: Sample[], furniture: Furniture): Sample[][] {
  const outline = outlineOf(pagesOf(kind), furniture);
  const parts = groupBy(kind, ({ page, tables }) => tables.size > 0 || fitOfOutline(page, outline) > 0);
  const [fitting, misfits] = [parts.get(true), parts.get(false)];
  return fitting && misfits ? [fitting, ...byOutline(misfits, furniture)] : [kind];
}

/** For pages whose tables have been learned. One with no table joins the kind that it is otherwise like. */
export function sortPlainPages(samples: readonly Sample[], furniture: Furniture, model: Model): Sample[][] {
  const kinds = sortByTables(samples, model).map((some) => ({ some, outline: outlineOf(pagesOf(some), furniture) }));
  const others: Sample[] = [];
  for (const sample of samples.filter(({ tables }) => tables.size === 0))
    (kinds.find(({ outline }) => fitOfOutline(sample.page, outline) > 0)?.some ?? others).push(sample);
  return [...kinds.map(({ some }) => some), ...byOutline(others, furniture)];
}
