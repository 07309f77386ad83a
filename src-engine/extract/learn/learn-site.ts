/** One round of learning: sorts sample pages into kinds, and makes patterns for what the model lacks. */

import { groupBy, uniqueBy } from '../../base/collections.ts';
import type { Page } from '../page.ts';
import type { Matcher } from '../match-tables.ts';
import { applyChanges, type Change } from '../../model/changes.ts';
import type { PageKind, Pattern, SetAside, Thresholds } from '../../model/model.ts';
import { furnitureOf } from '../kinds/outline.ts';
import { sortIntoFamilies } from '../kinds/families.ts';
import { sortIntoSites } from '../kinds/sites.ts';
import { adjustThreshold } from '../../grid/siblings/thresholds.ts';
import { learnTables, type Round, type Sample } from './learn-tables.ts';
import { meetPages, newKind } from './new-kind.ts';
import { patternsOn, sortByMarkup, sortPlainPages, withoutMisfits } from '../kinds/sort-kinds.ts';

export interface Lesson {
  /** New page kinds and new tables. */
  changes: Change[];
  setAside: SetAside[];
  thresholds: Thresholds;
}

/** While more pages are to come, a kind with less than this share of the sample waits for its siblings. */
const PATIENT_SHARE = 0.4;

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
  const learn = (related: readonly Sample[], population = related.length): void => {
    const learned = learnTables(related, lesson.thresholds, { ...round, population });
    for (const pattern of learned.patterns) drafts.add(pattern);
    lesson.setAside = lesson.setAside.concat(learned.setAside);
    lesson.thresholds = learned.thresholds;
  };

  const names = (): string[] => applyChanges(matcher.model, lesson.changes).kinds.map(({ name }) => name);
  const mustWait = ({ length }: readonly unknown[]): boolean =>
    round.patient && length < PATIENT_SHARE * distinct.length;
  const byKind = (): Map<PageKind | undefined, Sample[]> => groupBy(samples.values(), ({ kind }) => kind);
  // A folder's name says nothing of a few odd pages in it.
  const isMostOfBatch = round.patient || 2 * pages.length > round.population;

  function learnKinds(site: readonly Page[], source: string | undefined): void {
    const furniture = furnitureOf(site);
    const { kinds, rest } = sortByMarkup(
      site.flatMap((page) => samples.get(page) ?? []),
      furniture,
    );
    const ready = kinds.filter((some) => !mustWait(some));
    for (const some of ready) learn(some);
    if (!mustWait(rest)) learn(rest);
    const plain = mustWait(rest) ? [] : sortPlainPages(rest, furniture, matcher.model);
    const sorted = [...ready, ...plain]
      .flatMap((some) => withoutMisfits(some, furniture))
      .filter((some) => !mustWait(some) || patternsOn(some).length > 0);
    for (const some of sorted.sort((a, b) => b.length - a.length))
      lesson.changes.push(...newKind(some, { taken: names(), source }, furniture));
  }

  for (const [kind, related] of byKind()) {
    if (kind) learn(related, round.population);
    else {
      const sites = sortIntoFamilies(related.map(({ page }) => page)).flatMap(sortIntoSites);
      // A folder that holds several sites is named for none of them.
      for (const site of sites)
        if (!mustWait(site))
          learnKinds(site, isMostOfBatch && 2 * site.length > distinct.length ? round.source : undefined);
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
