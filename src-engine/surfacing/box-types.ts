/** The paper's small library of types that boxes on any site may take, with values to try in them. */

import { IN_TEXT } from '../values/find-values.ts';

export interface BoxType {
  name: 'postcode' | 'year' | 'date' | 'price' | 'city';
  /** What the label of such a box, or its HTML type, says. */
  hint: RegExp;
  /** The likeliest first. */
  values: string[];
  /** Finds more of them in results. */
  pattern?: RegExp;
  /** The values on either side of one. */
  neighbours?: (value: string) => string[];
  /** Two boxes of this type may be the ends of a range. */
  scale?: Scale;
}

export interface Scale {
  whole: readonly [number, number];
  middle: (from: number, to: number) => number;
  write: (step: number) => string;
}

const DAY = 86_400_000;
const YEARS_AHEAD = 5;
const POSTCODES =
  '10001|60601|90012|77002|30303|98101|02108|33130|80202|94103|SW1A 1AA|M1 1AE|10115|75001|28013|2000|M5H 2N2|1012|85004|19103|55401|48226|63101|37203|84101|97204|70112|75201';
const CITIES =
  'New York|London|Chicago|Paris|Los Angeles|Berlin|Boston|Madrid|Houston|Toronto|Seattle|Sydney|Rome|Denver|Amsterdam|Atlanta|Manchester|Miami|Vienna|San Francisco|Munich|Dallas|Dublin|Phoenix|Lisbon|Philadelphia|Stockholm|Portland|Warsaw|Austin|Tokyo|Washington|Mumbai|Springfield|Mexico City|São Paulo|Johannesburg|Singapore';

const halfway = (from: number, to: number): number => (from + to) / 2;

const beside = (value: string): string[] =>
  /^\d+$/.test(value) ? [1, -1].map((step) => String(Number(value) + step).padStart(value.length, '0')) : [];

/** The same items in an order that spreads the first few over the whole list. */
export function spread<Item>(items: readonly Item[]): Item[] {
  const golden = (Math.sqrt(5) - 1) / 2;
  const places = items.map((_, at) => at).sort((a, b) => (((a + 1) * golden) % 1) - (((b + 1) * golden) % 1));
  const ordered: Item[] = [];
  places.forEach((turn, at) => (ordered[turn] = items[at] as Item));
  return ordered;
}

export function boxTypes(thisYear: number): BoxType[] {
  const years = Array.from({ length: 130 }, (_, back) => String(thisYear - back));
  const months = years
    .slice(0, 30)
    .flatMap((year) => Array.from({ length: 12 }, (_, at) => `${year}-${String(12 - at).padStart(2, '0')}-01`));
  const prices = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000].flatMap((power) =>
    [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9].map((step) => String(Math.round(step * power))),
  );
  const days = (value: string): string[] =>
    Date.parse(value) ? [DAY, -DAY].map((step) => new Date(Date.parse(value) + step).toISOString().slice(0, 10)) : [];
  return [
    {
      name: 'postcode',
      hint: /\b(zip ?(code)?|post(al)? ?code|plz|postleitzahl|code postal|código postal|cep)\b/,
      values: POSTCODES.split('|'),
      pattern: IN_TEXT.postcode,
      neighbours: beside,
    },
    {
      name: 'year',
      hint: /(?<!\p{L})(years?|yr|yyyy(?! mm)|jahr|année|año|anno|ano|vintage|built)(?!\p{L})/u,
      values: [...spread(years.slice(0, 30)), ...spread(years.slice(30))],
      pattern: IN_TEXT.year,
      neighbours: beside,
      scale: { whole: [1000, thisYear + YEARS_AHEAD], middle: halfway, write: String },
    },
    {
      name: 'date',
      hint: /\b(date|day|datum|fecha|since|until|after|before|yyyy mm dd)\b/,
      values: [...spread(months.slice(0, 60)), ...spread(months.slice(60))],
      pattern: IN_TEXT.date,
      neighbours: (value) => (/^\d{4}-/.test(value) ? days(value) : []),
      scale: {
        whole: [Date.UTC(1900, 0) / DAY, Date.UTC(thisYear + YEARS_AHEAD, 0) / DAY],
        middle: halfway,
        write: (day) => new Date(day * DAY).toISOString().slice(0, 10),
      },
    },
    {
      name: 'price',
      hint: /\b(price|cost|budget|rent|salary|amount|preis|prix|precio|prezzo)\b/,
      values: spread([...new Set(prices)]),
      pattern: IN_TEXT.price,
      scale: { whole: [0, 100_000_000], middle: (from, to) => Math.sqrt((from + 1) * to), write: String },
    },
    {
      name: 'city',
      hint: /\b(city|town|location|place|where|near|stadt|ort|ville|ciudad|cidade)\b/,
      values: CITIES.split('|'),
    },
  ];
}
