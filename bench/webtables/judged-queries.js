/** The queries of `table-search/`, with the features that a real library gives each of their judged tables. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy, unique } from '../../dist/src-engine/base/collections.js';
import { withLibrary } from '../../dist/src-engine/library/library-file.js';
import { checkedTerms, featuresOf, weighTerms } from '../../dist/src-engine/library/matching-parts.js';
import { ROWS_PER_PART } from '../../dist/src-engine/library/part.js';
import { writeDatasets } from '../../dist/src-engine/library/write-index.js';
import { subjectColumn } from '../../dist/src-engine/webtables/subject-column.js';
import { readJsonLines, readLines } from './corpus.js';

/** A link is written `[target|text]`, and a reader sees only the text. */
const seen = (cell) => cell.replace(/\[[^[\]|]*\|([^[\]]*)\]/g, '$1').replace(/<[^>]*>/g, ' ');

function datasetOf({ id, pgTitle, secondTitle = '', caption = '', title, data }) {
  const [names, rows] = [title.map(seen), data.map((cells) => cells.map(seen))];
  const subject = subjectColumn(names.map((name, at) => ({ name, texts: rows.map((cells) => cells[at] ?? '') }))) ?? -1;
  const parts = Array.from({ length: Math.ceil(rows.length / ROWS_PER_PART) || 1 }, (_, at) => {
    const firstRow = at * ROWS_PER_PART;
    const own = rows.slice(firstRow, firstRow + ROWS_PER_PART);
    return { page: id, pageSubject: pgTitle, url: null, site: id, section: '', firstRow, names, rows: own, subject };
  });
  const columns = unique(names).map((name) => ({ name, labelled: true }));
  return { key: id, name: caption, context: secondTitle, child: true, rows: rows.length, columns, parts };
}

/** Each is `{ id, words, tables }`, and each table `{ grade, parts }` with the features of its parts. */
export async function judgedQueries(corpus) {
  const grades = groupBy(
    readLines(corpus, 'table-search/qrels.txt').map((line) => line.split('\t')),
    ([query]) => query,
  );
  const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
  const work = async (db) => {
    const datasets = readJsonLines(corpus, 'table-search/tables.jsonl').map(datasetOf);
    await db.transaction('write', () => writeDatasets(db, 1, datasets));
    const stored = await db.all('SELECT parts.id, key FROM parts JOIN datasets ON datasets.id = dataset');
    const partsOf = groupBy(stored, ({ key }) => key);
    const queries = [];
    for (const line of readLines(corpus, 'table-search/queries.txt')) {
      const [, id, words] = /^(\d+)\s+(.*)/.exec(line);
      const query = await weighTerms(db, checkedTerms(words));
      const tables = [];
      for (const [, , table, grade] of grades.get(id)) {
        const ids = partsOf.get(table).map((part) => part.id);
        tables.push({
          grade: Number(grade),
          parts: (await featuresOf(db, query, ids)).map(({ features }) => features),
        });
      }
      queries.push({ id, words, tables });
    }
    return queries;
  };
  return withLibrary(join(scratch, 'library.sqlite'), 'create', work).finally(() =>
    rmSync(scratch, { recursive: true }),
  );
}
