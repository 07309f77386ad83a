/** Tables as registers, dockets and sites that are laid out in tables have them. Only the table side reads here. */

import { describe, expect, test } from 'vitest';
import { learnTables } from '../../src-engine/extract/learn/learn-tables.ts';
import { Matcher } from '../../src-engine/extract/match-tables.ts';
import { isLine } from '../../src-engine/grid/grid.ts';
import { emptyModel, INITIAL_THRESHOLDS } from '../../src-engine/model/model.ts';
import { factsOf, pageOf, table } from '../harness.ts';

const MOORINGS = ['Heron', 'Plover', 'Dunlin', 'Avocet', 'Curlew', 'Godwit'].map((boat, at) => ({
  boat,
  at,
  number: `M-${31 + at}/${7 * at}`,
  berth: `${3 + 5 * at} North Quay`,
  state: ['Let', 'Lapsed', 'Let', 'Sought', 'Let', 'Ended'][at],
}));
const MENU = table('<a href="/">Harbour</a>', '<a href="/all">Moorings</a>');
const icon = (name, alt = '') => `<img src="/i/${name}.gif" alt="${alt}">`;

/** The fields of one page's tables as `Label > Label [record] = value`, by the patterns that all the pages give. */
function reading(make, page = 0) {
  const matcher = new Matcher(emptyModel());
  const samples = MOORINGS.map((one) => pageOf(MENU + make(one))).map((one) => ({ ...matcher.match(one), page: one }));
  learnTables(samples, INITIAL_THRESHOLDS, { population: samples.length, patient: false });
  const fields = [...samples[page].tables.values()].flatMap((match) => match.fields);
  const records = [...new Set(fields.flatMap(({ record }) => record ?? []))];
  return fields.flatMap(({ labels, content, record }) => {
    const text = content.flatMap((part) => (isLine(part) ? part.text : [])).join(' / ');
    const row = record ? ` [${[record.section, records.indexOf(record) + 1].filter(Boolean).join(', ')}]` : '';
    return text === '' ? [] : `${labels.join(' > ')}${row} = ${text}`;
  });
}

const FACTS = ['Boat = Heron', 'Berth = 3 North Quay', 'State = Let'];
const pairs = (m, row) => [row('Boat', m.boat), row('Berth', m.berth), row('State', m.state)].flat();

describe('decoration', () => {
  test.each([
    ['one icon before each label', (l, v) => `${icon('dot', 'Harbour facts')} | ${l} | ${v}`],
    ['an icon of its own before each label', (l, v) => `${icon(l, `${l} sign`)} | ${l} | ${v}`],
    ['a bullet before each label', (l, v) => `• | ${l} | ${v}`],
    ['an arrow between label and value', (l, v) => `${l} | ${icon('arrow')} | ${v}`],
    ['an icon after each value', (l, v) => `${l} | ${v} | ${icon('help', 'Help')}`],
    ['an icon before a label whose value is below', (l, v) => [`${icon('fold')} | <b>${l}</b>`, `| ${v}`]],
    ['an icon after a label whose value is below', (l, v) => [`<b>${l}</b> | ${icon('fold')}`, `${v} |`]],
    ['leaders after each label', (l, v) => `${l}${'.'.repeat(12 - l.length)}: | ${v}`],
    ['a rule under each row', (l, v) => [`${l} | ${v}`, '2>----------']],
  ])('%s', (_, row) => expect(reading((m) => table(pairs(m, row)))).toEqual(FACTS));

  test('an icon that opens and closes is no value either', () => {
    const row = (m) => (l, v) => [`${icon(v.length % 2 || m.at > 3 ? 'plus' : 'minus')} | <b>${l}</b>`, `| ${v}`];
    expect(reading((m) => table(pairs(m, row(m))))).toEqual(FACTS);
  });

  test('an icon that varies is a value, and so is one under a header', () => {
    const sign = (yes) => icon(yes ? 'y' : 'n', yes ? 'Yes' : 'No');
    expect(reading((m) => table(`Water | ${sign(m.at % 2)}`, `Power | ${sign(m.at < 4)}`))).toEqual([
      'Water = No',
      'Power = Yes',
    ]);
    expect(reading((m) => table('#Paid | #Year', `${sign(1)} | 201${m.at}`, `${sign(1)} | 202${m.at}`))).toContain(
      'Paid [2] = Yes',
    );
  });

  test('pictures of words are labels', () => {
    expect(reading((m) => table(pairs(m, (l, v) => `${icon(l, l)} | ${v}`)))).toEqual(FACTS);
  });

  test('a header is the same however it is padded, and values keep their signs', () => {
    const pad = (m, word) => `${'~'.repeat(2 + m.at)}${word}${'~'.repeat(6 - m.at)}`;
    const site = (m) =>
      table(`${pad(m, 'Boat')} | == Remark ==`, `${m.boat} | **late ${m.at}**`, `${m.boat} II | due ${m.at}...`);
    expect(reading(site, 1)).toEqual([
      'Boat [1] = Plover',
      'Remark [1] = **late 1**',
      'Boat [2] = Plover II',
      'Remark [2] = due 1...',
    ]);
  });
});

describe('text that one page has is a value', () => {
  const facts = (m) => pairs(m, (l, v) => `${l}: | ${v}`);

  test.each([
    ['bold beside an empty cell', (text) => `<b>${text}</b> |`],
    ['plain beside an empty cell', (text) => `${text} |`],
    ['bold across the table', (text) => `2><b>${text}</b>`],
    ['a th across the table', (text) => `#2>${text}`],
  ])('%s', (_, head) => {
    const site = (m) =>
      table(
        head(`File ${m.number}`),
        m.at % 3 === 0 && head(`See also ${m.at}-B`),
        m.at % 5 === 0 && head('URGENT'),
        facts(m),
      );
    expect(reading(site)).toEqual(['Title = File M-31/0', 'Subtitle = See also 0-B / URGENT', ...FACTS]);
  });

  test('where the labels are as bold as it is', () => {
    const site = (m) =>
      table(
        `<b>File ${m.number}</b> |`,
        pairs(m, (l, v) => `<b>${l}</b> | ${v}`),
      );
    expect(reading(site)).toEqual(['Title = File M-31/0', ...FACTS]);
  });

  test('beside a label and its value', () => {
    const site = (m) =>
      table(`2><b>File ${m.number}</b> | State: | ${m.state}`, `Boat: | ${m.boat} | Berth: | ${m.berth}`);
    expect(reading(site).filter((fact) => /File.* = /.test(fact))).toEqual([]);
    expect(reading(site)).toEqual(expect.arrayContaining(FACTS));
  });

  test('beside another such text', () => {
    const site = (m) => table(`<b>File ${m.number}</b> | <b>${m.boat} Ltd</b>`, facts(m));
    expect(reading(site)).toEqual(['Title = File M-31/0', 'Subtitle = Heron Ltd', ...FACTS]);
  });

  test('under a section that every page has', () => {
    const site = (m) => table('#2>Mooring', `2><b>File ${m.number}</b>`, facts(m));
    expect(reading(site).filter((fact) => /File.* = /.test(fact))).toEqual([]);
  });

  test('between the labels, where it heads nothing', () => {
    const site = (m) => table(facts(m).slice(0, 2), `2><b>Moved from ${m.number}</b>`, facts(m).slice(2));
    expect(reading(site)).toEqual(FACTS);
  });

  test('over each round of labels, which are then records', () => {
    const party = (name, n) => [`2><b>${name}</b>`, `Share: | ${n}`, `Town: | ${name}by`];
    const site = (m) => table(party(`${m.boat} A`, m.at), party(`${m.boat} B`, 9));
    expect(reading(site).slice(3)).toEqual(['Title [2] = Heron B', 'Share [2] = 9', 'Town [2] = Heron Bby']);
  });
});

describe('things that repeat are rows', () => {
  test('labels that count their rounds', () => {
    const owner = (m, n) => [`Owner ${n}: | ${m.boat} ${n}`, `Share ${n}: | ${n + m.at}`];
    const site = (m) => table(`Berth: | ${m.berth}`, owner(m, 1), owner(m, 2), m.at % 2 ? owner(m, 3) : []);
    expect(reading(site)).toEqual([
      'Berth = 3 North Quay',
      'Owner [1] = Heron 1',
      'Share [1] = 1',
      'Owner [2] = Heron 2',
      'Share [2] = 2',
    ]);
  });

  test('labels that come round under facts that do not', () => {
    const owner = (m, n) => [`Owner: | ${m.boat} ${n}`, `Share: | ${n + m.at}`];
    const site = (m) =>
      table(
        pairs(m, (l, v) => `${l}: | ${v}`),
        owner(m, 1),
        owner(m, 2),
        m.at % 2 ? owner(m, 3) : [],
      );
    expect(reading(site)).toEqual([
      ...FACTS,
      'Owner [1] = Heron 1',
      'Share [1] = 1',
      'Owner [2] = Heron 2',
      'Share [2] = 2',
    ]);
  });

  test('a further item under a label, shaded in turn, on one page only', () => {
    const site = (m) =>
      table('#Holder', `<i class="odd">${m.boat} Ltd</i>`, m.at === 0 && '<i class="even">Tern Ltd</i>');
    expect(reading(site)).toEqual(['Holder = Heron Ltd / Tern Ltd']);
  });
});

describe('a row whose first cell is empty', () => {
  test('goes on with the text above', () => {
    const entry = (m, n) => [`${n + m.at} June 2031 | The ${m.boat} is asked to`, `| leave berth ${m.at}${n} by noon.`];
    expect(
      reading((m) => table('Day | Order', entry(m, 1), `9 July 203${m.at} | Closed ${m.at}.`, entry(m, 2))),
    ).toEqual([
      ...['Day [1] = 1 June 2031', 'Order [1] = The Heron is asked to / leave berth 01 by noon.'],
      ...['Day [2] = 9 July 2030', 'Order [2] = Closed 0.'],
      ...['Day [3] = 2 June 2031', 'Order [3] = The Heron is asked to / leave berth 02 by noon.'],
    ]);
  });

  test('does so under a plain header, where the pages have dates in common', () => {
    const entry = (m, n) => [`${n + m.at} June 2031 | The ${m.boat} is asked to`, `| leave berth ${m.at}${n} by noon.`];
    expect(
      reading((m) =>
        table(
          'Day | Order',
          [1, 2, 3, 4].flatMap((n) => entry(m, n)),
        ),
      ),
    ).toContain('Day [4] = 4 June 2031');
  });

  test('goes on with an address, past a remark in the first column, and up to a note', () => {
    const agent = (m, side) => [
      `3><b>For the ${side}:</b>`,
      `${m.boat} ${side} | ${m.at} Rope Walk | 555-01${m.at}${side.length}`,
      `Lead agent | Floor ${side.length}${m.at} |`,
      `| Holm ${m.at}${side} |`,
      `3>Acts for: ${m.boat} ${side}s`,
    ];
    expect(reading((m) => table('Name | Address | Phone', agent(m, 'holder'), agent(m, 'port'))).slice(0, 5)).toEqual([
      'Name [For the holder, 1] = Heron holder / Lead agent',
      'Address [For the holder, 1] = 0 Rope Walk / Floor 60 / Holm 0holder',
      'Phone [For the holder, 1] = 555-0106',
      'Note > Acts for [For the holder, 1] = Heron holders',
      'Name [For the port, 2] = Heron port / Lead agent',
    ]);
  });

  test('has the first value of its group, if that is printed once', () => {
    const site = (m) =>
      table(
        '#Quay | #Boat | #Fee',
        `N${m.at} | ${m.boat} | 1`,
        `| ${m.boat} II | 2`,
        `S${m.at} | Tern | 3`,
        '| Skua | 4',
      );
    expect(reading(site).filter((fact) => fact.startsWith('Quay'))).toEqual([
      'Quay [1] = N0',
      'Quay [2] = N0',
      'Quay [3] = S0',
      'Quay [4] = S0',
    ]);
  });

  test.each([
    [
      'some tables open with one',
      (m) => [`${m.at % 2 ? 'New' : ''} | ${m.boat} | 1`, `| ${m.boat} II | 2`, 'Old | Tern | 3'],
    ],
    ['such rows close the table', (m) => [`${m.at + 1} | ${m.boat} | 1`, `| ${m.boat} II | 2`, '| Tern | 3']],
  ])('is a record that lacks a value where %s', (_, rows) => {
    expect(reading((m) => table('#Mark | #Boat | #Fee', rows(m))).filter((fact) => fact.includes('[2]'))).toEqual([
      'Boat [2] = Heron II',
      'Fee [2] = 2',
    ]);
  });

  test('is no part of the date above it', () => {
    const site = (m) =>
      table('#Race | #Day | #Boat', `1 | 2031-05-0${m.at + 1} | ${m.boat}`, '| Finals |', `2 | 2031-06-01 | ${m.boat}`);
    expect(reading(site)).toContain('Day [1] = 2031-05-01');
  });
});

test.each([
  [
    'blocks under headings',
    (m) => table(['Boat', 'Berth', 'Fees'].map((l) => `<b>${l}</b> | <h3>${m.boat} ${l}</h3><p>${m.berth}</p>`)),
  ],
  [
    'mixed facts under one heading',
    (m) => table('#Mooring', `Boat: ${m.boat}<br>Berth: ${m.berth}<br>State: ${m.state}`),
  ],
  ['cards', (m) => table([1, 2, 3].map((n) => [1, 2].map((k) => `${m.boat} ${n}${k}<br>£${n}${k}${m.at}`).join('|')))],
  ['a sign between two offers', (m) => table(`${m.boat} cover | + | ${m.boat} rope`)],
  [
    'a sentence over a value',
    (m) => table('Every boat that is let through this office is insured by the port.', m.boat),
  ],
  ['a list with bullets', (m) => table([1, 2, 3].map((n) => `${icon('dot', 'Feature')} | ${m.boat} has feature ${n}`))],
])('a table of %s is left to the text', (_, make) => expect(reading(make)).toEqual([]));

test('a first value that never varies is no header, though an empty cell follows it', async () => {
  const entry = (n) =>
    table(
      'surveyor | Ada Holm | 2v ',
      ` | 1${n} May 2031`,
      'checker | Ada Holm | 2v ',
      ` | 2${n} May 2031`,
      `parcel | P-${n}7`,
      `sheet | S-${n}3`,
    );
  expect(await factsOf([1, 2, 3, 4, 5].map(entry))).toEqual(expect.arrayContaining(['parcel = P-17', 'sheet = S-13']));
});
