/** From a study of sample pages to the rules that read their text: each column's role, name and rank. */

import { commonest, groupBy, mean, sum } from '../base/collections.ts';
import type { Aside } from './asides.ts';
import { isCarried } from './carried.ts';
import type { Column, Sample, SamplePage } from './column-features.ts';
import { gatherColumns, type Gathered } from './columns.ts';
import { chooseFront } from './front.ts';
import { nameColumns, nameList, namesInList, SUBJECT_LABEL, type Named } from './name-columns.ts';
import { WHOLE } from './pieces.ts';
import { asideAt, asideOfAll, hideCopies, isListing, rankColumn, ROLE_WEIGHTS, weighed, type Ranked } from './rank.ts';
import type { Studied, Study } from './study.ts';
import type { ColumnRule, ListRule, PageRules, Wrapper } from './wrapper.ts';

export interface TableColumn extends Column {
  /** The id of its pattern. */
  table: string;
  /** Its labels, a line each. */
  path: string;
}

export interface Learned {
  rules: PageRules;
  /** Why the tables of some patterns are doubtful, by their ids. */
  asideTables: Map<string, Aside>;
  /** The paths of the tables' columns that hold main facts, where there are too many to see at once. */
  ahead: Set<string>;
}

type Judged = Column & Ranked;

const USUAL = 0.9;

const dressOf = ({ prospect }: Named): string | undefined => prospect.sightings[0]?.piece.label?.dress;

function wrapperOf(
  { template, own, cuts }: Studied,
  columns: readonly Named[],
  more: (column: Named) => Partial<ColumnRule>,
): Wrapper {
  const rules = columns.map((column) => {
    const { prospect, name, aside, presence } = column;
    const settings = aside ? [] : prospect.settings;
    return { keys: prospect.keys, settings, name, aside, usual: presence >= USUAL || undefined, ...more(column) };
  });
  const asideDresses = [...groupBy(columns, dressOf)].flatMap(([dress, same]): [string, Aside][] => {
    const aside = commonest(same.map((column) => column.aside));
    return dress !== undefined && aside ? [[dress, aside]] : [];
  });
  return { template, own, cuts, columns: rules, asideDresses };
}

const labelsOf = (columns: readonly Column[]): string[] =>
  columns.flatMap(({ labelled, label }) => (labelled > 0 ? label : []));

function bestFirst<One extends Judged>(columns: readonly One[]): One[] {
  const worth = ({ presence, main }: One): number => presence * (1 + main);
  return columns.toSorted((a, b) => Number(b.labelled > 0) - Number(a.labelled > 0) || worth(b) - worth(a));
}

/** The labels of one dress are one list of facts, and stand or fall together. */
function judgeTogether(sample: Sample, columns: readonly Named[]): void {
  const labelled = columns.filter(
    ({ labelled: strength, doubt }) => strength > 1 && doubt !== 'appeal' && doubt !== 'unseen' && doubt !== 'menu',
  );
  for (const same of groupBy(labelled, dressOf).values()) {
    const together = weighed(same, 'data');
    for (const one of same) one.aside = asideAt(sample, one, (one.data + together) / 2);
  }
}

function hideWholes(columns: readonly Named[]): void {
  for (const one of columns) if (one.prospect.keys[0]?.endsWith(WHOLE)) one.aside = 'whole';
}

/** A table is shown or hidden as a whole. */
function judgeTables(
  sample: Sample,
  tables: readonly (TableColumn & Ranked)[],
  subject: Column | undefined,
): Map<string, Aside> {
  const asides = new Map<string, Aside>();
  for (const [table, same] of groupBy(tables, (column) => column.table)) {
    const aside =
      sample.pages.length > 1 && !same.some((one) => one === subject) ? asideOfAll(sample, same) : undefined;
    for (const column of same) column.aside = aside;
    if (aside) asides.set(table, aside);
  }
  return asides;
}

/** `facts` is how many main facts a page has of its own. */
function listRule(
  sample: Sample,
  { studied, list }: Gathered<Column>['ofLists'][number],
  columns: Named[],
  facts: number,
): ListRule {
  const main = isListing(sample, list, columns, facts);
  const aside = main ? undefined : asideOfAll(sample, columns);
  // What speaks against a whole list says nothing against one of its columns.
  const shared = commonest(columns.map(({ doubt }) => doubt));
  for (const one of columns) {
    // A record's title may open with a word that buttons have too, as "Report on …" does.
    const isTitle = (one.features.level ?? 7) < 6.5 && (one.features.distinct ?? 0) > 0.5;
    const isItsOwn = one.doubt !== shared && (one.aside === 'unseen' || (one.doubt === 'appeal' && !isTitle));
    if (!isItsOwn) one.aside = undefined;
  }
  hideWholes(columns);
  hideCopies(bestFirst(columns), ({ prospect }, at) => prospect.sightings[at]?.scope);
  nameColumns(columns, labelsOf(columns), namesInList(columns, studied.header), sample.pages);
  const { below } = chooseFront(columns);
  return {
    ...studied.repeat,
    name: nameList(studied.lists, studied.groups.length > 0, main) ?? '',
    carried: columns.find((one) => isCarried(studied, one))?.name,
    groups: studied.groups,
    header: studied.header,
    wrapper: wrapperOf(studied, columns, (one) => ({ below: below.has(one) || undefined })),
    main,
    aside,
  };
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
  const asideTables = judgeTables(sample, tables, subject);
  const facts = tables.filter(({ list, aside }) => !list && !aside);

  const title = columns.find((column) => column === subject);
  if (title) title.aside = undefined;
  hideWholes(columns);
  const others = columns.filter((one) => one !== title);
  hideCopies<Judged>(
    [...(title ? [title] : []), ...bestFirst<Judged>([...facts, ...others])],
    ({ values }, at) => values[at]?.page,
  );
  const reserved = [...labelsOf([...columns, ...facts]), ...(subject ? [] : [SUBJECT_LABEL])];
  nameColumns(columns, reserved, new Map(title?.labelled === 0 ? [[title, SUBJECT_LABEL]] : []), pages, title);

  const ownFacts = sum<Named | (TableColumn & Ranked)>([...others, ...facts], (one) =>
    one.aside || one === subject || one.main < 0.5 ? 0 : one.presence,
  );
  const lists = ofLists.map((one) => listRule(sample, one, one.columns.map(ranked), ownFacts));

  const { below, ahead } = chooseFront(others, facts);
  const inTables = groupBy<Column, string>(facts, ({ label }) => label.toLowerCase());
  const isForemost = (one: Named): boolean =>
    !one.aside && mean(inTables.get(one.label.toLowerCase()) ?? [one], ({ presence }) => presence) < one.presence;
  const wrapper = wrapperOf(study.page, columns, (one) => ({
    subject: one === title || undefined,
    below: below.has(one) || undefined,
    foremost: isForemost(one) || undefined,
  }));
  return { rules: { source: 'template', wrapper, lists }, asideTables, ahead };
}
