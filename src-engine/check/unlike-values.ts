/** Values that are unlike the rest of their column: of another type, or of another form. */

import { commonest, groupBy } from '../base/collections.ts';
import { plural } from '../messages/plural.ts';
import { oddValues } from '../sheets/odd-values.ts';
import { textShape, textType } from '../values/text-type.ts';
import { finding, type Evidence, type Finding } from './finding.ts';
import { isRead, quotesOf, type Sample, type SampledColumn } from './sample.ts';

/** A column needs so many values to have a form, and no more than this share of them can be exceptions. */
const [LEAST_VALUES, EXCEPTIONS] = [8, 0.125];
/** A text is out of place if it is this many times as long as nine in ten of the others are at most, and this long. */
const LONG = { times: 8, characters: 100 };

/** A dash, or a word that the column has again and again, is how the site says that there is no value. */
function withoutPlaceholders(odd: readonly Evidence[]): Evidence[] {
  const groups = [...groupBy(odd, ({ text }) => text)];
  return groups.flatMap(([text, same]) =>
    textType(text) === 'sign' || (same.length > 1 && !/\d/.test(text)) ? [] : same,
  );
}

async function ofAnotherType({ sheet }: Sample, { column }: SampledColumn): Promise<[Evidence[], string] | undefined> {
  const odd = await oddValues(sheet, column);
  if (!odd || odd.texts.size === 0) return undefined;
  const origins = await sheet.origins([...odd.texts.keys()]);
  return [
    [...odd.texts].map(([row, text], at) => ({ text, row, page: origins[at]?.page })),
    `the others are ${odd.expected}s`,
  ];
}

function ofAnotherForm({ cells }: SampledColumn): [Evidence[], string] {
  const usual = commonest(cells.map(({ text }) => textShape(text)));
  const others = cells.filter(({ text }) => textShape(text) !== usual);
  const example = cells.find((cell) => !others.includes(cell))?.text ?? '';
  // Words differ in shape by nature; codes do not.
  if (/\d/.test(example) && others.length <= EXCEPTIONS * cells.length)
    return [
      quotesOf(others.filter(({ text }) => !/\d/.test(text) || text.length > 2 * example.length + 4)),
      `the others are like "${example}"`,
    ];
  const typical = cells.map(({ text }) => text.length).sort((a, b) => a - b)[Math.floor(0.9 * (cells.length - 1))] ?? 0;
  return [
    quotesOf(cells.filter(({ text }) => text.length > Math.max(LONG.characters, LONG.times * typical))),
    'the others are much shorter',
  ];
}

export async function unlikeValues(sample: Sample): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const one of sample.columns.filter(
    (own) => isRead(own) && !own.column.hidden && own.cells.length >= LEAST_VALUES,
  )) {
    const { column } = one;
    const [all, others] = (await ofAnotherType(sample, one)) ?? ofAnotherForm(one);
    // A leading zero makes a code of a number, and no fault.
    const evidence = withoutPlaceholders(all).filter(({ text }) => !/^0\d+$/.test(text));
    if (evidence.length === 0 || evidence.length > EXCEPTIONS * column.filled) continue;
    const title = `${plural(evidence.length, 'value')} of "${column.name}" ${evidence.length > 1 ? 'are' : 'is'} unlike the rest: ${others}`;
    const remedy = { label: 'Go to the cell', command: 'look', input: { at: 'cell' } } as const;
    const draft = {
      kind: 'odd-values',
      dataset: sample.dataset,
      column,
      title,
      count: evidence.length,
      evidence,
      remedy,
    } as const;
    findings.push(
      finding(
        draft,
        evidence.map(({ text }) => text),
      ),
    );
  }
  return findings;
}
