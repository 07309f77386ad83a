/** Sites that use no tables, in many sorts of markup, with the facts that each page states. */

import fc from 'fast-check';

const LABELS = 'Keel Mast Rudder Galley Berth Anchor Winch Tiller'.split(' ');
const WORDS = 'amber birch coral dune ember fjord grove heath islet jetty kelp loch marsh'.split(' ');

const ROWS = {
  definitions: (rows) => `<dl>${rows((l, v) => `<dt>${l}</dt><dd>${v}</dd>`)}</dl>`,
  classes: (rows, c) =>
    rows(
      (l, v) =>
        `<div class="${c('row')}"><span class="${c('key')}">${l}</span><span class="${c('val')}">${v}</span></div>`,
    ),
  plain: (rows) => `<section>${rows((l, v) => `<div><div>${l}</div><div>${v}</div></div>`)}</section>`,
  turns: (rows, c) =>
    `<div>${rows((l, v) => `<div class="${c('key')}">${l}</div><div class="${c('val')}">${v}</div>`)}</div>`,
  bold: (rows) => `<ul>${rows((l, v) => `<li><b>${l}</b> ${v}</li>`)}</ul>`,
  lines: (rows) => `<p>${rows((l, v) => `${l}: ${v}<br>`)}</p>`,
};

const CARDS = {
  items: (cards, c) => `<ul class="${c('hits')}">${cards((parts) => `<li class="${c('hit')}">${parts}</li>`)}</ul>`,
  tagged: (cards, c) =>
    `<div>${cards((parts, own) => `<article class="${c('hit')} tag-${own}">${parts}</article>`)}</div>`,
  unwrapped: (cards) => `<div>${cards((parts) => parts)}</div>`,
  rows: (cards, c) =>
    `<div class="${c('grid')}">${cards((parts) => `<div><div class="${c('hit')}">${parts}</div></div>`)}</div>`,
};

export const siteSpec = fc.record({
  rows: fc.constantFrom(...Object.keys(ROWS)),
  labels: fc.integer({ min: 3, max: LABELS.length }),
  cards: fc.constantFrom(undefined, ...Object.keys(CARDS)),
  hashed: fc.boolean(),
  prose: fc.boolean(),
  pages: fc.array(
    fc.record({ lacks: fc.nat(12), notice: fc.nat(5), cards: fc.integer({ min: 2, max: 5 }), badged: fc.nat(7) }),
    { minLength: 6, maxLength: 14 },
  ),
});

const capital = (word) => word[0].toUpperCase() + word.slice(1);
/** A word that no other place on any page has. */
const wordFor = (...numbers) =>
  numbers.map((number) => WORDS[number % WORDS.length] + 'xyz'[Math.floor(number / WORDS.length)]).join('');
const hashOf = (name) => `css-${[...name].map((letter) => 'qxzkvwj'[letter.charCodeAt(0) % 7]).join('')}`;

function pageOf(spec, { lacks, notice, cards, badged }, at) {
  const c = spec.hashed ? hashOf : String;
  const subject = `${capital(wordFor(at, 0))} Star`;
  const facts = LABELS.slice(0, spec.labels)
    .filter((_, row) => at < 3 || row !== lacks)
    .map((label) => [label, wordFor(at, 1, LABELS.indexOf(label))]);
  const price = `£${1200 + 37 * at}`;
  const records = Array.from({ length: spec.cards ? cards : 0 }, (_, card) => ({
    title: `Voyage ${wordFor(at, 2, card)}`,
    port: wordFor(at, 3, card),
    date: `2031-0${card + 1}-${10 + at}`,
  }));
  const parts = ({ title, port, date }, card) =>
    `<h3><a href="/v/${at}${card}">${title}</a></h3><p class="${c('port')}">${port}</p><time>${date}</time>` +
    (card === badged ? `<em class="${c('flag')}">Full</em>` : '');
  const prose = spec.prose
    ? `The ${wordFor(at, 4)} hull was ${'laid down and planked by hand, '.repeat(6)}in ${wordFor(at, 5)}.`
    : '';
  const extras = [notice === 0 && `Closed for ${wordFor(at, 6)}`, `Next: ${wordFor(at, 7)}`];
  const html = `<!doctype html><html lang="en"><title>${subject} | Slipway</title>
    <header class="${c('top')}"><nav><a href="/">Slipway</a> <a href="/all">Boats</a> <a href="/help">Help</a></nav></header>
    ${extras[0] ? `<div class="${c('notice')}">${extras[0]}</div>` : ''}
    <main class="${c('boat')}"><h1>${subject}</h1><p class="${c('asking')}">${price}</p>
    ${ROWS[spec.rows]((row) => facts.map((fact) => row(...fact)).join(''), c)}
    ${prose && `<div class="${c('story')}"><p>${prose}</p></div>`}
    ${spec.cards ? `<h2>Voyages</h2>${CARDS[spec.cards]((card) => records.map((one, n) => card(parts(one, n), one.port)).join(''), c)}` : ''}
    </main><footer class="${c('end')}"><a href="/next">${extras[1]}</a> <a href="/terms">Terms</a></footer>`;
  const words = html.replace(/<[^>]*>/g, ' ').match(new RegExp(`(?:(?:${WORDS.join('|')})[xyz])+`, 'gi'));
  return { html, subject, price, facts, records, words };
}

export const generate = (spec) => spec.pages.map((page, at) => pageOf(spec, page, at));
