/** Search: the tables that fit some words, and the cells that the words ask for. */

import { groupBy, unique, uniqueBy } from '../base/collections.ts';
import type { Database } from '../project/database.ts';
import { findCells, otherNames } from '../webtables/find-answers.ts';
import { relevance } from '../webtables/ranking.ts';
import { attributeOf } from '../webtables/terms.ts';
import {
  candidates,
  checkedTerms,
  featuresOf,
  loadParts,
  quoted,
  weighTerms,
  type FoundPart,
  type Source,
} from './matching-parts.ts';
import { entitiesOf } from './part.ts';
import { previewOf, type Preview } from './previews.ts';

interface Place extends Source {
  page: string;
  url: string | null;
  pageSubject: string;
  section: string;
  /** Its place in the dataset, from 0. */
  row: number;
}

export interface Answer extends Place {
  entity: string;
  attribute: string;
  value: string;
  /** The query names its row and its column in full. Otherwise it is only the closest that there is. */
  exact: boolean;
  /** Its page's subject, its section, its row's other names, and the cells that tell it from the other answers. */
  qualifier: string;
}

export interface SimilarTable extends Place {
  title: string;
  score: number;
  rows: number;
}

export interface FoundTable extends SimilarTable {
  context: string;
  preview: Preview;
  /** Tables with much the same columns, from other pages, datasets or projects. */
  similar: SimilarTable[];
}

const [RANKED_PARTS, PARTS_PER_DATASET] = [200, 5];
const [ANSWERING_PARTS, MOST_ANSWERS, TELLING_CELLS] = [60, 10, 2];
/** The share of their attributes that similar tables have in common. */
const SIMILAR = 0.6;
const MOST_SIMILAR = 12;

const inLine = (texts: readonly string[], joint: string): string =>
  unique(texts).filter(Boolean).join(joint).replaceAll('\n', ' ');

function placeOf(
  { project, dataset, datasetId, page, url, pageSubject, section, firstRow }: FoundPart,
  row = 0,
): Place {
  return { project, dataset, datasetId, page, url, pageSubject, section, row: firstRow + row };
}

/** Only those that fit best, so that `latte` does not also answer for "Iced latte". */
async function answersTo(
  db: Database,
  words: string,
  terms: readonly string[],
): Promise<{ answers: Answer[]; moreAnswers: number }> {
  const any = terms.map(quoted).join(' OR ');
  const match = `${terms.map(quoted).join(' AND ')} AND {subject body} : (${any}) AND header : (${any})`;
  const found = terms.length > 1 ? await candidates(db, match, ANSWERING_PARTS, ANSWERING_PARTS) : [];
  const cells = (
    await loadParts(
      db,
      found.map(({ id }) => id),
    )
  ).flatMap((part) => {
    const entities = entitiesOf(part);
    const about = [part.pageSubject, part.dataset, part.section, part.context].join(' ');
    return findCells(words, { ...part, entities, about }).map((cell) => ({ ...cell, part }));
  });
  const bestFit = cells.reduce((most, { fit }) => Math.max(most, fit), 0);
  const fitting = cells.filter(({ fit, part, row, column }) => fit === bestFit && part.rows[row]?.[column]);
  const answers = fitting.slice(0, MOST_ANSWERS).map(({ part, entity, row, column, exact }): Answer => {
    const own = part.rows[row] ?? [];
    const rivals = fitting
      .filter((other) => other.part === part && other.entity === entity)
      .map((other) => part.rows[other.row]);
    const naming = [part.subject, ...otherNames(part)];
    const tells = (at: number): boolean => naming.includes(at) || rivals.some((other) => other?.[at] !== own[at]);
    const beside = part.names.flatMap((name, at) =>
      at !== column && own[at] && own[at] !== entity && tells(at) ? `${name}: ${own[at]}` : [],
    );
    const qualifier = inLine(
      [part.pageSubject === entity ? '' : part.pageSubject, part.section, ...beside.slice(0, TELLING_CELLS)],
      '; ',
    );
    const attribute = part.names[column] ?? '';
    return { entity, attribute, value: own[column] ?? '', exact, qualifier, ...placeOf(part, row) };
  });
  return { answers, moreAnswers: fitting.length - answers.length };
}

function likeness(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  const shared = [...some].filter((attribute) => others.has(attribute)).length;
  return shared / (some.size + others.size - shared);
}

async function tablesFor(db: Database, terms: readonly string[], limit: number): Promise<FoundTable[]> {
  const matches = unique([' AND ', ' OR '].map((joint) => terms.map(quoted).join(joint)));
  const found = new Map<number, number>();
  for (const match of matches)
    for (const { id, matching } of await candidates(
      db,
      match,
      PARTS_PER_DATASET,
      Math.max(limit, RANKED_PARTS / matches.length),
    ))
      if (!found.has(id)) found.set(id, matching);
  const scored = await featuresOf(db, await weighTerms(db, terms), [...found.keys()], found);
  const scores = new Map(scored.map(({ id, features }) => [id, Number(relevance(features).toFixed(3))]));
  const ranked = [...scores].sort(([a, some], [b, other]) => other - some || a - b).map(([id]) => id);
  const brief = (part: FoundPart): SimilarTable => ({
    title: inLine(
      part.child || part.datasetRows === 1 ? [part.dataset, part.pageSubject, part.section] : [part.dataset],
      ' · ',
    ),
    ...placeOf(part),
    score: scores.get(part.id) ?? 0,
    rows: part.datasetRows,
  });

  const groups: { parts: FoundPart[]; attributes: Set<string>; others: FoundPart[] }[] = [];
  for (const parts of groupBy(
    await loadParts(db, ranked),
    ({ project, datasetId }) => `${datasetId} ${project}`,
  ).values()) {
    const [first] = parts as [FoundPart];
    const attributes = new Set(first.names.map(attributeOf));
    const named = !first.names.every((name) => /^Column \d+$/.test(name));
    const like = named ? groups.find((group) => likeness(group.attributes, attributes) >= SIMILAR) : undefined;
    if (like) like.others.push(first);
    else groups.push({ parts, attributes, others: first.child ? uniqueBy(parts, ({ page }) => page).slice(1) : [] });
  }
  return groups.slice(0, limit).map(({ parts, others }) => {
    const [first] = parts as [FoundPart];
    const similar = others.map(brief).sort((a, b) => b.score - a.score);
    return {
      ...brief(first),
      context: first.context,
      preview: previewOf(parts, terms),
      similar: similar.slice(0, MOST_SIMILAR),
    };
  });
}

export async function search(
  db: Database,
  words: string,
  limit: number,
): Promise<{ answers: Answer[]; moreAnswers: number; tables: FoundTable[] }> {
  const terms = checkedTerms(words);
  if (terms.length === 0) return { answers: [], moreAnswers: 0, tables: [] };
  return { ...(await answersTo(db, words, terms)), tables: await tablesFor(db, terms, limit) };
}
