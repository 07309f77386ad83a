/** The tasks that learn the text of a kind again, and bind it to the kind's columns. */

import { maxBy } from '../base/collections.ts';
import { KindLearner, type KindPage, type Offer, type Rebound, type StoredText } from '../extract/bind/learn-again.ts';
import { tokensIn } from '../extract/bind/place-names.ts';
import { shareFound } from '../extract/bind/placed-values.ts';
import { Tracer } from '../extract/bind/traces.ts';
import { commonFamilyMarks, familyMarksOf, sameFamily } from '../extract/kinds/families.ts';
import { furnitureOf, outlineOf } from '../extract/kinds/outline.ts';
import { commonSite } from '../extract/kinds/sites.ts';
import { subjectOf } from '../extract/kinds/subject.ts';
import { withGrids } from '../extract/load-page.ts';
import type { Page } from '../extract/page.ts';
import { TispError } from '../messages/errors.ts';
import type { PageKind, Pattern } from '../model/model.ts';
import { placedRulesOf } from '../model/stored-places.ts';
import { load, open, unpack, type Packed, type SharedModels, type StoredHtml } from './task-inputs.ts';

export interface KindTask {
  kind: PageKind;
  pages: { source: StoredHtml | Packed; stored: StoredText | undefined }[];
  models: SharedModels;
}

export interface BoundKind {
  /** What the kind is now known by. */
  marks: Pick<PageKind, 'skeleton' | 'frame' | 'site' | 'outline'>;
  patterns: [id: string, Rebound][];
  offers: Offer[];
}

/** A page is of a kind that has no tables if it has this share of the kind's usual columns. */
const LEAST_FOUND = 0.5;

/** A page that is past a limit is reported when it is read. Stored places can be found only in one that is not packed. */
function loaded(source: StoredHtml | Packed): Pick<KindPage, 'page' | 'tokens'>[] {
  try {
    if ('bytes' in source) return [{ page: withGrids(open(source).page), tokens: () => [] }];
    const { page, shown } = load(source);
    return [{ page, tokens: tokensIn(shown.document, page.tree) }];
  } catch (error) {
    if (error instanceof TispError) return [];
    throw error;
  }
}

function learnerFor({ kind, pages, models }: KindTask): [KindLearner, Page[]] {
  const own = pages.flatMap(({ source, stored }) => loaded(source).map((one) => ({ ...one, stored })));
  return [new KindLearner(own, kind, unpack(models).matcher), own.map(({ page }) => page)];
}

/** `neighbours` are pages of other kinds, which show what is the site's furniture. */
export function bindKind(task: KindTask & { patterns: Pattern[]; neighbours: Packed[] }): BoundKind {
  const [learner, pages] = learnerFor(task);
  const family = commonFamilyMarks(pages);
  const ofSite = task.neighbours
    .flatMap(loaded)
    .map(({ page }) => page)
    .filter((page) => sameFamily(familyMarksOf(page), family));
  const bound = task.patterns.map((pattern) => ({ id: pattern.id, ...learner.rebind(pattern) }));
  const outline = task.kind.outline && outlineOf(pages, furnitureOf([...pages, ...ofSite]));
  return {
    marks: { ...family, site: commonSite(pages), outline },
    patterns: bound.map(({ id, rebound }) => [id, rebound]),
    offers: bound.flatMap(({ offer }) => offer ?? []),
  };
}

export function relearn(task: KindTask & { pattern: Pattern }): Offer {
  return learnerFor(task)[0].relearn(task.pattern);
}

/** The kind of a page, among those of a patterns file whose outlines cannot be compared with a page. */
export function placePage({ html, models }: { html: StoredHtml; models: SharedModels }): string | null {
  const [{ matcher }, [one]] = [unpack(models), loaded(html)];
  if (!one) return null;
  const [{ page, tokens }, { kinds, patterns }] = [one, matcher.model];
  const known = matcher.match(page).kind;
  if (known) return known.id;
  const family = familyMarksOf(page);
  const fits = patterns.flatMap((pattern) => {
    const kind = kinds.find(({ id }) => id === pattern.kind);
    if (!kind || placedRulesOf(pattern)?.source !== 'page' || !sameFamily(family, kind)) return [];
    const subject = subjectOf(page.names, kind.subject);
    const found = shareFound(pattern, { tracer: new Tracer(page.tree, subject), tokens, subject });
    return found >= LEAST_FOUND ? { kind, found } : [];
  });
  return maxBy(fits, ({ found }) => found)?.kind.id ?? null;
}
