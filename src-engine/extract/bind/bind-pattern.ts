/** Binds what new rules find to all that a pattern of text has had. */

import { groupBy, maxBy, sum, unique } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import { sizeOf } from '../../html/flat-tree.ts';
import { stableId } from '../../html/fold-text.ts';
import type { Binding, BoundColumn } from '../../model/binding.ts';
import { PAGE_SET, type Label, type Pattern } from '../../model/model.ts';
import { bindColumns, type BoundSet } from './bind-columns.ts';
import { keyedFields, labelsKey } from './keyed-fields.ts';
import { pairRecords, type Row, type Witness } from './pair-records.ts';
import { isOtherText } from './read-bound.ts';

export interface Surroundings {
  /** The subject that each witness had, where that is known. */
  subjects: readonly string[];
  /** The labels of the kind's other patterns. */
  others: readonly Label[];
  awaitsItsLabel: (label: Label) => boolean;
}

export interface Bindings {
  /** It fills the former columns and no others. */
  narrow: Binding;
  /** It also makes columns of all else that the rules find. */
  wide: Binding;
}

function pageRows(witnesses: readonly Witness[]): Row[] {
  return witnesses.map(({ tracer, former, fields }) => ({
    tracer,
    range: [0, sizeOf(tracer.tree)],
    former: former.get(PAGE_SET)?.[0]?.values ?? new Map(),
    fields: keyedFields(fields.filter(({ record }) => !record)),
  }));
}

/** The column whose values were the subjects of most pages. Without stored subjects, it is the title. */
function subjectColumn(
  rows: readonly Row[],
  labels: readonly Label[],
  subjects: readonly string[],
): string | undefined {
  const titlesFirst = labels.toSorted((a, b) => Number(b.role === 'title') - Number(a.role === 'title'));
  if (subjects.length === 0) return labels.find(({ role }) => role === 'title')?.column;
  const named = ({ column }: Label): number =>
    rows.filter(({ former }, at) => former.get(column)?.text.replaceAll('\n', ' ') === subjects[at]).length;
  const best = maxBy(titlesFirst, named);
  return best && 2 * named(best) > rows.length ? best.column : undefined;
}

/** Where the text had first call on a label, a table's value under it took the second column. */
function isForemost({ labels: path }: BoundColumn, own: readonly Label[], others: readonly Label[]): boolean {
  const second = labelsKey([...path.slice(0, -1), `${path.at(-1)} (2)`]);
  const hasIt = (labels: readonly Label[]): boolean =>
    labels.some((label) => label.set === PAGE_SET && labelsKey([...label.outer, ...label.path]) === second);
  return hasIt(others) && !hasIt(own);
}

/** A field that is new, and whose made-up name a former column has, takes the next that is free. */
function renamed(set: string, fresh: ReadonlyMap<string, Field>, former: readonly Label[]): BoundColumn[] {
  const taken = new Set(former.map(({ path }) => labelsKey(path)));
  const clashing = [...fresh].filter(([, field]) => taken.has(labelsKey(field.labels)) && !field.nodes?.label.length);
  for (const { labels } of fresh.values()) taken.add(labelsKey(labels));
  return clashing.map(([key, { labels, aside, below }]) => {
    const stem = labels.join(' ').replace(/ \d+$/, '');
    let number = 2;
    while (taken.has(labelsKey([`${stem} ${number}`]))) number++;
    taken.add(labelsKey([`${stem} ${number}`]));
    return { set, labels: [`${stem} ${number}`], role: 'field', aside, below, fields: [key] };
  });
}

export function bindPattern(pattern: Pattern, witnesses: readonly Witness[], around: Surroundings): Bindings {
  const labels = groupBy(
    pattern.labels.filter(({ path }) => !isOtherText({ labels: path })),
    ({ set }) => set,
  );
  const free = new Set(witnesses.flatMap(({ fields }) => fields.flatMap(({ record }) => record?.block ?? [])));
  const binding: Binding = { lists: [], columns: [], withheld: [], lost: [], unsure: [] };
  const namesakes: BoundColumn[] = [];
  function bindSet(set: string, rows: readonly Row[]): BoundSet['columns'] {
    const own = labels.get(set) ?? [];
    const { columns, lost, unsure, fresh } = bindColumns(rows, own, around.awaitsItsLabel);
    binding.lost.push(...lost);
    binding.unsure.push(...unsure);
    binding.withheld.push(...fresh.keys());
    namesakes.push(...renamed(set, fresh, [...own, ...around.others.filter((label) => label.set === set)]));
    return columns;
  }

  const rows = pageRows(witnesses);
  const ofPage = labels.get(PAGE_SET) ?? [];
  const subject = pattern.text?.source === 'picked' ? undefined : subjectColumn(rows, ofPage, around.subjects);
  for (const [column, bound] of bindSet(PAGE_SET, rows)) {
    const foremost = isForemost(bound, ofPage, around.others) || undefined;
    binding.columns.push({ ...bound, foremost, subject: column === subject || undefined });
  }

  const sizeOfSet = (set: string): number => sum(witnesses, ({ former }) => former.get(set)?.length ?? 0);
  const sets = [...labels.keys()].filter((set) => set !== PAGE_SET).sort((a, b) => sizeOfSet(b) - sizeOfSet(a));
  for (const set of sets) {
    const pairing = sizeOfSet(set) > 0 ? pairRecords(witnesses, set, [...free]) : undefined;
    if (!pairing) {
      binding.lost.push(...(labels.get(set) ?? []).map(({ column }) => column));
      continue;
    }
    for (const block of pairing.list.blocks) free.delete(block);
    binding.lists.push(pairing.list);
    binding.columns.push(...bindSet(set, pairing.rows).values());
  }
  // A list that is not a former one must not come by that one's id through having the same markup.
  const impostors = [...free].filter((block) => labels.has(stableId(pattern.id, block, PAGE_SET)));
  return {
    narrow: { ...binding, withheld: unique([...binding.withheld, ...free]) },
    wide: { ...binding, columns: [...binding.columns, ...namesakes], withheld: impostors },
  };
}
