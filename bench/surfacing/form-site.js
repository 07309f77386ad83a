/** A site on loopback, with a search form over a SQLite table. It keeps a log of what it was asked. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { Database } from '../../dist/src-engine/project/database.js';

export const escape = (text) => String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export const menu = (label, name, options, any = 'Any') =>
  `<p><label>${label} <select name="${name}">${any ? `<option value="">${any}</option>` : ''}${options
    .map((option) => `<option>${escape(option)}</option>`)
    .join('')}</select></label></p>`;

export const box = (label, name) => `<p><label>${label} <input name="${name}"></label></p>`;

/**
 * A `design` has `records`, each with an `id`; the form's `inputs`; `where`, which makes conditions with their
 * parameters of a query, or nothing for one that it refuses; a `cap` and a `pageSize`; and `list`, `detail` and `nothing`, which give HTML.
 * `intercept` may answer a request in the site's place, and then returns true.
 */
export async function startSite(design, intercept = () => false) {
  const {
    name,
    records,
    inputs,
    where,
    cap,
    pageSize = () => 10,
    order = () => 'id',
    list,
    detail,
    about = '',
    nothing = (echo) => `<p>Nothing was found for ${echo}.</p>`,
    nextText = 'Next ›',
  } = design;
  const db = await Database.open('', 'create');
  await db.exec(`CREATE TABLE records (${Object.keys(records[0]).join()}); CREATE INDEX by_id ON records (id)`);
  await db.insert('INSERT INTO records', records.map(Object.values));
  if (design.prepare) await db.exec(design.prepare);
  const log = [];

  // The visitor's number and the tips differ on every page, as a real site's furniture does.
  const frame = (
    title,
    body,
  ) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>${escape(title)} | ${name}</title>
    <nav><a href="/">Search</a> <a href="/about">About</a> <a href="/logout">Log out</a></nav><main>${body}</main>
    <aside><ul>${[1, 2, 3].map((at) => `<li><a href="/tips/${(log.length * at) % 97}">Tip ${(log.length * at) % 97}</a>`).join('')}</ul></aside>
    <footer>A made-up site. You are visitor ${log.length}.</footer>`;
  const form = `<form action="/search">${inputs}<button>Search</button></form>`;

  async function results(query) {
    const conditions = where(query)?.filter(Boolean);
    if (!conditions) return `${form}<p>Please say what you are looking for.</p>`;
    const found = await db.all(
      `SELECT * FROM records WHERE ${['1', ...conditions.map(([sql]) => sql)].join(' AND ')} ORDER BY ${order(query)} LIMIT ${cap}`,
      ...conditions.map(([, value]) => value),
    );
    const [page, size] = [Number(query.page ?? 1), pageSize(query)];
    const shown = found.slice((page - 1) * size, page * size);
    const echo = escape(Object.values(query).filter(Boolean).join(', '));
    if (shown.length === 0) return form + nothing(echo);
    const next = `<a href="/search?${escape(new URLSearchParams({ ...query, page: page + 1 }))}">${nextText}</a>`;
    return `${form}<h1>Results</h1><p>You asked for: ${echo}</p>${list(shown, query, (page - 1) * size)}
      <div class="pages">${found.length > page * size ? next : ''}</div>`;
  }

  async function answer({ pathname, searchParams }) {
    if (pathname === '/') return frame('Search', `<h1>${name}</h1>${form}`);
    if (pathname === '/about') return frame('About', `<p>${about}</p>`);
    if (pathname === '/search') return frame('Results', await results(Object.fromEntries(searchParams)));
    const record = await db.get(
      'SELECT * FROM records WHERE id = ?',
      Number(/^\/record\/(\d+)$/.exec(pathname)?.[1] ?? 0),
    );
    return record && detail && frame(record.name, detail(record));
  }

  const server = createServer(async (request, response) => {
    log.push({ url: request.url, method: request.method, headers: request.headers, at: performance.now() });
    if (await intercept(request, response, log.length)) return;
    const html = await answer(new URL(request.url, 'http://127.0.0.1'));
    response.writeHead(html ? 200 : 404, { 'content-type': 'text/html' }).end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const searches = () => log.filter(({ url }) => url.startsWith('/search'));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    records,
    log,
    resultPages: () => searches().length,
    submissions: () =>
      searches()
        .filter(({ url }) => !url.includes('&page='))
        .map(({ url }) => new URLSearchParams(url.split('?')[1])),
    close: () => (server.close().closeAllConnections(), db.close()),
  };
}
