/** Pages that come again: failed downloads, copies in other folders, and parts of a site. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boatPage } from '../../bench/site.js';
import { column, commandsOf, engine, exported, fileOf, folder, fresh, streamed, table, tisp } from '../harness.ts';

const NAMES = 'Auk Brant Coot Dunlin Eider Fulmar Gannet Heron Ibis Jay Knot Loon Merlin Noddy Osprey Petrel'.split(
  ' ',
);
const PORTS = ['Dover', 'Leith', 'Wick'];
const fleet = (count = 16, from = 0) =>
  Array.from({ length: count }, (_, at) => ({
    name: NAMES[(at + from) % 16] + (at + from >= 16 ? ' Two' : ''),
    code: `BX${17 + 7 * (at + from)}`,
    cost: 126370 + 1370 * (at + from),
    port: PORTS[at % 3],
  }));
const whole = (title, body) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title></head><body><h1>${title}</h1>${body}</body></html>`;
const facts = ({ code, cost, port }, costLabel = 'Cost') =>
  table(`#Code | ${code}`, `#${costLabel} | ${cost}`, `#Port | ${port}`);
const titled = (boat) => whole(boat.name, facts(boat));
const untitled = (boat) => whole('Boat details', facts(boat));
const SIGN_IN = whole('Sign in', '<p>Your session has expired.</p><form><input type="password" name="p"></form>');
const cutAfter = (html, text) => html.slice(0, html.indexOf(text) + text.length);
const rowsOf = async (project, options) => Object.values(await exported(project, options))[0];
const inWords = ({ changes }) => changes.map((one) => [one.change, one.column, one.old, one.new].join(' ').trim());

/** `again` saves pages over the first ones, and `add` into a folder of their own. */
async function siteOf(files) {
  const [pages, project] = [folder(files), fresh('boats.tisp')];
  const { imported } = await engine.run('new', { project, sources: [pages] });
  const commands = commandsOf(project);
  return { ...commands, imported, again: (later) => commands.run('add', { sources: [folder(later, pages)] }) };
}

describe('a failed download never takes the place of a good capture', () => {
  const boats = fleet(4);
  const good = titled(boats[1]);
  const framed = (html) => html.replace('<body>', '<body><nav><a href="/">Home</a> <a href="/boats">Boats</a></nav>');
  const FAILURES = [
    ['cut in a value', cutAfter(good, '<td>127')],
    ['cut in a tag', cutAfter(good, '127740</t')],
    ['cut between two rows', cutAfter(good, '127740</td></tr>')],
    ['cut in its head', cutAfter(good, '<title>Br')],
    ['cut, in the space that was set aside for it', Buffer.from(cutAfter(good, '<td>127').padEnd(good.length, '\0'))],
    ['a notice to sign in', SIGN_IN],
    ['a notice with an address of its own', `<!-- saved from url=(0025)https://boats.test/signin -->${SIGN_IN}`],
    ['a notice in another language', whole('Wartung', '<p>Wir sind bald wieder da.</p>')],
    ['a notice with values of its own', whole('One moment', table('#Ray | 8f2c11', '#Your address | 192.0.2.7'))],
    [
      'a long error report',
      whole(
        'Error 500',
        table(...'Module Handler Phase Path User Reason'.split(' ').map((one) => `#${one} | no ${one}`)),
      ),
    ],
    ['the page with its values withheld', whole('Brant', facts({ code: 'Sign in', cost: 'Sign in', port: 'Sign in' }))],
    ['the page with its title alone', whole('Brant', '<p>Subscribe to see this boat.</p>')],
  ];

  describe.each([
    ['over it', 'again'],
    ['in another folder', 'add'],
  ])('saved %s', (_, how) => {
    test.each(FAILURES)('%s', async (_, failed) => {
      const site = await siteOf(boats.map(titled));
      const before = await rowsOf(site.project);
      const { imported } = await site[how](boats.map(titled).with(1, failed));
      expect(imported).toMatchObject({ added: 0, changed: 0, unchanged: 3, spoilt: [{ file: '2.html' }] });
      expect(await rowsOf(site.project)).toEqual(before);
      expect((await site.run('export')).warnings).toContainEqual(
        expect.stringMatching(/earlier capture stays.*2\.html/),
      );
      expect(await site.run('changes')).toMatchObject({ changes: [], warnings: [expect.stringContaining('2.html')] });
      expect(column(await exported(site.project, { history: true }), 'Cost')).toHaveLength(7);
    });
  });

  test('with the whole site behind a notice in its own frame, and until a good capture comes', async () => {
    const site = await siteOf(boats.map(titled).map(framed));
    await site.again(boats.map((_, at) => framed(SIGN_IN.replace('<form>', `<form action="/in?back=${at}">`))));
    expect(column(await exported(site.project), 'Cost')).toEqual(boats.map(({ cost }) => cost));
    await site.again(boats.map((boat) => framed(titled({ ...boat, cost: 5 }))));
    expect(column(await exported(site.project), 'Cost')).toEqual([5, 5, 5, 5]);
    expect((await site.run('export')).warnings.join()).not.toContain('earlier capture');
  });

  test('with a notice in a frame that has values of its own', async () => {
    const frame = (html, at) =>
      html.replace('</body>', `${table(`#Made | 10:1${at}`, `#Visitors | ${40 + at}`)}</body>`);
    const site = await siteOf(boats.map(titled).map(frame));
    await site.again({ '2.html': frame(SIGN_IN, 7) });
    expect(column(await exported(site.project), 'Cost')).toEqual(boats.map(({ cost }) => cost));
  });

  test.each([
    ['leave out their end tags', (html) => html.replace(/<\/(p|body|html)>/g, '\n')],
    ['stop in their last value', (html) => html.replace(/<\/(body|html)>|<\/p>(?=<\/body>)/g, '')],
  ])('on a site whose pages %s', async (_, manner) => {
    const page = ({ name, code, cost }) => manner(whole(name, `<p>Code: ${code}</p><p>Cost: ${cost}</p>`));
    const site = await siteOf(boats.map(page));
    expect((await site.again({ '2.html': cutAfter(page(boats[1]), 'Cost: 127') })).imported.spoilt).toHaveLength(1);
    expect(column(await exported(site.project), 'Cost')).toEqual(boats.map(({ cost }) => cost));
  });

  test('an empty file leaves its page standing', async () => {
    const site = await siteOf(fleet(8).map(titled));
    await site.add(fleet(8).map(titled).with(1, ''));
    expect((await site.run('changes')).counts).toEqual({ added: 0, gone: 0, changed: 0 });
  });

  test('a cut page proposes no adjustment, and the command names it', async () => {
    const pages = folder(boats.map(titled));
    const { project } = await siteOf(boats.map(titled));
    const { stderr } = tisp(['add', project, folder({ '2.html': cutAfter(good, '<td>127') }, pages)]);
    expect(stderr).toMatch(/3 unchanged, 1 not used[^]*2\.html: its download was cut short[^]*Nothing to review/);
  });

  test('a page that has only lost a value, or has a new layout, does take its place', async () => {
    const site = await siteOf(boats.map(titled));
    const redesigned = whole('Coot', '<dl><dt>Number<dd>BX31<dt>Price<dd>129110<dt>Harbour<dd>Wick</dl>');
    const { imported } = await site.again({ '2.html': whole('Brant', table('#Code | BX24')), '3.html': redesigned });
    expect(imported).toMatchObject({ changed: 2, spoilt: [] });
  });
});

describe('a cut page with no earlier capture', () => {
  test('is named, and gives no value that the whole page does not give, wherever it is cut', async () => {
    const pages = Array.from({ length: 5 }, (_, number) => boatPage(number));
    const pairs = async (files) => {
      const { text, warnings } = await streamed('extract', { sources: [folder(files)], format: 'pairs' });
      const all = text.trim().split('\n').map(JSON.parse);
      return { warnings, values: all.flatMap(({ page, value }) => (page === '1.html' ? value : [])) };
    };
    const { values } = await pairs(pages);
    const place = fc.integer({ min: pages[0].indexOf('<h1>'), max: pages[0].indexOf('</main>') });
    await fc.assert(
      fc.asyncProperty(place, async (at) => {
        const cut = await pairs(pages.with(0, pages[0].slice(0, at)));
        expect(values).toEqual(expect.arrayContaining(cut.values));
        expect(cut.warnings).toContainEqual(expect.stringMatching(/cut short.*: 1\.html/));
      }),
      { seed: 15, numRuns: Number(process.env.TISP_RUNS ?? 15) },
    );
  });

  test('keeps the values before the cut, and gives way to a whole capture', async () => {
    const pages = fleet(4).map(titled);
    const site = await siteOf(pages.with(0, cutAfter(pages[0], '<td>126')));
    expect(site.imported.cut).toEqual(['1.html']);
    expect((await rowsOf(site.project))[0]).toMatchObject({ Code: 'BX17', Cost: null, Port: null });
    await site.again(pages);
    expect((await rowsOf(site.project))[0]).toMatchObject({ Cost: 126370 });
    expect((await site.run('changes')).changes).toEqual([]);
  });

  test('keeps the labelled lines of the paragraph in which it stops', async () => {
    const pages = fleet(4).map(({ name, code, port, cost }) =>
      whole(name, `<p>Code: ${code}<br>Port: ${port}<br>Cost: ${cost}</p>`),
    );
    const site = await siteOf(pages.with(0, cutAfter(pages[0], 'Cost: 126')));
    expect((await rowsOf(site.project))[0]).toMatchObject({ Code: 'BX17', Port: 'Dover', Cost: null });
  });

  test('is known in a HAR file by its size', async () => {
    const text = '<title>Costs</title><dl><dt>Auk<dd>100<dt>Brant<dd>200</dl><p><b>Coot:</b> 12';
    const read = async (size) => {
      const response = { status: 200, headers: [], content: { size, text, mimeType: 'text/html' } };
      const har = JSON.stringify({ log: { entries: [{ request: { url: 'https://boats.test/' }, response }] } });
      return streamed('extract', { sources: [fileOf('a.har', har)], format: 'pairs' });
    };
    const [cut, complete] = [await read(5000), await read(text.length)];
    expect([cut.text.includes('"12"'), cut.text.includes('"200"'), complete.text.includes('"12"')]).toEqual([
      ...[false, true, true],
    ]);
    expect(cut.warnings).toContainEqual(expect.stringMatching(/cut short.*boats\.test/));
  });

  test.each([
    ['leave out the end tags that HTML lets them', (html) => html.replace('</body></html>', '')],
    ['never close their table', (html) => html.replace(/<\/t[dhr]>/g, '').replace(/<\/table>.*/, '\n')],
    ['have an open element appended', (html) => `${html}<div><div>Saved by an extension</div>`],
    ['have something appended', (html) => `${html}<div>Hosted here</div><!-- cached`],
  ])('is not what pages are that %s', async (_, manner) => {
    const site = await siteOf(fleet(4).map(titled).map(manner));
    await site.add({ 'more.html': manner(titled(fleet(5)[4])) });
    expect(column(await exported(site.project), 'Port')).toEqual(fleet(5).map(({ port }) => port));
    expect((await site.run('export')).warnings).toEqual([]);
  });
});

describe('a site that is saved into a second folder', () => {
  const edited = (boats) => boats.map((boat, at) => (at % 5 === 1 ? { ...boat, cost: at } : boat));
  const numbered = ({ code, cost }) => whole('Entry', table(`#Entry | ${code.slice(2)}401`, `#Cost | ${cost}`));

  test.each([
    ['titles', titled, '"Code"'],
    ['a code', untitled, '"Code"'],
    ['a number', numbered, '"Entry"'],
    [
      'a title and amounts alone',
      ({ name, cost }) => whole(name, table(`#Cost | ${cost}`, '#Flag | Red')),
      '"Subject"',
    ],
  ])('has one row for each subject, where pages have %s, in Data, exports and Changes', async (_, page, key) => {
    const site = await siteOf(fleet().map(page));
    const later = [...edited(fleet()).slice(1), ...fleet(1, 16)].toReversed();
    expect((await site.add(later.map(page))).imported).toMatchObject({
      added: 1,
      changed: 3,
      unchanged: 12,
      matchedBy: [key],
    });
    const compared = await site.run('changes');
    expect(compared).toMatchObject({ counts: { added: 1, gone: 1, changed: 3 }, matchedBy: [key], warnings: [] });
    const rows = await rowsOf(site.project);
    const costs = rows.flatMap((row) => (row['In latest snapshot'] === 'yes' ? row.Cost : []));
    expect([rows.length, costs.sort()]).toEqual([17, later.map(({ cost }) => cost).sort()]);
    expect(await site.grid()).toEqual(await exported(site.project));
    expect((await site.run('subjects')).total).toBe(17);
    expect(tisp(['changes', site.project]).stderr).toContain(`matched by ${key}`);
  });

  test('has each record once where its pages are listings', async () => {
    const listings = (boats, prefix) =>
      Object.fromEntries(
        [0, 1, 2, 3].map((at) => [
          `${prefix}${at}.html`,
          whole(
            'Boats',
            table(
              '#Name | #Cost',
              boats.slice(4 * at, 4 * at + 4).map(({ name, cost }) => `${name} | ${cost}`),
            ),
          ),
        ]),
      );
    const site = await siteOf(listings(fleet(), 'a'));
    const later = fleet().map((boat) => ({ ...boat, cost: boat.cost + 1 }));
    await site.add(listings(later, 'b'));
    expect(column(await exported(site.project), 'Cost')).toEqual(later.map(({ cost }) => cost));
    await site.add(listings(fleet(16, 16), 'b'));
    expect(column(await exported(site.project), 'Cost')).toHaveLength(32);
  });

  test('has each record once where records have moved from page to page', async () => {
    const listings = (boats, length) =>
      Array.from({ length: Math.ceil(boats.length / length) }, (_, at) =>
        whole(
          'Boats',
          table(
            '#Name | #Cost',
            boats.slice(length * at, length * (at + 1)).map(({ name, cost }) => `${name} | ${cost}`),
          ),
        ),
      );
    const site = await siteOf(listings(fleet(16, 2), 4));
    for (const length of [4, 9]) {
      await site.add(listings(fleet(18), length));
      expect(column(await exported(site.project), 'Cost')).toEqual(fleet(18).map(({ cost }) => cost));
    }
  });

  test.each([
    ['among more that are new', [...fleet(6, 3), ...fleet(10, 16)], 26],
    ['alone', fleet().slice(5, 6), 16],
  ])('knows pages with no title that come again %s', async (_, boats, rows) => {
    const site = await siteOf(fleet().map(untitled));
    await site.add(boats.map((boat) => untitled({ ...boat, cost: boat.cost + 5 })));
    expect(await rowsOf(site.project)).toHaveLength(rows);
  });

  test('knows pages whose addresses differ in the visit alone', async () => {
    const visit = (id) =>
      fleet(4).map(
        (boat, at) => `<!-- saved from url=(0040)https://boats.test/?boat=${at}&sid=${id} -->${titled(boat)}`,
      );
    const site = await siteOf(visit('a1'));
    await site.add(visit('b2'));
    expect(await rowsOf(site.project)).toHaveLength(4);
  });

  test('is warned of where much else has changed, until a person chooses the key', async () => {
    const read = (month) =>
      fleet(6).map(({ code, cost }) =>
        whole('Meter', table(`#Meter | ${code}`, `#Read | ${cost % (90 + month)}`, `#Cost | ${cost - month}`)),
      );
    const site = await siteOf(read(1));
    await site.add(read(2));
    expect((await site.run('export')).warnings).toEqual([
      expect.stringContaining('6 pages took the place of earlier ones, matched by "Meter"'),
    ]);
    await site.run('shape', { key: ['Meter'] });
    expect((await site.run('export')).warnings).toEqual([]);
  });

  test('takes a single page for the one that it repeats, and keeps its note', async () => {
    const site = await siteOf(fleet().map(titled));
    await site.run('addNote', { ...(await site.ids('Cost')), row: 2, text: 'Ask the yard' });
    await site.add({ 'coot.html': titled({ ...fleet()[2], cost: 9 }) });
    expect(inWords(await site.run('changes'))).toEqual(['changed Cost 129110 9']);
    expect((await exported(site.project)).Notes).toMatchObject([{ Page: 'coot.html', Row: 'Coot' }]);
  });

  test('is warned of where both folders come in one import', async () => {
    const sources = [fleet(), edited(fleet())].map((boats, at) => folder(boats.map(titled), fresh(`copy${at}`)));
    const { warnings } = await engine.run('extract', { sources });
    expect(warnings).toEqual([expect.stringMatching(/16 pages came more than once.*copy0\/1.html and copy1/)]);
  });
});

describe('different records in two folders, under the same file names, stay different', () => {
  const lots = (boats) =>
    boats.map(({ name, cost }, at) => whole(`Lot ${at + 1}`, table(`#Boat | ${name}`, `#Cost | ${cost}`)));
  const places = (boats) =>
    lots(boats).map((html, at) => html.replace('<table>', `<table><tr><th>Place<td>No. ${at + 1}`));
  const ranks = (boats) => boats.map(({ cost }, at) => whole('Results', table(`#Rank | ${at + 1}`, `#Cost | ${cost}`)));
  const alike = (boats) =>
    boats.map(({ name }, at) =>
      whole('Boat', table(`#Name | ${name}`, `#Length | ${12 + 5 * at}`, `#Crew | ${40 * at}`)),
    );
  const wide = (boats) =>
    boats.map(({ cost, port }, at) =>
      whole(
        'Boat',
        table(`#Rig | ${at < 2 ? 'Yawl' : 'Ketch'}`, `#Cost | ${cost}`, `#Port | ${port}`, `#Dues | ${cost % 997}`),
      ),
    );
  const bills = (month, label, number) =>
    fleet(6).map(({ name, code, cost }, at) =>
      whole(
        'Bill',
        table(
          `#${label} | ${number(at)}`,
          `#Owner | ${name}`,
          `#Yard | ${name} yard`,
          `#Account | ${code}`,
          `#Sum | ${cost % (90 + month)}`,
        ),
      ),
    );
  const marked = (mark, more) =>
    fleet(6).map(({ name, cost }) => whole(name, table(`#In | ${mark}`, `#Catch | ${cost % (900 + more)}`)));
  const variants = (colour) => fleet(6).map((boat) => whole(`${boat.name}, ${colour}`, facts(boat)));
  const sizes = (size) => fleet(6).map((boat) => titled({ ...boat, code: boat.code + size }));

  test.each([
    ['with titles', fleet(6).map(titled), fleet(6, 6).map(titled)],
    ['with none', fleet(6).map(untitled), fleet(6, 6).map(untitled)],
    ['one in each', fleet(1).map(untitled), fleet(1, 1).map(untitled)],
    ['under the same numbered titles', lots(fleet(6)), lots(fleet(6, 6))],
    ['with those and the same numbers', places(fleet(6)), places(fleet(6, 6))],
    ['that agree in one column of several by chance', wide(fleet(6)), wide(fleet(7, 6).slice(1))],
    [
      'as bills with numbers of their own',
      bills(1, 'Bill no.', (at) => 9071 - 97 * at),
      bills(2, 'Bill no.', (at) => 9000 - 89 * at),
    ],
    ['as bills whose numbers go on', bills(1, 'Bill', (at) => 1000 + 7 * at), bills(2, 'Bill', (at) => 2000 + 7 * at)],
    ['as namesakes in two counties', marked('Kent', 0), marked('Devon', 1)],
    ['as reports of two years', marked(2030, 0), marked(2031, 1)],
    ['with the same ranks', ranks(fleet(6)), ranks(fleet(6, 6))],
    ['with the same amounts', alike(fleet(6)), alike(fleet(6, 6))],
    ['as variants with titles of their own', variants('red'), variants('blue')],
    ['as variants with codes of their own', sizes('S'), sizes('L')],
  ])('%s', async (_, first, second) => {
    const site = await siteOf(first);
    await site.add(second);
    const rows = await rowsOf(site.project);
    expect([rows.length, rows[0]['In latest snapshot']]).toEqual([2 * first.length, undefined]);
  });

  test('also where one folder is used again for them', async () => {
    const site = await siteOf(fleet(4).map(titled));
    await site.again(fleet(4, 4).map(titled));
    expect(column(await exported(site.project), 'Subject').sort()).toEqual(NAMES.slice(0, 8));
  });

  test('until a person chooses a key, which a warning offers where subjects repeat', async () => {
    const site = await siteOf(sizes('S'));
    await site.add(sizes('L'));
    expect((await site.run('export')).warnings).toEqual([expect.stringContaining('choose a key column')]);
    await site.run('shape', { key: ['Subject'] });
    expect([(await rowsOf(site.project)).length, (await site.run('export')).warnings]).toEqual([6, []]);
  });
});

describe('pages are called gone', () => {
  const gone = async ({ project, run }) => [
    (await run('changes')).counts.gone,
    (await rowsOf(project)).filter((row) => row['In latest snapshot'] === 'no').length,
  ];

  test('not where a part of the site was saved again, until a person says so; that answer is kept', async () => {
    const site = await siteOf(fleet().map(titled));
    await site.add(fleet(5).map(titled));
    expect(await gone(site)).toEqual([0, 0]);
    expect((await site.run('changes')).warnings).toEqual([expect.stringContaining('lacks 11 of the 16')]);
    expect(tisp(['snapshot', site.project, '2', '--whole']).status).toBe(0);
    expect(await gone(site)).toEqual([11, 11]);
    expect(column(await site.grid(), 'In latest snapshot').filter((text) => text === 'no')).toHaveLength(11);
    await site.run('undo');
    expect(column(await site.grid(), 'In latest snapshot')).toBeUndefined();
  });

  test('where nearly all came again, unless a person says otherwise; later imports keep to that', async () => {
    const site = await siteOf(fleet().map(titled));
    await site.add(fleet(14).map(titled));
    expect(await gone(site)).toEqual([2, 2]);
    await site.run('markSnapshot', { snapshot: 2, whole: false });
    expect([await gone(site), (await site.run('changes')).warnings]).toEqual([[0, 0], []]);
    await site.add(fleet(1, 16).map(titled));
    expect(await gone(site)).toEqual([0, 0]);
  });

  test('not where none of their folder came again', async () => {
    const site = await siteOf(fleet(14).map(titled));
    await site.add(fleet(2, 14).map(titled));
    await site.again(fleet(14).map(titled));
    expect(await gone(site)).toEqual([0, 0]);
  });

  test('not past the damage in an archive', async () => {
    const har = (boats) => {
      const entries = boats.map((boat) => ({
        request: { url: `https://boats.test/${boat.code}` },
        response: { status: 200, content: { text: titled(boat), mimeType: 'text/html' } },
      }));
      return JSON.stringify({ log: { entries } });
    };
    const site = await siteOf({ 'a.har': har(fleet()) });
    expect((await site.add({ 'b.har': har(fleet()).slice(0, -600) })).imported.unchanged).toBe(12);
    expect(await gone(site)).toEqual([0, 0]);
  });

  test('not where a notice came under another name', async () => {
    const site = await siteOf(fleet().map(titled));
    await site.add({
      ...fleet(15)
        .map(titled)
        .reduce((all, html, at) => ({ ...all, [`b${at}.html`]: html }), {}),
      'Sign in.html': SIGN_IN,
    });
    expect(await gone(site)).toEqual([0, 0]);
  });
});

test('a rename that waits for review is no change of values, and hides none', async () => {
  const site = await siteOf(fleet().map(titled));
  await site.again(fleet().map((boat, at) => whole(boat.name, facts({ ...boat, cost: at ? boat.cost : 7 }, 'Price'))));
  const compared = await site.run('changes');
  expect(inWords(compared)).toEqual(['changed Cost 126370 7']);
  expect(compared.warnings).toEqual([expect.stringContaining('"Cost" as "Price"')]);
});

describe('pages that are added one by one', () => {
  const savedFrom = (url, html) => `<!--\n Page saved with SingleFile \n url: ${url} \n-->${html}`;

  test.each([
    ['after #/', (at) => `https://boats.test/#/boat/${at}`, untitled],
    ['after #!', (at) => `https://boats.test/#!${NAMES[at]}`, untitled],
    ['in a number after #', (at) => `https://boats.test/#boat=${at}`, untitled],
    ['in nothing, under one title', () => 'https://boats.test/detail.aspx', untitled],
    ['in nothing, as the answers to a form do', () => 'https://boats.test/search', titled],
  ])('stay apart where their addresses differ %s', async (_, address, page) => {
    const [first, ...later] = fleet(3).map((boat, at) => ({
      [`${boat.name}.html`]: savedFrom(address(at), page(boat)),
    }));
    const site = await siteOf(first);
    for (const files of later) await site.add(files);
    expect(column(await exported(site.project), 'Code')).toEqual(['BX17', 'BX24', 'BX31']);
  });

  test('are one page where they differ in a place on it', async () => {
    const [boat] = fleet(1);
    const site = await siteOf([savedFrom('https://boats.test/auk#top', titled(boat))]);
    await site.add({ 'auk.html': savedFrom('https://boats.test/auk#reviews', titled({ ...boat, cost: 3 })) });
    expect(column(await exported(site.project), 'Cost')).toEqual([3]);
  });
});
