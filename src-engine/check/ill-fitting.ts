/** Pages that fit badly, and edits that a later capture has overtaken. */

import { groupBy } from '../base/collections.ts';
import { isOutdated, placedIn, whyOutdated } from '../dataset/edits.ts';
import type { PageSummary, Results } from '../dataset/results.ts';
import { plural } from '../messages/plural.ts';
import { PAGE_SET } from '../model/model.ts';
import type { Skipped } from '../project/captures.ts';
import { finding, type Evidence, type Finding } from './finding.ts';
import { isRead, type Sample } from './sample.ts';

/** A column is usual if this share of the pages fill it. A page fits badly if it has less than this share of those. */
const [USUAL, LEAST_FIT] = [0.8, 0.5];
const [LEAST_PAGES, LEAST_COLUMNS] = [5, 2];

function removing(title: string, evidence: (Evidence & { page: string })[], label = 'Remove'): Finding[] {
  const pages = evidence.map(({ page }) => page);
  const remedy = {
    label: `${label} ${pages.length > 1 ? 'them' : 'it'}`,
    command: 'removePages',
    input: { pages },
  } as const;
  return pages.length > 0 ? [finding({ kind: 'bad-fit', title, count: pages.length, evidence, remedy }, pages)] : [];
}

export function unreadPages(pages: readonly PageSummary[], skipped: readonly Skipped[]): Finding[] {
  const byState = groupBy(
    pages.map(({ name, state, reason }) => ({ page: name, text: reason, state })),
    ({ state }) => state,
  );
  const quoted = (state: PageSummary['state']): { page: string; text: string }[] =>
    (byState.get(state) ?? []).map(({ page, text }) => ({ page, text }));
  const failed = [...quoted('failed'), ...skipped.map(({ file, reason }) => ({ page: file, text: reason }))];
  return [
    ...removing(`${plural(failed.length, 'file')} could not be read`, failed, 'Clear'),
    ...removing(`No values were found on ${plural(quoted('nothing found').length, 'page')}`, quoted('nothing found')),
  ];
}

export function thinPages({ dataset, columns, rows }: Sample, pages: readonly PageSummary[]): Finding[] {
  const usual = columns.filter((one) => isRead(one) && !one.column.hidden && one.cells.length >= USUAL * rows);
  if (dataset.plan.set !== PAGE_SET || rows < LEAST_PAGES || usual.length < LEAST_COLUMNS) return [];
  const filled = usual.map(({ column, cells }) => ({
    name: column.name,
    pages: new Set(cells.map(({ page }) => page)),
  }));
  const sampled = new Set(columns.flatMap(({ cells }) => cells.map(({ page }) => page)));
  const evidence = pages.flatMap(({ name: page, state }) => {
    const lacking =
      state === 'read' && sampled.has(page) ? filled.flatMap((one) => (one.pages.has(page) ? [] : one.name)) : [];
    return lacking.length > (1 - LEAST_FIT) * usual.length ? { page, text: `It lacks ${lacking.join(', ')}` } : [];
  });
  const title = `${plural(evidence.length, 'page')} ${evidence.length > 1 ? 'lack' : 'lacks'} most of what the others of "${dataset.name}" have`;
  return removing(title, evidence).map((one) => ({ ...one, dataset: dataset.name }));
}

export function outdatedEdits({ edits, datasets }: Results): Finding[] {
  return placedIn(edits.filter(isOutdated), datasets).map(({ edit, dataset, column }) => {
    const { id, page, record, text, now } = edit;
    const input = { dataset: dataset.name, column: column.name, page, row: record, value: text };
    const remedy: Finding['remedy'] =
      now === null
        ? { label: 'Drop the edit', command: 'dropEdits', input: { edits: [id] } }
        : { label: 'Keep my text', command: 'editCell', input };
    const title = `A later capture differs in an edited cell of "${column.name}"`;
    return finding(
      {
        kind: 'outdated-edit',
        dataset,
        column,
        title,
        count: 1,
        evidence: [{ page, text: whyOutdated(edit) }],
        remedy,
      },
      [id, now ?? ''],
    );
  });
}
