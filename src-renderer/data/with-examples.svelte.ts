/** Columns with some of their first values, by which a person knows them. */

import type { Column, Dataset, Project } from '../state/project.svelte.ts';
import { cellText } from './cell-text.ts';

const [ROWS, COLUMNS, EXAMPLES] = [30, 600, 3];

/** Call it while a component starts. */
export function examplesIn(project: Project, dataset: () => Dataset): (column: Column) => string[] {
  const first = project.query('rows', () => ({
    dataset: dataset().id,
    from: 0,
    count: ROWS,
    columns: dataset()
      .columns.slice(0, COLUMNS)
      .map(({ id }) => id),
  }));
  return (column) => {
    const at = first.answered?.input.columns.indexOf(column.id) ?? -1;
    const texts = first.value?.rows.map(({ cells }) => cellText(cells[at], column)).filter(Boolean);
    return [...new Set(texts)].slice(0, EXAMPLES);
  };
}
