/** Makes a project's saved views from their definitions. One that cannot be made says why, and stops no other. */

import { inOrder } from '../dataset/dataset.ts';
import { NameRegister, withGivenNames } from '../dataset/names.ts';
import { datasetFor } from '../dataset/own-columns.ts';
import { DATASET_NAME_LENGTH, RESERVED_NAMES } from '../dataset/plan.ts';
import type { Other, Saved, SavedView, ViewFacts } from '../dataset/saved.ts';
import { TispError } from '../errors.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { HeldSheet, heldTables, type HeldTable } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { calculate } from './calculate.ts';
import { addContext } from './context.ts';
import { extend } from './extend.ts';
import { groupRows } from './group-rows.ts';
import type { Made, Maker, Making } from './making.ts';
import { startWithSql } from './run-sql.ts';
import { stack } from './stack.ts';
import { checkKinds, startWithFile, startWithRows } from './start-rows.ts';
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
  private tables: Promise<Map<number, HeldTable>> | undefined;

  constructor(
    private readonly workbook: Workbook,
    private readonly layouts: PageLayouts,
    private readonly building: Building,
    private readonly views: Saved['views'] = layouts.history.saved().views,
  ) {
    const register = new NameRegister([...RESERVED_NAMES, ...workbook.datasets.map(({ name }) => name)]);
    for (const [id, { name }] of Object.entries(views)) {
      const wanted = (layouts.model.choices[id]?.name ?? name).replace(/^sqlite_/i, 'sqlite ');
      this.names.set(id, register.claim(wanted, DATASET_NAME_LENGTH));
    }
  }

  async all(only: (view: SavedView) => boolean = () => true): Promise<Map<string, Sheet>> {
    const sheets = new Map<string, Sheet>();
    for (const [id, view] of Object.entries(this.views)) if (only(view)) sheets.set(id, await this.view(id));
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
    if (!(other.dataset in this.views)) return this.workbook.pageSheet(other.dataset);
    return usable(await this.view(other.dataset));
  }

  async view(id: string): Promise<ViewSheet> {
    if (this.built.has(id))
      return (
        this.built.get(id) ??
        Promise.reject(new TispError('usage', `"${this.names.get(id)}" would be made from itself.`))
      );
    this.built.set(id, undefined);
    const saved = this.views[id] as SavedView;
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

  private async table(id: number): Promise<HeldTable> {
    const table = (await (this.tables ??= heldTables(this.layouts.db))).get(id);
    if (!table) throw new TispError('unknown-id', 'The project no longer has its table.');
    return table;
  }

  private making(id: string): Making {
    const { workbook, layouts } = this;
    return { ...this.building, workbook, layouts, id, sheetOf: (other) => this.sheetOf(other) };
  }

  private async start(id: string, { start }: SavedView): Promise<Made> {
    if (start.as === 'file')
      return startWithFile(await this.table(start.table), this.workbook.held, id, this.layouts.model.choices);
    if (start.as !== 'sql') {
      const base = await this.sheetOf(start);
      checkKinds(base, start.kinds);
      return start.as === 'rows' ? startWithRows(base, start.view, id) : groupRows(base, start.view, start, id);
    }
    const ids = Object.keys(this.views);
    const earlier = ids.slice(0, ids.indexOf(id)).map((own) => ({ id: own, name: this.names.get(own) ?? '' }));
    const ofPages = this.workbook.datasets.flatMap(({ plan, name, hidden }) => (hidden ? [] : { id: plan.id, name }));
    return startWithSql(start.query, [...ofPages, ...earlier], this.making(id));
  }

  private async make(id: string, saved: SavedView, facts: ViewFacts): Promise<ViewSheet> {
    const take = ({ sheet, about, warnings = [] }: Made): ViewSheet => {
      facts.about.push(about);
      facts.warnings.push(...warnings);
      return this.withChoices(sheet, facts, false);
    };
    const made = await this.start(id, saved);
    const base = saved.start.as === 'rows' ? made.sheet.inputs[0]?.sheet.dataset : undefined;
    facts.from = base?.plan.id;
    facts.identity = made.sheet.dataset.view?.identity ?? base?.view?.identity?.map((column) => `${id}/${column}`);
    let sheet = take(made);
    for (const step of saved.steps) {
      const making = this.making(`${id}+${step.number}`);
      if (step.as === 'extend') sheet = take(await extend(sheet, step, making));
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
    const { choices } = this.layouts.model;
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
