/** Joins the fields of a page's tables into values, with labels gathered through every level of nesting (section 3.3). */

import { addIfNew, getOrInsert, groupBy, unique } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import { foldText, stableId } from '../html/fold-text.ts';
import {
  allGrids,
  filledCells,
  isCommented,
  isLine,
  ownCells,
  type Content,
  type Grid,
  type Line,
} from '../grid/grid.ts';
import { isAction } from '../grid/cell-looks.ts';
import { PAGE_SET, placeOf, type Label, type Pattern } from '../model/model.ts';
import { withAnnexes } from '../grid/read/annexes.ts';
import { headingOf, isDatedName, type Field, type LocalRecord, type TableMatch } from '../grid/read/field.ts';
import { partsOf } from '../grid/read/long-table.ts';
import type { DataRecord, TableRead } from '../model/records.ts';
import type { Sighting } from '../model/find-changes.ts';

export interface Interpretation {
  tables: TableRead[];
  /** By record set. `PAGE_SET` has one record. */
  records: Map<string, DataRecord[]>;
  sightings: Map<Pattern, Sighting>;
  /** The main line of the first title that a table has. */
  title: string | undefined;
  /** The value that its pattern knows to be the subject. */
  subject?: string | undefined;
}

interface Context {
  outer: string[];
  set: string;
  record: DataRecord;
  /** The text that each column has in the record, to tell a second label from a second copy. */
  taken: Map<string, string>;
  host?: TableRead['host'];
}

/** Text is read after the tables. Most of it stands before them. */
const ABOVE_TABLES = 1e7;
/** Keeps what a comment says apart from what the page shows. */
const IN_COMMENT = 'In a comment';

const columnIndexes = new WeakMap<Pattern['labels'], Map<string, Label>>();

function knownColumns({ labels }: Pattern): Map<string, Label> {
  let index = columnIndexes.get(labels);
  if (!index) columnIndexes.set(labels, (index = new Map(labels.map((label) => [label.column, label]))));
  return index;
}

/** Sibling pages ask for the same few ids again and again. */
const idOfColumn = remembering((written): string => {
  const [set = '', marker = '', ...labels] = written.split('\0');
  return stableId(set, marker, ...labels.map(foldText));
});

/** A label is one column whichever table it stands in. A title has no label, and belongs to its own table. */
function columnId(set: string, labels: readonly string[], marker: string): string {
  return idOfColumn([set, marker, ...labels].join('\0'));
}

/** A nested table that no pattern reads is part of its cell's text, a line for each row. */
function flatten(grid: Grid): Pick<Line, 'text' | 'links'>[] {
  return grid.rows.flatMap((row) => {
    const cells = ownCells(row);
    const shown = cells.some((cell) => !cell.image) ? cells.filter((cell) => !cell.image) : cells;
    const lines = shown.flatMap((cell) => cell.content.flatMap((part) => (isLine(part) ? [part] : flatten(part))));
    if (lines.length !== shown.length) return lines;
    return [{ text: lines.map(({ text }) => text).join(' '), links: lines.flatMap(({ links }) => links) }];
  });
}

class PageInterpreter {
  readonly result: Interpretation = { tables: [], records: new Map(), sightings: new Map(), title: undefined };
  private readonly done = new Set<Grid>();
  private readonly copies = new Map<DataRecord, Set<string>>();
  /** The records of a table share their lists of labels, and so the ids of their columns. */
  private readonly columns = new Map<string[], { set: string; column: string }>();
  private readonly titles = new Set<string>();
  /** The columns of the page's own row that tables must leave to its text. */
  private readonly reserved = new Set<string>();
  private order = 0;

  constructor(private readonly matches: ReadonlyMap<Grid, TableMatch>) {
    for (const { fields } of matches.values())
      for (const { foremost, labels } of fields) if (foremost) this.reserved.add(columnId(PAGE_SET, labels, ''));
  }

  newRecord(set: string, details: Omit<DataRecord, 'number' | 'values'>): DataRecord {
    const records = getOrInsert(this.result.records, set, () => []);
    const { parent, section, total } = details;
    const record = { number: records.length + 1, parent, section, total, values: [] };
    records.push(record);
    return record;
  }

  visit(grid: Grid, context: Context): void {
    if (this.done.has(grid) && context.host === undefined) return;
    this.done.add(grid);
    const match = this.matches.get(grid);
    if (match && !this.isCopy(grid, match.pattern, context)) this.readTable(grid, match, context);
    else if (match) for (const nested of allGrids([grid])) this.done.add(nested);
    for (const cell of filledCells(grid.rows)) {
      for (const nested of cell.nested) if (!this.done.has(nested)) this.visit(nested, context);
    }
  }

  /** Pages often hold a table twice, for wide and for narrow screens. */
  private isCopy(grid: Grid, pattern: Pattern, { record, outer }: Context): boolean {
    const seen = getOrInsert(this.copies, record, () => new Set());
    const key = [pattern.id, grid.fingerprint, pattern.several ? grid.heading : '', ...outer].join('\n');
    return !addIfNew(seen, key) && !pattern.cycles;
  }

  private readTable(grid: Grid, { pattern, fields }: TableMatch, around: Context): void {
    const table = this.result.tables.push({ pattern: pattern.id, path: grid.path, host: around.host }) - 1;
    const sighting = getOrInsert(this.result.sightings, pattern, (): Sighting => {
      return { paths: new Set(), labels: new Map(), recordSets: new Map(), repeated: new Set() };
    });
    sighting.paths.add(placeOf(grid.path, pattern.several));
    const heading = headingOf(grid, fields);
    const outer = pattern.headed && heading ? [...around.outer, heading] : around.outer;
    // Over one of several tables of records, a title says which one it is.
    const [top] = fields;
    const titleIsHeading =
      top?.role === 'title' &&
      !top.record &&
      (pattern.headed || (pattern.several && fields.slice(1).every(({ record }) => record)));
    const dated = isDatedName(heading, pattern.name);
    const section = titleIsHeading || ((pattern.several || dated) && !around.host) ? heading : '';

    const contexts = new Map<LocalRecord, Context>();
    const sets = new Map<string, string>();
    const ofTable = { ...around, outer };
    const contextOf = ({ record: local, header, labels }: Field): Context => {
      if (!local) return ofTable;
      return getOrInsert(contexts, local, () => {
        const set = getOrInsert(sets, local.block, () =>
          pattern.binding?.lists.some((list) => list.set === local.block)
            ? local.block
            : stableId(pattern.id, local.block, around.set, ...outer.map(foldText)),
        );
        const rule = pattern.layouts.flatMap(({ headers }) => headers)[header];
        const own = rule?.name || (rule ? labels.at(-1) : pattern.name);
        const name = local.name ?? (outer.at(-1) === IN_COMMENT ? `${own} (in a comment)` : (outer.at(-1) ?? own));
        if (!sighting.recordSets.has(set))
          sighting.recordSets.set(set, {
            id: set,
            parent: around.set,
            name: name ?? '',
            repeats: local.repeats,
            main: local.main || undefined,
          });
        const parent = around.set === PAGE_SET ? undefined : around.record.number;
        const before = this.result.records.get(set)?.at(-1);
        if (before && before.parent === parent) sighting.repeated.add(set);
        const details = { parent, section: local.section || section || undefined, total: local.total || undefined };
        return { outer, set, record: this.newRecord(set, details), taken: new Map() };
      });
    };

    let rivals: Map<string, string[]> | undefined;
    const spellings = (): Map<string, string[]> => (rivals ??= this.rivalSpellings(fields));
    const readField = (field: Field): void => {
      const context = contextOf(field);
      const lines = this.linesOf(field.content);
      const text = lines.length === 1 ? (lines[0]?.text ?? '') : lines.map((line) => line.text).join('\n');
      if (field.role === 'title' && context.set === PAGE_SET && !pattern.text && !this.isNewTitle(field, text)) return;
      if (field.subject && text !== '') this.result.subject ??= text.replaceAll('\n', ' ');
      const label = this.labelFor(field, text, context, pattern, spellings);
      if (!label) return;
      if (!sighting.labels.has(label.column)) sighting.labels.set(label.column, label);

      if (text !== '') {
        const links = lines.some((line) => line.links.length > 0)
          ? unique(lines.flatMap((line) => line.links))
          : undefined;
        context.record.values.push({
          column: label.column,
          text,
          table,
          path: field.cell.path,
          order: pattern.text && !field.below ? this.order++ - ABOVE_TABLES : this.order++,
          links,
        });
      }
      for (const part of field.content) {
        if (isLine(part) || !this.holdsData(part)) continue;
        this.visit(part, { ...context, outer: [...outer, ...label.path], host: { table, column: label.column } });
      }
    };
    for (const part of partsOf(grid, pattern, titleIsHeading ? fields.slice(1) : fields)) {
      withAnnexes(part.fields).forEach(readField);
      // A list that was pushed to has room for seventeen, which each of a million records would keep.
      if (grid.middle) for (const { record } of contexts.values()) record.values = record.values.slice();
      contexts.clear();
    }
  }

  /** Several tables of a page often have one title. */
  private isNewTitle({ content }: Field, text: string): boolean {
    const lines = content.filter(isLine);
    if (lines.every((line) => line.clickable && isAction(line.text))) return false;
    this.result.title ??= (lines.find((line) => line.boldLength > 0) ?? lines[0])?.text;
    return addIfNew(this.titles, text);
  }

  private holdsData(grid: Grid): boolean {
    return allGrids([grid]).some((inner) => this.matches.has(inner));
  }

  private linesOf(content: Content): Pick<Line, 'text' | 'links'>[] {
    if (content.every(isLine)) return content;
    return content.flatMap((part) => (isLine(part) ? [part] : this.holdsData(part) ? [] : flatten(part)));
  }

  /** Labels of one table that differ only in case, such as `mW` and `MW`, by their folded text. */
  private rivalSpellings(fields: readonly Field[]): Map<string, string[]> {
    const spellings = unique(fields.map(({ labels }) => labels.join('\n')));
    return new Map([...groupBy(spellings, (text) => text.toLowerCase())].filter(([, same]) => same.length > 1));
  }

  private columnOf({ role, record }: Field, path: string[], { outer, set }: Context, { id, text }: Pattern): string {
    const isShared = record !== undefined && !text;
    const known = isShared ? this.columns.get(path) : undefined;
    if (known?.set === set) return known.column;
    const column = columnId(set, [...outer, ...path], role === 'title' ? id : '');
    if (isShared) this.columns.set(path, { set, column });
    return column;
  }

  /** The column that a field goes into, or nothing if the record has this very value there already. */
  private labelFor(
    field: Field,
    text: string,
    context: Context,
    pattern: Pattern,
    rivals: () => Map<string, string[]>,
  ): Label | undefined {
    const { outer, set, taken } = context;
    const known = knownColumns(pattern);

    for (let copy = 1; ; copy++) {
      const path = copy === 1 ? field.labels : [...field.labels.slice(0, -1), `${field.labels.at(-1)} (${copy})`];
      let column = this.columnOf(field, path, context, pattern);
      const ownPath = known.get(column)?.path;
      if (ownPath?.length !== path.length || ownPath.some((label, at) => label !== path[at])) {
        const [spelling, owner] = [path.join('\n'), ownPath?.join('\n')];
        const exact = stableId(column, spelling);
        const others = rivals().get(spelling.toLowerCase()) ?? [];
        const outranked = others.length > 0 && spelling !== (owner && others.includes(owner) ? owner : others[0]);
        if (outranked || known.has(exact)) column = exact;
      }
      if (!pattern.text && this.reserved.has(column)) continue;
      if (taken.get(column) === text && text !== '') return undefined;
      if (taken.has(column) && (text !== '' || taken.get(column) !== '')) continue;
      taken.set(column, text);
      const aside = field.aside ?? pattern.aside ?? (pattern.text && copy > 1 ? 'repeat' : undefined);

      return {
        column,
        set,
        outer,
        path,
        role: field.role,
        header: field.header,
        optional:
          field.unnamed === true || field.annex === true || pattern.text?.source === 'slot' || aside !== undefined,
        since: 0,
        doubt: copy > 1 ? 'by-order' : field.unnamed && field.role === 'field' ? 'unnamed' : undefined,
        aside,
        below: field.below,
      };
    }
  }
}

export function interpretPage(grids: readonly Grid[], matches: ReadonlyMap<Grid, TableMatch>): Interpretation {
  const interpreter = new PageInterpreter(matches);
  const [record, taken] = [interpreter.newRecord(PAGE_SET, {}), new Map<string, string>()];
  const texts = [...matches].flatMap(([grid, { pattern }]) => (pattern.text ? grid : []));
  for (const grid of [...grids, ...texts])
    interpreter.visit(grid, { outer: isCommented(grid) ? [IN_COMMENT] : [], set: PAGE_SET, record, taken });
  return interpreter.result;
}
