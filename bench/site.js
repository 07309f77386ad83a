/** A made-up site of any size. Its pages differ in their values, optional labels, nested tables and number of records. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SYLLABLES = 'ska voy mer eth ling tar holm ness fi ord bra wick sel kie ro nay'.split(' ');
const WOODS = ['oak', 'larch', 'elm', 'pine', 'teak', 'ash'];
const MONTHS = ['January', 'March', 'May', 'July', 'September', 'November'];

/** Numbers from 0 up to a bound, which depend only on the seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b) + 0x6d2b79f5;
    return ((state ^ (state >>> 13)) >>> 0) % bound;
  };
}

/** `later` pages have a label that the others lack. */
export function boatPage(number, later = false) {
  const random = randomFrom(number);
  const some = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const word = () => some(2 + random(2), () => SYLLABLES[random(SYLLABLES.length)]).join('');
  const name = () => word().replace(/./, (letter) => letter.toUpperCase());
  const day = () => `${1 + random(28)} ${MONTHS[random(MONTHS.length)]} ${1950 + random(80)}`;
  const row = (label, value, chance = 100) =>
    random(100) < chance ? `<tr><th>${label}</th><td>${value}</td></tr>` : '';
  const title = `${name()} ${name()}`;
  const engine = `<table>${row('Maker', name())}${row('Power', `${20 + random(400)} kW`)}</table>`;
  const trip = () =>
    `<tr><td>${day()}<td><a href="/ports/${word()}">${name()}</a><td>${random(90)}<td>${random(9000) / 10}`;
  return `<!doctype html><html lang="en"><head><title>${title} | Boat register</title>
<link rel="canonical" href="https://boats.example/boats/${number}"><style>.note { display: none } th { font-weight: bold }</style>
<script>window.seen = ${JSON.stringify(some(40, word))}</script></head>
<body><nav class="menu">${['Boats', 'Ports', 'Yards', 'About'].map((one) => `<a href="/${one}">${one}</a>`).join(' ')}</nav>
<main><h1>${title}</h1><p class="summary">${name()} ${some(8 + random(20), word).join(' ')}.</p>
<table class="facts">
${row('Register number', `B-${number}`)}${row('Home port', `<a href="/ports/${word()}">${name()}</a>`)}
${row('Launched', day())}${row('Length', random(9) ? `${5 + random(300) / 10} m` : `${20 + random(60)} ft`)}
${row('Wood', some(1 + random(2), () => WOODS[random(WOODS.length)]).join(', '), 70)}
${row('Value', `£${(1000 + random(900_000)).toLocaleString('en')}`, 80)}${row('Former name', name(), 15)}
${row('Engine', engine, 60)}${later ? row('Call sign', `G${word().toUpperCase()}`) : ''}
</table>
<dl class="owner"><dt>Owner</dt><dd>${name()} Ltd</dd><dt>Crew</dt><dd>${1 + random(12)}</dd></dl>
${random(10) ? `<h2>Trips</h2><table class="trips"><tr><th>Day<th>Port<th>Hours<th>Catch (kg)${some(1 + random(7), trip).join('')}</table>` : ''}
</main><footer>A made-up register.</footer></body></html>`;
}

/** About 55 kB, most of it a frame as real sites have: menus, styles and scripts, and other boats that may be of interest. */
export function heavyPage(number, later) {
  const random = randomFrom(number + 0.5e9);
  const some = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');
  const word = (at) => SYLLABLES[at % 16] + SYLLABLES[(at >> 4) % 16];
  const styles = some(
    150,
    (at) => `.c-${word(at)} > a { color: #${100 + at}; margin: 0 ${at % 9}px; font: 14px/1.4 sans-serif }\n`,
  );
  const code = some(
    250,
    (at) =>
      `function ${word(at)}(a, b) { return a && track("${word(at + 7)}", b || ${random(1e6)}, document.title) }\n`,
  );
  const item = (at) =>
    `<li class="menu__item"><a class="menu__link" href="/areas/${word(at)}/" data-track="menu-${at}">${word(at)}</a></li>`;
  const menus = some(
    10,
    (menu) => `<div class="menu"><h3>${word(menu + 99)}</h3><ul>${some(20, (at) => item(20 * menu + at))}</ul></div>`,
  );
  const card = () =>
    `<div class="card"><a href="/boats/${random(1e5)}"><img src="/photos/${random(1e6)}.jpg" alt=""><span class="name">${word(random(256))}</span></a><span class="price">£${1000 + random(9000)}</span></div>`;
  return boatPage(number, later)
    .replace('</head>', `<style>${styles}</style><script>${code}</script></head>`)
    .replace('</nav>', `${menus}</nav>`)
    .replace('</main>', `</main><aside><h2>Other boats</h2>${some(8, card)}</aside>`);
}

export function writeSite(folder, count, { from = 0, later = false, write = boatPage } = {}) {
  mkdirSync(folder, { recursive: true });
  for (let number = from; number < from + count; number++)
    writeFileSync(join(folder, `${number}.html`), write(number, later));
  return folder;
}
