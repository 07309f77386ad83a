/** What a person waits for in a project of 100,000 pages, by the calls that the window makes. */

import { existsSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../dist/src-engine/index.js';
import { count, printHeader, printRow } from './measure.js';
import { writeSite } from './site.js';

const PAGES = Number(process.env.PAGES ?? 100_000);
const LATER = PAGES / 10;
const ROWS_ON_SCREEN = 64;

const since = (start) => `${((performance.now() - start) / 1000).toFixed(2)} s`;

export async function timed(name, work) {
  const start = performance.now();
  const result = await work();
  printRow(name, since(start));
  return result;
}

/** A new engine knows nothing that is not in the project's file. Touching that makes it check the checksums again. */
export async function withEngine(project, work) {
  if (existsSync(project)) utimesSync(project, new Date(), new Date());
  const engine = new Engine();
  const run = (name, input, hooks) => engine.run(name, { project, ...input }, { ...hooks, windowed: true });
  return work(run).finally(() => engine.close());
}

async function importAll(run, scratch) {
  const sources = [writeSite(join(scratch, 'first'), PAGES - LATER)];
  const later = [writeSite(join(scratch, 'later'), LATER, { from: PAGES - LATER, later: true })];
  let start = performance.now();
  function onProgress({ rows }) {
    if (!rows?.length || !start) return;
    printRow('The first provisional rows of an import', since(start));
    start = undefined;
  }
  await timed(`Importing ${count(PAGES - LATER)} pages`, () => run('new', { sources }, { onProgress }));
  await timed(`Adding ${count(LATER)} pages that have a new label`, () => run('add', { sources: later }));
}

async function look(run) {
  async function screen({ datasets: [{ id, columns, rows }] }, share) {
    const from = Math.floor(share * (rows - ROWS_ON_SCREEN));
    const ids = columns.flatMap((column) => (column.hidden ? [] : column.id));
    const shown = await run('rows', { dataset: id, from, count: ROWS_ON_SCREEN, columns: ids });
    if (rows !== PAGES || shown.rows.length !== ROWS_ON_SCREEN) throw new Error('Rows are missing.');
    return JSON.stringify(shown.rows);
  }
  const overview = await timed('Opening', () => run('overview'));
  await timed('The first screen of the grid', () => screen(overview, 0));
  const before = await timed('The last screen', () => screen(overview, 1));
  const { id } = (await run('adjustments')).find(({ kind }) => kind === 'label-added');
  await timed('Approving the label, and the screen that shows it', async () => {
    await run('approve', { ids: [id] });
    if ((await screen(await run('overview'), 1)) === before) throw new Error('The new column did not appear.');
  });
  const idOf = (name) => overview.datasets[0].columns.find((column) => column.name === name).id;
  const decide = (name, input) => run(name, input).then(async () => screen(await run('overview'), 1));
  await timed('Choosing a type, and the screen', () =>
    decide('retypeColumn', { column: idOf('Crew'), readAs: 'text' }),
  );
  await timed('Merging in a column that 15% of the pages fill, and the screen', () =>
    decide('mergeColumns', { columns: [idOf('Former name')], into: idOf('Wood') }),
  );
}

export async function project(scratch) {
  const file = join(scratch, 'boats.tisp');
  printHeader(`A project of ${count(PAGES)} pages`, 'Takes');
  await withEngine(file, (run) => importAll(run, scratch));
  await withEngine(file, look);
  printRow('The file', `${Math.round(statSync(file).size / 2 ** 20)} MB`);
}
