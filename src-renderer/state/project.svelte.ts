/** The open project: what the window knows of it, and how its grids are sorted and filtered. */

import type { Caller, CallOptions, Input, Name, Result } from '../platform/platform.ts';
import { projectName } from '../words.ts';
import { Query } from './query.svelte.ts';

export type Overview = Result<'overview'>;
export type Dataset = Overview['datasets'][number];
export type Column = Dataset['columns'][number];
export type RowView = Required<Omit<NonNullable<Input<'rows'>['view']>, 'sort'>> &
  Pick<NonNullable<Input<'rows'>['view']>, 'sort'>;
export type Filter = NonNullable<RowView['filters']>[number];

export type ProjectCommand = { [Called in Name]: Input<Called> extends { project: string } ? Called : never }[Name];
export type Arguments<Called extends ProjectCommand> = Omit<Input<Called>, 'project'>;

export class Project {
  overview: Overview;
  /** The id of the dataset that the Data view shows. */
  chosenDataset = $state('');
  /** By the id of the column. */
  readonly widths = $state<Record<string, number>>({});
  private readonly views = $state<Record<string, RowView>>({});

  constructor(
    private readonly caller: Caller,
    readonly path: string,
    overview: Overview,
  ) {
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
  ): Query<{ input: Arguments<Called>; state: number[] }, Result<Called>> {
    return new Query(
      () => {
        const asked = input();
        return asked && { input: asked, state: [this.overview.version, this.overview.snapshot] };
      },
      (question) => this.call(name, question.input),
    );
  }

  async refresh(options?: CallOptions): Promise<void> {
    this.overview = await this.call('overview', {}, options);
  }

  /** Without what refers to columns that it no longer shows. */
  viewOf({ id, columns }: Dataset): RowView {
    const { sort, filters = [], search = '' } = this.views[id] ?? {};
    const shown = ({ column }: { column: string }): boolean => columns.some((one) => one.id === column && !one.hidden);
    return { sort: sort && shown(sort) ? sort : undefined, filters: filters.filter(shown), search };
  }

  changeView(dataset: Dataset, change: Partial<RowView>): void {
    this.views[dataset.id] = { ...this.viewOf(dataset), ...change };
  }

  setFilter(dataset: Dataset, column: string, filter?: Omit<Filter, 'column'>): void {
    const others = this.viewOf(dataset).filters.filter((one) => one.column !== column);
    this.changeView(dataset, { filters: filter ? [...others, { ...filter, column }] : others });
  }
}

export const isFiltered = ({ filters, search }: RowView): boolean => filters.length > 0 || search.trim() !== '';
