/** `npm run train -- CORPUS [tables|ranking|forms|roles]` trains on all of the labelled data, and writes the engine's weights. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sitesOf } from './corpus-sites.js';
import { examplesOf as columnsOf } from './roles/examples.js';
import { heldOut, measureRoles, trainRoles } from './roles/train-roles.js';
import { labelledForms, trainSearchForm } from './surfacing/labelled-forms.js';
import { judgedQueries } from './webtables/judged-queries.js';
import { examplesOf, loadTables, trainClassifiers } from './webtables/table-examples.js';
import { trainRanking } from './webtables/train-ranking.js';

/** Also prints how they do on sites that they were not trained on. The check set takes no part. */
function roles(corpus) {
  const examples = sitesOf(corpus).flatMap((site) => (site.check ? [] : columnsOf(site)));
  for (const [name, value] of Object.entries(measureRoles(heldOut(examples))))
    console.log(`${name}: ${value.toFixed(2)}`);
  return trainRoles(examples);
}

const PARTS = {
  tables: ['webtables', (corpus) => trainClassifiers(examplesOf(loadTables(corpus)))],
  ranking: ['webtables', async (corpus) => ({ ranking: trainRanking(await judgedQueries(corpus)) })],
  forms: ['webtables', async (corpus) => ({ searchForm: trainSearchForm(await labelledForms(corpus)) })],
  roles: ['roles', roles],
};

const [corpus, ...asked] = process.argv.slice(2);
if (!corpus || asked.some((name) => !Object.hasOwn(PARTS, name)))
  throw new Error(`Give the corpus's folder, and then any of: ${Object.keys(PARTS).join(', ')}.`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const [folder, train] = PARTS[name];
  const file = join(import.meta.dirname, '../src-engine', folder, 'weights.json');
  writeFileSync(file, `${JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...(await train(corpus)) })}\n`);
}
