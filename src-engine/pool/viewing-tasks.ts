/** The tasks behind what the window shows of single pages. */

import { getOrInsert, groupBy, uniqueBy } from '../base/collections.ts';
import { endOf, parentOf, pathOf, textOf, type FlatTree } from '../html/flat-tree.ts';
import { allGrids, type Grid } from '../grid/grid.ts';
import type { Mark, MarkRole } from '../html/preview/marks.ts';
import { previewPage, type PagePreview } from '../html/preview/preview-page.ts';
import type { Field } from '../grid/read/field.ts';
import { Matcher } from '../extract/match-tables.ts';
import { readTable } from '../grid/read/read-table.ts';
import { draftCorrection } from '../extract/correct/draft-correction.ts';
import type { Guidance } from '../grid/correct/guidance.ts';
import { cellViews, extractOf, type CellView, type Extract } from '../grid/correct/table-view.ts';
import type { Correction } from '../model/correction.ts';
import type { Model, Pattern, SetAside } from '../model/model.ts';
import { load, loadForLearning, type StoredHtml } from './task-inputs.ts';

export interface PreviewTask {
  html: StoredHtml;
  /** Tables to point out, by path, each with its pattern and any of its values to point out too. */
  tables: { path: string; pattern: Pattern | undefined; values: { path: string; text: string; label: string }[] }[];
  /** The path of a cell to open at. */
  place?: string | undefined;
  /** The id of a table set aside to point out. */
  setAside?: string | undefined;
  /** Patterns of text, each with the values to point out, or none for all that are shown. */
  texts: { pattern: string; values: { path: string; text: string }[] }[];
  /** Those two need the model that knows them. */
  model?: Model | undefined;
}

const [MOST_MARKED_FIELDS, MOST_MARKED_TEXTS] = [600, 200];

let latest: WeakRef<StoredHtml & ReturnType<typeof load>> | undefined;

/** Going along a row shows one page again and again. It stays parsed until its memory is wanted. */
function loadAgain(html: StoredHtml): ReturnType<typeof load> {
  let kept = latest?.deref();
  if (
    kept?.encoding !== html.encoding ||
    kept.charset !== html.charset ||
    Buffer.compare(kept.deflated, html.deflated) !== 0
  )
    latest = new WeakRef((kept = { ...html, ...load(html) }));
  return kept;
}

function valueMarks(grid: Grid, pattern: Pattern | undefined, values: PreviewTask['tables'][number]['values']): Mark[] {
  const fieldsAt = groupBy(pattern ? readTable(grid, pattern) : [], ({ cell }) => cell.path);
  return values.flatMap(({ path, text, label }) => {
    const here = getOrInsert(fieldsAt, path, (): Field[] => []);
    const field = here.find(({ labels }) => labels.at(-1) === label) ?? here[0];
    const line = field?.cell.text === text ? undefined : { label, value: text };
    const labels = (field?.labelCells ?? []).map((cell): Mark => ({ path: grid.path + cell.path, role: 'label' }));
    return [...labels, { path: grid.path + path, role: 'value', line } satisfies Mark];
  });
}

function textMarks(tree: FlatTree, fields: readonly Field[], values: PreviewTask['texts'][number]['values']): Mark[] {
  const isWanted = ({ cell, aside }: Field): boolean =>
    values.length === 0 ? !aside : values.some(({ path, text }) => path === cell.path && text === cell.text);
  const isAlone = (node: number): boolean => endOf(tree, parentOf(tree, node)) - parentOf(tree, node) === 2;
  const marksOf = (nodes: readonly number[], role: MarkRole): Mark[] =>
    nodes.map((node) => ({ path: pathOf(tree, node), role, words: isAlone(node) ? undefined : textOf(tree, node) }));
  return fields
    .filter(isWanted)
    .slice(0, MOST_MARKED_FIELDS)
    .flatMap(({ nodes }) => [
      ...marksOf(nodes?.label ?? [], 'label'),
      ...marksOf(nodes?.value.slice(0, MOST_MARKED_TEXTS) ?? [], 'value'),
    ]);
}

export function preview({ html: stored, tables, place, setAside, texts, model }: PreviewTask): PagePreview {
  const { document, page } = loadAgain(stored);
  const grids = new Map(allGrids(page.grids).map((grid) => [grid.path, grid]));
  const marks = tables.flatMap(({ path, pattern, values }): Mark[] => {
    const grid = grids.get(path);
    return grid && values.length > 0 ? valueMarks(grid, pattern, values) : [{ path, role: 'table' }];
  });
  const match = model && new Matcher(model).read(page);
  for (const [{ path }, { id }] of match?.setAside ?? []) if (id === setAside) marks.push({ path, role: 'table' });
  if (place) marks.push({ path: place, role: 'place' });
  const inText = [...(match?.tables.values() ?? [])].flatMap(({ pattern, fields }) =>
    texts.flatMap(({ pattern: id, values }) => (id === pattern.id ? textMarks(page.tree, fields, values) : [])),
  );
  return previewPage(document, [...uniqueBy(marks, ({ path, line }) => path + (line?.label ?? '')), ...inText]);
}

export interface DraftTask {
  /** The sample first. */
  pages: (StoredHtml & { name: string })[];
  model: Model;
  was: Pattern | SetAside;
  guidance: Guidance;
}

export interface DraftResult extends Pick<Correction, 'pattern' | 'pageKind'> {
  cells: CellView[][];
  before: Extract;
  after: Extract;
}

export function draft({ pages, model, was, guidance }: DraftTask): DraftResult | undefined {
  const made = draftCorrection(pages.map(loadForLearning), new Matcher(model), was, guidance);
  const [sample] = made?.tables ?? [];
  if (!made || !sample) return undefined;
  const extract = (side: 'before' | 'after'): Extract =>
    extractOf(made.tables.map((table) => ({ page: pages[table.page]?.name ?? '', fields: table[side] })));
  const { pattern, pageKind } = made;
  const cells = cellViews(sample.grid, sample.after);
  return { pattern, pageKind, cells, before: extract('before'), after: extract('after') };
}
