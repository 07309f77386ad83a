/** One round of learning: sorts sample pages into kinds, and makes patterns for the tables that the model lacks. */

import { getOrInsert, groupBy, maxBy, mean, unique, uniqueBy } from '../../collections.ts';
import { stableId } from '../../page/fold-text.ts';
import { allGrids, type Page } from '../../page/page.ts';
import { interpretPage } from '../apply/interpret-page.ts';
import { setOf } from '../apply/known-sets.ts';
import type { Matcher } from '../apply/match-tables.ts';
import { adjustPattern, type Change } from '../changes.ts';
import { findChanges } from '../find-changes.ts';
import {
  loosePath,
  TABLE_TITLE,
  type Model,
  type PageKind,
  type Pattern,
  type SetAside,
  type Thresholds,
} from '../model.ts';
import { commonSkeleton, hostOf, sameTemplate, sortIntoFamilies } from '../page-kinds.ts';
import { adjustThreshold } from '../siblings/thresholds.ts';
import { learnSubject, sharedName } from '../subject.ts';
import { learnTables, type Round, type Sample } from './learn-tables.ts';

export interface Lesson {
  /** New page kinds and new tables. */
  changes: Change[];
  setAside: SetAside[];
  thresholds: Thresholds;
}

/** Fewer pages than this with tables of their own are odd pages of a kind, if one has such a table in that place. */
const LEAST_PAGES_OF_A_KIND = 4;
const UNNAMED_KIND = 'Records';

const patternsOn = (samples: readonly Sample[]): Pattern[] =>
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

function isPairs({ layouts }: Pattern): boolean {
  return layouts.every(({ headers }) => headers.length === 0);
}

/** Sets `kind` on the samples of one family that belong to a kind of the model, and gives the rest as new kinds. */
function sortIntoKinds(family: readonly Sample[], model: Model): Sample[][] {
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
      few.every(({ page }) => sameTemplate(page.skeleton, setOf(kind.skeleton)));
    const known = model.kinds.find((kind) => inPlace.has(kind.id) && alike(kind));
    const fresh = kinds.find((samples) => pairPlaces(samples).some((place) => places.has(place)));
    if (known) for (const sample of few) sample.kind = known;
    else if (fresh) fresh.push(...few);
    else if (few.length > 1) kinds.push(few);
    else strays.push(...few);
  }
  return strays.length > 0 ? [...kinds, strays] : kinds;
}

/** Gives drafts their paths and labels, by reading the samples in turn and adjusting to each (section 3.5). */
export function meetPages(
  samples: readonly Sample[],
  drafts: readonly Pattern[],
): { patterns: Pattern[]; names: Page['names'][] } {
  const current = new Map(drafts.map((pattern) => [pattern.id, pattern]));
  const positions = new Map<string, number[]>();
  const names = samples.map(({ page, tables }) => {
    const matches = new Map(
      [...tables].map(([grid, match]) => [grid, { ...match, pattern: current.get(match.pattern.id) ?? match.pattern }]),
    );
    const { sightings, title } = interpretPage(page.grids, matches);
    for (const [pattern, sighting] of sightings) {
      if (!current.has(pattern.id)) continue;
      const changes = findChanges(pattern, sighting);
      current.set(pattern.id, adjustPattern(pattern, changes));
    }
    allGrids(page.grids).forEach((grid, at, all) => {
      const id = tables.get(grid)?.pattern.id;
      if (id) getOrInsert(positions, id, () => []).push(at / all.length);
    });
    return title ? { ...page.names, [TABLE_TITLE]: title } : page.names;
  });
  const rank = ({ id }: Pattern): number => mean(positions.get(id) ?? [], (position) => position);
  const patterns = [...current.values()].filter(({ labels }) => labels.length > 0);
  return { patterns: patterns.sort((a, b) => rank(a) - rank(b) || b.evidence.tables - a.evidence.tables), names };
}

export function newKind(samples: readonly Sample[]): Change[] {
  const drafts = patternsOn(samples);
  const id = stableId('kind', drafts[0]?.id ?? '');
  const { patterns, names } = meetPages(
    samples,
    drafts.map((draft) => ({ ...draft, kind: id })),
  );
  const pages = samples.map(({ page }) => page);
  const subject = learnSubject(names);
  const main = maxBy(patterns.filter(isPairs), ({ evidence, labels }) => evidence.tables * labels.length);
  const headed = samples
    .flatMap(({ tables }) => [...tables])
    .some(([grid, { pattern }]) => pattern.id === main?.id && grid.heading === main.name);
  const name =
    sharedName(names, subject) ?? (main && headed && !main.several && pages.length > 1 ? main.name : UNNAMED_KIND);
  const pageKind = {
    id,
    name,
    skeleton: commonSkeleton(pages),
    hosts: unique(pages.flatMap((page) => hostOf(page) ?? [])),
    subject,
  };
  return patterns.length > 0 ? [{ kind: 'new-page-kind', pageKind, patterns }] : [];
}

/** `reopened` names the tables set aside earlier that are to be compared again. Pages with equal text count once. */
export function learnSite(
  pages: readonly Page[],
  matcher: Matcher,
  round: Round,
  reopened: ReadonlySet<string>,
): Lesson {
  const distinct = uniqueBy(pages, ({ fingerprint }) => fingerprint);
  const samples = new Map(
    distinct.map((page): [Page, Sample] => {
      const match = matcher.match(page);
      const again = [...match.setAside].flatMap(([grid, { id }]) => (reopened.has(id) ? grid : []));
      return [page, { ...match, page, unmatched: [...match.unmatched, ...again] }];
    }),
  );
  const lesson: Lesson = { changes: [], setAside: [], thresholds: matcher.model.thresholds };
  const drafts = new Set<Pattern>();
  const learn = (related: readonly Sample[]): void => {
    const learned = learnTables(related, lesson.thresholds, round);
    for (const pattern of learned.patterns) drafts.add(pattern);
    lesson.setAside = lesson.setAside.concat(learned.setAside);
    lesson.thresholds = learned.thresholds;
  };

  const byKind = (): Map<PageKind | undefined, Sample[]> => groupBy(samples.values(), ({ kind }) => kind);
  for (const [kind, related] of byKind()) {
    if (kind) learn(related);
    else {
      for (const pagesOfFamily of sortIntoFamilies(related.map(({ page }) => page))) {
        const family = pagesOfFamily.flatMap((page) => samples.get(page) ?? []);
        learn(family);
        lesson.changes.push(...sortIntoKinds(family, matcher.model).flatMap(newKind));
      }
    }
  }
  for (const [kind, related] of byKind()) {
    if (!kind) continue;
    const own = patternsOn(related).flatMap((pattern) => (drafts.has(pattern) ? { ...pattern, kind: kind.id } : []));
    for (const pattern of meetPages(related, own).patterns) lesson.changes.push({ kind: 'new-table', pattern });
  }
  const fits = [...drafts].flatMap(({ evidence }) => (evidence.source === 'siblings' ? evidence.templateMatch : []));
  return { ...lesson, thresholds: adjustThreshold(lesson.thresholds, 'template', fits) };
}
