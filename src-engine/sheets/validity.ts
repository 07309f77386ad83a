/** Tells whether the cells that were laid out under one version are those of another, or which columns differ. */

import { idFor } from '../model/choices.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Scan } from '../project/scan.ts';

export interface Validity {
  /** All that decides the cells, but for what follows. */
  cells: string;
  /** The types that a person chose, the labels that are held back, and the merges: each in words, with the ids of its columns. */
  decisions: Record<string, { about: 'type' | 'label' | 'merge'; columns: string[] }>;
  /** Only where some dataset has the names of columns in its cells. */
  names: string | null;
}

export interface Touched {
  /** The ids of columns that must be counted again. */
  columns: Set<string>;
  /** Those of them whose cells may have changed, and those whose pages show how. */
  changed: Set<string>;
  sources: Set<string>;
  /** Values that were held back may now be shown. */
  labels: boolean;
}

/** Names, order and what is hidden play no part in it. */
async function cellsKey({ db, history, held, plans, model }: PageLayouts): Promise<string> {
  const imports = await db.get(
    'SELECT max(at) AS at, count(*) AS snapshots, (SELECT count(*) FROM captures) AS captures, (SELECT count(*) FROM log WHERE version IS NULL) AS batches FROM snapshots',
  );
  const gates = [...held].filter(([key]) => !/^label-(added|optional|renamed) /.test(key));
  const places = [...plans.values()].map(({ homes, datasets }) => [
    [...homes].map(([set, { id }]) => [set, id]),
    datasets.map(({ id, choices, columns }) => [
      [id, choices[id]?.totals, choices[id]?.key],
      columns.flatMap((column) => (choices[column.id]?.list ? [column.id, choices[column.id]?.list] : [])),
    ]),
  ]);
  const wholes = Object.entries(model.choices).flatMap(([id, { whole }]) =>
    typeof whole === 'boolean' ? [id, whole] : [],
  );
  const amended = Object.entries(model.choices).flatMap(([id, { split, removed, edit }]) =>
    (split || removed || edit) && !/^(finding|skipped) /.test(id) ? [[id, split, edit]] : [],
  );
  return JSON.stringify([imports, history.correctionsInForce(), gates, places, wholes, amended, model.sameKinds]);
}

function decisionsOf({ history, held, plans, datasets }: PageLayouts): Validity['decisions'] {
  const decisions: Validity['decisions'] = {};
  for (const { id, readAs } of datasets.flatMap(({ columns }) => columns))
    if (readAs) decisions[`${id} as ${readAs}`] = { about: 'type', columns: [id] };
  for (const [kind, { merges }] of plans)
    for (const pair of merges) {
      const columns = pair.map((column) => idFor.column(kind, column));
      decisions[columns.join(' into ')] = { about: 'merge', columns };
    }
  for (const { key, change } of history.live)
    if (change.kind === 'label-added' && held.has(key)) {
      const columns = [...plans.keys()].map((kind) => idFor.column(kind, change.label.column));
      decisions[`${key} ${held.get(key)}`] = { about: 'label', columns };
    }
  return decisions;
}

const namesKey = ({ datasets }: PageLayouts): string =>
  JSON.stringify(
    datasets.flatMap(({ reshaping }) => reshaping?.from.columns.map(({ name, hidden }) => [name, hidden]) ?? []),
  );

export async function validityOf(scan: Scan, layouts: PageLayouts): Promise<Validity> {
  return {
    cells: await cellsKey(layouts),
    decisions: decisionsOf(layouts),
    names: scan.namesColumns ? namesKey(layouts) : null,
  };
}

export async function mayHoldFor({ cells }: Validity, layouts: PageLayouts): Promise<boolean> {
  return cells === (await cellsKey(layouts));
}

/** Nothing if more than some columns may have changed. */
export function touchedSince(before: Validity, now: Validity): Touched | undefined {
  if (before.cells !== now.cells || before.names !== now.names) return undefined;
  const all = Object.entries({ ...before.decisions, ...now.decisions });
  const differing = all.flatMap(([key, one]) =>
    key in before.decisions && key in now.decisions ? [] : { ...one, isNew: key in now.decisions },
  );
  const moving = differing.filter(({ about }) => about !== 'type');
  const changed = new Set(moving.flatMap(({ columns }) => columns));
  // A new merge changes only the pages that have the column which goes.
  const sources = new Set(
    moving.flatMap(({ about, columns, isNew }) => (about === 'merge' && isNew ? columns.slice(0, 1) : columns)),
  );
  const standing = all.flatMap(([key, { about, columns }]) =>
    about === 'merge' && key in before.decisions ? [columns] : [],
  );
  // A set's loop also visits what is added on the way.
  for (const column of changed)
    for (const partner of standing.filter((pair) => pair.includes(column)).flat()) {
      changed.add(partner);
      sources.add(partner);
    }
  const columns = new Set([...changed, ...differing.flatMap((one) => one.columns)]);
  return { columns, changed, sources, labels: moving.some(({ about }) => about === 'label') };
}
