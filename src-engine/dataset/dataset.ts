/** Datasets as exports see them: named, typed and rectangular. One pass over the rows gives their shape. */

import { getOrInsert } from '../collections.ts';
import { TispError } from '../errors.ts';
import { isBareTotal } from '../tisp/cell-looks.ts';
import { idFor } from '../tisp/choices.ts';
import { PAGE_SET } from '../tisp/model.ts';
import { ChosenType } from './chosen-type.ts';
import { ColumnProfile, convert, type Typing } from './column-types.ts';
import type { PlacedRow } from './page-rows.ts';
import type { BuiltIn, DatasetPlan, PlannedColumn } from './plan.ts';
import { typeChooser, type Conventions, type TypeChoice } from './type-choice.ts';

export interface PageInfo {
  name: string;
  subject: string;
  url: string | null;
  /** The snapshot that first brought its content. */
  snapshot: number;
}

export interface Column extends TypeChoice, PlannedColumn {
  /** The id of an extracted column, or which of the product's own it is. */
  source: { column: string; labels: string[] } | BuiltIn;
  filled: number;
  /** How many characters wide it should be shown. */
  width: number;
}

export interface Dataset {
  name: string;
  hidden: boolean;
  plan: DatasetPlan;
  columns: Column[];
  rows: number;
  /** How many rows it has in all, where a filter leaves some out. */
  outOf?: number;
}

export interface DataCell {
  value: string | number;
  /** As the page has it. */
  text: string;
  links: readonly string[];
  /** It is not of its column's type, and stays text. */
  misfit?: true;
}

/** In the order of the columns. */
export type DataRow = (DataCell | undefined)[];

interface Tally {
  profile: ColumnProfile;
  chosen: ChosenType | undefined;
  filled: number;
  /** The first snapshot that fills it, and how many of that snapshot's rows do. */
  snapshot: number;
  filledAtFirst: number;
  length: number;
  /** It says more than the page's subject does. */
  informative: boolean;
}

interface Shape {
  rows: number;
  rowsBySnapshot: Map<number, number>;
  subjects: number;
  subjectLength: number;
  pageLength: number;
  sections: Set<string>;
  inSections: number;
  totals: boolean;
  columns: Map<string, Tally>;
}

const TEXT: Typing = { type: 'text' };
const COUNT: Typing = { type: 'integer', mark: 'point', decimals: 0, grouped: false };
/** Columns filled in less than this share of the rows go after the others. */
const RARE = 0.05;
const NO_LINKS: readonly string[] = [];

const longestLine = (text: string): number =>
  text.includes('\n') ? text.split('\n').reduce((most, line) => Math.max(most, line.length), 0) : text.length;

/** The word "Total" says no more than the row's kind does, and must not keep a column of dates or numbers text. */
const marksTotal = (total: boolean | undefined, text: string): boolean => total === true && isBareTotal(text);

/** `1976.20` under "Object number" is not the same as `1976.2`. */
function asCode(name: string, choice: TypeChoice): TypeChoice {
  const isCode =
    choice.typing.type === 'decimal' &&
    /\b(no\.?|number|id|code|ref\.?|reference|version)$/i.test(name) &&
    /\s|^(id|code|ref|version)/i.test(name);
  return isCode ? { typing: TEXT } : choice;
}

export class DatasetShaper {
  /** By the id of the dataset, so that they serve for a later plan too. */
  private readonly shapes = new Map<string, Shape>();
  private readonly readAs: Map<string, PlannedColumn['readAs']>;

  /** `locales` are the languages that the pages declare, the commonest first. */
  constructor(
    private readonly locales: readonly string[],
    plans: readonly DatasetPlan[],
  ) {
    this.readAs = new Map(plans.flatMap(({ columns }) => columns.map(({ id, readAs }) => [id, readAs])));
  }

  private newTally(id: string): Tally {
    const [readAs, locale] = [this.readAs.get(id), this.locales[0]];
    const counts = { filled: 0, snapshot: Infinity, filledAtFirst: 0, length: 0, informative: false };
    return { profile: new ColumnProfile(locale), chosen: readAs && new ChosenType(readAs, locale), ...counts };
  }

  add(page: PageInfo, { dataset, record, values }: PlacedRow): void {
    const shape = getOrInsert(this.shapes, dataset.id, (): Shape => {
      return {
        rows: 0,
        rowsBySnapshot: new Map(),
        subjects: 0,
        subjectLength: 0,
        pageLength: 0,
        sections: new Set(),
        inSections: 0,
        totals: false,
        columns: new Map(),
      };
    });
    shape.rows++;
    shape.rowsBySnapshot.set(page.snapshot, (shape.rowsBySnapshot.get(page.snapshot) ?? 0) + 1);
    shape.subjects += Number(page.subject !== '');
    shape.subjectLength += page.subject.length;
    shape.pageLength = Math.max(shape.pageLength, page.name.length);
    shape.inSections += Number(record.section !== undefined);
    shape.totals ||= record.total === true;
    if (shape.sections.size < 2) shape.sections.add(record.section ?? '');
    for (const [column, { text }] of values) {
      const tally = getOrInsert(shape.columns, column, () => this.newTally(idFor.column(dataset.kind, column)));
      tally.filled++;
      if (!marksTotal(record.total, text)) {
        tally.profile.add(text);
        tally.chosen?.add(text);
      }
      if (page.snapshot < tally.snapshot) [tally.snapshot, tally.filledAtFirst] = [page.snapshot, 0];
      if (page.snapshot === tally.snapshot) tally.filledAtFirst++;
      tally.length += longestLine(text);
      tally.informative ||= text !== page.subject;
    }
  }

  /** The datasets that have values. Columns that no page fills are left out. */
  finish(plans: readonly DatasetPlan[], conventions: Conventions): Dataset[] {
    const profiles = [...this.shapes.values()].flatMap(({ columns }) =>
      [...columns.values()].map(({ profile }) => profile),
    );
    const choose = typeChooser(profiles, this.locales, conventions);
    const parents = new Set(plans.map(({ id, parent }) => this.shapes.has(id) && parent));
    return plans.flatMap((plan) => {
      const shape = this.shapes.get(plan.id);
      if (!shape) return [];
      const tallied = plan.columns.flatMap(({ label, ...planned }) => {
        const tally = shape.columns.get(label.column);
        return tally && (tally.informative || label.role !== 'title') ? [{ label, planned, tally }] : [];
      });
      // Rarity is judged on the snapshot that brought the column, so that later pages move no column.
      const rarity = ({ snapshot, filledAtFirst }: Tally): number =>
        Number(filledAtFirst < RARE * (shape.rowsBySnapshot.get(snapshot) ?? 0));
      tallied.sort(
        (a, b) =>
          a.label.since - b.label.since || a.tally.snapshot - b.tally.snapshot || rarity(a.tally) - rarity(b.tally),
      );
      const extracted = tallied.map(({ label, planned, tally: { profile, chosen, filled, length } }): Column => {
        const source = { column: label.column, labels: [...label.outer, ...label.path] };
        return {
          ...planned,
          source,
          filled,
          width: length / filled,
          ...(chosen?.choice() ?? asCode(planned.name, choose(profile))),
        };
      });
      if (extracted.length === 0 && !parents.has(plan)) return [];
      const places = new Map(plan.order.map((id, at) => [id, at]));
      const placeOf = ({ id }: Column): number => places.get(id) ?? places.size;
      const columns = [...builtInColumns(plan, shape), ...extracted].sort((a, b) => placeOf(a) - placeOf(b));
      return [{ name: plan.name, hidden: plan.hidden, plan, rows: shape.rows, columns }];
    });
  }
}

export function columnOf({ columns, name }: Dataset, id: string): Column {
  const column = columns.find((one) => one.id === id);
  if (!column) throw new TispError('unknown-id', `"${name}" no longer has this column.`);
  return column;
}

export function withoutHidden(datasets: readonly Dataset[]): Dataset[] {
  return datasets.flatMap((dataset) =>
    dataset.hidden ? [] : { ...dataset, columns: dataset.columns.filter(({ hidden }) => !hidden) },
  );
}

function builtInColumns(plan: DatasetPlan, shape: Shape): Column[] {
  const child = plan.set !== PAGE_SET;
  const candidates: [BuiltIn, boolean, Typing, number][] = [
    ['subject', shape.subjects > 0, TEXT, (1.5 * shape.subjectLength) / shape.subjects],
    ['page', true, TEXT, shape.pageLength],
    ['row', child, COUNT, 0],
    ['parent', plan.parent !== undefined, COUNT, 0],
    ['section', shape.sections.size > 1, TEXT, 16],
    ['kind', shape.totals, TEXT, 0],
  ];
  return candidates.flatMap(([source, shown, typing, width]) => {
    const filled = source === 'subject' ? shape.subjects : source === 'section' ? shape.inSections : shape.rows;
    return shown ? { ...plan.builtIns[source], source, typing, filled, width } : [];
  });
}

export function builtInValue(
  source: BuiltIn,
  page: PageInfo,
  { record, parent }: PlacedRow,
): string | number | undefined {
  switch (source) {
    case 'subject':
      return page.subject || undefined;
    case 'page':
      return page.name;
    case 'row':
      return record.number;
    case 'parent':
      return parent?.record.number;
    case 'section':
      return record.section;
    case 'kind':
      return record.total ? 'total' : 'data';
  }
}

/** `total` says that it stands in a row of totals. */
export function dataCell(
  { typing }: Column,
  text: string,
  links: readonly string[] = NO_LINKS,
  total?: boolean,
): DataCell | undefined {
  if (typing.type === 'text') return { value: text, text, links };
  if (marksTotal(total, text)) return undefined;
  const value = convert(text, typing);
  return value === undefined ? { value: text, text, links, misfit: true } : { value, text, links };
}

export function dataRow({ columns }: Dataset, page: PageInfo, row: PlacedRow): DataRow {
  return columns.map((column) => {
    const { source } = column;
    if (typeof source === 'string') {
      const value = builtInValue(source, page, row);
      return value === undefined ? undefined : { value, text: String(value), links: NO_LINKS };
    }
    const found = row.values.get(source.column);
    return found && dataCell(column, found.text, found.links, row.record.total);
  });
}
