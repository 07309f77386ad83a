/** `npm run bench:stages -- CORPUS` prints the CPU time of each stage of reading three sites, beside its budget. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { printHeader, printRow, timeCommand } from './measure.js';

/** The sites on which the engine is timed against `pandas.read_html`. */
const SITES = ['swde-camera-beachaudio', 'swde-camera-buy', 'factbook-2013'];
/** In CPU seconds. On two cores, their sum is twice the speed of `pandas.read_html`. */
const BUDGET = {
  Parse: 2.5,
  'Style and flatten': 2,
  'Pack and unpack': 0.5,
  'Lift grids': 1,
  Learn: 5,
  'Match tables': 1,
  'Read text': 1.5,
  Interpret: 0.5,
};
const BUDGET_OF_THE_REST = 4;

const [corpus] = process.argv.slice(2);
if (!corpus) throw new Error('Name the folder of the corpus.');
const folders = SITES.map((site) => join(corpus, 'sites', site, 'pages'));
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// Each site has a process of its own, since compiling the engine's code is a third of the work.
const timings = folders.map((folder) =>
  JSON.parse(execFileSync(process.execPath, [join(import.meta.dirname, 'stages/time-site.js'), folder])),
);
const commands = folders.map((folder) => timeCommand(['extract', folder, '--format', 'pairs'], 'Read'));

printHeader('Stage', 'CPU seconds', 'Budget');
for (const [stage, budget] of Object.entries(BUDGET))
  printRow(stage, total(timings.map((seconds) => seconds[stage])).toFixed(1), budget);
const whole = total(commands.map(({ cpu }) => cpu));
const rest = whole - total(timings.flatMap(Object.values));
printRow('The rest: start-up, threads, storing, export', rest.toFixed(1), BUDGET_OF_THE_REST);
printRow('`tisp extract`', whole.toFixed(1), total(Object.values(BUDGET)) + BUDGET_OF_THE_REST);
