/** Asks where a small export is to go, writes it, and says so. */

import { fileName } from '../words.ts';
import type { App } from './app.svelte.ts';
import { Job } from './job.svelte.ts';

/** `write` gives the files, and words for what they hold. */
export async function saveFile(
  app: App,
  name: string,
  write: (output: string, job: Job) => Promise<{ files: string[]; what: string }>,
): Promise<void> {
  const { platform, overlays } = app;
  const output = await platform.chooseTarget(name);
  const written = output && (await app.attempt(new Job('Exporting'), (job) => write(output, job)));
  if (!written) return;
  const handOver = (): Promise<void> => platform.handOver(written.files);
  overlays.say(
    `Wrote ${written.what} to ${fileName(output)}`,
    platform.desktop ? { label: 'Show in folder', run: handOver } : undefined,
  );
  if (!platform.desktop) await handOver();
}
