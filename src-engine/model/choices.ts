/** What a person has said about columns and datasets. None of it changes how a page is read. */

import type { KeptView } from './row-view.ts';

export const READ_AS = ['text', 'number-point', 'number-comma', 'date-dmy', 'date-mdy'] as const;

export type ReadAs = (typeof READ_AS)[number];

export const LIST_AS = ['rows', 'yes-no'] as const;

export type ListAs = (typeof LIST_AS)[number];

/** A column is cut into no more than this many. */
export const MOST_PARTS = 30;

/** The sheets that a workbook has besides those of its datasets. */
export const OWN_SHEETS = ['Summary', 'Links'] as const;

export type OwnSheet = (typeof OWN_SHEETS)[number];

/** A cell that a person has typed over. It holds as long as its page says what it said then. */
export interface Edit {
  /** The id of its page, its record set and the number of its record, and the id of its column, or `subject`. */
  page: number;
  set: string;
  record: number;
  column: string;
  /** The text of another cell of its row, by which the row is known where a later capture has moved it. */
  anchor?: { column: string; text: string } | undefined;
  /** The page's own text, and the person's. Either may be empty. */
  was: string;
  text: string;
}

/** `null` takes an earlier choice back. */
export interface Choice {
  name?: string | null | undefined;
  hidden?: boolean | undefined;
  readAs?: ReadAs | null | undefined;
  /** The column that this one's values go into. */
  mergedInto?: string | null | undefined;
  /** The ids of a dataset's columns. Those that it does not list come after them. */
  order?: string[] | null | undefined;
  /** Columns that a dataset gains later are hidden, unless a person makes or shows them. */
  only?: boolean | undefined;
  /** Whether a column has a number or a date beside it, and in which unit. */
  quantity?: boolean | null | undefined;
  unit?: string | null | undefined;
  /** How the items of a column's lists are given, besides in their cell. */
  list?: ListAs | null | undefined;
  /** A column has its links beside it, and a dataset the addresses of its pages. */
  link?: boolean | undefined;
  address?: boolean | undefined;
  /** A dataset has a row for each of its cells. */
  long?: boolean | undefined;
  /** Whether a dataset's totals are marked. */
  totals?: boolean | undefined;
  /** The id of the column that tells which of a dataset's rows are the same in different snapshots. */
  key?: string | null | undefined;
  /** The id of the column that names what each of a dataset's rows is about. */
  subject?: string | null | undefined;
  /** Changes in the column are not reported. */
  ignored?: boolean | undefined;
  /** A snapshot is the whole site, so the pages that it lacks have gone. */
  whole?: boolean | null | undefined;
  /** A column's text is cut at a separator into so many columns. The last takes the rest. */
  split?: { separator: string; parts: number } | null | undefined;
  /** A taught column is deleted, a page or a failed file is out of the project, or a finding of Check is settled. */
  removed?: boolean | undefined;
  edit?: Edit | null | undefined;
  view?: KeptView | null | undefined;
}

/** By an id of `idFor`. */
export type Choices = Record<string, Choice>;

export const idFor = {
  dataset: (kind: string, set: string): string => `${kind}:${set}`,
  /** It leaves out the dataset, so that choices follow a column which moves to a dataset of its own. */
  column: (kind: string, column: string): string => `${kind}/${column}`,
  builtIn: (dataset: string, builtIn: string): string => `${dataset}/${builtIn}`,
  added: (column: string, part: string): string => `${column}#${part}`,
  snapshot: (snapshot: number): string => `snapshot ${snapshot}`,
  /** One capture of a page. What is said of it holds for its subject, in later captures too. */
  page: ({ id, capturedIn }: { id: number; capturedIn: number }): string => `page ${id} ${capturedIn}`,
  skipped: (file: string): string => `skipped ${file}`,
  finding: (finding: string): string => `finding ${finding}`,
  cell: ({ page, set, record, column }: Edit): string => `cell ${page} ${set} ${record} ${column}`,
  sheet: (sheet: OwnSheet): string => `sheet ${sheet}`,
  part: (column: string, part: number): string => `${column}-${part}`,
  reshaped: (from: string, as: string): string => `${from}~${as}`,
};

export function combineChoices(inOrder: readonly Choices[]): Choices {
  const combined: Choices = {};
  for (const [id, choice] of inOrder.flatMap((choices) => Object.entries(choices)))
    combined[id] = { ...combined[id], ...choice };
  return combined;
}

/** It is about the pages of one project, and means nothing in another. */
export const isAboutPages = (id: string): boolean => /^(snapshot|page|skipped|finding|cell) /.test(id);

export function removedPages(choices: Choices): Set<number> {
  return new Set(
    Object.entries(choices).flatMap(([id, { removed }]) =>
      removed && id.startsWith('page ') ? Number(id.split(' ')[1]) : [],
    ),
  );
}

export const ownSheets = (choices: Choices): OwnSheet[] =>
  OWN_SHEETS.filter((sheet) => !choices[idFor.sheet(sheet)]?.hidden);

export const editsIn = (choices: Choices): Edit[] => Object.values(choices).flatMap(({ edit }) => edit ?? []);
