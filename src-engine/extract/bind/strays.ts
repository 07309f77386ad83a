/** The text of a page that its kind has no column for, and that may earn one if other pages have its like. */

import type { Grid } from '../../grid/grid.ts';
import type { TableMatch } from '../../grid/read/field.ts';
import { has, HIDDEN, parentOf, signatureOf, STAND_IN } from '../../html/flat-tree.ts';
import { isInFurniture } from '../../html/furniture.ts';
import type { Page } from '../page.ts';
import { nodesOf } from './keyed-fields.ts';
import { isOtherText } from './read-bound.ts';

/** This many of a page's texts show what sorts it has. */
const JUDGED_TEXTS = 60;

/** The signatures of the elements that hold it. */
export function straysOn({ tree }: Page, tables: ReadonlyMap<Grid, TableMatch>): number[] {
  const marks = new Set<number>();
  for (const { pattern, fields } of tables.values()) {
    const nodes = pattern.text ? fields.filter(isOtherText).flatMap(nodesOf) : [];
    for (const node of nodes.filter((one) => !has(tree, one, HIDDEN | STAND_IN)).slice(0, JUDGED_TEXTS))
      if (!isInFurniture(tree, node)) marks.add(signatureOf(tree, parentOf(tree, node)).hash);
  }
  return [...marks];
}
