/** Small sites to combine: two years of a register of countries' fleets, and landings with totals. */

import { table } from '../harness.ts';

/** Rows of name, boats and anything more, as pages by their file names. */
export function register(rows, labels = ['Boats', 'Sea']) {
  const pageOf = ([name, ...values]) =>
    `<html lang="en"><title>${name} | Fleets</title><link rel="canonical" href="https://fleets.example/${values[1]}/${encodeURIComponent(name)}?year=2031">
    <h1>${name}</h1>${table(labels.map((label, at) => `#${label} | ${values[at]}`))}`;
  return Object.fromEntries(rows.map((row) => [`${row[0].toLowerCase().replace(/\W+/g, '-')}.html`, pageOf(row)]));
}

export const NOW = [
  ['Czechia', '30', 'None'],
  ['Iceland', '1,650', 'Atlantic'],
  ['Malta', '900', 'Mediterranean'],
  ['Norway', '6,000', 'Atlantic'],
  ['Réunion', '210', 'Indian'],
  ['Tuvalu', '12', 'Pacific'],
];

export const BEFORE = [
  ['Czech Republic', '20', 'None'],
  ['Iceland', '1,500', 'Atlantic'],
  ['Norway', '8,000', 'Atlantic'],
  ['REUNION', '0', 'Indian'],
  ['Peru', '77', 'Pacific'],
];

const landings = (port, heading, rows, total) =>
  `<h1>${port}</h1><h2>${heading}</h2>${table('#Fish | #Day | #Tonnes', rows, `Total | | ${total}`)}`;

export const LANDINGS = [
  landings(
    'Merewick',
    'North quay',
    ['Cod | 2030-12-30 | 0.1', 'Ling | 2031-01-04 | 7.5', 'Hake | 2031-02-01 | 1.0'],
    '8.6',
  ),
  landings('Skarvoy', 'Old pier', ['Cod | 2031-01-20 | 0.2', 'Hake | 2031-03-09 | 4.0'], '4.2'),
  landings('Gannet Bay', 'Slipway', ['Ling | 2031-03-11 | 2.5', 'Hake | 2031-03-12 | 2.0'], '4.5'),
];
