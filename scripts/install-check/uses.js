/** What must work in a project that has installed the package. Each function takes that project's folder. */

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
/** Only to catch a hang. */
const timeout = 120_000;

const commandIn = (project) => join(project, 'node_modules/.bin/tisp');
const sampleIn = (project) => join(project, 'node_modules/tisp/resources/sample-site');
const samplePages = (project) => readdirSync(sampleIn(project)).filter((name) => name.endsWith('.html'));

function extract(project) {
  const tisp = (...args) =>
    execFileSync(commandIn(project), ['extract', sampleIn(project), ...args], { cwd: project, stdio: 'pipe', timeout });
  const rows = String(tisp('--format', 'jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.deepEqual(new Set(rows.map(({ Page }) => Page)), new Set(samplePages(project)));
  assert.equal(rows.find(({ Page }) => Page === 'amber-shoal.html').District, 'Eastern Sands');
  for (const [file, start] of Object.entries({ 'out.xlsx': 'PK', 'out.sqlite': 'SQLite format 3' })) {
    tisp('-o', file);
    assert.equal(readFileSync(join(project, file), 'latin1').slice(0, start.length), start);
  }
}

async function fetchText(url, options) {
  const response = await fetch(url, options);
  assert.equal(response.status, 200, `${url} answered with ${response.status}.`);
  return response.text();
}

async function useWindow(url, pages) {
  const html = await fetchText(url);
  const assets = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  assert.ok(
    assets.some((path) => path.endsWith('.js')),
    'The page names no script.',
  );
  for (const path of [...assets, 'preview.html']) assert.notEqual(await fetchText(new URL(path, url)), '');

  async function call(name, input) {
    const request = {
      method: 'POST',
      headers: { Origin: url.origin },
      body: JSON.stringify({ id: name, name, input }),
    };
    const reply = JSON.parse((await fetchText(new URL('call', url), request)).trim().split('\n').at(-1));
    assert.equal(reply.error, undefined);
    return reply.result;
  }
  const { samples } = await call('home', {});
  const { project } = await call('createProject', { sources: [samples.first] });
  assert.equal((await call('status', { project })).pages, pages);
}

async function serve(project) {
  const env = { ...process.env, TISP_HOME: join(project, 'home') };
  const server = spawn(commandIn(project), ['serve'], { cwd: project, env, timeout });
  let said = '';
  server.stderr.on('data', (text) => (said += text));
  const closed = once(server, 'close');
  try {
    const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert.ok(address, `tisp serve printed no address. ${said}`);
    await useWindow(new URL(address), samplePages(project).length);
  } finally {
    server.kill('SIGINT');
  }
  assert.deepEqual(await closed, [0, null]);
}

/** The compiler is the checkout's, but it finds types only in the project. It checks the package's declarations too. */
function library(project) {
  const files = ['right.ts', 'wrong.ts'];
  for (const file of files) copyFileSync(join(import.meta.dirname, file), join(project, file));
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--lib', 'es2023'];
  const { stdout } = spawnSync(process.execPath, [TSC, ...flags, ...files], { cwd: project, encoding: 'utf8' });
  const refused = [...stdout.matchAll(/^(?:(.+)\((\d+),\d+\): )?error /gm)].map(([, file, line]) => `${file}:${line}`);
  const marked = readFileSync(join(project, 'wrong.ts'), 'utf8')
    .split('\n')
    .flatMap((line, at) => (line.includes('// wrong:') ? `wrong.ts:${at + 1}` : []));
  assert.deepEqual(refused, marked, `Only ${marked.join(', ')} should fail, and all of them. tsc said:\n${stdout}`);

  const printed = execFileSync(process.execPath, ['right.js', sampleIn(project)], { cwd: project, timeout });
  const pages = samplePages(project).length;
  assert.deepEqual(JSON.parse(printed), { pages, rows: pages, progress: true, failure: 'source-missing' });
}

export const USES = { 'tisp extract': extract, 'tisp serve': serve, 'the typed library': library };
