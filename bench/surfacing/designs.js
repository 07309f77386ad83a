/** Three made-up sites of any size: menus only, keywords only, and five mixed inputs. Every record has a `code`. */

import { randomFrom } from '../site.js';
import { box, escape, menu } from './form-site.js';

const SYLLABLES = 'ska voy mer eth ling tar holm nes fi ord bra wick sel kie ro nay dun lo pim gar'.split(' ');
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const some = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function maker(seed) {
  const random = randomFrom(seed);
  const words = (count, syllables) => {
    const made = new Set();
    while (made.size < count) made.add(some(syllables, () => SYLLABLES[random(SYLLABLES.length)]).join(''));
    return [...made];
  };
  return {
    random,
    words,
    even: (items) => items[random(items.length)],
    /** By Zipf's law: the first is the commonest. */
    skewed: (items) => items[Math.floor((items.length + 1) ** (random(1e6) / 1e6)) - 1],
  };
}

const facts = (record, names) =>
  `<h1>${record.name}</h1><table>${Object.entries(names)
    .map(([label, key]) => `<tr><th>${label}</th><td>${escape(record[key])}</td></tr>`)
    .join('')}</table>`;
const equals = (query, ...names) => names.map((name) => query[name] && [`${name} = ?`, query[name]]);

/** A record's soil is known only to the form. */
export function nursery(size) {
  const { words, even, skewed } = maker(1);
  const [families, names] = [words(40, 3).map(capital), words(3000, 3)];
  const colours = 'Red Blue White Yellow Pink Violet Orange Green Cream Black Silver Rust'.split(' ');
  const soils = 'Chalk Clay Loam Peat Sand Silt Gravel Marl'.split(' ');
  const orders = { Newest: 'id DESC', Name: 'name', Price: 'price' };
  return {
    name: 'Nursery',
    records: some(size, (at) => ({
      id: at + 1,
      code: `P-${10_000 + at}`,
      name: `${capital(even(names))} ${even(names)}`,
      family: skewed(families),
      colour: even(colours),
      soil: even(soils),
      price: `£${3 + ((at * 7) % 40)}.50`,
    })),
    inputs: [
      menu('Family', 'family', families.toSorted()),
      menu('Colour', 'colour', colours),
      menu('Soil', 'soil', soils),
      menu('Sort by', 'sort', Object.keys(orders), null),
      menu('Per page', 'n', [10, 25, 50], null),
    ].join(''),
    where: (query) => equals(query, 'family', 'colour', 'soil'),
    order: ({ sort }) => orders[sort] ?? 'id',
    pageSize: ({ n }) => Number(n ?? 10),
    cap: 50,
    list: (plants) =>
      `<table><tr><th>Plant<th>Family<th>Price<th>${plants
        .map(
          ({ id, name, family, price }) =>
            `<tr><td><a href="/record/${id}">${name}</a><td><a href="/search?family=${family}">${family}</a><td>${price}<td><a href="/basket/add/${id}">Add to basket</a>`,
        )
        .join('')}</table>`,
    detail: (plant) => facts(plant, { Code: 'code', Family: 'family', Colour: 'colour', Price: 'price' }),
  };
}

/** The hits are marked, the links carry the query and the rank, and the form's page has no word of any record. */
export function catalogue(size) {
  const { words, skewed, even, random } = maker(2);
  const [vocabulary, authors] = [['the', 'sea', 'of', 'island', ...words(6000, 3)], words(900, 4).map(capital)];
  const text = (count) => some(count, () => skewed(vocabulary)).join(' ');
  return {
    name: 'Catalogue',
    about: 'Books of the sea and of island life.',
    records: some(size, (at) => ({
      id: at + 1,
      code: `B-${10_000 + at}`,
      name: capital(text(3 + random(3))),
      author: even(authors),
      year: 1900 + random(120),
      summary: `${capital(text(10 + random(10)))}.`,
    })),
    prepare:
      "CREATE VIRTUAL TABLE words USING fts5(text); INSERT INTO words (rowid, text) SELECT id, concat_ws(' ', name, author, summary) FROM records",
    inputs: box('Words', 'q'),
    where: ({ q = '' }) => {
      const asked = q.match(/\p{L}+/gu);
      return asked && [['id IN (SELECT rowid FROM words(?))', asked.map((word) => `"${word}"`).join(' ')]];
    },
    cap: 30,
    list: (books, { q }, before) =>
      books
        .map(({ id, name, author, year }, at) => {
          const marked = name.split(' ').map((word) => (word.toLowerCase() === q ? `<b>${word}</b>` : word));
          const link = `/record/${id}?${escape(new URLSearchParams({ q, rank: before + at + 1 }))}`;
          return `<div class="hit"><h3><a href="${link}">${marked.join(' ')}</a></h3><span class="by">${author}</span> <span class="year">${year}</span></div>`;
        })
        .join(''),
    detail: (book) => facts(book, { Code: 'code', Author: 'author', Year: 'year', Summary: 'summary' }),
  };
}

/** 60 builders × 12 types × 80 towns × 70 years × any price. It has no page for a record, and refuses a blank form. */
export function boatyard(size) {
  const { words, skewed, even, random } = maker(3);
  const [builders, towns, names] = [
    words(60, 2).map(capital),
    words(80, 3).map((town) => `Port ${capital(town)}`),
    words(3000, 3),
  ];
  const types = 'Sloop Ketch Yawl Cutter Skiff Dory Barge Launch Trawler Lugger Punt Coble'.split(' ');
  return {
    name: 'Boatyard',
    records: some(size, (at) => ({
      id: at + 1,
      code: `Y-${10_000 + at}`,
      name: capital(even(names)),
      builder: skewed(builders),
      type: skewed(types),
      town: skewed(towns),
      year: 1955 + random(70),
      price: 500 + 50 * random(1500),
    })),
    inputs: [
      menu('Builder', 'builder', builders.toSorted()),
      `<fieldset><legend>Type</legend>${types.map((type) => `<label><input type="radio" name="type" value="${type}"> ${type}</label>`).join('')}</fieldset>`,
      box('Town', 'town'),
      box('Year', 'year'),
      box('Highest price', 'price'),
    ].join(''),
    where(query) {
      const { year, price } = query;
      const conditions = [
        ...equals(query, 'builder', 'type', 'town'),
        year && ['year = ?', Number(year)],
        Number(price) && ['price <= ?', Number(price)],
      ];
      return conditions.some(Boolean) ? conditions : undefined;
    },
    pageSize: () => 20,
    cap: 40,
    list: (boats, _, before) =>
      `<table><tr><th>No.<th>Code<th>Boat<th>Builder<th>Lying at<th>Built<th>Price${boats
        .map(
          ({ code, name, builder, town, year, price }, at) =>
            `<tr><td>${before + at + 1}<td>${code}<td>${name}<td>${builder}<td>${town}<td>${year}<td>£${price}`,
        )
        .join('')}</table>`,
  };
}
