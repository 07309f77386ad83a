/** Datasets as exports see them: named, typed and rectangular. One pass over the rows gives their shape. */

import { getOrInsert } from '../collections.ts';
import { isBareTotal } from '../tisp/cell-looks.ts';
import { PAGE_SET } from '../tisp/model.ts';
import { ColumnProfile, convert, type Typing } from './column-types.ts';
import type { PlacedRow } from './page-rows.ts';
import type { BuiltIn, DatasetPlan } from './plan.ts';
import { typeChooser, type Conventions, type TypeChoice } from './type-choice.ts';

export interface PageInfo {
  name: string;
  subject: string;
  url: string | null;
  /** The snapshot that first brought its content. */
  snapshot: number;
}

export interface Column extends TypeChoice {
  name: string;
  /** The id of an extracted column, or which of the product's own it is. */
  source: { column: string; labels: string[] } | BuiltIn;
  filled: number;
  /** How many characters wide it should be shown. */
  width: number;
}

export interface Dataset {
  name: string;
  plan: DatasetPlan;
  columns: Column[];
  rows: number;
}

export interface DataCell {
  value: string | number;
  /** As the page has it. */
  text: string;
  links: readonly string[];
}

/** In the order of the columns. */
export type DataRow = (DataCell | undefined)[];

interface Tally {
  profile: ColumnProfile;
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

const longestLine = (text: string): number => text.split('\n').reduce((most, line) => Math.max(most, line.length), 0);

/** The word "Total" says no more than the row's kind does, and must not keep a column of dates or numbers text. */
const marksTotal = (record: PlacedRow['record'], text: string): boolean => record.total === true && isBareTotal(text);

export class DatasetShaper {
  private readonly shapes = new Map<DatasetPlan, Shape>();

  /** `locales` are the languages that the pages declare, the commonest first. */
  constructor(private readonly locales: readonly string[]) {}

  add(page: PageInfo, { dataset, record, values }: PlacedRow): void {
    const shape = getOrInsert(this.shapes, dataset, (): Shape => {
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
      const tally = getOrInsert(shape.columns, column, () => ({
        profile: new ColumnProfile(this.locales[0]),
        filled: 0,
        snapshot: Infinity,
        filledAtFirst: 0,
        length: 0,
        informative: false,
      }));
      tally.filled++;
      if (!marksTotal(record, text)) tally.profile.add(text);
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
    const parents = new Set([...this.shapes.keys()].map(({ parent }) => parent));
    return plans.flatMap((plan) => {
      const shape = this.shapes.get(plan);
      if (!shape) return [];
      const tallied = plan.columns.flatMap(({ label, name }) => {
        const tally = shape.columns.get(label.column);
        return tally && (tally.informative || label.role !== 'title') ? [{ label, name, tally }] : [];
      });
      // Rarity is judged on the snapshot that brought the column, so that later pages move no column.
      const rarity = ({ snapshot, filledAtFirst }: Tally): number =>
        Number(filledAtFirst < RARE * (shape.rowsBySnapshot.get(snapshot) ?? 0));
      tallied.sort(
        (a, b) =>
          a.label.since - b.label.since || a.tally.snapshot - b.tally.snapshot || rarity(a.tally) - rarity(b.tally),
      );
      const extracted = tallied.map(({ label, name, tally: { profile, filled, length } }): Column => {
        const source = { column: label.column, labels: [...label.outer, ...label.path] };
        return { name, source, filled, width: length / filled, ...choose(profile) };
      });
      if (extracted.length === 0 && !parents.has(plan)) return [];
      return [{ name: plan.name, plan, rows: shape.rows, columns: [...builtInColumns(plan, shape), ...extracted] }];
    });
  }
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
    return shown ? { name: plan.builtIns[source], source, typing, filled, width } : [];
  });
}

function builtInValue(source: BuiltIn, page: PageInfo, { record, parent }: PlacedRow): string | number | undefined {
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

export function dataRow({ columns }: Dataset, page: PageInfo, row: PlacedRow): DataRow {
  return columns.map(({ source, typing }) => {
    if (typeof source === 'string') {
      const value = builtInValue(source, page, row);
      return value === undefined ? undefined : { value, text: String(value), links: NO_LINKS };
    }
    const found = row.values.get(source.column);
    if (!found || (typing.type !== 'text' && marksTotal(row.record, found.text))) return undefined;
    return { value: convert(found.text, typing), text: found.text, links: found.links ?? NO_LINKS };
  });
}
