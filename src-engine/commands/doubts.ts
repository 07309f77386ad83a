/** Warnings: each place where a value may be wrong or missing, and the pages alone cannot settle it. */

import type { Results } from '../dataset/results.ts';
import { plural } from '../plural.ts';
import type { AdjustmentView } from '../project/adjustment-list.ts';
import type { Label, Model } from '../tisp/model.ts';

const NAMES_IN_WARNING = 5;

/** A warning that ends in the names, or none if there are no names. */
function naming(names: readonly string[], opening: (count: number) => string): string[] {
  const more = names.length - NAMES_IN_WARNING;
  const listed =
    names.slice(0, NAMES_IN_WARNING).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '');
  return names.length > 0 ? [`${opening(names.length)}: ${listed}.`] : [];
}

export function doubtsAboutPatterns({ patterns, setAside }: Model): string[] {
  const guessed = patterns.flatMap(({ name, evidence }) => (evidence.source === 'guess' ? `"${name}"` : []));
  const saved = setAside.flatMap(({ reason, sample }) => (reason === 'saved' ? `"${sample}"` : []));
  return [
    ...naming(
      guessed,
      (count) =>
        `Labels were guessed in ${plural(count, 'table')} that had no header markup and, when first read, no sibling; check`,
    ),
    ...naming(saved, (count) => `No labels were found in ${plural(count, 'table')}, left out`),
  ];
}

export function doubtsAbout(
  { pages, datasets }: Results,
  model: Model,
  adjustments: readonly AdjustmentView[],
): string[] {
  const empty = pages.flatMap(({ state, name }) => (state === 'nothing found' ? name : []));
  const partial = pages.flatMap((page) => (page.state === 'read' && page.partial ? page.name : []));
  const renames = adjustments.flatMap(({ kind, status, label }) =>
    kind === 'label-renamed' && status === 'pending' ? `"${label}"` : [],
  );
  const merged = new Set(model.merges.map(({ from }) => from));
  const columnsWhere = (passes: (label: Label) => boolean): string[] =>
    datasets.flatMap(({ plan, columns }) => {
      const shown = new Set(columns.map(({ name }) => name));
      return plan.columns.flatMap(({ label, name }) => (shown.has(name) && passes(label) ? `"${name}"` : []));
    });
  return [
    ...naming(empty, (count) => `TISP reads tables, and found nothing on ${plural(count, 'page')}`),
    ...naming(partial, (count) => `Tables or rows with no label were left out on ${plural(count, 'page')}`),
    ...doubtsAboutPatterns(model),
    ...naming(
      columnsWhere(({ doubt }) => doubt === 'by-order'),
      () => 'These columns are told from others with the same label only by their order on the page',
    ),
    ...naming(
      columnsWhere(({ doubt }) => doubt === 'unnamed'),
      () => 'These columns have no label on the page; check that the labels beside them fit',
    ),
    ...naming(renames, () => 'These may be new names for other columns, and stay apart until a person approves'),
    ...naming(
      columnsWhere(({ column }) => merged.has(column)),
      () => 'These were approved as new names for other columns, but some pages have both',
    ),
    ...datasets.flatMap(({ name, columns }) =>
      columns.flatMap((column) => (column.doubtful ? `"${name}", column "${column.name}": ${column.note}` : [])),
    ),
  ];
}
