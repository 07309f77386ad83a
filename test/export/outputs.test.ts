/** No output replaces a project, a source, or a file that the user did not name. */

import { appendFileSync, copyFileSync, existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { boatPage } from '../../bench/site.js';
import { commandsOf, engine, fileOf, folder, fresh, projectOf, tisp } from '../harness.ts';

const BOATS = Array.from({ length: 6 }, (_, number) => boatPage(number));

const named = (ending) => Object.fromEntries(BOATS.map((html, at) => [`${at}${ending}`, html]));

async function siteOf(files = BOATS) {
  const [pages, project] = [folder(files), fresh('boats.tisp')];
  await engine.run('new', { project, sources: [pages] });
  return { pages, ...commandsOf(project) };
}

async function expectKept(file, writing, message) {
  const before = readFileSync(file);
  await expect(writing(file)).rejects.toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
}

describe.each([
  ['export', { format: 'jsonl' }],
  ['exportPatterns', {}],
  ['exportLog', {}],
  ['exportChanges', { format: 'csv' }],
  ['sql', { query: 'SELECT 1', format: 'csv' }],
  ['publish', {}],
])('%s', (name, input) => {
  let site;
  // An export refuses the ending of a page before it looks at the file.
  const ending = name === 'publish' ? '.html' : '';
  const write = (output) => site.run(name, { ...input, output });
  beforeAll(async () => {
    site = await siteOf(named(ending));
    await site.add([boatPage(9)]);
  });

  test('replaces no project, whatever it is called', async () => {
    const other = fresh(`other${ending}`);
    copyFileSync(site.project, other);
    await expectKept(other, write, 'it is a TISP project');
  });

  test('replaces no saved page of the project, by any of its names', async () => {
    const [page, link, twin] = [join(site.pages, `1${ending}`), fresh(`link${ending}`), fresh(`twin${ending}`)];
    symlinkSync(page, link);
    linkSync(page, twin);
    for (const file of [page, link, twin]) await expectKept(file, write, 'the data comes from');
  });

  test('replaces what it wrote before, also among the pages', async () => {
    const output = join(site.pages, `${name}${ending}`);
    await write(output);
    const written = readFileSync(output, 'utf8');
    appendFileSync(output, ' ');
    await write(output);
    expect(readFileSync(output, 'utf8')).toBe(written);
  });
});

describe('the guard', () => {
  test('keeps a project that is too damaged to be recognised', async () => {
    const [{ project }, other] = [await siteOf(), fileOf('b.tisp', 'the rest of a project')];
    const { status, stderr } = tisp(['patterns', project, '-o', other]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('b.tisp cannot be written: it is a TISP project')]);
    expect(readFileSync(other, 'utf8')).toBe('the rest of a project');
  });

  test('keeps archives and pages that are new in a source folder, and those of a folder that has moved', async () => {
    const { pages, run } = await siteOf({ a: BOATS[0], b: BOATS[1], c: gzipSync(BOATS[2]) });
    const write = (output) => run('export', { output, format: 'csv' });
    writeFileSync(join(pages, 'new'), BOATS[3]);
    await expectKept(join(pages, 'new'), write, 'the data comes from');
    const moved = fresh('moved');
    renameSync(pages, moved);
    for (const name of ['a', 'c']) await expectKept(join(moved, name), write, 'the data comes from');
  });

  test('keeps the pages that extract reads', async () => {
    const pages = folder(named(''));
    const write = (output) => engine.run('extract', { sources: [pages], output, format: 'csv' });
    await expectKept(join(pages, '2'), write, 'the data comes from');
  });

  test('keeps an imported file, changed or moved, and not another of its name', async () => {
    const [{ run }, file] = [await siteOf(), fileOf('crew.csv', 'Name,Age\nAda,31\n')];
    const [namesake, moved] = [fileOf('crew.csv', 'older'), fresh('crew.csv')];
    const write = (output) => run('export', { output });
    await run('import', { files: [file] });
    await write(namesake);
    renameSync(file, moved);
    await expectKept(moved, write, 'the data comes from');
    writeFileSync(file, 'Name,Age\nAda,32\n');
    await expectKept(file, write, 'the data comes from');
  });

  test('does not take a page published among the sources for one of them', async () => {
    const { pages, run } = await siteOf();
    await run('publish', { output: join(pages, 'all.html') });
    await run('rescan');
    expect((await run('status')).pages).toBe(BOATS.length);
  });
});

describe('the side files of a CSV export', () => {
  let project, first;
  beforeAll(async () => {
    project = await projectOf(BOATS);
    first = (await engine.run('status', { project })).datasets[0].name;
  });
  function place() {
    const output = fresh('boats.csv');
    const write = (input) => engine.run('export', { project, output, ...input });
    return { output, side: join(dirname(output), 'boats-trips.csv'), write };
  }

  test('replace no unrelated file, and then nothing is written', async () => {
    const { output, side, write } = place();
    writeFileSync(side, 'Mine');
    await expectKept(side, () => write(), 'boats-trips.csv exists, and no export to boats.csv wrote it');
    expect(readdirSync(dirname(output))).toEqual(['boats-trips.csv']);
    await write({ replaceBeside: true });
    expect(readFileSync(side, 'utf8')).toContain('Hours');
  });

  test('replace no export that had a name of its own', async () => {
    const { side, write } = place();
    await write({ datasets: [first] });
    await write({ output: side, datasets: ['Trips'] });
    await expectKept(side, () => write(), 'no export to boats.csv wrote it');
  });

  test('are replaced by the next export, also once the target has been deleted', async () => {
    const { output, side, write } = place();
    await write();
    rmSync(output);
    expect(await write()).toMatchObject({ files: [output, side], warnings: [] });
  });

  test('are known without their list, while they stand as they were written', async () => {
    const [{ output, side, write }, other] = [place(), place()];
    await other.write();
    // As an export goes about it.
    for (const [from, to] of [
      [other.output, `${output}~`],
      [other.side, side],
    ])
      writeFileSync(to, readFileSync(from));
    await new Promise((resume) => setTimeout(resume, 20));
    renameSync(`${output}~`, output);
    expect((await write()).files).toEqual([output, side]);
  });

  test('are not replaced or removed once they have been edited', async () => {
    const { side, write } = place();
    await write();
    appendFileSync(side, 'a row of mine');
    await expectKept(side, () => write(), 'has been changed since the last export');
    expect((await write({ datasets: [first] })).warnings).toEqual([expect.stringMatching(/boats-trips.csv .* stays/)]);
    expect(readFileSync(side, 'utf8')).toContain('a row of mine');
  });

  test('are removed when the next export has no such dataset', async () => {
    const { output, write } = place();
    await write();
    expect((await write({ datasets: [first] })).warnings).toEqual([expect.stringMatching(/trips.csv .* removed/)]);
    expect(readdirSync(dirname(output))).toEqual(['boats.csv']);
  });

  test('are not removed once they have been imported', async () => {
    const [{ output, side }, { run }] = [place(), await siteOf()];
    await run('export', { output });
    await run('import', { files: [side] });
    await expectKept(side, () => run('export', { output, replaceBeside: true }), 'the data comes from');
    await run('export', { output, datasets: [first] });
    expect(existsSync(side)).toBe(true);
  });
});
