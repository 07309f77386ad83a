/** Small sites for a library: several that list boats under different names for the same columns, and a café. */

import { table } from '../harness.ts';

export const PORTS = ['Merewick', 'Skarvoy', 'Gannet Bay', 'Cinder Quay', 'Outer Maw'];

/** Five pages, each with a row for every label. Only a label such as "Port" has the same values on every site. */
export function boatSite(prefix, labels) {
  const valueOf = (label, at) => (/port|harbour/i.test(label) ? PORTS[at] : `${prefix} ${label.toLowerCase()} ${at}x`);
  return PORTS.map(
    (_, at) => `<h1>${prefix} ${at}</h1>${table(labels.map((label) => `#${label} | ${valueOf(label, at)}`))}`,
  );
}

/** "Skipper" and "Captain" never meet, and keep the same company. */
export const BOAT_SITES = [
  boatSite('Auk', ['Hull', 'Rig', 'Port', 'Skipper']),
  boatSite('Brant', ['Hull', 'Rig', 'Port', 'Skipper', 'Engine']),
  boatSite('Coot', ['Hull', 'Rig', 'Port', 'Captain']),
  boatSite('Diver', ['Hull', 'Rig', 'Port', 'Captain', 'Engine']),
];

export const DRINKS = [
  'No. | Drink | Calories | Caffeine (mg) | Price',
  '1 | Latte | 190 | 150 | $3.95',
  '2 | Iced latte | 130 | 150 | $4.25',
  '3 | Mocha | 360 | 175 | $4.45',
  '4 | Espresso | 5 | 75 | $2.25',
  '5 | Flat white | 170 | 130 | $4.10',
];

export const CAFE = `<h1>Corner cafe</h1><h2>Hot and cold drinks</h2><p>Figures are for a medium cup.</p>${table(DRINKS)}`;
