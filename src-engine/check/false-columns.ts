/** Shown columns that hold no facts, or only a part of one: file names, labels, a single value, or half of another column. */

import { commonest, maxBy, share, sum } from '../base/collections.ts';
import { foldText } from '../html/fold-text.ts';
import { plural } from '../messages/plural.ts';
import { isImageFile, textType } from '../values/text-type.ts';
import { finding, type Finding } from './finding.ts';
import { isRead, quotesOf, type Sample, type SampledColumn } from './sample.ts';

/** This share of a column's values says what it holds. */
const MOST = 0.6;
/** With fewer rows, one value is nothing unusual. */
const LEAST_ROWS = 10;
/** Two columns are halves of one if chance would have put them together in this many rows, and they fill this share. */
const [EXPECTED_TOGETHER, FILLED_TOGETHER] = [2, 0.75];
const LABEL_LENGTH = 40;

const hiding = ({ dataset }: Sample, some: readonly SampledColumn[]): Finding['remedy'] => ({
  label: some.length > 1 ? 'Hide them' : 'Hide the column',
  command: 'hideColumns',
  input: { dataset: dataset.plan.id, columns: some.map(({ column }) => column.id), hidden: true },
});

function withoutFacts(sample: Sample, shown: readonly SampledColumn[]): Finding[] {
  const { dataset } = sample;
  const labels = new Set(dataset.plan.columns.flatMap(({ label }) => (label.aside ? [] : label.path.map(foldText))));
  const isLabel = (text: string): boolean =>
    text.length <= LABEL_LENGTH && /\p{L}/u.test(text) && (/[:：]$/.test(text) || labels.has(foldText(text)));
  const isFile = (text: string): boolean => isImageFile(text) && !/[\s/]/.test(text);
  return shown.flatMap((one) => {
    const { column, cells } = one;
    const kind =
      share(cells, ({ text }) => isFile(text)) >= MOST
        ? 'file-names'
        : share(cells, ({ text }) => isLabel(text)) >= MOST
          ? 'labels'
          : undefined;
    if (!kind || cells.length < 2) return [];
    const title = `"${column.name}" holds ${kind === 'labels' ? 'labels, and not their values' : 'the names of picture files, and not what they stand for'}`;
    return finding({
      kind,
      dataset,
      column,
      title,
      count: column.filled,
      evidence: quotesOf(cells),
      remedy: hiding(sample, [one]),
    });
  });
}

function filledOnce(sample: Sample, shown: readonly SampledColumn[]): Finding[] {
  const { dataset } = sample;
  const once = shown.filter(({ column }) => column.filled === 1);
  const [first] = once;
  if (!first || dataset.rows < LEAST_ROWS) return [];
  const what =
    once.length > 1 ? `${plural(once.length, 'column')} of "${dataset.name}" are each` : `"${first.column.name}" is`;
  const evidence = once.flatMap(({ column, cells }) =>
    quotesOf(cells).map((one) => ({ ...one, text: `${column.name}: ${one.text}` })),
  );
  const title = `${what} filled in only one of ${plural(dataset.rows, 'row')}`;
  const draft = {
    kind: 'filled-once',
    dataset,
    title,
    count: once.length,
    evidence,
    remedy: hiding(sample, once),
  } as const;
  return [
    finding(
      once.length > 1 ? draft : { ...draft, column: first.column },
      once.map(({ column }) => column.id),
    ),
  ];
}

function neverTogether({ dataset, rows }: Sample, shown: readonly SampledColumn[]): Finding[] {
  const typeOf = ({ cells }: SampledColumn): string | undefined =>
    commonest(cells.map(({ text }) => textType(text).replace('mixed', 'words')));
  const partial = shown
    .filter(({ cells }) => cells.length > 1 && cells.length < rows)
    .sort((a, b) => b.cells.length - a.cells.length);
  const [types, used] = [new Map(partial.map((one) => [one, typeOf(one)])), new Set<SampledColumn>()];
  const words = ({ column }: SampledColumn): string[] =>
    column.name
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.map((word) => word.slice(0, 4)) ?? [];
  return partial.flatMap((into) => {
    const filled = new Set(into.cells.map(({ row }) => row));
    const halves = partial.filter((other) => {
      const [size, expected] = [
        into.cells.length + other.cells.length,
        (into.cells.length * other.cells.length) / rows,
      ];
      const isAlike =
        other !== into &&
        !used.has(other) &&
        !used.has(into) &&
        types.get(other) === types.get(into) &&
        other.column.typing.type === into.column.typing.type;
      return (
        isAlike &&
        expected >= EXPECTED_TOGETHER &&
        size >= FILLED_TOGETHER * rows &&
        !other.cells.some(({ row }) => filled.has(row))
      );
    });
    // Among several, a like name decides, and then the nearest place.
    const distance = (other: SampledColumn): number => Math.abs(shown.indexOf(other) - shown.indexOf(into));
    const other = maxBy(
      halves,
      (one) => shown.length * Number(words(one).some((word) => words(into).includes(word))) - distance(one),
    );
    if (!other) return [];
    used.add(into).add(other);
    const evidence = [into, other].flatMap(({ column, cells }) =>
      quotesOf(cells)
        .slice(0, 2)
        .map((one) => ({ ...one, text: `${column.name}: ${one.text}` })),
    );
    const input = { dataset: dataset.plan.id, columns: [other.column.id], into: into.column.id };
    const title = `"${into.column.name}" and "${other.column.name}" never share a row, and may be one column`;
    const count = sum([into, other], ({ column }) => column.filled);
    return finding(
      {
        kind: 'never-together',
        dataset,
        column: into.column,
        title,
        count,
        evidence,
        remedy: { label: 'Merge them', command: 'mergeColumns', input },
      },
      [other.column.id],
    );
  });
}

export function falseColumns(sample: Sample): Finding[] {
  const taught = new Set(sample.dataset.plan.columns.flatMap(({ id, label }) => (label.taught ? id : [])));
  const shown = sample.columns.filter((one) => isRead(one) && !one.column.hidden);
  const own = shown.filter(({ column }) => !taught.has(column.id));
  return [...withoutFacts(sample, own), ...filledOnce(sample, shown), ...neverTogether(sample, shown)];
}
