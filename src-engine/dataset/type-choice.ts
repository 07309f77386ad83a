/** Gives each column its type, and decides those that fit two readings (`1,200`; `03/04/2031`). */

import { unique } from '../base/collections.ts';
import type { ColumnProfile, Typing } from './column-types.ts';
import { objectionTo, speaksFor, type MarkEvidence } from './mark-evidence.ts';
import { dateOrderOf, parseDate, type DateOrder } from '../values/dates.ts';
import { decimalMarkOf, parseNumber, type DecimalMark } from '../values/numbers.ts';

export interface TypeChoice {
  typing: Typing;
  /** Where the column fits two readings: which was taken, and why. */
  note?: string;
  /** The pages do not settle it, so the user must be told. */
  doubtful?: boolean;
  /** How to take another reading on the command line. */
  flag?: string;
  /** The type is only the likeliest, and so must not replace the page's spelling. */
  guess?: boolean;
  /** How many values stay text, in a column whose type a person chose. */
  misfits?: number;
}

/** What the user has said for one export, mostly about columns that fit two readings. */
export interface Conventions {
  decimal?: DecimalMark | undefined;
  dateOrder?: DateOrder | undefined;
  /** No numbers or dates are put beside text, and no series are gathered. */
  plain?: boolean | undefined;
}

export interface Verdict<Reading> {
  /** Nothing means that the column stays text. */
  reading: Reading | undefined;
  why: string;
  doubtful: boolean;
}

/** How the site as a whole writes numbers and dates. */
export interface SiteReadings {
  number: Verdict<DecimalMark>;
  date: Verdict<DateOrder>;
}

interface Witnesses<Reading> {
  asked: Reading | undefined;
  /** The readings of the columns that allow only one, and of those among them that leave no doubt. */
  columns: Reading[];
  sureColumns: Reading[];
  languages: Reading[];
  otherwise: Reading | undefined;
}

const TEXT: Typing = { type: 'text' };
export const AS_ASKED = 'as you asked';

/** The site's verdict for one column. Its own values may bear out a guess, or put in doubt what the language says. */
export function withEvidence(verdict: Verdict<DecimalMark>, evidence: MarkEvidence): Verdict<DecimalMark> {
  const { reading, why, doubtful } = verdict;
  if (!reading || why === AS_ASKED) return verdict;
  const objection = objectionTo(evidence, reading);
  if (objection) {
    const site = doubtful ? 'nothing on the pages decides it' : `the site writes a decimal ${reading}`;
    return { reading: undefined, why: `${site}, but ${objection}`, doubtful: true };
  }
  return doubtful && speaksFor(evidence, reading)
    ? { reading, why: "as the column's other values suggest", doubtful: false }
    : verdict;
}

function weigh<Reading>({ asked, otherwise, ...lists }: Witnesses<Reading>): Verdict<Reading> {
  const [columns = [], sure = [], languages = []] = [lists.columns, lists.sureColumns, lists.languages].map(unique);
  const byColumns = "as in the site's other columns";
  if (asked) return { reading: asked, why: AS_ASKED, doubtful: false };
  if (languages.length > 1) return { reading: undefined, why: "the pages' languages differ on it", doubtful: true };
  if (sure.length === 1) return { reading: sure[0], why: byColumns, doubtful: false };
  if (columns.length === 1 && languages.length === 1 && columns[0] !== languages[0]) {
    return { reading: undefined, why: "the other columns and the pages' language differ on it", doubtful: true };
  }
  if (languages.length === 1)
    return { reading: languages[0], why: "as the pages' language has it", doubtful: sure.length > 1 };
  if (columns.length === 1) return { reading: columns[0], why: byColumns, doubtful: columns[0] !== otherwise };
  return { reading: otherwise, why: `${otherwise ? 'though ' : ''}nothing on the pages decides it`, doubtful: true };
}

function numberTyping({ marks }: ColumnProfile, mark: DecimalMark): Typing {
  const { leastDecimals = 0, mostDecimals = 0, grouped = false } = marks.get(mark) ?? {};
  const decimals = leastDecimals === mostDecimals ? mostDecimals : undefined;
  return { type: mostDecimals > 0 ? 'decimal' : 'integer', mark, decimals, grouped };
}

/** `site` is every column of the site, and `locales` are the languages that its pages declare. */
export function siteReadings(
  site: readonly ColumnProfile[],
  locales: readonly string[],
  conventions: Conventions,
): SiteReadings {
  const oneMark = site.filter(({ marks, isCode }) => marks.size === 1 && !isCode);
  const languages = locales.map(decimalMarkOf);
  const number = weigh<DecimalMark>({
    asked: conventions.decimal,
    columns: oneMark.flatMap(({ marks }) => [...marks.keys()]),
    sureColumns: oneMark.flatMap(({ marks, unmistakable }) => (unmistakable ? [...marks.keys()] : [])),
    languages,
    otherwise: 'point',
  });
  const orders = site.flatMap((profile) => (profile.orders.size === 1 ? [...profile.orders] : []));
  const date = weigh<DateOrder>({
    asked: conventions.dateOrder,
    columns: orders,
    sureColumns: orders,
    languages: locales.flatMap((locale) => dateOrderOf(locale) ?? []),
    otherwise: undefined,
  });
  return { number, date };
}

export function typeChooser(
  { number, date }: SiteReadings,
  locales: readonly string[],
): (profile: ColumnProfile, forMachines: boolean) => TypeChoice {
  const languages = locales.map(decimalMarkOf);

  function chooseNumber(profile: ColumnProfile, forMachines: boolean): TypeChoice {
    const { marks, example, unmistakable } = profile;
    if (marks.size === 1 || example === undefined || (forMachines && example.includes('.'))) {
      const typing = numberTyping(profile, marks.has('point') ? 'point' : 'comma');
      const mayBeLists =
        !marks.has('point') && !unmistakable && number.reading !== 'comma' && languages.includes('point');
      return mayBeLists
        ? {
            typing,
            note: 'Its commas are read as decimal marks; check that they do not set off lists.',
            doubtful: true,
            guess: true,
          }
        : { typing };
    }
    const { reading, why, doubtful } = withEvidence(number, profile.evidence);
    if (!reading)
      return {
        typing: TEXT,
        doubtful,
        note: `"${example}" stays text: ${why}.`,
        flag: 'To decide it, use --decimal point or comma.',
      };
    const other = reading === 'point' ? 'comma' : 'point';
    const note = `"${example}" is read as ${parseNumber(example, reading)?.value}, ${why}.`;
    return {
      typing: numberTyping(profile, reading),
      note,
      flag: `To change it, use --decimal ${other}.`,
      doubtful,
      guess: doubtful,
    };
  }

  function chooseDate({ orders: own, example, locale }: ColumnProfile): TypeChoice {
    if (own.size === 1 || example === undefined)
      return { typing: { type: 'date', order: own.has('dmy') ? 'dmy' : 'mdy', locale } };
    const { reading, why, doubtful } = date;
    if (!reading)
      return {
        typing: TEXT,
        doubtful,
        note: `"${example}" stays text: ${why}.`,
        flag: 'To decide it, use --date-order dmy or mdy.',
      };
    const note = `"${example}" is read as ${parseDate(example, reading)}, ${why}.`;
    const flag = `To change it, use --date-order ${reading === 'dmy' ? 'mdy' : 'dmy'}.`;
    return { typing: { type: 'date', order: reading, locale }, note, flag, doubtful, guess: doubtful };
  }

  return (profile, forMachines) => {
    if (profile.filled > 0 && profile.marks.size > 0 && !profile.isCode) return chooseNumber(profile, forMachines);
    return profile.filled > 0 && profile.orders.size > 0 ? chooseDate(profile) : { typing: TEXT };
  };
}
