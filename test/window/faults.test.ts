/** Imports that are cancelled, cut short or hopeless, in the real Electron window. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { engine, folder, fresh, query, SAMPLE, table } from '../harness.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, drop, textsOf } from './window.ts';

const html = readFileSync(join(SAMPLE, 'amber-shoal.html'), 'utf8');
const MANY = folder(
  Array.from({ length: 2000 }, (_, n) => html.replace(/Amber Shoal|amber-shoal|0351/g, `Light-${n}`)),
);
let [home, desktop, page] = [];

beforeEach(async () => void ({ page } = desktop = await launch((home = fresh('home')))));
afterEach(() => desktop.app.close());

const projectFiles = () => readdirSync(home).filter((name) => name.includes('.tisp'));

/** Ends the engine's thread as it starts to wait for the learner: its transaction is open, and no query is out. */
function killEngineInNextImport() {
  return desktop.app.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const { emit } = prototype;
    prototype.emit = function (event, message) {
      const { stage, done, total } = message?.progress ?? {};
      if (stage === 'learning' && done === total) {
        prototype.emit = emit;
        void this.terminate();
      }
      return emit.call(this, event, message);
    };
  });
}

test('an import shows its progress and its rows, and Cancel leaves nothing', async () => {
  await drop(page, [MANY]);
  await page
    .getByRole('cell', { name: /^Light-\d+$/ })
    .first()
    .waitFor();
  await page.getByText(/Reading pages: [\d,]+ of 2,000/).waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('Cancelled. Nothing was changed.').waitFor();
  expect(projectFiles()).toEqual([]);
});

test('a later import that was cancelled can be taken up again', async () => {
  await button(page, 'Try the sample site').click();
  await page.getByText('Read 40 pages.').waitFor();
  await desktop.answerDialog(MANY);
  await desktop.menu('addFolders');
  // Reading is quick, so the page itself watches for the moment and clicks.
  await page.waitForFunction(() => {
    if (!(document.querySelector('progress[aria-label="Reading pages"]')?.value >= 400)) return false;
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent.trim() === 'Cancel').click();
    return true;
  });
  await page.getByText('The import of pages was interrupted.').waitFor();
  await button(page, 'Go on').click();
  await page.getByText(/^Read 2,000 pages/).waitFor();
  await textsOf(page.getByText('was interrupted')).toEqual([]);
  expect(projectFiles()).toHaveLength(1);
});

test('when the engine thread dies in an import, the window says so, and the import can be made again', async () => {
  await killEngineInNextImport();
  await button(page, 'Try the sample site').click();
  await page.getByRole('dialog').getByText('The engine stopped in the middle of its work').waitFor();
  expect(projectFiles()).toEqual([]);
  await button(page, 'Try again').click();
  await page.getByText('Read 40 pages.').waitFor();

  const kilns = (n) =>
    table(
      '#Pot | #Tons',
      Array.from({ length: 200 }, (_, row) => `Jug ${n} ${row} | ${n * row}`),
    );
  await killEngineInNextImport();
  await drop(page, [folder(Array.from({ length: 40 }, (_, n) => kilns(n)))]);
  await button(page, 'Choose').click();
  await page.getByRole('dialog').getByText('The engine stopped').waitFor();
  const project = join(home, 'Lighthouses.tisp');
  expect(await query(project, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(await engine.run('status', { project })).toMatchObject({ pages: 40, pending: 0 });
  await button(page, 'Try again').click();
  await button(page, 'Review them').waitFor();
  await textsOf((await cellsUnder(page, 'Subject')).first()).toEqual(['Amber Shoal']);
  expect((await engine.run('status', { project })).pages).toBe(80);
});

test('quitting in the middle of an import undoes it', async () => {
  await drop(page, [MANY]);
  await page.getByText(/Reading pages/).waitFor();
  const process = desktop.app.process();
  await desktop.app.close();
  expect([process.exitCode, projectFiles()]).toEqual([0, []]);
});

test('a dropped crawl gives its pages by their addresses, and names those that it lacks', async () => {
  const entry = (n, status) => ({
    request: { url: `https://kilns.example/${n}` },
    response: { status, content: { mimeType: 'text/html', text: table(`Kiln: | North ${n}`, `Fuel: | Wood ${n}`) } },
  });
  const har = JSON.stringify({ log: { entries: [entry(1, 200), entry(2, 200), entry(3, 404)] } });
  await drop(page, [join(folder({ 'kilns.har': har }), 'kilns.har')]);
  await button(page, '1 file skipped').click();
  await page.getByRole('dialog').getByText('kilns.example/3: the server answered with error 404').waitFor();
  await textsOf(await cellsUnder(page, 'Page')).toEqual(['https://kilns.example/1', 'https://kilns.example/2']);
  expect(projectFiles()).toEqual(['kilns.tisp']);
});

test('a folder without pages, and a file that is no project, get a message', async () => {
  await drop(page, [folder({ 'notes.txt': 'Nothing here' })]);
  await page.getByRole('dialog').getByText('notes.txt: it holds no HTML.').waitFor();
  await page.keyboard.press('Escape');
  await drop(page, [join(folder({ 'broken.tisp': 'x'.repeat(2000) }), 'broken.tisp')]);
  await page.getByRole('dialog').getByText('is not a TISP project').waitFor();
  expect(projectFiles()).toEqual([]);
});
