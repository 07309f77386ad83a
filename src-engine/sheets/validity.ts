/** Tells whether the cells that were laid out under one version are those of another. */

import type { PageLayouts } from '../project/page-layouts.ts';
import type { Scan } from '../project/scan.ts';

export interface Validity {
  cells: string;
  /** The adjustments that make no difference to the cells. */
  spare: string[];
  /** Only where some dataset has the names of columns in its cells. */
  names: string | null;
}

/** Names, order and what is hidden play no part in it. */
async function cellsKey({ db, history, held, plans, model }: PageLayouts, spare: readonly string[]): Promise<string> {
  const imports = await db.get(
    'SELECT max(at) AS at, count(*) AS snapshots, (SELECT count(*) FROM captures) AS captures, (SELECT count(*) FROM log WHERE version IS NULL) AS batches FROM snapshots',
  );
  const gates = [...held].filter(([key]) => !/^label-(optional|renamed) /.test(key) && !spare.includes(key));
  const places = [...plans.values()].map(({ merges, homes, datasets }) => [
    [...merges],
    [...homes].map(([set, { id }]) => [set, id]),
    datasets.map(({ id, choices, columns }) => [
      [id, choices[id]?.totals, choices[id]?.key],
      columns.flatMap((column) =>
        column.readAs || choices[column.id]?.list ? [column.id, column.readAs, choices[column.id]?.list] : [],
      ),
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

const namesKey = ({ datasets }: PageLayouts): string =>
  JSON.stringify(
    datasets.flatMap(({ reshaping }) => reshaping?.from.columns.map(({ name, hidden }) => [name, hidden]) ?? []),
  );

export async function validityOf(scan: Scan, layouts: PageLayouts): Promise<Validity> {
  const spare = [...scan.spare].flatMap(([key, { entangled }]) => (entangled ? [] : key));
  return { cells: await cellsKey(layouts, spare), spare, names: scan.namesColumns ? namesKey(layouts) : null };
}

export async function holdsFor({ cells, spare, names }: Validity, layouts: PageLayouts): Promise<boolean> {
  return cells === (await cellsKey(layouts, spare)) && (names === null || names === namesKey(layouts));
}
