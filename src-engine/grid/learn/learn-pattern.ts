/** Generates the structure pattern of one group of sibling tables (section 3.2), or says why it has none. */

import { commonest, groupBy, share, unique, uniqueBy } from '../../base/collections.ts';
import { labelText } from '../../html/fold-text.ts';
import { SEASON, YEAR } from '../../values/vocabulary.ts';
import { learnDecoration, plainRows } from '../decoration.ts';
import { filledCells, isLine, type Grid } from '../grid.ts';
import type { Verdict } from '../judge/judge-table.ts';
import type { Field } from '../read/field.ts';
import { readCells, readTable, type TableRules } from '../read/read-table.ts';
import { isMarkedLabel, isMultiCell } from '../cell-looks.ts';
import { PAIR_ROWS, type Layout, type Pattern, type SetAsideReason, type Thresholds } from '../../model/model.ts';
import type { SiblingGroup } from '../siblings/sibling-tables.ts';
import { classifyMatch } from '../siblings/thresholds.ts';
import { noHeader } from './header-rules.ts';
import { markLabels, type Marks } from './label-marks.ts';
import { learnLayouts } from './learn-layouts.ts';
import { learnRepetition } from './repetition.ts';
import { learnSubLabels } from './sub-labels.ts';

export interface Circumstances {
  thresholds: Thresholds;
  /** How many pages the tables could have been on. */
  population: number;
  /** The labelled field whose cell holds a table, if any. */
  hostOf: (grid: Grid) => Field | undefined;
}

/** A pattern that has yet to meet its pages: it has no id, kind, paths or labels. */
export type Draft = Omit<Pattern, 'id' | 'kind' | 'replaces'>;

/** Two pages are thin evidence, and more than this add nothing. */
const WITNESSES = 40;
/** A table with marked labels that never varies is furniture when it is on this share of the pages. */
const FURNITURE_SHARE = 0.75;
/** Tables with no template are known by their place from this many; fewer are saved for a sibling to come. */
const LEAST_UNREADABLE = 3;

/** A table with no sibling in which no labels are found is kept as plain records from this probability of data. */
const SURELY_DATA = 0.9;

const YEAR_AT_AN_END = new RegExp(String.raw`^${YEAR}${SEASON} (?=\p{L}{3})|(?<=\p{L}{3}) ${YEAR}${SEASON}$`, 'u');

const readsRows = ({ headers, shapes }: Layout): boolean => headers.length + Object.keys(shapes).length > 0;

const confidenceOf = ({ data, headed }: Verdict): number => Math.min(data, Math.max(headed, 1 - headed));

function median(values: readonly number[]): number | null {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? null;
}

const round = (percentage: number): number => Math.round(10 * percentage) / 10;

function textOf({ content }: Field): string {
  return content.map((part) => (isLine(part) ? part.text : part.fingerprint)).join('\n');
}

/** The text that most of the tables have, if they agree on one. */
function usual(texts: readonly string[]): string {
  const text = commonest(texts) ?? '';
  const name = share(texts, (other) => other === text) > 0.5 ? labelText(text.split(/\n| \| /)[0] ?? '') : '';
  // The year of a title goes into a column, and will be another on later pages.
  return name.replace(YEAR_AT_AN_END, '');
}

/** Whether the fields are data: labelled values that, where there are siblings, differ between them. */
function holdsData(tables: readonly Field[][], marks: Marks, nearExact: boolean): boolean {
  const values = tables.map((fields) => fields.filter(({ role, content }) => role !== 'title' && content.length > 0));
  if (values.flat().length === 0)
    return tables.flat().some(({ header }) => header !== PAIR_ROWS) && marks.source !== 'siblings';
  if (tables.length === 1) return true;
  const wellFormed = (field: Field): boolean => !nearExact || !field.cell.clickable || field.header !== PAIR_ROWS;
  const labelled = (field: Field): string => `${field.labels.join('\n')}\t${textOf(field)}`;
  const byLabel = groupBy(values.flat(), ({ labels }) => labels.join('\n'));
  const recurs = [...byLabel.values()].some((same) => same.length > 1);
  const varies = unique(tables.map((fields) => fields.filter(wellFormed).map(labelled).join('\n'))).length > 1;
  return varies && (recurs || values.flat().some(({ cell }) => cell.column > 0));
}

function nameHeaders(rules: TableRules, tables: readonly { grid: Grid; fields: Field[] }[]): void {
  rules.layouts
    .flatMap(({ headers }) => headers)
    .forEach((rule, index, all) => {
      const own = tables
        .map(({ grid, fields }) => ({ grid, fields: fields.filter(({ header }) => header === index) }))
        .filter(({ fields }) => fields.length > 0);
      const sections = own.flatMap(({ fields }) => unique(fields.map(({ record }) => record?.section ?? '')));
      const labels = unique(
        own[0]?.fields.flatMap(({ labels, role, unnamed }) =>
          unnamed ? [] : (labels.at(role === 'sub-field' ? -2 : -1) ?? []),
        ) ?? [],
      );
      const heading = all.length === 1 ? usual(own.map(({ grid }) => grid.heading)) : '';
      rule.name ||= usual(sections) || heading || labels.slice(0, 2).join(', ') || 'Rows';
    });
}

/** All that follows from a table's layouts, and its fields in each witness. What is `settled` is not learned again. */
export function patternFromLayouts(
  layouts: Layout[],
  witnesses: readonly Grid[],
  members: SiblingGroup['members'],
  marks: Marks,
  hostOf: Circumstances['hostOf'],
  settled: Partial<Draft> = {},
): { draft: Omit<Draft, 'evidence'>; fields: Field[][] } {
  const { decoration } = settled;
  const rules: TableRules = {
    layouts,
    decoration,
    cycles: false,
    subLabels: [],
    openEnded: [],
    dependents: [],
    labels: [],
  };
  Object.assign(rules, learnSubLabels(witnesses.map((grid) => readCells(grid, rules))), settled);
  const instances = members.map(({ grid, page }) => ({
    grid,
    page,
    setting: hostOf(grid) ?? page,
    fields: readTable(grid, rules),
  }));
  const repetition = { ...learnRepetition(instances), ...settled };
  if (repetition.cycles && !settled.cycles) {
    const cells = witnesses.flatMap(({ rows }) => filledCells(plainRows(rows, decoration)));
    const recurring = new Set(cells.flatMap((cell) => (marks.recurrence(cell) >= 0.5 ? cell.key : [])));
    for (const layout of layouts) layout.loneLabels = layout.loneLabels.filter((key) => recurring.has(key));
  }
  Object.assign(rules, repetition);

  const read = witnesses.map((grid) => ({ grid, fields: readTable(grid, rules) }));
  nameHeaders(rules, read);
  const hostLabels = members.map(({ grid }) => hostOf(grid)?.labels.at(-1) ?? '');
  const named = read.map(({ fields }) => fields.filter(({ unnamed }) => !unnamed));
  const sections = named.flatMap((fields) => fields.map(({ labels }) => (labels.length > 1 ? (labels[0] ?? '') : '')));
  const opening = commonest(
    named.map((fields) =>
      unique(fields.map(({ labels }) => labels.at(-1)))
        .slice(0, 2)
        .join(', '),
    ),
  );
  const above = usual(hostLabels) || usual(members.map(({ grid }) => grid.heading));
  const name =
    above || layouts[0]?.headers[0]?.name || (unique(sections).length === 1 && sections[0]) || opening || 'Table';
  const draft = { name, ...rules, ...repetition, paths: [], recordSets: [] };
  return { draft, fields: read.map(({ fields }) => fields) };
}

/** `verdict` is given for a table that has no sibling. */
export function learnPattern(
  group: SiblingGroup,
  { thresholds, population, hostOf }: Circumstances,
  verdict?: Verdict,
): Draft | SetAsideReason {
  const { members, percentages } = group;
  const witnesses = uniqueBy(
    members.map(({ grid }) => grid),
    ({ fingerprint }) => fingerprint,
  ).slice(0, WITNESSES);
  const pages = unique(members.map(({ page }) => page)).length;
  const hosted = share(members, ({ grid }) => hostOf(grid) !== undefined) > 0.5;
  // The same text on every page is the site's furniture, unless it is the value of a label. On a few pages it may be data.
  const constant = witnesses.length === 1 && pages > 1 && !hosted;
  const marked = witnesses.some((grid) => filledCells(grid.rows.filter(isMultiCell)).some(isMarkedLabel));
  if (constant && (pages >= FURNITURE_SHARE * population || !marked)) return 'constant';

  const decoration = learnDecoration(witnesses.map(({ rows }) => rows));
  const tables = witnesses.map(({ rows }) => plainRows(rows, decoration));
  const judged = tables.flat().filter(isMultiCell).length > 1 ? verdict : undefined;
  if (judged?.kind === 'layout') return constant ? 'constant' : 'judged-layout';
  const marks = markLabels(tables, verdict);
  const { layouts, templateMatch } = learnLayouts(tables, marks, thresholds.template);
  const [first] = layouts;
  if (first && judged && judged.data >= SURELY_DATA && !layouts.some(readsRows)) first.headers = [noHeader(tables)];
  const { draft, fields } = patternFromLayouts(layouts, witnesses, members, marks, hostOf, { decoration });
  const siblingMatch = median(percentages);
  const nearExact = siblingMatch !== null && classifyMatch(siblingMatch, thresholds) === 'exact';
  if (!holdsData(fields, marks, nearExact))
    return constant ? 'constant' : witnesses.length >= LEAST_UNREADABLE ? 'no-template' : 'saved';
  return {
    ...draft,
    evidence: {
      source: marks.source,
      tables: members.length,
      siblingMatch: siblingMatch === null ? null : round(siblingMatch),
      templateMatch: round(templateMatch),
      ...(judged && { confidence: round(100 * confidenceOf(judged)) }),
    },
  };
}
