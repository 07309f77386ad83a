/** Teaches a column by example. Each example is one correction in the log. */

import { checkColumnName, checkDatasetName } from '../dataset/choose.ts';
import type { Column, Dataset } from '../dataset/dataset.ts';
import type { DatasetPlan, KindPlan } from '../dataset/plan.ts';
import { stableId } from '../html/fold-text.ts';
import { clipped } from '../messages/clipped.ts';
import { TispError } from '../messages/errors.ts';
import { keyFor } from '../model/changes.ts';
import { applyCorrection } from '../model/correction.ts';
import { contentsShowing, shelve } from '../project/shelf.ts';
import { idFor, type Choices } from '../model/choices.ts';
import { homeKind, PAGE_SET, PAIR_ROWS, textPattern, type Label, type Pattern } from '../model/model.ts';
import type { Example, TaughtRules } from '../model/taught.ts';
import type { Taught, TeachTask } from '../pool/teaching-task.ts';
import { findPage } from '../project/find-page.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import type { Refusal } from '../teach/learn-finders.ts';
import { tidy } from '../teach/locate.ts';
import { applyTaught } from './apply-taught.ts';
import type { Tools } from './corrections.ts';
import { PageRunner } from './page-runner.ts';
import { teachingPages, type TeachingPage } from './teaching-pages.ts';

export interface TeachRequest {
  /** A taught column gets further examples. One that the reader made gives its name and place to the taught one. */
  column: string;
  examples: { page: string; value: string; row?: number | undefined; at?: string | undefined }[];
  /** The name or id of the dataset that the column is in. By default, the first of its page's kind that can hold the value. */
  dataset?: string | undefined;
  /** The name of a new dataset, with a row for each value. */
  list?: string | undefined;
}

export interface Project {
  layouts: PageLayouts;
  datasets: readonly Dataset[];
  pages: readonly StoredPage[];
}

export interface Draft {
  pattern: TeachTask['pattern'];
  choices: Choices;
  dataset: string;
  pages: TeachingPage[];
  values: Taught['values'];
  runner: PageRunner;
}

const QUOTE_LENGTH = 60;

function refuse(why: string): never {
  throw new TispError('usage', why);
}

const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.trim().toLowerCase();
const isTaught = (pattern: Pattern): pattern is TeachTask['pattern'] => pattern.text?.source === 'taught';

function planOf({ plans }: PageLayouts, { kind, name }: StoredPage): KindPlan {
  if (kind === null) refuse(`${name} is like no other page of the project, so there is no sheet to add a column to.`);
  return plans.get(kind) ?? refuse(`The kind of page that ${name} is has not been approved. See Review.`);
}

/** The datasets that the column may be in, the likeliest first. */
function homesFor({ dataset, column, examples }: TeachRequest, plan: KindPlan, { datasets }: Project): DatasetPlan[] {
  const own = plan.datasets.filter(({ reshaping }) => !reshaping);
  if (dataset !== undefined) {
    const named = own.filter(({ id, name }) => id === dataset || sameName(name, dataset));
    return named.length > 0
      ? named
      : refuse(
          `This page has no rows in a dataset "${dataset}". It has them in: ${own.map(({ name }) => `"${name}"`).join(', ')}.`,
        );
  }
  const having = own.filter(
    ({ columns, hidden }) => !hidden && columns.some((one) => !one.hidden && sameName(one.name, column)),
  );
  const taught = having.filter(({ columns }) =>
    columns.some(({ name, label }) => label.taught && sameName(name, column)),
  );
  const lists = datasets.flatMap(({ plan: one, hidden }) =>
    own.some(({ id }) => id === one.id) && !hidden && one.set !== PAGE_SET ? one : [],
  );
  if (taught.length > 0) return taught;
  if (examples.some(({ row }) => row !== undefined)) return lists;
  // Where a person has pointed, it is plain which record is meant.
  const main = lists.filter(
    ({ set }) => plan.recordSets.get(set)?.main || examples.every(({ at }) => at !== undefined),
  );
  return [...having, ...main, ...own.filter(({ set }) => set === PAGE_SET)];
}

function newPattern(
  kind: string,
  name: string,
  set: string,
  version: number,
  rules: TaughtRules,
): TeachTask['pattern'] {
  const id = stableId(kind, name, String(version));
  const label: Label = {
    column: stableId(id),
    set,
    outer: [],
    path: [name],
    role: 'field',
    header: PAIR_ROWS,
    optional: true,
    since: version,
    below: true,
    taught: true,
  };
  return { ...textPattern(id, kind, rules, 0), text: rules, name, labels: [label] };
}

/** The pattern that the examples are added to, and what making it does to the other columns. */
function patternFor(
  request: TeachRequest,
  home: DatasetPlan,
  examples: Example[],
  project: Project,
): Pick<Draft, 'pattern' | 'choices'> {
  const { model, history } = project.layouts;
  const columns: readonly Column[] = project.datasets.find(({ plan }) => plan.id === home.id)?.columns ?? [];
  const planned =
    request.list === undefined
      ? home.columns.find(({ name, hidden, label }) => sameName(name, request.column) && (!hidden || label.taught))
      : undefined;
  const known = model.patterns.filter(isTaught).find(({ labels }) => labels[0]?.column === planned?.label.column);
  if (known)
    return {
      pattern: { ...known, text: { ...known.text, examples: [...known.text.examples, ...examples] } },
      choices: {},
    };

  const taken =
    request.list === undefined
      ? columns.flatMap(({ id, name, hidden, addedTo }) => (hidden || (addedTo ?? id) === planned?.id ? [] : name))
      : [];
  const name = checkColumnName(request.column, taken);
  if (examples.every(({ text }) => text === '')) refuse('The first example of a column needs a value.');
  const pattern = newPattern(home.kind, name, home.set, history.version + 1, {
    source: 'taught',
    finders: [],
    examples,
  });
  const [label] = pattern.labels as [Label];
  if (request.list !== undefined) {
    const set = {
      id: stableId(pattern.id, 'list'),
      parent: PAGE_SET,
      name: checkDatasetName(request.list, project.datasets),
      repeats: true,
    };
    return {
      pattern: {
        ...pattern,
        labels: [{ ...label, set: set.id }],
        recordSets: [set],
        text: { ...pattern.text, opensRecords: true },
      },
      choices: {},
    };
  }
  if (!planned) return { pattern, choices: {} };
  const order = columns.flatMap(({ id }) => (id === planned.id ? [idFor.column(home.kind, label.column), id] : id));
  // An edit holds if the taught value is the one that it was typed over, and is else pointed out.
  const edits = Object.values(model.choices).flatMap(({ edit }) =>
    edit?.column === planned.label.column ? { ...edit, column: label.column } : [],
  );
  const carried = Object.fromEntries(edits.map((edit) => [idFor.cell(edit), { edit }]));
  return { pattern, choices: { ...carried, [planned.id]: { hidden: true }, [home.id]: { order } } };
}

function whyRefused({ because, example: { text, page, record } }: Refusal): string {
  const where = record === undefined ? page : `row ${record} of ${page}`;
  if (because === 'not-found')
    return `"${clipped(text, QUOTE_LENGTH)}" was not found on ${where}. Give it as it stands there. Nothing was changed.`;
  const what = text === '' ? `That ${where} has no value` : `"${clipped(text, QUOTE_LENGTH)}" on ${where}`;
  return `${what} contradicts the column's other examples: no rule fits them all. Nothing was changed.`;
}

export async function readyPages(name: string, { layouts, pages }: Project, tools: Tools): Promise<void> {
  const page = findPage(pages, name);
  const runner = new PageRunner(layouts.db, layouts.history, tools.pool, tools);
  await teachingPages(
    layouts,
    [page],
    pages.filter(({ kind }) => kind === page.kind),
    { ...tools, runner },
  );
}

export async function draftTeaching(request: TeachRequest, project: Project, tools: Tools): Promise<Draft> {
  const { layouts } = project;
  const { db, history, model } = layouts;
  const pages = request.examples.map(({ page }) => findPage(project.pages, page));
  const plan = planOf(layouts, pages[0] as StoredPage);
  const stranger = pages.find((page) => planOf(layouts, page) !== plan);
  if (stranger) refuse(`${stranger.name} is another kind of page. Give its example by itself.`);
  const examples = request.examples.map(({ value, row, at }, index): Example => {
    const { name, content } = pages[index] as StoredPage;
    return { page: name, content, record: row, text: tidy(value), at };
  });
  const runner = new PageRunner(db, history, tools.pool, tools, history.version + 1);
  const siblings = project.pages.filter(({ kind }) => layouts.plans.get(kind ?? '') === plan);
  const columns = new Map(
    plan.datasets
      .flatMap((one) => one.columns)
      .map(({ name, label }) => [
        label.column,
        { name, labelled: !label.aside && label.role !== 'title' && !label.below },
      ]),
  );

  let refusal: Refusal | undefined;
  const homes = request.list === undefined ? homesFor(request, plan, project) : plan.datasets.slice(0, 1);
  for (const home of new Set(homes)) {
    const { pattern, choices } = patternFor(request, home, examples, project);
    const first = pattern.text.examples.map(
      ({ content, page }) =>
        siblings.find((one) => one.content === content) ?? { content, name: page, url: null, subject: '' },
    );
    const sample = await teachingPages(layouts, first, siblings, { ...tools, runner });
    const taught = model.patterns.filter(isTaught);
    const later = taught.slice(
      taught.some(({ id }) => id === pattern.id) ? taught.findIndex(({ id }) => id === pattern.id) : taught.length,
    );
    const own = new Set(later.flatMap(({ labels }) => labels.map(({ column }) => column)));
    const result = await runner.run('teach', { pages: sample, pattern, columns, own, sameSets: plan.sameSets });
    if ('because' in result) refusal ??= result;
    else {
      const dataset = idFor.dataset(home.kind, pattern.recordSets[0]?.id ?? home.set);
      return {
        pattern: { ...pattern, text: result.rules },
        choices,
        dataset,
        pages: sample,
        values: result.values,
        runner,
      };
    }
  }
  refuse(refusal ? whyRefused(refusal) : 'This kind of page has no dataset with several rows a page.');
}

export async function keepTeaching(
  { pattern, choices, runner }: Draft,
  { db, history, model }: PageLayouts,
): Promise<void> {
  const { name, text, kind } = pattern;
  const correction = { pattern, changes: [], choices };
  const kinds = model.kinds.flatMap(({ id }) => (homeKind(model, id) === kind ? keyFor.kind(id) : []));
  const contents = await contentsShowing(db, kinds);
  await shelve(db, contents);
  await applyTaught(db, runner, contents, applyCorrection(model, correction));
  const isNew = !model.patterns.some(({ id }) => id === pattern.id);
  const summary = isNew
    ? `Taught the column "${name}" by example`
    : `Gave the column "${name}" an example on ${text.examples.at(-1)?.page}`;
  await history.append({ action: 'correct', correction }, 'person', summary);
}
