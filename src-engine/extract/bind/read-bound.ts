/** Reads a page's text by its patterns, and puts the values of those that have a binding into their former columns. */

import { groupBy, unique } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Grid } from '../../grid/grid.ts';
import type { Field, LocalRecord, TableMatch } from '../../grid/read/field.ts';
import { commonAncestor, linkOf, pathOf, sizeOf } from '../../html/flat-tree.ts';
import { resolveLink } from '../../html/resolve-url.ts';
import type { Binding, BoundColumn, BoundList, Target } from '../../model/binding.ts';
import { PAGE_SET, PAIR_ROWS, type Pattern, type SubjectRule } from '../../model/model.ts';
import { OTHER_TEXT } from '../../roles/read-rules.ts';
import { subjectOf } from '../kinds/subject.ts';
import type { Page } from '../page.ts';
import { addTexts } from '../text/read-text.ts';
import { plainField, textGrid } from '../text/text-fields.ts';
import { byRecord, keyedFields, nodesOf, rangesOf, type Range } from './keyed-fields.ts';
import { Tracer, type Traced } from './traces.ts';

export const isOtherText = ({ labels }: Pick<Field, 'labels'>): boolean =>
  labels.length === 1 && labels[0] === OTHER_TEXT;

/** What the rules of a pattern find by themselves. */
export function unboundRead(
  page: Page,
  tables: ReadonlyMap<Grid, TableMatch>,
  pattern: Pattern,
  subject: SubjectRule | null,
): TableMatch {
  const all = new Map(tables);
  addTexts(page, all, [pattern], subject);
  return [...all.values()][tables.size] ?? { pattern, fields: [] };
}

function tracedField({ tree, base }: Page, { text, nodes }: Traced): Field {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (first === undefined || last === undefined) return plainField([], text, '/html/head/title[1]');
  const links = unique(nodes.flatMap((node) => linkOf(tree, node) ?? [])).flatMap((to) => resolveLink(to, base) ?? []);
  const field = plainField([], text, pathOf(tree, commonAncestor(tree, first, last)), links);
  return { ...field, nodes: { value: nodes, label: [] } };
}

function asOtherText(fields: readonly Field[]): Field {
  const lines = fields.map((one) =>
    one.nodes?.label.length ? `${one.labels.at(-1)}: ${one.cell.text}` : one.cell.text,
  );
  const field = plainField(
    [OTHER_TEXT],
    lines.join('\n'),
    fields.length === 1 ? (fields[0]?.cell.path ?? '') : '/html',
  );
  return {
    ...field,
    aside: 'rare',
    below: true,
    strays: fields.flatMap(({ strays = [] }) => strays),
    nodes: { value: fields.flatMap(nodesOf), label: [] },
  };
}

function aimedAt(field: Field, { labels, role, aside, below, foremost, subject }: Target): Field {
  return { ...field, labels, role, aside, below, foremost, subject };
}

class BoundReader {
  private made: Tracer | undefined;
  private readonly bySet: Map<string, BoundColumn[]>;

  constructor(
    private readonly page: Page,
    private readonly pattern: Pattern,
    private readonly binding: Binding,
    private readonly subject: SubjectRule | null,
  ) {
    this.bySet = groupBy(binding.columns, ({ set }) => set);
  }

  private get tracer(): Tracer {
    return (this.made ??= new Tracer(this.page.tree, subjectOf(this.page.names, this.subject)));
  }

  /** `more` are fields from elsewhere that belong with the row's other text. */
  private row(set: string, fields: readonly Field[], range: Range, more: readonly Field[] = []): Field[] {
    const keyed = keyedFields(fields);
    const columns = this.bySet.get(set) ?? [];
    const [aimed, traced] = [new Map<Field, Field>(), [] as Field[]];
    for (const column of columns) {
      const found = column.trace && this.tracer.follow(column.trace, range);
      const given = column.fields.flatMap((key) => keyed.get(key) ?? []);
      const field = given.find(({ cell }) => cell.text !== '') ?? given[0];
      if (found?.text) traced.push(aimedAt(tracedField(this.page, found), column));
      else if (field) aimed.set(field, aimedAt(field, column));
    }
    const claimed = new Set(columns.flatMap((column) => column.fields));
    const [own, others] = [[] as Field[], [...more]];
    for (const [key, field] of keyed) {
      const bound = aimed.get(field);
      if (bound) own.push(bound);
      else if (isOtherText(field) || claimed.has(key) || setOf(this.binding.withheld).has(key)) others.push(field);
      else own.push({ ...field, subject: undefined, foremost: undefined });
    }
    for (const field of traced) {
      const start = nodesOf(field)[0] ?? -1;
      const next = own.findIndex((other) => (nodesOf(other)[0] ?? -1) > start);
      own.splice(next < 0 ? own.length : next, 0, field);
    }
    const said = others.filter(({ cell }) => cell.text !== '');
    return said.length > 0 && this.pattern.text?.source === 'template' ? [...own, asOtherText(said)] : own;
  }

  private list({ set, blocks, openers, plain }: BoundList, records: Map<LocalRecord | undefined, Field[]>): Field[] {
    const { tree } = this.page;
    const { name, repeats = true, main } = this.pattern.recordSets.find(({ id }) => id === set) ?? {};
    const header = this.pattern.labels.find((label) => label.set === set)?.header ?? PAIR_ROWS;
    const found = [...records].filter(([record]) => record && blocks.includes(record.block));
    const starts = openers && this.tracer.nodesWith('markup', openers);
    const ranges =
      starts?.map((from, at): Range => [from, starts[at + 1] ?? sizeOf(tree)]) ??
      rangesOf(
        tree,
        found.map(([, fields]) => fields.flatMap(nodesOf)),
      );
    return ranges.flatMap((range, at) => {
      const [given, fields = []] = found[at] ?? [];
      const section = plain ? '' : (given?.section ?? '');
      const record: LocalRecord = { block: set, name, section, total: false, repeats, main };
      return this.row(set, fields, range).map((field) => ({ ...field, record, header }));
    });
  }

  read(fields: readonly Field[]): Field[] {
    const { lists, withheld } = this.binding;
    const records = byRecord(fields);
    const bound = new Set(lists.flatMap(({ blocks }) => blocks));
    const unbound = fields.filter(({ record }) => record && !bound.has(record.block));
    const held = groupBy(unbound, ({ record }) => setOf(withheld).has(record?.block ?? ''));
    return [
      ...this.row(PAGE_SET, records.get(undefined) ?? [], [0, sizeOf(this.page.tree)], held.get(true)),
      ...lists.flatMap((list) => this.list(list, records)),
      ...(held.get(false) ?? []),
    ];
  }
}

/** `fields` are those that the pattern's rules find on the page. */
export function boundFields(page: Page, pattern: Pattern, fields: Field[], subject: SubjectRule | null): Field[] {
  return pattern.binding ? new BoundReader(page, pattern, pattern.binding, subject).read(fields) : fields;
}

/** Adds what each pattern of text finds to the tables that the page has. */
export function addBoundTexts(
  page: Page,
  tables: Map<Grid, TableMatch>,
  patterns: readonly Pattern[],
  subject: SubjectRule | null,
): void {
  for (const pattern of patterns) {
    if (!pattern.binding) {
      addTexts(page, tables, [pattern], subject);
      continue;
    }
    const read = unboundRead(page, tables, pattern, subject);
    const fields = boundFields(page, pattern, read.fields, subject);
    if (fields.length > 0) tables.set(textGrid(), { ...read, fields });
  }
}
