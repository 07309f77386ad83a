/**
 * `npm run bench:slots -- CORPUS` measures how well templates hold the true values.
 * `--explain SITE` lists the misses of a site that is not in the check set.
 */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, maxBy, mean, sum, tally } from '../dist/src-engine/base/collections.js';
import { loadPage } from '../dist/src-engine/extract/load-page.js';
import { openHtml } from '../dist/src-engine/html/open-html.js';
import { align } from '../dist/src-engine/roles/texts.js';
import { induceTemplate } from '../dist/src-engine/template/induce.js';
import { scopeOf } from '../dist/src-engine/template/scope.js';
import { printHeader, printRow } from './measure.js';
import { fillsOf, slotsHolding, trueValues } from './slots/truth.js';

const SAMPLE = 48;

const [corpus, , explained] = process.argv.slice(2);
if (!corpus) throw new Error('Name the folder of the corpus.');

/** Every third site, in the order of their names. Only their means are ever printed. */
const isInCheckSet = (at) => at % 3 === 2;

function readSite(folder) {
  const names = readdirSync(join(folder, 'pages')).sort();
  const scopes = names.map((name) => scopeOf(loadPage(openHtml(readFileSync(join(folder, 'pages', name)))).tree));
  const template = induceTemplate(scopes.toSorted((a, b) => a.tree.hash[0] - b.tree.hash[0]).slice(0, SAMPLE));
  return new Map(scopes.map((scope, at) => [names[at], align(scope, template)]));
}

function measure(folder, explain) {
  const values = trueValues(JSON.parse(readFileSync(join(folder, 'gold.json'), 'utf8')));
  if (values.length === 0) return undefined;
  const pages = readSite(folder);
  const found = [...groupBy(values, ({ page }) => page)].flatMap(([page, own]) => {
    const fills = fillsOf(pages.get(page));
    const times = tally(fills.map(({ slot }) => slot));
    const truths = tally(own.flatMap(({ field, texts }) => texts.map(() => field)));
    return own.map((value) => {
      const slots = slotsHolding(value, fills);
      // A slot that took all the texts of a page would hold every value.
      return { ...value, slots, own: [...slots].filter((slot) => times.get(slot) <= 2 * truths.get(value.field) + 1) };
    });
  });
  const inBest = [...groupBy(found, ({ field }) => field)].map(([field, own]) => {
    const [, count = 0] = maxBy(tally(own.flatMap((value) => value.own)), ([, times]) => times) ?? [];
    const lost = own.filter(({ slots }) => slots.size === 0);
    if (explain && count < own.length)
      console.log(
        `  ${field}: ${count} of ${own.length} in one slot, ${lost.length} in none`,
        lost[0]?.page ?? '',
        lost[0]?.texts ?? '',
      );
    return count;
  });
  const slots = new Set(
    [...pages.values()].flatMap(({ texts }) => texts.flatMap(({ own, slot }) => (own ? [] : slot))),
  );
  return {
    held: mean(found, ({ slots }) => Number(slots.size > 0)),
    aligned: sum(inBest, Number) / found.length,
    slots: slots.size,
  };
}

function printSites(part) {
  printHeader(`Sites of ${part}/`, 'Held', 'In one slot', 'Slots');
  const sets = { 'Mean of these': [], 'Mean of the check set': [] };
  for (const [at, site] of readdirSync(join(corpus, part)).sort().entries()) {
    if (explained && (site !== explained || isInCheckSet(at))) continue;
    const own = measure(join(corpus, part, site), explained);
    if (!own) continue;
    Object.values(sets)[Number(isInCheckSet(at))].push(own);
    if (!isInCheckSet(at)) printRow(site, own.held.toFixed(3), own.aligned.toFixed(3), own.slots);
  }
  for (const [name, all] of explained ? [] : Object.entries(sets)) {
    const [held, aligned, slots] = ['held', 'aligned', 'slots'].map((key) => mean(all, (one) => one[key]));
    printRow(`${name} (${all.length})`, held.toFixed(3), aligned.toFixed(3), Math.round(slots));
  }
}

for (const part of ['sites', 'modern']) printSites(part);
