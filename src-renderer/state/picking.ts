/** A click on a saved page: to the column that has the text, or to a new one. */

import type { Click } from '../ui/show-page.ts';
import { sentence } from '../words.ts';
import type { App } from './app.svelte.ts';
import { Job } from './job.svelte.ts';
import type { Project } from './project.svelte.ts';

export async function pickText(app: App, project: Project, click: Click): Promise<void> {
  const pointed = await app.attempt(new Job('Finding this text'), (job) => project.call('pointAt', click, job));
  if (pointed === null) app.overlays.say('There is no text here to make a column of.');
  if (!pointed) return;
  const { existing, name, page } = pointed;
  const teach = (): unknown =>
    (app.overlays.dialog = { kind: 'teach', start: { column: name, page, content: click.content, pointed } });
  const another = { label: 'Teach a new column from it', run: teach };
  const dataset = project.overview.datasets.find(({ id }) => id === existing?.dataset);
  const column = dataset?.columns.find(({ id }) => id === existing?.column);
  if (!existing || click.selected !== undefined) teach();
  else if (!dataset || !column) app.overlays.say('This is the Subject column.', another);
  else if (dataset.hidden || column.hidden) {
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
      other: another,
    };
  } else
    app.overlays.say(
      `This is the column "${column.name}"${dataset === project.dataset ? '' : ` of "${dataset.name}"`}.`,
      another,
    );
}
