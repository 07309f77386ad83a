/** Which `Label: value` lines inside cells are sub-fields: those whose label recurs among siblings, as any label does. */

import { groupBy, share, sum, tally, unique } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import { isLine } from '../grid.ts';
import type { Field } from '../read/field.ts';
import type { SubLabelRules } from '../read/sub-fields.ts';
import { splitLines } from '../cell-looks.ts';

/** A sub-label is on this share of all the tables, or on half of those that have its parent. */
const LEAST_SHARE = 0.15;
/** A link, or a cell of one line, may be a title with a colon, so there its label must be on nearly all of several tables. */
const ONE_LINE_SHARE = 0.9;
const ONE_LINE_TABLES = 3;
/** A style marks sub-fields when this share of its lines are labelled, and there are several. */
const STYLE_SHARE = 0.9;
const STYLE_LINES = 4;
/** In a long column of free text, some lines open alike by chance. A sub-label is in this share of its cells. */
const LEAST_OF_CELLS = 0.03;
/** The linked titles of a series open alike, and may fill much of a list. */
const LEAST_OF_CELLS_IF_LINKED = 0.5;
/** A label is open-ended when this many tables have this many sub-labels under it that are not usual. */
const OPEN_ENDED = 4;

export function learnSubLabels(tables: readonly Field[][]): SubLabelRules {
  const lines = tables.flatMap((fields, table) =>
    fields.flatMap(({ labels, content, role }) => {
      const own = role === 'title' || role === 'row-label' ? [] : content.filter(isLine);
      const splits = splitLines(own);
      const allLabelled = splits.length > 1 && splits.every((split) => split?.value);
      const parent = foldText(labels.at(-1) ?? '');
      return own.map(({ style, linkedColon }, at) => {
        const key = foldText(splits[at]?.label ?? '');
        const title = linkedColon && !splits[at]?.marked;
        return { table, parent, style, key, allLabelled, title, alone: own.length === 1 && labels.length > 0 };
      });
    }),
  );
  const labelled = lines.filter(({ key }) => key !== '');
  if (tables.length === 1) {
    return {
      subLabels: unique(labelled.flatMap(({ key, allLabelled, title }) => (allLabelled && !title ? key : []))),
      openEnded: [],
    };
  }

  const tablesOf = (some: typeof lines): number => unique(some.map(({ table }) => table)).length;
  const withParent = new Map(
    [...groupBy(lines, ({ parent }) => parent)].map(([parent, some]) => [parent, tablesOf(some)]),
  );
  const cellsUnder = tally(
    tables.flat().flatMap(({ labels, record }) => (record?.repeats ? foldText(labels.at(-1) ?? '') : [])),
  );
  const markingStyles = [...groupBy(lines, ({ style }) => style)].flatMap(([style, some]) => {
    const marks =
      style.startsWith('.') && some.length >= STYLE_LINES && share(some, ({ key }) => key !== '') >= STYLE_SHARE;
    return marks ? style : [];
  });
  const subLabels = [...groupBy(labelled, ({ key }) => key)].flatMap(([key, some]) => {
    const inCompany = tablesOf(some.filter(({ alone, title }) => !alone && !title));
    const usual = [...groupBy(some, ({ parent }) => parent)].some(([parent, under]) => {
      const [count, of] = [tablesOf(under), withParent.get(parent) ?? 1];
      return inCompany > 0 ? count >= Math.max(2, of / 2) : count >= Math.max(ONE_LINE_TABLES, ONE_LINE_SHARE * of);
    });
    const styled = tablesOf(some.filter(({ style, title }) => !title && markingStyles.includes(style))) >= 2;
    const cells = sum(unique(some.map(({ parent }) => parent)), (parent) => cellsUnder.get(parent) ?? 0);
    const least = some.every(({ title }) => title) ? LEAST_OF_CELLS_IF_LINKED : LEAST_OF_CELLS;
    const byChance = !styled && some.length < least * cells;
    return !byChance && (usual || styled || inCompany >= Math.max(2, LEAST_SHARE * tables.length)) ? key : [];
  });

  const openEnded = [...groupBy(labelled, ({ parent }) => parent)].flatMap(([parent, some]) => {
    const rare = some.filter(({ key }) => !subLabels.includes(key));
    return parent !== '' && tablesOf(rare) >= OPEN_ENDED && unique(rare.map(({ key }) => key)).length >= OPEN_ENDED
      ? parent
      : [];
  });
  return { subLabels, openEnded };
}
