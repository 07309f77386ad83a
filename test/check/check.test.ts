/** Check: each kind of finding, its evidence, and that its remedy mends it. */

import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { column, commandsOf, engine, exported, fresh, projectOf, SAMPLE, table, tisp } from '../harness.ts';
import { framed } from '../sites/text-site.ts';

const WOODS = ['Oak', 'Elm', 'Ash', 'Larch'];
const boat = (n, ...rows) =>
  `<h1>Boat ${n}</h1>${table(`#Port | Quay ${n}`, `#Crew | ${n + 2}`, `#Hull | ${WOODS[n % 4]}`, ...rows)}`;
const fleet = (pageOf = (n) => boat(n)) => Array.from({ length: 16 }, (_, n) => pageOf(n));

/** The only finding, and the project after its remedy. */
async function mended(pages) {
  const { project, run } = commandsOf(await projectOf(pages));
  const findings = await run('check');
  expect(findings).toHaveLength(1);
  const [{ remedy }] = findings;
  await run(remedy.command, remedy.input);
  expect(await run('check')).toEqual([]);
  return { ...findings[0], after: await exported(project) };
}

test('a clean site gives an empty list, and so does the sample site', async () => {
  const project = await projectOf(fleet());
  expect(tisp(['check', project]).stdout).toBe('Nothing to check.\n');
  expect(JSON.parse(tisp(['check', project, '--json']).stdout)).toEqual([]);
  const lights = fresh('lights.tisp');
  await engine.run('new', { project: lights, sources: [SAMPLE] });
  expect(await engine.run('check', { project: lights })).toEqual([]);
});

test('varying text that no shown column holds is quoted, and links to other pages are not', async () => {
  const page = (n) =>
    framed(`Boat ${n}`, boat(n)).replace(
      '</nav>',
      `<a class="next" href="/${n + 1}">Boat ${n + 1}</a><span class="draught">Draws ${n + 3} feet</span></nav>`,
    );
  const { kind, evidence, after } = await mended(fleet(page));
  expect([kind, evidence[0]]).toEqual(['not-shown', { text: 'Draws 3 feet', page: '1.html', row: 0 }]);
  expect(Object.values(Object.values(after)[0][0])).toContain('Draws 3 feet');
});

test.each([
  ['file-names', (n) => `#Status | ${['open', 'shut'][n % 2]}.gif`],
  ['labels', (n) => `#Status | ${['Port', 'Crew', 'Hull'][n % 3]}`],
  ['filled-once', (n) => n === 3 && '#Status | Laid up'],
])('a column of %s is found, and hidden', async (kind, rowOf) => {
  const found = await mended(fleet((n) => boat(n, rowOf(n))));
  expect(found).toMatchObject({ kind, column: 'Status' });
  expect(column(found.after, 'Status')).toBeUndefined();
});

test('columns that never share a row are merged', async () => {
  const { kind, after } = await mended(
    fleet((n) => boat(n, `#${n % 2 ? 'Colour' : 'Color'} | ${['Red', 'Blue', 'Green'][n % 3]}`)),
  );
  expect(kind).toBe('never-together');
  expect((column(after, 'Colour') ?? column(after, 'Color')).filter(Boolean)).toHaveLength(16);
});

test('a page that lacks most of what the others have is removed', async () => {
  const full = (n) => boat(n, `#Rig | Gaff ${n}`, `#Built | ${1900 + n}`);
  const { kind, evidence, after } = await mended(
    fleet((n) => (n === 5 ? `<h1>Boat 5</h1>${table('#Port | Quay 5', '#Crew | 7')}` : full(n))),
  );
  expect([kind, evidence]).toEqual(['bad-fit', [{ page: '6.html', text: 'It lacks Hull, Rig, Built' }]]);
  expect(column(after, 'Port')).toHaveLength(15);
});

test('a value unlike the rest is found, but no placeholder; dismissed, it stays away until there is another', async () => {
  const length = (n) => `#Length | ${n === 4 ? 'Call the yard' : n === 7 ? '–' : n + 20}`;
  const { run, add } = commandsOf(await projectOf(fleet((n) => boat(n, length(n)))));
  const [{ id, kind, evidence }] = await run('check');
  expect([kind, evidence]).toEqual(['odd-values', [{ text: 'Call the yard', page: '5.html', row: 4 }]]);
  await run('dismiss', { findings: [id] });
  expect(await run('check')).toEqual([]);
  await add({ 'later.html': boat(30, '#Length | Sold') });
  expect(await run('check')).toMatchObject([{ count: 2 }]);
});

test('the worst comes first, and the command line gives a command for each remedy', async () => {
  const project = await projectOf([
    ...fleet((n) => boat(n, `#Status | ${n % 3}.png`, n === 3 && "#It's | Odd")),
    '<p></p>',
  ]);
  expect(JSON.parse(tisp(['check', project, '--json']).stdout).map(({ kind }) => kind)).toEqual([
    'bad-fit',
    'file-names',
    'filled-once',
  ]);
  expect(tisp(['check', project]).stdout).toMatch(
    /Remedy: tisp remove \S+ 17\.html\n[^]*Remedy: tisp hide \S+ 'It'\\''s' --dataset/,
  );
});

test('the preview shades all that shown columns have taken, and nothing else', async () => {
  const { run } = commandsOf(await projectOf(fleet()));
  const { content } = (await run('pages', { from: 0, count: 1 })).pages[0];
  await run('hideColumns', { columns: ['Crew'], hidden: true });
  const { document } = new JSDOM((await run('page', { content, shaded: true })).html).window;
  expect([...document.querySelectorAll('[data-tisp=taken]')].map(({ textContent }) => textContent)).toEqual([
    'Boat 0',
    'Quay 0',
    'Oak',
  ]);
});
