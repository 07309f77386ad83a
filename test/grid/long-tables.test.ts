/** A very long table is read a part at a time, and must give just what it gives when it is read whole. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learnSite } from '../../src-engine/extract/learn/learn-site.ts';
import { findLeftOut } from '../../src-engine/extract/left-out.ts';
import { Matcher } from '../../src-engine/extract/match-tables.ts';
import { readPage } from '../../src-engine/extract/read-page.ts';
import { ABRIDGING } from '../../src-engine/grid/abridge.ts';
import { allGrids } from '../../src-engine/grid/grid.ts';
import { applyChanges } from '../../src-engine/model/changes.ts';
import { emptyModel } from '../../src-engine/model/model.ts';
import { datasetsOf, pageOf, table } from '../harness.ts';

const SEED = 20110202;
const RUNS = 5 * Number(process.env.TISP_RUNS ?? 40);
const ROWS = 40;
const SHORT = { long: 20, opening: 8, closing: 3, part: 5 };
const HEADER = '#Light | #Keeper | #Range | #Lit';

const plain = (n) => `Point ${n} | Keeper ${(n * 7) % 13} | ${n * 3} | 19${10 + (n % 80)}-03-04`;
const ODD = {
  gap: (n) => `Point ${n} | | ${n} | `,
  link: (n) => `<a href="https://lights.example/${n}">Point ${n}</a> | Ames | ${n} | never`,
  struck: (n) => `Point ${n} | Ames | <s>9</s><br>${n} | never`,
  hidden: (n) => `Point ${n} <div hidden>spare ${n}</div> | Ames <img src="k${n}.png" alt="keeper"> | ${n} | never`,
  labelled: (n) => `Point ${n} | <b>Day:</b> Ames<br><b>Night:</b> Bell | ${n} | never`,
  empty: () => ' | | | ',
  ditto: (n) => ` | Bell | ${n} | 1950-01-01`,
  runOn: () => ' | and his son | | ',
  section: (n) => `4><b>Coast ${n}</b>`,
  note: () => '4>Dark in winter',
  alone: (n) => `<b>Coast ${n}</b> | | | `,
  total: (n) => `Total | | ${n * 100} | `,
  bold: (n) => ` | | <b>${n}</b> | <b>${n}</b>`,
  stub: (n) => `<b>Point ${n}</b> | Ames | ${n} | never`,
  header: () => HEADER,
  plainHeader: () => HEADER.replaceAll('#', ''),
  wider: (n) => `${plain(n)} | extra ${n}`,
  span: (n) => `3v Point ${n} | Ames | ${n} | never`,
};

const siteSpec = fc.record({
  odd: fc.array(fc.tuple(fc.nat(ROWS - 1), fc.constantFrom(...Object.keys(ODD))), { maxLength: 3 }),
  /** Such rows come all through the table, so that its pattern knows of them. */
  habit: fc.option(fc.tuple(fc.integer({ min: 2, max: 9 }), fc.constantFrom(...Object.keys(ODD))), { freq: 2 }),
  framed: fc.boolean(),
});

/** With a total in the middle, the last one is its section's and not the whole table's. */
const BEARING_ON_THE_ENDS = {
  odd: [
    [0, 'section'],
    [4, 'section'],
    [20, 'total'],
    [39, 'total'],
  ],
};

function lights({ odd, habit, framed }, page) {
  const sortOf = (at) => new Map(odd).get(at) ?? (habit && at % habit[0] === 1 ? habit[1] : undefined);
  const rows = Array.from({ length: ROWS }, (_, at) => (ODD[sortOf(at)] ?? plain)(page * 100 + at));
  const own = table(HEADER, rows);
  const around = framed ? `<table><tr><td>Menu</td><td>${own}</td></tr></table>` : own;
  return `<h1>Region ${page}</h1><p>Surveyed by ship ${page}</p>${around}${table(`Charts: | ${page}`, `Buoys: | ${page + 9}`)}`;
}

function outcome(page, matcher, abridging) {
  const { page: read, match, interpretation } = readPage(page, matcher, {}, abridging);
  const { tables, records, sightings } = interpretation;
  return {
    inParts: allGrids(read.grids).some(({ middle }) => middle),
    values: { tables, records, seen: [...sightings.values()], leftOut: findLeftOut(match, interpretation, true) },
  };
}

test('parts give what the whole gives, or the table is read whole', () => {
  const ways = { parts: 0, whole: 0 };
  const property = fc.property(siteSpec, (spec) => {
    const pages = [1, 2, 3].map((page) => pageOf(lights(spec, page)));
    const { changes, setAside } = learnSite(pages, new Matcher(emptyModel()), { population: 3 }, new Set());
    const matcher = new Matcher(applyChanges({ ...emptyModel(), setAside }, changes));
    const { inParts, values } = outcome(pages[0], matcher, SHORT);
    ways[inParts ? 'parts' : 'whole']++;
    expect(values).toEqual(outcome(pages[0], matcher, ABRIDGING).values);
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS, examples: [[BEARING_ON_THE_ENDS]] });
  expect(Math.min(ways.parts, ways.whole)).toBeGreaterThan(RUNS / 10);
}, 300_000);

test.each([
  ['plain rows', undefined],
  ['a section in its middle', 6000],
])('a table past the real length, with %s, gives every row in order', async (_, section) => {
  const numbers = Array.from({ length: ABRIDGING.long + 500 }, (_, n) => n);
  const rows = numbers.flatMap((n) => (n === section ? [ODD.section(n), plain(n)] : plain(n)));
  const [records] = Object.values(await datasetsOf([table(HEADER, rows)]));
  expect(records.map(({ Light, Range }) => `${Light} ${Range}`)).toEqual(numbers.map((n) => `Point ${n} ${n * 3}`));
  expect(records.at(-1).Section).toBe(section && `Coast ${section}`);
});

test('a page too large to pass between threads is still learned from, beside its siblings', async () => {
  const pages = [1, 2].map((n) => table(`Keeper | Ames ${n}`, `Range | ${n}0`, `Optic | Lens ${n}`));
  const [rows] = Object.values(await datasetsOf([pages[0], `<!--${' '.repeat(13 * 2 ** 20)}-->${pages[1]}`]));
  expect(rows).toMatchObject([1, 2].map((n) => ({ Keeper: `Ames ${n}`, Range: n * 10, Optic: `Lens ${n}` })));
});
