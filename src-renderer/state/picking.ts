/** A click on a saved page: to the column that has the text, or to a new one. */

import type { Click } from '../ui/show-page.ts';
import { sentence } from '../words.ts';
import type { App } from './app.svelte.ts';
import { Job } from './job.svelte.ts';
import type { Project } from './project.svelte.ts';

export async function pickText(app: App, project: Project, click: Click): Promise<void> {
  const draft = await app.attempt(new Job('Finding this text on the other pages'), (job) =>
    project.call('tryPick', click, job),
  );
  if (!draft) return;
  const dataset = project.overview.datasets.find(({ id }) => id === draft.existing?.dataset);
  const column = dataset?.columns.find(({ id }) => id === draft.existing?.column);
  const isTitle = draft.existing !== null && !column;
  if (!dataset || !column) {
    if (isTitle) return app.overlays.say('This is the Subject column.');
    if (draft.values.length === 0) return app.overlays.say('There is no text here to make a column of.');
    app.overlays.dialog = { kind: 'pick', click, draft };
  } else if (dataset.hidden || column.hidden) {
    const [what, because] = dataset.hidden
      ? [`dataset "${dataset.name}"`, dataset.hiddenBecause]
      : [`column "${column.name}"`, column.hiddenBecause];
    const run = (): unknown =>
      dataset.hidden
        ? app.decide('hideDataset', { dataset: dataset.id, hidden: false })
        : app.decide('hideColumns', { dataset: dataset.id, columns: [column.id], hidden: false });
    const lines = [because ? `${sentence(because)}.` : 'It was hidden by hand.'];
    app.overlays.dialog = {
      kind: 'message',
      title: `This text is in the hidden ${what}`,
      lines,
      action: { label: 'Show it', run },
    };
  } else
    app.overlays.say(
      `This is the column "${column.name}"${dataset === project.dataset ? '' : ` of "${dataset.name}"`}.`,
    );
}
