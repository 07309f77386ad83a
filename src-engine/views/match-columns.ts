/** Proposes which columns of two datasets hold the same, for a person to confirm. */

import { isNumeric, type Column } from '../dataset/dataset.ts';
import { countryReader } from '../places/countries.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { attributeOf, isTelling, termsOf } from '../webtables/terms.ts';
import { spelling } from './join-keys.ts';

export interface Sampled {
  column: Column;
  values: string[];
}

export interface ColumnPair {
  other: Sampled;
  own: Sampled | undefined;
  because: 'name' | 'synonym' | 'values' | undefined;
}

const SAMPLED_ROWS = 1000;
/** Two columns hold the same when they share this many values, and this share of the smaller one's. */
const [LEAST_SHARED, SHARED_SHARE] = [2, 0.4];

/** Its shown columns, each with some of its distinct values. */
export async function sampleColumns(sheet: Sheet): Promise<Sampled[]> {
  const [rows, sampled] = [[...Array(Math.min(SAMPLED_ROWS, sheet.dataset.rows)).keys()], [] as Sampled[]];
  for (const column of sheet.dataset.columns.filter(({ hidden }) => !hidden)) {
    const cells = await sheet.cells(column, rows);
    sampled.push({ column, values: [...new Set(cells.flatMap((cell) => (cell ? String(cell.value) : [])))] });
  }
  return sampled;
}

/** `synonyms` gives the library's other names for one of the own columns. */
export function matchColumns(
  owns: readonly Sampled[],
  others: readonly Sampled[],
  synonyms: (name: string) => readonly string[],
): ColumnPair[] {
  const pairs = others.map((other): ColumnPair => ({ other, own: undefined, because: undefined }));
  const free = new Set(owns);
  /** `scorer` is asked once for each own column that is still free. The best pairs are made first. */
  function pairBy(
    because: ColumnPair['because'],
    scorer: (own: Sampled) => (other: Sampled) => number | boolean,
  ): void {
    const open = pairs.filter(({ own }) => !own);
    const scored = (open.length > 0 ? [...free] : []).flatMap((own) => {
      const scoreOf = scorer(own);
      return open.map((pair) => ({ own, pair, score: Number(scoreOf(pair.other)) })).filter(({ score }) => score > 0);
    });
    for (const { own, pair } of scored.sort((a, b) => b.score - a.score))
      if (!pair.own && free.delete(own)) Object.assign(pair, { own, because });
  }
  const traits = new Map(
    [...owns, ...others].map((one) => {
      const { name } = one.column;
      // Signs such as % and $ are units, which words alone would lose.
      const words = [...termsOf(name).sort(), ...(name.match(/[%\p{Sc}°]/gu) ?? [])].join(' ');
      return [one, { name: attributeOf(name), words, values: new Set(one.values.filter(isTelling).map(spelling)) }];
    }),
  );
  const of = (one: Sampled): { name: string; words: string; values: Set<string> } => traits.get(one) as never;
  const alike = ({ column: a }: Sampled, { column: b }: Sampled): boolean =>
    (isNumeric(a) ? isNumeric(b) : a.typing.type === b.typing.type) && (a.source === 'page') === (b.source === 'page');

  pairBy('name', (own) => (other) => of(own).name === of(other).name);
  pairBy('name', (own) => (other) => of(own).words !== '' && of(own).words === of(other).words);
  pairBy('synonym', (own) => {
    const names = synonyms(own.column.name);
    return (other) => alike(own, other) && names.includes(of(other).name) && 1 / (1 + names.indexOf(of(other).name));
  });
  pairBy('values', (own) => (other) => {
    const [ours, theirs] = [of(own).values, of(other).values];
    const shared = [...ours].filter((value) => theirs.has(value)).length;
    const share = shared / Math.min(ours.size, theirs.size);
    return (
      alike(own, other) && shared >= LEAST_SHARED && share >= SHARED_SHARE && share + shared / (ours.size + theirs.size)
    );
  });
  const ofCountries = new Set([...owns, ...others].filter(({ values }) => countryReader(values)));
  pairBy('values', (own) => (other) => ofCountries.has(own) && ofCountries.has(other));
  return pairs;
}
