/** Which datasets a model gives, and the place and name of every column in them. It depends on no page. */

import { getOrInsert, groupBy, uniqueBy } from '../base/collections.ts';
import { idFor, type Choice, type Choices } from '../model/choices.ts';
import {
  HIDDEN_BECAUSE,
  PAGE_SET,
  sameSets,
  UNNAMED_LIST,
  type Aside,
  type Label,
  type Model,
  type PageKind,
  type Pattern,
} from '../model/model.ts';
import { isOfTheFile } from '../model/taught.ts';
import { foldModel } from './fold-model.ts';
import { nameColumns, NameRegister, withGivenNames } from './names.ts';
import { withReshaped } from './reshape.ts';
import {
  type PlannedColumn,
  type DatasetPlan,
  type KindPlan,
  RESERVED_NAMES,
  DATASET_NAME_LENGTH,
  BUILT_IN_NAMES,
} from './plan.ts';

/** The labels of a kind's patterns in the order on screen, each nested table's at the place of its host. */
function orderLabels(patterns: readonly Pattern[]): Label[] {
  // A column that one pattern doubts and another does not is shown.
  const all = patterns.flatMap((pattern) => pattern.labels);
  const trusted = new Set(all.flatMap(({ column, aside }) => (aside ? [] : column)));
  const inText = new Set(patterns.flatMap((pattern) => (pattern.text ? pattern.labels : [])));
  // A label that the text has above the tables stands there, though a table has it too.
  const above = new Map([...inText].flatMap((label) => (label.below || label.aside ? [] : [[label.column, label]])));
  const yields = (label: Label): boolean =>
    (label.aside !== undefined && trusted.has(label.column)) ||
    (!inText.has(label) && (above.get(label.column)?.since ?? Infinity) <= label.since);
  const labels = uniqueBy(
    all.filter((label) => !yields(label)),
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
  const side = (label: Label): number => (inText.has(label) ? (label.below ? 1 : -2) : label.ahead ? -1 : 0);
  return expand('').sort((a, b) => a.since - b.since || side(a) - side(b));
}

function partsOf(label: Label, { split, name }: Choice = {}): Label[] {
  return Array.from({ length: split?.parts ?? 0 }, (_, at) => {
    const path = [...label.path.slice(0, -1), `${name ?? label.path.at(-1)} ${at + 1}`];
    return {
      ...label,
      column: idFor.part(label.column, at + 1),
      path,
      role: label.role === 'sub-field' ? label.role : 'field',
      aside: undefined,
      doubt: undefined,
      taught: undefined,
    };
  });
}

/** A dataset whose columns are all doubtful is hidden as a whole, so that one step brings it back. */
function asideOf(labels: readonly Label[]): Aside | undefined {
  const own = labels.filter(({ role }) => role !== 'title');
  return own.every(({ aside }) => aside) ? (own[0] ?? labels[0])?.aside : undefined;
}

function hiding(choice: Choice | undefined, aside: Aside | undefined): Pick<DatasetPlan, 'hidden' | 'hiddenBecause'> {
  const hiddenBecause = choice?.hidden === undefined && aside ? HIDDEN_BECAUSE[aside] : undefined;
  return { hidden: choice?.hidden ?? aside !== undefined, hiddenBecause };
}

const NOT_CHOSEN = { hidden: true, hiddenBecause: 'it came after the columns to keep were chosen' };
/** A dataset has these only where a person asks for them. */
const ASKED_FOR = ['snapshot', 'saved', 'address'];

function planColumns(
  labels: readonly Label[],
  { id, kind, set }: Pick<DatasetPlan, 'id' | 'kind' | 'set'>,
  tableNames: ReadonlyMap<Label, string>,
  choices: Choices,
  moved: ReadonlySet<string>,
  asideAt: (label: Label | undefined) => Aside | undefined,
): Pick<DatasetPlan, 'columns' | 'builtIns'> {
  const own = labels.filter((label) => label.set === set);
  const naming = Math.min(...new Set(own.map(({ outer }) => outer.length)));
  const nameables = labels.map((label) => {
    const { outer, path, role, since } = label;
    // A table with no heading is named by its first labels, which say nothing of its title.
    const table = [tableNames.get(label)].find((name) => !name?.includes(', '));
    const parts = role === 'title' ? [table || 'Table', ...path] : path;
    return {
      label,
      labels: [...outer.slice(set === PAGE_SET ? 0 : naming), ...parts],
      depth: role === 'sub-field' ? 2 : 1,
      // A hidden column, or one that is part of another, does not make a shown one take a longer name.
      generation: since + (label.aside || moved.has(label.column) ? 0.5 : 0),
    };
  });
  const first = Math.min(...new Set(labels.map(({ since }) => since)));
  const site = new Set(
    nameables
      .filter(({ generation, depth }) => generation === first && depth === 1)
      .map((column) => column.labels.at(-1)?.toLowerCase()),
  );
  const builtIns = Object.entries(BUILT_IN_NAMES).map(([key, [name, other]]) => ({
    key,
    id: idFor.builtIn(id, key),
    name: site.has(name.toLowerCase()) ? other : name,
  }));
  const names = nameColumns(nameables, new NameRegister(builtIns.map(({ name }) => name)));
  const extracted = nameables.map((column) => ({
    id: idFor.column(kind, column.label.column),
    name: names.get(column) ?? '',
    taught: column.label.taught ? column.label.path[0] : undefined,
  }));
  const all = [...builtIns, ...extracted].map((column) => {
    const { name, hidden } = choices[column.id] ?? {};
    return { ...column, given: name ?? ('taught' in column ? column.taught : undefined), yields: hidden };
  });
  const planned = withGivenNames(all).map((name, at): PlannedColumn => {
    const column = all[at]?.id ?? '';
    const label = labels[at - builtIns.length];
    const aside = asideAt(label);
    const isOwn = label ? label.taught || !tableNames.has(label) : ASKED_FOR.includes(builtIns[at]?.key ?? '');
    const isUnasked = choices[id]?.only && !isOwn && !aside && choices[column]?.hidden === undefined;
    return {
      id: column,
      name,
      ...(isUnasked ? NOT_CHOSEN : hiding(choices[column], aside)),
      readAs: choices[column]?.readAs ?? undefined,
    };
  });
  return {
    builtIns: Object.fromEntries(builtIns.map(({ key }, at) => [key, planned[at]])) as DatasetPlan['builtIns'],
    columns: labels.map((label, at) => ({ ...(planned[builtIns.length + at] as PlannedColumn), label })),
  };
}

/** From each column to the one that its values end in. A person's choice overrules an approved rename. */
function planMerges({ id: kind, moved = [] }: PageKind, labels: readonly Label[], model: Model): Map<string, string> {
  const steps = new Map([...model.merges, ...moved].toReversed().map(({ from, into }) => [from, into]));
  for (const { column } of labels) {
    const into = model.choices[idFor.column(kind, column)]?.mergedInto;
    if (into === null) steps.delete(column);
    else if (into !== undefined) steps.set(column, into);
  }
  return new Map(
    [...steps.keys()].reverse().flatMap((from) => {
      const passed = new Set([from]);
      for (const column of passed) passed.add(steps.get(column) ?? column);
      const into = [...passed].at(-1) ?? from;
      return steps.has(into) ? [] : [[from, into] as const];
    }),
  );
}

function planKind(
  kind: PageKind,
  patterns: readonly Pattern[],
  model: Model,
  register: NameRegister,
  withDoubtful: boolean,
): KindPlan {
  const recordSets = new Map(patterns.flatMap((pattern) => pattern.recordSets).map((set) => [set.id, set]));
  const homeOf = (id: string): string => {
    const set = recordSets.get(id);
    return !set ? PAGE_SET : set.repeats ? id : homeOf(set.parent);
  };
  const splitOf = ({ column }: Label): Choice['split'] => model.choices[idFor.column(kind.id, column)]?.split;
  const ordered = orderLabels(patterns).flatMap((label) => [
    label,
    ...partsOf(label, model.choices[idFor.column(kind.id, label.column)]),
  ]);
  const tableNames = new Map(patterns.flatMap(({ labels, name }) => labels.map((label) => [label, name])));
  const byHome = groupBy(ordered, ({ set }) => homeOf(set));
  const moved = new Set(kind.moved?.map(({ from }) => from));
  const others = register.copy();
  const plans = new Map<string, DatasetPlan>();
  const planOf = (id: string): DatasetPlan =>
    getOrInsert(plans, id, () => {
      const set = recordSets.get(id);
      const above = set && planOf(homeOf(set.parent));
      const labels = byHome.get(id) ?? [];
      // The sheet of the pages themselves stays, unless a list on them is all that they hold.
      const aside =
        set || ordered.some((label) => !label.aside && homeOf(label.set) !== PAGE_SET) ? asideOf(labels) : undefined;
      const plain = set?.name ?? kind.name;
      const borrowed =
        set && kind.outline && (others.has(plain.toLowerCase()) || (plain === UNNAMED_LIST && model.kinds.length > 1));
      const wanted = (borrowed ? `${kind.name}: ${plain}` : plain).replace(/^sqlite_/i, 'sqlite ') || 'Rows';
      const name = register.claim(
        RESERVED_NAMES.includes(wanted.toLowerCase()) ? `${wanted} table` : wanted,
        DATASET_NAME_LENGTH,
      );
      const identity = { id: idFor.dataset(kind.id, id), kind: kind.id, set: id };
      return {
        ...identity,
        name,
        ...hiding(model.choices[identity.id], withDoubtful ? undefined : aside),
        order: model.choices[identity.id]?.order ?? [],
        choices: model.choices,
        parent: above?.set === PAGE_SET ? undefined : above,
        ...planColumns(labels, identity, tableNames, model.choices, moved, (label) =>
          aside || withDoubtful ? undefined : label?.aside,
        ),
      };
    });
  const isAside = (id: string): number => Number(asideOf(byHome.get(id) ?? []) !== undefined);
  for (const id of [PAGE_SET, ...[...byHome.keys()].sort((a, b) => isAside(a) - isAside(b))]) planOf(id);

  const merges = planMerges(kind, ordered, model);
  const columns = [...plans.values()].flatMap((plan) => plan.columns);
  for (const column of columns) {
    const into = merges.get(column.label.column);
    if (!tableNames.has(column.label)) column.isPart = true;
    if (into !== undefined) column.mergedInto = idFor.column(kind.id, into);
  }
  const homes = new Map([PAGE_SET, ...recordSets.keys()].map((id) => [id, planOf(homeOf(id))]));
  for (const [from, into] of sameSets(model)) if (homes.has(into)) homes.set(from, homes.get(into) as DatasetPlan);
  return {
    datasets: [...plans.values()],
    recordSets,
    homes,
    labels: new Map(ordered.map((label) => [label.column, label])),
    merges,
    moved,
    sameSets: sameSets(model),
    splits: new Map(ordered.flatMap((label) => [splitOf(label) ?? []].flat().map((split) => [label.column, split]))),
    fromFiles: new Map(
      patterns.flatMap(({ text, labels }) =>
        text?.source === 'taught'
          ? text.finders.filter(isOfTheFile).map((finder) => [labels[0]?.column ?? '', finder])
          : [],
      ),
    ),
    deleted: new Set(
      Object.entries(model.choices).flatMap(([id, { removed }]) =>
        removed && id.startsWith(`${kind.id}/`) ? id.slice(kind.id.length + 1) : [],
      ),
    ),
    hiddenColumns: new Set(columns.flatMap(({ hidden, label }) => (hidden ? label.column : []))),
  };
}

/** By the id of the kind. `withDoubtful` shows what is hidden only because it is doubtful. */
export function planDatasets(whole: Model, withDoubtful = false): Map<string, KindPlan> {
  const model = foldModel(whole);
  const register = new NameRegister();
  const patterns = groupBy(model.patterns, ({ kind }) => kind);
  const plans = new Map(
    model.kinds.map((kind) => [kind.id, planKind(kind, patterns.get(kind.id) ?? [], model, register, withDoubtful)]),
  );
  const datasets = [...plans.values()].flatMap((plan) => plan.datasets);
  const named = datasets.map(({ id, name }) => ({ name, given: model.choices[id]?.name }));
  withGivenNames(named, DATASET_NAME_LENGTH).forEach((name, at) => Object.assign(datasets[at] ?? {}, { name }));
  const names = new NameRegister([...RESERVED_NAMES, ...datasets.map(({ name }) => name)]);
  for (const plan of plans.values()) plan.datasets = withReshaped(plan.datasets, names, model.choices);
  return plans;
}
