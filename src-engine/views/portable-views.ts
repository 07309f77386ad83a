/** The saved views that can be made from other pages of the same site. */

import type { SavedView } from '../dataset/saved.ts';
import type { ViewBuilder } from './build-views.ts';
import type { Making } from './making.ts';
import { queryStart } from './sql/saved-query.ts';

/** The others are imported files, are made from those or from other projects, or cannot be made even now. */
export async function portableViews(
  { workbook, layouts }: Making,
  builder: ViewBuilder,
): Promise<{ views: Record<string, SavedView>; viewsLeftOut: string[] }> {
  const saved = layouts.history.saved().views;
  function isPortable(id: string): boolean {
    const { start, steps = [] } = saved[id] ?? {};
    const { failure, query } = workbook.views.get(id)?.dataset.view ?? {};
    if (!start) return true;
    const others = steps.flatMap((step) => ('other' in step ? step.other : []));
    const needed = [
      ...('dataset' in start ? [start.dataset] : []),
      ...others.flatMap((other) => ('dataset' in other ? other.dataset : [])),
      ...(query?.reads ?? []),
    ];
    return (
      !failure &&
      start.as !== 'file' &&
      !others.some((other) => 'table' in other) &&
      needed.every((other) => other === id || isPortable(other))
    );
  }
  const [views, viewsLeftOut] = [{} as Record<string, SavedView>, [] as string[]];
  for (const [id, view] of Object.entries(saved)) {
    const { name, view: facts } = workbook.sheet(id).dataset;
    const { start } = view;
    if (!isPortable(id)) viewsLeftOut.push(name);
    // Such a query goes by the names of a version, which the file does not have.
    else if (start.as === 'sql' && !start.tables)
      views[id] = { ...view, start: await queryStart(facts?.query?.text ?? start.query, builder.catalogue(id)) };
    else views[id] = view;
  }
  return { views, viewsLeftOut };
}
