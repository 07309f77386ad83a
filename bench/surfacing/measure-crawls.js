/** Crawls sites on loopback with the real command, and counts the records that reach its export. */

import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI, count, printHeader, printRow } from '../measure.js';
import { boatyard, catalogue, nursery } from './designs.js';
import { startSite } from './form-site.js';

const SITES = { 'Menus only': nursery, 'Keywords only': catalogue, 'Five mixed inputs': boatyard };

/** The `report` of `tisp surface`, and the share of the `codes` that the best column of any exported dataset has. */
export async function crawl(url, codes, flags = []) {
  const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
  const [project, output] = [join(scratch, 'site.tisp'), join(scratch, 'site.jsonl')];
  const tisp = (...args) =>
    promisify(execFile)(process.execPath, [CLI, ...args], { env: { ...process.env, TISP_HOME: scratch } });
  try {
    const start = performance.now();
    const report = JSON.parse(
      (await tisp('surface', url, project, '--yes', '--delay', '0', '--json', ...flags)).stdout,
    );
    const seconds = Math.round((performance.now() - start) / 1000);
    await tisp('export', project, '-o', output);
    const [wanted, columns] = [new Set(codes), new Map()];
    for (const line of readFileSync(output, 'utf8').split('\n').filter(Boolean)) {
      const row = JSON.parse(line);
      for (const [name, value] of Object.entries(row)) {
        const key = `${row._dataset}\n${name}`;
        if (wanted.has(value))
          columns
            .set(key, columns.get(key) ?? [])
            .get(key)
            .push(value);
      }
    }
    const [best = []] = [...columns.values()].sort((a, b) => new Set(b).size - new Set(a).size);
    return { report, seconds, coverage: new Set(best).size / codes.length, doubles: best.length - new Set(best).size };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Submissions and pages of results are counted by the site. */
export async function measureCrawls(sizes = [1250, 5000], sites = SITES) {
  printHeader(
    'Site',
    'Records',
    'Exported',
    'Twice',
    'Submissions',
    'For each record',
    'With further pages',
    'All requests',
    'Seconds',
  );
  for (const [name, design] of Object.entries(sites)) {
    for (const size of sizes) {
      const site = await startSite(design(size));
      const { coverage, doubles, seconds } = await crawl(
        site.url,
        site.records.map(({ code }) => code),
      ).finally(site.close);
      const { length } = site.submissions();
      printRow(
        name,
        count(size),
        coverage.toFixed(3),
        doubles,
        count(length),
        (length / size).toFixed(2),
        count(site.resultPages()),
        count(site.log.length),
        seconds,
      );
    }
  }
}
