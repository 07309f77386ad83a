/** Notes, and the published page. */

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { LANDINGS, NOW, register } from '../sites/harbours.ts';
import { commandsOf, exported, fileOf, folder, fresh, projectOf, query, tisp } from '../harness.ts';

const documentOf = (file) => new JSDOM(readFileSync(file, 'utf8')).window.document;
const textsIn = (document, selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent.trim());

test('a note stays with its row when pages come before it, and says when its cell has changed', async () => {
  const site = commandsOf(await projectOf(register(NOW)));
  const boats = await site.ids('Boats');
  await site.run('addNote', { ...boats, row: 1, text: 'Ask the ministry' });
  await site.add(
    register([
      ['Aruba', '5', 'Caribbean'],
      ['Iceland', '1,700', 'Atlantic'],
    ]),
  );
  expect(await site.run('notes', boats)).toMatchObject([
    { row: 2, rowName: 'Iceland', since: 'The cell held "1,650" when this was written.' },
  ]);
});

test('a note on a record follows it down its table and through a new name of its page, and never passes to another', async () => {
  const [site, source] = [commandsOf(fresh('site.tisp')), folder(LANDINGS)];
  await site.run('new', { sources: [source] });
  const { dataset } = await site.ids('Fish');
  const save = (page) => site.run('add', { sources: [folder([page], source)] });
  await site.run('addNote', { dataset, row: 1, text: 'Weighed twice' });
  await save(LANDINGS[0].replace('<tr><td>Cod', '<tr><td>Dab</td><td>2030-12-01</td><td>0.0</td></tr><tr><td>Cod'));
  expect(await site.run('notes', { dataset })).toMatchObject([{ row: 2, page: '1.html' }]);

  await site.add([LANDINGS[0].replace('Merewick', 'Outer Maw')]);
  const [{ row, page }] = await site.run('notes', { dataset });
  const landings = Object.values(await site.grid()).find(([first]) => 'Fish' in first);
  expect(landings[row]).toMatchObject({ Subject: 'Merewick', Fish: 'Ling', Page: page });
  expect(page).not.toBe('1.html');

  await save(LANDINGS[0].replace('Ling', 'Pike'));
  expect(await site.run('notes', { dataset })).toMatchObject([
    { row: undefined, since: 'Its row is no longer there.' },
  ]);
});

test('a note stays with the one of two like rows that it was written on', async () => {
  const pages = (more) => LANDINGS.map((page) => page.replace(/Ling|Hake/g, 'Cod').replace('<tr><td>Cod', `${more}$&`));
  const [site, source] = [commandsOf(fresh('site.tisp')), folder(pages(''))];
  await site.run('new', { sources: [source] });
  const { dataset } = await site.ids('Tonnes');
  await site.run('addNote', { dataset, row: 1, text: 'Weighed twice' });
  await site.run('add', { sources: [folder(pages('<tr><td>Cod<td>2030-12-01<td>0.0</tr>'), source)] });
  expect(await site.run('notes', { dataset })).toMatchObject([{ row: 2 }]);
});

test('notes on rows, columns and cells are exported, changed, removed and undone', async () => {
  const site = commandsOf(await projectOf(register(NOW)));
  const { dataset, column } = await site.ids('Boats');
  for (const place of [{ row: 3 }, { column }, { row: 2, column }])
    await site.run('addNote', { dataset, ...place, text: 'Check' });
  const [first, second] = await site.run('notes', { dataset });
  await site.run('changeNote', { note: first.id, text: 'Checked' });
  await site.run('changeNote', { note: second.id, text: '' });
  expect((await exported(site.project)).Notes).toHaveLength(2);
  await site.run('undo');
  const output = fresh('out.sqlite');
  await site.run('export', { output });
  expect((await query(output, 'SELECT "Row", "Column", Note, Page FROM Notes')).map(Object.values)).toEqual([
    ['Norway', null, 'Checked', 'norway.html'],
    [null, 'Boats', 'Check', null],
    ['Malta', 'Boats', 'Check', 'malta.html'],
  ]);
});

test('a published view has its table, kept chart, notes and sources, and no path of this computer', async () => {
  const site = commandsOf(await projectOf(register(NOW)));
  const { dataset, column } = await site.ids('Boats');
  await site.run('addNote', { dataset, column, row: 3, text: 'Counted in May' });
  await site.run('addNote', { dataset, row: 5, text: 'On a row that is left out' });
  const large = await site.run('saveRows', { dataset, view: { filters: [{ column, from: 1000 }] }, name: 'Large' });
  await site.run('keepChart', {
    ...large,
    spec: (await site.run('charts', large)).ideas.find(({ kind }) => kind === 'bar'),
  });
  const output = fresh('page.html');
  const { stderr } = tisp([
    'publish',
    site.project,
    '-o',
    output,
    '--dataset',
    'large',
    '--column',
    'Subject',
    '--column',
    'boats',
  ]);
  expect(stderr).toMatch(/2 rows, 1 chart and 1 note/);
  const page = documentOf(output);
  expect(textsIn(page, 'td')).toEqual(['Iceland', '1,650', 'Norway', '6,000 [1]']);
  expect(textsIn(page, 'ol li')).toEqual(['Norway, Boats: Counted in May']);
  expect(textsIn(page, '.sources a')).toEqual([
    expect.stringContaining('/Iceland'),
    expect.stringContaining('/Norway'),
  ]);
  expect(page.querySelector(page.querySelector('svg a').getAttribute('href')).textContent).toMatch(/^Norway/);
  expect(page.documentElement.outerHTML).not.toContain(dirname(dirname(site.project)));
});

test('text stays text wherever a published page shows it', async () => {
  const markup = '</title></style></svg><img src=x onerror=alert(1)><script>alert(1)</script>';
  const written = markup.replaceAll('<', '&lt;');
  const pages = [1, 2, 3].map(
    (n) => `<h1>${n}${written}</h1><table><tr><th>Port<td><a href="javascript:alert(${n})">${written}${n}</a>
      <tr><th>Link<td><a href='https://a.example/${n}"onclick="alert(1)'>Quay ${n}</a><tr><th>Crew<td>${n}</table>`,
  );
  const site = commandsOf(await projectOf(pages));
  const [{ dataset, column: x }, { column: y }] = [await site.ids('Port'), await site.ids('Crew')];
  await site.run('renameColumn', { dataset, column: y, name: markup });
  await site.run('addNote', { dataset, column: y, row: 0, text: markup });
  const output = fresh('page.html');
  await site.run('publish', { output, title: markup, charts: [{ kind: 'bar', x, y, colour: x }] });
  const page = documentOf(output);
  const attributes = [...page.querySelectorAll('*')].flatMap((one) => [...one.attributes]);
  expect(page.querySelectorAll('script, img, link, iframe')).toHaveLength(0);
  expect(
    attributes.filter(({ name, value }) => /^on|src/.test(name) || (/href/.test(name) && !/^(#|https:)/.test(value))),
  ).toEqual([]);
  expect([page.title, ...textsIn(page, 'h1, .note')]).toEqual([markup, markup, markup]);
  expect(textsIn(page, 'td')).toContain(`${markup}1`);
});

test('a page past the limit is refused with advice', async () => {
  const site = commandsOf(fresh('file.tisp'));
  await site.run('import', {
    files: [fileOf('wide.csv', `${[...'abcdefghij']}\n${'1,2,3,4,5,6,7,8,9,0\n'.repeat(25_001)}`)],
  });
  await expect(site.run('publish', { output: fresh('page.html') })).rejects.toThrow(
    /up to 250,000 cells.*filter or group/,
  );
});
