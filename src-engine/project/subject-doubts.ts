/** Warnings about which pages are of one subject, and which capture stands for it. */

import { clipped } from '../messages/clipped.ts';
import { groupBy, tally, unique } from '../base/collections.ts';
import { naming } from '../messages/naming.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { foldText } from '../html/fold-text.ts';
import { plural } from '../messages/plural.ts';
import type { StoredPage } from './stored-pages.ts';
import { fileOf, type ValueReader } from './page-values.ts';
import type { Pairing } from './pair-captures.ts';
import type { Lineage } from './lineage.ts';

const [QUOTED_LENGTH, PAGES_NAMED] = [60, 3];
/** Fewer of an import's pages than this may have twins by chance. */
const DOUBLED = 0.25;
/** A browser saves a page beside its earlier copy as `name (1).html`. */
const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

function sharedKeys(lineages: readonly Lineage[], values: ValueReader): string[] {
  const keyed = lineages.flatMap(({ captures }) => captures).filter((page) => values.keyOf(page));
  const groups = groupBy(keyed, (page) => `${page.capturedIn} ${page.kind} ${foldText(values.keyOf(page) ?? '')}`);
  const shared = [...groups.values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return [];
    const names = [first, ...others].map(({ name }) => name);
    const more = names.length > PAGES_NAMED ? ', …' : '';
    return `"${clipped(values.keyOf(first) ?? '', QUOTED_LENGTH)}" (${names.slice(0, PAGES_NAMED).join(', ')}${more})`;
  });
  return naming(
    unique(shared),
    (count) => `The key does not tell pages apart for ${plural(count, 'value')}, so these are matched without it`,
  );
}

export function spoiltWarning(lineages: readonly Lineage[]): string[] {
  const stale = lineages.filter(({ shown, spoilt }) => spoilt.some(({ capturedIn }) => capturedIn >= shown.capturedIn));
  return naming(
    stale.map(({ shown }) => shown.name).sort(naturalOrder.compare),
    (count) =>
      `${plural(count, 'page')} came again cut short or without the data, as an error or sign-in page does. The earlier capture stays in the results`,
  );
}

/** Copies of a site that come in one import have no order, so neither can take the other's place. */
export function doubledWarning(pages: readonly StoredPage[]): string[] {
  const titles = tally(pages.map(({ subject }) => subject));
  const groups = groupBy(
    pages.filter(({ kind }) => kind !== null),
    (page) => `${page.capturedIn} ${fileOf(page).replace(COPY_NUMBER, '')} ${page.subject || page.content}`,
  );
  const twins = [...groups.values()].filter(
    ([first, ...others]) =>
      first && others.length > 0 && (!first.subject || titles.get(first.subject) === others.length + 1),
  );
  const numbered = twins.flat().some(({ path }) => COPY_NUMBER.test(path));
  if (!numbered && (twins.length < 2 || twins.flat().length < DOUBLED * pages.length)) return [];
  return naming(
    twins.map((same) =>
      same
        .map(({ name }) => name)
        .slice(0, 2)
        .join(' and '),
    ),
    (count) =>
      `${plural(count, 'page')} came more than once in one import, and each copy has its rows. To keep only the latest, add the copies to a project one after the other`,
  );
}

export function doubtsAboutSubjects(
  lineages: readonly Lineage[],
  pairings: readonly Pairing[],
  values: ValueReader,
): string[] {
  const titles = new Set(lineages.map(({ shown }) => shown.subject));
  function byKey(which: 'apart' | 'doubtful', opening: (pages: string, key: string) => string): string[] {
    // The second page of a site whose pages all have one title seems at first to repeat the first.
    const isCommon = (page: StoredPage, key: string): boolean =>
      key === `"${values.subjectName(page.kind ?? '')}"` && titles.size === 1 && lineages.length > 2;
    const all = pairings.flatMap((pairing) => [...pairing[which]].filter(([page, key]) => !isCommon(page, key)));
    return [...groupBy(all, ([, key]) => key)].flatMap(([key, same]) =>
      naming(unique(same.map(([{ name }]) => name)).sort(naturalOrder.compare), (count) =>
        opening(plural(count, 'page'), key),
      ),
    );
  }
  return [
    ...sharedKeys(lineages, values),
    ...byKey(
      'doubtful',
      (pages, key) =>
        `${pages} took the place of earlier ones, matched by ${key}, though much else differs. The earlier rows are only in the history. Choose a key column to confirm this, or to keep both`,
    ),
    ...byKey(
      'apart',
      (pages, key) =>
        `${pages} agreed with others in ${key}, but not in address or other values, so all have their rows. If they are the same, choose a key column to match them by`,
    ),
  ];
}
