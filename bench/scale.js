/** How the time and memory of `tisp extract` grow with its input. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, printHeader, printRow, timeCommand } from './measure.js';
import { heavyPage, writeSite } from './site.js';

function writeTable(folder, rows) {
  const row = (_, n) =>
    `<tr><td>${n}</td><td>Light ${n}</td><td>2031-01-${10 + (n % 19)}</td><td>${(n * 1.5).toFixed(2)}</td></tr>`;
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'table.html'),
    `<table><tr><th>Id<th>Name<th>Day<th>Cost${Array.from({ length: rows }, row).join('\n')}`,
  );
}

function growth(scratch, unit, write, sizes) {
  printHeader(`${unit}, to xlsx`, 'Seconds', 'Times the first', 'Peak memory (MB)');
  let first;
  for (const size of sizes) {
    const folder = join(scratch, 'input');
    write(folder, size);
    const { seconds, megabytes } = timeCommand(['extract', folder, '-o', `${folder}.xlsx`], `${count(size)} rows`);
    printRow(count(size), seconds.toFixed(1), (seconds / (first ??= seconds)).toFixed(1), megabytes);
    rmSync(folder, { recursive: true });
  }
}

export const pages = (scratch) => growth(scratch, 'Pages', writeSite, [10_000, 100_000]);
export const table = (scratch) => growth(scratch, 'Rows in one table', writeTable, [20_000, 200_000, 560_000]);
export const million = (scratch) => growth(scratch, 'Pages', writeSite, [1_000_000]);

export function heavy(scratch) {
  growth(scratch, 'Pages of 55 kB', (folder, size) => writeSite(folder, size, { write: heavyPage }), [10_000, 100_000]);
}

export function sample(scratch) {
  const pages = join(import.meta.dirname, '../resources/sample-site');
  const median = (...args) =>
    Array.from({ length: 9 }, () => timeCommand(...args).seconds)
      .sort()[4]
      .toFixed(2);
  printHeader('Command', 'Seconds');
  printRow('`tisp --version`', median(['--version'], ''));
  printRow('The sample site to xlsx', median(['extract', pages, '-o', join(scratch, 'sample.xlsx')], '40 rows'));
}
