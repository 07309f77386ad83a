/** Finds what fills each former column of one record set: a field of the new rules, or else a trace. */

import { getOrInsert, groupBy, sum, uniqueBy } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import type { Binding, BoundColumn } from '../../model/binding.ts';
import type { Label } from '../../model/model.ts';
import { isSecond, labelsKey, nodesOf } from './keyed-fields.ts';
import { learnTrace, likenessOf, WEIGHT_OF_EXTRA } from './learn-trace.ts';
import type { Row } from './pair-records.ts';
import { isOtherText } from './read-bound.ts';
import { squeezed } from './witnesses.ts';

/** With this agreement, fields are taken without trying a trace. */
const GOOD = 0.97;
/** Below this, a person is told that the column is read otherwise. */
const SURE = 0.75;
/** What gives back less than this of a column's values is not that column. */
const LEAST = 0.5;
/** Fields hold in markup that the sample lacked, and traces do not, so a trace must do this much better. */
const TRACE_MARGIN = 0.02;
/** The same text in another place may be a copy of the value, or equal by chance. */
const WEIGHT_ELSEWHERE = 0.8;
/** This many rows with a value and this many without say all that more would. */
const EXAMPLES = 40;

interface Match {
  column: string;
  key: string;
  /** The likeness in each row where the two have something in common. */
  rows: Map<Row, number>;
}

const total = ({ rows }: Match): number => sum([...rows.values()], (likeness) => likeness);

function findMatches(rows: readonly Row[]): Match[] {
  const matches = new Map<string, Match>();
  for (const row of rows) {
    const fields = [...row.fields].filter(([, field]) => !isOtherText(field) && field.cell.text !== '');
    const byText = groupBy(fields, ([, { cell }]) => squeezed(cell.text));
    const byNode = groupBy(
      fields.flatMap((keyed) => nodesOf(keyed[1]).map((node) => ({ node, keyed }))),
      ({ node }) => node,
    );
    for (const [column, { text, nodes }] of row.former) {
      const inPlace = new Set(nodes.flatMap((node) => byNode.get(node) ?? []).map(({ keyed }) => keyed));
      for (const keyed of new Set([...inPlace, ...(byText.get(squeezed(text)) ?? [])])) {
        const [key, field] = keyed;
        const weight = inPlace.has(keyed) || nodes.length === 0 ? 1 : WEIGHT_ELSEWHERE;
        const match = getOrInsert(matches, `${column} ${key}`, () => ({ column, key, rows: new Map() }));
        match.rows.set(row, weight * likenessOf(text, field.cell.text));
      }
    }
  }
  return [...matches.values()];
}

/** How well the first of some fields that each row has gives back a column. */
function agreementOf(rows: readonly Row[], column: string, matches: readonly Match[]): number {
  let [same, weight] = [0, 0];
  for (const row of rows) {
    const match = matches.find(({ key }) => row.fields.get(key)?.cell.text);
    same += match?.rows.get(row) ?? 0;
    weight += row.former.has(column) ? 1 : match ? WEIGHT_OF_EXTRA : 0;
  }
  return weight === 0 ? 0 : same / weight;
}

function traceOf(rows: readonly Row[], column: string): ReturnType<typeof learnTrace> {
  const spread = [...groupBy(rows, ({ former }) => former.has(column)).values()].flatMap((some) =>
    some.filter((_, at) => at % Math.ceil(some.length / EXAMPLES) === 0),
  );
  return learnTrace(spread.map(({ tracer, range, former }) => ({ tracer, range, value: former.get(column) })));
}

export interface BoundSet extends Pick<Binding, 'lost' | 'unsure'> {
  /** By their ids, and without the flags that hang on the whole pattern. */
  columns: Map<string, BoundColumn>;
  /** The fields that fill no former column, each with an example. */
  fresh: Map<string, Field>;
}

/** The page itself gives the field the label that the column has. */
function isNamesake(label: Label, field: Field | undefined): boolean {
  if (!field?.nodes?.label.length) return false;
  return labelsKey(label.path) === labelsKey(field.labels) && (label.role === 'title') === (field.role === 'title');
}

/** It is the column on the rows that have it, and adds to what the fields before it give. */
function isWorthAdding(rows: readonly Row[], match: Match, before: readonly Match[]): boolean {
  const { column, key } = match;
  const having = rows.filter(({ fields }) => fields.has(key));
  if (agreementOf(having, column, [match]) < LEAST) return false;
  return agreementOf(rows, column, [...before, match]) > agreementOf(rows, column, before);
}

/** Gives each field to one column at most, its namesake first, and takes it out of `fresh`. */
function chooseFields(rows: readonly Row[], labels: readonly Label[], fresh: Map<string, Field>): Map<string, Match[]> {
  const chosen = new Map(labels.map(({ column }) => [column, [] as Match[]]));
  const matches = findMatches(rows).sort((a, b) => total(b) - total(a));
  const byName = groupBy(fresh.keys(), (key) => labelsKey(fresh.get(key)?.labels ?? []));
  for (const label of labels) {
    const { column, path } = label;
    // The second value under one label has a column of its own, which is found by its values.
    const key = byName.get(labelsKey(path))?.find((one) => isNamesake(label, fresh.get(one)) && !isSecond(one));
    if (key === undefined) continue;
    const match = matches.find((one) => one.column === column && one.key === key);
    chosen.get(column)?.push(match ?? { column, key, rows: new Map() });
    fresh.delete(key);
  }
  for (const match of matches) {
    const own = chosen.get(match.column);
    if (!own || !fresh.has(match.key) || !isWorthAdding(rows, match, own)) continue;
    own.push(match);
    fresh.delete(match.key);
  }
  return chosen;
}

/** `awaitsItsLabel` tells the columns that have no value here, and that their label will fill on a page that has it. */
export function bindColumns(
  rows: readonly Row[],
  labels: readonly Label[],
  awaitsItsLabel: (label: Label) => boolean,
): BoundSet {
  const all = uniqueBy(
    rows.flatMap(({ fields }) => [...fields]),
    ([key]) => key,
  );
  const fresh = new Map(all.filter(([, field]) => !isOtherText(field)));
  const chosen = chooseFields(rows, labels, fresh);
  const bound: BoundSet = { columns: new Map(), lost: [], unsure: [], fresh };
  for (const label of labels) {
    const { column, set, path, role, aside, below } = label;
    const own = chosen.get(column) ?? [];
    const witnessed = rows.some(({ former }) => former.has(column));
    const agreement = agreementOf(rows, column, own);
    const tried = witnessed && agreement < GOOD ? traceOf(rows, column) : undefined;
    const traced = tried && tried.agreement >= Math.max(LEAST, agreement + TRACE_MARGIN) ? tried : undefined;
    if (!traced && own.length === 0) {
      if (witnessed || !awaitsItsLabel(label)) bound.lost.push(column);
      continue;
    }
    const fields = own.map(({ key }) => key);
    bound.columns.set(column, { set, labels: path, role, aside, below, trace: traced?.trace, fields });
    if (witnessed && (traced?.agreement ?? agreement) < SURE) bound.unsure.push(column);
  }
  return bound;
}
