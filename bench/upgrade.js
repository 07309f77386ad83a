/**
 * `npm run bench:upgrade -- CORPUS BUILT_CHECKOUT` makes a project of each site with version 0.1.0, and gives it later
 * pages in both versions. It counts the cells of those pages that this version fills as that one does.
 */

import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mean, sum, tally } from '../dist/src-engine/base/collections.js';
import { Engine } from '../dist/src-engine/index.js';
import { sitesOf } from './corpus-sites.js';
import { printHeader, printRow } from './measure.js';

/** Of this many pages of a site, every third comes later. */
const PAGES = 30;
const NOT_VALUES = new Set(['_dataset', '_links', 'Page', 'Row']);

const [corpus, checkout] = process.argv.slice(2);
if (!checkout) throw new Error('Name the folder of the corpus, and a built checkout of version 0.1.0.');
const earlier = await import(pathToFileURL(resolve(checkout, 'dist/src-engine/index.js')));
const engines = { then: new earlier.Engine({ jobs: 1 }), now: new Engine({ jobs: 1 }) };

function cellsOf(file, pages) {
  const rows = readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const cells = rows.flatMap((row) => {
    const page = Object.values(row).find((value) => pages.includes(value));
    const own = Object.entries(row).filter(
      ([name, value]) => page && value !== null && value !== page && !NOT_VALUES.has(name),
    );
    return own.map(([name, value]) => [row._dataset, page, name, String(value).replace(/\s/g, '')].join('\n'));
  });
  return [...tally(cells)];
}

function shareKept(then, now, pages) {
  const [wanted, given] = [cellsOf(then, pages), new Map(cellsOf(now, pages))];
  const all = sum(wanted, ([, count]) => count);
  return all === 0 ? 1 : sum(wanted, ([cell, count]) => Math.min(count, given.get(cell) ?? 0)) / all;
}

async function measure({ folder }, scratch) {
  const at = (name) => join(scratch, name);
  const names = readdirSync(join(folder, 'pages')).sort().slice(0, PAGES);
  const later = names.filter((_, number) => number % 3 === 2);
  for (const part of ['first', 'later']) mkdirSync(at(part));
  for (const name of names)
    copyFileSync(join(folder, 'pages', name), join(at(later.includes(name) ? 'later' : 'first'), name));
  await engines.then.run('new', { project: at('then.tisp'), sources: [at('first')] });
  await engines.then.run('exportPatterns', { project: at('then.tisp'), output: at('patterns.json') });
  copyFileSync(at('then.tisp'), at('now.tisp'));
  for (const [version, engine] of Object.entries(engines)) {
    const [project, sources] = [at(`${version}.tisp`), [at('later')]];
    await engine.run('export', { project, output: at(`${version}-stored.jsonl`) });
    await engine.run('add', { project, sources });
    await engine.run('export', { project, output: at(`${version}-added.jsonl`) });
    await engine.run('extract', { sources, patterns: at('patterns.json'), output: at(`${version}-file.jsonl`) });
  }
  return {
    same: readFileSync(at('then-stored.jsonl')).equals(readFileSync(at('now-stored.jsonl'))),
    stored: shareKept(at('then-stored.jsonl'), at('now-stored.jsonl'), names),
    added: shareKept(at('then-added.jsonl'), at('now-added.jsonl'), later),
    file: shareKept(at('then-file.jsonl'), at('now-file.jsonl'), later),
  };
}

function printResults(name, results) {
  const shares = ['stored', 'added', 'file'].map((key) => mean(results, (one) => one[key]).toFixed(3));
  printRow(name, `${results.filter(({ same }) => same).length} of ${results.length}`, ...shares);
}

printHeader('Sites', 'Export is the same', 'Stored pages', 'Later pages', 'By its patterns file');
const results = [];
for (const site of sitesOf(corpus)) {
  const scratch = mkdtempSync(join(tmpdir(), 'tisp-upgrade-'));
  results.push({ ...site, ...(await measure(site, scratch).finally(() => rmSync(scratch, { recursive: true }))) });
  if (!site.check) printResults(site.name, results.slice(-1));
}
for (const [name, check] of Object.entries({ 'Working set': false, 'Check set': true }))
  printResults(
    name,
    results.filter((one) => one.check === check),
  );
for (const engine of Object.values(engines)) await engine.close();
