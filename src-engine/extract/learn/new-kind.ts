/** Makes a kind of page from samples whose tables have been learned: its subject, its text and its name. */

import { getOrInsert, mean, unique } from '../../base/collections.ts';
import { sizeOf } from '../../html/flat-tree.ts';
import { stableId } from '../../html/fold-text.ts';
import { allGrids } from '../../grid/grid.ts';
import type { Page } from '../page.ts';
import { interpretPage, type Interpretation } from '../interpret-page.ts';
import { adjustPattern, type Change } from '../../model/changes.ts';
import { findChanges } from '../../model/find-changes.ts';
import { TABLE_TITLE, textPattern, type Label, type Pattern, type SubjectRule } from '../../model/model.ts';
import { outlineOf, type Furniture } from '../kinds/outline.ts';
import { commonFamilyMarks } from '../kinds/families.ts';
import { commonSite, hostOf } from '../kinds/sites.ts';
import { learnSubject, namesWholePage, shownOnce, subjectOf } from '../kinds/subject.ts';
import { OTHER_TEXT } from '../../roles/read-rules.ts';
import type { PageRules } from '../../roles/wrapper.ts';
import { learnEmbedded } from '../text/embedded/learn-embedded.ts';
import { learnText, withTitle } from '../text/learn-text.ts';
import { addTexts } from '../text/read-text.ts';
import { shownValues, type ShownValues } from '../text/shown-values.ts';
import { learnStatementRules } from '../text/statements.ts';
import type { Sample } from './learn-tables.ts';
import { findMainSet, withNamedLists } from './main-records.ts';
import { findMovedLabels } from './moved-labels.ts';
import { nameKind, type Naming } from '../kinds/name-kind.ts';
import { patternsOn } from '../kinds/sort-kinds.ts';

/** The text of so many pages says all that more would. Large pages say more each, and cost more. */
const TEXT_WITNESSES = { least: 20, most: 48, nodes: 30_000 };
/** This many show where most of a kind's values are. */
const WEIGHED_PAGES = 8;

/** Gives drafts their paths and labels, by reading the samples in turn and adjusting to each (section 3.5). */
export function meetPages(
  samples: readonly Sample[],
  drafts: readonly Pattern[],
): { patterns: Pattern[]; names: Page['names'][]; labels: Label[][] } {
  const current = new Map(drafts.map((pattern) => [pattern.id, pattern]));
  const positions = new Map<string, number[]>();
  const labels: Label[][] = [];
  const names = samples.map(({ page, tables }) => {
    const matches = new Map(
      [...tables].map(([grid, match]) => [grid, { ...match, pattern: current.get(match.pattern.id) ?? match.pattern }]),
    );
    const { sightings, title } = interpretPage(page.grids, matches);
    labels.push([...sightings.values()].flatMap((sighting) => [...sighting.labels.values()]));
    for (const [pattern, sighting] of sightings) {
      if (!current.has(pattern.id)) continue;
      const changes = findChanges(pattern, sighting);
      current.set(pattern.id, adjustPattern(pattern, changes));
    }
    allGrids(page.grids).forEach((grid, at, all) => {
      const id = tables.get(grid)?.pattern.id;
      if (id) getOrInsert(positions, id, () => []).push(at / all.length);
    });
    return title ? { ...page.names, [TABLE_TITLE]: title } : page.names;
  });
  const rank = ({ id }: Pattern): number => mean(positions.get(id) ?? [], (position) => position);
  const patterns = [...current.values()].filter((pattern) => pattern.labels.length > 0);
  return {
    labels,
    patterns: patterns.sort((a, b) => rank(a) - rank(b) || b.evidence.tables - a.evidence.tables),
    names,
  };
}

function textWitnesses(samples: readonly Sample[]): Sample[] {
  const { least, most, nodes } = TEXT_WITNESSES;
  const affordable = Math.floor(nodes / mean(samples.slice(0, most), ({ page }) => sizeOf(page.tree)));
  return samples.slice(0, Math.min(most, Math.max(least, affordable)));
}

/** The patterns for what the pages say outside their tables. */
function meetTexts(all: readonly Sample[], kind: string, text: PageRules, subject: SubjectRule | null): Pattern[] {
  const samples = textWitnesses(all).map((sample) => ({ ...sample, tables: new Map(sample.tables) }));
  const read = (draft: Pattern): Pattern => {
    for (const { page, tables } of samples) addTexts(page, tables, [draft], subject);
    return draft;
  };
  const page = read(
    textPattern(stableId(kind, 'text'), kind, withTitle(text, samples.length, subject), samples.length),
  );
  const pages = samples.map((sample) => sample.page);
  const shown = (): ShownValues[] =>
    samples.map(({ tables }) => shownValues([...tables.values()].flatMap(({ fields }) => fields)));
  const states = pages.some(({ statements }) => statements.length > 0);
  const jsonLd = states
    ? learnStatementRules(
        pages.map(({ statements }) => statements),
        shown(),
      )
    : undefined;
  const stated = jsonLd ? [read(textPattern(stableId(kind, 'json-ld'), kind, jsonLd, samples.length))] : [];
  const embeds = pages.some(({ attributed, scriptData }) => attributed.length + scriptData.length > 0);
  const embedded = embeds ? learnEmbedded(pages, shown()) : undefined;
  if (embedded) stated.push(read(textPattern(stableId(kind, 'embedded'), kind, embedded, samples.length)));
  const { patterns } = meetPages(samples, [page, ...stated]);
  // The template stays though it has no column yet, or the text that later pages bring would go unread.
  return patterns.some(({ id }) => id === page.id) ? patterns : [...patterns, page];
}

function withAhead(pattern: Pattern, ahead: ReadonlySet<string>): Pattern {
  const isAhead = ({ path, set }: Label): boolean =>
    ahead.has(path.join('\n')) && !pattern.recordSets.some(({ id, repeats }) => id === set && repeats);
  return { ...pattern, labels: pattern.labels.map((label) => (isAhead(label) ? { ...label, ahead: true } : label)) };
}

function recordsOf(sample: Sample, texts: readonly Pattern[], subject: SubjectRule | null): Interpretation['records'] {
  const tables = new Map(sample.tables);
  addTexts(sample.page, tables, texts, subject);
  return interpretPage(sample.page.grids, tables).records;
}

/** `furniture` are the marks of the site's own text. Without them, only the tables are learned. */
export function newKind(samples: readonly Sample[], naming: Naming, furniture?: Furniture): Change[] {
  const drafts = patternsOn(samples);
  const pages = samples.map(({ page }) => page);
  const id = stableId('kind', drafts[0]?.id ?? pages[0]?.fingerprint ?? '');
  const text = furniture && learnText(textWitnesses(samples));
  const asideOf = ({ id: table, aside }: Pattern): Pattern['aside'] =>
    text && samples.length > 1 && aside !== 'commented' ? text.asideTables.get(table) : aside;
  const {
    patterns: tables,
    names,
    labels,
  } = meetPages(
    samples,
    drafts.map((draft) => ({ ...draft, kind: id, aside: asideOf(draft) })),
  );
  const subject = learnSubject(furniture ? names.map((own, at) => shownOnce(own, pages[at] as Page)) : names);
  const patterns = text
    ? [...tables.map((table) => withAhead(table, text.ahead)), ...meetTexts(samples, id, text.rules, subject)]
    : tables;
  const hosts = unique(pages.flatMap((page) => hostOf(page) ?? []));
  const unnamed = {
    id,
    ...commonFamilyMarks(pages),
    hosts,
    site: commonSite(pages),
    subject,
    outline: furniture && outlineOf(pages, furniture),
    moved: findMovedLabels(labels),
  };
  if (patterns.every((pattern) => pattern.labels.every(({ path }) => path[0] === OTHER_TEXT))) return [];

  const texts = patterns.filter((pattern) => pattern.text);
  const main = findMainSet(
    patterns,
    () => samples.slice(0, WEIGHED_PAGES).map((sample) => recordsOf(sample, texts, subject)),
    names.map((own) => subjectOf(own, subject)),
  );
  const isOfARecord =
    main !== undefined && subject !== null && subject.place !== TABLE_TITLE && !namesWholePage(subject);
  const named = withNamedLists(patterns, main, nameKind(unnamed, patterns, samples, naming));
  return [
    {
      kind: 'new-page-kind',
      pageKind: { ...unnamed, name: named.name, subject: isOfARecord ? null : subject },
      patterns: named.patterns,
    },
  ];
}
