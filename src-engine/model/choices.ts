/** What a person has said about columns and datasets. None of it changes how a page is read. */

export const READ_AS = ['text', 'number-point', 'number-comma', 'date-dmy', 'date-mdy'] as const;

export type ReadAs = (typeof READ_AS)[number];

export const LIST_AS = ['rows', 'yes-no'] as const;

export type ListAs = (typeof LIST_AS)[number];

/** `null` takes an earlier choice back. */
export interface Choice {
  name?: string | null | undefined;
  hidden?: boolean | undefined;
  readAs?: ReadAs | null | undefined;
  /** The column that this one's values go into. */
  mergedInto?: string | null | undefined;
  /** The ids of a dataset's columns. Those that it does not list come after them. */
  order?: string[] | null | undefined;
  /** Whether a column has a number or a date beside it, and in which unit. */
  quantity?: boolean | null | undefined;
  unit?: string | null | undefined;
  /** How the items of a column's lists are given, besides in their cell. */
  list?: ListAs | null | undefined;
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
}

/** By the id of a dataset, a column or a snapshot. */
export type Choices = Record<string, Choice>;

export const idFor = {
  dataset: (kind: string, set: string): string => `${kind}:${set}`,
  /** It leaves out the dataset, so that choices follow a column which moves to a dataset of its own. */
  column: (kind: string, column: string): string => `${kind}/${column}`,
  builtIn: (dataset: string, builtIn: string): string => `${dataset}/${builtIn}`,
  added: (column: string, part: string): string => `${column}#${part}`,
  snapshot: (snapshot: number): string => `snapshot ${snapshot}`,
  reshaped: (from: string, as: string): string => `${from}~${as}`,
};

export function combineChoices(inOrder: readonly Choices[]): Choices {
  const combined: Choices = {};
  for (const [id, choice] of inOrder.flatMap((choices) => Object.entries(choices)))
    combined[id] = { ...combined[id], ...choice };
  return combined;
}
