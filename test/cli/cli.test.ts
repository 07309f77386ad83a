import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { ProgressBar } from '../../src-main/cli/terminal.ts';
import { CLI, engine, folder, fresh, projectOf, query, ROOT, SAMPLE, SAMPLE_LATER, table, tisp } from '../harness.ts';

const PAGES = ['Tern', 'Skua'].map((name) => table(`Boat | ${name}`, `Hull | ${name} oak`));
const json = (...args) => JSON.parse(tisp([...args, '--json']).stdout);

test('the main job writes a workbook, with data and talk kept apart', () => {
  const output = fresh('sample.xlsx');
  const { status, stdout, stderr } = tisp(['extract', SAMPLE, '-o', output]);
  expect([status, stdout, existsSync(output)]).toEqual([0, '', true]);
  expect(stderr).toMatch(/^Read 40 pages\.\nWrote .*\n {2}Northmere Light Register: 40 rows/);
});

test('pairs are JSON lines in Wang notation', () => {
  const [first] = tisp(['extract', folder(PAGES), '--format', 'pairs']).stdout.split('\n');
  expect(first).toBe(
    '{"page":"1.html","dataset":"Records","label":["Boat"],"value":"Tern","links":[],"path":"/html/body/table[1]/tbody[1]/tr[1]/td[2]"}',
  );
});

test('with no output, a preview, in which nothing can steer the terminal', () => {
  const { stdout } = tisp([
    'extract',
    folder({ 'a\x1b[2J.html': PAGES[0], 'b.html': PAGES[1].replace('Skua', 'Sk\x1b\x9bua') }),
  ]);
  expect(stdout).toMatch(/^Records: 2 rows, 3 columns\n {2}Page +Boat +Hull\n/);
  expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
});

test('a project from start to end', () => {
  const project = fresh('lights.tisp');
  expect(tisp(['new', project, SAMPLE]).stderr).toContain('Nothing to review');
  expect(tisp(['add', project, SAMPLE_LATER]).stderr).toContain('11 new, 1 changed');
  expect(json('status', project).pages).toBe(51);
  const { id, ...adjustment } = json('adjustments', project).find(({ label }) => label === 'Heritage listing');
  expect(adjustment).toMatchObject({ kind: 'label-added', status: 'pending', pages: 1 });
  expect(tisp(['export', project, '--format', 'csv']).stderr).toMatch(/Left out: \d+ values waiting for review/);

  expect(tisp(['approve', project, String(id)]).stdout).toContain('Pattern version 3');
  expect(tisp(['reject', project, '--all']).stdout).toContain('Nothing to review');
  expect(tisp(['export', project, '--format', 'csv']).stdout).toContain('Heritage listing');
  expect(tisp(['patterns', project]).stdout).toContain('(<tr><td>Heritage listing');
  expect(tisp(['revert', project, '1']).status).toBe(0);
  expect(tisp(['export', project, '--format', 'csv']).stdout).not.toContain('Heritage listing');
  expect(json('history', project)).toEqual(
    [1, 2, 3, 4, 5].map((version) =>
      expect.objectContaining({ version, at: expect.any(String), summary: expect.any(String) }),
    ),
  );
});

describe('bad input gets a message that names the file and the cause', () => {
  const file = (name, content) => join(folder({ [name]: content }), name);
  async function changedProject(change) {
    const project = await projectOf(PAGES);
    await change(project);
    return ['status', project];
  }

  test.each([
    ['a missing path', () => ['extract', SAMPLE, fresh('gone')], /gone: there is no such file or folder/],
    ['an empty folder', () => ['extract', folder({}, fresh('bare'))], /bare: there are no saved web pages in it/],
    ['a binary file', () => ['extract', file('scan.pdf', '%PDF-1.7\0')], /scan.pdf: it is a binary file/],
    [
      'a broken zip',
      () => ['extract', file('cut.zip', 'PK\x03\x04 and no more')],
      /cut.zip: it is not a whole zip archive/,
    ],
    ['a missing project', () => ['status', fresh('gone.tisp')], /gone.tisp: there is no such file/],
    [
      'text as a project',
      () => ['status', file('notes.tisp', 'not a database, '.repeat(20))],
      /notes.tisp is not a TISP project/,
    ],
    ['an empty file as a project', () => ['add', file('empty.tisp', ''), SAMPLE], /empty.tisp is not a TISP project/],
    ['a folder as a project', () => ['export', SAMPLE], /sample-site is not a TISP project/],
    [
      "another program's database",
      () => changedProject((project) => query(project, 'PRAGMA application_id = 7')),
      /site.tisp is not a TISP project/,
    ],
    [
      'a newer format',
      () => changedProject((project) => query(project, 'PRAGMA user_version = 99')),
      /site.tisp was made by a newer version/,
    ],
    [
      'a project cut short',
      () => changedProject((project) => writeFileSync(project, readFileSync(project).subarray(0, 6000))),
      /site.tisp: the file is damaged/,
    ],
    ['a project that exists', async () => ['new', await projectOf(PAGES), SAMPLE], /site.tisp exists already/],
  ])('%s', async (_, argumentsOf, message) => {
    const { status, stdout, stderr } = tisp(await argumentsOf());
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at |Error/);
  });

  test('skipped pages are counted and listed, and the rest are read', () => {
    const { status, stderr } = tisp([
      'extract',
      folder({ 'a.html': PAGES[0], 'b.html': '', 'c.html': Buffer.from('<p>caf\xe9', 'latin1') }),
    ]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/Skipped 1 file:\n {2}.*b.html: it is empty/);
    expect(stderr).toMatch(/1 page did not decode.*--encoding.*\n {2}c.html/);
    expect(stderr).toMatch(/hidden column "Other text": 4 characters on 1 page, such as "caf." \(c.html\)/);
  });
});

test.each([
  [[]],
  [['extract']],
  [['extract', SAMPLE, '--format', 'pdf']],
  [['extract', SAMPLE, '--format', 'xlsx']],
  [['extract', SAMPLE, '-o', 'out.pdf']],
  [['extract', SAMPLE, '--jobs', '0']],
  [['extract', SAMPLE, '--encoding', 'klingon']],
  [['approve', 'lights.tisp']],
  [['revert', 'lights.tisp', 'first']],
])('wrong usage exits with 2: %j', (args) => {
  const { status, stdout, stderr } = tisp(args, { cwd: dirname(fresh('x')) });
  expect([status, stdout, stderr.length > 0]).toEqual([2, '', true]);
});

test('a reader that closes the pipe is no error', async () => {
  const child = spawn(process.execPath, [CLI, 'extract', SAMPLE, '--format', 'pairs']);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([0, '']);
});

test('the progress bar is drawn on a terminal, and nowhere else', () => {
  const drawn = [true, false].map((isTTY) => {
    let written = '';
    new ProgressBar({ isTTY, columns: 80, write: (piece) => (written += piece) }).draw({
      stage: 'reading',
      done: 10,
      total: 40,
    });
    return written;
  });
  expect(drawn).toEqual(['\rReading pages [######------------------] 10/40\x1b[K', '']);
});

test('a page runs nothing and causes no request', async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const bait = `<base href="${url}"><link rel=stylesheet href=a.css><meta http-equiv=refresh content="0;${url}"><style>@import "${url}";</style>
    <script>fetch("${url}")</script><script src=a.js></script><img src=a.png onerror="fetch('${url}')"><iframe src=a.html></iframe>`;
  const { datasets } = await engine.run('extract', {
    sources: [folder(PAGES.map((html) => bait + html))],
    output: fresh('out.xlsx'),
  });
  await fetch(url);
  server.closeAllConnections();
  server.close();
  expect([datasets[0].rows, connections]).toEqual([2, 1]);
});

test('a project of format 1 opens whole', () => {
  const project = fresh('format-1.tisp');
  copyFileSync(join(ROOT, 'test/fixtures/format-1/lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl', '--plain']).stdout).toBe(
    readFileSync(join(ROOT, 'test/fixtures/format-1/expected.jsonl'), 'utf8'),
  );
  expect(
    json('adjustments', project)
      .map(({ status }) => status)
      .sort(),
  ).toEqual(expect.arrayContaining(['approved', 'pending', 'rejected']));
  expect(tisp(['add', project, SAMPLE]).status).toBe(0);
});

test('a project of format 2 opens whole, with its choices, its corrections and the readings that they displaced', () => {
  const [project, fixture] = [fresh('format-2.tisp'), (name) => join(ROOT, 'test/fixtures/format-2', name)];
  const exported = () => tisp(['export', project, '--format', 'jsonl', '--plain']).stdout;
  copyFileSync(fixture('lights.tisp'), project);
  expect(exported()).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(tisp(['revert', project, '15']).status).toBe(0);
  expect(exported()).toBe(readFileSync(fixture('before-corrections.jsonl'), 'utf8'));
});

test('a project of format 3 opens whole, with its text patterns, its picked column, its shapes and its key', () => {
  const [project, fixture] = [fresh('format-3.tisp'), (name) => join(ROOT, 'test/fixtures/format-3', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(tisp(['add', project, SAMPLE]).stderr).toMatch(/0 new, 1 changed, 39 unchanged/);
});

test('a project of format 4 opens whole, with the form values of its crawl and without the rows that it repeats', () => {
  const [project, fixture] = [fresh('format-4.tisp'), (name) => join(ROOT, 'test/fixtures/format-4', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
});

test('a project of format 5 opens whole, with its file, views, chart and note, and without the project that it joined', () => {
  const [project, fixture] = [fresh('lights.tisp'), (name) => join(ROOT, 'test/fixtures/format-5', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(tisp(['publish', project, '-o', fresh('page.html')]).stderr).toMatch(/1 chart and 1 note/);
});

test('a project of format 6 opens whole, with its failed downloads, its found key and its answer on what has gone', () => {
  const [project, fixture] = [fresh('lights.tisp'), (name) => join(ROOT, 'test/fixtures/format-6', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(tisp(['add', project, SAMPLE]).status).toBe(0);
});

test('a project of format 7 opens whole, with its style sheets and its embedded data', () => {
  const [project, fixture] = [fresh('lights.tisp'), (name) => join(ROOT, 'test/fixtures/format-7', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(tisp(['add', project, SAMPLE]).status).toBe(0);
});

test('a project of format 8 opens whole, with its taught column, its edit, its removed page and an import to undo', () => {
  const [project, fixture] = [fresh('lights.tisp'), (name) => join(ROOT, 'test/fixtures/format-8', name)];
  copyFileSync(fixture('lights.tisp'), project);
  const rows = () => tisp(['export', project, '--format', 'jsonl']).stdout;
  expect(rows()).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
  expect(rows()).toContain('dunlin-spit.html');
  expect(tisp(['undo', project]).status).toBe(0);
  expect(rows()).not.toContain('dunlin-spit.html');
});

test('a project of format 9 opens whole, with its short records and its packed ones', () => {
  const [project, fixture] = [fresh('lights.tisp'), (name) => join(ROOT, 'test/fixtures/format-9', name)];
  copyFileSync(fixture('lights.tisp'), project);
  expect(tisp(['export', project, '--format', 'jsonl']).stdout).toBe(readFileSync(fixture('expected.jsonl'), 'utf8'));
});

test('docs/reference/commands.md is current', () => {
  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'dist/src-main/cli/reference.js')], { encoding: 'utf8' });
  expect(readFileSync(join(ROOT, 'docs/reference/commands.md'), 'utf8'), 'run `npm run docs`').toBe(stdout);
});
