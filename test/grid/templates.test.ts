import { describe, expect, test } from 'vitest';
import { commandsOf, projectOf, column, datasetsOf, engine, factsOf, folder, pairsOf, table } from '../harness.ts';

const LOOMS = [
  { name: 'Heron', wood: 'ash', width: 90, shafts: 4 },
  { name: 'Plover', wood: 'beech', width: 120, shafts: 8 },
  { name: 'Dunlin', wood: 'maple', width: 70, shafts: 12 },
];
const pages = (make) => LOOMS.map(make);

describe('labels beside their values', () => {
  test('a value that never varies is still a value, in the first row and in the last', async () => {
    const site = pages((l) => table('Maker | Fenwick', `Loom | ${l.name}`, `Wood | ${l.wood}`, 'Finish | oil'));
    expect(await factsOf(site)).toEqual(['Maker = Fenwick', 'Loom = Heron', 'Wood = ash', 'Finish = oil']);
  });

  test('a table in which one value of twelve varies is data, and not layout', async () => {
    const fixed = 'abcdefghijk'.split('').map((letter) => `Part ${letter} | steel ${letter}`);
    const facts = await factsOf(pages((l) => table(fixed, `Loom | ${l.name}`)));
    expect(facts).toHaveLength(12);
    expect(facts.at(-1)).toBe('Loom = Heron');
  });

  test.each([
    ['at the top', 0, true],
    ['further down', 3, true],
    ['further down and with no links', 3, false],
  ])('a record that lists with no header share, %s, is no header', async (_, own, linked) => {
    const tune = (name, at) =>
      `${linked ? `<a href="/t/${name}">${name}</a>` : name} | ${['reel', 'jig', 'air'][at % 3]} of ${name} | ${name} Hall`;
    const shared = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elder'];
    const listOf = ({ name }) => {
      const others = ['Song', 'Dance', 'March', 'Waltz', 'Lament'].map((sort) => `${name} ${sort}`);
      return [...others.slice(0, own), ...shared, ...others.slice(own)];
    };
    const pairs = await pairsOf(pages((l) => table(listOf(l).map(tune))));
    const names = pairs
      .filter(({ page, path }) => page === '1.html' && path.endsWith('td[1]'))
      .map(({ value }) => value);
    expect(names).toEqual(listOf(LOOMS[0]));
  });

  test('linked names that take turns beside a value are kept, and a link that stays with its label is not', async () => {
    const names = ['Ada', 'Ben', 'Cy', 'Dot', 'Eli', 'Fay', 'Gil', 'Hal', 'Ida', 'Jo', 'Kit', 'Lou'];
    const bowOf = async (linkOf) => {
      const row = (page) => (seat, at) =>
        `${seat}: | ${60 + 3 * page + at} kg | <a href="/x">${linkOf(page, at, seat)}</a>`;
      const pairs = await pairsOf(
        Array.from({ length: 8 }, (_, page) => table(['Bow', 'Stroke', 'Cox'].map(row(page)))),
      );
      return pairs
        .filter(({ page, label }) => page === '1.html' && label[0] === 'Bow')
        .map(({ value }) => value)
        .join(' ');
    };
    expect(await bowOf((page, at) => names[3 * (page % 4) + at])).toMatch(/^60 kg\sAda$/);
    expect(await bowOf((page, at, seat) => `${seat} drills`)).toBe('60 kg');
  });

  test('bold values do not become labels', async () => {
    const site = pages((l) => table(`Loom | <b>${l.name}</b>`, `Wood | <b>${l.wood}</b>`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash']);
  });

  test('labels on the right, with words as values', async () => {
    const site = pages((l) => table(`${l.name} | Loom`, `${l.wood} | Wood`, `${l.width} | Width`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash', 'Width = 90']);
  });

  test('labels are matched by folded text, in any order', async () => {
    const site = [
      table('Loom: | Heron', 'Wood: | ash'),
      table('WOOD | beech', 'loom | Plover'),
      table('• Loom | Dunlin', '• Wood | elm'),
    ];
    const [rows] = Object.values(await datasetsOf(site));
    const folded = rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key.toLowerCase(), value])),
    );
    expect(folded.map(({ loom, wood }) => `${loom} ${wood}`)).toEqual(['Heron ash', 'Plover beech', 'Dunlin elm']);
  });

  test('labels that differ only in case are two columns, and a missing one shifts nothing', async () => {
    const datasets = await datasetsOf([
      table('Site | A', 'mW | 1', 'MW | 2'),
      table('Site | B', 'MW | 4'),
      table('Site | C', 'mW | 5'),
    ]);
    expect(Object.values(datasets)[0].map((row) => Object.values(row).slice(1))).toEqual([
      ['A', 1, 2],
      ['B', null, 4],
      ['C', 5, null],
    ]);
  });

  test('spacer cells, spacer rows and separators are passed over', async () => {
    const gap = '<img src="spacer.gif" width="10">';
    const site = pages((l) => table(`${gap} | Loom | : | &nbsp; | ${l.name}`, '5>', `${gap} | Wood | : | | ${l.wood}`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash']);
  });

  test('a picture beside the rows is no label', async () => {
    const site = pages((l) =>
      table(`3v <img src="${l.name}.jpg"> | Loom | ${l.name}`, `Wood | ${l.wood}`, `Width | ${l.width}`),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash', 'Width = 90']);
  });

  test('an empty value gives no pair, and does not make its label a section', async () => {
    const site = pages((l, at) => table(`Loom | ${l.name}`, `Wood | ${at ? l.wood : ''}`, `Width | ${l.width}`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Width = 90']);
  });

  test('a unit in a cell of its own joins its number, and an action link is dropped', async () => {
    expect(await factsOf(pages((l) => table(`Width | ${l.width} | cm`, `Weight | ${l.shafts} | kg`)))).toEqual([
      'Width = 90 cm',
      'Weight = 4 kg',
    ]);
    const edit = '<a href="/edit">Edit</a>';
    expect(await factsOf(pages((l) => table(`Loom | ${l.name} | ${edit}`, `Wood | ${l.wood} | ${edit}`)))).toEqual([
      'Loom = Heron',
      'Wood = ash',
    ]);
  });

  test('a label that spans rows is an outer label, or has several lines of value', async () => {
    const site = pages((l) => table(`2v Size | Width | ${l.width}`, `Shafts | ${l.shafts}`, `2>Wood | ${l.wood}`));
    expect(await factsOf(site)).toEqual(['Size > Width = 90', 'Size > Shafts = 4', 'Wood = ash']);
    const lines = pages((l) =>
      table(`Loom | ${l.name}`, `2v Woods | ${l.wood}`, `${l.name}wood`, `Width | ${l.width}`, `| ${l.shafts} folded`),
    );
    expect(await factsOf(lines)).toEqual(['Loom = Heron', 'Woods = ash\nHeronwood', 'Width = 90\n4 folded']);
  });

  test('several values after each label are numbered records', async () => {
    const site = pages((l) => table(`Yarn | ${l.name} wool | ${l.name} flax`, `Ends | ${l.width} | ${l.shafts}`));
    expect(await factsOf(site)).toEqual([
      'Yarn [1] = Heron wool',
      'Yarn [2] = Heron flax',
      'Ends [1] = 90',
      'Ends [2] = 4',
    ]);
  });

  test('a label that stands twice goes under the label before it', async () => {
    const site = pages((l, at) =>
      table(
        `Loom | ${l.name}`,
        at !== 1 && [`Width | ${l.width}`, `Rank | ${at + 1}`],
        `Shafts | ${l.shafts}`,
        `Rank | ${at + 5}`,
      ),
    );
    expect(await factsOf(site, 2)).toEqual(['Loom = Plover', 'Shafts = 8', 'Shafts > Rank = 6']);
  });

  test('a header that only says "name" and "value" is passed over', async () => {
    const site = pages((l) => table('#Property | #Value', `Wood | ${l.wood}`, `Width | ${l.width}`));
    expect(await factsOf(site)).toEqual(['Wood = ash', 'Width = 90']);
  });

  test('such a label is not shifted when few pages have it twice', async () => {
    const site = [
      table('Warp | wool', 'Ends | 1', 'Weft | flax', 'Ends | 2'),
      table('Warp | silk', 'Weft | hemp', 'Ends | 3'),
      table('Warp | jute', 'Ends | 4', 'Weft | lime'),
    ];
    expect(await factsOf(site, 2)).toEqual(['Warp = silk', 'Weft = hemp', 'Weft > Ends = 3']);
  });

  test('a table written wholly in th', async () => {
    expect(await factsOf(pages((l) => table(`#Loom | #${l.name}`, `#Wood | #${l.wood}`)))).toEqual([
      'Loom = Heron',
      'Wood = ash',
    ]);
  });

  test('a cell of labels beside a cell of as many values', async () => {
    expect(await factsOf(pages((l) => table(`Loom<br>Wood<br>Width | ${l.name}<br>${l.wood}<br>${l.width}`)))).toEqual([
      'Loom = Heron',
      'Wood = ash',
      'Width = 90',
    ]);
  });

  test('each row may be a table of its own', async () => {
    const site = pages(
      (l, at) => table(`Loom | ${l.name}`) + (at === 1 ? '' : table(`Wood | ${l.wood}`)) + table(`Width | ${l.width}`),
    );
    const datasets = await datasetsOf(site);
    expect([column(datasets, 'Wood'), column(datasets, 'Width')]).toEqual([
      ['ash', null, 'maple'],
      [90, 120, 70],
    ]);
  });
});

describe('rows of one cell', () => {
  test('section rows become outer labels, and name only the columns that would clash', async () => {
    const site = pages((l) =>
      table('2>Frame', `Wood | ${l.wood}`, `Width | ${l.width}`, '2>Reed', `Width | ${l.shafts}`),
    );
    expect(await factsOf(site)).toEqual(['Frame > Wood = ash', 'Frame > Width = 90', 'Reed > Width = 4']);
    expect(Object.keys(Object.values(await datasetsOf(site))[0][0])).toEqual([
      'Page',
      'Wood',
      'Frame: Width',
      'Reed: Width',
    ]);
  });

  test('sections are found on a lone page, and by a bold label with an empty value', async () => {
    const lone = table('#2>Frame', '#Width | 90', '#2>Reed', '#Width | 4');
    expect(await factsOf([lone])).toEqual(['Frame > Width = 90', 'Reed > Width = 4']);
    const site = pages((l) => table('<b>Frame</b> |', `Width | ${l.width}`, '<b>Reed</b> |', `Width | ${l.shafts}`));
    expect(await factsOf(site)).toEqual(['Frame > Width = 90', 'Reed > Width = 4']);
  });

  test('a section of bulleted labels ends where the bullets do', async () => {
    const site = pages((l) => table(`#Loom | ${l.name}`, '#2>Size', `#• Width | ${l.width}`, `#Wood | ${l.wood}`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Size > Width = 90', 'Wood = ash']);
  });

  test('a title that varies is the subject, and never a label', async () => {
    const site = pages((l) => table(`#2>${l.name}`, `Wood | ${l.wood}`, `Width | ${l.width}`));
    expect(await factsOf(site)).toEqual(['Title = Heron', 'Wood = ash', 'Width = 90']);
    expect(Object.values(await datasetsOf(site))[0][0]).toEqual({
      Subject: 'Heron',
      Page: '1.html',
      Wood: 'ash',
      Width: 90,
    });
  });

  test('a label row with its value in the row below, with no markup to help', async () => {
    const site = pages((l, at) =>
      table('Loom', l.name, 'Finish', 'oil', at !== 1 && ['Wood', l.wood], 'Width', `${l.width}`),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Finish = oil', 'Wood = ash', 'Width = 90']);
    expect(await factsOf(site, 2)).toEqual(['Loom = Plover', 'Finish = oil', 'Width = 120']);
  });

  test('an icon beside such a label is not its value, and an empty value row shifts nothing', async () => {
    const help = '<a href="/help"><img src="q.png" alt="About this field"></a>';
    const field = (label, value) => [`<b>${label}:</b> | ${help}`, `2>${value}`];
    const site = pages((l, at) =>
      table(field('Loom', l.name), field('Wood', at ? l.wood : ''), field('Width', l.width)),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Width = 90']);
    expect(await factsOf(site, 2)).toEqual(['Loom = Plover', 'Wood = beech', 'Width = 120']);
  });

  test('a "To Top" link is no header', async () => {
    const site = pages((l) => table(`Loom | ${l.name}`, '#2><a href="#top">To Top</a>', `Wood | ${l.wood}`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash']);
  });
});

describe('lines inside a cell', () => {
  test('`Label: value` lines are sub-fields, named after their parent', async () => {
    const site = pages((l, at) =>
      table(`Loom | ${l.name}`, `Size | ${at ? `width: ${l.width}<br>` : ''}shafts: ${l.shafts}`),
    );
    const datasets = await datasetsOf(site);
    expect([column(datasets, 'Size: width'), column(datasets, 'Size: shafts')]).toEqual([
      [null, 120, 70],
      [4, 8, 12],
    ]);
  });

  test("a series goes on after a remark, and stays the parent's", async () => {
    const site = pages((l) =>
      table(`Loom | ${l.name}`, `Sales | ${l.width} (2031)<br>rank: ${l.shafts}<br>${l.width - 1} (2030)`),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Sales = 90 (2031)\n89 (2030)', 'Sales > rank = 4']);
  });

  test('labels with nothing after them group the lines below', async () => {
    const site = pages((l) =>
      table(`Loom | ${l.name}`, `Size | open:<br>width: ${l.width}<br>folded:<br>width: ${l.shafts}`),
    );
    expect((await factsOf(site)).slice(1)).toEqual(['Size > open > width = 90', 'Size > folded > width = 4']);
  });

  test('titles, times and addresses with a colon stay whole', async () => {
    const site = pages((l, at) =>
      table(`Book | ${l.name}: a history`, `Opens | 0${at}:30`, `Site | https://example.org/${at}`),
    );
    expect(await factsOf(site)).toEqual(['Book = Heron: a history', 'Opens = 00:30', 'Site = https://example.org/0']);
  });

  test('linked titles of one series stay whole, however often they open alike', async () => {
    const title = (l, at) => (at % 4 ? `${l.name} ${at}` : `Warp Tales: ${l.name} ${at}`);
    const row = (l, at) => `<a href="/b/${at}">${title(l, at)}</a><br>on ${l.wood} ${at} | ${l.width + at}`;
    const site = pages((l) =>
      table(
        '#Book | #Pages',
        Array.from({ length: 8 }, (_, at) => row(l, at)),
      ),
    );
    const pairs = await pairsOf(site);
    expect(pairs.map(({ value }) => value)).toContain('Warp Tales: Heron 4\non ash 4');
    expect(JSON.stringify(pairs)).not.toContain('Warp Tales"');
  });

  test('a link that says the same before its colon on every page is a sub-field', async () => {
    const site = pages((l) => table(`Loom | ${l.name}<br><a href="/r">Reviews: ${l.shafts}</a>`, `Wood | ${l.wood}`));
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Loom > Reviews = 4', 'Wood = ash']);
  });

  test('there, a value does not take in the text around it, and a linked title is not split', async () => {
    const site = pages((l) =>
      table(
        `Width: ${l.width}<br>folded<div><span>Order today</span></div> | Wood: ${l.wood}`,
        `Shafts: ${l.shafts} | <a href="/b">${l.name}: a history</a>`,
      ),
    );
    const facts = await factsOf(site);
    expect(facts.slice(0, 3)).toEqual(['Width = 90\nfolded', 'Wood = ash', 'Shafts = 4']);
    expect(facts).not.toContain('Heron = a history');
  });

  test('a table whose cells each hold their own label', async () => {
    const site = pages((l) =>
      table(`<b>Loom:</b> ${l.name} | <b>Wood:</b> ${l.wood}`, `Width: ${l.width} | Shafts: ${l.shafts}`),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash', 'Width = 90', 'Shafts = 4']);
  });
});

describe('labels above their values', () => {
  const yarns = (l) => [`${l.name} wool | ${l.width}`, `${l.name} flax | ${l.shafts}`];
  const YARNS = ['Yarn [1] = Heron wool', 'Ends [1] = 90', 'Yarn [2] = Heron flax', 'Ends [2] = 4'];

  test('records are numbered, and a single record is part of the page', async () => {
    expect(await factsOf(pages((l) => table('Yarn | Ends', yarns(l))))).toEqual(YARNS);
    expect(await factsOf(pages((l) => table('Loom | Wood | Finish', `${l.name} | ${l.wood} | oil`)))).toEqual([
      'Loom = Heron',
      'Wood = ash',
      'Finish = oil',
    ]);
  });

  test('a header repeated in the middle and at the end gives no values', async () => {
    expect(
      await factsOf(pages((l) => table('Yarn | Ends', yarns(l)[0], 'Yarn | Ends', yarns(l)[1], 'Yarn | Ends'))),
    ).toEqual(YARNS);
  });

  test('a header that stands only at the end, or under each row', async () => {
    expect(await factsOf(pages((l) => table(yarns(l), 'Yarn | Ends')))).toEqual(YARNS);
    const site = pages((l) =>
      table(`${l.name} | ${l.wood}`, 'Loom | Wood', `${l.width} | ${l.shafts}`, 'Width | Shafts'),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash', 'Width = 90', 'Shafts = 4']);
  });

  test('rows of labels and rows of values take turns', async () => {
    const site = pages((l) =>
      table('Loom | Wood', `${l.name} | ${l.wood}`, 'Width | Shafts', `${l.width} | ${l.shafts}`),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Wood = ash', 'Width = 90', 'Shafts = 4']);
  });

  test('a header in a table of its own', async () => {
    expect(await factsOf(pages((l) => `<div>${table('#Yarn | #Ends')}</div><div>${table(yarns(l))}</div>`))).toEqual(
      YARNS,
    );
  });

  test('a column that a page lacks, or has elsewhere, shifts nothing', async () => {
    const datasets = await datasetsOf([
      table('Yarn | Dye | Ends', 'wool | woad | 10', 'flax | weld | 12'),
      table('Yarn | Ends', 'silk | 30', 'hemp | 8'),
      table('Ends | Yarn | Dye', '6 | jute | madder'),
    ]);
    expect(column(datasets, 'Dye')).toEqual(['woad', 'weld', null, null, 'madder']);
    expect(column(datasets, 'Ends')).toEqual([10, 12, 30, 8, 6]);
  });

  test('values from a short list do not turn a column into labels', async () => {
    const site = pages((l) =>
      table(
        'Yarn | Dye | Ends | Twist',
        `${l.name} 1 | red | ${l.width} | left`,
        `${l.name} 2 | blue | ${l.shafts} | right`,
      ),
    );
    expect((await factsOf(site)).slice(0, 4)).toEqual([
      'Yarn [1] = Heron 1',
      'Dye [1] = red',
      'Ends [1] = 90',
      'Twist [1] = left',
    ]);
  });

  test('three stacked header rows', async () => {
    const site = pages((l) =>
      table(
        '#3v Yarn | #4>Ends',
        '#2>Warp | #2>Weft',
        '#Min | #Max | #Min | #Max',
        `${l.name} | 1 | ${l.width} | 3 | ${l.shafts}`,
      ),
    );
    expect(await factsOf(site)).toEqual([
      'Yarn = Heron',
      'Ends > Warp > Min = 1',
      'Ends > Warp > Max = 90',
      'Ends > Weft > Min = 3',
      'Ends > Weft > Max = 4',
    ]);
  });

  test('a title in the corner of a stacked header is no label', async () => {
    const site = pages((l) =>
      table(
        `2>${l.name} season | 2>Ends`,
        'Yarn | Dye | Min | Max',
        `${l.name} wool | ${l.wood} | 1 | 2`,
        `${l.name} flax | ${l.wood} | 3 | 4`,
      ),
    );
    expect(Object.values(await datasetsOf(site))[0][0]).toEqual({
      Page: '1.html',
      Row: 1,
      Section: 'Heron season',
      Yarn: 'Heron wool',
      Dye: 'ash',
      Min: 1,
      Max: 2,
    });
  });

  test('a matrix has its row labels in the second dimension, and in a column', async () => {
    const site = pages((l) =>
      table('| 2030 | 2031', `Made | ${l.width} | ${l.width + 1}`, `Sold | ${l.shafts} | ${l.shafts + 1}`),
    );
    expect(await factsOf(site)).toEqual(['2030 [Made] = 90', '2031 [Made] = 91', '2030 [Sold] = 4', '2031 [Sold] = 5']);
    expect(column(await datasetsOf(site), 'Row label')).toEqual(['Made', 'Sold', 'Made', 'Sold', 'Made', 'Sold']);
  });

  test('a matrix whose column labels vary keeps each value under its own', async () => {
    const site = pages((l, at) =>
      table(`| #${2030 + at} | #${2031 + at}`, `Made | ${l.width} | ${l.width + 1}`, `Sold | ${l.shafts} | 0`),
    );
    expect(await factsOf(site, 3)).toEqual([
      '2032 [Made] = 70',
      '2033 [Made] = 71',
      '2032 [Sold] = 12',
      '2033 [Sold] = 0',
    ]);
  });

  test('section rows among records become a column', async () => {
    const site = pages((l) => table('#Yarn | #Ends', '2>Warp', yarns(l)[0], '2>Weft', yarns(l)[1]));
    expect(Object.values(await datasetsOf(site))[0].slice(0, 2)).toEqual([
      { Page: '1.html', Row: 1, Section: 'Warp', Yarn: 'Heron wool', Ends: 90 },
      { Page: '1.html', Row: 2, Section: 'Weft', Yarn: 'Heron flax', Ends: 4 },
    ]);
  });

  test('a title above the header and a source line below the records are not records', async () => {
    const datasets = await datasetsOf(
      pages((l) => table('2>Yarns in stock', 'Yarn | Ends', yarns(l), '2>Source: the stock book')),
    );
    expect(datasets['Yarns in stock']).toHaveLength(6);
    expect(Object.keys(datasets['Yarns in stock'][0])).toEqual(['Page', 'Row', 'Yarn', 'Ends']);
  });

  test('total rows are marked, and the word does not spread or spoil a type', async () => {
    const site = pages((l) =>
      table(
        '#Day | #Yarn | #Ends',
        `2031-01-02 | ${yarns(l)[0]}`,
        `2031-01-03 | ${yarns(l)[1]}`,
        `#2>Total | ${l.width + l.shafts}`,
      ),
    );
    expect(Object.values(await datasetsOf(site))[0].slice(1, 3)).toEqual([
      { Page: '1.html', Row: 2, 'Row kind': 'data', Day: '2031-01-03', Yarn: 'Heron flax', Ends: 4 },
      { Page: '1.html', Row: 3, 'Row kind': 'total', Day: null, Yarn: null, Ends: 94 },
    ]);
  });

  test('a header repeated across the page gives several records a row', async () => {
    expect(await factsOf(pages((l) => table('#Yarn | #Ends | #Yarn | #Ends', yarns(l).join('|'))))).toEqual(YARNS);
  });

  test('records that take two rows each', async () => {
    const record = (name, n) => [`${name} | ${n}`, `${n} Mill Lane | ${name}@example.org`];
    const site = pages((l) =>
      table('#Guild | #Looms', '#Street | #Mail', record(l.name, l.width), record(l.wood, l.shafts)),
    );
    expect((await factsOf(site)).slice(0, 5)).toEqual([
      'Guild [1] = Heron',
      'Looms [1] = 90',
      'Street [1] = 90 Mill Lane',
      'Mail [1] = Heron@example.org',
      'Guild [2] = ash',
    ]);
  });

  test('a second plain header of the same width starts other records', async () => {
    const site = pages((l) => table('Yarn | Ends', yarns(l), 'Dye | Dips', `${l.name} red | 1`, `${l.name} blue | 2`));
    expect(await factsOf(site)).toEqual([
      ...YARNS,
      'Dye [1] = Heron red',
      'Dips [1] = 1',
      'Dye [2] = Heron blue',
      'Dips [2] = 2',
    ]);
  });

  test('a row of units is part of the header', async () => {
    const site = pages((l) =>
      table('Yarn | Mass | Length', '| kg | m', `${l.name} wool | 1 | ${l.width}`, `${l.name} flax | 2 | ${l.shafts}`),
    );
    expect(column(await datasetsOf(site), 'Length: m')).toEqual([90, 4, 120, 8, 70, 12]);
  });

  test('lists that share records, or whose header differs on one page, are still records', async () => {
    const shared = ['wool | woad', 'flax | weld'];
    const lists = [
      table('Yarn | Dye', shared, 'silk | madder'),
      table('Yarn | Dye', shared, 'hemp | oak'),
      table('Yarn | Dye', 'jute | lichen', 'lime | walnut'),
    ];
    expect(column(await datasetsOf(lists), 'Yarn')).toHaveLength(8);
    const odd = pages((l, at) => table(`Yarn | Mass (${at === 2 ? 'lb' : 'kg'})`, yarns(l)));
    expect(column(await datasetsOf(odd), 'Mass (lb)')).toEqual([null, null, null, null, 70, 12]);
  });

  test('a bold first record, and a column that counts the rows, are no labels', async () => {
    const bold = pages((l) =>
      table(`<b>${l.name}</b> | <b>${l.width}</b> | <b>${l.wood}</b>`, `${l.name} II | ${l.shafts} | ${l.wood} veneer`),
    ).slice(0, 2);
    expect(column(await datasetsOf(bold), 'Column 2')).toEqual([90, 4, 120, 8]);
    const counted = pages((l) => table([1, 2, 3].map((n) => `${n} | ${l.name} ${n} | ${l.width + n}`)));
    expect((await factsOf(counted)).slice(0, 2)).toEqual(['Column 1 [1] = 1', 'Column 2 [1] = Heron 1']);
  });

  test('a list under one label', async () => {
    expect(await factsOf(pages((l) => table('Yarn', `${l.name} wool`, `${l.name} flax`)))).toEqual([
      'Yarn [1] = Heron wool',
      'Yarn [2] = Heron flax',
    ]);
  });

  test('records with no header are kept, under numbered columns', async () => {
    const site = pages((l) => table([1, 2, 3].map((n) => `${l.name} ${n} | ${l.width + n} | ${l.shafts * n}`)));
    expect((await factsOf(site)).slice(0, 3)).toEqual([
      'Column 1 [1] = Heron 1',
      'Column 2 [1] = 91',
      'Column 3 [1] = 4',
    ]);
  });

  test('a total in th under records with no header is not their header', async () => {
    const site = pages((l) =>
      table(
        [1, 2, 3].map((n) => `${l.name} ${n} | ${l.width + n}`),
        `#Total | #${3 * l.width + 6}`,
      ).replace(/<tr><th>.*<\/tr>/, '<tfoot>$&</tfoot>'),
    );
    expect(column(await datasetsOf(site), 'Column 2').slice(0, 4)).toEqual([91, 92, 93, 276]);
  });

  test('a header with no records gives no values', async () => {
    const site = pages((l, at) => table('#Yarn | #Ends', at > 0 && yarns(l)));
    expect(await factsOf(site)).toEqual([]);
    expect(column(await datasetsOf(site), 'Ends')).toEqual([120, 8, 70, 12]);
  });
});

describe('combinations', () => {
  test('pairs below records', async () => {
    const site = pages((l) =>
      table(
        'Yarn | Dye | Ends',
        `${l.name} wool | ${l.wood} red | 1`,
        `${l.name} flax | ${l.wood} blue | 2`,
        `Loom | 2>${l.name}`,
        `Wood | 2>${l.wood}`,
      ),
    );
    expect((await factsOf(site)).slice(-3)).toEqual(['Ends [2] = 2', 'Loom = Heron', 'Wood = ash']);
  });

  test('pairs side by side, under a section, above records', async () => {
    const site = pages((l) =>
      table(
        '4>Frame',
        `Loom | ${l.name} | Wood | ${l.wood}`,
        `Width | ${l.width} | Shafts | ${l.shafts}`,
        '2>Yarn | 2>Ends',
        `2>${l.name} wool | 2>1`,
        `2>${l.name} flax | 2>2`,
      ),
    );
    expect(await factsOf(site)).toEqual([
      ...['Frame > Loom = Heron', 'Frame > Wood = ash', 'Frame > Width = 90', 'Frame > Shafts = 4'],
      ...['Yarn [1] = Heron wool', 'Ends [1] = 1', 'Yarn [2] = Heron flax', 'Ends [2] = 2'],
    ]);
  });

  test('pairs on the left and records on the right', async () => {
    const site = pages((l) =>
      table(
        `Loom | ${l.name} | Yarn | Ends`,
        `Wood | ${l.wood} | ${l.name} wool | ${l.width}`,
        `Shafts | ${l.shafts} | ${l.name} flax | ${l.width + 1}`,
      ),
    );
    expect(await factsOf(site)).toEqual([
      'Loom = Heron',
      'Wood = ash',
      'Shafts = 4',
      'Yarn [1] = Heron wool',
      'Ends [1] = 90',
      'Yarn [2] = Heron flax',
      'Ends [2] = 91',
    ]);
  });

  test('a label on the left of a header and its record', async () => {
    const site = pages((l) => table('2v Size | Width | Shafts', `${l.width} | ${l.shafts}`, `Wood | 2>${l.wood}`));
    expect(await factsOf(site)).toEqual(['Size > Width = 90', 'Size > Shafts = 4', 'Wood = ash']);
  });
});

describe('several tables', () => {
  test('a frame of layout tables adds no labels and no values', async () => {
    const menu = table('<a href="/">Home</a>', '<a href="/all">All looms</a>');
    const site = pages((l) =>
      table(
        '2><img src="banner.gif">',
        `${menu} | <h1>${l.name}</h1>${table(`Wood | ${l.wood}`, `Width | ${l.width}`)}`,
        '2>All rights reserved',
      ),
    );
    expect(await factsOf(site)).toEqual(['Title = Heron', 'Wood = ash', 'Width = 90']);
  });

  test('a table that is the same on every page is furniture, unless it is the value of a label', async () => {
    const hours = table('#Monday | 9 to 5', '#Tuesday | 9 to 1');
    expect(await factsOf(pages((l) => table(`Loom | ${l.name}`, `Wood | ${l.wood}`) + hours))).toEqual([
      'Loom = Heron',
      'Wood = ash',
    ]);
    expect(await factsOf(pages((l) => table(`Loom | ${l.name}`, 'Open | @').replace('@', hours)))).toEqual([
      'Loom = Heron',
      'Open > Monday = 9 to 5',
      'Open > Tuesday = 9 to 1',
    ]);
  });

  test('a nested table with no labels is part of its value', async () => {
    const site = pages((l) =>
      table(`Loom | ${l.name}`, 'Rating | @').replace(
        '@',
        table(`<img src="star.gif"> | ${l.shafts} | <a href="/r">votes</a>`),
      ),
    );
    expect(await factsOf(site)).toEqual(['Loom = Heron', 'Rating = 4 votes']);
  });

  test('records nested in records are keyed to their parent row', async () => {
    const dyes = (...names) =>
      table(
        '#Dye | #Dips',
        names.map((name) => `${name} | ${name.length}`),
      );
    const site = pages((l) =>
      table('#Yarn | #Dyes', `${l.name} wool | @`, `${l.name} flax | %`)
        .replace('@', dyes(l.wood, 'woad'))
        .replace('%', dyes(l.name)),
    );
    expect(await factsOf(site)).toContain('Dyes > Dye [2, 1] = Heron');
    expect((await datasetsOf(site)).Dyes.slice(0, 3).map((row) => [row.Row, row['Parent row'], row.Dye])).toEqual([
      [1, 1, 'ash'],
      [2, 1, 'woad'],
      [3, 2, 'Heron'],
    ]);
  });

  test('equal tables under different labels or headings are told apart by them', async () => {
    const part = (wood, width) => table(`Wood | ${wood}`, `Width | ${width}`);
    const expected = ['Frame > Wood = ash', 'Frame > Width = 90', 'Bench > Wood = Heron pine', 'Bench > Width = 4'];
    const nested = pages((l) =>
      table('Frame | @', 'Bench | %')
        .replace('@', part(l.wood, l.width))
        .replace('%', part(`${l.name} pine`, l.shafts)),
    );
    expect(await factsOf(nested)).toEqual(expected);
    expect(
      await factsOf(
        pages((l) => `<h2>Frame</h2>${part(l.wood, l.width)}<h2>Bench</h2>${part(`${l.name} pine`, l.shafts)}`),
      ),
    ).toEqual(expected);
  });

  test.each([
    ['headings', (role, html) => `<h2>${role}</h2>${html}`],
    ['bold lines', (role, html) => `<p><b>${role}</b></p>${html}`],
    ['captions', (role, html) => html.replace('<table>', `<table><caption>${role}</caption>`)],
  ])('one of two equal tables under %s does not take the place of the other', async (_, under) => {
    const part = (role, wood) => under(role, table(`#Wood | ${wood}`, `#Width | ${wood.length}`));
    const datasets = await datasetsOf([
      part('Frame', 'ash') + part('Bench', 'pine'),
      part('Bench', 'larch'),
      part('Frame', 'walnut'),
    ]);
    expect([column(datasets, 'Frame: Wood'), column(datasets, 'Bench: Wood')]).toEqual([
      ['ash', null, 'walnut'],
      ['pine', 'larch', null],
    ]);
  });

  test('a marked table that never varies is data when only some pages have it', async () => {
    const site = ['a', 'b', 'c', 'd'].map(
      (name, at) =>
        table(`Loom | ${name}`, `Width | ${at}`) + (at < 2 ? table('#Recall | Yes', '#Reason | Loose beater') : ''),
    );
    expect(column(await datasetsOf(site), 'Recall')).toEqual(['Yes', 'Yes', null, null]);
  });

  test('a table repeated for each item gives records', async () => {
    const card = (name, ends) => table(`#2>${name}`, `Ends | ${ends}`, `Dye | ${name} red`);
    const site = pages((l, at) =>
      [1, 2, 3]
        .slice(at)
        .map((n) => card(`${l.name} ${n}`, l.width + n))
        .join(''),
    );
    const datasets = await datasetsOf(site);
    expect(column(datasets, 'Title')).toEqual(['Heron 1', 'Heron 2', 'Heron 3', 'Plover 2', 'Plover 3', 'Dunlin 3']);
    expect(column(datasets, 'Ends')).toEqual([91, 92, 93, 122, 123, 73]);
  });

  test('tables with equal headers stack, with their heading in a column', async () => {
    const site = pages((l) =>
      ['Warp', 'Weft']
        .map((side, at) => `<h2>${side}</h2>${table('#Yarn | #Ends', `${l.name} wool | ${at}`, `${l.name} flax | 7`)}`)
        .join(''),
    );
    expect(column(await datasetsOf(site), 'Section').slice(0, 4)).toEqual(['Warp', 'Warp', 'Weft', 'Weft']);
  });

  test('a second copy of a table, for narrow screens, is read once', async () => {
    const site = pages((l) =>
      (
        table(`Loom | ${l.name}`, `Wood | ${l.wood}`) +
        table('#Yarn | #Ends', `wool | ${l.width}`, `flax | ${l.shafts}`)
      ).repeat(2),
    );
    expect(await factsOf(site)).toHaveLength(4);
  });

  test('tables of one shape are not siblings without common labels', async () => {
    const pairs = await pairsOf([
      table('#Yarn | #Ends', 'wool | 1', 'flax | 2'),
      table('#Dye | #Dips', 'woad | 1', 'weld | 2'),
    ]);
    expect(new Set(pairs.map(({ dataset }) => dataset)).size).toBe(2);
  });
});

test.each([
  ['guessed labels', [table('Loom | Heron', 'Width | 90')], /Labels were guessed in 1 table/],
  [
    'a column with no label',
    pages((l) => table('#Min | #Max', `#Warp | 1 | ${l.width}`, `#Weft | 2 | ${l.shafts}`)),
    /no label on the page.*"Column 3"/,
  ],
  [
    'a table with no labels',
    [table('#Loom | Heron', '#Wood | ash') + table('7 | 8')],
    /hidden column "Other text": 2 characters on 1 page, such as "7 \| 8" \(1.html\)/,
  ],
  [
    'a row with no label',
    pages((l, at) => table(`Loom | ${l.name}`, `Wood | ${l.wood}`, at === 0 && '1 | 2 | 3')),
    /hidden column "Other text": 3 characters on 1 page, such as "1 \| 2 \| 3" \(1.html\)/,
  ],
  [
    'a label known only by its order',
    [...Array(9).keys()].map((n) => table(`Loom | l${n}`, `Wood | w${n}`, `Width | ${n}`, n === 0 && 'Wood | pine')),
    /only by their order.*"Wood \(2\)"/,
  ],
])('there is a warning about %s', async (_, site, warning) => {
  expect((await engine.run('extract', { sources: [folder(site)] })).warnings).toEqual([expect.stringMatching(warning)]);
});

describe('text that a table does not read', () => {
  const loom = (l, more) => table(`Loom | ${l.name}`, `Wood | ${l.wood}`, more);
  const warningsOn = async (site, options = {}) =>
    (await engine.run('extract', { sources: [folder(site)], ...options })).warnings;

  test('needs no warning where it gets a column of its own', async () => {
    const site = pages((l, at) => loom(l, `2>${['Sold with two shuttles', 'Needs a new reed', 'Barely used'][at]}`));
    expect((await pairsOf(site)).map(({ value }) => value)).toContain('Needs a new reed');
    expect(await warningsOn(site)).toEqual([]);
  });

  test('is in the hidden column that its warning names, and needs none once that is shown', async () => {
    const site = pages((l, at) => loom(l, at === 0 && '11 | 22 | 33'));
    const everything = await pairsOf(site, { includeDoubtful: true });
    expect(everything.find(({ label }) => label[0] === 'Other text').value).toBe('11\n22\n33');
    expect(await warningsOn(site, { includeDoubtful: true })).toEqual([]);
  });

  test('is quoted in the state of its page', async () => {
    const { run } = commandsOf(await projectOf(pages((l, at) => loom(l, at === 0 && '11 | 22 | 33'))));
    expect(JSON.stringify(await run('pages', { from: 0, count: 3 }))).toContain('6 characters with no label went to');
  });
});

test('a section that only one page has is no cause for a warning', async () => {
  const section = (name) => `<tr><td colspan="2" class="part">${name}</td></tr>`;
  const page = (l, at) =>
    table('@', `Wood | ${l.wood}`, '%', `Width | ${l.width}`, '~', `Shafts | ${l.shafts}`)
      .replace('<tr><td>@</td></tr>', section('Frame'))
      .replace('<tr><td>%</td></tr>', section('Size'))
      .replace('<tr><td>~</td></tr>', at === 0 ? section('Harness') : '');
  expect((await engine.run('extract', { sources: [folder(pages(page))] })).warnings).toEqual([]);
});

describe('shapes that are easily misread', () => {
  test.each([
    [
      'a first row of two th',
      (l) => table(`#Loom | #${l.name}`, `Wood | ${l.wood}`, `Width | ${l.width}`),
      ['Loom = Heron', 'Wood = ash', 'Width = 90'],
    ],
    [
      'rows that take turns, with a value that repeats',
      (l) => table('Loom | Width', `${l.name} | ${l.width}`, 'Town | Wood', `Holm | ${l.wood}`),
      ['Loom = Heron', 'Width = 90', 'Town = Holm', 'Wood = ash'],
    ],
    [
      'one record whose first value repeats',
      (l) => table('Year | Loom | Width', `2031 | ${l.name} | ${l.width}`),
      ['Year = 2031', 'Loom = Heron', 'Width = 90'],
    ],
    [
      'bold sections with empty cells, among records',
      (l) => table('#Yarn | #Ends', '<b>Warp</b> |', `${l.name} | 1`, '<b>Weft</b> |', `${l.wood} | 2`),
      ['Yarn [Warp, 1] = Heron', 'Ends [Warp, 1] = 1', 'Yarn [Weft, 2] = ash', 'Ends [Weft, 2] = 2'],
    ],
    [
      'plain sections with empty cells',
      (l) =>
        table(
          'Frame |',
          `Wood | ${l.wood}`,
          `Width | ${l.width}`,
          'Bench |',
          `Wood | ${l.name}`,
          `Width | ${l.shafts}`,
        ),
      ['Frame > Wood = ash', 'Frame > Width = 90', 'Bench > Wood = Heron', 'Bench > Width = 4'],
    ],
    [
      'a title over records, and a total in one cell',
      (l) => table(`#2>${l.name}`, '#Yarn | #Ends', `${l.wood} | 1`, `flax | 2`, `2>Total: ${l.width}`),
      ['Title = Heron', 'Yarn [1] = ash', 'Ends [1] = 1', 'Yarn [2] = flax', 'Ends [2] = 2', 'Total = 90'],
    ],
    [
      'lines with no space after their colons',
      (l) => table(`Loom | ${l.name}`, `Size | Width:${l.width}<br>Shafts:${l.shafts}`),
      ['Loom = Heron', 'Size > Width = 90', 'Size > Shafts = 4'],
    ],
    [
      'one cell, with a name over its lines',
      (l) => table(`${l.name}<br>Wood: ${l.wood}<br>Width: ${l.width}`),
      [expect.stringMatching(/^\w+ = Heron$/), 'Wood = ash', 'Width = 90'],
    ],
    [
      'a matrix of ticks',
      (_, at) => table('| Mon | Tue', at ? 'Early | | x' : 'Early | x |', at === 1 ? 'Late | x |' : 'Late | | x'),
      ['Mon [Early] = x', 'Tue [Late] = x'],
    ],
    ['years as labels', (l) => table(`2030 | ${l.width}`, `2031 | ${l.shafts}`), ['2030 = 90', '2031 = 4']],
  ])('%s', async (_, make, expected) => expect(await factsOf(pages(make))).toEqual(expected));

  test('bold numbers alone in the last row are a total', async () => {
    const site = pages((l) => table('#Yarn | #Ends', `${l.name} | 1`, `${l.wood} | 2`, '| <b>3</b>'));
    expect(column(await datasetsOf(site), 'Row kind').slice(0, 3)).toEqual(['data', 'data', 'total']);
  });
});

describe('a lone page', () => {
  test.each([
    ['th on the left', table('#Loom | Heron', '#Wood | ash'), ['Loom = Heron', 'Wood = ash']],
    ['bold on the left', table('<b>Loom</b> | Heron', '<b>Wood</b> | ash'), ['Loom = Heron', 'Wood = ash']],
    [
      'colons, side by side',
      table('Loom: | Heron | Wood: | ash', 'Width: | 90 | Shafts: | 4'),
      ['Loom = Heron', 'Wood = ash', 'Width = 90', 'Shafts = 4'],
    ],
    ['th on the right', table('90 | #Width', '4 | #Shafts'), ['Width = 90', 'Shafts = 4']],
    ['th on top and on the left', table('| #Min | #Max', '#Warp | 1 | 2'), ['Min [Warp] = 1', 'Max [Warp] = 2']],
    ['th over a value below', table('#Loom', 'Heron', '#Wood', 'ash'), ['Loom = Heron', 'Wood = ash']],
    [
      'plain words over numbers',
      table('Yarn | Ends', 'wool | 1', 'flax | 2'),
      ['Yarn [1] = wool', 'Ends [1] = 1', 'Yarn [2] = flax', 'Ends [2] = 2'],
    ],
    ['plain pairs', table('Loom | Heron', 'Width | 90'), ['Loom = Heron', 'Width = 90']],
  ])('is read from %s', async (_, html, expected) => {
    expect(await factsOf([html])).toEqual(expected);
  });

  test('saved twice is still a lone page, and not furniture', async () => {
    const html = table('#Loom | Heron', '#Wood | ash');
    expect(column(await datasetsOf([html, html]), 'Wood')).toEqual(['ash', 'ash']);
  });
});
