/** What pages say outside their tables. */

import { describe, expect, test } from 'vitest';
import { column, datasetsOf, engine, factsOf, folder, pageOf, pairsOf, table } from '../harness.ts';
import { card, framed, listing, organPage, ORGANS, others, site, specs } from '../sites/text-site.ts';

const SPECS = ['Maker = Holm & Sons', 'Built = 1893', 'Case = walnut'];
const rows = (row) => (organ) =>
  [
    ['Maker', organ.maker],
    ['Built', organ.year],
    ['Case', organ.wood],
  ]
    .map(([label, value]) => row(label, value))
    .join('');
const facts = async (contentOf, page = 1) =>
  (await factsOf(site(contentOf), page)).filter((fact) => !fact.startsWith('Title ='));
const doubtful = async (pages) => (await engine.run('extract', { sources: [folder(pages)] })).doubtful;

describe('labels and values', () => {
  test.each([
    ['<button>Folgen</button>', 'Holm & Sons'],
    ['<span class="watch"><span class="btn btn-sm">關注</span></span>', 'Holm & Sons'],
    ['<a role="button" href="/s"><span>Suivre</span></a>', 'Holm & Sons'],
    ['<button>EUR</button>', 'Holm & Sons EUR'],
    ['<span class="note">Orgelbau</span>', 'Holm & Sons Orgelbau'],
  ])('the %s that follows a value on every page', async (after, maker) => {
    const item = (label, value) => `<li><b>${label}:</b> <span>${value}</span> ${label === 'Maker' ? after : ''}</li>`;
    expect(await facts((organ) => `<ul>${rows(item)(organ)}</ul>`)).toEqual([`Maker = ${maker}`, ...SPECS.slice(1)]);
  });

  test.each([
    ['a definition list', specs],
    [
      'definitions in wrappers',
      (organ) => `<dl>${rows((l, v) => `<div><dt>${l}:</dt><dd>${v}</dd></div>`)(organ)}</dl>`,
    ],
    [
      'elements with classes',
      rows((l, v) => `<div class="r"><div class="k">${l}</div><div class="v">${v}</div></div>`),
    ],
    ['elements with none', rows((l, v) => `<div><div>${l}</div><div>${v}</div></div>`)],
    [
      'elements that take turns',
      (organ) => `<section>${rows((l, v) => `<div class="k">${l}</div><div class="v">${v}</div>`)(organ)}</section>`,
    ],
    [
      'spans with no space between',
      (organ) => `<ul>${rows((l, v) => `<li><span>${l}</span><span>${v}</span></li>`)(organ)}</ul>`,
    ],
    ['bold words', rows((l, v) => `<p><b>${l}</b> ${v}</p>`)],
    ['bold words before a colon', rows((l, v) => `<p><strong>${l}</strong>: ${v}</p>`)],
    ['plain lines', (organ) => `<p>${rows((l, v) => `${l}: ${v}<br>`)(organ)}</p>`],
    ['one line with bars', (organ) => `<p>${rows((l, v) => `${l}: ${v} | `)(organ)}</p>`],
    ['one line with commas', (organ) => `<p>${rows((l, v) => `<b>${l}:</b> ${v}, `)(organ).slice(0, -2)}</p>`],
    ['preformatted lines', (organ) => `<pre>${rows((l, v) => `${l}:\t${v}\n`)(organ)}</pre>`],
    ['labels over their values', rows((l, v) => `<p><b>${l}:</b><br>${v}</p>`)],
    ['headings', rows((l, v) => `<h4>${l}</h4><p>${v}</p>`)],
    ['a locked form', rows((l, v) => `<div><label>${l}:</label><input readonly value="${v}"></div>`)],
    [
      'labels with help text',
      rows(
        (l, v) =>
          `<div class="r"><span class="k">${l}: <span class="about">This entry tells the reader about the ${l} of the instrument.</span></span><div class="v">${v}</div></div>`,
      ),
    ],
  ])('%s', async (_, contentOf) => {
    expect(await facts(contentOf)).toEqual(SPECS);
  });

  test('headings are outer labels, and labels under a label are its sub-fields', async () => {
    const content = ({ maker, wood, stops, year }) => `
      <h2>As built</h2><dl><dt>Maker</dt><dd>${maker}</dd><dt>Stops</dt><dd>${stops}</dd></dl>
      <h2>Today</h2><dl><dt>Stops</dt><dd>${stops - 1}</dd>
        <dt>Case</dt><dd>${wood}<p>Height: ${year - 1770} cm</p><p>Width: ${year - 1800} cm</p></dd></dl>`;
    expect(await facts(content)).toEqual([
      'As built > Maker = Holm & Sons',
      'As built > Stops = 9',
      'Today > Stops = 8',
      'Today > Case = walnut',
      'Today > Case > Height = 123 cm',
      'Today > Case > Width = 93 cm',
    ]);
    expect(Object.keys((await datasetsOf(site(content), { plain: true }))['Reed Room'][0])).toEqual([
      'Subject',
      'Page',
      'Maker',
      'As built: Stops',
      'Today: Stops',
      'Case',
      'Case: Height',
      'Case: Width',
    ]);
  });

  test.each([
    ['in a list item', (l, v) => `<li><b>${l}:</b> ${v}</li>`],
    ['in a row', (l, v) => `<div class="r"><div class="k">${l}</div><div class="v">${v}</div></div>`],
    ['in a definition', (l, v) => `<dl><dt>${l}</dt><dd>${v}</dd></dl>`],
  ])('an empty value %s does not take what follows', async (_, row) => {
    const content = (organ) =>
      `<div>${rows(row)({ ...organ, wood: organ.at % 2 ? organ.wood : '' })}<p>Lot ${organ.price}</p></div>`;
    expect(column(await datasetsOf(site(content)), 'Case')).toEqual([null, 'oak', null, 'cherry', null, 'walnut']);
  });

  test('a label with only a link after it does not take what follows', async () => {
    const content = (organ) =>
      `<div><p><b>Photos:</b> <a href="/p/${organ.at}">View photos</a></p>${specs(organ)}<p>One</p><p>Two</p></div>`;
    expect(await facts(content)).toEqual(SPECS);
  });

  test('a rare label, and one whose value never varies, are labels among others', async () => {
    const content = (organ) =>
      `<ul><li>Maker: ${organ.maker}</li><li>Built: ${organ.year}</li><li>Pedals: 2</li>${organ.at === 0 ? '<li>Repaired: twice</li>' : ''}</ul>`;
    expect(await facts(content)).toEqual(['Maker = Holm & Sons', 'Built = 1893', 'Pedals = 2', 'Repaired = twice']);
  });

  test('a colon in a title or in prose makes no label', async () => {
    const prose = ({ name, maker, at }) =>
      `${['Note', 'Sadly', 'One thing', 'In short', 'Beware', 'Lastly'][at]}: ${name} ${`${maker} ${at} `.repeat(20)}`.trim();
    const pages = ORGANS.map((organ) =>
      organPage({ name: `${organ.at < 2 ? 'Opus' : organ.wood}: ${organ.name}` }, `<p>${prose(organ)}</p>`),
    );
    expect(await factsOf(pages)).toEqual(['Title = Opus: Aster', `Description = ${prose(ORGANS[0])}`]);
  });

  test('values keep their lines and links, and lose links that only do something', async () => {
    const content = ({
      maker,
      wood,
      at,
    }) => `<dl><dt>Maker</dt><dd><a href="/m/${at}">${maker}</a> (<a href="/map">Map it</a>)</dd>
      <dt>Woods</dt><dd>pine</dd><dd>${wood}<sup>[1]</sup><span hidden>sort ${at}</span></dd></dl>`;
    const pairs = (await pairsOf(site(content))).filter(({ page }) => page === '1.html');
    expect(pairs.slice(1).map(({ value, links }) => [value, links])).toEqual([
      ['Holm & Sons', ['/m/0']],
      ['pine\nwalnut', []],
    ]);
  });

  test('phone numbers and web addresses are set apart from the address that they follow', async () => {
    const content = ({ at, name }) =>
      `<h3>Keeper</h3><p>${at + 1} Mill Lane<br>Northmere<br>0100 555 010${at}<br>www.${name}.example</p>`;
    expect(await facts(content)).toEqual([
      'Keeper = 1 Mill Lane\nNorthmere',
      'Keeper > Phone = 0100 555 0100',
      'Keeper > Website = www.Aster.example',
    ]);
  });

  test('a lone page is read from its markup', async () => {
    expect(await factsOf([organPage(ORGANS[0], specs(ORGANS[0]))])).toEqual(SPECS);
  });

  test('text and tables fill one row, in the order on screen, and nothing is read twice', async () => {
    const content = (organ) =>
      `<p>Maker: ${organ.maker}</p>${table(`Built: | ${organ.year}`, `Case: | ${organ.wood}`, `Stops: | ${organ.stops}`, `Lot: | ${organ.at}`)}<p>Sold: ${organ.price}</p>`;
    expect((await datasetsOf(site(content)))['Reed Room'][0]).toEqual({
      Subject: 'Aster',
      Page: '1.html',
      Maker: 'Holm & Sons',
      Built: 1893,
      Case: 'walnut',
      Stops: 9,
      Lot: 0,
      Sold: 410,
    });
    expect((await facts(content)).map((fact) => fact.split(' ')[0])).toEqual([
      'Maker',
      'Built',
      'Case',
      'Stops',
      'Lot',
      'Sold',
    ]);
  });
});

describe('values with no label', () => {
  test.each([
    ['an item property', ({ maker }) => `<p itemprop="brandName">${maker}</p>`, 'Brand name = Holm & Sons'],
    ['a class', ({ maker }) => `<p class="x9 product-manufacturer">${maker}</p>`, 'Manufacturer = Holm & Sons'],
    ['a class in plain words', ({ maker }) => `<p class="reed-voicer">${maker}</p>`, 'Reed voicer = Holm & Sons'],
    ['its form', ({ price }) => `<div><b>£${price}.00</b></div>`, 'Price = £410.00'],
    [
      'its form, across elements',
      ({ price }) => `<div><span class="c">£</span><span class="n">${price}</span><sup>99</sup></div>`,
      'Price = £410.99',
    ],
    ['the words before it', ({ maker }) => `<p>Restored by <a href="/r">${maker}</a></p>`, 'Restored by = Holm & Sons'],
    [
      'the word under it',
      ({ stops }) => `<div class="t"><div class="n">${stops}</div><div class="u">Stops</div></div>`,
      'Stops = 9',
    ],
    [
      'the word in brackets after it',
      ({ maker }) => `<p><a href="/m">${maker}</a> (Manufacturer)</p>`,
      'Manufacturer = Holm & Sons',
    ],
    ['its form, as a count in stock', ({ stops }) => `<p>${stops} in stock</p>`, 'Availability = 9 in stock'],
    ['an address', ({ at }) => `<div>${at + 1} Mill Lane<br>Northmere</div>`, 'Address = 1 Mill Lane\nNorthmere'],
    [
      'nothing, and never by a path',
      ({ maker }) => `<div class="css-1q8x"><span>${maker}</span></div>`,
      'Text after Subject = Holm & Sons',
    ],
  ])('are named by %s', async (_, contentOf, fact) => {
    expect(await factsOf(site(contentOf))).toEqual(['Title = Aster', fact]);
  });

  test('one that is missing leaves its column empty, and moves no other', async () => {
    const content = ({ maker, wood, price, at }) =>
      `${at === 2 ? '' : `<p class="brand">${maker}</p>`}<p class="colour">${wood}</p>
       ${at % 2 ? `<p class="was"><del>£${price + 50}</del></p><p class="now">£${price}</p>` : `<p class="plain">£${price}</p>`}`;
    const datasets = await datasetsOf(site(content));
    expect(column(datasets, 'Brand').slice(1, 4)).toEqual(['Quill Works', null, 'Marrow']);
    expect(column(datasets, 'Colour')).toEqual(ORGANS.map(({ wood }) => wood));
    expect(column(datasets, 'Price')).toEqual(ORGANS.map(({ price }) => `£${price}`));
    expect(column(datasets, 'Former price')).toEqual(ORGANS.map(({ price, at }) => (at % 2 ? `£${price + 50}` : null)));
  });

  test('an item that every page has stays in its list', async () => {
    const content = ({ wood, maker }) =>
      `<p class="tags"><a href="/t/1">reed</a>, <a href="/t/2">${wood}</a>, <a href="/t/3">${maker}</a></p>`;
    expect(await facts(content)).toEqual(['Tags = reed, walnut, Holm & Sons']);
  });

  test("the subject is what the page shows, without the title's other words", async () => {
    const pages = ORGANS.map((organ) =>
      framed(`${organ.name} by ${organ.maker}, for sale`, `<div class="name">${organ.name}</div>${specs(organ)}`),
    );
    expect(column(await datasetsOf(pages), 'Subject')).toEqual(ORGANS.map(({ name }) => name));
  });

  test.each([
    ['<div><a href="/e">Edit</a><form><p>Which part?</p></form></div>', 'Aster'],
    ['<br><a href="/w">Watch Tower Works</a>', 'Aster\nWatch Tower Works'],
  ])('a heading that goes on with %s', (rest, name) => {
    expect(pageOf(framed('Organs', `<h1>Aster${rest}</h1>`)).names['h1[1]']).toBe(name);
  });

  test('the numbers of a ranked list are not counts of its items', async () => {
    const item = (name, at) => `<li><span class="n">${at + 1}</span> <a href="/h/${name}">${name}</a></li>`;
    const ranked = ({ at }) =>
      (at % 2 ? ['Evening Hymn', 'Reel', 'Lament'] : ['Reel', 'Evening Hymn', 'Lament']).map(item).join('');
    const found = await facts((organ) => `${specs(organ)}<div class="top"><ol>${ranked(organ)}</ol></div>`);
    expect(found).toEqual(expect.arrayContaining(SPECS));
    expect(found.filter((fact) => /^(Reel|Evening Hymn) =/.test(fact))).toEqual([]);
  });
});

describe('values that are easily misread', () => {
  test.each([
    ['-<span class="n">4</span>', '-4'],
    ['<span class="sign">−</span><span class="n">4</span>', '−4'],
    ['&lt;<span class="n">4</span>', '<4'],
    ['(<span class="n">4</span>)', '(4)'],
  ])('%s keeps its sign, in the column of the others', async (signed, text) => {
    const content = ({ at, stops }) => `<p class="score">${at % 2 ? `<span class="n">${stops}</span>` : signed}</p>`;
    const pairs = (await pairsOf(site(content))).filter(({ label }) => label[0] === 'Score');
    expect(pairs.map(({ value }) => value)).toEqual([text, '12', text, '14', text, '5']);
  });

  test.each([
    ['elements', (l, v) => `<b>${v}</b> <span>${l}</span> `, 'p'],
    ['a definition list', (l, v) => `<dd>${v}</dd><dt>${l}</dt>`, 'dl'],
  ])('numbers before their labels, in %s', async (_, one, tag) => {
    const content = ({ stops, year, price }) =>
      `<${tag}>${one('Stops', stops)}${one('Reeds', price)}${one('Visits', year)}</${tag}>`;
    expect(await facts(content)).toEqual(['Stops = 9', 'Reeds = 410', 'Visits = 1893']);
  });

  test('items go by their own words, and not by their places', async () => {
    const content = ({ stops, price, at }) =>
      `<ul>${[at === 2 ? '' : `${stops} stops`, `${price} reeds`, at === 2 ? '2 pedals' : `${at + 2} manuals`]
        .map((item) => item && `<li>${item}</li>`)
        .join('')}</ul>`;
    const datasets = await datasetsOf(site(content));
    expect(['Stops', 'Reeds', 'Manuals'].map((name) => column(datasets, name)[2])).toEqual([null, '385 reeds', null]);
  });

  test('cents in an element of their own', async () => {
    const content = ({ stops, year }) =>
      `<dl><dt>Hire</dt><dd>$${stops}<span class="cents">${year % 90}</span></dd></dl>`;
    expect((await facts(content, 2))[0]).toBe('Hire = $12.11');
  });

  test('a link to a small ad is a value', async () => {
    const content = (organ) =>
      `${specs(organ)}<dl><dt>Seller</dt><dd><a href="/ads/${organ.at}">Stall ${organ.at}</a></dd></dl>`;
    expect(await facts(content)).toEqual([...SPECS, 'Seller = Stall 0']);
  });

  test('a row of values under a row of words', async () => {
    const content = ({ stops, price }) =>
      `<div class="g"><div class="h">Height</div><div class="h">Width</div><div class="c">${stops}</div><div class="c">${price} cm</div></div>`;
    expect(await facts(content)).toEqual(['Height = 9', 'Width = 410 cm']);
  });
});

describe('columns', () => {
  const names = async (contentOf) => Object.keys((await datasetsOf(site(contentOf)))['Reed Room'][0]).slice(2);

  test('prose with no label comes after the facts', async () => {
    const prose = ({ name, wood }) => `<p class="description">${`${name} of ${wood} `.repeat(12)}</p>`;
    expect(await names((organ) => prose(organ) + specs(organ))).toEqual(['Maker', 'Built', 'Case', 'Description']);
  });

  test('an appeal to the reader is no label', async () => {
    const content = (organ) => `${specs(organ)}<dl><dt>Buy a cover</dt><dd>from £${organ.stops}</dd></dl>`;
    expect(await names(content)).toEqual(['Maker', 'Built', 'Case']);
  });

  test('a label that is plural on some pages is one column', async () => {
    const content = ({ maker, wood, at }) =>
      `<ul><li><b>${at % 2 ? 'Makers' : 'Maker'}:</b> ${maker}</li><li><b>Case:</b> ${wood}</li></ul>`;
    expect(await names(content)).toEqual(['Maker', 'Case']);
  });

  test("a table that few pages have does not take the column of the text's label", async () => {
    const content = ({ price, wood, at }) =>
      `<p><b>Price:</b> £${price}</p><p><b>Case:</b> ${wood}</p>
       ${at < 3 ? table(`#Price | £${price - 5}`, `#Seller | Stall ${at}`) : ''}`;
    expect(column(await datasetsOf(site(content)), 'Price')).toEqual(ORGANS.map(({ price }) => `£${price}`));
  });

  test('a number that names a thing keeps its last zero', async () => {
    const content = (organ) => `${specs(organ)}<dl><dt>Object number</dt><dd>${organ.year}.${organ.price}</dd></dl>`;
    expect(column(await datasetsOf(site(content)), 'Object number')[0]).toBe('1893.410');
  });

  test('ticks and crosses are values', async () => {
    const sign = (yes) => `<img src="${yes}.png" alt="${yes ? 'Yes' : 'No'}">`;
    const content = ({ at }) =>
      `<dl>${['Swell', 'Pedals', 'Stool'].map((label, n) => `<dt>${label}</dt><dd>${sign((at >> n) % 2)}</dd>`).join('')}</dl>`;
    expect(await facts(content, 2)).toEqual(['Swell = Yes', 'Pedals = No', 'Stool = No']);
  });

  test('further items in rows of their own stay with the value above', async () => {
    const stops = ['Viola', 'Flute', 'Celeste', 'Diapason', 'Dulcet', 'Oboe', 'Viola', 'Flute'];
    const content = ({ maker, year, at }) =>
      table(`Maker | ${maker}`, `Stops | ${stops[at]}`, `2>${stops[at + 1]}`, `2>${stops[at + 2]}`, `Built | ${year}`);
    expect(await facts(content)).toEqual(['Maker = Holm & Sons', 'Stops = Viola\nFlute\nCeleste', 'Built = 1893']);
  });
});

describe('repeated elements', () => {
  const cells = (organ) => others(organ).map((one) => [`${one.name} ${organ.wood}`, one.stops]);
  const ariaRow = (role) => (texts) =>
    `<div role="row">${texts.map((text) => `<span role="${role}">${text}</span>`).join('')}</div>`;
  test.each([
    [
      'ARIA roles',
      (organ) =>
        `<div role="table">${ariaRow('columnheader')(['Rank', 'Pitch'])}${cells(organ).map(ariaRow('cell')).join('')}</div>`,
    ],
    [
      'a CSS grid',
      (organ) =>
        `<div style="grid-template-columns: repeat(2, 1fr)"><b>Rank</b><b>Pitch</b>${cells(organ)
          .flat()
          .map((text) => `<div>${text}</div>`)
          .join('')}</div>`,
    ],
  ])('make a table by %s', async (_, content) => {
    expect((await facts(content)).slice(0, 3)).toEqual([
      'Rank [1] = Bellwether walnut',
      'Pitch [1] = 12',
      'Rank [2] = Cantor walnut',
    ]);
  });

  test('cards under several headings are one dataset, with a column for the heading', async () => {
    const content = (organ) =>
      ['Upstairs', 'Downstairs']
        .map(
          (room, at) =>
            `<h2>${room}</h2><ul>${others({ at: organ.at + 2 * at }, 2)
              .map(card)
              .join('')}</ul>`,
        )
        .join('');
    expect(column(await datasetsOf(site(content)), 'Section').slice(0, 4)).toEqual([
      'Upstairs',
      'Upstairs',
      'Downstairs',
      'Downstairs',
    ]);
  });

  test('cards are a dataset of their own, named by the heading over them', async () => {
    const review = (organ, at) => `<article class="entry"><h4>${['Loud', 'Sweet', 'Wheezy'][at]} ${organ.wood}</h4>
      <time>2031-0${at + 1}-1${organ.at}</time><p>Marks: ${organ.stops + at}</p>${at === 1 ? '' : `<p>Heard in: hall ${organ.year + at}</p>`}</article>`;
    const content = (organ) =>
      `${specs(organ)}<h2>Opinions</h2>${[0, 1, 2]
        .slice(0, 3 - (organ.at % 3))
        .map((at) => review(organ, at))
        .join('')}`;
    const { Opinions, ...rest } = await datasetsOf(site(content));
    expect(Object.keys(rest)).toEqual(['Reed Room']);
    expect(Opinions).toHaveLength(12);
    expect(Opinions.slice(0, 2)).toEqual([
      {
        Subject: 'Aster',
        Page: '1.html',
        Row: 1,
        Title: 'Loud walnut',
        Date: '2031-01-10',
        Marks: 9,
        'Heard in': 'hall 1893',
      },
      {
        Subject: 'Aster',
        Page: '1.html',
        Row: 2,
        Title: 'Sweet walnut',
        Date: '2031-02-10',
        Marks: 10,
        'Heard in': null,
      },
    ]);
  });

  test('rows of elements take their names from the row above them', async () => {
    const row = (cells) => `<div class="line">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`;
    const content = (organ) =>
      `<h2>Ranks</h2><div>${row(['Rank', 'Pitch', 'Reeds'])}${others(organ)
        .map((one) => row([`${one.name} ${organ.wood}`, one.stops, one.price]))
        .join('')}</div>`;
    expect((await facts(content)).slice(0, 4)).toEqual([
      'Rank [1] = Bellwether walnut',
      'Pitch [1] = 12',
      'Reeds [1] = 1250',
      'Rank [2] = Cantor walnut',
    ]);
  });

  test('a lone page of results gives its cards', async () => {
    const [records] = Object.values(await datasetsOf([listing(1, ORGANS)]));
    expect(records.map(({ Title, Brand, Price }) => [Title, Brand, Price])).toEqual(
      ORGANS.map(({ name, maker, price }) => [name, maker, `£${price}`]),
    );
  });

  test('a part that each tab repeats is no list', async () => {
    const content = (organ) =>
      ['One', 'Two']
        .map((tab) => `<div class="tab"><p class="t">${tab}</p><div class="side">${specs(organ)}</div></div>`)
        .join('');
    const datasets = await datasetsOf(site(content));
    expect(Object.keys(datasets)).toEqual(['Reed Room']);
    expect(Object.values(datasets['Reed Room'][0])).toContain('Holm & Sons');
  });
});

describe('furniture', () => {
  const content = (
    organ,
  ) => `<div class="breadcrumb"><a href="/">Home</a> › <a href="/w">${organ.wood} organs</a></div>${specs(organ)}
    <div class="ad-slot">Bellows from £${organ.stops}</div>
    <p>Write to us today about the ${organ.wood} organ that you would like to hear.</p>
    <section><h2>You may also like</h2><ul>${others(organ).map(card).join('')}</ul></section>`;

  test('gives no values, and what varies in it is hidden with its reason', async () => {
    expect(await facts(content)).toEqual(SPECS);
    expect((await doubtful(site(content))).map(({ because }) => because)).toEqual([
      "it is in the site's navigation",
      'it is in an advert',
      "it is the site's own wording, with a name or a number filled in",
      'it suggests other pages',
    ]);
  });

  test('can be exported all the same', async () => {
    const datasets = await datasetsOf(site(content), { includeDoubtful: true });
    expect(datasets['You may also like']).toHaveLength(18);
    expect(Object.values(datasets['Reed Room'][0])).toContain('Bellows from £9');
  });

  test('is not what a class alone calls so', async () => {
    expect(await facts((organ) => `<div class="menu has-ads">${specs(organ)}</div>`)).toEqual(SPECS);
  });
});

describe('what a browser does not show', () => {
  const script = (json) => `<script type="application/ld+json">${json}</script>`;
  const described = ({ name, price, at }) =>
    script(`{"@context":"https://schema.org","@graph":[{"@type":"Organization","name":"Reed Room"},
      {"@type":"BreadcrumbList","itemListElement":[{"name":"${name}"}]},
      {"@type":"Product","name":"${name}","gtin":1234567890123456789${at},"keywords":["reed","no. ${at}"],
       "offers":{"@type":"Offer","price":${price}.50,"availability":"https://schema.org/InStock"},
       "review":[{"author":{"name":"R${at}"},"reviewRating":{"ratingValue":4}},{"author":{"name":"S${at}"}}]}]}`);

  test('JSON-LD gives what the page does not, with its numbers as they are written', async () => {
    expect(await factsOf(ORGANS.map((organ) => organPage(organ, '', described(organ))))).toEqual([
      'Title = Aster',
      'Product > Gtin = 12345678901234567890',
      'Product > Keywords = reed\nno. 0',
      'Product > Offers > Price = 410.50',
      'Product > Offers > Availability = InStock',
      'Author > Name [1] = R0',
      'Review rating > Rating value [1] = 4',
      'Author > Name [2] = S0',
    ]);
  });

  test('JSON-LD has decimal points, and says nothing of how the page writes numbers', async () => {
    const pages = [1, 2, 3, 4].map(
      (n) =>
        `<html lang="de"><h1>Pfeife ${'ABCD'[n - 1]}</h1><table><tr><th>Breite<td>${n},5<tr><th>Auflage<td>${n}.200</table>` +
        script(`{"@type":"Product","weight":${n + 4}.125,"height":${n + 10}.75}`),
    );
    const [[first]] = Object.values(await datasetsOf(pages));
    expect(first).toMatchObject({ Breite: 1.5, Auflage: 1200, Weight: 5.125, Height: 11.75 });
    const [[alone]] = Object.values(await datasetsOf(pages.map((html) => html.replace(/<td>\d,5/, '<td>schmal'))));
    expect(alone).toMatchObject({ Auflage: 1200, Weight: 5.125 });
  });

  test('two things of one type are two records', async () => {
    const people = ({ name, maker }) =>
      script(
        `{"@graph":[{"@type":"Person","name":"Tuner of ${name}"},{"@type":"Person","name":"Agent","worksFor":"${maker} Ltd"}]}`,
      );
    const { Person } = await datasetsOf(ORGANS.map((organ) => organPage(organ, specs(organ), people(organ))));
    expect(Person.slice(0, 2)).toMatchObject([
      { Name: 'Tuner of Aster', 'Works for': null },
      { Name: 'Agent', 'Works for': 'Holm & Sons Ltd' },
    ]);
  });

  test('JSON-LD that is not valid is warned of, and the page is read', async () => {
    const pages = ORGANS.map((organ) => organPage(organ, specs(organ), organ.at === 1 ? script('{"name": }') : ''));
    const { warnings, datasets } = await engine.run('extract', { sources: [folder(pages)] });
    expect(warnings).toEqual(['On 1 page, some JSON-LD is not valid, and was left out: 2.html.']);
    expect(datasets[0].rows).toBe(6);
  });

  test('a table in a comment is offered as such, and never fills the columns of one that shows', async () => {
    const pairs = (price) => table(`#Price | ${price}`, `#Lot | ${price + 1}`);
    const ranks = ({ stops }) => table('#Rank | #Pitch', `Flute | ${stops}`, `Viola | ${stops * 2}`);
    const pages = site(
      (organ) =>
        `<!-- ${pairs(organ.stops)} -->${organ.at === 0 ? '' : pairs(organ.price)}<!-- <div>${ranks(organ)}</div> -->`,
    );
    expect(column(await datasetsOf(pages), 'Price').filter(Boolean)).toEqual(ORGANS.slice(1).map(({ price }) => price));
    const all = await datasetsOf(pages, { includeDoubtful: true });
    expect(column(all, 'In a comment: Price')).toEqual(ORGANS.map(({ stops }) => stops));
    expect(all['Rank, Pitch (in a comment)']).toHaveLength(12);
    const { warnings } = await engine.run('extract', { sources: [folder(pages)] });
    expect(warnings.join()).toMatch(/Tables inside comments.*"Rank, Pitch \(in a comment\)"/);
  });

  test('a page that is empty until scripts run says so', async () => {
    const shell = (at) => `<title>Organ ${at}</title><div id="app">Loading…</div><script src="app.js"></script>`;
    const { warnings } = await engine.run('extract', { sources: [folder([...site(specs), shell(1)])] });
    expect(warnings.join()).toMatch(/On 1 page, nothing shows until scripts run.*7\.html/);
  });
});

describe('what a value is called', () => {
  const rowsOf = async (contentOf, organs = ORGANS) => Object.values(await datasetsOf(site(contentOf, organs)))[0];

  test('the chosen option of a menu is a value where it varies', async () => {
    const menu = ({ wood }) =>
      ['oak', 'ash', 'walnut', 'cherry'].map((one) => `<option${one === wood ? ' selected' : ''}>${one}`);
    const rows = await rowsOf(
      (organ) => `<p><b>Maker:</b> ${organ.maker}</p><p><b>Case:</b> <select>${menu(organ).join('')}</select></p>`,
    );
    expect(rows.map((row) => row.Case)).toEqual(ORGANS.map(({ wood }) => wood));
  });

  test('a class does not call a number a name', async () => {
    const [row] = await rowsOf((organ) => `<p class="name">#${organ.stops}</p>${specs(organ)}`);
    expect(row['Number after Subject']).toBe('#9');
  });

  test('a count of photos is no rating', async () => {
    const [row] = await rowsOf((organ) => `${specs(organ)}<p class="x1">1/${organ.at < 5 ? 10 : 5}</p>`);
    expect(Object.keys(row)).not.toContain('Rating');
  });

  test('a count in a button has the word after it', async () => {
    const button = (count, word) => `<button>${count}<span class="word"> ${word}</span></button>`;
    const rows = await rowsOf(({ stops, at }) => `<div>${button(stops, 'stops')} ${button(at, 'swells')}</div>`);
    expect(rows.map((row) => [row.stops, row.swells])).toEqual(ORGANS.map(({ stops, at }) => [stops, at]));
  });

  test('a label that a pop-up has too is shown', async () => {
    const popUp = ({ wood }) => `<div class="modal" style="display:none"><p><b>Case:</b> ${wood}</p></div>`;
    expect((await rowsOf((organ) => popUp(organ) + specs(organ))).map((row) => row.Case)).toEqual(
      ORGANS.map(({ wood }) => wood),
    );
  });

  test('tags in a script without spaces are shown, though most lists open with the same one', async () => {
    const tags = ({ at }) =>
      ['鍵盤楽器', ...['修復', '展示', '貸出'].slice(at, at + 1)].map((tag) => `<li><a href="/t">${tag}</a></li>`);
    const content = (organ) =>
      `<ul class="tags">${organ.at === 5 ? '<li><a href="/t">部品</a></li>' : tags(organ).join('')}</ul>${specs(organ)}`;
    expect((await rowsOf(content))[0].Tags).toBe('鍵盤楽器\n修復');
  });

  test('the host tells which part of the title names the site', async () => {
    const head = ({ name }) => `<link rel="canonical" href="https://reedroom.example/${name}">`;
    const pages = ORGANS.map((organ) =>
      organPage(organ, specs(organ), head(organ)).replace('Reed Room</title>', 'Reed Room | Catalogue</title>'),
    );
    expect(Object.keys(await datasetsOf(pages))).toEqual(['Reed Room']);
  });
});
