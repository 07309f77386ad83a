/** A project and a patterns file that version 0.1.0 made. The expected rows are what that version exports. */

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import { FIRST, LATER } from '../fixtures/release-0.1.0/pages.js';
import { byDataset, column, commandsOf, exported, fileOf, folder, fresh, query, ROOT, streamed } from '../harness.ts';

const fixture = (name) => join(ROOT, 'test/fixtures/release-0.1.0', name);
const rowsOf = (name) => byDataset(readFileSync(fixture(`${name}.jsonl`), 'utf8'));

function opened() {
  const project = fresh('organs.tisp');
  copyFileSync(fixture('organs.tisp'), project);
  const commands = commandsOf(project);
  const pending = async () => (await commands.run('adjustments')).filter(({ status }) => status === 'pending');
  const offer = async () => (await pending()).find(({ kind }) => kind === 'text-relearned');
  const bindings = () => query(project, `SELECT summary FROM log WHERE entry ->> 'action' = 'bind'`);
  return { ...commands, pending, offer, bindings, rows: (options) => exported(project, options) };
}

async function extracted(pages, patterns) {
  const { text, warnings } = await streamed('extract', { sources: [folder(pages)], patterns, format: 'jsonl' });
  return { rows: byDataset(text), warnings };
}

const mapPages = (pages, change) =>
  Object.fromEntries(Object.entries(pages).map(([name, html]) => [name, change(html)]));

describe('a project', () => {
  test('exports as it did, and is not bound by reading it or by a choice', async () => {
    const { rows, run, ids, bindings } = opened();
    expect(await rows()).toEqual(rowsOf('expected'));
    await run('renameColumn', { ...(await ids('Case')), name: 'Wood' });
    expect(await bindings()).toEqual([]);
  });

  test('takes later pages into the same columns, is bound once, and has no new version for it', async () => {
    const { rows, run, add, bindings, pending } = opened();
    const versions = (await run('history')).length;
    const [first, ...others] = Object.entries(LATER);
    expect((await add(Object.fromEntries([first]))).warnings).toEqual([]);
    await add(Object.fromEntries(others));
    expect(await rows()).toEqual(rowsOf('with-later'));
    expect(await bindings()).toEqual([{ summary: 'Bound the columns of 2 kinds of page to new templates' }]);
    expect(await run('history')).toHaveLength(versions);
    expect((await pending()).filter(({ kind }) => kind !== 'text-relearned').map(({ label }) => label)).toEqual([
      'Pedals',
    ]);
  });

  test('can redo a pick that was undone, and be reverted across picks and a correction', async () => {
    const { rows, run, add } = opened();
    const latest = (await run('history')).length;
    await run('redo');
    await add(LATER);
    expect(await rows()).toEqual(rowsOf('redone'));
    await run('revert', { version: 5 });
    expect(await rows()).toEqual(rowsOf('reverted'));
    await run('revert', { version: latest });
    expect(await rows()).toEqual(rowsOf('with-later'));
  });

  test('is bound by a revert that has pages to read', async () => {
    const { rows, run, bindings } = opened();
    await run('revert', { version: 5 });
    expect(await bindings()).toHaveLength(1);
    const [now, then] = [await rows(), rowsOf('reverted')];
    for (const name of Object.keys(then)) expect(now[name]).toEqual(then[name].filter(({ Page }) => !(Page in LATER)));
  });

  test('keeps a label waiting, and one rejected, on later pages', async () => {
    const { rows, run, add, pending } = opened();
    await add({
      'x.html': LATER['Jubal.html'].replace('</dl>', '<dt>Pedals</dt><dd>five</dd><dt>Lot</dt><dd>J9</dd></dl>'),
    });
    const labels = (await pending()).filter(({ kind }) => kind === 'label-added');
    expect(labels).toMatchObject([{ label: 'Pedals', pages: 2 }]);
    await run('approve', { ids: [labels[0].id] });
    expect(column(await rows(), 'Pedals').filter(Boolean)).toEqual(['two', 'five']);
    expect(column(await rows(), 'Lot')).toBeUndefined();
  });

  test('keeps its stored text when a pick or a correction reads its pages again', async () => {
    const { rows, run, pick, pending } = opened();
    const stored = await rows({ includeDoubtful: true, includePending: true });
    await pick('Height', 'Height');
    const picked = await rows({ includeDoubtful: true, includePending: true });
    expect(column(picked, 'Height')[0]).toBe('Height 123 cm');
    expect(picked).toMatchObject(stored);
    expect((await pending()).find(({ label }) => label === 'Pedals').pages).toBe(1);

    const table = (await run('patterns')).patterns.find(({ text }) => !text).id;
    await run('correct', { table, template: 'beside' });
    expect(column(await rows(), 'Place')).toEqual(column(stored, 'Place'));
    expect((await rows()).Reviews).toEqual(stored.Reviews);
    await run('undo');
    await run('undo');
    expect(await rows()).toEqual(rowsOf('expected'));
  });

  test('marks a stored value on its page, and leads from a click to its column', async () => {
    const { run, ids, click, bindings } = opened();
    const { document } = new JSDOM((await run('cell', { ...(await ids('Builder')), row: 0 })).preview.html).window;
    expect([...document.querySelectorAll('[data-tisp]')].map((mark) => [mark.dataset.tisp, mark.textContent])).toEqual([
      ['label', 'Maker'],
      ['value', 'Holm & Sons'],
    ]);
    expect((await run('pointAt', await click('Holm'))).existing).toEqual(await ids('Builder'));
    expect(await bindings()).toEqual([]);
  });

  test('offers what the new template reads otherwise, which waits for a person even in an automatic project', async () => {
    const { rows, run, add, offer, grid } = opened();
    await run('setAutomatic', { automatic: true });
    await add(LATER);
    const { id, summary, pages } = await offer();
    expect([summary, pages]).toEqual([expect.stringMatching(/^Read the text of ".*" again: adds "/), 10]);
    expect((await run('adjustment', { id })).samples.map(({ value }) => value)).toContainEqual(
      expect.stringMatching(/^\d+ km$/),
    );

    await run('approve', { ids: [id] });
    const approved = await rows();
    expect(approved).toMatchObject(rowsOf('with-later'));
    expect(Object.values(approved.Organs[0])).toContain('11 km');
    expect(Object.keys((await grid()).Organs[0])).toEqual(Object.keys(approved.Organs[0]));
    await run('undo');
    expect(await rows()).toEqual(rowsOf('with-later'));
    await run('redo');
    expect(await rows()).toEqual(approved);
    await run('reject', { ids: [id] });
    expect(await rows()).toEqual(rowsOf('with-later'));
  });

  test('saves a patterns file of the present version, without being changed by it', async () => {
    const { run, bindings } = opened();
    const output = fresh('patterns.json');
    await run('exportPatterns', { output });
    expect(JSON.parse(readFileSync(output, 'utf8')).version).toBe(3);
    expect(await bindings()).toEqual([]);
    expect(await extracted(LATER, output)).toEqual({
      rows: { ...rowsOf('by-patterns'), Recent: rowsOf('by-patterns').Organs.filter(({ Built }) => Built > 1900) },
      warnings: [],
    });
    const { rows } = await extracted({ 'Jubal.html': LATER['Jubal.html'] }, output);
    expect(rows.Organs).toEqual(rowsOf('by-patterns').Organs.slice(-1));
  });
});

describe('a patterns file of version 2', () => {
  test('gives its names, picks and corrections to other pages', async () => {
    const { rows, warnings } = await extracted(LATER, fixture('patterns.json'));
    expect(rows).toMatchObject(rowsOf('by-patterns'));
    expect(warnings).toEqual([]);
  });

  test('reads a single page', async () => {
    const { rows } = await extracted({ 'Jubal.html': LATER['Jubal.html'] }, fixture('patterns.json'));
    const { Restored, ...expected } = rowsOf('by-patterns').Organs.at(-1);
    expect(rows.Organs).toMatchObject([{ ...expected, Restored }]);
    expect(rows.Reviews).toMatchObject(rowsOf('by-patterns').Reviews.filter(({ Page }) => Page === 'Jubal.html'));
  });

  test('keeps out what it has rejected', async () => {
    const pages = mapPages(FIRST, (html) => html.replace('</dl>', `<dt>Lot</dt><dd>L${html.length}</dd></dl>`));
    const { rows } = await extracted(pages, fixture('patterns.json'));
    expect(column(rows, 'Builder')).toHaveLength(6);
    expect(column(rows, 'Lot')).toBeUndefined();
  });

  test('names a column whose place the pages do not have, with the remedy', async () => {
    const pages = mapPages(LATER, (html) => html.replace(/<p class="whereabouts">.*?<\/p>/, ''));
    expect((await extracted(pages, fixture('patterns.json'))).warnings).toContain(
      'The patterns file is of an earlier version, and 1 column of it could not be found; save the file again from its project: "Place" in "Organs".',
    );
  });

  test('is refused where its places are damaged', async () => {
    const file = JSON.parse(readFileSync(fixture('patterns.json'), 'utf8'));
    file.model.patterns.find(({ text }) => text?.source === 'page').text.template.places = [{ key: 7 }];
    await expect(extracted(LATER, fileOf('patterns.json', JSON.stringify(file)))).rejects.toThrow(
      /damaged at model\.patterns\.\d+\.text\.template\.places\.0\.key/,
    );
  });
});
