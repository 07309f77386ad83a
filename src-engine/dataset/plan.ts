/** Which datasets a model gives, and the place and name of every column in them. It depends on no page. */

import { getOrInsert, groupBy, uniqueBy } from '../collections.ts';
import { PAGE_SET, type Label, type Model, type PageKind, type Pattern, type RecordSet } from '../tisp/model.ts';
import { nameColumns, NameRegister } from './names.ts';

export type BuiltIn = 'subject' | 'page' | 'row' | 'parent' | 'section' | 'kind';

export interface DatasetPlan {
  name: string;
  /** `PAGE_SET` for the dataset with one row a page. */
  set: string;
  /** The dataset of records that its tables are nested in. */
  parent: DatasetPlan | undefined;
  columns: { label: Label; name: string }[];
  builtIns: Record<BuiltIn, string>;
}

export interface KindPlan {
  datasets: DatasetPlan[];
  recordSets: Map<string, RecordSet>;
  /** The dataset that each record set's values go into: its own if it repeats, else its parent's. */
  homes: Map<string, DatasetPlan>;
  labels: Map<string, Label>;
  /** From a renamed column to the one that it is now part of. */
  merges: Map<string, string>;
}

/** Exports use these for their own tables and sheets, and Excel keeps the last for itself. */
const RESERVED_NAMES = ['pages', 'pairs', 'columns', 'adjustments', 'summary', 'links', 'history'];
const DATASET_NAME_LENGTH = 60;

/** The second name is used where the site has a label like the first. */
const BUILT_IN_NAMES: Record<BuiltIn, [string, string]> = {
  subject: ['Subject', 'Page subject'],
  page: ['Page', 'Source page'],
  row: ['Row', 'Row number'],
  parent: ['Parent row', 'Parent row number'],
  section: ['Section', 'Row section'],
  kind: ['Row kind', 'Kind of row'],
};

/** The labels of a kind's patterns in the order on screen, each nested table's at the place of its host. */
function orderLabels(patterns: readonly Pattern[]): Label[] {
  const labels = uniqueBy(
    patterns.flatMap((pattern) => pattern.labels),
    ({ column }) => column,
  );
  const keyOf = (path: readonly string[]): string => path.join('\n').toLowerCase();
  const hosts = new Set(labels.map(({ outer, path }) => keyOf([...outer, ...path])));
  const nested = groupBy(labels, ({ outer }) => (hosts.has(keyOf(outer)) ? keyOf(outer) : ''));
  const expand = (key: string): Label[] => {
    const here = nested.get(key) ?? [];
    nested.delete(key);
    return here.flatMap((label) => [label, ...expand(keyOf([...label.outer, ...label.path]))]);
  };
  return expand('').sort((a, b) => a.since - b.since);
}

function planColumns(
  labels: readonly Label[],
  set: string,
  tableNames: ReadonlyMap<Label, string>,
): Pick<DatasetPlan, 'columns' | 'builtIns'> {
  const own = labels.filter((label) => label.set === set);
  const naming = Math.min(...new Set(own.map(({ outer }) => outer.length)));
  const nameables = labels.map((label) => {
    const { outer, path, role, since } = label;
    const parts = role === 'title' ? [tableNames.get(label) || 'Table', ...path] : path;
    return {
      label,
      labels: [...outer.slice(set === PAGE_SET ? 0 : naming), ...parts],
      depth: role === 'sub-field' ? 2 : 1,
      generation: since,
    };
  });
  const first = Math.min(...new Set(labels.map(({ since }) => since)));
  const site = new Set(
    nameables
      .filter(({ generation, depth }) => generation === first && depth === 1)
      .map((column) => column.labels.at(-1)?.toLowerCase()),
  );
  const builtIns = Object.fromEntries(
    Object.entries(BUILT_IN_NAMES).map(([key, [name, other]]) => [key, site.has(name.toLowerCase()) ? other : name]),
  ) as DatasetPlan['builtIns'];
  const names = nameColumns(nameables, new NameRegister(Object.values(builtIns)));
  return { builtIns, columns: nameables.map((column) => ({ label: column.label, name: names.get(column) ?? '' })) };
}

function planKind(kind: PageKind, patterns: readonly Pattern[], model: Model, register: NameRegister): KindPlan {
  const recordSets = new Map(patterns.flatMap((pattern) => pattern.recordSets).map((set) => [set.id, set]));
  const homeOf = (id: string): string => {
    const set = recordSets.get(id);
    return !set ? PAGE_SET : set.repeats ? id : homeOf(set.parent);
  };
  const ordered = orderLabels(patterns);
  const tableNames = new Map(patterns.flatMap(({ labels, name }) => labels.map((label) => [label, name])));
  const byHome = groupBy(ordered, ({ set }) => homeOf(set));
  const plans = new Map<string, DatasetPlan>();
  const planOf = (id: string): DatasetPlan =>
    getOrInsert(plans, id, () => {
      const set = recordSets.get(id);
      const above = set && planOf(homeOf(set.parent));
      const wanted = (set?.name ?? kind.name).replace(/^sqlite_/i, 'sqlite ') || 'Rows';
      const name = register.claim(
        RESERVED_NAMES.includes(wanted.toLowerCase()) ? `${wanted} table` : wanted,
        DATASET_NAME_LENGTH,
      );
      return {
        name,
        set: id,
        parent: above?.set === PAGE_SET ? undefined : above,
        ...planColumns(byHome.get(id) ?? [], id, tableNames),
      };
    });
  for (const id of [PAGE_SET, ...byHome.keys()]) planOf(id);

  const merges = new Map<string, string>();
  for (const { from, into } of model.merges) if (!merges.has(from)) merges.set(from, merges.get(into) ?? into);
  const homes = new Map([PAGE_SET, ...recordSets.keys()].map((id) => [id, planOf(homeOf(id))]));
  return {
    datasets: [...plans.values()],
    recordSets,
    homes,
    labels: new Map(ordered.map((label) => [label.column, label])),
    merges,
  };
}

/** By the id of the kind. */
export function planDatasets(model: Model): Map<string, KindPlan> {
  const register = new NameRegister();
  const patterns = groupBy(model.patterns, ({ kind }) => kind);
  return new Map(model.kinds.map((kind) => [kind.id, planKind(kind, patterns.get(kind.id) ?? [], model, register)]));
}
