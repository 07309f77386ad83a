/** How far TISP's visible text agrees with Chromium's `innerText`. Usage: agreement.js CORPUS [--explain] */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, tally } from '../dist/src-engine/base/collections.js';
import { loadPage } from '../dist/src-engine/extract/load-page.js';
import { openHtml } from '../dist/src-engine/html/open-html.js';
import { DESKTOP, launchChromium } from './agreement/chromium.js';
import { shownText, surplus, wordsIn } from './agreement/shown-text.js';
import { printHeader, printRow } from './measure.js';

const PAGES_OF_A_SITE = 5;
const [corpus, explain] = process.argv.slice(2);
const browser = await launchChromium();
const context = await browser.newContext({ javaScriptEnabled: false, offline: true, viewport: DESKTOP });
await context.route('**', (route) => route.abort());
const tab = await context.newPage();

/** The options of a closed menu are in `innerText`, and not on the screen. */
function innerText() {
  for (const menu of document.querySelectorAll('select')) menu.remove();
  return document.body.innerText;
}

async function compare(file) {
  const opened = openHtml(readFileSync(file));
  await tab.setContent(opened.html.replace(/http-equiv=["']?refresh/gi, ''), { waitUntil: 'domcontentloaded' });
  const [theirs, ours] = [wordsIn(await tab.evaluate(innerText)), wordsIn(shownText(loadPage(opened).tree))];
  const [extra, missing] = [surplus(ours, theirs), surplus(theirs, ours)];
  return { extra, missing, shown: 1 - extra.length / ours.length, found: 1 - missing.length / theirs.length };
}

const commonest = (words) =>
  [...tally(words)]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 25)
    .map(([word]) => word)
    .join(' ');

printHeader('Site', "Of TISP's words, Chromium shows", "Of Chromium's words, TISP shows");
const sites = [];
for (const site of readdirSync(join(corpus, 'modern')).sort()) {
  const folder = join(corpus, 'modern', site, 'pages');
  const pages = [];
  for (const name of readdirSync(folder).sort().slice(0, PAGES_OF_A_SITE))
    pages.push(await compare(join(folder, name)));
  sites.push({ shown: mean(pages, ({ shown }) => shown), found: mean(pages, ({ found }) => found) });
  printRow(site, sites.at(-1).shown.toFixed(3), sites.at(-1).found.toFixed(3));
  // Every third site is of the check set.
  if (!explain || sites.length % 3 === 0) continue;
  for (const side of ['extra', 'missing']) console.log(`  ${side}: ${commonest(pages.flatMap((page) => page[side]))}`);
}
printRow('Mean', ...['shown', 'found'].map((side) => mean(sites, (site) => site[side]).toFixed(3)));
await browser.close();
