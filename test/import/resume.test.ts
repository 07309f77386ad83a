/** An import that is interrupted goes on where it stopped. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeSite } from '../../bench/site.js';
import { interruptedImport } from '../../src-engine/import/import-journal.ts';
import { CLI, commandsOf, engine, exported, fresh, tisp } from '../harness.ts';

const [first, later] = [writeSite(fresh('boats'), 20), writeSite(fresh('boats'), 1200, { from: 20, later: true })];
let unbroken;

async function begun() {
  const site = commandsOf(fresh('boats.tisp'));
  await site.run('new', { sources: [first] });
  return site;
}

const stateOf = async ({ project, run }) => ({
  rows: await exported(project, { includePending: true }),
  adjustments: (await run('adjustments')).map(({ summary, pages, status }) => [summary, pages, status]),
});

function cancelled(run, sources) {
  const cancel = new AbortController();
  const onProgress = ({ stage, done }) => stage === 'reading' && done >= 500 && cancel.abort();
  return expect(run('add', { sources }, { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    code: 'cancelled',
  });
}

beforeAll(async () => {
  const site = await begun();
  await site.run('add', { sources: [later] });
  unbroken = await stateOf(site);
});

test('after a cancel the project is as it was, and the next run reads only the rest', async () => {
  const site = await begun();
  const before = await stateOf(site);
  await cancelled(site.run, [later]);
  expect(await stateOf(site)).toEqual(before);
  expect(tisp(['status', site.project]).stderr).toContain('was interrupted');
  const { imported } = await site.run('add', { sources: [later] });
  expect(imported.resumed).toBeGreaterThanOrEqual(500 - 128);
  expect(await stateOf(site)).toEqual(unbroken);
  expect(existsSync(`${site.project}-import`)).toBe(false);
});

test('a first import that is killed goes on too', async () => {
  const [project, whole] = [fresh('boats.tisp'), fresh('boats.tisp')];
  const child = spawn(process.execPath, [CLI, 'new', project, later], { stdio: 'ignore' });
  await expect.poll(() => interruptedImport(project), { interval: 10, timeout: 60_000 }).not.toBeNull();
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(tisp(['new', project, later]).status).toBe(0);
  await engine.run('new', { project: whole, sources: [later] });
  expect(await exported(project)).toEqual(await exported(whole));
});

test('pages that have changed meanwhile are read anew', async () => {
  const [site, own] = [await begun(), writeSite(fresh('boats'), 800, { from: 20 })];
  await cancelled(site.run, [own]);
  const file = join(own, '20.html');
  writeFileSync(file, readFileSync(file, 'utf8').replace('B-20', 'B-new'));
  expect((await site.run('add', { sources: [own] })).imported.resumed).toBe(0);
  expect(JSON.stringify(await exported(site.project))).toContain('B-new');
});

test("someone's file of the journal's name is left alone", async () => {
  const site = await begun();
  writeFileSync(`${site.project}-import`, 'My notes');
  await site.run('add', { sources: [later] });
  expect([await stateOf(site), readFileSync(`${site.project}-import`, 'utf8')]).toEqual([unbroken, 'My notes']);
});
