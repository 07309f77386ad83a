/** One pass over the rows gives the datasets their shape: which columns they have, and of which types. */

import { getOrInsert, picker } from '../base/collections.ts';
import { hasYear } from '../values/find-values.ts';
import { idFor } from '../model/choices.ts';
import { isStatementAt } from '../html/embedded/statement.ts';
import { PAGE_SET } from '../model/model.ts';
import { ColumnAdder } from './added-columns.ts';
import { ColumnTally } from './column-tally.ts';
import type { Typing } from './column-types.ts';
import { inOrder, type Column, type Dataset, type PageInfo, type FormSource } from './dataset.ts';
import { formColumns, formValuesOf } from './form-columns.ts';
import { NameRegister } from './names.ts';
import type { BuiltIn, DatasetPlan } from './plan.ts';
import { withQuantities } from './quantities/choose-measure.ts';
import { siteReadings, typeChooser, type Conventions } from './type-choice.ts';
import { typedColumns, type Typist } from './typed-columns.ts';
import type { PlacedRow } from './placed-row.ts';

interface Shape {
  rows: number;
  pages: number;
  rowsBySnapshot: Map<number, number>;
  subjects: number;
  addresses: number;
  subjectLength: number;
  pageLength: number;
  sections: Set<string>;
  inSections: number;
  totals: boolean;
  reshaped: boolean;
  /** Its rows are those of all snapshots; some of its pages are missing from the latest. */
  historic: boolean;
  missing: boolean;
  columns: Map<string, ColumnTally>;
  formValues: Map<FormSource, number>;
}

const TEXT: Typing = { type: 'text' };
const COUNT: Typing = { type: 'integer', mark: 'point', decimals: 0, grouped: false };
const DAY: Typing = { type: 'date', order: 'dmy', locale: undefined };
/** Columns filled in less than this share of the rows go after the others. */
const RARE = 0.05;

const plannedAs = picker(({ label }: DatasetPlan['columns'][number]) => label.column);

function builtInColumns(plan: DatasetPlan, shape: Shape): Column[] {
  const child = plan.set !== PAGE_SET;
  const candidates: [BuiltIn, boolean, Typing, number][] = [
    ['subject', shape.subjects > 0, TEXT, (1.5 * shape.subjectLength) / shape.subjects],
    ['page', true, TEXT, shape.pageLength],
    ['address', plan.choices[plan.id]?.address === true && shape.addresses > 0, TEXT, 40],
    ['snapshot', shape.historic, COUNT, 0],
    ['saved', shape.historic, DAY, 10],
    ['present', shape.missing, TEXT, 0],
    ['row', child, COUNT, 0],
    ['parent', plan.parent !== undefined, COUNT, 0],
    [
      'section',
      shape.sections.size > 1 || [...shape.sections].some((one) => hasYear(one) && one !== plan.name),
      TEXT,
      16,
    ],
    ['kind', shape.totals, TEXT, 0],
  ];
  const partly: Partial<Record<BuiltIn, number>> = {
    subject: shape.subjects,
    section: shape.inSections,
    address: shape.addresses,
  };
  return candidates.flatMap(([source, shown, typing, width]) => {
    const filled = partly[source] ?? shape.rows;
    return shown ? { ...plan.builtIns[source], source, typing, filled, width } : [];
  });
}

function extractedColumns(plan: DatasetPlan, shape: Shape, typist: Typist): Column[] {
  const tallied = plan.columns.flatMap((planned) => {
    const tally = shape.columns.get(planned.label.column);
    return tally && (tally.informative || planned.label.role !== 'title') ? [{ planned, tally }] : [];
  });
  // Rarity is judged on the snapshot that brought the column, so that later pages move no column.
  const rarity = ({ snapshot, filledAtFirst }: ColumnTally): number =>
    Number(filledAtFirst < RARE * (shape.rowsBySnapshot.get(snapshot) ?? 0));
  if (!plan.reshaping) {
    tallied.sort(
      (a, b) =>
        a.planned.label.since - b.planned.label.since ||
        a.tally.snapshot - b.tally.snapshot ||
        rarity(a.tally) - rarity(b.tally),
    );
  }
  const names = new NameRegister([...Object.values(plan.builtIns), ...plan.columns].map(({ name }) => name));
  const adder = new ColumnAdder(names, plan.choices, plan.choices[plan.id]?.only);
  const setting = { choices: plan.choices, rows: shape.rows, accounts: plan.set !== PAGE_SET && !plan.reshaping };
  return tallied.flatMap(({ planned: { label, ...planned }, tally }) => {
    const source = { column: label.column, labels: [...label.outer, ...label.path] };
    const plain = typist.plain || label.role === 'title';
    const [column, ...beside] = typedColumns({ ...planned, source }, tally, setting, adder, { ...typist, plain }) as [
      Column,
      ...Column[],
    ];
    const link = plan.choices[planned.id]?.link && tally.linked > 0 ? [adder.link(column, tally.linked)] : [];
    return [{ ...column, linked: tally.linked, stock: tally.stock }, ...beside, ...link];
  });
}

export class DatasetShaper {
  /** By the id of the dataset, so that they serve for a later plan too. */
  private readonly shapes = new Map<string, Shape>();

  /** `locales` are the languages that the pages declare, the commonest first. Unless it `measures`, it finds no quantities. */
  constructor(
    private readonly locales: readonly string[],
    private readonly measures: boolean,
  ) {}

  /** One that was stored has lost its methods. */
  static revive(stored: DatasetShaper): DatasetShaper {
    for (const { columns } of stored.shapes.values()) columns.forEach((tally) => ColumnTally.revive(tally));
    return Object.setPrototypeOf(stored, DatasetShaper.prototype) as DatasetShaper;
  }

  /** Those that have values. */
  columnsOf(dataset: string): string[] {
    return [...(this.shapes.get(dataset)?.columns.keys() ?? [])];
  }

  tallyOf(dataset: string, column: string): ColumnTally | undefined {
    return this.shapes.get(dataset)?.columns.get(column);
  }

  /** One that has no values yet. */
  newTally({ kind, choices, columns }: DatasetPlan, column: string, forMachines: boolean): ColumnTally {
    const planned = plannedAs(columns, [column])[0] ?? {};
    const tally = new ColumnTally(planned, choices[idFor.column(kind, column)]?.list === 'yes-no', this.locales[0]);
    tally.forMachines = forMachines;
    return tally;
  }

  /** For a column whose cells or type have changed, in rows that have not. */
  replaceTally(dataset: string, column: string, tally: ColumnTally): void {
    const columns = this.shapes.get(dataset)?.columns;
    if (tally.filled > 0) columns?.set(column, tally);
    else columns?.delete(column);
  }

  /** `rows` are all that the page has in the dataset. */
  add(page: PageInfo, plan: DatasetPlan, rows: readonly PlacedRow[]): void {
    const { id, reshaping } = plan;
    const shape = getOrInsert(this.shapes, id, (): Shape => {
      const counts = { rows: 0, pages: 0, subjects: 0, addresses: 0, subjectLength: 0, pageLength: 0, inSections: 0 };
      const flags = {
        totals: false,
        reshaped: reshaping !== undefined,
        historic: page.shownIn !== undefined,
        missing: false,
      };
      return {
        ...counts,
        ...flags,
        rowsBySnapshot: new Map(),
        sections: new Set(),
        columns: new Map(),
        formValues: new Map(),
      };
    });
    shape.pages++;
    shape.rows += rows.length;
    shape.rowsBySnapshot.set(page.snapshot, (shape.rowsBySnapshot.get(page.snapshot) ?? 0) + rows.length);
    shape.subjects += page.subject === '' ? 0 : rows.length;
    shape.addresses += page.url === null ? 0 : rows.length;
    shape.subjectLength += page.subject.length * rows.length;
    shape.pageLength = Math.max(shape.pageLength, page.name.length);
    shape.missing ||= page.missing === true;
    for (const source of formValuesOf(page).keys())
      shape.formValues.set(source, (shape.formValues.get(source) ?? 0) + rows.length);
    for (const { record, values } of rows) {
      shape.inSections += Number(record.section !== undefined);
      shape.totals ||= record.total === true;
      if (shape.sections.size < 2) shape.sections.add(record.section ?? '');
      for (const [column, { text, path, links }] of values) {
        let tally = shape.columns.get(column);
        if (!tally) shape.columns.set(column, (tally = this.newTally(plan, column, isStatementAt(path))));
        tally.add(text, page, record.total === true, this.measures);
        if (links?.length) tally.linked++;
      }
    }
  }

  /** Whether some column of a dataset has several years in one cell, on more than one page. */
  hasSeries(dataset: string): boolean {
    const shape = this.shapes.get(dataset);
    return [...(shape?.columns.values() ?? [])].some(({ quantities }) =>
      [...quantities.forms.values()].some(({ series }) => series >= Math.min(2, shape?.pages ?? 0)),
    );
  }

  /** The number or date that a column would have beside it. */
  added(plan: DatasetPlan, id: string): Column | undefined {
    const columns = this.finish([plan], {})[0]?.columns;
    return columns?.find(({ addedTo, derivation }) => addedTo === id && derivation?.part === 'value');
  }

  /** The datasets that have values. Columns that no page fills are left out. */
  finish(plans: readonly DatasetPlan[], { plain = false, ...conventions }: Conventions): Dataset[] {
    const tallies = [...this.shapes.values()]
      .flatMap((shape) => (shape.reshaped ? [] : [...shape.columns.values()]))
      .filter(({ forMachines }) => !forMachines);
    const readings = siteReadings(
      tallies.map(({ profile }) => profile),
      this.locales,
      conventions,
    );
    const site = withQuantities(
      readings,
      tallies.map(({ quantities }) => quantities),
    );
    const typist = { choose: typeChooser(readings, this.locales), site, plain };
    const parents = new Set(plans.map(({ id, parent }) => this.shapes.has(id) && parent));
    const replaced = new Set(
      plans.map(({ id, reshaping }) => this.shapes.has(id) && reshaping?.as === 'long' && reshaping.from),
    );
    return plans.flatMap((plan): Dataset[] => {
      const { id, name, hidden, reshaping } = plan;
      const shape = this.shapes.get(id);
      if (!shape || replaced.has(plan) || (reshaping?.as === 'series' && (plain || !this.hasSeries(reshaping.from.id))))
        return [];
      const extracted = extractedColumns(plan, shape, typist);
      if (extracted.length === 0 && !parents.has(plan)) return [];
      const own = [...builtInColumns(plan, shape), ...extracted];
      const columns = inOrder([...own, ...formColumns(plan, shape.formValues, own)], plan.order);
      return [{ name, hidden, plan, rows: shape.rows, pages: shape.pages, columns }];
    });
  }
}
