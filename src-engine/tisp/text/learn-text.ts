/** Learns how the text of sibling pages is read, outside the tables that patterns have taken. */

import { groupBy, mean, share, tally, unique } from '../../base/collections.ts';
import { joinRuns, spanAt, type Run } from '../../page/flow.ts';
import { foldText } from '../../html/fold-text.ts';
import type { Statement } from '../../html/json-ld.ts';
import { isLine, type Grid } from '../../grid/grid.ts';
import type { Page } from '../../extract/page.ts';
import type { Field } from '../../grid/read/field.ts';
import type { TableMatch } from '../../extract/match-tables.ts';
import { TABLE_TITLE, type SubjectRule } from '../../model/model.ts';
import { subjectOf } from '../../extract/kinds/subject.ts';
import { findSubject, squeeze } from './find-subject.ts';
import { learnCards } from './learn-cards.ts';
import { learnHeadings, learnLabels } from './learn-labels.ts';
import { droppedKeys, findProspects, nameProspects } from './learn-places.ts';
import { learnCuts } from './learn-cuts.ts';
import { learnFixed } from './learn-fixed.ts';
import { learnPassing, passOver } from './passing.ts';
import { readLabels } from './read-labels.ts';
import { labelledFields, readCards, runsOfTables } from './read-text.ts';
import { SUBJECT_PLACE, type PageRules, type TextRules } from './rules.ts';
import { learnWardrobe } from './slots.ts';
import { View } from './view.ts';
import { furnitureAt, isAppeal, isWording, levelOf, weighPlaces, type Known } from './weigh-places.ts';

export interface TextSample {
  page: Page;
  tables: ReadonlyMap<Grid, TableMatch>;
}

/** A section is headed by its name and the subject, where this many labels have the subject for their value. */
const ECHOING_LABELS = 3;
const NAMING = /name|title/i;

const textOf = ({ content }: Field): string => content.map((part) => (isLine(part) ? part.text : '')).join('\n');

export function valuesOf(fields: readonly Field[]): Known['values'] {
  return new Map(
    fields
      .toReversed()
      .flatMap((field) => (field.record?.repeats ? [] : [[field.labels.join('\n'), squeeze(textOf(field))]])),
  );
}

const fieldsOf = ({ tables }: TextSample): Field[] => [...tables.values()].flatMap(({ fields }) => fields);

/** The lines on which the tables that are read start and end. */
function tableLines({ page: { flow }, tables }: TextSample): number[] {
  return [...tables.keys()].flatMap(({ path }) => {
    const { from = -1, to = -1 } = spanAt(flow, path) ?? {};
    return [flow.runs[from], flow.runs[to - 1]].flatMap((run) => run?.line ?? []);
  });
}

export function learnPageRules(samples: readonly TextSample[], subjectRule: SubjectRule | null): PageRules {
  const wardrobe = learnWardrobe(samples.map(({ page }) => page.flow.root));
  const tabled: Run[][] = samples.map(({ page, tables }) => runsOfTables(page, tables));
  const subjects = samples.map(({ page }) => subjectOf(page.names, subjectRule));
  const untouched = samples.map(({ page: { flow } }, at) => new View(flow.runs, flow.root, wardrobe, tabled[at]));
  const fixed = learnFixed(untouched, wardrobe);
  const passing = learnPassing(untouched);
  for (const view of untouched) passOver(view, passing, fixed);

  // Labels show which repeated elements are rows of labels. The others are cards, and labels are learned again without them.
  const trial = learnLabels(untouched, passing);
  const pages = untouched.map((view, at) => ({
    view,
    labels: readLabels(view.copy(), trial, fixed, false),
    subject: subjects[at] ?? '',
  }));
  const cards = learnCards(
    pages,
    fixed,
    mean(samples, (sample) => valuesOf(fieldsOf(sample)).size),
  );
  for (const view of untouched) readCards(view, cards);
  const first = cards.length > 0 ? learnLabels(untouched, passing) : trial;
  const labels = { ...first, ...learnHeadings(untouched.map((view) => readLabels(view.copy(), first, fixed, false))) };

  const withoutLabels = untouched.map((view) => view.copy());
  for (const view of withoutLabels) readLabels(view, labels, fixed, false);
  const cut = learnCuts(withoutLabels, fixed);
  const labelled = untouched.map((view) => readLabels(view, labels, cut));
  const fields = untouched.map((view, at) =>
    labelledFields(view, labelled[at] ?? [], labels).map(([, field]) => field),
  );
  const prospects = findProspects(untouched, cut);
  for (const prospect of prospects) prospect.aside = furnitureAt(prospect);

  const byLabel = groupBy(
    labelled.flatMap((some, page) => some.map((one) => ({ ...one, page }))),
    ({ label }) => label.key,
  );
  const columns = [...byLabel].map(([key, same]) => {
    const texts = new Map(same.toReversed().map(({ page, value }) => [page, joinRuns(value)]));
    return { key, prospect: undefined, texts, level: 7, named: NAMING.test(key) };
  });
  const placed = prospects.flatMap((prospect) => {
    const texts = new Map([...prospect.sighted].map(([page, { text }]) => [page, text]));
    const named =
      NAMING.test(prospect.namings[0]?.name ?? '') ||
      [...prospect.sighted.values()].some(({ view, units }) =>
        units.some(({ box }) => NAMING.test(view.slots.tokensOf(box).join())),
      );
    return prospect.aside ? [] : { key: '', prospect, texts, level: levelOf(prospect), named };
  });
  const inTitle = subjectRule?.place === 'title';
  const best = findSubject([...placed, ...columns.filter(({ named }) => named)], subjects, inTitle);
  if (best?.prospect) Object.assign(best.prospect, { title: true, namings: [{ name: 'Title', sure: false }] });
  const known = samples.map((sample, at): Known => ({
    subject: best?.texts.get(at) ?? subjects[at] ?? '',
    values: valuesOf([...fieldsOf(sample), ...(fields[at] ?? [])]),
    lines: [
      ...tableLines(sample),
      ...(labelled[at] ?? [])
        .filter(({ label }) => label.mark !== 'heading')
        .flatMap(({ label, value }) => [label.first, value.at(-1)].flatMap((run) => run?.line ?? [])),
    ],
  }));
  const echoes = columns.flatMap(({ key, texts, named }) =>
    !named && share([...texts], ([page, text]) => text !== '' && text === known[page]?.subject) > 0.8 ? key : [],
  );

  const unplaced = samples.length > 1 && subjectRule !== null && subjectRule.place !== TABLE_TITLE && !best;
  const titles = unplaced
    ? [{ keys: [SUBJECT_PLACE], name: '', title: true, sighted: new Map(), namings: [{ name: 'Title', sure: false }] }]
    : [];
  const names = [...samples.flatMap(fieldsOf), ...fields.flat()].flatMap((field) =>
    field.record?.repeats || field.role === 'title' || field.role === 'sub-field' ? [] : (field.labels.at(-1) ?? []),
  );
  const places = nameProspects([...titles, ...weighPlaces(prospects, known, names)], names);
  const wording = columns.flatMap(({ key, texts }) => {
    const same = byLabel.get(key) ?? [];
    const unmarked = same.every(({ label }) => label.mark === 'heading' || label.mark === 'none');
    return (unmarked && isWording([...texts.values()])) || isAppeal(same[0]?.label.text ?? '') ? key : [];
  });
  const inTables = tally(
    samples.flatMap((sample) => unique([...valuesOf(fieldsOf(sample)).keys()].map((label) => foldText(label)))),
  );
  const more = {
    echoes: [...(echoes.length >= ECHOING_LABELS ? echoes : []), ...wording],
    foremost: columns.flatMap(({ key, texts }) => ((inTables.get(key) ?? Infinity) < texts.size ? key : [])),
    subject: best?.key ?? '',
  };
  return {
    source: 'page',
    template: { ...cut, places, dropped: droppedKeys(untouched, { ...cut, places }) },
    labels: { ...labels, ...more },
    cards,
  };
}

/** `known` are the values that each page shows. A statement that only repeats one of those is kept hidden. */
export function learnStatementRules(pages: readonly Statement[][], known: readonly Known['values'][]): TextRules {
  const all = pages.flatMap((statements, page) => statements.map((statement) => ({ ...statement, page })));
  const byType = groupBy(all, ({ labels }) => labels[0] ?? '');
  const ignored = [...byType].flatMap(([type, same]) => {
    const said = [...groupBy(same, ({ page }) => page).values()].map((some) => some.map(({ text }) => text).join('\n'));
    return said.length > 1 && unique(said).length === 1 ? type : [];
  });
  const lists = unique(
    all.flatMap(({ labels, item }) => (item && item.number > 0 ? labels.slice(0, item.depth).join('\n') : [])),
  );
  const shown = unique(known.flatMap((values) => [...values.keys()]));
  const copies = [...groupBy(all, ({ labels }) => labels.join('\n'))].flatMap(([key, same]) =>
    shown.some((label) => same.every(({ page, text }) => known[page]?.get(label) === squeeze(text))) ? key : [],
  );
  return { source: 'json-ld', ignored, lists, copies };
}
