import type { App } from '../state/app.svelte.ts';

export interface Place {
  project: string;
  datasetId: string;
  row: number;
}

/** Opens the project of a result, at its row and, if one is named, its column. */
export async function openPlace(app: App, { project, datasetId, row }: Place, column?: string): Promise<void> {
  await app.open(project, (opened) => opened.goTo(datasetId, row, column));
}
