/** Learns how the text of sibling pages is read, outside what their tables' patterns use. */

import { getOrInsert, groupBy, unique } from '../../base/collections.ts';
import { isLine, type Grid } from '../../grid/grid.ts';
import type { Field } from '../../grid/read/field.ts';
import { endOf, NO_NODE } from '../../html/flat-tree.ts';
import { type Pattern, type SubjectRule } from '../../model/model.ts';
import { squeeze, type List, type SamplePage } from '../../roles/column-features.ts';
import { learnRules, type Learned, type TableColumn } from '../../roles/learn-rules.ts';
import { studyPages, type Study } from '../../roles/study.ts';
import type { PageRules } from '../../roles/wrapper.ts';
import { namesWholePage } from '../kinds/subject.ts';
import type { Page } from '../page.ts';
import { untabled } from './untabled.ts';

export interface TextSample {
  page: Page;
  tables: ReadonlyMap<Grid, { pattern: Pattern; fields: Field[] }>;
}

/** The opening of a long table says all that the rest would. */
const JUDGED_FIELDS = 400;

const textOf = ({ content }: Field): string => content.flatMap((part) => (isLine(part) ? part.text : [])).join('\n');

function tableColumns(samples: readonly TextSample[]): TableColumn[] {
  const all = samples.flatMap(({ tables }, page) =>
    [...tables].flatMap(([grid, { pattern, fields }]) =>
      (grid.node === NO_NODE ? [] : fields.slice(0, JUDGED_FIELDS)).flatMap((field) => {
        const nodes = field.content.flatMap((part) => (isLine(part) ? part.from : []));
        return nodes.length > 0 ? { page, table: pattern.id, field, nodes, text: textOf(field) } : [];
      }),
    ),
  );
  const lists = new Map<string, List>();
  for (const [table, same] of groupBy(
    all.filter(({ field }) => field.record?.repeats),
    (one) => one.table,
  )) {
    const rows = [...groupBy(same, ({ field }) => field.record).values()];
    const records: List['records'] = new Map();
    for (const row of rows) {
      const [first, last] = [row[0], row.at(-1)] as [(typeof row)[number], (typeof row)[number]];
      const { tree } = (samples[first.page] as TextSample).page;
      getOrInsert(records, first.page, () => []).push([first.nodes[0] ?? 0, endOf(tree, last.field.cell.node)]);
    }
    const distinct = unique(rows.map((row) => row.map(({ text }) => text).join())).length / rows.length;
    lists.set(table, { records, distinct, fields: Math.round(same.length / rows.length) });
  }
  return [...groupBy(all, ({ table, field }) => [table, ...field.labels].join('\n')).values()].map((values) => {
    const [{ table, field }] = values as [(typeof values)[number]];
    const list = field.record?.repeats ? lists.get(table) : undefined;
    const rows = list ? [...list.records.values()].flat().length : samples.length;
    const presence = (list ? values.length : unique(values.map(({ page }) => page)).length) / rows;
    const label = field.unnamed ? '' : (field.labels.at(-1) ?? '');
    return {
      table,
      path: field.labels.join('\n'),
      values,
      presence: Math.min(1, presence),
      labelled: field.unnamed ? 1 : 4,
      label,
      led: 0,
      named: 0,
      list,
    };
  });
}

/** `Brand > Name` is a brand. */
function statedBy({ statements }: Page): SamplePage['stated'] {
  const nameOf = (labels: readonly string[]): string =>
    (labels.length > 2 && labels.at(-1) === 'Name' ? labels.at(-2) : labels.at(-1)) ?? '';
  return new Map(statements.toReversed().map(({ labels, text }) => [squeeze(text), nameOf(labels)]));
}

/** All that the classifiers are asked about, and are trained on. */
export function studySamples(samples: readonly TextSample[]): [Study, SamplePage[], TableColumn[]] {
  return [
    studyPages(samples.map(({ page, tables }) => untabled(page.tree, tables))),
    samples.map(({ page }) => ({ tree: page.tree, title: page.names.title ?? '', stated: statedBy(page) })),
    tableColumns(samples),
  ];
}

export function learnText(samples: readonly TextSample[]): Learned {
  return learnRules(...studySamples(samples));
}

/** Where no text of the pages names their subject, their `title` does. */
export function withTitle(rules: PageRules, pages: number, subject: SubjectRule | null): PageRules {
  const shown = rules.wrapper.columns.some((column) => column.subject);
  return { ...rules, titled: !shown && pages > 1 && subject !== null && namesWholePage(subject) };
}
