/** Boats for sale: one yard with a listing and a page for each boat, and two others that word and lay out the same facts in their own ways. */

import { table } from '../harness.ts';

const NAMES =
  'Tern Skua Petrel Fulmar Gannet Shag Eider Scoter Dunlin Knot Curlew Plover Snipe Avocet Heron Egret Grebe Diver Puffin Auk Teal Wigeon Smew Brent'.split(
    ' ',
  );
const PORTS = ['Wick Harbour', 'Oban Quay', 'Mallaig Pier', 'Ullapool Slip', 'Tarbert Basin'];
const BUILDERS = ['Holm Yard', 'Voe Marine', 'Ness Boatworks'];

export const boat = (n) => ({
  name: `${NAMES[n % NAMES.length]} ${['Star', 'Wind', 'Lass'][Math.floor(n / NAMES.length) % 3]}`,
  port: PORTS[n % PORTS.length],
  builder: BUILDERS[n % BUILDERS.length],
  price: 900 + n * 35,
  berths: 2 + (n % 5),
  launched: `${1990 + n}-0${1 + (n % 9)}-${13 + (n % 15)}`,
  mark: `WK-${410 + n * 7}`,
});

export const numbers = (from, count) => Array.from({ length: count }, (_, at) => from + at);
const pagesOf = (ns, write) => Object.fromEntries(ns.map((n) => [`boat-${n}.html`, write(boat(n), n)]));
const framed = (site, title, body) =>
  `<title>${title} - ${site}</title><nav><a href="/">${site}</a></nav><main>${body}</main><footer>All boats as seen</footer>`;

/** `change` gives the facts of a page in place of the usual ones. */
export function northYard(ns, change = (facts) => facts) {
  return pagesOf(ns, (one, n) => {
    const facts = {
      'Home port': one.port,
      Builder: one.builder,
      Price: one.price,
      Berths: one.berths,
      Launched: one.launched,
      Register: `No. ${one.mark}`,
    };
    const rows = Object.entries(change(facts, n)).map(([label, value]) => `#${label} | ${value}`);
    return framed('North Yard', one.name, `<h1>${one.name}</h1>${table(rows)}`);
  });
}

export function southYard(ns) {
  return pagesOf(ns, (one) => {
    const facts = {
      Lying: one.port,
      'Asking price': one.price,
      'Built by': one.builder,
      Notes: `Sail number ${one.mark}, ready to go`,
    };
    const items = Object.entries(facts).map(([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`);
    return framed('South Yard', one.name, `<h1>${one.name}</h1><dl>${items.join('')}</dl>`);
  });
}

/** Four boats a page. `link` gives the address of a boat's own page. */
export function boatList(ns, link = (n) => `boat-${n}.html`) {
  const pages = {};
  for (let at = 0; at < ns.length; at += 4) {
    const rows = ns
      .slice(at, at + 4)
      .map(
        (n) => `<a href="${link(n)}">${boat(n).name}</a> | ${boat(n).price} | ${n % 2 ? 'Under offer' : 'For sale'}`,
      );
    pages[`list-${at / 4 + 1}.html`] =
      `<title>Boats for sale</title><h2>Boats for sale</h2>${table('#Boat | #Cost | #Status', rows)}`;
  }
  return pages;
}
