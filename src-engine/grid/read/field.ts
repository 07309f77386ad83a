/** What reading one table gives, before its labels are joined to those of the tables around it. */

import { labelText } from '../../html/fold-text.ts';
import { hasYear } from '../../values/find-values.ts';
import { isLine, type Cell, type Content, type Grid, type Line } from '../grid.ts';
import type { Aside, LabelRole, Pattern } from '../../model/model.ts';

/** Fields with the same one of these belong to one record. */
export interface LocalRecord {
  /** Names the record set within its pattern. */
  block: string;
  /** The name of that set, where no header gives it one. */
  name?: string | undefined;
  section: string;
  total: boolean;
  /** Whether the set is expected to have several records on a page. */
  repeats: boolean;
  main?: boolean | undefined;
}

export interface Field {
  labels: string[];
  role: LabelRole;
  /** Empty for a label that stands with no value. */
  content: Content;
  /** The value's cell. */
  cell: Cell;
  /** The cells of its own labels, without the sections above them. */
  labelCells?: readonly Cell[] | undefined;
  /** The index of its header rule, or `PAIR_ROWS`. */
  header: number;
  record?: LocalRecord | undefined;
  /** Its label is made up, and so says nothing about which table this is. */
  unnamed?: boolean;
  /** For a value outside the tables: the nodes of its texts, and those of its label. */
  nodes?: { value: readonly number[]; label: readonly number[] };
  aside?: Aside | undefined;
  below?: boolean | undefined;
  /** It has its label's column, even where a table of the page has the same label. */
  foremost?: boolean;
  /** Those of its texts that may be the value of a column which stayed empty. */
  strays?: readonly string[] | undefined;
  /** It is made from a part of another field, which few pages may have. */
  annex?: boolean;
  /** It names the page's subject. */
  subject?: boolean | undefined;
}

export interface TableMatch {
  pattern: Pattern;
  fields: Field[];
}

/** A cell as a label. Links after a heading, such as "(more)", are no part of it. */
export function labelOf(cell: Cell): string {
  const [first, ...rest] = cell.content;
  const headed = first && isLine(first) && first.heading && rest.every((part) => isLine(part) && part.clickable);
  return labelText(headed ? first.text : cell.text);
}

/** What stands over a table: its own title, else the heading above it. */
export function headingOf(grid: Grid, [top]: readonly Field[]): string {
  const text = top?.role === 'title' && !top.record ? top.cell.text : grid.heading;
  return labelText(text.split('\n')[0] ?? '');
}

/** It is the table's name with a year, which says what its records are of: `2031 Results` over the table `Results`. */
export const isDatedName = (heading: string, name: string): boolean => hasYear(heading) && heading.includes(name);

/** Cells that read as one value across a row, such as a number and its unit. */
export function joinAcross(cells: readonly Cell[]): Content {
  if (cells.length === 1) return cells[0]?.content ?? [];
  const parts = cells.flatMap((cell) => cell.content);
  const lines = parts.filter(isLine);
  if (lines.length !== parts.length || cells.some((cell) => cell.content.length > 1)) return parts;
  const [first] = lines;
  if (!first) return [];
  const text = lines.map((line) => line.text).join(' ');
  const to = lines.reduce((last, line) => Math.max(last, line.to), 0);
  return [{ ...first, text, to, links: lines.flatMap((line) => line.links) } satisfies Line];
}
