/** A small site of our own that uses no tables: a register of pedal organs, with the furniture that sites have. */

export const ORGANS = [
  ['Aster', 'Holm & Sons', 1893, 'walnut', 9, 410],
  ['Bellwether', 'Quill Works', 1901, 'oak', 12, 1250],
  ['Cantor', 'Holm & Sons', 1887, 'oak', 7, 385],
  ['Dulcet', 'Marrow', 1910, 'cherry', 14, 990],
  ['Evensong', 'Quill Works', 1899, 'ash', 11, 720],
  ['Fermata', 'Marrow', 1922, 'walnut', 5, 260],
].map(([name, maker, year, wood, stops, price], at) => ({ name, maker, year, wood, stops, price, at }));

export const others = ({ at }, count = 3) =>
  Array.from({ length: count }, (_, step) => ORGANS[(at + step + 1) % ORGANS.length]);

/** A page of the site around its own content. */
export const framed = (title, content, head = '') => `<!doctype html><html lang="en">
  <head><title>${title} | Reed Room</title>${head}</head><body>
  <header class="masthead"><a class="logo" href="/">Reed Room</a>
    <nav><ul><li><a href="/all">Organs</a></li><li><a href="/makers">Makers</a></li><li><a href="/help">Help</a></li></ul></nav>
  </header>
  <main class="page">${content}</main>
  <footer><p>Open: weekdays</p><p>Telephone: 0100 200 3000</p><a href="/terms">Terms</a></footer></body></html>`;

export const organPage = (organ, content, head = '') => framed(organ.name, `<h1>${organ.name}</h1>${content}`, head);

export const site = (contentOf, organs = ORGANS) => organs.map((organ) => organPage(organ, contentOf(organ)));

export const specs = ({ maker, year, wood }) =>
  `<dl><dt>Maker</dt><dd>${maker}</dd><dt>Built</dt><dd>${year}</dd><dt>Case</dt><dd>${wood}</dd></dl>`;

export const card = ({ name, maker, price }) =>
  `<li class="hit"><h3><a href="/organs/${name}">${name}</a></h3><span class="brand">${maker}</span>
   <p class="amount">£${price}</p><button>Add to basket</button></li>`;

export const listing = (number, organs) =>
  framed(
    `Results, page ${number}`,
    `<h2 class="found">Search results</h2><ul class="hits">${organs.map(card).join('')}</ul>`,
  );
