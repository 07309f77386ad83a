/** A site of our own before and after a redesign, and one whose first page misleads. */

import { table } from '../harness.ts';

export const STOVES = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elder', 'Fir', 'Gorse', 'Hazel'].map((name, at) => ({
  name,
  maker: ['Holm', 'Quill', 'Marrow'][at % 3],
  output: `${4 + at} kW`,
  weight: `${70 + 9 * at} kg`,
  code: `ST-${410 + 7 * at}`,
}));

const byName = (pageOf) => Object.fromEntries(STOVES.map((stove) => [`${stove.name}.html`, pageOf(stove)]));

export const OLD_LAYOUT = byName(
  ({
    name,
    maker,
    output,
    weight,
    code,
  }) => `<title>${name} - Hearth</title><div id="top"><a href="/">Hearth</a></div><h1>${name}</h1>
    ${table(`#Maker | ${maker}`, `#Output | ${output}`, `#Weight | ${weight}`, `#Code | ${code}`)}<div id="end">Hearth Ltd</div>`,
);

/** Cards for the table, and `Weight` reworded. */
export const NEW_LAYOUT = byName(({ name, maker, output, weight, code }) => {
  const card = ([label, value]) =>
    `<div class="card"><span class="card-label">${label}</span><span class="card-value">${value}</span></div>`;
  return `<title>${name} | Hearth</title><header class="masthead"><nav class="menu"><a href="/">Shop</a><a href="/help">Help</a></nav></header>
    <main class="product"><h1 class="product-name">${name}</h1>
    <section class="cards">${Object.entries({ Maker: maker, Output: output, Mass: weight, Code: code }).map(card).join('')}</section></main>
    <footer class="legal"><p>Sold by Hearth</p></footer>`;
});

/** Alone, such a page looks like a list of words under a header. */
export const unmarked = (at) =>
  `<h1>Kiln ${at}</h1>${table(`Fuel | ${['Wood', 'Gas', 'Coal'][at % 3]}`, `Shelves | ${at + 3}`, `Doors | ${(at % 4) + 1}`, `Firings | ${at * 17}`, `Owner | ${200 + at}`)}`;
