/** What can be done to a column, and to the selected cells. */

import ArrowDown from '@lucide/svelte/icons/arrow-down';
import ArrowLeft from '@lucide/svelte/icons/arrow-left';
import ArrowRight from '@lucide/svelte/icons/arrow-right';
import ArrowUp from '@lucide/svelte/icons/arrow-up';
import Chart from '@lucide/svelte/icons/chart-column';
import Join from '@lucide/svelte/icons/combine';
import EyeOff from '@lucide/svelte/icons/eye-off';
import Teach from '@lucide/svelte/icons/graduation-cap';
import Trash from '@lucide/svelte/icons/trash-2';
import Funnel from '@lucide/svelte/icons/funnel';
import Merge from '@lucide/svelte/icons/merge';
import Note from '@lucide/svelte/icons/message-square-text';
import Pencil from '@lucide/svelte/icons/pencil';
import Split from '@lucide/svelte/icons/split';
import type { App } from '../state/app.svelte.ts';
import { Job } from '../state/job.svelte.ts';
import type { MenuItem, Suggestion } from '../state/overlays.svelte.ts';
import { sortKeys, type Column, type Project } from '../state/project.svelte.ts';
import { plural, projectName, sentence } from '../words.ts';
import { CellEditor } from './cell-editor.svelte.ts';
import { TYPES } from './cell-text.ts';
import type { DataDialog } from './data-dialog.ts';
import type { GridState } from './grid-state.svelte.ts';
import { HEADER } from './selection.svelte.ts';
import { linkItems, shapeItems } from './shape-actions.ts';

const READINGS = [
  ['text', 'Text', ''],
  ['number-point', 'Number', '1,234.5'],
  ['number-comma', 'Number', '1.234,5'],
  ['date-dmy', 'Date', 'day first'],
  ['date-mdy', 'Date', 'month first'],
] as const;

export class ColumnActions {
  readonly editor: CellEditor;

  constructor(
    private readonly app: App,
    private readonly project: Project,
    private readonly grid: GridState,
    private readonly open: (dialog: DataDialog) => void,
  ) {
    this.editor = new CellEditor(app, project, grid);
  }

  private target({ id }: Column): { dataset: string; column: string } {
    return { dataset: this.grid.dataset.id, column: id };
  }

  rename(column: Column): void {
    const { app } = this;
    const target = this.target(column);
    app.overlays.dialog = {
      kind: 'name',
      title: 'Rename column',
      value: column.name,
      note: column.labels.length > 0 ? `On the pages: ${column.labels.join(' › ')}` : undefined,
      suggest: () => this.namesFor(target),
      submit: (name) => app.inTurn(new Job('Renaming the column'), app.deciding('renameColumn', { ...target, name })),
    };
  }

  note(on: 'cell' | 'row' | 'column', column: Column): void {
    const row = this.grid.row(this.grid.selection.focus.row)?.id;
    if (on === 'column') this.open({ kind: 'note', column });
    else if (row !== undefined) this.open({ kind: 'note', row, column: on === 'cell' ? column : undefined });
  }

  private async chart(column: Column): Promise<void> {
    const { project } = this;
    const target = this.target(column);
    const [idea] =
      (await this.app.attempt(new Job('Choosing a chart'), () => project.call('charts', target)))?.ideas ?? [];
    if (idea) project.charts.set(target.dataset, idea);
    project.tab = 'chart';
  }

  private async namesFor(target: { dataset: string; column: string }): Promise<Suggestion[]> {
    const { same, usual } = await this.app.library.call('columnNames', { ...target, project: this.project.path });
    return [
      ...same.map(({ name, project, because }) => ({
        name,
        reason: `${because === 'values' ? 'has the same values' : 'stands in its place'} in ${projectName(project)}`,
      })),
      ...usual.map((name) => ({ name: sentence(name), reason: 'is usual in tables like this' })),
    ];
  }

  private subjectItem(column: Column): MenuItem {
    const { column: id, chosen } = this.grid.subject.value ?? {};
    const checked = id === column.id;
    const choice = { dataset: this.grid.dataset.id, column: checked && chosen ? null : column.id };
    return {
      label: 'Subject column',
      hint: checked && !chosen ? 'automatic' : '',
      checked,
      run: () => this.app.decide('chooseSubject', choice),
    };
  }

  /** The selection goes with it. */
  async move(column: Column, before: Column | undefined): Promise<void> {
    const { grid } = this;
    if (
      column.id === before?.id ||
      grid.columns[grid.columns.findIndex(({ id }) => id === column.id) + 1]?.id === before?.id
    )
      return;
    await this.app.decide('moveColumn', { ...this.target(column), before: before?.id ?? null });
    grid.selection.go({ row: grid.selection.focus.row, column: grid.columns.findIndex(({ id }) => id === column.id) });
  }

  /** A second column sorts the rows that are equal in the first. */
  private sortItems(column: Column): MenuItem[] {
    const { dataset, view } = this.grid;
    const keys = sortKeys(view);
    const others = keys.filter((key) => key.column !== column.id);
    const sort = (before: typeof keys, descending: boolean) => (): unknown =>
      this.project.sortBy(dataset, [...before, { column: column.id, descending }]);
    const thenBy = [
      { label: 'Then by this, ascending', run: sort(others, false) },
      { label: 'Then by this, descending', run: sort(others, true) },
    ];
    return [
      { label: 'Sort ascending', icon: ArrowUp, run: sort([], false) },
      { label: 'Sort descending', icon: ArrowDown, run: sort([], true) },
      ...(others.length > 0 ? thenBy : []),
      ...(others.length < keys.length
        ? [{ label: 'Do not sort', run: () => this.project.sortBy(dataset, others) }]
        : []),
    ];
  }

  /** For a column that is read from the pages. */
  private mendingItems(column: Column): MenuItem[] {
    const unmerge = {
      label: `Split off ${column.merged.join(', ')}`,
      run: () => this.app.decide('splitColumn', this.target(column)),
    };
    const remove = {
      label: 'Delete the column',
      icon: Trash,
      run: () => this.app.decide('deleteColumn', this.target(column)),
    };
    return [
      { label: 'Correct by example…', icon: Teach, run: () => this.editor.teach(column) },
      { label: 'Split at a separator…', icon: Split, run: () => this.open({ kind: 'split', column }) },
      { label: 'Merge others into it…', icon: Merge, run: () => this.open({ kind: 'merge', column }) },
      ...(column.merged.length > 0 ? [unmerge] : []),
      ...(column.taught ? [remove] : []),
    ];
  }

  private types(column: Column): MenuItem[] {
    const retype = (readAs: (typeof READINGS)[number][0] | null) => (): unknown => {
      if (readAs === (column.readAs ?? null)) return;

      return this.app.decide('retypeColumn', { ...this.target(column), readAs });
    };
    const found = column.readAs ? '' : TYPES[column.typing.type].name;
    return [
      { label: 'Automatic type', hint: found, checked: !column.readAs, run: retype(null) },
      ...READINGS.map(([as, label, hint]) => ({ label, hint, checked: column.readAs === as, run: retype(as) })),
    ];
  }

  showMenu(at: Element | MouseEvent, column: Column): void {
    const { app } = this;
    const { dataset, columns } = this.grid;
    const place = columns.indexOf(column);
    const hide = (): unknown => app.decide('hideColumns', { dataset: dataset.id, columns: [column.id], hidden: true });
    const extracted = column.labels.length > 0 && !column.derived;
    app.overlays.showMenu(at, `Column ${column.name}`, [
      [...this.sortItems(column), { label: 'Filter…', icon: Funnel, run: () => this.open({ kind: 'filter', column }) }],
      [
        { label: 'Rename…', icon: Pencil, hint: 'F2', run: () => this.rename(column) },
        { label: 'Hide', icon: EyeOff, disabled: columns.length === 1, run: hide },
        {
          label: 'Move left',
          icon: ArrowLeft,
          disabled: place === 0,
          run: () => this.move(column, columns[place - 1]),
        },
        {
          label: 'Move right',
          icon: ArrowRight,
          disabled: place === columns.length - 1,
          run: () => this.move(column, columns[place + 2]),
        },
        ...(extracted ? [this.subjectItem(column)] : []),
      ],
      extracted && column.editable ? this.mendingItems(column) : [],
      [
        { label: 'Chart it', icon: Chart, run: () => this.chart(column) },
        { label: 'Extend by this column…', icon: Join, run: () => this.open({ kind: 'extend', column }) },
        { label: 'Add a note…', icon: Note, run: () => this.note('column', column) },
      ],
      dataset.view ? [] : [...linkItems(app, dataset, column), ...shapeItems(app, dataset, column)],
      extracted && (dataset.view?.as ?? 'file') === 'file' ? this.types(column) : [],
    ]);
  }

  /** A selection that takes in the header has it copied too. */
  copy(withHeader = false): Promise<unknown> {
    const input = { ...this.grid.selected, header: withHeader || this.grid.selection.range.top === HEADER };
    return this.app.attempt(new Job('Copying'), async () => {
      const { text, html } = await this.project.call('copy', input);
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text, 'text/html': html })]);
      this.app.overlays.say(`Copied ${plural(input.count * input.columns.length, 'cell')}.`);
    });
  }

  showCellMenu(event: MouseEvent, column: Column): void {
    const { editor, grid } = this;
    const isEdited = grid.row(grid.selection.focus.row)?.marks?.[column.id] !== undefined;
    const editing = [
      { label: 'Edit the cell', icon: Pencil, hint: 'F2', run: () => editor.start() },
      ...(isEdited ? [{ label: "Use the page's own text", run: () => editor.set(undefined) }] : []),
      ...(column.labels.length > 0
        ? [{ label: 'Correct the column by example…', icon: Teach, run: () => editor.teach(column) }]
        : []),
    ];
    this.app.overlays.showMenu(event, 'Cells', [
      column.editable ? editing : [],
      [
        { label: 'Copy', run: () => this.copy() },
        { label: 'Copy with headers', run: () => this.copy(true) },
      ],
      [
        { label: 'Add a note on the cell…', icon: Note, hint: 'Shift+F2', run: () => this.note('cell', column) },
        { label: 'Add a note on the row…', run: () => this.note('row', column) },
      ],
      [{ label: `Filter by "${column.name}"…`, icon: Funnel, run: () => this.open({ kind: 'filter', column }) }],
    ]);
  }
}
