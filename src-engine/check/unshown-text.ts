/** Varying text that no shown column holds: it is in a column that was hidden as doubtful, or in none. */

import { getOrInsert, share, sum, uniqueBy } from '../base/collections.ts';
import type { PageSummary } from '../dataset/results.ts';
import { foldText } from '../html/fold-text.ts';
import { plural } from '../messages/plural.ts';
import { HIDDEN_BECAUSE, type Aside } from '../model/model.ts';
import { finding, type Finding } from './finding.ts';
import { isRead, quotesOf, type Sample, type SampledColumn } from './sample.ts';

const reasons = (...asides: Aside[]): Set<string | undefined> => new Set(asides.map((aside) => HIDDEN_BECAUSE[aside]));
/** What is hidden for these reasons is no fact of its page, however it varies. */
const HARMLESS = reasons(
  'advert',
  'suggestions',
  'wording',
  'copy',
  'whole',
  'links',
  'technical',
  'surplus',
  'constant',
  'unseen',
  'dialog',
  'commented',
);
/** In these places, links lead to other pages, and only plain text may be a fact. */
const AROUND = reasons('navigation', 'footer', 'remote');
/** Text varies if this share of it differs, and counts if this share of the pages have some that nothing shows. */
const [VARYING, WIDESPREAD] = [0.1, 0.25];
/** Beyond so many columns of a dataset, the rest are one finding. */
const NAMED = 4;

/** For each page, all the text that is in sight. */
function shownTexts(samples: readonly Sample[]): Map<string, string> {
  const texts = new Map<string, string[]>();
  for (const { columns } of samples.filter(({ dataset }) => !dataset.hidden))
    for (const { cells } of columns.filter(({ column }) => !column.hidden))
      for (const { page, text } of cells) getOrInsert(texts, page, () => []).push(foldText(text));
  return new Map([...texts].map(([page, some]) => [page, some.join('\n')]));
}

/** The column with only the cells that nothing shows, if those matter. */
function unshown(
  { column, cells }: SampledColumn,
  because: string | undefined,
  shown: ReadonlyMap<string, string>,
  pages: number,
): SampledColumn | [] {
  if (
    because === undefined ||
    HARMLESS.has(because) ||
    (AROUND.has(because) && share(cells, ({ linked }) => linked) >= 0.5)
  )
    return [];
  const own = cells.filter(({ page, text }) => !shown.get(page)?.includes(foldText(text)));
  const [distinct, onPages] = [uniqueBy(own, ({ text }) => text).length, uniqueBy(own, ({ page }) => page).length];
  const matters =
    own.length >= cells.length / 2 && distinct >= Math.max(2, VARYING * own.length) && onPages >= WIDESPREAD * pages;
  return matters ? { column, cells: own } : [];
}

const weightOf = ({ cells }: SampledColumn): number => uniqueBy(cells, ({ text }) => text).length;

function inHiddenColumns({ dataset, columns }: Sample, shown: ReadonlyMap<string, string>): Finding[] {
  const { hiddenBecause } = dataset.plan;
  const pages = new Set(columns.flatMap(({ cells }) => cells.map(({ page }) => page))).size;
  const found = columns
    .filter(isRead)
    .flatMap((one) =>
      unshown(
        one,
        dataset.hidden ? hiddenBecause : one.column.hiddenBecause,
        shown,
        dataset.hidden ? Math.min(shown.size, 4 * pages) : pages,
      ),
    )
    .sort((a, b) => weightOf(b) - weightOf(a));
  const together = (some: readonly SampledColumn[]): Pick<Finding, 'kind' | 'count' | 'evidence'> => ({
    kind: 'not-shown',
    count: sum(some, ({ column }) => column.filled),
    evidence:
      some.length === 1 ? quotesOf(some[0]?.cells ?? []) : some.flatMap(({ cells }) => quotesOf(cells).slice(0, 1)),
  });
  if (found.length === 0) return [];
  if (dataset.hidden) {
    const remedy = {
      label: 'Show the dataset',
      command: 'hideDataset',
      input: { dataset: dataset.name, hidden: false },
    } as const;
    return [
      finding({
        ...together(found),
        dataset,
        title: `The hidden dataset "${dataset.name}" has text that no shown column holds; ${hiddenBecause}`,
        remedy,
      }),
    ];
  }
  const showing = (label: string, some: readonly SampledColumn[]): Finding['remedy'] => {
    return {
      label,
      command: 'hideColumns',
      input: { dataset: dataset.name, columns: some.map(({ column }) => column.name), hidden: false },
    };
  };
  const rest = found.length > NAMED + 1 ? found.splice(NAMED) : [];
  const named = found.map((one) => {
    const { column } = one;
    const title = `The hidden column "${column.name}" has text that no shown column holds; ${column.hiddenBecause}`;
    return finding({ ...together([one]), dataset, column, title, remedy: showing('Show the column', [one]) });
  });
  const title = `${plural(rest.length, 'more hidden column')} of "${dataset.name}" have text that no shown column holds`;
  return rest.length > 0
    ? [...named, { ...finding({ ...together(rest), dataset, title, remedy: showing('Show them', rest) }), count: 0 }]
    : named;
}

/** Text that the reader could give no label. What a hidden column keeps of it is quoted too, if that is not reported above. */
function withoutColumn(pages: readonly PageSummary[], isAccountedFor: (column: string) => boolean): Finding[] {
  const all = pages.flatMap(({ name: page, state, leftOut = [] }) =>
    state === 'read'
      ? leftOut.flatMap((one) => (one.column && isAccountedFor(one.column.id) ? [] : { ...one, page }))
      : [],
  );
  const evidence = uniqueBy(
    all.sort((a, b) => b.characters - a.characters),
    ({ quote }) => quote,
  ).map(({ quote, page }) => ({ text: quote, page }));
  const [first] = evidence;
  if (!first) return [];
  const count = uniqueBy(all, ({ page }) => page).length;
  const title = `Text with no label is in no shown column: ${plural(
    sum(all, ({ characters }) => characters),
    'character',
  )} on ${plural(count, 'page')}`;
  const remedy = {
    label: 'Teach a column',
    command: 'teach',
    input: { page: first.page, value: first.text.replace(/…$/, '') },
  } as const;
  return [finding({ kind: 'not-shown', title, count, evidence, remedy }, [first.text])];
}

export function unshownText(samples: readonly Sample[], pages: readonly PageSummary[]): Finding[] {
  const shown = shownTexts(samples);
  const inColumns = samples.flatMap((sample) => inHiddenColumns(sample, shown));
  const accounted = samples.flatMap(({ dataset, columns }) =>
    columns.flatMap(({ column }) => {
      const isReported = inColumns.some((one) => one.dataset === dataset.name && one.column === column.name);
      const isChosen = (dataset.hidden ? dataset.plan.hiddenBecause : column.hiddenBecause) === undefined;
      return typeof column.source === 'object' && (isReported || isChosen) ? column.source.column : [];
    }),
  );
  // A person may have taught a column for it since.
  const isTaken = (page: string, quote: string): boolean =>
    shown.get(page)?.includes(foldText(quote.replace(/…$/, ''))) === true;
  const left = pages.map((page) => ({
    ...page,
    leftOut: page.leftOut?.filter(({ quote }) => !isTaken(page.name, quote)),
  }));
  return [...inColumns, ...withoutColumn(left, (column) => accounted.includes(column))];
}
