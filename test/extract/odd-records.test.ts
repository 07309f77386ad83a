/** Records that differ from the rest of their list, and lists that differ from page to page. */

import { describe, expect, test } from 'vitest';
import { byDataset, datasetsOf, folder, fresh, projectOf, streamed, table, tisp } from '../harness.ts';
import { boat, numbers } from '../sites/boatyards.ts';

const framed = (title, body) =>
  `<title>${title} - Sound Brokers</title><nav><a href="/">Sound Brokers</a></nav><main><h1>${title}</h1>${body}</main>`;
const owner = (n) => `${boat(n + 3).name} Charters`;
const fields = (n, by = `<span class="owner">${owner(n)}</span>`) =>
  `<h3><a href="/boat/${n}">${boat(n).name}</a></h3>${by} <span class="port">${boat(n).port}</span> <span class="price">£${boat(n).price}</span>`;
const card = (n) => `<div class="boat">${fields(n)}</div>`;
/** Five records a page. */
const listing = (from, write = card) =>
  numbers(0, 6).map((page) =>
    framed(
      `Boats, page ${page + 1}`,
      `<div class="results">${numbers(from + 5 * page, 5)
        .map((n) => write(n))
        .join('')}</div>`,
    ),
  );
const firstOf = (datasets) => Object.values(datasets)[0];
const inOrder = (rows, name) => rows.map((row) => row[name]).sort();

async function replayed(earlier, later) {
  const patterns = fresh('patterns.json');
  tisp(['patterns', await projectOf(earlier), '-o', patterns]);
  const { text, warnings } = await streamed('extract', { sources: [folder(later)], patterns, format: 'jsonl' });
  return { rows: firstOf(byDataset(text)), warnings };
}

describe.each([
  ['a class of its own', (n) => `<div class="spotlight"><b>Featured</b>${fields(n)}</div>`],
  ['a tag of its own', (n) => `<article class="sponsored">${fields(n)}</article>`],
  ['a wrapper', (n) => `<div class="highlight">${card(n)}</div>`],
])('a record with %s is a row', (_, odd) => {
  const pages = listing(30, (n) => (n % 5 === 2 ? odd(n) : card(n)));
  const owners = numbers(30, 30).map(owner).sort();

  test('when the list is learned', async () => {
    expect(inOrder(firstOf(await datasetsOf(pages)), 'Owner')).toEqual(owners);
  });

  test('when the patterns had none like it', async () => {
    expect(inOrder((await replayed(listing(0), pages)).rows, 'Owner')).toEqual(owners);
  });
});

test('a record with a class of the others is a row, though it has other parts', async () => {
  const reduced = (
    n,
  ) => `<div class="boat reduced"><span class="flash">Reduced</span><h3><a href="/boat/${n}">${boat(n).name}</a></h3>
    <span class="owner">${owner(n)}</span> <span class="price"><del><b>£9${n}0</b></del> <ins><b>£${boat(n).price}</b></ins></span></div>`;
  const { rows } = await replayed(
    listing(0),
    listing(30, (n) => (n % 5 === 2 ? reduced(n) : card(n))),
  );
  expect(inOrder(rows, 'Owner')).toEqual(numbers(30, 30).map(owner).sort());
});

test('a page that has its list in a wrapper of its own gives rows like the others', async () => {
  const pages = listing(0).map((page, at) =>
    at === 2 ? page.replace('<div class="results">', '<section>$&').replace('</main>', '</section>$&') : page,
  );
  expect(inOrder(firstOf(await datasetsOf(pages)), 'Owner')).toEqual(numbers(0, 30).map(owner).sort());
});

test("a leading record is a row where it stands in the place of another page's list", async () => {
  const cards = (from, count) => numbers(from, count).map(card).join('');
  const pages = [
    `<section>${cards(0, 1)}</section><div class="results">${cards(1, 4)}</div>`,
    `<div class="results">${cards(5, 5)}</div>`,
    `<section>${cards(10, 5)}</section>`,
  ].map((body, at) => framed(`Boats, page ${at + 1}`, body));
  expect(inOrder(firstOf(await datasetsOf(pages)), 'Owner')).toEqual(numbers(0, 15).map(owner).sort());
});

test('a record that has only its name is a row', async () => {
  const person = (n) =>
    `<div class="hand"><span class="name">${owner(n)}</span> ${n % 7 ? `<span class="port">${boat(n).port}</span> <span class="mark">${boat(n).mark}</span>` : ''}</div>`;
  expect(inOrder(firstOf(await datasetsOf(listing(0, person))), 'Name')).toEqual(numbers(0, 30).map(owner).sort());
});

test.each(['b', 'em', 'mark'])('a word that a search has marked with `%s` stays in its sentence', async (tag) => {
  const title = (n) => `Report on the keel of ${boat(n).name}`;
  const snippet = (n) => `${owner(n)} found the keel sound at ${boat(n).port}`;
  const marked = (text) => text.replace('keel', `<${tag}>keel</${tag}>`);
  const hit = (n) =>
    `<div class="hit"><h3><a href="/survey/${n}">${marked(title(n))}</a></h3><p class="snippet">${marked(snippet(n))}</p></div>`;
  const rows = firstOf(await datasetsOf(listing(0, hit)));
  expect(rows.map(({ Title, Snippet }) => [Title, Snippet]).sort()).toEqual(
    numbers(0, 30)
      .map((n) => [title(n), snippet(n)])
      .sort(),
  );
});

test('the words of a search stay in their texts where they have capitals, an ending, or the first place', async () => {
  const title = (n) => (n % 3 ? `Keel surveys of ${boat(n).name}` : `${boat(n).name} and her Keel`);
  const snippet = (n) =>
    n % 2 ? `Keels-up at ${boat(n).port}, says ${owner(n)}` : `${owner(n)} found the keel sound at ${boat(n).port}`;
  const marked = (text) => text.replace(/keels?/gi, '<strong>$&</strong>');
  const hit = (n) =>
    `<div class="hit"><h3><a href="/survey/${n}">${marked(title(n))}</a></h3><p class="snippet">${marked(snippet(n))}</p></div>`;
  const pages = listing(0, hit).map((page) => page.replace('<title>Boats', '<title>keel'));
  const rows = firstOf(await datasetsOf(pages));
  expect(rows.map(({ Title, Snippet }) => [Title, Snippet]).sort()).toEqual(
    numbers(0, 30)
      .map((n) => [title(n), snippet(n)])
      .sort(),
  );
});

test.each([
  ['a sheet', '<b>rotten</b>'],
  ['its own style', '<mark style="display: none">rotten</mark>'],
  ['an attribute', '<span class="highlight" hidden>rotten</span>'],
])('a marked word that %s hides enters no value', async (_, word) => {
  const hit = (n) =>
    `<style>.snippet b { display: none }</style><div class="hit">${fields(n)}<p class="snippet">${owner(n)} found the ${word} keel at ${boat(n).port}</p></div>`;
  expect(inOrder(firstOf(await datasetsOf(listing(0, hit))), 'Snippet')).toEqual(
    numbers(0, 30)
      .map((n) => `${owner(n)} found the keel at ${boat(n).port}`)
      .sort(),
  );
});

test('bold small words that open a line are labels, also before small words', async () => {
  const hull = (n) => ['oak', 'larch', 'Kevlar', 'steel', 'ply'][n % 5];
  const rig = (n) => ['sloop', 'ketch', 'Bermuda'][n % 3];
  const pages = numbers(0, 12).map((n) =>
    framed(boat(n).name, `<ul><li><b>hull</b> ${hull(n)}<li><b>rig</b> ${rig(n)}</ul>`),
  );
  const rows = firstOf(await datasetsOf(pages));
  expect(rows.map((row) => [row.Subject, row.hull, row.rig]).sort()).toEqual(
    numbers(0, 12)
      .map((n) => [boat(n).name, hull(n), rig(n)])
      .sort(),
  );
});

test('the columns of a list within a record stay in step, and keep a mark that only some items have', async () => {
  const isUrgent = (n, at) => n % 3 === 0 && at > 0;
  const fault = (n) => (at) =>
    `<li><span class="code">F-${10 * n + at}</span> <span class="where">${boat(n + at).port}</span> ${isUrgent(n, at) ? '<span class="urgency">Urgent</span>' : ''}</li>`;
  const survey = (n) =>
    `<div class="boat">${fields(n)}<ul class="faults">${numbers(0, 1 + (n % 2))
      .map(fault(n))
      .join('')}</ul></div>`;
  const rows = firstOf(await datasetsOf(listing(0, survey)));
  expect(rows.find(({ Owner }) => Owner === owner(3))).toMatchObject({ Code: 'F-30\nF-31', Urgency: '\nUrgent' });
});

describe('a name that is a link in some records', () => {
  const linked = (n) => `<div class="boat">${fields(n, `<a class="firm" href="/firm/${n}">${owner(n)}</a>`)}</div>`;
  const pages = listing(30, (n) => (n % 4 === 0 ? linked(n) : card(n)));

  test('is one column with the plain ones', async () => {
    expect(inOrder(firstOf(await datasetsOf(pages)), 'Owner')).toEqual(numbers(30, 30).map(owner).sort());
  });

  test('is quoted in a warning, where the patterns had only plain ones', async () => {
    expect((await replayed(listing(0), pages)).warnings.join()).toMatch(/no label.* Charters"/);
  });
});

describe('rows of `div`s go by the header of their own page', () => {
  const cellsOf = (n) => ({
    Boat: boat(n).name,
    Hauled: `${1 + (n % 28)} May 2031`,
    Floated: `${1 + (n % 28)} June 2031`,
    Berth: boat(n).mark,
  });
  const row = (texts, more = '') =>
    `<div class="row${more}">${texts.map((text) => `<div class="cell">${text}</div>`).join('')}</div>`;
  const log = (page, names) =>
    framed(
      `Yard log ${page}`,
      `<div class="log">${row(names, ' head')}${numbers(4 * page, 4)
        .map((n) => row(names.map((name) => cellsOf(n)[name])))
        .join('')}</div>`,
    );
  const usual = numbers(0, 6).map((page) => log(page, ['Boat', 'Hauled', 'Floated', 'Berth']));
  const turned = [6, 7].map((page) => log(page, ['Boat', 'Floated', 'Hauled', 'Berth']));
  const monthsOf = (rows) => rows.map(({ Hauled, Floated }) => [Hauled, Floated].map((day) => day.slice(5, 7)).join());

  test('among the pages that are learned', async () => {
    expect(monthsOf(firstOf(await datasetsOf([...usual, ...turned])))).toEqual(Array(32).fill('05,06'));
  });

  test('on later pages', async () => {
    expect(monthsOf((await replayed(usual, turned)).rows)).toEqual(Array(8).fill('05,06'));
  });
});

test('headings apply to their records, though a leading one stands before the first', async () => {
  const day = (n) => `${1 + Math.floor(n / 5) * 2 + Number(n % 5 > 2)} May 2031`;
  const pages = listing(0, (n) => ([1, 3].includes(n % 5) ? `<h2 class="day">${day(n)}</h2>` : '') + card(n));
  const rows = firstOf(await datasetsOf(pages));
  const sectionOf = (n) => rows.find(({ Owner }) => Owner === owner(n)).Section;
  expect(numbers(5, 5).map(sectionOf)).toEqual([null, '3 May 2031', '3 May 2031', '4 May 2031', '4 May 2031']);
});

test('pages with a small table of their own are not taken for a listing that has no results', async () => {
  const firms = numbers(0, 4).map((n) => framed(owner(n), table(`#Founded | ${1990 + n}`, `#Staff | ${4 + 9 * n}`)));
  const datasets = Object.values(await datasetsOf([...listing(0), ...firms]));
  expect(
    inOrder(
      datasets.find(([first]) => first.Founded),
      'Founded',
    ),
  ).toEqual([1990, 1991, 1992, 1993]);
});
