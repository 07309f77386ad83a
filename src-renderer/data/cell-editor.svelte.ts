/** Typing in a cell. In a taught column that is a further example, where the page has the text; elsewhere it is an edit. */

import type { App } from '../state/app.svelte.ts';
import { Job } from '../state/job.svelte.ts';
import type { Column, Project } from '../state/project.svelte.ts';
import type { Result } from '../platform/platform.ts';
import type { GridState } from './grid-state.svelte.ts';

/** `row` is the id that `rows` gave. */
interface Target {
  row: number;
  column: Column;
}

export class CellEditor {
  /** The cell that is being typed in. */
  target = $state.raw<Target>();
  text = $state('');

  constructor(
    private readonly app: App,
    private readonly project: Project,
    private readonly grid: GridState,
  ) {}

  /** With no `text`, it starts from what the cell has. */
  async start(text?: string): Promise<void> {
    const target = this.editable();
    const start = text ?? (target && (await this.cellAt(target))?.text);
    if (target && start !== undefined) [this.target, this.text] = [target, start];
  }

  cancel(): void {
    this.target = undefined;
  }

  async commit(): Promise<void> {
    const { target, text } = this;
    this.cancel();
    if (target) await this.write(target, text);
  }

  /** With no `value`, the selected cell has the page's own text again. */
  async set(value: string | undefined): Promise<void> {
    const target = this.editable();
    if (target) await this.write(target, value);
  }

  /** From the page of the selected row. Without a column, it is a new one. */
  async teach(column?: Column): Promise<void> {
    const { dataset, selection, columns } = this.grid;
    const row = this.grid.row(Math.max(0, selection.anchor.row))?.id ?? 0;
    const cell = columns[0] && (await this.cellAt({ row, column: columns[0] }));
    if (!cell) return;
    const start = {
      column: column?.name ?? '',
      exists: column !== undefined,
      dataset: dataset.made?.from ?? dataset.id,
      page: cell.page,
      content: cell.content,
    };
    this.app.overlays.dialog = { kind: 'teach', start };
  }

  private editable(): Target | undefined {
    const { selection, columns, dataset } = this.grid;
    const [row, column] = [this.grid.row(selection.focus.row)?.id, columns[selection.focus.column]];
    if (row === undefined || !column) return undefined;
    if (column.editable) return { row, column };
    const from = dataset.columns.find(({ id }) => id === column.addedTo)?.name;
    this.app.overlays.say(
      from
        ? `"${column.name}" is worked out from "${from}". Edit that.`
        : `"${column.name}" is not read from the pages, and cannot be edited.`,
    );
    return undefined;
  }

  private cellAt({ row, column }: Target): Promise<Result<'cellText'> | undefined> {
    const input = { dataset: this.grid.dataset.id, row, column: column.id };
    return this.app.attempt(new Job('Finding the cell'), () => this.project.call('cellText', input));
  }

  private async write(target: Target, value: string | undefined): Promise<void> {
    const { app, project } = this;
    const [{ column }, dataset] = [target, this.grid.dataset.id];
    const cell = await this.cellAt(target);
    if (!cell || cell.text === value) return;
    const { page, row, content } = cell;
    const onlyCell = (): Promise<unknown> => app.decide('editCell', { dataset, column: column.id, page, row, value });
    if (!column.taught || value === undefined) return void (await onlyCell());
    const example = { page, row, value };
    const teaches = await project
      .call('tryTeaching', { column: column.name, dataset, examples: [example] })
      .then(Boolean, () => false);
    if (!teaches) return void (await onlyCell());
    app.overlays.dialog = {
      kind: 'teach',
      start: { column: column.name, exists: true, dataset, page, content, example, onlyCell },
    };
  }
}
