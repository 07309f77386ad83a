/** Times the real window on a dataset of 100,000 rows and 666 columns, every cell filled. `npm run bench:grid`. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { Engine } from '../dist/src-engine/index.js';

const [PAGES, ROWS_PER_PAGE, COLUMNS] = [Number(process.env.PAGES ?? 1000), 100, 497];
/** With the subject, page and row, and a number beside each count of crates. */
const SHOWN_COLUMNS = 3 + COLUMNS + Math.round(COLUMNS / 3);
/** A project reads equal pages once, which keeps the import short. The grid still gets every row. */
const DISTINCT_PAGES = 10;

function pageOf(n) {
  const cells = (text) => Array.from({ length: COLUMNS }, (_, column) => text(column)).join('');
  const value = (row, column) =>
    ((n * 7919 + row * 104_729 + column * 31) % 99_991) + (column % 3 === 1 ? ' crates' : '');
  const rows = Array.from(
    { length: ROWS_PER_PAGE },
    (_, row) => `<tr>${cells((column) => `<td>${value(row, column)}`)}`,
  );
  return `<h1>Depot ${n}</h1><table><tr>${cells((column) => `<th>Bay ${column}`)}${rows.join('')}</table>`;
}

/** Scrolls by a step at each frame, and gives the times between frames and the share of frames with an empty cell. */
function scroll([left, top]) {
  const grid = document.querySelector('[role=grid]');
  const gaps = [];
  let [last, blank] = [performance.now(), 0];
  return new Promise((resolve) => {
    requestAnimationFrame(function frame(now) {
      gaps.push(now - last);
      last = now;
      blank += Number([...grid.querySelectorAll('[role=gridcell]')].some(({ textContent }) => textContent === ''));
      grid.scrollBy(left, top);
      if (gaps.length < 240) requestAnimationFrame(frame);
      else resolve({ gaps: gaps.slice(1).sort((a, b) => a - b), blank: blank / gaps.length });
    });
  });
}

async function measure(page) {
  const timed = async (name, work) => {
    const start = performance.now();
    await work();
    console.log(`| ${name} | ${((performance.now() - start) / 1000).toFixed(2)} s |`);
  };
  const filled = () =>
    page.waitForFunction(() => {
      const cells = [...document.querySelectorAll('[role=grid][aria-busy=false] [role=gridcell]')];
      return cells.length > 0 && cells.every(({ textContent }) => textContent !== '');
    });
  const scrolled = async (name, step) => {
    const { gaps, blank } = await page.evaluate(scroll, step);
    const [median, slow] = [0.5, 0.95].map((share) => gaps[Math.floor(share * gaps.length)].toFixed(0));
    console.log(
      `| ${name} | ${median} ms a frame, ${slow} ms at the 95th percentile; cells missing in ${Math.round(100 * blank)}% of frames |`,
    );
  };
  console.log('| In the window | Takes |\n| --- | --- |');
  await timed('Opening the project', filled);
  await page.getByText(`${(PAGES * ROWS_PER_PAGE).toLocaleString('en-US')} rows`).waitFor();
  await page.getByText(`${SHOWN_COLUMNS} columns`).waitFor();
  await page.getByRole('button', { name: 'Page', exact: true }).click();
  await page.waitForTimeout(5000);
  await scrolled('Scrolling down, two rows a frame', [0, 54]);
  await scrolled('Scrolling across, 40 pixels a frame', [40, 0]);
  await timed('Jumping to the last cell', async () => {
    await page.getByRole('grid').press('ControlOrMeta+End');
    await page
      .getByRole('columnheader', { name: `Bay ${COLUMNS - 1}` })
      .first()
      .waitFor();
    await filled();
  });
  await page.getByRole('columnheader', { name: `Bay ${COLUMNS - 2}` }).click();
  await timed('Sorting by a column', () => page.getByText('Sort descending').click().then(filled));
  await scrolled('Scrolling down while sorted', [0, 54]);
  await page.getByRole('columnheader', { name: `Bay ${COLUMNS - 2}` }).click();
  await timed('Hiding a column', async () => {
    await page.getByText('Hide', { exact: true }).click();
    await page.getByText(`${SHOWN_COLUMNS - 1} columns`).waitFor();
    await filled();
  });
  await timed('Searching every cell', async () => {
    await page.getByRole('searchbox').fill('4242 crates');
    await page.getByText(/\d of [\d,]+ rows/).waitFor();
  });
}

const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
try {
  const [pages, project] = [join(scratch, 'pages'), join(scratch, 'depots.tisp')];
  const distinct = Array.from({ length: DISTINCT_PAGES }, (_, n) => pageOf(n));
  mkdirSync(pages);
  for (let n = 0; n < PAGES; n++) writeFileSync(join(pages, `${n}.html`), distinct[n % DISTINCT_PAGES]);
  const engine = new Engine();
  await engine.run('new', { project, sources: [pages] }).finally(() => engine.close());

  const flags = [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), `--user-data-dir=${join(scratch, 'electron')}`];
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [...flags, join(import.meta.dirname, '..'), project],
    env: { ...process.env, TISP_HOME: scratch },
  });
  const page = await app.firstWindow();
  page.setDefaultTimeout(120_000);
  await measure(page).finally(async () => {
    const [main] = await app.evaluate((electron) => electron.app.getAppMetrics());
    console.log(`| Peak memory of the main process | ${Math.round(main.memory.peakWorkingSetSize / 1024)} MB |`);
    await app.close();
  });
} finally {
  rmSync(scratch, { recursive: true });
}
