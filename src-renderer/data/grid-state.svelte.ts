/** What the grid of one dataset shows: the rows and columns in view, their cells, and the selection. */

import { onMount, tick } from 'svelte';
import type { Arguments, Column, Dataset, Project, RowView } from '../state/project.svelte.ts';
import { watch } from '../state/watch.svelte.ts';
import { stretchAround, VirtualList } from '../ui/virtual.svelte.ts';
import { fittingWidth, type GridCell, type GridRow } from './cell-text.ts';
import { HEADER, Selection } from './selection.svelte.ts';

export const [ROW_HEIGHT, HEADER_HEIGHT] = [27, 46];
/** Browsers make no element higher than some 17 million pixels, so a longer dataset is shown in parts. */
export const ROWS_PER_PART = 500_000;
/** The selection starts in one of the columns that are in view. */
const LAST_FIRST_COLUMN = 4;
const [ROW_STEP, COLUMN_STEP] = [40, 5];

/** Make it while a component starts. */
export class GridState {
  element = $state<HTMLElement>();
  part = $state(0);
  readonly dataset: Dataset;
  readonly view: RowView;
  readonly columns: Column[];
  readonly widths: number[];
  /** How many rows pass the filters, the number of the first one in this part, and how many the part has. */
  total = $state(0);
  readonly offset = $derived(this.part * ROWS_PER_PART);
  readonly length = $derived(Math.max(0, Math.min(ROWS_PER_PART, this.total - this.offset)));
  readonly numberWidth: number;
  readonly down: VirtualList;
  /** All columns but the first, which stays in view. */
  readonly across: VirtualList;
  readonly selection = new Selection(() => ({ rows: this.length, columns: this.columns.length }));
  readonly loaded;
  /** The column that names what each row is about. */
  readonly subject;
  readonly notes;
  private readonly noted: Set<string>;
  private readonly places: Map<string, number>;

  constructor(
    private readonly project: Project,
    dataset: () => Dataset,
  ) {
    this.dataset = $derived(dataset());
    this.view = $derived(project.viewOf(this.dataset));
    this.columns = $derived(this.dataset.columns.filter(({ hidden }) => !hidden));
    this.widths = $derived(
      this.columns.map((column, at) => project.widths[column.id] ?? fittingWidth(column, at === 0)),
    );
    this.numberWidth = $derived(Math.max(38, 8 * String(this.dataset.rows).length + 18));
    this.total = this.dataset.rows;
    this.down = new VirtualList(() => {
      return { element: this.element, count: this.length, sizeOf: () => ROW_HEIGHT, fixed: HEADER_HEIGHT, overscan: 4 };
    });
    this.across = new VirtualList(() => {
      const [first = 0, ...rest] = this.widths;
      const sizeOf = (index: number): number => rest[index] ?? 0;
      return {
        element: this.element,
        count: rest.length,
        sizeOf,
        horizontal: true,
        fixed: this.numberWidth + first,
        overscan: 1,
      };
    });
    this.loaded = project.query('rows', () => {
      const [rows, { from, count }] = [
        stretchAround(this.down.items, ROW_STEP),
        stretchAround(this.across.items, COLUMN_STEP),
      ];
      const columns = this.columns.flatMap(({ id }, at) => (at === 0 || (at > from && at <= from + count) ? id : []));
      return { dataset: this.dataset.id, view: this.view, from: this.offset + rows.from, count: rows.count, columns };
    });
    this.subject = project.query('subject', () => ({ dataset: this.dataset.id }));
    this.notes = project.query('notes', () => ({ dataset: this.dataset.id }));
    this.noted = $derived(
      new Set(this.notes.value?.flatMap(({ row, column, lost }) => (lost ? [] : `${row} ${column}`))),
    );
    this.places = $derived(new Map(this.loaded.answered?.input.columns.map((id, at) => [id, at])));

    $effect(() => {
      if (this.loaded.value) this.total = this.loaded.value.total;
    });
    watch(
      () => JSON.stringify(this.view),
      () => this.showPart(0),
    );
    const firstFull = this.columns.findIndex(
      ({ labels, filled }) => labels.length > 0 && filled >= this.dataset.rows / 2,
    );
    const start = project.cells.get(this.dataset.id);
    onMount(() => {
      const { row, column } = start ?? { row: 0, column: Math.max(0, Math.min(firstFull, LAST_FIRST_COLUMN)) };
      this.part = Math.floor(Math.max(0, row) / ROWS_PER_PART);
      this.selection.go({ row: row - this.offset, column });
      if (start) requestAnimationFrame(() => this.revealFocus());
    });
    $effect(() => {
      const { row, column } = this.selection.anchor;
      project.cells.set(this.dataset.id, { row: this.offset + row, column });
    });
  }

  /** The rows on screen belong to an earlier sort or filter. */
  get stale(): boolean {
    return JSON.stringify(this.loaded.answered?.input.view ?? this.view) !== JSON.stringify(this.view);
  }

  row(index: number): GridRow | undefined {
    return this.loaded.value?.rows[this.offset + index - (this.loaded.answered?.input.from ?? 0)];
  }

  cell(row: GridRow | undefined, { id }: Column): GridCell | undefined {
    return row?.cells[this.places.get(id) ?? -1];
  }

  /** With no row it asks about a column, and with no column about a row. */
  hasNote(row: number | undefined, column?: Column): boolean {
    return this.noted.has(`${row} ${column?.id}`);
  }

  showPart(part: number): void {
    const { row, column } = this.selection.focus;
    this.part = part;
    this.selection.go({ row: row === HEADER && this.length > 0 ? HEADER : 0, column });
    this.element?.scrollTo({ top: 0 });
  }

  /** The selected cells, as a command takes them. From the header alone, whole columns are. */
  get selected(): Arguments<'sum'> {
    const { top, bottom, left, right } = this.selection.range;
    const first = Math.max(0, top);
    const rows =
      bottom === HEADER ? { from: 0, count: this.total } : { from: this.offset + first, count: bottom - first + 1 };
    const columns = this.columns.slice(left, right + 1).map(({ id }) => id);
    return { dataset: this.dataset.id, view: this.view, columns, ...rows };
  }

  /** Goes to the table, and to a row by its id, with no sort or filter in the way. */
  async showCell(row: number, id: string | undefined): Promise<void> {
    this.project.pause(this.dataset);
    this.project.tab = 'table';
    await tick();
    [this.total, this.part] = [this.dataset.rows, Math.floor(row / ROWS_PER_PART)];
    this.selection.go({
      row: row - this.offset,
      column: Math.max(
        0,
        this.columns.findIndex((column) => column.id === id),
      ),
    });
    requestAnimationFrame(() => this.revealFocus());
  }

  goToColumn(column: number): void {
    this.selection.go({ row: this.selection.focus.row, column });
    this.revealFocus();
  }

  revealFocus(): void {
    const { row, column } = this.selection.focus;
    if (this.length > 0) this.down.reveal(Math.max(0, row));
    if (!this.element) return;
    // As in a spreadsheet, the grid moves sideways by whole columns.
    const [fixed = 0, ...widths] = this.widths;
    const starts = [0];
    for (const width of widths) starts.push((starts.at(-1) ?? 0) + width);
    const [start = 0, end = 0] = column > 0 ? starts.slice(column - 1) : [];
    const [{ scrollLeft }, room] = [this.element, this.element.clientWidth - this.numberWidth - fixed];
    if (start < scrollLeft) this.element.scrollLeft = start;
    else if (end > scrollLeft + room)
      this.element.scrollLeft = Math.min(start, starts.find((one) => one + room >= end) ?? start);
  }
}
