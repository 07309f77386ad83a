/** Crawls two programs by other people, each serving the made-up catalogue on loopback. One that is not installed is named. */

import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Database } from '../../dist/src-engine/project/database.js';
import { count, printHeader, printRow } from '../measure.js';
import { catalogue } from './designs.js';
import { escape } from './form-site.js';
import { crawl } from './measure-crawls.js';

const OMEGA = '/usr/lib/cgi-bin/omega/omega';

async function startDatasette(books, folder) {
  const file = join(folder, 'shelf.db');
  const db = await Database.open(file, 'create');
  await db.exec('CREATE TABLE books (id INTEGER PRIMARY KEY, code, name, author, year INTEGER, summary)');
  await db.insert('INSERT INTO books', books.map(Object.values));
  await db.exec(
    `CREATE VIRTUAL TABLE books_fts USING fts5(name, summary, content="books"); INSERT INTO books_fts (books_fts) VALUES ('rebuild')`,
  );
  await db.close();
  const server = spawn('datasette', [file, '--host', '127.0.0.1', '--port', '0'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  for await (const line of createInterface(server.stderr)) {
    const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (origin) return (server.stderr.resume(), { url: `${origin}/shelf/books`, close: () => server.kill() });
  }
  throw new Error('Datasette did not start.');
}

/** Omega is a CGI program, with its own templates, that searches static pages. */
async function startOmega(books, folder) {
  const at = (name) => join(folder, name);
  const pageOf = ({ code, name, author, summary }) =>
    `<title>${escape(name)}</title><h1>${escape(name)}</h1><table><tr><th>Code<td>${code}<tr><th>Author<td>${author}<tr><th>Summary<td>${summary}</table>`;
  const pages = mkdtempSync(at('pages-'));
  for (const book of books) writeFileSync(join(pages, `${book.id}.html`), pageOf(book));
  execFileSync('omindex', ['--db', at('default'), '--url', '/books/', pages]);
  writeFileSync(
    at('omega.conf'),
    `database_dir ${folder}\ntemplate_dir /usr/share/xapian-omega/templates\nlog_dir ${folder}\n`,
  );
  const server = createServer(({ url }, response) => {
    const [path, query = ''] = url.split('?');
    const book = books[Number(/^\/books\/(\d+)\.html$/.exec(path)?.[1]) - 1];
    if (path !== '/omega')
      return response.writeHead(book ? 200 : 404, { 'content-type': 'text/html' }).end(book && pageOf(book));
    const env = { REQUEST_METHOD: 'GET', QUERY_STRING: query, SCRIPT_NAME: path, OMEGA_CONFIG_FILE: at('omega.conf') };
    execFile(OMEGA, { env }, (_, output) =>
      response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
        .end(output.slice(output.search(/\r?\n\r?\n/))),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/omega`, close: () => server.close() };
}

const PROGRAMS = {
  Datasette: { installed: () => spawnSync('datasette', ['--version']).status === 0, start: startDatasette },
  'Xapian Omega': { installed: () => existsSync(OMEGA), start: startOmega },
};

export async function measurePrograms(size = 5000) {
  const books = catalogue(size).records;
  printHeader('Program', 'Records', 'Exported', 'Submissions', 'With further pages', 'All requests');
  for (const [name, { installed, start }] of Object.entries(PROGRAMS)) {
    if (!installed()) {
      printRow(name, 'not installed');
      continue;
    }
    const folder = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
    const site = await start(books, folder);
    try {
      const { coverage, report } = await crawl(
        site.url,
        books.map(({ code }) => code),
      );
      printRow(
        name,
        count(size),
        coverage.toFixed(3),
        ...[report.submissions, report.resultPages, report.requests].map(count),
      );
    } finally {
      site.close();
      rmSync(folder, { recursive: true });
    }
  }
}
