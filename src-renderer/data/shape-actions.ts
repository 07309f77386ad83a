/** The menu items that change the form of the data: numbers beside text, lists, long and wide, totals. */

import type { App } from '../state/app.svelte.ts';
import type { MenuItem } from '../state/overlays.svelte.ts';
import type { Column, Dataset, Project } from '../state/project.svelte.ts';

const LISTS = [
  ['rows', 'Split lists into rows'],
  ['yes-no', 'Split lists into yes/no columns'],
] as const;

/** For a column of text, or for one that stands beside it. */
export function shapeItems(app: App, dataset: Dataset, column: Column): MenuItem[] {
  const text = dataset.columns.find(({ id }) => id === (column.addedTo ?? column.id));
  if (!text || text.labels.length === 0 || text.derived || text.typing.type !== 'text') return [];
  const target = { dataset: dataset.id, column: text.id };
  const number = dataset.columns.find(({ addedTo, units }) => addedTo === text.id && units);
  const askForUnit = (): void => {
    app.overlays.dialog = {
      kind: 'choice',
      title: `Give "${text.name}" in`,
      note: "Every value is converted from the page's own unit. The text stays as it is.",
      choices: (number?.units ?? []).map((unit) => ({
        label: unit,
        hint: unit === number?.unit ? 'as now' : '',
        run: () => app.decide('convertColumn', { ...target, convert: true, unit }),
      })),
    };
  };
  const convert = (): unknown => app.decide('convertColumn', { ...target, convert: !number });
  return [
    ...(text.readAs ? [] : [{ label: 'Number or date beside the text', checked: number !== undefined, run: convert }]),
    ...(number?.units?.length ? [{ label: 'Unit…', hint: number.unit, run: askForUnit }] : []),
    ...(dataset.made ? [] : LISTS).map(([into, label]) => ({
      label,
      checked: text.list === into,
      run: () => app.decide('splitLists', { ...target, into: text.list === into ? null : into }),
    })),
  ];
}

/** A column of links stands beside its text, and that of the pages' addresses beside their names. */
export function linkItems(app: App, { id: dataset, columns }: Dataset, { id: column, link }: Column): MenuItem[] {
  if (link !== undefined)
    return [
      {
        label: 'Its links as a column',
        checked: link,
        run: () => app.decide('showLinks', { dataset, column, link: !link }),
      },
    ];
  const checked = columns.some(({ id, hidden }) => id === `${dataset}/address` && !hidden);
  const item = {
    label: "The page's address as a column",
    checked,
    run: () => app.decide('showAddresses', { dataset, address: !checked }),
  };
  return ['page', 'subject', 'address'].some((own) => column === `${dataset}/${own}`) ? [item] : [];
}

/** The view follows the dataset into its other form. */
export async function switchForm(app: App, project: Project, { id, made }: Dataset): Promise<void> {
  if (!(await app.decide('reshapeDataset', { dataset: id, long: !made }))) return;
  const long = project.overview.datasets.find((one) => one.made?.as === 'long' && one.made.from === id);
  project.chosenDataset = made?.from ?? long?.id ?? id;
}

export function datasetShapeItems(app: App, project: Project, dataset: Dataset): MenuItem[] {
  const { id, made, mayBeLong, totals } = dataset;
  const long = made?.as === 'long';
  const mark = (): unknown => app.decide('markTotals', { dataset: id, marked: !totals });
  return [
    ...(mayBeLong || long
      ? [
          {
            label: 'Long form',
            hint: 'a row for each cell',
            checked: long,
            run: () => switchForm(app, project, dataset),
          },
        ]
      : []),
    ...(totals === undefined ? [] : [{ label: 'Mark the totals', checked: totals, run: mark }]),
  ];
}
