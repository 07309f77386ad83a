/** Imports all of `wikipedia/` as one project, indexes it, and times searches over it. */

import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine } from '../../dist/src-engine/index.js';
import { count, printHeader, printRow, timeCommand } from '../measure.js';
import { readLines } from './corpus.js';

/** Beside the corpus's own queries: the commonest words, and some that ask for a cell. */
const HARD_QUERIES = [
  'the',
  'name',
  '1',
  'year title role notes',
  'united states gold',
  'germany total',
  'date opponent result 2008 w l',
];

async function timeSearches(corpus, library) {
  const queries = [
    ...readLines(corpus, 'table-search/queries.txt').map((line) => line.replace(/^\d+\s+/, '')),
    ...HARD_QUERIES,
  ];
  const engine = new Engine();
  const times = [];
  for (const words of queries) {
    const start = performance.now();
    await engine.run('search', { library, words });
    times.push(performance.now() - start);
  }
  await engine.close();
  const whole = queries
    .slice(-10)
    .map((words) => 1000 * timeCommand(['search', words, '--library', library], '').seconds);
  const bare = queries.slice(-10).map(() => 1000 * timeCommand(['--version'], '').seconds);
  const row = (name, all) => {
    const sorted = all.toSorted((a, b) => a - b);
    printRow(name, all.length, ...[0.5, 0.95, 1].map((part) => Math.round(sorted[Math.ceil(part * all.length) - 1])));
  };
  printHeader('Milliseconds', 'Runs', 'Median', '95th percentile', 'Slowest');
  row('A search, as the window asks it', times);
  row('`tisp search`, as a whole process', whole);
  row('`tisp --version`', bare);
}

export async function measureLibrary(corpus) {
  const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
  const [project, library] = [join(scratch, 'wikipedia.tisp'), join(scratch, 'library.sqlite')];
  try {
    printHeader('Step', 'Seconds', 'Memory (MB)', 'File (MB)');
    const step = (name, args, file) => {
      const { seconds, megabytes } = timeCommand(args, '');
      printRow(name, Math.round(seconds), count(megabytes), Math.round(statSync(file).size / 2 ** 20));
    };
    step('`tisp new`', ['new', project, join(corpus, 'wikipedia/page')], project);
    step('`tisp library add`', ['library', 'add', project, '--library', library], library);
    await timeSearches(corpus, library);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
