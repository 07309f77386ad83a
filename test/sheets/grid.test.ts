import { describe, expect, test } from 'vitest';
import { column, commandsOf, exported, fresh, projectOf, query, streamed, table } from '../harness.ts';

const FERRIES = [
  ['Tern', '1,200', '3 May 2031', 'Oban'],
  ['Skua', '95', '12 January 2029', 'Éire quay'],
  ['Auk', '', '30 June 2030', '=1+1'],
  ['Gull', '10,000.5', '1 May 2031', 'oban'],
].map(
  ([name, seats, day, port]) =>
    `<h1>${name}</h1>${table(`Seats: | ${seats}`, `Launched: | ${day}`, `Port: | ${port}`)}`,
);

const ferries = commandsOf(await projectOf(FERRIES));
const [seats, launched, port] = await Promise.all(['Seats', 'Launched', 'Port'].map(ferries.ids));
const { dataset } = seats;

test.each([
  ['numbers by value, empty cells last', { sort: { column: seats.column, descending: false } }, 'Skua Tern Gull Auk'],
  ['empty cells last both ways', { sort: { column: seats.column, descending: true } }, 'Gull Tern Skua Auk'],
  ['dates by time', { sort: { column: launched.column, descending: false } }, 'Skua Auk Gull Tern'],
  ['a range of numbers', { filters: [{ column: seats.column, from: 95, to: 1200 }] }, 'Tern Skua'],
  ['a range of dates', { filters: [{ column: launched.column, from: '2031-05-02' }] }, 'Tern'],
  ['part of a text, in any case', { filters: [{ column: port.column, contains: 'OBAN' }] }, 'Tern Gull'],
  ['empty cells only', { filters: [{ column: seats.column, only: [''] }] }, 'Auk'],
  [
    'two filters',
    {
      filters: [
        { column: seats.column, except: ['', '95'] },
        { column: port.column, only: ['oban'] },
      ],
    },
    'Gull',
  ],
  ['a search in any case, without accents', { search: 'eIRE' }, 'Skua'],
  ['a search for a number as the page has it', { search: '1,200' }, 'Tern'],
  ['a search for a date as the grid has it', { search: '2031-05' }, 'Tern Gull'],
])('the grid and its export show %s', async (_, view, names) => {
  const shown = await ferries.grid(view);
  expect(column(shown, 'Subject').join(' ')).toBe(names);
  expect(await exported(ferries.project, { views: { [dataset]: view } })).toEqual(shown);
});

test('a filtered export says so, and has only the pairs of its rows', async () => {
  const output = fresh('f.sqlite');
  const { warnings } = await ferries.run('export', { output, views: { [dataset]: { search: 'skua' } } });
  expect(warnings).toEqual(['"Records" is filtered, and holds 1 of its 4 rows.']);
  expect(await query(output, 'SELECT DISTINCT page FROM pairs')).toEqual([{ page: '2.html' }]);
  expect(await query(output, "SELECT filled FROM columns WHERE column_name = 'Port'")).toEqual([{ filled: 1 }]);
});

test('lists the values of a column for a filter', async () => {
  expect(await ferries.run('columnValues', seats)).toEqual({
    values: [
      ['', 1],
      ['95', 1],
      ['1200', 1],
      ['10000.5', 1],
    ],
    distinct: 4,
  });
});

test('copies cells so that text stays text', async () => {
  const { text, html } = await ferries.run('copy', {
    dataset,
    from: 2,
    count: 2,
    columns: [seats.column, port.column],
    header: true,
  });
  expect(text).toBe("Seats\tPort\n\t'=1+1\n10000.5\toban");
  expect(html).toContain('>&#39;=1+1<');
});

test('gives any stretch of a long dataset, in any order', async () => {
  const rows = Array.from({ length: 700 }, (_, n) => `Pot ${n} | ${(n * 37) % 700}`);
  const { run, ids } = commandsOf(await projectOf([table('#Pot | #Weight', rows, 'Total | 244650')]));
  const [pot, weight] = await Promise.all(['Pot', 'Weight'].map(ids));
  const stretch = (from, view) =>
    run('rows', { dataset: pot.dataset, view, from, count: 3, columns: [pot.column, weight.column] });
  expect((await stretch(255)).rows.map(({ cells }) => cells[0])).toEqual(['Pot 255', 'Pot 256', 'Pot 257']);
  expect((await stretch(699)).rows.map(({ isTotal }) => isTotal)).toEqual([false, true]);
  const sorted = await stretch(500, { sort: { column: weight.column, descending: false } });
  expect(sorted.rows.map(({ cells }) => cells[1])).toEqual([500, 501, 502]);
  expect(sorted.rows.map(({ id }) => (id * 37) % 700)).toEqual([500, 501, 502]);
});

test('an export with the waiting values does not put them into the grid', async () => {
  const { project, run, ids, add } = commandsOf(await projectOf(FERRIES));
  await add({ 'new.html': `<h1>Shag</h1><div>${table('Seats: | 4', 'Launched: | 2 May 2031', 'Port: | Mull')}</div>` });
  const { dataset: id, column: shown } = await ids('Port');
  expect((await streamed('export', { project, format: 'jsonl', includePending: true, views: {} })).text).toContain(
    'Mull',
  );
  expect((await run('rows', { dataset: id, from: 4, count: 1, columns: [shown] })).rows[0].cells).toEqual([null]);
});

describe('the page of a cell', () => {
  const marks = ({ preview }) =>
    [...preview.html.matchAll(/data-tisp="(\w+)"[^>]*>(?:<\w+>)*([^<]*)/g)].map(([, role, text]) => `${role}: ${text}`);
  const yard = (n) =>
    `<h1>Yard ${n}</h1>` +
    table(`Owner: | Firm ${n}`, `Slip: | Low Depth: ${n} m<br>Depth: ${n} m`) +
    table('#Hull | #Tons', `Ketch ${n} | 1${n}`, `Yawl ${n} | 2${n}`);

  test.each([
    ['Owner', 2, ['label: Owner:', 'value: Firm 3']],
    ['Slip: Depth', 1, ['label: Slip:', 'label: Depth', 'value: 2 m']],
    ['Tons', 3, ['label: Tons', 'value: 22']],
  ])('has the label and the value of %s marked', async (name, row, expected) => {
    const { run, ids } = commandsOf(await projectOf([1, 2, 3, 4].map(yard)));
    expect(marks(await run('cell', { ...(await ids(name)), row }))).toEqual(expected);
  });

  test('has the right line marked where one label ends another', async () => {
    const { run, ids } = commandsOf(await projectOf([1, 2, 3, 4].map(yard)));
    const { preview } = await run('cell', { ...(await ids('Slip: Depth')), row: 0 });
    expect(preview.html).toContain('Low Depth: 1 m<br><span data-tisp="label">Depth');
  });

  test('is cut down to what is near the value when it is very long', async () => {
    const rows = Array.from({ length: 9000 }, (_, n) => `Pot ${n} | ${n}`);
    const { run, ids } = commandsOf(await projectOf([table('#Pot | #Weight', rows)]));
    const cell = await run('cell', { ...(await ids('Pot')), row: 8000 });
    expect(marks(cell)).toEqual(['label: Pot', 'value: Pot 8000']);
    expect(cell.preview.shortened).toBe(true);
    expect(cell.preview.html).not.toContain('Pot 4000');
  });

  test('keeps no script, handler or address', async () => {
    const hostile = `<script>alert(1)</script><meta http-equiv=refresh content="0;url=http://x.test"><link rel=stylesheet href=http://x.test>
      <svg onload=alert(1)></svg><a href="javascript:alert(1)" onclick=alert(1) class='"><img src=http://x.test>'>Go</a>
      <img src=http://x.test srcset=http://x.test alt="<b>"><x-y><iframe src=http://x.test></iframe><xmp></xmp><script></xmp></x-y>`;
    const { run, ids } = commandsOf(await projectOf([1, 2].map((n) => yard(n) + hostile)));
    const { html } = (await run('cell', { ...(await ids('Owner')), row: 0 })).preview;
    const tags = html.match(/<[^>]*>/g).map((tag) => tag.replace(/"[^"]*"/g, ''));
    expect(tags.filter((tag) => /script|meta|<link|svg|img|iframe|href|src| on|<b>/.test(tag))).toEqual([]);
    expect(html).toContain('>Go</a>');
  });
});
