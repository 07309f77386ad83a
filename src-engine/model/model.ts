/** All that has been learned about a site. Plain JSON: it is stored in the log and exported as the patterns file. */

import { ASIDES, HIDDEN_BECAUSE, type Aside } from '../roles/asides.ts';
import type { Binding } from './binding.ts';
import type { Choices } from './choices.ts';
import type { TextRules as ReaderRules, UnboundRules } from '../roles/wrapper.ts';
import type { TaughtRules } from './taught.ts';

/** Percentages. Section 2 gives the first two, section 3.2 the third. */
export interface Thresholds {
  exact: number;
  sibling: number;
  template: number;
}

export interface SubjectRule {
  /** A key of `Page.names`, or `TABLE_TITLE`. */
  place: string;
  /** Parts of the text there that every page shares, such as the site's name. */
  boilerplate: string[];
  /** The same, where it follows the subject with nothing to set it off. */
  ending: string;
}

/** Hashes of the places in which the pages of a kind have text. */
export interface OutlineMarks {
  /** Those that most of them have, and that are not the site's furniture. */
  own: number[];
  /** Those of `own` that are in no list, and those of these that are main headings. */
  once: number[];
  titles: number[];
  /** The other marks that they have: those of the site's furniture, and rare ones. */
  others: number[];
  /** They have so little markup that their labels are marks too. */
  labelled: boolean;
}

/** What tells a kind from the others of its site. */
export interface Outline {
  byClass: OutlineMarks;
  byPath: OutlineMarks;
  /** Its markup is enough to know a page by, whatever tables the page has. */
  rich: boolean;
  /** Its pages report an error. */
  error: boolean;
}

/** Hashes of the texts at either end of a page, and of its paths of tags. */
export interface Frame {
  texts: number[];
  paths: number[];
}

export interface PageKind {
  id: string;
  name: string;
  /** What tells its family from others: its classes, ids and style sheets, or else its frame. */
  skeleton: string[];
  frame?: Frame | undefined;
  hosts: string[];
  /** What its site calls itself, in folded letters. */
  site?: string | undefined;
  subject: SubjectRule | null;
  /** Without one, its pages are known by their tables alone. One from an earlier reader is only a sign that it had one. */
  outline?: Outline | { own: string[] } | undefined;
  /** Labels that move between headings. The values of column `from` go into column `into`. */
  moved?: Model['merges'] | undefined;
}

/** Rows under a row of labels: the paper's templates 1 and 3. */
export interface HeaderRule {
  /** The title or heading that always stands over it, if any. */
  name: string;
  /** Folded texts of its header cells. None for records that have no header. */
  keys: string[];
  /** Those that stand more than once in the header, and are told apart by the label before them. */
  dependents: string[];
  width: number;
  /** How many leading columns label the rows: 0 in template 1. */
  stubs: number;
  /** Some page has more than one record under it. */
  repeats: boolean;
  /** It only says "name" and "value" over rows of template 2. */
  overPairs: boolean;
  /** The top left cell of a stacked header holds a title that varies, and no label. */
  variedGroups: boolean;
  /** A record takes as many rows as the header, each under its own row of labels. */
  interleaved: boolean;
  /** What a row is whose first cell is empty. Without this, it is a record that lacks its first value. */
  entries?: Entries | undefined;
}

export interface Entries {
  /**
   * `runs-on`: it goes on with the record above. `if-sparse`: it does so if most of that record's other columns are empty in
   * it too. `ditto`: that, or else it is a record with the first value of the one above.
   */
  blank: 'runs-on' | 'if-sparse' | 'ditto';
  /** Folded first cells, or their labels, that go on with the record above as an empty one does. */
  keys: string[];
}

/** What a table has only for its looks. */
export interface Decoration {
  /** Its labels are padded, as `~~Date~~` is, or some rows are only a rule of such signs. */
  padded: boolean;
  /** Columns of icons, bullets or nothing. With a folded text, only that one is decoration. */
  ornaments: { column: number; key?: string | undefined }[];
}

/** How to read the rows of a table, from `fromColumn` to the next layout's. */
export interface Layout {
  fromColumn: number;
  headers: HeaderRule[];
  headersBelow: boolean;
  /**
   * Template 2. From the columns at which a row's cells start (`0,1,2,3`) to the role of each cell (`LVLV`):
   * `L` label, `V` value, `U` a unit that joins the value beside it, `-` nothing.
   */
  shapes: Record<string, string>;
  /** Folded labels of those rows; one of them ends the records above it. */
  rowLabels: string[];
  /** Template 2 with n > 1: each column of values is a record. */
  wide: boolean;
  /** Folded texts of labels that stand alone in a row: sections, and labels with their value below. */
  loneLabels: string[];
  labelStyles: string[];
  valueStyles: string[];
  /** Styles of lone cells that go on with the value in the row above. */
  runOnStyles?: string[] | undefined;
  /** Lone cells that are titles, though their words recur: their folded texts, with each number as 0. */
  titleForms?: string[] | undefined;
  /**
   * Styles of cells that stand where labels do and yet vary, and so are values: alone in any row, alone above the first
   * label, and beside another cell there.
   */
  headStyles?: { anywhere: string[]; opening: string[]; pairs: string[] } | undefined;
  /** Lone labels and values take turns, a row each. */
  alternates: boolean;
  /** The first row is a title that varies. */
  titled: boolean;
}

/** `title` is a varying heading of the table; `row-label` is the first column of a matrix. */
export type LabelRole = 'field' | 'sub-field' | 'title' | 'row-label';

export { ASIDES, HIDDEN_BECAUSE, type Aside };

export type TextRules = ReaderRules | TaughtRules;

export interface Label {
  /** The id of its column: a function of its record set and its folded labels. */
  column: string;
  /** The id of its record set, or `PAGE_SET`. */
  set: string;
  /** Labels gathered from the tables around this one. */
  outer: string[];
  /** Labels within this table: section, group, label, sub-field. */
  path: string[];
  role: LabelRole;
  /** The index of its header rule among the pattern's, or `PAIR_ROWS`. */
  header: number;
  optional: boolean;
  /** The version that approved it; 0 for one that was there from the start. */
  since: number;
  /** It is told from a like label only by coming later, or it heads a column that has no label on the page. */
  doubt?: 'by-order' | 'unnamed' | undefined;
  aside?: Aside | undefined;
  /** It is outside the page's tables, and comes after them. */
  below?: boolean | undefined;
  /** It is a main fact in a table, and comes before the tables' other columns. */
  ahead?: boolean | undefined;
  /** A person named it, and taught its values. */
  taught?: boolean | undefined;
}

/** The repeating rows of a table. */
export interface RecordSet {
  id: string;
  parent: string;
  name: string;
  /** While false, its one record a page is laid out in its parent's row. */
  repeats: boolean;
  /** Its records are what their pages are there for. */
  main?: boolean | undefined;
}

export interface Evidence {
  /** `guess`: it has no sibling and no label markup, and was read from the look of its text. `person`: corrected. */
  source: 'siblings' | 'markup' | 'guess' | 'person';
  tables: number;
  /** Median sibling table match percentage. */
  siblingMatch: number | null;
  templateMatch: number;
  /** For a table with no sibling: how sure the classifiers are that it is data, and of its header, in percent. */
  confidence?: number | undefined;
}

export interface Pattern {
  id: string;
  kind: string;
  name: string;
  /** Alternative paths (section 3.5). */
  paths: string[];
  /** A page may hold it several times. */
  several: boolean;
  /** Its labels come round again, and each round is a record. */
  cycles: boolean;
  /** Only these of its labels come round, each as `roundKey` gives it. Each round is a record. */
  rounds?: string[] | undefined;
  /** Its copies on a page are told apart by the headings above them. */
  headed: boolean;
  layouts: Layout[];
  decoration?: Decoration | undefined;
  /** Folded labels of `Label: value` lines. */
  subLabels: string[];
  /** Folded labels under which such lines have ever new labels. There, only the known ones become sub-fields. */
  openEnded: string[];
  /** Folded labels that stand more than once, and are told apart by the label before them. */
  dependents: string[];
  labels: Label[];
  recordSets: RecordSet[];
  /** Ids of tables set aside earlier, that turned out to be of this pattern. */
  replaces: string[];
  evidence: Evidence;
  /** The headings and the line above it, where its pages agree on them. */
  context?: string | undefined;
  /** It reads the page's text, and no table. It then has no layouts. */
  text?: TextRules | undefined;
  /** Its rules of text were learned after its columns were. */
  binding?: Binding | undefined;
  /** Why all its columns are hidden until a person shows them. */
  aside?: Aside | undefined;
}

export type SetAsideReason = 'constant' | 'no-template' | 'saved' | 'layout' | 'judged-layout';

export const SET_ASIDE_BECAUSE: Record<SetAsideReason, string> = {
  constant: 'it has the same text on every page that holds it',
  'no-template': 'no row or column of it holds labels with values that vary',
  layout: 'it only lays out the page; its text is read with the rest',
  'judged-layout': 'it has no sibling, and looks like layout; it is compared again if siblings turn up',
  saved: 'no labels were found in it; it is saved until more of its siblings turn up',
};

/** Tables that give no values. Constant, saved and judged ones are compared again when a similar table turns up. */
export interface SetAside {
  id: string;
  reason: SetAsideReason;
  path: string;
  /** Its opening words. */
  sample: string;
  fingerprints: string[];
  keys: string[];
  width: number;
  /** It was judged to be layout, and may hold data. */
  doubtful?: boolean | undefined;
}

/** A kind of page that is another in a new layout. Each pair is of an id in it, and the id that this stands for. */
export interface SameKind {
  from: string;
  into: string;
  sets: [string, string][];
  columns: [string, string][];
}

export interface Model {
  thresholds: Thresholds;
  kinds: PageKind[];
  patterns: Pattern[];
  setAside: SetAside[];
  /** Approved renames: the values of column `from` go into column `into`. */
  merges: { from: string; into: string }[];
  sameKinds: SameKind[];
  /** A correction changes how a table is read, and not how it is known. These still find the pattern with their id. */
  superseded: Pattern[];
  broughtBack: SetAside[];
  choices: Choices;
}

/** The record set of values that occur once a page. */
export const PAGE_SET = '';
export const PAIR_ROWS = -1;
export const UNNAMED_KIND = 'Records';
export const UNNAMED_LIST = 'Items';
export const TABLE_TITLE = 'table-title';
export const INITIAL_THRESHOLDS: Thresholds = { exact: 90, sibling: 20, template: 80 };

export function emptyModel(): Model {
  const lists = { kinds: [], patterns: [], setAside: [], merges: [], sameKinds: [], superseded: [], broughtBack: [] };
  return { thresholds: INITIAL_THRESHOLDS, ...lists, choices: {} };
}

/** The kind whose datasets the pages of a kind go into. */
export function homeKind({ sameKinds }: Pick<Model, 'sameKinds'>, kind: string): string {
  return sameKinds.reduceRight((own, { from, into }) => (own === from ? into : own), kind);
}

/** From each record set of a new layout to the one that it stands for. */
export function sameSets({ sameKinds }: Pick<Model, 'sameKinds'>): Map<string, string> {
  return new Map(sameKinds.flatMap(({ sets }) => sets));
}

/** A path without its indexes. */
export function loosePath(path: string): string {
  return path.replace(/\[\d+\]/g, '');
}

/** Where a table is, for its pattern. Rows around it come and go, so their numbers never count. */
export function placeOf(path: string, several: boolean): string {
  return several ? loosePath(path) : path.replace(/\/tr\[\d+\]/g, '/tr');
}

/** A label as a person would name it: a sub-field after its parent, and any other by itself. */
export function ownName(label: Pick<Label, 'path' | 'role'> | undefined, separator = ': '): string {
  return label?.path.slice(label.role === 'sub-field' ? -2 : -1).join(separator) ?? '';
}

/** Without the templates that have yet to find a value. */
export const patternsInUse = (patterns: readonly Pattern[]): Pattern[] =>
  patterns.filter(({ text, labels }) => !text || labels.length > 0);

export function labelsByColumn({ patterns }: Model): Map<string, Label> {
  return new Map(patterns.flatMap(({ labels }) => labels.map((label) => [label.column, label])));
}

const TEXT_NAMES = {
  template: 'Text of the page',
  slot: 'Picked text',
  'json-ld': 'JSON-LD',
  embedded: 'Embedded data',
  taught: 'Taught column',
};

/** A pattern of text that has yet to meet its pages. */
export function textPattern(id: string, kind: string, text: Exclude<TextRules, UnboundRules>, pages: number): Pattern {
  const source =
    text.source === 'slot' || text.source === 'taught'
      ? 'person'
      : pages > 1 && text.source === 'template'
        ? 'siblings'
        : 'markup';
  return {
    id,
    kind,
    name: TEXT_NAMES[text.source],
    paths: [''],
    several: false,
    cycles: false,
    headed: false,
    layouts: [],
    subLabels: [],
    openEnded: [],
    dependents: [],
    labels: [],
    recordSets: [],
    replaces: [],
    evidence: { source, tables: pages, siblingMatch: null, templateMatch: 100 },
    text,
  };
}

export function labelsOnRight(roles: string): boolean {
  return /L-*$/.test(roles);
}
