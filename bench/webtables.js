/** `npm run bench:webtables -- CORPUS [PART...]` prints the WebTables figures of docs/figures.md. */

import { judgedQueries } from './webtables/judged-queries.js';
import { measureLibrary } from './webtables/measure-library.js';
import { measureSearch } from './webtables/measure-search.js';
import { measureAutocomplete, measureSynonyms } from './webtables/measure-statistics.js';
import { measureTables } from './webtables/measure-tables.js';
import { loadTables } from './webtables/table-examples.js';

const PARTS = {
  tables: (corpus) => measureTables(loadTables(corpus)),
  search: async (corpus) => measureSearch(await judgedQueries(corpus)),
  autocomplete: measureAutocomplete,
  synonyms: measureSynonyms,
  library: measureLibrary,
};

const [corpus, ...asked] = process.argv.slice(2);
if (!corpus || asked.some((name) => !Object.hasOwn(PARTS, name)))
  throw new Error(`Give the corpus's folder, and then any of: ${Object.keys(PARTS).join(', ')}.`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name](corpus);
