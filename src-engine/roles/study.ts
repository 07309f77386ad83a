/** Aligns a sample of pages, and finds all that may become their columns and lists. Nothing is ranked or hidden yet. */

import type { FlatTree } from '../html/flat-tree.ts';
import { induceTemplate } from '../template/induce.ts';
import { distinctScopes, hashOfScope, rangeOf, scopeOf } from '../template/scope.ts';
import { storeTemplate } from '../template/stored-template.ts';
import type { Scope } from '../template/template.ts';
import { learnGroups, groupsOf, type RecordList } from './groups.ts';
import { learnCuts } from './learn-cuts.ts';
import { learnLabels } from './learn-labels.ts';
import { learnRepeats } from './learn-repeats.ts';
import { learnHeader, otherHeader, type Header } from './list-header.ts';
import { learnOwnTexts } from './own-texts.ts';
import { markOwn } from './mark-own.ts';
import { emptyCuts, labelledOf, piecesOf } from './pieces.ts';
import { findProspects, type Prospect } from './prospects.ts';
import { findRecords, placesOf, type Repeat } from './repeats.ts';
import { align, indexAt, type Aligned } from './texts.ts';
import type { Wrapper } from './wrapper.ts';

/** This many records say all that more would. */
const [WITNESSES, LEAST_A_PAGE] = [240, 8];

interface Witness extends Scope {
  page: number;
}

export interface Studied extends Pick<Wrapper, 'template' | 'own' | 'cuts'> {
  prospects: Prospect[];
  scopes: Aligned[];
}

export interface StudiedList extends Studied {
  repeat: Repeat;
  groups: string[];
  header: Header | undefined;
  /** For each page that has records. */
  lists: (RecordList & { at: number })[];
}

export interface Study {
  page: Studied;
  lists: StudiedList[];
}

export function alignSample(
  sample: readonly Scope[],
  { withFixed = true, ofRecords = false } = {},
): Pick<Studied, 'template' | 'own' | 'scopes'> {
  const template = induceTemplate(distinctScopes(sample), withFixed);
  const scopes = sample.map((scope) => align(scope, template));
  const own = learnOwnTexts(distinctScopes(scopes), ofRecords);
  for (const scope of scopes) markOwn(scope, own);
  return { template: storeTemplate(template), own, scopes };
}

function cutUp(
  aligned: ReturnType<typeof alignSample>,
  pageOf: (scope: number) => number,
  ofRecords: boolean,
): Studied {
  const { scopes } = aligned;
  const distinct = distinctScopes(scopes);
  const cuts = learnCuts(distinct, emptyCuts(learnLabels(distinct, ofRecords)));
  const sightings = scopes.flatMap((scope, at) =>
    piecesOf(scope, cuts).map((piece) => ({ page: pageOf(at), scope, piece })),
  );
  return { ...aligned, cuts, prospects: findProspects(sightings, scopes.length) };
}

/** Takes the records of a list and the headings over them from their page. Gives each record's headings. */
export function takeRecords(list: RecordList, groups: readonly string[]): ReturnType<typeof groupsOf> {
  const [{ texts }, headings] = [list.page, groupsOf(list, groups)];
  for (const record of list.records) {
    const [from, to] = rangeOf(record);
    for (const text of texts.slice(indexAt(texts, from), indexAt(texts, to))) text.taken = true;
  }
  for (const line of new Set(headings.flat())) for (const text of line ?? []) text.taken = true;
  return headings;
}

/** The records on each page, spread over all of it, since a rare field may be in any. */
function witnessesOf(lists: StudiedList['lists']): Witness[] {
  const most = Math.max(LEAST_A_PAGE, Math.ceil(WITNESSES / lists.length));
  const all = lists.flatMap(({ records, at }) => {
    const step = Math.ceil(records.length / most);
    return records.flatMap((record, number) => (number % step === 0 ? { ...record, page: at } : []));
  });
  return [...new Map(all.map((record) => [hashOfScope(record), record])).values()];
}

/** `trees` are those of the pages, without what tables have taken. */
export function studyPages(trees: readonly FlatTree[]): Study {
  const aligned = alignSample(trees.map((tree) => scopeOf(tree)));
  const pages = aligned.scopes;
  // Labels show which repeated elements are rows of labels. They are learned again without the others, which are records.
  const trial = emptyCuts(learnLabels(distinctScopes(pages)));
  const repeats = learnRepeats(distinctScopes(pages).map((page) => ({ page, labels: labelledOf(page, trial) })));
  const places = repeats.length > 0 ? pages.map(placesOf) : [];
  const lists = repeats.flatMap((repeat): StudiedList[] => {
    const own = pages.flatMap((page, at) => {
      const records = findRecords(page, places[at] ?? new Map(), repeat);
      return records.length > 0 ? { page, records, at } : [];
    });
    const header = learnHeader(own, pages.length === 1);
    const witnesses = witnessesOf(own.filter((list) => !header || !otherHeader(list, header)));
    if (witnesses.length < 2) return [];
    const studied = cutUp(alignSample(witnesses, { ofRecords: true }), (at) => witnesses[at]?.page ?? 0, true);
    if (studied.prospects.filter(({ presence }) => presence >= 0.5).length < 2) return [];
    const groups = learnGroups(own);
    for (const list of own) takeRecords(list, groups);
    return [{ ...studied, repeat, groups, header, lists: own }];
  });
  return { page: cutUp(aligned, (at) => at, false), lists };
}
