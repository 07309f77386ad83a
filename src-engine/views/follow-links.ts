/** A listing with the columns of the pages that its links lead to. Every row stays, once. */

import { DATASET_NAME_LENGTH } from '../dataset/plan.ts';
import type { SavedView, Step } from '../dataset/saved.ts';
import { plural } from '../messages/plural.ts';
import { linkFollower } from '../paths/link-targets.ts';
import type { LinkOffer } from './link-offers.ts';
import { adopted, namesIn, type Made, type Making } from './making.ts';
import { counted, drawn, type FedColumn, type ViewSheet } from './view-sheet.ts';

export const NO_DETAILS =
  "No listing's links lead to other pages among these. Both the listing and the pages that it links to must be there.";

const ENDING = ', with details';

export function joinedView({ listing, column, details }: LinkOffer, id: string): SavedView {
  return {
    name: listing.name.slice(0, DATASET_NAME_LENGTH - ENDING.length - 4).toWellFormed() + ENDING,
    start: { as: 'rows', dataset: listing.id, view: { filters: [], search: '' } },
    steps: [{ as: 'follow', column: `${id}/${column.id}`, other: { dataset: details.id }, number: 0 }],
  };
}

export async function followLinks(sheet: ViewSheet, step: Step & { as: 'follow' }, making: Making): Promise<Made> {
  const [other, column, { pages }] = [
    await making.sheetOf(step.other),
    sheet.column(step.column),
    making.workbook.scan,
  ];
  const [follow, byName] = [linkFollower(pages), new Map(pages.map((page) => [page.name, page]))];
  const rowOfPage = new Map((await other.origins(other.allRows())).map(({ page }, row) => [page, row]));
  const origins = await sheet.origins(sheet.allRows());
  const rows = new Int32Array(sheet.dataset.rows).fill(-1);
  await sheet.each(column, ({ links }, row) => {
    const from = byName.get(origins[row]?.page ?? '');
    rows[row] =
      links.map((link) => from && rowOfPage.get(follow(link, from)?.name ?? '')).find((own) => own !== undefined) ?? -1;
  });

  const names = namesIn(sheet);
  const added: FedColumn[] = [];
  for (const own of other.dataset.columns.filter(({ hidden }) => !hidden)) {
    const name = names.claim(names.has(own.name) || typeof own.source === 'string' ? `${own.name} (detail)` : own.name);
    added.push(await counted({ column: adopted(own, `${making.id}/${own.id}`, name), feed: drawn(other, own, rows) }));
  }
  const missing = rows.filter((row) => row < 0).length;
  const reached = `${(rows.length - missing).toLocaleString('en-US')} of ${plural(rows.length, 'row')}`;
  return {
    sheet: sheet.adding(added, undefined, [{ sheet: other, rowOf: (row) => rows[row] ?? -1, joined: true }]),
    about: `With the columns of "${other.dataset.name}", from the pages that "${column.name}" links to: ${reached} found theirs.`,
    warnings:
      missing > 0
        ? [
            `${plural(missing, 'row')} ${missing > 1 ? 'link' : 'links'} to no saved page of "${other.dataset.name}"; the added cells are empty there.`,
          ]
        : [],
  };
}
