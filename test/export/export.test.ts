import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { EXCEL_LIMITS } from '../../src-engine/export/xlsx-sheets.ts';
import { writeXlsx } from '../../src-engine/export/xlsx.ts';
import { History } from '../../src-engine/project/history.ts';
import { resultsOf, scanResults } from '../../src-engine/project/load-results.ts';
import { OWN_SHEETS } from '../../src-engine/model/choices.ts';
import { PageLayouts } from '../../src-engine/project/page-layouts.ts';
import { withProject } from '../../src-engine/project/project-file.ts';
import { engine, folder, fresh, projectOf, query, SAMPLE, streamed, table, tisp } from '../harness.ts';

const FORMULA = `=cmd|' /C calc'!A0`;
const kiln = (name, code, note) =>
  table(
    `#Kiln | ${name}`,
    `#Code | ${code}`,
    `#Heat | -${name.length},200.5`,
    '#Built | 2 March 2031',
    '#Note | @',
    `#Plan | <a href="https://example.org/${code}">plan</a>`,
  ).replace('@', note) + `<h2>Firings</h2>${table('#Pot | #Cone', `${name} jug | 6`, `${name} bowl | 9`)}`;
const KILNS = [kiln('Nørre', '007', FORMULA), kiln('South', '012', 'a "b", c<br>_x0041_ d')];

async function extractTo(name, pages = KILNS, options = {}) {
  const output = fresh(name);
  return { output, ...(await engine.run('extract', { sources: [folder(pages)], output, ...options })) };
}

const workbookAt = (file) => new ExcelJS.Workbook().xlsx.readFile(file);
const valuesOf = (sheet) =>
  sheet
    .getSheetValues()
    .slice(1)
    .map((row) => Array.from(row ?? []).slice(1));

describe('SQLite', () => {
  test('has typed tables with keys, and every pair with its original text and path', async () => {
    const { output } = await extractTo('kilns.sqlite');
    expect((await query(output, 'SELECT * FROM Records'))[0]).toEqual({
      Page: '1.html',
      Kiln: 'Nørre',
      Code: '007',
      Heat: -5200.5,
      Built: '2031-03-02',
      Note: FORMULA,
      Plan: 'plan',
    });
    expect(
      await query(output, 'SELECT Kiln, sum(Cone) AS cones FROM Firings JOIN Records USING (Page) GROUP BY 1'),
    ).toEqual([
      { Kiln: 'Nørre', cones: 15 },
      { Kiln: 'South', cones: 15 },
    ]);
    expect(await query(output, "SELECT name FROM pragma_table_info('Firings') WHERE pk ORDER BY pk")).toEqual([
      { name: 'Page' },
      { name: 'Row' },
    ]);
    expect(await query(output, `SELECT value, path FROM pairs WHERE page = '1.html' AND label = '["Heat"]'`)).toEqual([
      { value: '-5,200.5', path: '/html/body/table[1]/tbody[1]/tr[3]/td[1]' },
    ]);
    expect(await query(output, 'SELECT page, state FROM pages')).toEqual([
      { page: '1.html', state: 'read' },
      { page: '2.html', state: 'read' },
    ]);
    expect(await query(output, 'PRAGMA foreign_key_check')).toEqual([]);
  });

  test('keys nested records to their parent rows', async () => {
    const page = (n) =>
      table('#Shelf | #Pots', `top ${n} | @`, `low ${n} | @`).replaceAll('@', () =>
        table('#Pot | #Cone', `jug ${n++} | 6`, `bowl ${n++} | 9`),
      );
    const { output } = await extractTo('kilns.db', [page(1), page(10)]);
    expect(
      await query(output, `SELECT "table" FROM pragma_foreign_key_list('Pots') WHERE "from" = 'Parent row'`),
    ).toEqual([{ table: 'Shelf, Pots' }]);
    expect(await query(output, 'PRAGMA foreign_key_check')).toEqual([]);
  });

  test('loses nothing to names that clash, or that are SQL', async () => {
    const labels = ['pH', 'PH', 'Page', 'rowid', 'x"); DROP TABLE pages; --'];
    const page = (n) =>
      table(labels.map((label, at) => `#${label} | v${n}${at}`)) +
      `<h2>Pairs</h2>${table('#Row | #Cone', `a${n} | 1`, `b${n} | 2`)}`;
    const { output } = await extractTo('kilns.sqlite', [page(1), page(2)]);
    expect((await query(output, 'SELECT * FROM Records'))[0]).toEqual({
      'Source page': '1.html',
      pH: 'v10',
      'PH (2)': 'v11',
      Page: 'v12',
      rowid: 'v13',
      [labels[4]]: 'v14',
    });
    expect((await query(output, 'SELECT * FROM "Pairs table"'))[0]).toEqual({
      Page: '1.html',
      'Row number': 1,
      Row: 'a1',
      Cone: 1,
    });
  });

  test('goes on in a second table past 2,000 columns', async () => {
    const page = (n) => table(Array.from({ length: 2100 }, (_, at) => `#Field ${at} | ${n * 10_000 + at}`));
    const { output } = await extractTo('wide.sqlite', [page(1), page(2)]);
    expect(
      await query(
        output,
        'SELECT "Field 0" AS first, "Field 2099" AS last FROM Records JOIN "Records (part 2)" USING (Page)',
      ),
    ).toEqual([
      { first: 10_000, last: 12_099 },
      { first: 20_000, last: 22_099 },
    ]);
    expect(await query(output, 'SELECT count(*) AS count FROM columns WHERE label IS NOT NULL')).toEqual([
      { count: 2100 },
    ]);
  });
});

describe('xlsx', () => {
  test('has typed cells under a bold, frozen, filtered header, with links and a summary', async () => {
    const book = await workbookAt((await extractTo('kilns.xlsx')).output);
    expect(book.worksheets.map(({ name }) => name)).toEqual(['Records', 'Firings', 'Links', 'Summary']);
    const [records, , links, summary] = book.worksheets;
    expect(valuesOf(records)[1]).toEqual([
      '1.html',
      'Nørre',
      '007',
      -5200.5,
      new Date('2031-03-02T00:00Z'),
      FORMULA,
      { text: 'plan', hyperlink: 'https://example.org/007' },
    ]);
    expect([
      records.getCell('A1').font.bold,
      records.views[0].state,
      records.views[0].ySplit,
      records.autoFilter,
    ]).toEqual([true, 'frozen', 1, 'A1:G3']);
    expect(valuesOf(links)[2].at(-1)).toBe('https://example.org/012');
    expect(valuesOf(summary)).toContainEqual(['Firings', 'Firings', 4, 4]);
  });

  test.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
    'has the same dates in %s, and those before 1900 as text',
    async (TZ) => {
      const output = fresh('dates.xlsx');
      tisp(['extract', folder([table('#Kiln | #Built', 'a | 2 March 2031', 'b | 14 June 1871')]), '-o', output], {
        env: { ...process.env, TZ },
      });
      expect(valuesOf((await workbookAt(output)).worksheets[0]).map((row) => row.at(-1))).toEqual([
        'Built',
        new Date('2031-03-02T00:00Z'),
        '1871-06-14',
      ]);
    },
  );

  test('makes sheet names that Excel allows, cuts a text that no cell can hold, and says so', async () => {
    const records = (n, side) =>
      `<h2>'Firings: [a/b]* of the very long season? ${side}</h2>${table(`#Pot ${side} | #Note ${side}`, `jug ${n} | ${'x'.repeat(40_000)}`, `bowl ${n} | y`)}`;
    const { output, warnings } = await extractTo(
      'long.xlsx',
      [1, 2].map((n) => records(n, 'A') + records(n, 'B')),
    );
    const book = await workbookAt(output);
    expect(book.worksheets.map(({ name }) => name)).toEqual([
      'Firings- (a-b) of the very long',
      'Firings- (a-b) of the very (2)',
      'Summary',
    ]);
    expect(book.worksheets[0].getCell('D2').value).toHaveLength(32_767);
    expect(warnings[0]).toMatch(/2 cells in Note A had to be cut to Excel's 32,767 characters/);
    expect(valuesOf(book.worksheets[2])).toContainEqual([warnings[0]]);
  });

  test('splits at the limits on rows and columns, and warns at the limit on links', async () => {
    const link = (n) => `<a href="https://example.org/${n}">pot ${n}</a>`;
    const project = await projectOf([
      table(
        '#Pot | #A | #B',
        [1, 2, 3, 4, 5].map((n) => `${link(n)} | ${n}1 | ${n}2`),
      ),
    ]);
    const output = fresh('split.xlsx');
    writeFileSync(output, '');
    const warnings = await withProject(project, 'read', async (db) => {
      const layouts = new PageLayouts(db, await History.load(db));
      const results = resultsOf(layouts, await scanResults(layouts, {}), {}, {});
      return writeXlsx(
        output,
        { ...results, adjustments: [], skipped: [], setAside: [], minor: [], warnings: [], ownSheets: OWN_SHEETS },
        { ...EXCEL_LIMITS, rows: 4, columns: 4, linksPerSheet: 2 },
      );
    });
    const sheets = (await workbookAt(output)).worksheets
      .slice(0, 4)
      .map((sheet) => valuesOf(sheet).map((row) => row.at(-1)));
    expect(sheets).toEqual([
      ['A', 11, 21, 31],
      ['A', 41, 51],
      ['B', 12, 22, 32],
      ['B', 42, 52],
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/split over 4/),
      expect.stringMatching(/1 cell cannot be clicked/),
      expect.stringMatching(/"Links" is too large/),
    ]);
  });

  // LibreOffice is not a dependency of the product. .ci/run installs it, and there this test cannot be skipped.
  test.skipIf(!process.env.CI && spawnSync('soffice', ['--version']).error)(
    'opens in LibreOffice, where a formula is still text',
    async () => {
      const { output } = await extractTo('kilns.xlsx');
      const profile = `-env:UserInstallation=${pathToFileURL(fresh('profile'))}`;
      spawnSync('soffice', [
        profile,
        '--headless',
        '--convert-to',
        'csv:Text - txt - csv (StarCalc):44,34,76',
        '--outdir',
        dirname(output),
        output,
      ]);
      spawnSync('soffice', [profile, '--headless', '--convert-to', 'fods', '--outdir', dirname(output), output]);
      expect(readFileSync(output.replace(/xlsx$/, 'fods'), 'utf8')).toMatch(
        /"Records.A1:Records.G3" table:display-filter-buttons="true"/,
      );
      expect(parse(readFileSync(output.replace(/xlsx$/, 'csv'))).slice(1)).toEqual([
        ['1.html', 'Nørre', '007', '-5,200.5', '2031-03-02', FORMULA, 'plan'],
        ['2.html', 'South', '012', '-5,200.5', '2031-03-02', 'a "b", c\n_x0041_ d', 'plan'],
      ]);
    },
  );
});

describe('CSV', () => {
  test('has a byte order mark and CRLF, a file for each dataset, and no formula', async () => {
    const { output, files } = await extractTo('kilns.csv');
    expect(readdirSync(dirname(output))).toEqual(['.kilns.csv.tisp-files', 'kilns-firings.csv', 'kilns.csv']);
    expect(readFileSync(files[0], 'utf8')).toBe(
      `\ufeffPage,Kiln,Code,Heat,Built,Note,Plan\r\n1.html,Nørre,007,-5200.5,2031-03-02,'${FORMULA},plan\r\n` +
        '2.html,South,012,-5200.5,2031-03-02,"a ""b"", c\n_x0041_ d",plan\r\n',
    );
  });

  test('on a stream holds one dataset, and says which it leaves out', async () => {
    const sources = [folder(KILNS)];
    expect((await streamed('extract', { sources, format: 'csv' })).warnings).toEqual([
      expect.stringMatching(/"Firings", use --dataset/),
    ]);
    expect((await streamed('extract', { sources, format: 'csv', datasets: ['firings'] })).text).toMatch(
      /^Page,Row,Pot,Cone\r\n/,
    );
  });
});

describe('an export is written whole or not at all', () => {
  test.each(['xlsx', 'sqlite', 'csv', 'jsonl'])(
    'a cancelled %s export leaves the earlier file, and nothing else',
    async (format) => {
      const project = fresh('lights.tisp');
      await engine.run('new', { project, sources: [SAMPLE] });
      const output = fresh(`lights.${format}`);
      writeFileSync(output, 'earlier');
      const controller = new AbortController();
      let steps = 0;
      const hooks = {
        signal: controller.signal,
        onProgress: () => ++steps === (format === 'xlsx' ? 3 : 2) && controller.abort(),
      };
      await expect(engine.run('export', { project, output }, hooks)).rejects.toMatchObject({ code: 'cancelled' });
      expect([readdirSync(dirname(output)), readFileSync(output, 'utf8')]).toEqual([[`lights.${format}`], 'earlier']);
    },
  );

  test('a target that is the project, a folder, or in no folder is refused', async () => {
    const project = fresh('kilns.db');
    await engine.run('new', { project, sources: [folder(KILNS)] });
    mkdirSync(join(dirname(project), 'folder.csv'));
    const exportTo = (name) => engine.run('export', { project, output: join(dirname(project), name) });
    await expect(exportTo('kilns.db')).rejects.toThrow(
      /kilns.db cannot be written: it is a file that the data comes from/,
    );
    await expect(exportTo('folder.csv')).rejects.toThrow(/it is a folder/);
    await expect(exportTo('missing/kilns.csv')).rejects.toThrow(/its folder does not exist/);
    expect((await engine.run('status', { project })).pages).toBe(2);
  });
});
