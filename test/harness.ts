/** Real folders, a real engine with its threads, and small ways to write pages. */

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { Engine } from '../src-engine/index.ts';
import { loadPage } from '../src-engine/extract/load-page.ts';
import { openHtml } from '../src-engine/html/open-html.ts';
import { Database } from '../src-engine/project/database.ts';

export const ROOT = join(import.meta.dirname, '..');
export const SAMPLE = join(ROOT, 'resources/sample-site');
export const SAMPLE_LATER = join(ROOT, 'resources/sample-site-later');
export const CLI = join(ROOT, 'dist/tisp/tisp.js');

export const engine = new Engine({ jobs: 2 });
const scratch = mkdtempSync(join(tmpdir(), 'tisp-test-'));
afterAll(async () => {
  await engine.close();
  rmSync(scratch, { recursive: true });
});

/** A path that nothing has used, in a folder of its own. */
export const fresh = (name) => join(mkdtempSync(join(scratch, 'tmp-')), name);

/** A folder of files. A list is saved as 1.html, 2.html and so on. */
export function folder(files, path = fresh('pages')) {
  const entries = Array.isArray(files) ? files.map((html, at) => [`${at + 1}.html`, html]) : Object.entries(files);
  mkdirSync(path, { recursive: true });
  for (const [name, content] of entries) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

export const fileOf = (name, content) => join(folder({ [name]: content }), name);

/** Rows such as `Kiln | North`. A cell may start with `#` for `th`, and with `2>` or `2v` to span columns or rows. */
export function table(...rows) {
  const cell = (written) => {
    const [, th, columns, down, content] = /^(#?)(?:(\d+)>)?(?:(\d+)v )?(.*)$/s.exec(written.trim());
    const tag = th ? 'th' : 'td';
    return `<${tag}${columns ? ` colspan="${columns}"` : ''}${down ? ` rowspan="${down}"` : ''}>${content.trim()}</${tag}>`;
  };
  const written = rows.flat().filter(Boolean);
  return `<table>${written.map((row) => `<tr>${row.split('|').map(cell).join('')}</tr>`).join('')}</table>`;
}

export const pageOf = (html) => loadPage(openHtml(Buffer.from(html), 'utf-8'));

/** What a command writes to its stream, and its result. */
export async function streamed(command, input) {
  const stream = new PassThrough();
  const output = text(stream);
  const result = await engine.run(command, input, { stream }).finally(() => stream.end());
  return { ...result, text: await output };
}

const parseLines = (lines) =>
  lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export function byDataset(lines) {
  const datasets = {};
  for (const { _dataset, ...row } of parseLines(lines)) (datasets[_dataset] ??= []).push(row);
  return datasets;
}

export async function pairsOf(pages, options = {}) {
  return parseLines((await streamed('extract', { sources: [folder(pages)], format: 'pairs', ...options })).text);
}

/** The pairs of one page as `Outer > Label [row] = value`. */
export async function factsOf(pages, page = 1) {
  return (await pairsOf(pages))
    .filter((pair) => pair.page === `${page}.html`)
    .map(({ label, row, value }) => `${label.join(' > ')}${row ? ` [${row.join(', ')}]` : ''} = ${value}`);
}

/** Typed rows by the name of their dataset. */
export async function datasetsOf(pages, options = {}) {
  return byDataset((await streamed('extract', { sources: [folder(pages)], format: 'jsonl', ...options })).text);
}

export async function exported(project, options = {}) {
  return byDataset((await streamed('export', { project, format: 'jsonl', ...options })).text);
}

/** The values of the first column with this name, in any dataset. */
export function column(datasets, name) {
  return Object.values(datasets)
    .find(([row]) => name in row)
    ?.map((row) => row[name]);
}

export async function projectOf(pages, options = {}) {
  const project = fresh('site.tisp');
  await engine.run('new', { project, sources: [folder(pages)], ...options });
  return project;
}

export async function query(file, sql) {
  const db = await Database.open(file, 'existing');
  return db.all(sql).finally(() => db.close());
}

export function tisp(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', ...options });
}

/** A project's commands, without its path each time. `ids` finds a dataset, and a column in it, by their names. */
export function commandsOf(project) {
  const run = (name, input = {}, hooks = {}) => engine.run(name, { project, ...input }, hooks);
  async function ids(columnName) {
    const { datasets } = await run('overview');
    const dataset = datasets.find(({ columns }) => columns.some(({ name }) => name === columnName));
    return { dataset: dataset.id, column: dataset.columns.find(({ name }) => name === columnName).id };
  }
  /** What the grid shows, in the form of `exported`. */
  async function grid(view = undefined) {
    const shown = {};
    for (const { id, name, columns, hidden } of (await run('overview')).datasets) {
      const visible = columns.filter((one) => !one.hidden);
      const { rows } = await run('rows', {
        dataset: id,
        view,
        from: 0,
        count: 1000,
        columns: visible.map((one) => one.id),
      });
      const named = ({ cells }) => Object.fromEntries(visible.map((one, at) => [one.name, [cells[at]].flat()[0]]));
      if (!hidden) shown[name] = rows.map(named);
    }
    return shown;
  }
  /** The arguments of a click on some words, as the window gives them: by the number that the preview gives the element. */
  async function click(words, offset = 0, page = 0) {
    const { JSDOM } = await import('jsdom');
    const { content } = (await run('pages', { from: page, count: 1 })).pages[0];
    const { document, NodeFilter } = new JSDOM((await run('page', { content })).html).window;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const element = Number(texts.currentNode.parentElement.closest('[data-tisp-at]').dataset.tispAt);
    return { content, element, text: texts.currentNode.data, offset };
  }
  /** Makes a column of the text that a click on some words means. */
  async function pick(words, column) {
    const { page, value, at } = await run('pointAt', await click(words));
    return run('teach', { column, examples: [{ page, value, at }] });
  }
  return { project, run, ids, grid, click, pick, add: (pages) => run('add', { sources: [folder(pages)] }) };
}

/** The commands of a project that has one dataset, `file`. */
export async function fromCsv(content) {
  const site = commandsOf(fresh('file.tisp'));
  await site.run('import', { files: [fileOf('file.csv', content)] });
  return site;
}
