/** What Check reports: a reason to doubt the data, its evidence, and what would mend it. */

import type { Column, Dataset } from '../dataset/dataset.ts';
import { stableId } from '../html/fold-text.ts';
import { clipped } from '../messages/clipped.ts';

/** The worst first: values that are wrong or missing, then columns that are in the way. */
export const FINDING_KINDS = [
  'outdated-edit',
  'waiting',
  'bad-fit',
  'file-names',
  'labels',
  'not-shown',
  'never-together',
  'odd-values',
  'doubt',
  'filled-once',
] as const;

export interface Evidence {
  text: string;
  page?: string | undefined;
  /** The place of its row in the dataset, from 0. */
  row?: number | undefined;
}

/** A command of the engine with its arguments, or a place where a person must look. */
export type Remedy = { label: string } & (
  | { command: 'hideColumns'; input: { dataset: string; columns: string[]; hidden: boolean } }
  | { command: 'hideDataset'; input: { dataset: string; hidden: boolean } }
  | { command: 'mergeColumns'; input: { dataset: string; columns: string[]; into: string } }
  | { command: 'removePages'; input: { pages: string[] } }
  | {
      command: 'editCell';
      input: { dataset: string; column: string; page: string; row?: number | undefined; value: string };
    }
  | { command: 'dropEdits'; input: { edits: string[] } }
  | { command: 'teach'; input: { page: string; value: string } }
  | { command: 'look'; input: { at: 'review' | 'cell' } }
);

export interface Finding {
  /** It stays while the evidence does, so that a finding which a person has dismissed stays away. */
  id: string;
  kind: (typeof FINDING_KINDS)[number];
  title: string;
  /** Their names. */
  dataset?: string | undefined;
  column?: string | undefined;
  /** How many values, or pages, it is about. */
  count: number;
  evidence: Evidence[];
  remedy: Remedy | null;
}

const [QUOTES, QUOTE_LENGTH] = [4, 160];

type Draft = Omit<Finding, 'id' | 'dataset' | 'column'> & { dataset?: Dataset; column?: Column };

/** `marks` are what tells it from other findings of its kind in its column. */
export function finding({ dataset, column, evidence, ...draft }: Draft, marks: readonly string[] = []): Finding {
  return {
    id: stableId(draft.kind, dataset?.plan.id ?? '', column?.id ?? '', marks.join('\n')),
    ...draft,
    dataset: dataset?.name,
    column: column?.name,
    evidence: evidence
      .slice(0, QUOTES)
      .map((one) => ({ ...one, text: clipped(one.text.replaceAll('\n', ' / '), QUOTE_LENGTH) })),
  };
}
