import type { Dataset } from '../dataset/dataset.ts';
import type { Results } from '../dataset/results.ts';
import { OWN_SHEETS, type OwnSheet } from '../model/choices.ts';

/** What goes into an export: the results, and what a reader needs to know about them. */
export interface Report extends Results {
  adjustments: readonly {
    id: number;
    kind: string;
    status: string;
    label: string;
    pages: number;
    summary: string;
    decidedAt: string | null;
    decidedBy: string | null;
  }[];
  /** The datasets that were left out for being minor. */
  minor: readonly Dataset[];
  skipped: readonly { file: string; reason: string }[];
  setAside: readonly { sample: string; reason: string }[];
  /** For a sheet of many sites: which column of each fills each of its own. */
  takenFrom?: { site: string; column: string; from: string }[];
  ownSheets: readonly OwnSheet[];
  /** Doubts about the results, in words. */
  warnings: readonly string[];
}

/** For one table that is not a dataset of the project. */
export function standaloneReport(
  dataset: Dataset,
  rows: Report['rows'],
  about: Pick<Report, 'version' | 'pages' | 'warnings'>,
): Report {
  const nothing = {
    hidden: [],
    minor: [],
    adjustments: [],
    skipped: [],
    setAside: [],
    identityDoubts: [],
    edits: [],
    ownSheets: OWN_SHEETS,
    waiting: 0,
  };
  return { ...about, ...nothing, datasets: [dataset], rows, pairs: () => [] };
}
