/** From a person's guidance and a few pages that hold the table, to the pattern that would read it so. */

import { uniqueBy } from '../../base/collections.ts';
import { plainRows } from '../../grid/decoration.ts';
import { allGrids, filledCells, isCommented, isGrid, type Grid } from '../../grid/grid.ts';
import { interpretPage, type Interpretation } from '../interpret-page.ts';
import type { Page } from '../page.ts';
import type { Field } from '../../grid/read/field.ts';
import type { Matcher } from '../match-tables.ts';
import { readTable } from '../../grid/read/read-table.ts';
import { sliceColumns } from '../../grid/read/row-roles.ts';
import { patternsOf } from '../../model/changes.ts';
import { isPattern, type Correction } from '../../model/correction.ts';
import { markLabels } from '../../grid/learn/label-marks.ts';
import { learnLayouts } from '../../grid/learn/learn-layouts.ts';
import { patternFromLayouts } from '../../grid/learn/learn-pattern.ts';
import { meetPages, newKind } from '../learn/new-kind.ts';
import type { Sample } from '../learn/learn-tables.ts';
import type { Layout, Pattern, SetAside } from '../../model/model.ts';
import { layoutFor, type Guidance, type Table } from '../../grid/correct/guidance.ts';
import { markCell } from '../../grid/correct/mark-cell.ts';

export interface Draft extends Pick<Correction, 'pattern' | 'pageKind'> {
  /** The table on the sample, as it would be read. */
  grid: Grid;
  fields: Field[];
  /** What each page that holds the table would give, by its index among those given. */
  readings: Map<number, Interpretation>;
}

const readsSomething = ({ headers, shapes, loneLabels }: Layout): boolean =>
  headers.length + Object.keys(shapes).length + loneLabels.length > 0;

function guidedLayouts(
  was: Pattern | SetAside,
  tables: readonly Table[],
  { template, headerRows, marks }: Guidance,
): Layout[] {
  let layouts = isPattern(was) ? was.layouts : learnLayouts(tables, markLabels(tables), 0).layouts;
  const chosen = template ?? (isPattern(was) || layouts.some(readsSomething) ? undefined : 'none');
  if (chosen && layouts[0]) layouts = [layoutFor(chosen, tables, layouts[0], headerRows)];
  for (const { cell, role } of marks) {
    layouts = layouts.map((layout, at, all) => {
      const to = all[at + 1]?.fromColumn ?? Infinity;
      const own = all.length > 1 ? tables.map((rows) => sliceColumns(rows, layout.fromColumn, to)) : tables;
      return markCell(layout, own, cell, role);
    });
  }
  // The rules are named in place, and the model's own must stay as they are.
  return structuredClone(layouts);
}

/**
 * What was learned from many pages, and is not what the correction is about: where the table is, and the labels
 * inside its cells. While its rows keep their templates, that goes for how its labels repeat too.
 */
function settledIn(pattern: Pattern, layouts: readonly Layout[]): Partial<Pattern> {
  const { name, several, subLabels, openEnded, cycles, rounds, headed, dependents } = pattern;
  const templates = (some: readonly Layout[]): string =>
    JSON.stringify(some.map(({ headers, shapes }) => [headers, shapes]));
  const kept = templates(layouts) === templates(pattern.layouts);
  return { name, several, subLabels, openEnded, ...(kept && { cycles, rounds, headed, dependents }) };
}

/** The first page is the sample. Gives nothing if it does not hold the table. */
export function draftCorrection(
  pages: readonly Page[],
  matcher: Matcher,
  was: Pattern | SetAside,
  guidance: Guidance,
): Draft | undefined {
  const all = pages.map((page): Sample => ({ ...matcher.match(page), page }));
  const kind = isPattern(was) ? was.kind : all[0]?.kind?.id;
  const samples = all.filter((sample) => isPattern(was) || sample.kind?.id === kind);
  const members = samples.flatMap((sample) =>
    allGrids(sample.page.grids).flatMap((grid) =>
      ((sample.tables.get(grid)?.pattern ?? sample.setAside.get(grid))?.id ?? sample.misread.get(grid)) === was.id
        ? { sample, grid, page: all.indexOf(sample) }
        : [],
    ),
  );
  if (members[0]?.page !== 0) return undefined;
  const [{ grid: first }] = members;
  const read = (): Pick<Draft, 'grid' | 'fields' | 'readings'> => ({
    grid: first,
    fields: all[0]?.tables.get(first)?.fields ?? [],
    readings: new Map(members.map(({ page, sample }) => [page, interpretPage(sample.page.grids, sample.tables)])),
  });
  if (isPattern(was) && !guidance.template && guidance.marks.length === 0)
    return { pattern: { ...was, evidence: { ...was.evidence, source: 'person' } }, ...read() };
  const hosts = new Map<Grid, Field>();
  for (const field of samples.flatMap(({ tables }) => [...tables.values()].flatMap(({ fields }) => fields)))
    for (const grid of allGrids(field.content.filter(isGrid))) hosts.set(grid, field);

  const witnesses = uniqueBy(members, ({ grid }) => grid.fingerprint).map(({ grid }) => grid);
  // A person may say that a column of icons holds labels or values.
  const learned = isPattern(was) ? was.decoration : undefined;
  const marked = filledCells(members[0].grid.rows).filter(({ path }) =>
    guidance.marks.some(({ cell }) => cell === path),
  );
  const decoration = learned && {
    ...learned,
    ornaments: learned.ornaments.filter(({ column }) => !marked.some((cell) => cell.column === column)),
  };
  const tables = witnesses.map(({ rows }) => plainRows(rows, decoration));
  const layouts = guidedLayouts(was, tables, guidance);
  const known = isPattern(was) ? was : undefined;
  const settled = known && { ...settledIn(known, layouts), decoration };
  const { draft } = patternFromLayouts(
    layouts,
    witnesses,
    members,
    markLabels(tables),
    (grid) => hosts.get(grid),
    settled,
  );
  const evidence = known?.evidence ?? { tables: members.length, siblingMatch: null, templateMatch: 100 };
  const bare: Pattern = {
    ...draft,
    id: was.id,
    kind: kind ?? '',
    replaces: known?.replaces ?? [],
    aside: known?.aside ?? (isCommented(members[0].grid) ? 'commented' : undefined),
    context: known?.context,
    evidence: { ...evidence, source: 'person' },
  };
  for (const { sample, grid } of members) sample.tables.set(grid, { pattern: bare, fields: readTable(grid, bare) });

  const [fresh] = bare.kind === '' ? newKind(samples, { taken: matcher.model.kinds.map(({ name }) => name) }) : [];
  const [pattern = bare] = fresh ? patternsOf(fresh) : meetPages(samples, [bare]).patterns;
  return { pattern, pageKind: fresh?.kind === 'new-page-kind' ? fresh.pageKind : undefined, ...read() };
}
