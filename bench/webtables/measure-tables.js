/** Kind, header and subject column. Each table is judged by classifiers trained without its host or page. */

import { share } from '../../dist/src-engine/base/collections.js';
import { judgeTable } from '../../dist/src-engine/grid/judge/judge-table.js';
import { subjectColumn } from '../../dist/src-engine/webtables/subject-column.js';
import { count, printHeader, printRow } from '../measure.js';
import { foldOf, FOLDS } from './corpus.js';
import { examplesOf, headerByMarkup, isData, trainClassifiers } from './table-examples.js';
import { beheaded, unstyled } from './variants.js';

function scores(cases, truth, answer) {
  const [wanted, found] = [cases.filter(truth), cases.filter(answer)];
  const [precision, recall] = [share(found, truth), share(wanted, answer)];
  const f1 = (2 * precision * recall) / (precision + recall);
  const always = (2 * wanted.length) / (wanted.length + cases.length);
  return [
    count(cases.length),
    count(wanted.length),
    ...[precision, recall, f1, always].map((value) => value.toFixed(3)),
  ];
}

export function measureTables(tables) {
  const examples = examplesOf(tables);
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    trainClassifiers(examples, (group) => foldOf(group) !== fold),
  );
  const judged = (cases, gridOf = ({ grid }) => grid) =>
    cases.map((one) => ({ ...one, verdict: gridOf(one) && judgeTable(gridOf(one), models[foldOf(one.group)]) }));
  const holdsData = ({ verdict }) => verdict !== undefined && verdict.kind !== 'layout';
  const headed = ({ verdict }) => verdict?.header.length > 0;
  const [wikipedia, forms] = [judged(tables.wikipedia), judged(tables.forms)];
  const marked = tables.wikipedia.filter(
    ({ grid, label }) => grid && isData(label) && headerByMarkup(grid) !== undefined,
  );
  const plain = judged(marked, (one) => one.plain);
  const headerRows = judged(tables.headerRows);
  const hasHeader = ({ rows }) => rows.includes('Header');

  printHeader('Question', 'Data', 'Tables', 'Yes', 'Precision', 'Recall', 'F1', 'F1 of always yes');
  printRow('Data or layout', '`wikipedia/`', ...scores(wikipedia, ({ label }) => isData(label), holdsData));
  printRow('Data or layout', '`forms/`', ...scores(forms, ({ label }) => isData(label), holdsData));
  const isEntity = ({ verdict }) => verdict?.kind === 'entity';
  printRow('Entity table', '`wikipedia/`', ...scores(wikipedia, ({ label }) => label === 'infobox', isEntity));
  printRow('Has a header', '`header-rows/`', ...scores(headerRows, hasHeader, headed));
  printRow(
    'Has a header',
    '`header-rows/`, no `th` or style',
    ...scores(
      judged(tables.headerRows, ({ grid }) => unstyled(grid)),
      hasHeader,
      headed,
    ),
  );
  printRow('Has a header', '`wikipedia/`, no `th`', ...scores(plain, ({ grid }) => headerByMarkup(grid), headed));

  const records = judged(
    marked.filter(({ grid }) => headerByMarkup(grid)),
    ({ grid }) => unstyled(beheaded(grid)),
  );
  console.log(
    `\nWith their headers taken off, ${share(records, headed).toFixed(3)} of ${count(records.length)} Wikipedia tables are given one.`,
  );
  const right = share(
    tables.keyed,
    ({ columns, subject, group }) => subjectColumn(columns, models[foldOf(group)]) === subject,
  );
  const first = share(tables.keyed, ({ subject }) => subject === 0);
  console.log(
    `Subject column: ${right.toFixed(3)} of ${tables.keyed.length} tables; always the first column: ${first.toFixed(3)}.`,
  );
  return { wikipedia, forms, headerRows, plain };
}
