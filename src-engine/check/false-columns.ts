/** Shown columns that hold no facts, or only a part of one: file names, labels, a single value, or half of another column. */

import { commonest, maxBy, share } from '../base/collections.ts';
import { foldText } from '../html/fold-text.ts';
import { plural } from '../messages/plural.ts';
import { isImageFile, textType, type TextType } from '../values/text-type.ts';
import { finding, type Evidence, type Finding } from './finding.ts';
import { isRead, quotesOf, type Sample, type SampledColumn } from './sample.ts';

/** This share of a column's values says what it holds. */
const MOST = 0.6;
/** With fewer rows, one value is nothing unusual. */
const LEAST_ROWS = 10;
/** Two columns are halves of one if chance would have put them together in this many rows, and they fill this share. */
const [EXPECTED_TOGETHER, FILLED_TOGETHER] = [2, 0.75];
const [LABEL_LENGTH, STEM_LENGTH] = [40, 4];

const namedQuotes = ({ column, cells }: SampledColumn): Evidence[] =>
  quotesOf(cells).map((one) => ({ ...one, text: `${column.name}: ${one.text}` }));

const hiding = ({ dataset }: Sample, some: readonly SampledColumn[]): Finding['remedy'] => ({
  label: some.length > 1 ? 'Hide them' : 'Hide the column',
  command: 'hideColumns',
  input: { dataset: dataset.name, columns: some.map(({ column }) => column.name), hidden: true },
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
  const evidence = once.flatMap(namedQuotes);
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

const stemsOf = ({ column }: SampledColumn): string[] =>
  column.name
    .toLowerCase()
    .match(/\p{L}{3,}/gu)
    ?.map((word) => word.slice(0, STEM_LENGTH)) ?? [];
const haveLikeNames = (one: SampledColumn, other: SampledColumn): boolean =>
  stemsOf(one).some((stem) => stemsOf(other).includes(stem));
const formOf = ({ cells }: SampledColumn): TextType | undefined =>
  commonest(cells.map(({ text }) => textType(text)).map((type) => (type === 'mixed' ? 'words' : type)));

/** All numbers look alike, so two columns of them need like names too. */
function mayBeHalves(one: SampledColumn, other: SampledColumn, rows: number): boolean {
  const [together, expected] = [one.cells.length + other.cells.length, (one.cells.length * other.cells.length) / rows];
  if (together > rows || together < FILLED_TOGETHER * rows || expected < EXPECTED_TOGETHER) return false;
  const [filled, form = 'words'] = [new Set(one.cells.map(({ row }) => row)), formOf(one)];
  return (
    !other.cells.some(({ row }) => filled.has(row)) &&
    form === formOf(other) &&
    (form !== 'number' || haveLikeNames(one, other))
  );
}

function neverTogether({ dataset, rows }: Sample, shown: readonly SampledColumn[]): Finding[] {
  const left = new Set(shown.toSorted((a, b) => b.cells.length - a.cells.length));
  const findings: Finding[] = [];
  for (const into of left) {
    // Among several, a like name decides, and then the nearest place.
    const distance = (one: SampledColumn): number => Math.abs(shown.indexOf(one) - shown.indexOf(into));
    const halves = [...left].filter((one) => mayBeHalves(into, one, rows));
    const other = maxBy(halves, (one) => shown.length * Number(haveLikeNames(into, one)) - distance(one));
    left.delete(into);
    if (!other) continue;
    left.delete(other);
    const { column } = into;
    const title = `"${column.name}" and "${other.column.name}" never share a row, and may be one column`;
    const evidence = [into, other].flatMap((one) => namedQuotes(one).slice(0, 2));
    const input = { dataset: dataset.name, columns: [other.column.name], into: column.name };
    const remedy = { label: 'Merge them', command: 'mergeColumns', input } as const;
    findings.push(
      finding(
        {
          kind: 'never-together',
          dataset,
          column,
          title,
          count: column.filled + other.column.filled,
          evidence,
          remedy,
        },
        [other.column.id],
      ),
    );
  }
  return findings;
}

export function falseColumns(sample: Sample): Finding[] {
  const taught = new Set(sample.dataset.plan.columns.flatMap(({ id, label }) => (label.taught ? id : [])));
  const shown = sample.columns.filter((one) => isRead(one) && !one.column.hidden);
  const own = shown.filter(({ column }) => !taught.has(column.id));
  return [...withoutFacts(sample, own), ...filledOnce(sample, shown), ...neverTogether(sample, shown)];
}
