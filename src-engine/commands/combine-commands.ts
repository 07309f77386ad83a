/** Extend and Union: a dataset with another of this project, or of the library. */

import { z } from 'zod';
import { groupBy, maxBy, tally, unique } from '../base/collections.ts';
import { kindOfValues } from '../dataset/dataset.ts';
import type { Other } from '../dataset/saved.ts';
import {
  datasetsInLibrary,
  hashedKeys,
  joinableInLibrary,
  keyColumnsOf,
  MOST_CANDIDATES,
  overlapWith,
  type JoinCandidate,
} from '../library/joinable.ts';
import { synonymsOf } from '../library/same-columns.ts';
import { loadStatistics } from '../library/statistics.ts';
import { holdTable } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { ownColumns } from '../sheets/subject-of.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { truePath } from '../paths/true-path.ts';
import { usable } from '../views/build-views.ts';
import { copyColumns, withOtherSheet } from '../views/copies.ts';
import { hasCodes, keysOf, MATCHES, matchKeys } from '../views/join-keys.ts';
import { matchColumns, sampleColumns, type Sampled } from '../views/match-columns.ts';
import { attributeOf } from '../webtables/terms.ts';
import { ownTurnsCommand, type Context } from './command.ts';
import { askLibrary } from './in-library.ts';
import { inTurn, inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';
import { saveStep, type SavedAs } from './saving-views.ts';

const id = z.string();
const place = z.object({ project: path, dataset: id });
const pairing = place.extend({ other: place });
const joining = place.extend({ column: id, other: place.extend({ column: id }) });

type Place = z.output<typeof place>;

const [LISTED_KEYS, EXAMPLES, EXAMPLE_LENGTH] = [200, 2, 60];

function withOwn<Result>(
  { project, dataset }: Place,
  context: Context,
  work: (sheet: Sheet, workbook: Workbook) => Promise<Result>,
): Promise<Result> {
  return inTurn(project, 'read', context, (open) =>
    inWorkbook(project, open, ({ workbook }) => work(usable(workbook.sheet(dataset)), workbook)),
  );
}

const isOwn = ({ project, other }: z.output<typeof pairing>): boolean => truePath(other.project) === truePath(project);

function withOther<Result>(
  input: z.output<typeof pairing>,
  context: Context,
  work: (sheet: Sheet) => Promise<Result>,
): Promise<Result> {
  return isOwn(input)
    ? withOwn({ ...input.other, project: input.project }, context, work)
    : withOtherSheet(input.other, context, work);
}

/** Copies the other's `columns` if it is another project's, and saves the step with them or not at all. */
async function combining(
  input: z.output<typeof pairing>,
  columns: string[],
  context: Context,
  stepFor: (other: Other) => Parameters<typeof saveStep>[2],
): Promise<SavedAs> {
  const copy = isOwn(input) ? undefined : await copyColumns(input.project, input.other, columns, context);
  return inTurn(input.project, 'write', context, async (open) => {
    const other = copy
      ? { table: await holdTable(open.db, copy.contents, copy.origin) }
      : { dataset: input.other.dataset };
    return saveStep(input, open, stepFor(other));
  });
}

/** The project's other datasets, but for those that have the same rows because one is made from the other. */
function othersIn(workbook: Workbook, { dataset }: Sheet): Sheet[] {
  const rootOf = (own: string): string => {
    const from = workbook.views.get(own)?.dataset.view?.from;
    return from === undefined ? own : rootOf(from);
  };
  return workbook.allDatasets.flatMap(({ plan, hidden, rows }) =>
    hidden || rows === 0 || rootOf(plan.id) === rootOf(dataset.plan.id) ? [] : workbook.sheet(plan.id),
  );
}

function described({ column, values }: Sampled): { id: string; name: string; kind: string; examples: string[] } {
  return {
    id: column.id,
    name: column.name,
    kind: kindOfValues(column),
    examples: values.slice(0, EXAMPLES).map((value) => value.slice(0, EXAMPLE_LENGTH)),
  };
}

/** The datasets that join on a column, each by its best column, those with the most overlap first. */
export const joinCandidates = ownTurnsCommand(place.extend({ column: id, library: path }), async (input, context) => {
  const project = truePath(input.project);
  const { asked, own, keyed, dataRows } = await withOwn(input, context, async (sheet, workbook) => {
    const column = sheet.column(input.column);
    const keys = await keysOf(sheet, column);
    const [key, found] = [{ name: column.name, rows: hashedKeys(keys), coded: hasCodes(keys) }, [] as JoinCandidate[]];
    for (const other of othersIn(workbook, sheet)) {
      const { plan, name, rows } = other.dataset;
      for await (const one of keyColumnsOf(other, Infinity))
        found.push({
          project,
          dataset: plan.id,
          name,
          rows,
          column: one.id,
          columnName: one.name,
          overlap: overlapWith(key, one),
        });
    }
    const dataRows = keys.length - (await sheet.totalRows()).size;
    return { asked: key, own: found, keyed: keys.filter(Boolean).length, dataRows };
  });
  return askLibrary(
    input.library,
    context,
    async (db, { warnings }) => {
      const all = [...own, ...(await joinableInLibrary(db, asked, project))].filter(({ overlap }) => overlap > 0);
      const sameName = ({ columnName }: JoinCandidate): number =>
        Number(attributeOf(columnName) === attributeOf(asked.name));
      const best = [...groupBy(all, (one) => `${one.project}\n${one.dataset}`).values()].map(
        (same) => maxBy(same, (one) => one.overlap + sameName(one) / 2) as JoinCandidate,
      );
      const capped = best.map((one) => ({ ...one, overlap: Math.min(keyed, one.overlap) }));
      const candidates = capped.sort((a, b) => b.overlap - a.overlap).slice(0, MOST_CANDIDATES);
      return { candidates, rows: dataRows, warnings };
    },
    project,
  );
});

/** Which rows would match and which would not, and the columns that could be added. */
export const tryExtend = ownTurnsCommand(joining, async (input, context) => {
  const { own, totals } = await withOwn(input, context, async (sheet) => ({
    own: await keysOf(sheet, sheet.column(input.column)),
    totals: await sheet.totalRows(),
  }));
  const { keys, sampled } = await withOther(input, context, async (sheet) => ({
    keys: await keysOf(sheet, sheet.column(input.other.column)),
    sampled: await sampleColumns(sheet),
  }));
  const { rows, matches } = matchKeys(own, keys, totals);
  const [counts, byMatch] = [tally(matches), groupBy(matches.keys(), (row) => matches[row])];
  const pairOf = (row: number): string => JSON.stringify([own[row] ?? '', keys[rows[row] ?? -1] ?? '']);
  return {
    matches: MATCHES.map((match) => ({
      match,
      rows: counts.get(match) ?? 0,
      keys: unique(byMatch.get(match)?.slice(0, LISTED_KEYS).map(pairOf) ?? []).map(
        (pair) => JSON.parse(pair) as [own: string, other: string],
      ),
    })),
    columns: sampled.map(described),
  };
});

export const extend = ownTurnsCommand(joining.extend({ columns: z.array(id).min(1) }), (input, context) => {
  const [otherKey, columns] = [input.other.column, unique(input.columns)];
  return combining(input, [otherKey, ...columns], context, (other) => (own) => ({
    as: 'extend',
    key: own(input.column),
    other,
    otherKey,
    columns,
  }));
});

/** Every other dataset, those that share the most names of columns first. */
export const stackCandidates = ownTurnsCommand(place.extend({ library: path }), async (input, context) => {
  const project = truePath(input.project);
  const namesOf = ({ dataset }: Sheet): string[] => ownColumns(dataset).map(({ name }) => attributeOf(name));
  const { names, own } = await withOwn(input, context, (sheet, workbook) =>
    Promise.resolve({
      names: new Set(namesOf(sheet)),
      own: othersIn(workbook, sheet).map((other) => {
        const { plan, name, rows } = other.dataset;
        return { project, dataset: plan.id, name, rows, attributes: namesOf(other) };
      }),
    }),
  );
  return askLibrary(
    input.library,
    context,
    async (db, { warnings }) => {
      const all = [...(await datasetsInLibrary(db, project)), ...own].map(({ attributes, ...candidate }) => {
        const shared = attributes.filter((name) => names.has(name)).length;
        return { ...candidate, shared, likeness: shared / (names.size + attributes.length - shared || 1) };
      });
      return { candidates: all.sort((a, b) => b.likeness - a.likeness), warnings };
    },
    project,
  );
});

/** For each of the other's columns, the one that it seems to go into, and why. */
export const tryStack = ownTurnsCommand(pairing.extend({ library: path }), async (input, context) => {
  const [own, others] = [await withOwn(input, context, sampleColumns), await withOther(input, context, sampleColumns)];
  const statistics = await askLibrary(input.library, context, loadStatistics, truePath(input.project));
  const names = own.map(({ column }) => column.name);
  const pairs = matchColumns(own, others, (name) =>
    synonymsOf(
      statistics,
      name,
      names.filter((other) => other !== name),
    ),
  );
  return {
    own: own.map(described),
    pairs: pairs.map(({ other, own: into, because }) => ({
      ...described(other),
      into: into?.column.id ?? null,
      because,
    })),
  };
});

export const stack = ownTurnsCommand(
  pairing.extend({ columns: z.array(z.object({ column: id, into: id.nullable() })).min(1) }),
  (input, context) =>
    combining(
      input,
      input.columns.map(({ column }) => column),
      context,
      (other) => (own) => ({
        as: 'stack',
        other,
        columns: input.columns.map(({ column, into }) => ({ column, into: into === null ? null : own(into) })),
      }),
    ),
);
