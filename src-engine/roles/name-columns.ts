/** Gives each column with no label a name that no other has, and each list its name and those of its columns. */

import { commonest, share, tally } from '../base/collections.ts';
import { CLICKABLE, has, HEADING, parentOf, signatureOf } from '../html/flat-tree.ts';
import { inWords } from '../html/embedded/statement.ts';
import type { Scope } from '../template/template.ts';
import { squeeze, type SamplePage } from './column-features.ts';
import type { Sighting } from './prospects.ts';
import type { TextColumn } from './columns.ts';
import type { RecordList } from './groups.ts';
import type { Header } from './list-header.ts';
import { asName, namesFor, plainWords, writtenTokens, type Naming } from './names.ts';
import type { Ranked } from './rank.ts';
import { childToward, indexAt, joinTexts } from './texts.ts';
import { APPEAL } from './words.ts';

export type Named = TextColumn & Ranked & { name?: string };

/** Names that say nothing. In a sheet they are told apart by the column that they follow. */
const BLANK = /^(Text|Link|Number|Heading)$/;
const GENERAL = /^(Text|Link|Number|Heading|Description|Date|Price)$/;
const NEAR_TEXTS = 8;
/** Only a column that this share of the rows fill can tell where another stands. */
const ANCHORING = 0.5;

/** The label of a subject that has none on its page. Sheets show it as their first column, `Subject`. */
export const SUBJECT_LABEL = 'Title';

const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });

/** `Text after Price`, and then `2nd text after Price`. */
function byPlace(name: string, anchor: string | undefined, copy: number): string {
  if (anchor === undefined) return copy === 1 ? name : `${name} ${copy}`;
  return copy === 1
    ? `${name} ${anchor}`
    : `${copy}${ENDINGS[ORDINALS.select(copy)] ?? 'th'} ${name.toLowerCase()} ${anchor}`;
}

/** `first` has the names that come before all others for some columns. `reserved` are those of labels. */
export function nameColumns(
  columns: readonly Named[],
  reserved: readonly string[],
  first: ReadonlyMap<Named, string>,
  pages: readonly SamplePage[],
  subject?: Named,
): void {
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  const claim = (column: Named, name: string | undefined): boolean => {
    if (name === undefined || taken.has(name.toLowerCase())) return false;
    taken.add((column.name = name).toLowerCase());
    return true;
  };
  const stated = ({ page, piece }: Sighting): string | undefined => {
    // A line may join what embedded data has apart, such as a street and its town.
    const [own, [opening = '']] = [pages[page]?.stated, piece.text.split(/, |\n/)];
    return own?.get(squeeze(piece.text)) ?? own?.get(squeeze(opening))?.replace(/^Street address$/, 'Address');
  };
  const shownAs = (column: Named): string => (column === subject ? 'Subject' : (column.name ?? column.label));
  const unlabelled = columns.filter(({ labelled }) => labelled === 0);
  const namings = new Map(
    unlabelled.map((column): [Named, Naming[]] => [column, namesFor(column.prospect.sightings, stated)]),
  );
  // Pages about one make have its name in their addresses and their fixed words.
  const subjects = subject?.values.map(({ text }) => ` ${text.toLowerCase()} `) ?? [];
  const isOfSubject = (name: string): boolean =>
    share(subjects, (text) => text.includes(` ${name.toLowerCase()} `)) > 0.5;
  // A guess that fits several columns tells none of them from the others.
  const guesses = tally(
    unlabelled.flatMap((one) =>
      one.aside ? [] : (namings.get(one) ?? []).flatMap(({ name, sure }) => (sure ? [] : name)),
    ),
  );
  for (const [column, all] of namings)
    namings.set(
      column,
      all.filter(({ name }) => GENERAL.test(name) || ((guesses.get(name) ?? 0) < 2 && !isOfSubject(name))),
    );
  for (const [column, name] of first) claim(column, name);
  for (const hidden of [false, true]) {
    const open = (): Named[] =>
      unlabelled.filter(({ name, aside }) => name === undefined && (aside !== undefined) === hidden);
    for (const sure of [true, false])
      for (const column of open().sort((a, b) => b.main * b.presence - a.main * a.presence))
        namings
          .get(column)
          ?.some((naming) => naming.sure === sure && !BLANK.test(naming.name) && claim(column, naming.name));
    const wellNamed = new Set(
      columns.filter(({ name, label, aside, presence }) => (name ?? label) !== '' && !aside && presence >= ANCHORING),
    );
    for (const column of open()) {
      const best = namings.get(column)?.find(({ name }) => name !== 'Title' && name !== 'Description')?.name ?? 'Text';
      const before = columns.slice(0, columns.indexOf(column)).findLast((other) => wellNamed.has(other));
      const after = columns.slice(columns.indexOf(column)).find((other) => wellNamed.has(other));
      const anchor = before ? `after ${shownAs(before)}` : after && `before ${shownAs(after)}`;
      for (let copy = 1; !claim(column, byPlace(best, anchor, copy));) copy++;
    }
  }
}

/** The names that a list gives its columns: those of its header row, and `Title` for the one that heads each record. */
export function namesInList(columns: readonly Named[], header: Header | undefined): Map<Named, string> {
  const names = new Map<Named, string>();
  const open = columns.filter(({ labelled, aside }) => labelled === 0 && !aside);
  for (const column of header ? open : []) {
    const places = column.prospect.sightings.map(({ scope, piece }) =>
      scope.children.indexOf(childToward(scope.tree, scope.node, piece.at)),
    );
    const name = header?.[commonest(places) ?? -1];
    if (name) names.set(column, name);
  }
  const isTitle = ({ features, presence }: Named, flag: string): boolean =>
    presence > 0.8 &&
    (features.digits ?? 0) < 0.3 &&
    (features.distinct ?? 0) > 0.5 &&
    (flag === 'level' ? (features.level ?? 7) < 6.5 : (features[flag] ?? 0) > 0.8);
  const title =
    open.find((one) => isTitle(one, 'level')) ??
    open.slice(0, 3).find((one) => isTitle(one, 'linked') || isTitle(one, 'bold'));
  const [best] = title ? namesFor(title.prospect.sightings) : [];
  if (title && !names.has(title) && (!best?.sure || (title.features.level ?? 7) < 6.5) && best?.name !== 'Name')
    names.set(title, 'Title');
  return names;
}

/** The heading that always stands just above a list, or else what its markup calls it. */
export function nameList(lists: readonly RecordList[], grouped: boolean, main: boolean): string | undefined {
  const headings = lists.map(({ page: { tree, texts }, records: [record] }) => {
    const from = indexAt(texts, record?.children[0] ?? 0);
    const near = texts.slice(Math.max(0, from - NEAR_TEXTS), from);
    const text =
      near.findLast(({ node }) => has(tree, node, HEADING)) ??
      near.slice(main ? near.length : -1).find(({ node }) => !has(tree, node, CLICKABLE));
    return asName(joinTexts(near.filter(({ line }) => line === text?.line)).replace(/ ?\(\d+\)$/, '')) ?? '';
  });
  const heading = commonest(headings) ?? '';
  const steady = share(headings, (other) => other === heading) > 0.6 && !/\d/.test(heading) && !APPEAL.test(heading);
  if (steady && heading !== '' && !grouped) return heading;
  // A listing is better named for its site.
  if (main) return undefined;
  const { tree, node, children } = lists[0]?.records[0] as Scope;
  const tokens = [parentOf(tree, node), node, children[0] ?? node].flatMap((one) =>
    one > 0 ? writtenTokens(signatureOf(tree, one)) : [],
  );
  return tokens
    .map((token) => (token[0] === '@' ? inWords(token.slice(1)) : /^[.#]/.test(token) ? plainWords(token) : undefined))
    .find(Boolean);
}
