/** What a person has said about columns and datasets. None of it changes how a page is read. */

export const READ_AS = ['text', 'number-point', 'number-comma', 'date-dmy', 'date-mdy'] as const;

export type ReadAs = (typeof READ_AS)[number];

/** `null` takes an earlier choice back. */
export interface Choice {
  name?: string | null | undefined;
  hidden?: boolean | undefined;
  readAs?: ReadAs | null | undefined;
  /** The column that this one's values go into. */
  mergedInto?: string | null | undefined;
  /** The ids of a dataset's columns. Those that it does not list come after them. */
  order?: string[] | null | undefined;
}

/** By the id of a dataset or of a column. */
export type Choices = Record<string, Choice>;

export const idFor = {
  dataset: (kind: string, set: string): string => `${kind}:${set}`,
  /** It leaves out the dataset, so that choices follow a column which moves to a dataset of its own. */
  column: (kind: string, column: string): string => `${kind}/${column}`,
  builtIn: (dataset: string, builtIn: string): string => `${dataset}/${builtIn}`,
};

export function combineChoices(inOrder: readonly Choices[]): Choices {
  const combined: Choices = {};
  for (const [id, choice] of inOrder.flatMap((choices) => Object.entries(choices)))
    combined[id] = { ...combined[id], ...choice };
  return combined;
}
