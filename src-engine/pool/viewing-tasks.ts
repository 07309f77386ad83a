/** The tasks behind what the window shows of single pages. */

import { getOrInsert, groupBy, uniqueBy } from '../base/collections.ts';
import { locate } from '../extract/bind/witnesses.ts';
import { foldText } from '../html/fold-text.ts';
import { endOf, isText, parentOf, pathOf, textOf, type FlatTree } from '../html/flat-tree.ts';
import { allGrids, type Grid } from '../grid/grid.ts';
import type { Mark, MarkRole } from '../html/preview/marks.ts';
import { previewPage, type PagePreview } from '../html/preview/preview-page.ts';
import type { Field } from '../grid/read/field.ts';
import { Matcher } from '../extract/match-tables.ts';
import { readTable } from '../grid/read/read-table.ts';
import { draftCorrection } from '../extract/correct/draft-correction.ts';
import type { Guidance } from '../grid/correct/guidance.ts';
import type { Interpretation } from '../extract/interpret-page.ts';
import { cellViews, type CellView } from '../grid/correct/table-view.ts';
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
  /** Patterns of text, each with the values to point out. */
  texts: { pattern: string; values: { path: string; text: string; label: string }[] }[];
  /** Those two need the model that knows them. */
  model?: Model | undefined;
  /** Further texts to mark, by their paths from the root. */
  others: { path: string; text: string; role: MarkRole }[];
}

const [MOST_MARKED_FIELDS, MOST_MARKED_TEXTS] = [600, 200];

let latest: WeakRef<StoredHtml & ReturnType<typeof load>> | undefined;

const hashesOf = ({ parts }: StoredHtml): string => parts.map(({ hash }) => hash).join();

/** Going along a row shows one page again and again. It stays parsed until its memory is wanted. */
function loadAgain(html: StoredHtml): ReturnType<typeof load> {
  let kept = latest?.deref();
  if (
    kept?.encoding !== html.encoding ||
    kept.charset !== html.charset ||
    hashesOf(kept) !== hashesOf(html) ||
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

/** The last words before a node, if they are this label. */
function labelBefore(tree: FlatTree, node: number, label: string): number[] {
  let before = node - 1;
  while (before > 0 && !(isText(tree, before) && /[\p{L}\p{N}]/u.test(textOf(tree, before)))) before--;
  return before > 0 && foldText(textOf(tree, before)) === foldText(label) ? [before] : [];
}

/** Where the `value` is only a part of its text, the rest has no mark. */
function marksOf(tree: FlatTree, nodes: readonly number[], role: MarkRole, value?: string): Mark[] {
  const isAlone = (node: number): boolean => endOf(tree, parentOf(tree, node)) - parentOf(tree, node) === 2;
  return nodes.map((node) => {
    const text = textOf(tree, node);
    const part =
      nodes.length === 1 && value !== undefined && value !== text && text.includes(value) ? value : undefined;
    return { path: pathOf(tree, node), role, words: part ?? (isAlone(node) ? undefined : text) };
  });
}

/** Values are found by their stored paths. The `fields` that the rules now read there give their labels. */
function textMarks(tree: FlatTree, fields: readonly Field[], values: PreviewTask['texts'][number]['values']): Mark[] {
  const fieldsAt = groupBy(fields, ({ cell }) => `${cell.path} ${cell.text}`);
  const nodesOf = ({ path, text, label }: (typeof values)[number]): NonNullable<Field['nodes']> => {
    const read = fieldsAt.get(`${path} ${text}`)?.shift()?.nodes;
    if (read) return read;
    const value = locate(tree, path, text);
    return { value, label: labelBefore(tree, value[0] ?? 0, label) };
  };
  return values.slice(0, MOST_MARKED_FIELDS).flatMap((own) => {
    const { label, value } = nodesOf(own);
    return [...marksOf(tree, label, 'label'), ...marksOf(tree, value.slice(0, MOST_MARKED_TEXTS), 'value', own.text)];
  });
}

export function preview({ html: stored, tables, place, setAside, texts, model, others }: PreviewTask): PagePreview {
  const { shown, page } = loadAgain(stored);
  const grids = new Map(allGrids(page.grids).map((grid) => [grid.path, grid]));
  const marks = tables.flatMap(({ path, pattern, values }): Mark[] => {
    const grid = grids.get(path);
    return grid && values.length > 0 ? valueMarks(grid, pattern, values) : [{ path, role: 'table' }];
  });
  const match = model && new Matcher(model).read(page);
  for (const [{ path }, { id }] of match?.setAside ?? []) if (id === setAside) marks.push({ path, role: 'table' });
  if (place) marks.push({ path: place, role: 'place' });
  const fieldsOf = new Map([...(match?.tables.values() ?? [])].map(({ pattern, fields }) => [pattern.id, fields]));
  const inText = texts.flatMap(({ pattern, values }) => textMarks(page.tree, fieldsOf.get(pattern) ?? [], values));
  const further = others.flatMap(({ path, text, role }) =>
    marksOf(page.tree, locate(page.tree, path, text), role, text),
  );
  return previewPage(shown, [
    ...uniqueBy(marks, ({ path, line }) => path + (line?.label ?? '')),
    ...inText,
    ...further,
  ]);
}

export interface DraftTask {
  /** The sample first. */
  pages: StoredHtml[];
  model: Model;
  was: Pattern | SetAside;
  guidance: Guidance;
}

export interface DraftResult extends Pick<Correction, 'pattern' | 'pageKind'> {
  cells: CellView[][];
  readings: Map<number, Pick<Interpretation, 'tables' | 'records'>>;
}

export function draft({ pages, model, was, guidance }: DraftTask): DraftResult | undefined {
  const made = draftCorrection(pages.map(loadForLearning), new Matcher(model), was, guidance);
  if (!made) return undefined;
  const readings = new Map([...made.readings].map(([page, { tables, records }]) => [page, { tables, records }]));
  return { pattern: made.pattern, pageKind: made.pageKind, cells: cellViews(made.grid, made.fields), readings };
}
