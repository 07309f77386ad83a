/** The library's answers as lines of text. */

import { basename } from 'node:path';
import type { CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { alignColumns } from './terminal.ts';

type Found = CommandResult<'search'>;

const [CELL_WIDTH, VALUE_WIDTH, SHOWN_SIMILAR] = [32, 60, 3];

function table(header: string[], rows: (string | number)[][], widest = VALUE_WIDTH): string[] {
  const texts = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell.toLocaleString('en-US') : cell)));
  return rows.length > 0 ? alignColumns([header, ...texts], widest).lines : [];
}

const sourceOf = ({ project, dataset, page }: { project: string; dataset: string; page: string }): string =>
  `${basename(project)} › ${dataset} › ${page}`;

export function projectLines({ projects, schemas, attributes }: CommandResult<'library'>): string[] {
  if (projects.length === 0) return ['The library is empty. Add projects with "tisp library add".'];
  const rows = projects.map(({ path, datasets, rows: count, state }) => [datasets, count, state, path]);
  return [
    ...table(['Datasets', 'Rows', 'State', 'Project'], rows, Infinity),
    `${plural(schemas, 'schema')}, with ${plural(attributes, 'attribute')}.`,
  ];
}

function answerLines({ answers, moreAnswers }: Found): string[] {
  const lines = answers.flatMap((one) => {
    return [
      `${one.exact ? '' : 'No exact match. The closest is '}${one.entity}${one.qualifier && ` (${one.qualifier})`}, ${one.attribute}: ${one.value}`.replaceAll(
        '\n',
        ' / ',
      ),
      `  From ${sourceOf(one)}`,
    ];
  });
  return [
    ...lines,
    ...(moreAnswers > 0 ? [`${plural(moreAnswers, 'more cell')} fit as well. Add a word to tell them apart.`] : []),
  ];
}

export function searchLines(found: Found, width: number): string[] {
  const tables = found.tables.map(({ preview, similar, ...one }, at) => {
    const cells = [preview.columns.map(({ name }) => name), ...preview.rows.map((row) => row.cells)];
    const alike = similar.slice(0, SHOWN_SIMILAR).map((other) => `Similar: ${sourceOf(other)}`);
    const more = similar.length > SHOWN_SIMILAR ? [`and ${similar.length - SHOWN_SIMILAR} more`] : [];
    const details = [`From ${sourceOf(one)}`, ...alignColumns(cells, CELL_WIDTH, width - 3).lines, ...alike, ...more];
    return [`${at + 1}. ${one.title} (${plural(one.rows, 'row')})`, ...details.map((line) => `   ${line}`)];
  });
  return [answerLines(found), ...tables]
    .filter(({ length }) => length > 0)
    .flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}

export const suggestionLines = ({ suggestions }: CommandResult<'suggest'>): string[] =>
  table(
    ['Attribute', 'Probability', 'Schemas'],
    suggestions.map((one) => [one.attribute, one.probability.toFixed(2), one.schemas]),
  );

export const synonymLines = ({ pairs }: CommandResult<'synonyms'>): string[] =>
  table(
    ['Attribute', 'Synonym', 'Score'],
    pairs.map(({ a, b, score }) => [a, b, score.toPrecision(2)]),
  );

export const valueLines = ({ values }: CommandResult<'values'>): string[] =>
  table(
    ['Value', 'Sites', 'Cells'],
    values.map(({ value, sites, count }) => [value, sites, count]),
  );

export const propertyLines = ({ properties }: CommandResult<'properties'>): string[] =>
  table(
    ['Property', 'Sites', 'For example', 'From'],
    properties.map((one) => [
      one.attribute,
      one.sites,
      one.value ?? '(a table)',
      `${basename(one.project)} › ${one.page}`,
    ]),
  );

export function matchLines({
  matches,
  labels,
}: CommandResult<'sameColumns'> & { labels: CommandResult<'sameLabels'> }): string[] {
  const rows = matches.flatMap(({ dataset, column, same }) =>
    same.map((other) => [
      dataset,
      column,
      other.name,
      `${basename(other.project)} › ${other.dataset}`,
      other.because === 'values' ? 'shared values' : 'synonym',
    ]),
  );
  const lines = [
    ...table(['Dataset', 'Column', 'May be the same as', 'In', 'By'], rows),
    ...labels.map(
      ({ id, label, name }) => `Adjustment ${id}: the new label "${label}" may be the same as the column "${name}".`,
    ),
  ];
  return lines.length > 0 ? lines : ['No other site in the library is seen to have these columns under other names.'];
}
