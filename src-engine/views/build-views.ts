/** Makes a project's saved views from their definitions. One that cannot be made says why, and stops no other. */

import { inOrder, type Dataset } from '../dataset/dataset.ts';
import { NameRegister, withGivenNames } from '../dataset/names.ts';
import { datasetFor } from '../dataset/own-columns.ts';
import { DATASET_NAME_LENGTH, RESERVED_NAMES } from '../dataset/plan.ts';
import type { Other, QueryStart, QueryTable, SavedView, ViewFacts } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { HeldSheet, heldTables, type HeldTable } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { calculate } from './calculate.ts';
import { addContext } from './context.ts';
import { extend } from './extend.ts';
import { followLinks } from './follow-links.ts';
import { startWithSites } from './gather/gather.ts';
import { groupRows } from './group-rows.ts';
import type { Made, Maker, Making } from './making.ts';
import { readQuery } from './sql/read-query.ts';
import { recordNames, type Catalogue } from './sql/readable.ts';
import { startWithQuery } from './sql/saved-query.ts';
import { stack } from './stack.ts';
import { checkKinds, filtersNow, startWithFile, startWithRows } from './start-rows.ts';
import { pastState, presentState, type State } from './states.ts';
import { ViewSheet } from './view-sheet.ts';

export interface Building extends Maker {
  /** What the project is called. */
  name?: string;
  /** Why a copy of another project's columns could not be brought up to date, by the id of its table. */
  outdated?: ReadonlyMap<number, string>;
}

export function usable(sheet: Sheet): Sheet {
  const { name, view } = sheet.dataset;
  if (view?.failure) throw new TispError('unknown-id', `"${name}" cannot be made. ${view.failure}`);
  return sheet;
}

export class ViewBuilder {
  /** Nothing for one that is being made. */
  private readonly built = new Map<string, ViewSheet | undefined>();
  private readonly names = new Map<string, string>();
  private readonly state: State;
  private tables: Promise<Map<number, HeldTable>> | undefined;

  constructor(
    private readonly workbook: Workbook,
    private readonly layouts: PageLayouts,
    private readonly building: Building,
    changed: Partial<State> = {},
    /** By the id of their view, for queries that were saved without them. */
    private readonly recalled = new Map<string, QueryTable[]>(),
  ) {
    this.state = { ...presentState(workbook, layouts), ...changed };
    const { views, choices, ofPages } = this.state;
    const register = new NameRegister([...RESERVED_NAMES, ...ofPages.map(({ name }) => name)]);
    for (const [id, { name }] of Object.entries(views)) {
      const wanted = (choices[id]?.name ?? name).replace(/^sqlite_/i, 'sqlite ');
      this.names.set(id, register.claim(wanted, DATASET_NAME_LENGTH));
    }
  }

  async all(only: (view: SavedView) => boolean = () => true): Promise<Map<string, Sheet>> {
    const sheets = new Map<string, Sheet>();
    for (const [id, view] of Object.entries(this.state.views)) if (only(view)) sheets.set(id, await this.view(id));
    return sheets;
  }

  /** It fails for a view that cannot be made. */
  async sheetOf(other: Other): Promise<Sheet> {
    if ('table' in other) {
      const sheet = new HeldSheet(await this.table(other.table), this.workbook.held);
      const why = this.building.outdated?.get(other.table);
      if (why)
        sheet.dataset.view?.warnings.push(`${why} Its columns are as they were on ${sheet.table.at.slice(0, 10)}.`);
      return sheet;
    }
    if (!(other.dataset in this.state.views)) return this.state.pageSheet(other.dataset);
    return usable(await this.view(other.dataset));
  }

  async view(id: string): Promise<ViewSheet> {
    if (this.built.has(id))
      return (
        this.built.get(id) ??
        Promise.reject(new TispError('usage', `"${this.names.get(id)}" would be made from itself.`))
      );
    this.built.set(id, undefined);
    const saved = this.state.views[id] as SavedView;
    const facts: ViewFacts = { as: saved.start.as, steps: saved.steps.length, about: [], warnings: [] };
    const sheet = await this.make(id, saved, facts).catch((error: unknown) => {
      if (!(error instanceof TispError) || error.code === 'cancelled') throw error;
      facts.failure = error.message;
      return new ViewSheet(datasetFor(id, '', [], 0), [], []);
    });
    const shown = this.withChoices(sheet, { ...facts, warnings: [...new Set(facts.warnings)] });
    this.built.set(id, shown);
    return shown;
  }

  /** What a query can read. `id` is that of its view. */
  catalogue(id?: string): Catalogue {
    const { views, choices, ofPages } = this.state;
    const ids = Object.keys(views);
    const place = id !== undefined && id in views ? ids.indexOf(id) : Infinity;
    const datasets = [
      ...ofPages.map(({ plan, name, hidden }) => ({ id: plan.id, name, hidden })),
      ...ids.map((own, at) => ({
        id: own,
        name: this.names.get(own) ?? '',
        hidden: choices[own]?.hidden ?? false,
        later: at >= place,
      })),
    ];
    const dataset = async (own: string): Promise<Dataset> =>
      (await (own in views ? this.view(own) : this.state.pageSheet(own))).dataset;
    return { datasets, ofPages, dataset };
  }

  /** The names that a query was written with. A view's id ends in the version that made it. */
  private async namesOf(id: string, { query, tables }: QueryStart): Promise<QueryTable[]> {
    const known = tables ?? this.recalled.get(id);
    if (known) return known;
    const { workbook, layouts, building, recalled } = this;
    const before = pastState(workbook, layouts, Number(id.split('-').at(-1)) - 1);
    const past = new ViewBuilder(workbook, layouts, building, before, recalled);
    // Such a query could name a view that was hidden.
    recalled.set(id, await recordNames(readQuery(query), past.catalogue(), Object.keys(before.views)));
    return recalled.get(id) ?? [];
  }

  private async table(id: number): Promise<HeldTable> {
    const table = (await (this.tables ??= heldTables(this.layouts.db))).get(id);
    if (!table) throw new TispError('unknown-id', 'The project no longer has its table.');
    return table;
  }

  private making(id: string): Making {
    const { workbook, layouts } = this;
    return { ...this.building, workbook, layouts, id, sheetOf: (other) => this.sheetOf(other) };
  }

  private async start(id: string, { start }: SavedView, facts: ViewFacts): Promise<Made> {
    if (start.as === 'file')
      return startWithFile(await this.table(start.table), this.workbook.held, id, this.state.choices);
    if (start.as === 'gather') return startWithSites(start, this.making(id));
    if (start.as !== 'sql') {
      const base = await this.sheetOf(start);
      checkKinds(base, start.kinds);
      const view = filtersNow(base, start.view, start.names);
      return start.as === 'rows' ? startWithRows(base, view, id) : groupRows(base, view, start, id);
    }
    facts.query = { text: start.query, reads: [], keys: [] };
    return startWithQuery(start, await this.namesOf(id, start), this.catalogue(id), this.making(id), facts);
  }

  private async make(id: string, saved: SavedView, facts: ViewFacts): Promise<ViewSheet> {
    const take = ({ sheet, about, warnings = [] }: Made): ViewSheet => {
      facts.about.push(about);
      facts.warnings.push(...warnings);
      return this.withChoices(sheet, facts, false);
    };
    const made = await this.start(id, saved, facts);
    const base = saved.start.as === 'rows' ? made.sheet.inputs[0]?.sheet.dataset : undefined;
    facts.from = base?.plan.id;
    facts.identity = made.sheet.dataset.view?.identity ?? base?.view?.identity?.map((column) => `${id}/${column}`);
    let sheet = take(made);
    for (const step of saved.steps) {
      const making = this.making(`${id}+${step.number}`);
      if (step.as === 'extend') sheet = take(await extend(sheet, step, making));
      else if (step.as === 'follow') sheet = take(await followLinks(sheet, step, making));
      else if (step.as === 'context') sheet = take(await addContext(sheet, step, making));
      else if (step.as === 'calculate') sheet = take(await calculate(sheet, step, making));
      else {
        const own = ('table' in step.other && !base?.view && this.building.name) || (base ?? sheet.dataset).name;
        sheet = take(await stack(sheet, step, making, own));
      }
    }
    return sheet;
  }

  /** The names that a person gave hold at every step, so that each speaks of columns as they are called now. */
  private withChoices(sheet: ViewSheet, view: ViewFacts, last = true): ViewSheet {
    const { choices } = this.state;
    const { plan, columns } = sheet.dataset;
    const names = withGivenNames(columns.map(({ id, name }) => ({ name, given: choices[id]?.name })));
    const named = columns.map((column, at) => ({
      ...column,
      name: names[at] ?? '',
      hidden: choices[column.id]?.hidden ?? choices[column.addedTo ?? '']?.hidden ?? column.hidden,
    }));
    const [name = '', { hidden = false, order } = {}] = [this.names.get(plan.id), choices[plan.id]];
    const ordered = last ? inOrder(named, order ?? []) : named;
    return sheet.shownAs({ name, hidden, view, plan: { ...plan, name, hidden, choices }, columns: ordered });
  }
}

/** What the commands that make or try a view need, for datasets that the workbook has already. */
export function makingWith(workbook: Workbook, layouts: PageLayouts, maker: Maker): Making {
  const sheetOf = (other: Other): Promise<Sheet> =>
    Promise.resolve(usable(workbook.sheet('dataset' in other ? other.dataset : '')));
  return { ...maker, workbook, layouts, id: 'result', sheetOf };
}
