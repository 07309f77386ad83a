/** Finds that a new kind of page is a known one after a redesign, and pairs their columns. */

import { commonest, groupBy, maxBy, uniqueBy } from '../base/collections.ts';
import { foldText } from '../html/fold-text.ts';
import type { NewLayout } from '../model/changes.ts';
import { PAGE_SET, type PageKind } from '../model/model.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { allCaptures, type StoredPage } from '../project/stored-pages.ts';
import { fileOf } from '../project/page-values.ts';
import { columnTexts, isShown, pairByTexts, type ColumnTexts } from './column-texts.ts';

const COMPARED_PAGES = 40;
/** This share of the old kind's columns must be found again, and this many: more where only labels speak for it. */
const FOUND_AGAIN = { byValues: { share: 0.5, columns: 1 }, byLabels: { share: 0.7, columns: 3 } };
const LEAST_PAGES = 2;

/** What a page may be known by in both layouts, the surest first. */
const KEYS: ((page: StoredPage) => string)[] = [({ id }) => String(id), ({ subject }) => foldText(subject), fileOf];

function inBoth(
  fresh: readonly StoredPage[],
  old: readonly StoredPage[],
): { keyOf: (page: StoredPage) => string; keys: Set<string> } {
  const options = KEYS.map((keyOf) => {
    const known = new Set(old.map(keyOf));
    return {
      keyOf,
      keys: new Set(
        fresh
          .map(keyOf)
          .filter((key) => key !== '' && known.has(key))
          .slice(0, COMPARED_PAGES),
      ),
    };
  });
  return maxBy(options, ({ keys }) => keys.size) as (typeof options)[number];
}

const labelOf = ({ column: { label }, dataset }: ColumnTexts): string =>
  `${dataset.set === PAGE_SET} ${foldText(label.path.at(-1) ?? '')}`;

/** Two sites may well have the same labels. */
function mayBeOneSite(one: PageKind, other: PageKind): boolean {
  if (one.hosts.length > 0 && other.hosts.length > 0) return one.hosts.some((host) => other.hosts.includes(host));
  return one.site !== undefined && one.site === other.site;
}

async function layoutOf(
  layouts: PageLayouts,
  from: PageKind,
  into: PageKind,
  byKind: ReadonlyMap<string | null, StoredPage[]>,
): Promise<NewLayout | []> {
  const [fresh = [], old = []] = [from, into].map(({ id }) => byKind.get(id)?.toReversed());
  const { keyOf, keys } = inBoth(fresh, old);
  const textsOn = (pages: readonly StoredPage[]): Promise<ColumnTexts[]> => {
    const compared =
      keys.size > 0
        ? uniqueBy(
            pages.filter((page) => keys.has(keyOf(page))),
            keyOf,
          )
        : pages.slice(0, COMPARED_PAGES);
    return columnTexts(layouts, compared, keyOf);
  };
  const isTitle = ({ column }: ColumnTexts): boolean => column.label.role === 'title';
  const isOwn = (one: ColumnTexts): boolean => !isTitle(one) && !one.column.label.taught;
  const [allIs, allWas] = [await textsOn(fresh), await textsOn(old)];
  const [is, was] = [allIs.filter(isOwn), allWas.filter((one) => isOwn(one) && isShown(one))];
  // Every site has a title, so those say nothing of the kind.
  const [title, formerTitle] = [allIs, allWas].map((some) =>
    some.find((one) => isTitle(one) && one.dataset.set === PAGE_SET),
  );
  const titles = title && formerTitle ? [[title, formerTitle] as const] : [];
  const byValues = new Map(
    [...pairByTexts(is, was)].filter(
      ([one, other]) => (one.dataset.set === PAGE_SET) === (other.dataset.set === PAGE_SET),
    ),
  );
  const byLabel = new Map(
    uniqueBy(is, labelOf).flatMap((one) =>
      was.flatMap((other) => (labelOf(other) === labelOf(one) ? [[one, other] as const] : [])).slice(0, 1),
    ),
  );
  const named = new Set(byLabel.values());
  const pairs = new Map([...[...byValues].filter(([, other]) => !named.has(other)), ...byLabel]);

  const hasValues = keys.size >= LEAST_PAGES && byValues.size > 0;
  const { share, columns } = hasValues ? FOUND_AGAIN.byValues : FOUND_AGAIN.byLabels;
  if (pairs.size < Math.max(columns, share * was.length) || !(hasValues || mayBeOneSite(from, into))) return [];
  const listed = [...pairs].filter(([{ dataset }]) => dataset.set !== PAGE_SET);
  const sets = [...groupBy(listed, ([{ dataset }]) => dataset.set)].map(([set, same]): [string, string] => [
    set,
    commonest(same.map(([, other]) => other.dataset.set)) ?? set,
  ]);
  return {
    kind: 'new-layout',
    from: from.id,
    into: into.id,
    sets: uniqueBy(sets, ([, set]) => set).filter(([one, other]) => one !== other),
    columns: [...pairs, ...titles].flatMap(([{ column: one }, { column: other }]) =>
      one.label.column === other.label.column ? [] : [[one.label.column, other.label.column]],
    ),
    pairs: is
      .filter((one) => isShown(one) || pairs.has(one))
      .map((one) => {
        const by = byLabel.has(one) ? 'label' : pairs.has(one) ? 'values' : null;
        return { name: one.column.name, into: pairs.get(one)?.column.name ?? null, by };
      }),
    pagesInBoth: hasValues ? keys.size : 0,
  };
}

/** For the kinds that were proposed after the first `known` adjustments. */
export async function proposeLayouts(db: Database, history: History, known: number): Promise<void> {
  const fresh = history.adjustments
    .slice(known)
    .flatMap(({ change }) => (change.kind === 'new-page-kind' ? change.pageKind : []));
  if (fresh.length === 0) return;
  const layouts = new PageLayouts(db, history, { includePending: true });
  const byKind = groupBy(await allCaptures(layouts), ({ kind }) => kind);
  const older = history
    .current()
    .kinds.filter(({ id }) => layouts.plans.has(id) && !fresh.some((kind) => kind.id === id));
  const changes: NewLayout[] = [];
  for (const from of fresh) {
    const options: NewLayout[] = [];
    for (const into of older) options.push(...[await layoutOf(layouts, from, into, byKind)].flat());
    changes.push(
      ...[
        maxBy(options, ({ pagesInBoth, pairs }) => pagesInBoth + pairs.filter(({ into }) => into).length) ?? [],
      ].flat(),
    );
  }
  const { thresholds } = layouts.model;
  if (changes.length > 0)
    await history.append(
      { action: 'propose', changes, setAside: [], thresholds },
      'automatic',
      'Proposed a new layout',
    );
}
