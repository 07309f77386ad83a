/** The open project: what the window knows of it, and how its grids are sorted and filtered. */

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Caller, CallOptions, Input, Name, Result } from '../platform/platform.ts';
import { projectName } from '../words.ts';
import type { App } from './app.svelte.ts';
import { Query } from './query.svelte.ts';

export type Overview = Result<'overview'>;
export type Dataset = Overview['datasets'][number];
export type Column = Dataset['columns'][number];
export type RowView = Required<Omit<NonNullable<Input<'rows'>['view']>, 'sort'>> &
  Pick<NonNullable<Input<'rows'>['view']>, 'sort'>;
export type Filter = NonNullable<RowView['filters']>[number];

export type SortKey = Omit<NonNullable<RowView['sort']>, 'thenBy'>;
export type Finding = Result<'check'>[number];

export type ChartSpec = Result<'charts'>['ideas'][number];
export type Tab = 'table' | 'summary' | 'chart' | 'sql';

export type ProjectCommand = { [Called in Name]: Input<Called> extends { project: string } ? Called : never }[Name];
export type Arguments<Called extends ProjectCommand> = Omit<Input<Called>, 'project'>;

export class Project {
  path: string;
  overview: Overview;
  /** The id of the dataset that the Data view shows. */
  chosenDataset = $state('');
  tab = $state<Tab>('table');
  /** What has been typed under SQL, and the chart last looked at, by the id of its dataset. */
  sql = $state<string>();
  readonly charts = new SvelteMap<string, ChartSpec>();
  /** The id of a column that the grid has yet to go to. */
  revealing = $state<string>();
  /** By the id of the column. */
  readonly widths = $state<Record<string, number>>({});
  /** By the id of the dataset. A search is no decision, and is not kept. */
  readonly searches = $state<Record<string, string>>({});
  /** The ids of the datasets whose sort and filters are set aside for now, so that a row can be gone to. */
  readonly paused = new SvelteSet<string>();
  /** What Check has found. A large project is checked only in that view. */
  findings = $state.raw<Finding[]>();
  /** Previews shade all that was taken from their pages. */
  shaded = $state(false);
  /** Where the user was in each view, for when they come back to it. `cells` are by the id of the dataset. */
  readonly cells = new Map<string, { row: number; column: number }>();
  readonly reviewing = $state({ id: 0, index: 0, ticked: new SvelteSet<number>() });
  readonly exporting = $state({
    format: 'xlsx' as 'xlsx' | 'sqlite' | 'csv' | 'jsonl',
    withPending: false,
    asShown: true,
    /** By the id of the dataset, where the user has said. */
    wanted: new SvelteMap<string, boolean>(),
  });

  constructor(
    private readonly caller: Caller,
    private readonly decide: App['decide'],
    path: string,
    overview: Overview,
  ) {
    this.path = $state(path);
    this.overview = $state.raw(overview);
  }

  get name(): string {
    return projectName(this.path);
  }

  get dataset(): Dataset | undefined {
    const { datasets } = this.overview;
    return (
      datasets.find(({ id }) => id === this.chosenDataset) ?? datasets.find(({ hidden }) => !hidden) ?? datasets[0]
    );
  }

  call<Called extends ProjectCommand>(
    name: Called,
    input: Arguments<Called>,
    options?: CallOptions,
  ): Promise<Result<Called>> {
    return this.caller(name, { ...input, project: this.path } as Input<Called>, options);
  }

  /** It is asked again whenever the project has changed. */
  query<Called extends ProjectCommand>(
    name: Called,
    input: () => Arguments<Called> | undefined,
  ): Query<{ input: Arguments<Called>; state: (number | string)[] }, Result<Called>> {
    return new Query(
      () => {
        const asked = input();
        return asked && { input: asked, state: [this.overview.version, this.overview.snapshot, this.overview.held] };
      },
      (question) => this.call(name, question.input),
    );
  }

  /** A minor dataset gets a sheet, or a file, only when it is ticked. */
  isExported({ id, minorBecause }: Dataset): boolean {
    const { wanted, format } = this.exporting;
    return wanted.get(id) ?? !(minorBecause && (format === 'xlsx' || format === 'csv'));
  }

  /** Has the Data view go to a column, now or when it is next shown. */
  reveal(dataset: string, name: string): void {
    [this.chosenDataset, this.tab] = [dataset, 'table'];
    this.revealing = this.dataset?.columns.find((column) => column.name === name)?.id;
  }

  /** Has the Data view start at a cell, with no sort or filter in the way. */
  goTo(id: string, row: number, name?: string): void {
    const dataset = this.overview.datasets.find((one) => one.id === id);
    if (!dataset) return;
    const shown = dataset.columns.filter(({ hidden }) => !hidden);
    const named = shown.findIndex((column) => column.name === name);
    [this.chosenDataset, this.tab] = [id, 'table'];
    this.pause(dataset);
    this.cells.set(id, { row, column: named >= 0 ? named : shown.findIndex(({ labels }) => labels.length > 0) });
  }

  async refresh(options?: CallOptions): Promise<void> {
    this.overview = await this.call('overview', {}, options);
  }

  viewOf({ id, shown: { sort, filters } }: Dataset): RowView {
    const search = this.searches[id] ?? '';
    return this.paused.has(id) ? { filters: [], search } : { sort, filters, search };
  }

  get lapsedFilters(): Dataset['shown']['lapsed'] {
    return this.overview.datasets.flatMap(({ shown }) => shown.lapsed);
  }

  /** Shows all the rows, in the order of their ids. */
  pause({ id, shown }: Dataset): void {
    this.searches[id] = '';
    if (shown.sort || shown.filters.length > 0) this.paused.add(id);
  }

  async sortBy({ id: dataset }: Dataset, keys: readonly SortKey[]): Promise<void> {
    const descending = keys.flatMap((key) => (key.descending ? key.column : []));
    await this.decide('sortRows', { dataset, columns: keys.map(({ column }) => column), descending });
    this.paused.delete(dataset);
  }

  async setFilter({ id: dataset, shown }: Dataset, column: string, filter?: Omit<Filter, 'column'>): Promise<void> {
    const isThere = [...shown.filters, ...shown.lapsed.map((one) => one.filter)].some((one) => one.column === column);
    if (filter || isThere) await this.decide('filterRows', { ...$state.snapshot(filter), dataset, column });
    this.paused.delete(dataset);
  }
}

export const isNumeric = ({ typing }: Column): boolean => 'mark' in typing;

export const sortKeys = ({ sort }: Pick<RowView, 'sort'>): SortKey[] => (sort ? [sort, ...(sort.thenBy ?? [])] : []);

export const isFiltered = ({ filters, search }: RowView): boolean => filters.length > 0 || search.trim() !== '';
