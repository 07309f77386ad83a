/** Times `tisp extract` on every fourth page below a folder, and on all of them. `node bench/folder.js FOLDER`. */

import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { count, printHeader, printRow, timeCommand } from './measure.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder that has pages in it.');
const files = readdirSync(folder, { recursive: true })
  .filter((name) => /\.html?$/i.test(name))
  .sort()
  .map((name) => resolve(folder, name));

const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
try {
  printHeader('Pages, to SQLite', 'MB', 'Seconds', 'Peak memory (MB)');
  for (const step of [4, 1]) {
    const [some, links] = [files.filter((_, at) => at % step === 0), join(scratch, String(step))];
    mkdirSync(links);
    some.forEach((file, at) => symlinkSync(file, join(links, `${at}.html`)));
    const bytes = some.reduce((total, file) => total + statSync(file).size, 0);
    const { seconds, megabytes } = timeCommand(['extract', links, '-o', `${links}.sqlite`], 'Wrote');
    printRow(count(some.length), Math.round(bytes / 1e6), seconds.toFixed(1), megabytes);
  }
  const [some, project] = [join(scratch, '4'), join(scratch, 'some.tisp')];
  timeCommand(['new', project, some], 'Read');
  const bytes = readdirSync(some).reduce((total, name) => total + statSync(join(some, name)).size, 0);
  console.log(
    `\nA project of every fourth page is ${Math.round((100 * statSync(project).size) / bytes)}% of their size.`,
  );
} finally {
  rmSync(scratch, { recursive: true });
}
