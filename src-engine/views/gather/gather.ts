/** Many sites in one sheet: `Site`, `Page` and the columns that a person wants. */

import { commonest, groupBy, sum, unique } from '../../base/collections.ts';
import { isNumeric, statedUnit, type Column, type DataCell } from '../../dataset/dataset.ts';
import { columnFor, datasetFor, typingOf } from '../../dataset/own-columns.ts';
import type { GatherStart, WantedColumn } from '../../dataset/saved.ts';
import { clipped } from '../../messages/clipped.ts';
import { naming } from '../../messages/naming.ts';
import { plural } from '../../messages/plural.ts';
import { siteNamer } from '../../paths/site-names.ts';
import type { StoredPage } from '../../project/stored-pages.ts';
import type { Workbook } from '../../sheets/workbook.ts';
import type { Made, Making } from '../making.ts';
import { computed, drawn, ViewSheet, type FedColumn, type Feed } from '../view-sheet.ts';
import { chooseTables, type Part } from './choose-tables.ts';
import { isPageOf, valuesOf, type Match } from './match-wanted.ts';
import { siteTables, type SiteColumn, type SiteNamer, type SiteTable } from './site-tables.ts';

export interface Source {
  id: string;
  name: string;
  examples: string[];
}

export interface SiteReport {
  site: string;
  dataset: { id: string; name: string };
  rows: number;
  /** Of its pages, one to show. */
  page: { name: string; content: number };
  /** In the order of the wanted columns. */
  columns: { column: string; from: Source[]; because: Match['because'] | null; filled: number; offers: Source[] }[];
}

const [EXAMPLES, EXAMPLE_LENGTH] = [2, 50];

export const sourceOf = (one: SiteColumn): Source => ({
  id: one.column.id,
  name: one.column.name,
  examples: unique(valuesOf(one))
    .slice(0, EXAMPLES)
    .map((text) => clipped(text.replaceAll('\n', ' '), EXAMPLE_LENGTH)),
});

export function reportOf(parts: readonly Part[], wanted: readonly WantedColumn[]): SiteReport[] {
  return parts.map(({ site, sheet: { dataset }, pages: [page], sampled, matches }) => ({
    ...{
      site,
      dataset: { id: dataset.plan.id, name: dataset.name },
      rows: dataset.rows,
      page: { name: page?.name ?? '', content: page?.content ?? 0 },
    },
    columns: matches.map(({ taken, because = null, offers }, at) => {
      const filled =
        sampled.filter((_, row) => taken.some(({ texts }) => texts[row] !== undefined)).length / sampled.length;
      return {
        column: wanted[at]?.name ?? '',
        from: taken.map(sourceOf),
        because,
        filled,
        offers: offers.map(sourceOf),
      };
    }),
  }));
}

const kindOf = (column: Column): WantedColumn['type'] =>
  isNumeric(column) ? 'number' : column.typing.type === 'date' ? 'date' : 'text';

/** With no type given, it has that which all its sources have. Numbers in another unit than most stay text. */
function readingOf(
  { type: given }: WantedColumn,
  sources: readonly SiteColumn[],
): { type: WantedColumn['type']; typed: (one: SiteColumn) => Column | undefined } {
  const kinds = unique(sources.map(({ column }) => kindOf(column)));
  const type = given ?? (kinds.length === 1 ? kinds[0] : 'text');
  const ofType = ({ column, beside }: SiteColumn): Column | undefined =>
    [column, beside ?? column].find((one) => kindOf(one) === type);
  const unit = commonest(
    sources.flatMap((one) => [ofType(one) ?? []].flat().flatMap((column) => statedUnit(column) ?? [])),
  );
  return {
    type,
    typed: (one) =>
      type === 'text' ? undefined : [ofType(one) ?? []].flat().find((column) => (statedUnit(column) ?? unit) === unit),
  };
}

async function gatherColumn(wanted: WantedColumn, parts: readonly Part[], at: number, id: string): Promise<FedColumn> {
  const { type, typed } = readingOf(
    wanted,
    parts.flatMap(({ matches }) => matches[at]?.taken ?? []),
  );
  const cells = new Array<DataCell | undefined>(sum(parts, ({ pages }) => pages.length)).fill(undefined);
  const traces = new Array<{ feed: Feed; first: number } | undefined>(cells.length);
  let first = 0;
  for (const { matches, pages } of parts) {
    for (const source of matches[at]?.taken ?? []) {
      const [own, column, values] = [
        { feed: drawn(source.sheet, source.column, source.map), first },
        typed(source),
        new Map<number, DataCell>(),
      ];
      if (column)
        await drawn(source.sheet, column, source.map).each((cell, row) => cell.misfit ?? values.set(row, cell));
      await own.feed.each(({ text, links }, row) => {
        const value = values.get(row)?.value;
        cells[own.first + row] ??=
          value !== undefined
            ? { value, text, links }
            : { value: text, text, links, ...(type !== 'text' && { misfit: true }) };
        traces[own.first + row] ??= own;
      });
    }
    first += pages.length;
  }
  const misfits = cells.filter((cell) => cell?.misfit);
  const typing =
    type === 'text' ? ({ type } as const) : typingOf(cells.map((cell) => (cell?.misfit ? undefined : cell?.value)));
  const note = `${plural(misfits.length, 'value')}, such as "${clipped(misfits[0]?.text ?? '', EXAMPLE_LENGTH)}", could not be read as a ${type}${type === 'number' ? ' in the usual unit' : ''}, and ${misfits.length > 1 ? 'stay' : 'stays'} text.`;
  const column = {
    ...columnFor(
      id,
      wanted.name,
      cells.map((cell) => cell?.value),
      typing,
    ),
    ...(misfits.length > 0 && { misfits: misfits.length, note, doubtful: true }),
  };
  const feed: Feed = {
    each: (visit) => cells.forEach((cell, row) => cell && visit(cell, row)),
    cells: (rows) => rows.map((row) => cells[row]),
    trace: (row) => traces[row]?.feed.trace?.(row - (traces[row]?.first ?? 0)),
  };
  return { column, feed };
}

/** `pages` are all that the sites have, whether or not they give rows. */
export function doubtsAboutSites(
  parts: readonly Part[],
  wanted: readonly WantedColumn[],
  pages: readonly StoredPage[],
  siteOf: SiteNamer,
): string[] {
  const used = new Set(parts.flatMap((part) => part.pages));
  const idle = [
    ...groupBy(
      pages.filter((page) => !used.has(page)),
      siteOf,
    ),
  ];
  const missing = reportOf(parts, wanted).flatMap(({ site, columns }) =>
    columns.flatMap(({ column, because, offers }) => {
      const offered = offers.map(({ name, examples }) => `"${name}" (${examples[0]})`);
      return because
        ? []
        : `${site}: "${column}" was not found, and is empty.${offered.length > 0 ? ` It may be ${offered.join(' or ')}.` : ''}`;
    }),
  );
  // How a site's numbers or dates were read may be in doubt, whatever sheet they are in.
  const guessed = parts.flatMap(({ site, matches }) =>
    matches.flatMap(({ taken }, at) => {
      const typed = taken.flatMap(({ column, beside }) =>
        wanted[at]?.type === 'text' ? [] : [column, ...(wanted[at]?.type && beside ? [beside] : [])],
      );
      return typed.flatMap(({ doubtful, note }) => (doubtful ? `${site}, "${wanted[at]?.name}": ${note}` : []));
    }),
  );
  return [
    ...missing,
    ...guessed,
    ...idle.flatMap(([site, some]) =>
      naming(
        some.map(({ path }) => path),
        (count) => `${site}: no row is from ${plural(count, 'page')}`,
      ),
    ),
  ];
}

export async function gatheredSheet(
  parts: readonly Part[],
  wanted: readonly WantedColumn[],
  siteOf: SiteNamer,
  id: string,
  name = '',
): Promise<ViewSheet> {
  const pages = parts.flatMap((part) => part.pages);
  const own = (key: string, label: string, values: string[]): FedColumn => ({
    column: columnFor(`${id}/${key}`, label, values, { type: 'text' }),
    feed: computed(values),
  });
  const fed = [
    own('#site', 'Site', pages.map(siteOf)),
    own(
      '#page',
      'Page',
      pages.map(({ path }) => path),
    ),
  ];
  for (const [at, one] of wanted.entries()) fed.push(await gatherColumn(one, parts, at, `${id}/${one.name}`));
  const inputs = parts.map(({ sheet }, at) => {
    const first = sum(parts.slice(0, at), (part) => part.pages.length);
    return { sheet, rowOf: (row: number) => (row >= first && row < first + sheet.dataset.rows ? row - first : -1) };
  });
  return new ViewSheet(datasetFor(id, name, [], pages.length), fed, inputs);
}

export const tablesFor = (
  workbook: Workbook,
  wanted: readonly WantedColumn[],
  siteOf: SiteNamer,
): Promise<SiteTable[]> => siteTables(workbook, siteOf, (page) => wanted.some((one) => isPageOf(one, page)));

export async function startWithSites(start: GatherStart, { workbook, id }: Making): Promise<Made> {
  const { pages } = workbook.scan;
  const siteOf = siteNamer(pages);
  const parts = chooseTables(await tablesFor(workbook, start.wanted, siteOf), start);
  return {
    sheet: await gatheredSheet(parts, start.wanted, siteOf, id),
    about: `${plural(start.wanted.length, 'column')} of your own, from ${plural(unique(parts.flatMap((part) => part.pages.map(siteOf))).length, 'site')}.`,
    warnings: doubtsAboutSites(parts, start.wanted, pages, siteOf),
  };
}
