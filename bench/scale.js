/** How the time and memory of `tisp extract` grow with its input. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, printHeader, printRow, timeCommand } from './measure.js';
import { writeSite } from './site.js';

function writeTable(folder, rows) {
  const row = (_, n) => `<tr><td>${n}<td>Light ${n}<td>2031-01-${10 + (n % 19)}<td>${(n * 1.5).toFixed(2)}`;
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
export const table = (scratch) => growth(scratch, 'Rows in one table', writeTable, [20_000, 200_000]);
