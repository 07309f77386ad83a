/** Reads a page's text by its patterns: first cards, then labels, and last the places that are left. */

import { groupBy } from '../../base/collections.ts';
import { boxAt, spanAt, type Run } from '../../page/flow.ts';
import type { Statement } from '../../html/json-ld.ts';
import { filledCells, type Grid } from '../../grid/grid.ts';
import type { Page } from '../../extract/page.ts';
import type { Field, LocalRecord } from '../../grid/read/field.ts';
import { setOf } from '../../base/known-sets.ts';
import type { TableMatch } from '../../extract/match-tables.ts';
import { PAIR_ROWS, type Pattern, type SubjectRule } from '../../model/model.ts';
import { subjectOf } from '../../extract/kinds/subject.ts';
import { cardView, headerKey, sectionsOf, siblingGroups } from './cards.ts';
import { passOver } from './passing.ts';
import { readPlaces, type Placed } from './read-places.ts';
import { readLabels, type Labelled } from './read-labels.ts';
import { SUBJECT_PLACE, type CardRule, type LabelRules, type PageRules, type TextRules } from './rules.ts';
import { plainField, textField, textGrid } from './text-fields.ts';
import { splitContacts } from './value-kinds.ts';
import { readPicked, readTemplate } from '../../extract/text/read-text.ts';
import { View } from './view.ts';

/** With this many runs of a table above it, a value comes after the table's in the dataset too. */
const TABLE_RUNS = 6;

/** The text of the tables that patterns read. A cell that only frames other tables is not theirs. */
export function runsOfTables({ flow }: Page, tables: ReadonlyMap<Grid, TableMatch>): Run[] {
  return [...tables].flatMap(([grid, { pattern, fields }]) => {
    const box = pattern.text ? undefined : spanAt(flow, grid.path);
    if (!box) return [];
    const read = new Set(fields.map(({ cell }) => cell));
    const frames = filledCells(grid.rows).flatMap((cell) =>
      cell.nested.length > 0 && !read.has(cell) ? boxAt(box, cell.path) : [],
    );
    return flow.runs
      .slice(box.from, box.to)
      .filter((_, at) => !frames.some(({ from, to }) => from <= box.from + at && box.from + at < to));
  });
}

export function readCards(view: View, rules: readonly CardRule[]): Placed[] {
  const groups = rules.length > 0 ? siblingGroups(view, new Set(rules.map(({ slot }) => slot))) : undefined;
  return rules.flatMap(({ slot, name, header: key, sectioned, template, aside }, header) => {
    const cards = groups?.get(slot) ?? [];
    const sections = sectioned ? sectionsOf(view, cards) : [];
    return cards.flatMap((card, number) => {
      const own = cardView(view, card, template);
      const fields = key !== '' && headerKey(view, card) === key ? [] : readPlaces(own, template);
      const record: LocalRecord = { block: slot, name, section: sections[number] ?? '', total: false, repeats: true };
      view.take(card);
      view.unread += aside ? 0 : own.unread;
      return fields.map(([at, field]): Placed => [at, { ...field, header, record, aside }]);
    });
  });
}

export function labelledFields(view: View, read: readonly Labelled[], rules: LabelRules): Placed[] {
  const shown = new Set(read.flatMap(({ label }) => (label.first.panel ? [] : label.key)));
  return read.flatMap(({ label, under, value }): Placed[] => {
    // A closed panel is read, but not its spare for a label that shows.
    if (
      (label.mark === 'heading' && value.length === 0) ||
      (label.first.panel && shown.has(label.key) && under.length === 0)
    )
      return [];
    const outer = under.filter(({ mark }) => mark !== 'heading' || !setOf(rules.unheaded).has(label.key));
    const labels = [...outer, label].map(
      ({ key, text }) => rules.plurals.find(([plural]) => plural === key)?.[1] ?? text,
    );
    const parts = setOf(rules.contacts).has(label.key) ? splitContacts(value) : new Map([['', value]]);
    const labelRuns = view.runs.slice(label.from, label.to).filter((run) => !view.passed.has(run));
    const role = outer.length > 0 && outer.at(-1)?.mark !== 'heading' ? 'sub-field' : 'field';
    const aside = setOf(rules.echoes).has(label.key) ? 'wording' : undefined;
    const foremost = setOf(rules.foremost).has(label.key);
    return [...parts].map(([kind, runs]): Placed => [
      label.from,
      kind === ''
        ? { ...textField(labels, runs, labelRuns), role, subject: label.key === rules.subject, foremost, aside }
        : { ...textField([...labels, kind], runs, labelRuns), role: 'sub-field', aside },
    ]);
  });
}

function readPage(view: View, rules: PageRules, tabled: readonly Run[], subject: string): Field[] {
  const { template } = rules;
  const below = tabled[TABLE_RUNS] ? view.runs.indexOf(tabled[TABLE_RUNS]) : Infinity;
  passOver(view, rules.labels, template);
  const cards = readCards(view, rules.cards);
  const labelled = labelledFields(view, readLabels(view, rules.labels, template), rules.labels);
  const titles = template.places.flatMap(({ key, name }): Placed[] =>
    key === SUBJECT_PLACE && subject
      ? [[-1, { ...plainField([name], subject, '/html/head/title[1]'), role: 'title' }]]
      : [],
  );
  return [...titles, ...labelled, ...readPlaces(view, template, true), ...cards]
    .sort(([a], [b]) => a - b)
    .map(([at, field]) => (at > below ? { ...field, below: true } : field));
}

function readStatements(
  statements: readonly Statement[],
  { ignored, lists, copies }: Extract<TextRules, { source: 'json-ld' }>,
): Field[] {
  const own = statements.filter(({ labels }) => !setOf(ignored).has(labels[0] ?? ''));
  const listOf = ({ labels, item }: Statement): string => (item ? labels.slice(0, item.depth).join('\n') : '');
  const records = groupBy(own, (one) => `${listOf(one)}\n${one.item?.number}\n${one.path}`);
  return [...records.values()].flatMap((same) => {
    const [first] = same as [Statement];
    const [block, depth] = [listOf(first), first.item?.depth ?? 1];
    // A list that no sibling had is one from its second item on.
    const repeats =
      setOf(lists).has(block) || own.some((other) => listOf(other) === block && (other.item?.number ?? 0) > 0);
    const name = first.labels[depth - 1];
    const record = repeats ? { block, name, section: '', total: false, repeats } : undefined;
    return [...groupBy(same, ({ labels }) => labels.join('\n'))].map(([key, values]): Field => {
      const labels = key.split('\n').slice(record ? depth : 0);
      const field = plainField(labels, values.map(({ text }) => text).join('\n'), first.path);
      const role = labels.length > (record ? 1 : 2) ? 'sub-field' : 'field';
      return {
        ...field,
        role,
        record,
        header: record ? 0 : PAIR_ROWS,
        below: true,
        aside: setOf(copies).has(key) ? 'copy' : undefined,
      };
    });
  });
}

function readText(
  page: Page,
  rules: TextRules,
  tabled: readonly Run[],
  subject: SubjectRule | null,
): Omit<TableMatch, 'pattern'> {
  if (rules.source === 'template' || rules.source === 'slot') return { fields: [] };
  if (rules.source === 'json-ld') return { fields: readStatements(page.statements, rules) };
  const view = new View(page.flow.runs, page.flow.root, rules.template, rules.source === 'page' ? tabled : []);
  if (rules.source === 'picked') return { fields: readPlaces(view, rules.template).map(([, field]) => field) };
  return { fields: readPage(view, rules, tabled, subjectOf(page.names, subject)), unread: view.unread };
}

/** Adds what each pattern of text finds to the tables that the page has. */
export function addTexts(
  page: Page,
  tables: Map<Grid, TableMatch>,
  patterns: readonly Pattern[],
  subject: SubjectRule | null,
): void {
  const tabled = patterns.some(({ text }) => text?.source === 'page') ? runsOfTables(page, tables) : [];
  for (const pattern of patterns) {
    const read = pattern.text?.source === 'template' ? readTemplate(page, tables, pattern.text, subject) : pattern.text?.source === 'slot' ? { fields: readPicked(page, pattern.text) } : pattern.text && readText(page, pattern.text, tabled, subject);
    if (read && read.fields.length > 0) tables.set(textGrid(), { pattern, ...read });
  }
}
