/** From a study of sample pages to the rules that read their text: each column's role, name and rank. */

import { commonest, groupBy, mean, sum } from '../base/collections.ts';
import type { Aside } from './asides.ts';
import type { Column, Sample, SamplePage } from './column-features.ts';
import { gatherColumns } from './columns.ts';
import { isCarried } from './carried.ts';
import { nameColumns, nameList, namesInList, type Named } from './name-columns.ts';
import { hideCopies, isListing, rankColumn, reasonFor, ROLE_WEIGHTS, SHOWN, weighed, type Ranked } from './rank.ts';
import type { Studied, Study } from './study.ts';
import type { ColumnRule, ListRule, PageRules, Wrapper } from './wrapper.ts';

export interface TableColumn extends Column {
  /** The id of its pattern. */
  table: string;
}

export interface Learned {
  rules: PageRules;
  /** Why the tables of some patterns are doubtful, by their ids. */
  asideTables: Map<string, Aside>;
}

/** This many columns are in sight at once, beside the subject and the page. Where there are more, the main facts go first. */
const FRONT = 16;
/** Running text comes after the short facts. Its length is a binary logarithm. */
const LONG = Math.log2(100);
const USUAL = 0.9;
/** A table is hidden as a whole only where the classifier is sure, since its grid speaks for it. */
const SHOWN_TABLE = 0.15;

/** The columns that come after the tables'. */
function lesserColumns(columns: readonly Named[], tables: readonly (Column & Ranked)[]): Set<Named> {
  const shown = columns.filter(({ aside }) => !aside);
  const worth = ({ main, presence }: Column & Ranked): number => main * Math.sqrt(presence);
  const all = [...shown, ...tables].sort((a, b) => worth(b) - worth(a));
  const firstTable = Math.min(...tables.map(({ features }) => features.position ?? 0));
  const isLong = ({ features, labelled }: Named): boolean => labelled <= 1 && (features.length ?? 0) >= LONG;
  if (all.length <= FRONT)
    return new Set(columns.filter((one) => one.aside || isLong(one) || (one.features.position ?? 0) > firstTable));
  const front = new Set(all.slice(0, FRONT));
  return new Set(columns.filter((one) => !front.has(one)));
}

function wrapperOf(
  { template, own, cuts }: Studied,
  columns: readonly Named[],
  more: (column: Named) => Partial<ColumnRule>,
): Wrapper {
  const byDress = groupBy(columns, ({ prospect }) => prospect.sightings[0]?.piece.label?.dress);
  return {
    ...{ template, own, cuts },
    columns: columns.map((column) => {
      const { prospect, name, aside, presence } = column;
      const settings = aside ? [] : prospect.settings;
      return { keys: prospect.keys, settings, name, aside, usual: presence >= USUAL || undefined, ...more(column) };
    }),
    asideDresses: [...byDress].flatMap(([dress, same]): [string, Aside][] => {
      const aside = commonest(same.map((column) => column.aside));
      return dress !== undefined && aside ? [[dress, aside]] : [];
    }),
  };
}

const labelsOf = (columns: readonly Column[]): string[] =>
  columns.flatMap(({ labelled, label }) => (labelled > 0 ? label : []));
const bestFirst = <One extends Column & Ranked>(columns: readonly One[]): One[] =>
  columns.toSorted(
    (a, b) => Number(b.labelled > 0) - Number(a.labelled > 0) || b.presence * (1 + b.main) - a.presence * (1 + a.main),
  );

/** The labels of one dress are one list of facts, and stand or fall together. */
function judgeTogether(sample: Sample, columns: readonly Named[]): void {
  const labelled = columns.filter(
    (column) => column.labelled > 1 && !column.features.appeal && (column.features.hidden ?? 0) < 0.5,
  );
  for (const same of groupBy(labelled, ({ prospect }) => prospect.sightings[0]?.piece.label?.dress).values()) {
    const together = weighed(same, 'data');
    for (const one of same)
      one.aside = (one.data + together) / 2 < SHOWN.labelled ? reasonFor(sample, one, one.features) : undefined;
  }
}

export function learnRules(
  study: Study,
  pages: readonly SamplePage[],
  ofTables: readonly TableColumn[],
  weights = ROLE_WEIGHTS,
): Learned {
  const { sample, ofPage, ofLists, subject } = gatherColumns(study, pages, ofTables);
  const ranked = <One extends Column>(column: One): One & Ranked =>
    Object.assign(column, rankColumn(sample, column, weights));
  const [columns, tables]: [Named[], (TableColumn & Ranked)[]] = [ofPage.map(ranked), ofTables.map(ranked)];
  judgeTogether(sample, columns);
  const asideTables = new Map<string, Aside>();
  for (const [table, same] of groupBy(tables, (column) => column.table)) {
    const doubted = pages.length > 1 && weighed(same, 'data') < SHOWN_TABLE && !same.some((one) => one === subject);
    const aside = doubted ? commonest(same.map((one) => reasonFor(sample, one, one.features))) : undefined;
    for (const column of same) column.aside = aside;
    if (aside) asideTables.set(table, aside);
  }
  const title = columns.find((column) => column === subject);
  if (title) title.aside = undefined;
  const facts = tables.filter(({ list, aside }) => !list && !aside);
  hideCopies<Column & Ranked>(
    [...(title ? [title] : []), ...bestFirst<Column & Ranked>([...facts, ...columns.filter((one) => one !== title)])],
    ({ values }, at) => values[at]?.page,
  );
  nameColumns(
    columns,
    labelsOf([...columns, ...facts]),
    new Map(title?.labelled === 0 ? [[title, 'Title']] : []),
    pages,
  );

  const ownFacts = sum([...columns, ...facts], (one) =>
    one.aside || one === subject || one.main < 0.5 ? 0 : one.presence,
  );
  const lists = ofLists.map(({ studied, list, columns: given }): ListRule => {
    const own: Named[] = given.map(ranked);
    const main = isListing(sample, list, own, ownFacts);
    const doubted = !main && weighed(own, 'data') < SHOWN.list;
    const aside = doubted ? commonest(own.map((one) => reasonFor(sample, one, one.features))) : undefined;
    // What the classifier doubts of a whole list says nothing against one of its columns.
    if (doubted || weighed(own, 'data') < SHOWN.list)
      for (const one of own) if (one.aside !== 'unseen') one.aside = undefined;
    hideCopies(bestFirst(own), ({ prospect }, at) => prospect.sightings[at]?.scope);
    nameColumns(own, labelsOf(own), namesInList(own, studied.lists, pages.length === 1), pages);
    const lesser = lesserColumns(own, []);
    const wrapper = wrapperOf(studied, own, (one) => ({ below: lesser.has(one) || undefined }));
    const name = nameList(studied.lists, studied.groups.length > 0) ?? '';
    const carried = own.find((one) => isCarried(studied, one))?.name;
    return { ...studied.repeat, name, carried, groups: studied.groups, wrapper, main, aside };
  });

  const lesser = lesserColumns(
    columns.filter((one) => one !== title),
    facts,
  );
  const inTables = groupBy(facts, ({ label }) => label.toLowerCase());
  const wrapper = wrapperOf(study.page, columns, (one) => ({
    subject: one === title || undefined,
    below: lesser.has(one) || undefined,
    foremost:
      (!one.aside &&
        mean<Column>(inTables.get(one.label.toLowerCase()) ?? [one], ({ presence }) => presence) < one.presence) ||
      undefined,
  }));
  return { rules: { source: 'template', wrapper, lists }, asideTables };
}
