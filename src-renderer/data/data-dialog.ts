import type { Column } from '../state/project.svelte.ts';

/** The dialogs that belong to the dataset in view. */
export type DataDialog =
  | { kind: 'filter' | 'extend' | 'split' | 'merge'; column: Column }
  | { kind: 'columns'; only: 'all' | 'hidden' }
  /** With `editing`, it is about a note that is there. */
  | { kind: 'note'; row?: number; column?: Column | undefined; editing?: { id: string; text: string } }
  | { kind: 'keep' | 'notes' | 'stack' | 'group' | 'calculate' | 'publish' | 'query' };
