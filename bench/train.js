/** `npm run train -- CORPUS [tables|ranking|forms]` trains on all of the labelled data, and writes the engine's weights. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { labelledForms, trainSearchForm } from './surfacing/labelled-forms.js';
import { judgedQueries } from './webtables/judged-queries.js';
import { examplesOf, loadTables, trainClassifiers } from './webtables/table-examples.js';
import { trainRanking } from './webtables/train-ranking.js';

const FILE = join(import.meta.dirname, '../src-engine/webtables/weights.json');
const PARTS = {
  tables: (corpus) => trainClassifiers(examplesOf(loadTables(corpus))),
  ranking: async (corpus) => ({ ranking: trainRanking(await judgedQueries(corpus)) }),
  forms: async (corpus) => ({ searchForm: trainSearchForm(await labelledForms(corpus)) }),
};

const [corpus, ...asked] = process.argv.slice(2);
if (!corpus || asked.some((name) => !Object.hasOwn(PARTS, name)))
  throw new Error(`Give the corpus's folder, and then any of: ${Object.keys(PARTS).join(', ')}.`);
const weights = JSON.parse(readFileSync(FILE, 'utf8'));
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) Object.assign(weights, await PARTS[name](corpus));
writeFileSync(FILE, `${JSON.stringify(weights)}\n`);
