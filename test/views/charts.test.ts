/** Profiles and charts. Each mark and bar must stand for just the rows that a click on it shows. */

import { JSDOM } from 'jsdom';
import { beforeAll, describe, expect, test } from 'vitest';
import { readPoint } from '../../src-engine/places/coordinates.ts';
import { LANDINGS, NOW, register } from '../sites/harbours.ts';
import { commandsOf, fresh, fromCsv, projectOf, SAMPLE } from '../harness.ts';

const svgOf = ({ svg }) => new JSDOM(svg, { contentType: 'image/svg+xml' }).window.document;

/** `columns` go by their names. */
async function chartOf(site, kind, columns) {
  const { datasets } = await site.run('overview');
  const dataset = datasets.find((one) =>
    Object.values(columns).every((name) => one.columns.some((own) => own.name === name)),
  );
  const ids = Object.entries(columns).map(([part, name]) => [
    part,
    dataset.columns.find((one) => one.name === name).id,
  ]);
  return {
    dataset: dataset.id,
    ...(await site.run('chart', { dataset: dataset.id, spec: { kind, ...Object.fromEntries(ids) } })),
  };
}

async function rowsUnder(site, dataset, filters) {
  return (await site.run('rows', { dataset, view: { filters }, from: 0, count: 1000, columns: [] })).rows.map(
    ({ id }) => id,
  );
}

let lights;
beforeAll(async () => {
  lights = commandsOf(fresh('lights.tisp'));
  await lights.run('new', { sources: [SAMPLE] });
});

describe('a profile', () => {
  test('counts gaps, common values and those that break the type, and filters to each', async () => {
    const site = await fromCsv('Boat,Crew\nAuk,2\nTern,2\nSkua,\nGull,5\nLoon,ask\nCoot,7\nErne,2\n');
    const { dataset, column } = await site.ids('Crew');
    const [profile] = (await site.run('profiles', { dataset, columns: [column] })).profiles;
    expect(profile).toMatchObject({ gaps: 1, distinct: 4, odd: { expected: 'number', rows: 1, examples: ['ask'] } });
    expect(profile.commonest[0]).toEqual({ value: '2', rows: 3 });
    expect(await rowsUnder(site, dataset, [{ column, odd: true }])).toEqual([4]);
    expect(await rowsUnder(site, dataset, [{ column, only: [''] }])).toEqual([2]);
  });

  test.each(['Tower height (m)', 'First lit', 'Intensity (cd)'])(
    'of %s has bins that hold each row once',
    async (name) => {
      const { dataset, column } = await lights.ids(name);
      const [{ bins, gaps }] = (await lights.run('profiles', { dataset, columns: [column] })).profiles;
      expect(bins.reduce((all, { rows }) => all + rows, gaps)).toBe(40);
      for (const { least: from, most: to, rows } of bins.filter((bin) => bin.rows > 0))
        expect(await rowsUnder(lights, dataset, [{ column, from, to }])).toHaveLength(rows);
    },
  );
});

test.each([
  ['bar', 'Boat,Crew\nAuk,2\nTern,5\nSkua,3\n'],
  ['line', 'Year,Catch\n2028,2\n2029,5\n2030,3\n'],
  ['timeline', 'Boat,Launched\nAuk,2031-03-14\nTern,2029-01-20\nSkua,2030-07-30\n'],
  ['histogram', `Length\n${Array.from({ length: 200 }, (_, at) => (at * 37) % 101).join('\n')}`],
  ['map', 'Country,Boats\nNorway,2\nPeru,5\nJapan,3\n'],
  ['bar', 'State,Boats\nCA,2\nGA,5\nIL,3\n'],
  ['line', 'Country,Year,Age\nPeru,2030,70\nPeru,2031,71\nChad,2030,60\nChad,2031,61\n'],
  ['map', 'Light,Lat,Lon\nAuk,61.5,1.2\nTern,60.1,-2.5\n'],
])('a %s is suggested for its kind of columns', async (kind, text) => {
  const site = await fromCsv(text);
  const [{ id: dataset }] = (await site.run('overview')).datasets;
  expect((await site.run('charts', { dataset })).ideas[0].kind).toBe(kind);
});

test.each([
  ['bar', { x: 'District', colour: 'Status' }],
  ['bar', { x: 'Construction', y: 'Tower height (m)' }],
  ['line', { x: 'Range (nmi)', y: 'Intensity (cd)' }],
  ['scatter', { x: 'Tower height (m)', y: 'Range (nmi)', colour: 'District' }],
  ['histogram', { x: 'First lit' }],
  ['timeline', { x: 'First lit' }],
  ['map', { x: 'Latitude', longitude: 'Longitude', y: 'Range (nmi)' }],
])('each mark of a %s of %j leads to its own rows', async (kind, columns) => {
  const chart = await chartOf(lights, kind, columns);
  const drawn = [...svgOf(chart).querySelectorAll('[data-mark]')];
  expect(drawn.length).toBe(chart.marks.length);
  for (const element of drawn) expect(element.textContent).toBe(chart.marks[element.getAttribute('data-mark')].tip);
  const led = [];
  for (const { row, rows, filters } of chart.marks) {
    const own = filters ? await rowsUnder(lights, chart.dataset, filters) : [row];
    expect(own).toHaveLength(rows);
    led.push(...own);
  }
  expect([led.length, new Set(led).size]).toEqual([40, 40]);
});

test('totals and rows without a value are left out, and the picture says so', async () => {
  const chart = await chartOf(commandsOf(await projectOf(LANDINGS)), 'bar', { x: 'Subject', y: 'Tonnes' });
  expect(chart.marks.map(({ tip }) => tip.split('\n', 2).join())).toEqual([
    'Merewick,Sum of Tonnes: 8.6',
    'Gannet Bay,Sum of Tonnes: 4.5',
    'Skarvoy,Sum of Tonnes: 4.2',
  ]);
  expect(svgOf(chart).documentElement.textContent).toContain('Left out: 3 rows of totals.');
  const gaps = await chartOf(await fromCsv('Boat,Crew\nAuk,2\nTern,\nSkua,3\n'), 'bar', { x: 'Boat', y: 'Crew' });
  expect(gaps.remarks).toEqual(['Left out: 1 row with no value in "Crew".']);
});

test('bars for months keep their order', async () => {
  const { marks } = await chartOf(await fromCsv('Month,Boats\nJan,2\nFeb,9\nMar,5\n'), 'bar', {
    x: 'Month',
    y: 'Boats',
  });
  expect(marks.map(({ name }) => name)).toEqual(['Jan', 'Feb', 'Mar']);
});

test('a chart of filtered rows says so in its picture', async () => {
  const { dataset, column } = await lights.ids('Status');
  const view = { filters: [{ column, only: ['Seasonal'] }] };
  const chart = await lights.run('chart', { dataset, view, spec: { kind: 'bar', x: column } });
  expect(svgOf(chart).documentElement.textContent).toContain('Only some rows, where "Status" is "Seasonal".');
});

test('a map has outlines for countries, dots for small ones, and names what it cannot place', async () => {
  const site = commandsOf(await projectOf(register([...NOW, ['Atlantis', '9', 'Atlantic']])));
  const chart = await chartOf(site, 'map', { x: 'Subject', y: 'Boats' });
  const shapes = [...svgOf(chart).querySelectorAll('[data-mark]')].map((one) => [
    one.textContent.split('\n')[0],
    one.localName,
  ]);
  expect(Object.fromEntries(shapes)).toMatchObject({ Norway: 'path', Czechia: 'path', Malta: 'circle' });
  expect(chart.remarks).toEqual([expect.stringMatching(/Not on the map.*Atlantis/)]);
  await expect(chartOf(site, 'map', { x: 'Sea' })).rejects.toThrow('holds neither countries nor coordinates');
});

test.each([
  ['12 30 N, 69 45 W', [-69.75, 12.5]],
  ['33°51′36″S 151°12′E', [151.2, -33.86]],
  ['-12.5, 69.25', [69.25, -12.5]],
  ['95.0, 10.0', undefined],
  ['12 75 N, 69 45 W', undefined],
])('%s is the point %j', (text, point) =>
  expect(readPoint(text)?.map((angle) => Number(angle.toFixed(6)))).toEqual(point),
);
