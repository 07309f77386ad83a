/** What can be done to a column, and to the selected cells. */

import ArrowDown from '@lucide/svelte/icons/arrow-down';
import ArrowLeft from '@lucide/svelte/icons/arrow-left';
import ArrowRight from '@lucide/svelte/icons/arrow-right';
import ArrowUp from '@lucide/svelte/icons/arrow-up';
import Chart from '@lucide/svelte/icons/chart-column';
import Join from '@lucide/svelte/icons/combine';
import EyeOff from '@lucide/svelte/icons/eye-off';
import Funnel from '@lucide/svelte/icons/funnel';
import Merge from '@lucide/svelte/icons/merge';
import Note from '@lucide/svelte/icons/message-square-text';
import Pencil from '@lucide/svelte/icons/pencil';
import Split from '@lucide/svelte/icons/split';
import type { App } from '../state/app.svelte.ts';
import { Job } from '../state/job.svelte.ts';
import type { MenuItem, Suggestion } from '../state/overlays.svelte.ts';
import type { Column, Project } from '../state/project.svelte.ts';
import { percent, plural, projectName, sentence } from '../words.ts';
import { TYPES } from './cell-text.ts';
import type { DataDialog } from './data-dialog.ts';
import type { GridState } from './grid-state.svelte.ts';
import { HEADER } from './selection.svelte.ts';
import { shapeItems } from './shape-actions.ts';

const READINGS = [
  ['text', 'Text', ''],
  ['number-point', 'Number', '1,234.5'],
  ['number-comma', 'Number', '1.234,5'],
  ['date-dmy', 'Date', 'day first'],
  ['date-mdy', 'Date', 'month first'],
] as const;

export class ColumnActions {
  constructor(
    private readonly app: App,
    private readonly project: Project,
    private readonly grid: GridState,
    private readonly open: (dialog: DataDialog) => void,
  ) {}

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

  private merge(column: Column): void {
    const { dataset, columns } = this.grid;
    this.app.overlays.dialog = {
      kind: 'choice',
      title: `Merge "${column.name}" into`,
      note: 'Its values fill the gaps of the column that you choose. Where that has a different value already, this column stays and keeps its own.',
      choices: columns
        .filter(({ id, labels, derived }) => id !== column.id && labels.length > 0 && !derived)
        .map((into) => ({
          label: into.name,
          hint: `${percent(into.filled, dataset.rows)} filled`,
          run: () => this.app.decide('mergeColumns', { ...this.target(column), into: into.id }),
        })),
    };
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
    const { app, project } = this;
    const { dataset, view, columns } = this.grid;
    const place = columns.indexOf(column);
    const sort = (descending: boolean) => (): void =>
      project.changeView(dataset, { sort: { column: column.id, descending } });
    const unsort = { label: 'Do not sort', run: () => project.changeView(dataset, { sort: undefined }) };
    const split = {
      label: `Split off ${column.merged.join(', ')}`,
      icon: Split,
      run: () => app.decide('splitColumn', this.target(column)),
    };
    const hide = (): unknown => app.decide('hideColumns', { dataset: dataset.id, columns: [column.id], hidden: true });
    const extracted = column.labels.length > 0 && !column.derived;
    app.overlays.showMenu(at, `Column ${column.name}`, [
      [
        { label: 'Sort ascending', icon: ArrowUp, run: sort(false) },
        { label: 'Sort descending', icon: ArrowDown, run: sort(true) },
        ...(view.sort?.column === column.id ? [unsort] : []),
        { label: 'Filter…', icon: Funnel, run: () => this.open({ kind: 'filter', column }) },
      ],
      [
        { label: 'Rename…', icon: Pencil, hint: 'F2', run: () => this.rename(column) },
        { label: 'Hide', icon: EyeOff, disabled: column.key, hint: column.key ? 'it names the row' : '', run: hide },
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
        ...(extracted && !dataset.made && !dataset.view
          ? [{ label: 'Merge into…', icon: Merge, run: () => this.merge(column) }]
          : []),
        ...(column.merged.length > 0 ? [split] : []),
        ...(extracted ? [this.subjectItem(column)] : []),
      ],
      [
        { label: 'Chart it', icon: Chart, run: () => this.chart(column) },
        { label: 'Extend by this column…', icon: Join, run: () => this.open({ kind: 'extend', column }) },
        { label: 'Add a note…', icon: Note, run: () => this.note('column', column) },
      ],
      dataset.view ? [] : shapeItems(app, dataset, column),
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
    this.app.overlays.showMenu(event, 'Cells', [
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
