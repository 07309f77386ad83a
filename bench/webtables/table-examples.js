/** What the classifiers of tables learn from, and how each is trained. */

import { tally } from '../../dist/src-engine/base/collections.js';
import { ownCells } from '../../dist/src-engine/grid/grid.js';
import { headerFeatures } from '../../dist/src-engine/grid/judge/header-rows.js';
import { sampleOf } from '../../dist/src-engine/grid/judge/sample.js';
import { subjectFeatures } from '../../dist/src-engine/webtables/subject-column.js';
import { tableFeatures } from '../../dist/src-engine/grid/judge/table-features.js';
import { boost } from './boost.js';
import { formTables, hashOf, headerRowTables, keyedTables, wikipediaTables } from './corpus.js';
import * as as from './variants.js';

const SIZES = {
  data: { rounds: 150, depth: 4 },
  entity: { rounds: 60, depth: 3 },
  header: { rounds: 120, depth: 4 },
  subject: { rounds: 60, depth: 3, rate: 0.2 },
};
/** Tables from the open web are few beside Wikipedia's, and each counts for this many, less where its host has many. */
const WEB_WEIGHT = 25;

export const isData = (label) => !['layout', 'navbox', 'message-box', 'columns'].includes(label);

/** Whether a Wikipedia table has a header, by where its `th` are. Nothing for one that has none. */
export function headerByMarkup(grid) {
  const [top] = sampleOf(grid).full;
  if (!top || !grid.rows.some(({ cells }) => cells.some(({ header }) => header))) return undefined;
  const later = ownCells(top).slice(1);
  return later.filter(({ header }) => header).length > later.length / 2;
}

export function loadTables(corpus) {
  return {
    wikipedia: [...wikipediaTables(corpus)],
    forms: [...formTables(corpus)],
    headerRows: [...headerRowTables(corpus)],
    keyed: [...keyedTables(corpus)],
  };
}

/** One of the ways to write a table, chosen by its text. */
function restyled(grid, salt) {
  const choose = (topic, options) => options[hashOf(grid.fingerprint + salt + topic) % options.length];
  const same = (table) => table;
  const marked = choose('marks', [same, as.boldForTh, as.unstyled, as.unstyled]);
  const linked = choose('links', [same, as.unlinked, as.unlinked]);
  const narrowed = grid.width > 2 && !as.hasSpans(grid) && choose('narrow', [true, false]);
  const count = Math.min(grid.width, choose('width', [2, 2, 3, 4]));
  const part = narrowed
    ? as.someColumns(grid, choose('from', [0, 1]) % (grid.width - count + 1), count)
    : as.fullRows(grid);
  return marked(linked(as.firstRows(part, choose('rows', [2, 3, 4, 6, 30]))));
}

export function examplesOf({ wikipedia, forms, headerRows, keyed }) {
  const examples = { data: [], entity: [], header: [], subject: [] };
  const add = (grid, group, { data, entity, header }, weight = 1) => {
    if (!grid) return;
    const sample = sampleOf(grid);
    if (sample.full.length < 2) return;
    const features = tableFeatures(grid, sample);
    if (data !== undefined) examples.data.push({ group, features, label: data, weight });
    if (entity !== undefined) examples.entity.push({ group, features, label: entity, weight });
    if (header !== undefined) examples.header.push({ group, features: headerFeatures(sample), label: header, weight });
  };

  for (const { grid, plain, label, group } of wikipedia.filter((table) => table.grid)) {
    const data = isData(label);
    const header = data ? headerByMarkup(grid) : undefined;
    const entity = label === 'infobox' && header === false ? true : undefined;
    const half = hashOf(grid.fingerprint) % 2 === 0;
    add(grid, group, { data, entity, header: half ? header : undefined }, 0.5);
    add(plain, group, { data: half ? data : undefined, entity, header }, 0.5);
    if (entity) {
      for (const salt of 'ab') add(restyled(grid, salt), group, { data, entity, header });
      add(restyled(as.withColons(grid), 'c'), group, { data, entity, header });
    } else if (header && label === 'wikitable') {
      add(restyled(grid, 'a'), group, { data: half ? data : undefined, header });
      const records = restyled(as.beheaded(grid), 'b');
      if (records.rows.length > 1)
        add(
          records,
          group,
          { data: !half && records.rows.length > 2 ? data : undefined, entity: false, header: false },
          0.7,
        );
      if (as.hasSpans(grid) || grid.width < 2) continue;
      const width = 2 + (hashOf(grid.fingerprint + 'width') % 4);
      add((half ? as.asMenu : as.asCards)(as.beheaded(grid), width), group, { data: false }, 0.5);
    }
  }

  const web = [
    ...forms,
    ...headerRows.map((table) => ({ ...table, label: table.rows.includes('Header') ? 'headed' : 'headless' })),
  ];
  const ofHost = tally(web.map(({ group, label }) => group + label));
  for (const { grid, label, group } of web) {
    const weight = WEB_WEIGHT / Math.sqrt(ofHost.get(group + label));
    const entity = { entity: true, headless: false }[label];
    add(grid, group, { data: isData(label), entity, header: isData(label) ? label === 'headed' : undefined }, weight);
  }

  for (const { columns, subject, group } of keyed)
    subjectFeatures(columns).forEach((features, at) =>
      examples.subject.push({ group, features, label: at === subject }),
    );
  return examples;
}

/** Trains each classifier on the examples whose group passes. */
export function trainClassifiers(examples, passes = () => true) {
  return Object.fromEntries(
    Object.entries(examples).map(([name, all]) => [
      name,
      boost(
        all.filter(({ group }) => passes(group)),
        SIZES[name],
      ),
    ]),
  );
}
