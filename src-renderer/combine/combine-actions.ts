/** The menu that makes saved views, and what follows the making of one. */

import type { DataDialog } from '../data/data-dialog.ts';
import type { GridState } from '../data/grid-state.svelte.ts';
import type { Result } from '../platform/platform.ts';
import type { App, Decision } from '../state/app.svelte.ts';
import { Job } from '../state/job.svelte.ts';
import type { MenuItem } from '../state/overlays.svelte.ts';
import { isFiltered, isNumeric, type Arguments, type Project } from '../state/project.svelte.ts';

type Saving = { [Called in Decision]: Result<Called> extends { dataset: string } ? Called : never }[Decision];

/** The work that saves a view, and then shows it at the column that is new. */
export function saving<Called extends Saving>(
  app: App,
  name: Called,
  input: Arguments<Called>,
): (job: Job) => Promise<void> {
  const project = app.project as Project;
  return async (job) => {
    const { dataset, column } = (await app.deciding(name, input)(job)) as Result<'extend'>;
    project.charts.delete(dataset);
    [project.chosenDataset, project.revealing, project.tab] = [dataset, column, 'table'];
  };
}

const NAME_LENGTH = 54;

/** A name that no dataset has. */
export function freeName({ overview }: Project, wanted: string): string {
  const taken = new Set(overview.datasets.map(({ name }) => name.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const name = `${wanted.slice(0, NAME_LENGTH).trim()}${copy > 1 ? ` ${copy}` : ''}`;
    if (!taken.has(name.toLowerCase())) return name;
  }
}

export function askToSave(app: App, value: string, work: (name: string) => (job: Job) => Promise<void>): void {
  app.overlays.dialog = {
    kind: 'name',
    title: 'Save as a view',
    value: freeName(app.project as Project, value),
    note: 'A view follows new pages, and is charted and exported like any dataset.',
    action: 'Save',
    submit: (name) => app.inTurn(new Job('Saving the view'), work(name)),
  };
}

async function askForContext(app: App, project: Project, dataset: string): Promise<void> {
  const parts = await app.attempt(new Job('Looking at the pages'), (job) =>
    project.call('contextParts', { dataset }, job),
  );
  if (!parts) return;
  const title = 'Add a column from the page';
  const choices = parts.map(({ part, name, examples }) => ({
    label: name,
    hint: examples.join('; '),
    run: () => app.attempt(new Job('Adding the column'), saving(app, 'addContext', { dataset, part })),
  }));
  app.overlays.dialog =
    choices.length > 0
      ? { kind: 'choice', title, note: "What each row's page says around it, or has in its address.", choices }
      : { kind: 'message', title, lines: ["The rows of this dataset are not from this project's pages."] };
}

export function combineItems(
  app: App,
  project: Project,
  grid: GridState,
  open: (dialog: DataDialog) => void,
): MenuItem[][] {
  const { dataset, view, columns } = grid;
  const column = columns.find(({ id }) => id === grid.subject.value?.column) ?? columns[0];
  const save = (): void =>
    askToSave(app, `${dataset.name}, chosen rows`, (name) =>
      saving(app, 'saveRows', { dataset: dataset.id, view, name }),
    );
  return [
    [
      { label: 'Extend…', hint: 'columns of another dataset', run: () => column && open({ kind: 'extend', column }) },
      { label: 'Stack…', hint: 'rows of another dataset', run: () => open({ kind: 'stack' }) },
      {
        label: 'My columns…',
        hint: 'one sheet from many sites',
        run: () => (app.overlays.dialog = { kind: 'gather' }),
      },
      { label: 'Add context…', hint: 'title, heading or address', run: () => askForContext(app, project, dataset.id) },
    ],
    [
      {
        label: 'Calculate…',
        hint: 'a column from two others',
        disabled: !columns.some(isNumeric),
        run: () => open({ kind: 'calculate' }),
      },
      { label: 'Group…', hint: 'counts, sums and averages', run: () => open({ kind: 'group' }) },
      {
        label: 'Save these rows…',
        hint: 'with their sort and filters',
        disabled: !isFiltered(view) && !view.sort,
        run: save,
      },
    ],
  ];
}
