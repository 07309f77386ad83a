/** Times whole `tisp extract` processes on generated pages. `npm run bench` prints the table in docs/figures.md. */

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const SAMPLE = join(ROOT, 'resources/sample-site');
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

/** Copies of the sample pages, each with its own address, name and register number. */
function writeSite(folder, count) {
  const pages = readdirSync(SAMPLE).flatMap((name) =>
    name.endsWith('.html') ? readFileSync(join(SAMPLE, name), 'utf8') : [],
  );
  for (let n = 0; n < count; n++) {
    const html = pages[n % pages.length]
      .replace('/lights/', `/lights/${n}/`)
      .replace('<h1>', `<h1>${n} `)
      .replace(/>0\d{3}</, `>0${n}<`);
    writeFileSync(join(folder, `${n}.html`), html);
  }
}

function writeTable(folder, count) {
  const row = (_, n) => `<tr><td>${n}<td>Light ${n}<td>2031-01-${10 + (n % 19)}<td>${(n * 1.5).toFixed(2)}`;
  writeFileSync(
    join(folder, 'table.html'),
    `<table><tr><th>Id<th>Name<th>Day<th>Cost${Array.from({ length: count }, row).join('\n')}`,
  );
}

const JOBS = [
  ['pages', writeSite, 1000],
  ['pages', writeSite, 10_000],
  ['rows in one table', writeTable, 20_000],
  ['rows in one table', writeTable, 200_000],
];

const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
try {
  console.log('| Input, to xlsx | Seconds | Peak memory (MB) |\n| --- | --- | --- |');
  for (const [index, [unit, write, count]] of JOBS.entries()) {
    const folder = join(scratch, String(index));
    mkdirSync(folder);
    write(folder, count);
    const command = [
      '--import',
      REPORT_MEMORY,
      join(ROOT, 'dist/src-main/cli/main.js'),
      'extract',
      folder,
      '-o',
      `${folder}.xlsx`,
    ];
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    if (status !== 0 || !stderr.includes(`${count.toLocaleString('en-US')} rows`))
      throw new Error(`The rows did not come out:\n${stderr}`);
    console.log(`| ${count.toLocaleString('en-US')} ${unit} | ${seconds} | ${Math.round(Number(stdout) / 1024)} |`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
