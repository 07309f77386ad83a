/** Octopus's Extend: columns of another dataset, joined on a key. Every row stays, once. */

import { tally } from '../base/collections.ts';
import { columnFor } from '../dataset/own-columns.ts';
import type { Step } from '../dataset/saved.ts';
import { plural } from '../messages/plural.ts';
import { keysOf, matchKeys } from './join-keys.ts';
import { adopted, labelOf, namesIn, type Made, type Making } from './making.ts';
import { computed, counted, drawn, type FedColumn, type ViewSheet } from './view-sheet.ts';

export async function extend(sheet: ViewSheet, step: Step & { as: 'extend' }, making: Making): Promise<Made> {
  const other = await making.sheetOf(step.other);
  const [key, otherKey] = [sheet.column(step.key), other.column(step.otherKey)];
  const totals = await sheet.totalRows();
  const { rows, matches } = matchKeys(await keysOf(sheet, key), await keysOf(other, otherKey), totals);
  const [names, { short, full }] = [namesIn(sheet), labelOf(other)];
  const added: FedColumn[] = [];
  for (const column of step.columns.map((id) => other.column(id))) {
    const name = names.claim(names.has(column.name) ? `${column.name}, ${short}` : column.name);
    added.push(
      await counted({ column: adopted(column, `${making.id}/${column.id}`, name), feed: drawn(other, column, rows) }),
    );
  }
  const match = columnFor(`${making.id}#match`, names.claim(`Match in ${short}`), matches);
  added.push({ column: match, feed: computed(matches) });

  const counts = tally(matches);
  const [none = 0, several = 0] = [counts.get('none'), counts.get('several')];
  const asked = rows.length - totals.size;
  const missed = [
    none > 0 && `${plural(none, 'row')} found no match`,
    several > 0 && `${plural(several, 'row')} found several`,
  ];
  return {
    sheet: sheet.adding(added, key.id, [{ sheet: other, rowOf: (row) => rows[row] ?? -1, joined: true }]),
    about: `Extended from ${full}, where "${key.name}" is its "${otherKey.name}": ${(asked - none - several).toLocaleString('en-US')} of ${plural(asked, 'row')} matched${totals.size > 0 ? ', not counting totals' : ''}.`,
    warnings: [
      ...(none + several > 0
        ? [
            `In ${full}, ${missed.filter(Boolean).join(' and ')}; their added cells are empty. "${match.name}" says which.`,
          ]
        : []),
      ...(other.dataset.view?.warnings ?? []),
    ],
  };
}
