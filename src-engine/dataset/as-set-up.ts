/** Gives datasets the sheets, columns, order, names and types of a set-up. What is new comes after those. */

import { clipped } from '../messages/clipped.ts';
import { plural } from '../messages/plural.ts';
import type { DecimalMark } from '../values/numbers.ts';
import type { Typing } from './column-types.ts';
import type { Column, Dataset } from './dataset.ts';
import { NameRegister } from './names.ts';
import type { DatasetPlan } from './plan.ts';
import type { ColumnFit, Fit, SetColumn, SheetSetUp } from './set-up.ts';
import type { TypeChoice } from './type-choice.ts';

const QUOTE_LENGTH = 40;
const MOVED = { least: 3, share: 0.5 };
const TAKEN_AS_WHOLE = {
  note: 'Its values fit two readings, and are read as whole numbers, as they were before.',
  flag: 'To decide it, use --decimal point or comma.',
  doubtful: true,
};

const kindOf = ({ type }: Typing): string => (type === 'integer' || type === 'decimal' ? 'number' : type);

export function whyMisfit({ typing }: SetColumn, { misfits, example }: ColumnFit): string {
  const quote = `"${clipped(example?.text.replaceAll('\n', ' ') ?? '', QUOTE_LENGTH)}" on ${example?.page}`;
  const noun = kindOf(typing as Typing);
  return misfits === 1
    ? `${quote} is not a ${noun} as before`
    : `${plural(misfits, 'value')}, such as ${quote}, are not ${noun}s as before`;
}

/** Values with no label are known by their place, and so a site that moves them puts them in other columns. */
export function whyMoved({ texts, moved, movedText }: ColumnFit): string | undefined {
  return moved >= MOVED.least && moved >= MOVED.share * texts
    ? `its usual values, such as "${movedText}", are now in another column, in ${plural(moved, 'row')}`
    : undefined;
}

const widened = (typing: Typing, isDecimal: boolean): Typing =>
  typing.type === 'integer' && isDecimal ? { ...typing, type: 'decimal', decimals: undefined } : typing;

/** For a column whose numbers were whole and had no separators. In doubt they are whole still. */
function likeliestMark({ dotted, fractions }: ColumnFit, beside: Column | undefined): DecimalMark {
  const conversion = beside?.derivation?.part === 'value' ? beside.derivation.conversion : undefined;
  if (conversion?.to === 'number' && !beside?.doubtful) return conversion.mark;
  return dotted && !fractions ? 'comma' : 'point';
}

/** The kind of type is fixed. How numbers and dates are written is taken from these pages, where they leave no doubt of it. */
function typeOf(set: SetColumn, fit: ColumnFit, own: Column | undefined, beside: Column | undefined): TypeChoice {
  const typing = set.typing as Typing;
  const moved = whyMoved(fit);
  if (typing.type === 'text') return moved ? { typing, note: `Check it: ${moved}.`, doubtful: true } : { typing };
  const isSame =
    own && kindOf(own.typing) === kindOf(typing) && JSON.stringify(own.derivation) === JSON.stringify(set.derivation);
  // Whole numbers with no separator showed nothing of the site's decimal mark.
  const showedMark = typing.type !== 'integer' || typing.grouped;
  if (isSame && (own.note === undefined || !showedMark) && !own.misfits)
    return { ...own, typing: widened(own.typing, typing.type === 'decimal') };
  const read: TypeChoice = { typing };
  if ('mark' in typing) {
    const mark = showedMark ? typing.mark : likeliestMark(fit, beside);
    const decimals = typing.type === 'decimal' ? undefined : typing.decimals;
    read.typing = widened({ ...typing, mark, decimals }, fit.fractions || (fit.dotted && mark === 'point'));
  }
  if (fit.misfits === 0) {
    const isInDoubt = !showedMark && [own, beside].some((column) => column?.doubtful && column.flag);
    return isInDoubt ? { ...read, ...TAKEN_AS_WHOLE } : read;
  }
  const note = `${whyMisfit(set, fit)}, and ${set.derivation ? 'this column is empty there' : 'the text is kept'}.`;
  return {
    ...read,
    note,
    doubtful: !set.derivation || fit.misfits > 2 * set.misfit * fit.texts,
    misfits: set.derivation ? undefined : fit.misfits,
  };
}

function columnsAsSet(sheet: SheetSetUp, found: readonly Column[], fits: Fit, plain: boolean): Column[] {
  const byId = new Map(found.map((column) => [column.id, column]));
  const wanted = sheet.columns.filter(
    ({ derivation, addedTo }) => !(plain && addedTo && derivation && 'conversion' in derivation),
  );
  const set = wanted.map((one): Column => {
    const [own, fit] = [byId.get(one.id), fits.ofColumn(one)];
    const { id, name, source, addedTo } = one;
    const blank = {
      id,
      name,
      source,
      addedTo,
      derivation: one.derivation as Column['derivation'],
      hidden: false,
      readAs: undefined,
      width: own?.width ?? 12,
    };
    if (typeof source === 'string') return { ...blank, typing: one.typing as Typing, filled: own?.filled ?? 0 };
    const { typing, note, flag, doubtful, misfits } = typeOf(
      one,
      fit,
      own,
      found.find((other) => other.addedTo === id),
    );
    const unconverted =
      one.derivation?.part === 'value' ? { count: fit.misfits, samples: fit.example ? [fit.example] : [] } : undefined;
    return { ...blank, typing, note, flag, doubtful, misfits, unconverted, filled: fit.filled, linked: own?.linked };
  });
  const known = new Set(sheet.columns.map(({ id }) => id));
  const names = new NameRegister(set.map(({ name }) => name));
  // No number or date goes beside a column that was set up without one.
  const isNew = ({ id, addedTo = '', derivation }: Column): boolean =>
    !known.has(id) && (!known.has(addedTo) || !derivation || !('conversion' in derivation));
  return [...set, ...found.filter(isNew).map((column) => ({ ...column, name: names.claim(column.name) }))];
}

/** A dataset of the set-up that no page has rows in is there too. */
export function asSetUp(found: readonly Dataset[], plans: readonly DatasetPlan[], fits: Fit, plain = false): Dataset[] {
  const replaced = new Set(plans.flatMap(({ reshaping }) => (reshaping?.as === 'long' ? reshaping.from.id : [])));
  const set = fits.setUp.flatMap((sheet): Dataset | [] => {
    const [plan, own] = [plans.find(({ id }) => id === sheet.id), found.find((one) => one.plan.id === sheet.id)];
    if (!plan || replaced.has(plan.id) || (plain && plan.reshaping?.as === 'series')) return [];
    const columns = columnsAsSet(sheet, own?.columns ?? [], fits, plain);
    return {
      plan,
      name: plan.name,
      hidden: false,
      minorBecause: sheet.minorBecause,
      columns,
      ...fits.ofSheet(sheet.id),
    };
  });
  return [...set, ...found.filter(({ plan }) => !set.some((one) => one.plan.id === plan.id))];
}
