/** Patterns as a JSON file, to be applied to other pages. */

import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { causeOf, TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import type { Change, LearnedAgain, NewLayout } from '../model/changes.ts';
import { isAboutPages, LIST_AS, MOST_PARTS, READ_AS } from '../model/choices.ts';
import { keptView } from '../model/row-view.ts';
import { PAGE_SET, patternsInUse, type Model, type Pattern } from '../model/model.ts';
import { sheetSetUp } from '../dataset/set-up.ts';
import { savedView } from './views-schema.ts';
import { decide } from './decisions.ts';
import type { History } from './history.ts';
import { aside, binding, textRules } from './text-rules-schema.ts';

const FORMAT = 'tisp-patterns';
const FORMAT_VERSION = 3;

// Destructuring `z` would keep all of zod, with its messages in every language, in the bundle.
const [string, boolean, number] = [z.string, z.boolean, z.number];
const texts = z.array(string());
const count = z.int().nonnegative();

const label = z.object({
  column: string(),
  set: string(),
  outer: texts,
  path: texts.min(1),
  header: z.int(),
  optional: boolean(),
  since: count,
  doubt: z.enum(['by-order', 'unnamed']).optional(),
  aside,
  below: boolean().optional(),
  ahead: boolean().optional(),
  taught: boolean().optional(),
  role: z.enum(['field', 'sub-field', 'title', 'row-label']),
});
const recordSet = z.object({
  id: string().min(1),
  parent: string(),
  name: string(),
  repeats: boolean(),
  main: boolean().optional(),
});
const headerRule = z.object({
  name: string(),
  keys: texts,
  dependents: texts,
  width: count,
  stubs: count,
  repeats: boolean(),
  overPairs: boolean(),
  variedGroups: boolean(),
  interleaved: boolean(),
  entries: z.object({ blank: z.enum(['runs-on', 'if-sparse', 'ditto']), keys: texts }).optional(),
});
const layout = z.object({
  fromColumn: count,
  headers: z.array(headerRule),
  headersBelow: boolean(),
  shapes: z.record(string(), string().regex(/^[LVU-]+$/)),
  rowLabels: texts,
  wide: boolean(),
  loneLabels: texts,
  labelStyles: texts,
  valueStyles: texts,
  runOnStyles: texts.optional(),
  titleForms: texts.optional(),
  headStyles: z.object({ anywhere: texts, opening: texts, pairs: texts }).optional(),
  alternates: boolean(),
  titled: boolean(),
});
const pattern = z.object({
  id: string(),
  kind: string(),
  name: string(),
  paths: texts,
  several: boolean(),
  cycles: boolean(),
  rounds: texts.optional(),
  headed: boolean(),
  layouts: z.array(layout),
  decoration: z
    .object({ padded: boolean(), ornaments: z.array(z.object({ column: count, key: string().optional() })) })
    .optional(),
  subLabels: texts,
  openEnded: texts,
  dependents: texts,
  labels: z.array(label),
  recordSets: z.array(recordSet),
  replaces: texts,
  evidence: z.object({
    source: z.enum(['siblings', 'markup', 'guess', 'person']),
    tables: count,
    siblingMatch: number().nullable(),
    templateMatch: number(),
    confidence: number().optional(),
  }),
  context: string().optional(),
  text: textRules.optional(),
  binding: binding.optional(),
  aside,
});
const merges = z.array(z.object({ from: string(), into: string() }));
const hashes = z.array(z.int());
const outlineMarks = z.object({ own: hashes, once: hashes, titles: hashes, others: hashes, labelled: boolean() });
const outline = z.object({ byClass: outlineMarks, byPath: outlineMarks, rich: boolean(), error: boolean() });
const pageKind = z.object({
  id: string(),
  name: string(),
  skeleton: texts,
  frame: z.object({ texts: hashes, paths: hashes }).optional(),
  hosts: texts,
  site: string().optional(),
  subject: z.object({ place: string(), boilerplate: texts, ending: string() }).nullable(),
  outline: z.union([outline, z.object({ own: texts })]).optional(),
  moved: merges.optional(),
});
const setAside = z.object({
  id: string(),
  path: string(),
  sample: string(),
  fingerprints: texts,
  keys: texts,
  width: count,
  reason: z.enum(['constant', 'no-template', 'saved', 'layout', 'judged-layout']),
  doubtful: boolean().optional(),
});
const choice = z.object({
  name: string().min(1).nullish(),
  hidden: boolean().optional(),
  readAs: z.enum(READ_AS).nullish(),
  mergedInto: string().nullish(),
  order: texts.nullish(),
  only: boolean().optional(),
  link: boolean().optional(),
  address: boolean().optional(),
  quantity: boolean().nullish(),
  unit: string().nullish(),
  list: z.enum(LIST_AS).nullish(),
  long: boolean().optional(),
  totals: boolean().optional(),
  key: string().nullish(),
  ignored: boolean().optional(),
  subject: string().nullish(),
  split: z.object({ separator: string().min(1), parts: z.int().min(2).max(MOST_PARTS) }).nullish(),
  removed: boolean().optional(),
  view: keptView.nullish(),
});
const idPairs = z.array(z.tuple([string(), string()]));

/** The others are about the pages of one project. */
type Portable = Exclude<Change, LearnedAgain | NewLayout>;

const change: z.ZodType<Portable> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('new-page-kind'), pageKind, patterns: z.array(pattern) }),
  z.object({ kind: z.literal('new-table'), pattern }),
  z.object({ kind: z.literal('new-path'), pattern: string(), path: string() }),
  z.object({
    kind: z.literal('label-added'),
    pattern: string(),
    label,
    after: string().nullable(),
    recordSet: recordSet.optional(),
  }),
  z.object({ kind: z.literal('label-optional'), pattern: string(), column: string() }),
  z.object({ kind: z.literal('label-renamed'), pattern: string(), from: string(), into: string() }),
  z.object({ kind: z.literal('rows-repeat'), pattern: string(), set: string() }),
  z.object({
    kind: z.literal('text-relearned'),
    pattern: string(),
    pageKind: string(),
    text: textRules,
    binding,
    labels: z.array(label),
    recordSets: z.array(recordSet),
    differences: z.object({ pages: count, changed: count, filled: count, emptied: texts, samples: z.tuple([]) }),
  }),
]);

function nestsInACircle({ patterns }: Model): boolean {
  const parents = new Map(patterns.flatMap(({ recordSets }) => recordSets.map(({ id, parent }) => [id, parent])));
  return [...parents.keys()].some((start) => {
    let set = start;
    for (let steps = 0; steps <= parents.size && set !== PAGE_SET; steps++) set = parents.get(set) ?? PAGE_SET;
    return set !== PAGE_SET;
  });
}

const model: z.ZodType<Model> = z
  .object({
    thresholds: z.object({ exact: number(), sibling: number(), template: number() }),
    kinds: z.array(pageKind),
    patterns: z.array(pattern),
    setAside: z.array(setAside),
    merges,
    sameKinds: z.array(z.object({ from: string(), into: string(), sets: idPairs, columns: idPairs })).default([]),
    superseded: z.array(pattern).default([]),
    broughtBack: z.array(setAside).default([]),
    choices: z.record(string(), choice).default({}),
  })
  .refine((parsed) => !nestsInACircle(parsed), 'a record set is nested in itself');

const envelope = z.object({ format: z.literal(FORMAT), version: z.int() });
const patternsFile = envelope.extend({
  model,
  rejected: z.array(change),
  /** A file of version 2 or below has none of these. */
  sheets: z.array(sheetSetUp).optional(),
  views: z.record(string(), savedView).default({}),
  /** The names of the views that it could not take. */
  viewsLeftOut: texts.default([]),
});

export type PatternsFile = z.infer<typeof patternsFile>;

const withoutExamples = (one: Pattern): Pattern =>
  one.text?.source === 'taught' ? { ...one, text: { ...one.text, examples: [] } } : one;

/** The current version. Rejections go with it, so that they do not come back on other pages. */
export function toPatternsFile(
  history: History,
  workbook: Pick<PatternsFile, 'sheets' | 'views' | 'viewsLeftOut'>,
): PatternsFile {
  const rejected = history.live.flatMap(({ status, change: one }): Portable | [] => {
    if (status !== 'rejected' || one.kind === 'learned-again' || one.kind === 'new-layout') return [];
    // The samples are values of the project's pages.
    if (one.kind === 'text-relearned') return { ...one, differences: { ...one.differences, samples: [] } };
    if (one.kind !== 'new-page-kind') return one;
    return {
      ...one,
      pageKind: history.boundKind(one.pageKind),
      patterns: one.patterns.map((own) => history.bound(own)),
    };
  });
  const current = history.current();
  const choices = Object.fromEntries(Object.entries(current.choices).filter(([id]) => !isAboutPages(id)));
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    model: { ...current, patterns: current.patterns.map(withoutExamples), choices },
    rejected,
    ...workbook,
  };
}

export async function readPatternsFile(path: string): Promise<PatternsFile> {
  const refuse = (why: string): TispError => new TispError('bad-patterns', `${path}: ${why}.`);
  const notPatterns = 'it is not a patterns file; make one with "tisp patterns PROJECT -o FILE"';
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? notPatterns : causeOf(error));
  }
  const { data: head } = envelope.safeParse(json);
  if (!head) throw refuse(notPatterns);
  if (head.version > FORMAT_VERSION) throw refuse('it was made by a newer version of TISP; update TISP to use it');
  const { data, error } = patternsFile.safeParse(json);
  if (!data) throw refuse(`it is damaged at ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  return data;
}

/** Makes the file's patterns version 1 of an empty project. */
export async function startFromPatterns(
  history: History,
  { model: given, rejected, views }: PatternsFile,
): Promise<void> {
  // Versions start again here. Below zero, the file's columns keep their order and their names, ahead of any new ones.
  const latest = given.patterns.flatMap(({ labels }) => labels).reduce((most, { since }) => Math.max(most, since), 0);
  const patterns = given.patterns.map((one) => ({
    ...one,
    labels: one.labels.map((own) => ({ ...own, since: own.since - latest })),
  }));
  await history.append(
    { action: 'learn', model: { ...given, patterns } },
    'person',
    `Took ${plural(patternsInUse(patterns).length, 'pattern')} from a file`,
  );
  if (Object.keys(views).length > 0)
    await history.append({ action: 'save', views }, 'person', 'Took the views of the file');
  if (rejected.length === 0) return;
  await history.append(
    { action: 'propose', changes: rejected, setAside: [], thresholds: given.thresholds },
    'person',
    'Rejected in the file',
  );
  await decide(history, 'reject', history.live, 'person');
}
