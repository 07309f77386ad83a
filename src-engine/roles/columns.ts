/** The prospects of a study, and the columns of the pages' tables, in the one form that is ranked. */

import { groupBy, share, unique } from '../base/collections.ts';
import { has, HIDDEN } from '../html/flat-tree.ts';
import { furnitureAround } from '../html/furniture.ts';
import { hashOfScope, rangeOf } from '../template/scope.ts';
import { Sample, type Column, type List, type SamplePage } from './column-features.ts';
import { findSubject } from './find-subject.ts';
import type { Mark } from './label-candidates.ts';
import { hasFieldWord } from './names.ts';
import { WHOLE } from './pieces.ts';
import type { Prospect, Sighting } from './prospects.ts';
import { LEAST_PRESENCE } from './rank.ts';
import type { Study, StudiedList } from './study.ts';

export interface TextColumn extends Column {
  prospect: Prospect;
}

export interface Gathered<Table extends Column> {
  sample: Sample;
  ofPage: TextColumn[];
  ofLists: { studied: StudiedList; list: List; columns: TextColumn[] }[];
  subject: TextColumn | Table | undefined;
}

const STRENGTH: Record<Mark, number> = { heading: 1, plain: 2, trailing: 2, colon: 3, term: 3 };

/** A label that a page has in its content and again in a pop-up is judged by the first. */
function plainest(sightings: Sighting[]): Sighting[] {
  if (!sightings[0]?.piece.label) return sightings;
  const isPlain = ({ scope: { tree }, piece }: Sighting): boolean =>
    !has(tree, piece.at, HIDDEN) && !furnitureAround(tree, piece.at);
  return [...groupBy(sightings, ({ scope }) => scope).values()].flatMap((same) =>
    same.length > 1 && same.some(isPlain) ? same.filter(isPlain) : same,
  );
}

/** What is unlabelled and rare, or never varies, is no column. It is kept with the other text of its page. */
function columnOf(given: Prospect, list?: List): TextColumn[] {
  const prospect = { ...given, sightings: plainest(given.sightings.filter(({ piece }) => piece.text !== '')) };
  const { sightings, presence } = prospect;
  const label = sightings[0]?.piece.label;
  if (
    sightings.length === 0 ||
    (!label && (sightings.length < 2 || presence < (list ? LEAST_PRESENCE / 4 : LEAST_PRESENCE)))
  )
    return [];
  const values = sightings.map(({ page, piece }) => {
    return {
      page,
      text: piece.text,
      nodes: piece.texts.flatMap(({ node, worded }, at) => (worded || at === 0 ? node : [])),
    };
  });
  const judged = sightings.slice(0, 8);
  const led = share(judged, ({ piece: { units } }) => units[0]?.lead?.line === (units[0]?.texts[0]?.line ?? -1));
  const named = label ? 0 : share(judged, hasFieldWord);
  return [
    {
      prospect,
      values,
      presence,
      labelled: label ? STRENGTH[label.mark] : 0,
      label: label?.text ?? '',
      led,
      named,
      list,
    },
  ];
}

function listOf({ lists, prospects }: StudiedList): List {
  const hashes = lists.flatMap(({ records }) => records.map(hashOfScope));
  return {
    records: new Map(lists.map(({ at, records }) => [at, records.map(rangeOf)])),
    distinct: unique(hashes).length / hashes.length,
    fields: prospects.filter(({ presence }) => presence >= 0.5).length,
  };
}

export function gatherColumns<Table extends Column>(
  study: Study,
  pages: readonly SamplePage[],
  ofTables: readonly Table[],
): Gathered<Table> {
  const ofPage = study.page.prospects.flatMap((prospect) => columnOf(prospect));
  const ofLists = study.lists.map((studied) => {
    const list = listOf(studied);
    return { studied, list, columns: studied.prospects.flatMap((prospect) => columnOf(prospect, list)) };
  });
  const sample = new Sample(pages, [...ofPage, ...ofTables, ...ofLists.flatMap(({ columns }) => columns)]);
  const subject = findSubject(
    [...ofPage.filter(({ prospect }) => !prospect.keys[0]?.endsWith(WHOLE)), ...ofTables],
    pages,
  );
  sample.setSubject(subject);
  return { sample, ofPage, ofLists, subject };
}
