/** Which column of a site fills each wanted one. A match that is in doubt is only offered. */

import { commonest, mean, share, sum, unique } from '../../base/collections.ts';
import { isNumeric } from '../../dataset/dataset.ts';
import type { WantedColumn } from '../../dataset/saved.ts';
import { foldText } from '../../html/fold-text.ts';
import type { StoredPage } from '../../project/stored-pages.ts';
import { likenessTo } from '../../teach/likeness.ts';
import { isSame } from '../../teach/locate.ts';
import { isTelling, labelKey, tellingTerms } from '../../webtables/terms.ts';
import type { SiteColumn, SiteTable } from './site-tables.ts';

export interface Match {
  /** The first that has a value gives it. */
  taken: SiteColumn[];
  because?: 'person' | 'example' | 'label' | 'subject' | 'synonym' | 'values' | 'form' | undefined;
  /** The likeliest first. */
  offers: SiteColumn[];
}

const NONE: Match = { taken: [], offers: [] };
const MOST_OFFERS = 3;
/** Two columns say the same if they agree in this share of the rows that have both. */
const AGREEING = 0.8;
/** A column that has the name, and fills less than this share of the rows, is often a side note about what is wanted. */
const RARE = 0.15;
/** Values speak for a column if this many of them, and this share, are among those of other sites. */
const [LEAST_SHARED, SHARED] = [3, 0.5];
/** A column is offered for its form alone from this likeness on. */
const ALIKE = 0.7;
/** A wanted column with one of these names is what a page is about. */
const OF_THE_SUBJECT = /^(name|subject|head(ing|line)|(\S+ )?title)$/i;
/** Under a parent, these say no more than the parent does. */
const IDLE_LABEL = /^(name|value|text|title)$/i;

const PRICE = /^(\p{Sc} ?\d[\d ,.]*|\d[\d ,.]* ?\p{Sc})$/u;
/** Forms that one fact of a page has, as a rule. Dates and bare numbers are not among them. */
const FORMS = [
  /^[\w.+-]+@[\w.-]+$/,
  /^(?=.*[ ()+-])(?!\d{4}-\d\d-\d\d$)\+?[\d ()-]{9,20}$/,
  /^([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)$/,
  PRICE,
];

export const valuesOf = ({ texts }: SiteColumn): string[] => texts.filter((text) => text !== undefined);
const fillOf = (one: SiteColumn): number => valuesOf(one).length / one.texts.length;
/** The better of two columns with the same name is shown, is the record's own, and is fuller. */
const standing = (one: SiteColumn): number =>
  4 * Number(one.taught) + 2 * Number(!one.map) + Number(!one.column.hidden) / 4 + fillOf(one);
const bestFirst = (some: readonly SiteColumn[]): SiteColumn[] => some.toSorted((a, b) => standing(b) - standing(a));

function pairsOf(one: SiteColumn, other: SiteColumn): [string, string][] {
  return one.texts.flatMap((text, at) =>
    text !== undefined && other.texts[at] !== undefined ? [[text, other.texts[at]]] : [],
  );
}

const agree = (one: SiteColumn, other: SiteColumn): boolean => {
  const pairs = pairsOf(one, other);
  return pairs.length === 0 || share(pairs, ([a, b]) => foldText(a) === foldText(b)) >= AGREEING;
};

export function fitsType({ type }: WantedColumn, { column, beside }: SiteColumn): boolean {
  const typed = [column, beside ?? column];
  return type === 'number'
    ? typed.some(isNumeric)
    : type !== 'date' || typed.some(({ typing }) => typing.type === 'date');
}

/** Its whole name, and then its own label, or that of its parent where its own says nothing. */
function namesOf({ column: { name, source } }: SiteColumn): [whole: string, label: string] {
  const labels = typeof source === 'string' ? [name] : source.labels;
  const label = labels.at(labels.length > 1 && IDLE_LABEL.test(labels.at(-1) ?? '') ? -2 : -1) ?? '';
  return [labelKey(name.replace(/ \(\d+\)$/, ' again')), labelKey(label)];
}

/** Of columns that are equally well named, those in sight count. If they disagree, nothing says which is meant. */
function amongEquals(equals: readonly SiteColumn[]): Pick<Match, 'taken' | 'offers'> {
  const sorted = bestFirst(equals);
  const [first] = sorted;
  const rivals = sorted.filter(
    (one) =>
      first &&
      !first.taught &&
      one.column.hidden <= first.column.hidden &&
      !one.map === !first.map &&
      !agree(first, one),
  );
  return rivals.length > 0
    ? { taken: [], offers: sorted }
    : { taken: sorted.filter((one) => first && agree(first, one) && !one.map === !first.map), offers: [] };
}

/** The names count in their order. A later one fills the gaps of an earlier one only where no row has both. */
function byNames(names: readonly string[], columns: readonly SiteColumn[]): Pick<Match, 'taken' | 'offers'> {
  const found = names.map(labelKey).flatMap((words) => {
    const equals = [0, 1]
      .map((part) => columns.filter((one) => namesOf(one)[part] === words))
      .find(({ length }) => length > 0);
    return equals && words !== '' ? amongEquals(equals) : [];
  });
  // A column in sight that has most rows comes before a hidden or a rare one, whichever name it has.
  const rankOf = ({ taken: [one] }: (typeof found)[number]): number =>
    one ? 4 * Number(one.taught) + 2 * Number(fillOf(one) >= 0.5) + Number(!one.column.hidden) : -1;
  const [lead, ...others] = found.toSorted((a, b) => rankOf(b) - rankOf(a));
  const taken = [...(lead?.taken ?? [])];
  for (const one of others.flatMap((other) => other.taken))
    if (taken.every((known) => pairsOf(known, one).length === 0)) taken.push(one);
  return { taken: unique(taken), offers: taken.length > 0 ? [] : found.flatMap(({ offers }) => offers) };
}

export const isPageOf = ({ page }: WantedColumn, { name, path, url }: StoredPage): boolean => {
  const given = page?.replaceAll('\\', '/').toLowerCase();
  return (
    given !== undefined &&
    [name, path, url ?? name]
      .map((text) => text.toLowerCase())
      .some((own) => own === given || own.endsWith(`/${given}`) || given.endsWith(`/${own}`))
  );
};

/** The columns in which the example is a whole cell. */
export function holdersOf(wanted: WantedColumn, { columns, pages, sampled }: SiteTable): SiteColumn[] {
  const isThere = (at: number): boolean =>
    wanted.page === undefined || isPageOf(wanted, pages[sampled[at] as number] as StoredPage);
  const { example } = wanted;
  return example === undefined
    ? []
    : columns.filter(({ texts }) =>
        texts.some((text, at) => text !== undefined && isThere(at) && isSame(text, example)),
      );
}

/** By what the person wrote: an example, or a name. */
export function matchAsWritten(wanted: WantedColumn, table: SiteTable): Match {
  const [holders, names] = [holdersOf(wanted, table), [wanted.name, ...wanted.labels]];
  const named = byNames(
    names,
    (holders.length > 0 ? holders : table.columns).filter((one) => one.taught || fitsType(wanted, one)),
  );
  const subject = table.columns.find(({ column }) => column.source === 'subject');
  const meansSubject =
    subject && holders.length === 0 && names.some((name) => OF_THE_SUBJECT.test(name)) && fitsType(wanted, subject);
  // Scripts and tags have a `title` or a `name` of their own, which often has more than the subject.
  if (meansSubject && named.taken.every(({ column }) => column.hidden))
    return { taken: [subject], because: 'subject', offers: [] };
  const isRare = holders.length === 0 && !named.taken.some(({ taught }) => taught) && sum(named.taken, fillOf) < RARE;
  if (named.taken.length > 0) return isRare ? { taken: [], offers: named.taken } : { ...named, because: 'label' };
  // Without its page, an example may stand in some column by chance.
  if (holders.length > 0 && (wanted.page !== undefined || isTelling(wanted.example ?? ''))) {
    const { taken, offers } = amongEquals(holders);
    return { taken, offers, because: taken.length > 0 ? 'example' : undefined };
  }
  return { taken: [], offers: unique([...named.offers, ...byNames(names, table.columns).taken]) };
}

function formOf(values: readonly string[]): RegExp | undefined {
  const form = commonest(values.map((text) => FORMS.find((one) => one.test(text))));
  return form && share(values, (text) => form.test(text)) >= AGREEING ? form : undefined;
}

/** `known` are values that the column has on other sites. `free` are this site's columns that fill no other. */
export function matchByValues(
  wanted: WantedColumn,
  free: readonly SiteColumn[],
  known: readonly string[],
  earlier = NONE,
): Match {
  const fitting = free.filter((one) => fitsType(wanted, one) && valuesOf(one).length > 0);
  const shown = fitting.filter(({ column, map }) => !column.hidden && !map);
  const [likeness, others] = [likenessTo(known), new Set(known.filter(isTelling).map(foldText))];
  const likenessOf = (one: SiteColumn): number => (known.length > 0 ? mean(valuesOf(one).slice(0, 30), likeness) : 0);
  const sharesValues = (one: SiteColumn): boolean => {
    const own = unique(valuesOf(one).map(foldText));
    return own.filter((text) => others.has(text)).length >= Math.max(LEAST_SHARED, SHARED * own.length);
  };
  const words = [wanted.name, ...wanted.labels].flatMap(tellingTerms);
  const sharesWords = ({ column }: SiteColumn): boolean =>
    tellingTerms(column.name).some((word) => words.includes(word));
  const form = formOf(known);
  const tests: [Match['because'], SiteColumn[]][] = [
    [
      'synonym',
      byNames(wanted.synonyms ?? [], shown).taken.filter((one) => known.length === 0 || likenessOf(one) >= ALIKE),
    ],
    ['values', shown.filter(sharesValues)],
    ['form', form ? shown.filter((one) => formOf(valuesOf(one)) === form) : []],
  ];
  const [because, sure = []] = tests.find(([, some]) => some.length > 0) ?? [];
  const { taken } = amongEquals(sure);
  // A page's only sum of money may be the cost of delivery.
  const isOtherMoney = because === 'form' && form === PRICE && !taken.some(sharesWords);
  // Where a label was found and left in doubt, nothing weaker settles it.
  if (taken.length > 0 && earlier.offers.length === 0 && !isOtherMoney) return { taken, because, offers: [] };

  const promise = (one: SiteColumn): number => Number(sharesWords(one)) + likenessOf(one) + standing(one) / 10;
  const likely = fitting.filter((one) => sharesWords(one) || (shown.includes(one) && likenessOf(one) >= ALIKE));
  const ranked = likely.toSorted((a, b) => promise(b) - promise(a));
  return { taken: [], offers: unique([...earlier.offers, ...sure, ...ranked]).slice(0, MOST_OFFERS) };
}
