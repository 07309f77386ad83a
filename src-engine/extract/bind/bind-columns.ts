/** Finds what fills each former column of one record set: a field of the new rules, or else a trace. */

import { getOrInsert, groupBy, sum, uniqueBy } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import type { BoundColumn, Trace } from '../../model/binding.ts';
import type { Label } from '../../model/model.ts';
import { labelsKey, nodesOf } from './keyed-fields.ts';
import { learnTrace, likenessOf, WEIGHT_OF_EXTRA } from './learn-trace.ts';
import type { Row } from './pair-records.ts';
import { isOtherText } from './read-bound.ts';
import { squeezed } from './witnesses.ts';

/** With this agreement, fields are taken without trying a trace. */
const GOOD = 0.97;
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

const isNamesake = (label: Label, { labels, role }: Field): boolean =>
  labelsKey(label.path) === labelsKey(labels) && (label.role === 'title') === (role === 'title');

export interface BoundSet {
  /** By their ids, and without the flags that hang on the whole pattern. */
  columns: Map<string, BoundColumn>;
  lost: string[];
  /** The fields that fill no former column, each with an example. */
  fresh: Map<string, Field>;
}

/** `isLabelled` tells the columns that a label on the page names, and that are therefore known without any value. */
export function bindColumns(
  rows: readonly Row[],
  labels: readonly Label[],
  isLabelled: (label: Label) => boolean,
): BoundSet {
  const all = uniqueBy(
    rows.flatMap(({ fields }) => [...fields]),
    ([key]) => key,
  );
  const fresh = new Map(all.filter(([, field]) => !isOtherText(field)));
  const byColumn = new Map(labels.map((label) => [label.column, label]));
  const bearsItsLabel = ({ column, key }: Pick<Match, 'column' | 'key'>): boolean => {
    const [label, field] = [byColumn.get(column), fresh.get(key)];
    return label !== undefined && field !== undefined && isNamesake(label, field) && !!field.nodes?.label.length;
  };
  const chosen = new Map(labels.map(({ column }) => [column, [] as Match[]]));
  const matches = findMatches(rows)
    .map((match) => ({ match, worth: total(match) + (bearsItsLabel(match) ? rows.length : 0) }))
    .sort((a, b) => b.worth - a.worth);
  for (const { match } of matches) {
    const own = chosen.get(match.column);
    if (!own || !fresh.has(match.key)) continue;
    const [before, after] = [own, [...own, match]].map((some) => agreementOf(rows, match.column, some)) as [
      number,
      number,
    ];
    const fits =
      total(match) >= LEAST * rows.filter((row) => row.former.has(match.column) && row.fields.has(match.key)).length;
    const isItsOwn =
      agreementOf(
        rows.filter((row) => row.fields.has(match.key)),
        match.column,
        [match],
      ) >= LEAST;
    if (!bearsItsLabel(match) && !(after > before && fits && isItsOwn)) continue;
    own.push(match);
    fresh.delete(match.key);
  }

  const bound: BoundSet = { columns: new Map(), lost: [], fresh };
  for (const label of labels) {
    const { column, set, path, role, aside, below } = label;
    const own = chosen.get(column) ?? [];
    const fields = own.map(({ key }) => key);
    // A label names its column, also on pages where that had no value.
    for (const key of fresh.keys()) if (bearsItsLabel({ column, key }) && fresh.delete(key)) fields.push(key);
    const witnessed = rows.some(({ former }) => former.has(column));
    const agreement = agreementOf(rows, column, own);
    const traced = witnessed && agreement < GOOD ? traceOf(rows, column) : undefined;
    const isBetter = traced && traced.agreement >= LEAST && traced.agreement > agreement + TRACE_MARGIN;
    const trace: Trace | undefined = isBetter ? traced.trace : undefined;
    if (trace || fields.length > 0) bound.columns.set(column, { set, labels: path, role, aside, below, trace, fields });
    else if (witnessed || !isLabelled(label)) bound.lost.push(column);
  }
  return bound;
}
