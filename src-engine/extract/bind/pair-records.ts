/** Finds which records of the new rules are those of a former record set, by the nodes that they share. */

import { commonest, groupBy, sum, tally, unique } from '../../base/collections.ts';
import type { Field } from '../../grid/read/field.ts';
import { commonAncestor, sizeOf } from '../../html/flat-tree.ts';
import type { BoundList } from '../../model/binding.ts';
import { apartFrom, byRecord, keyedFields, nodesOf, rangesOf, type Range } from './keyed-fields.ts';
import type { Tracer } from './traces.ts';
import type { Former, FormerRecord } from './witnesses.ts';

/** A page, as it used to be read and as the new rules read it. */
export interface Witness {
  tracer: Tracer;
  former: Former;
  fields: Field[];
}

/** The same for one row: the page's own, or a record. */
export interface Row {
  tracer: Tracer;
  range: Range;
  former: FormerRecord['values'];
  fields: Map<string, Field>;
}

export interface Pairing {
  list: BoundList;
  rows: Row[];
  /** The share of the records, on either side, that have one partner. */
  agreement: number;
}

/** With this agreement, the list of the rules is taken without trying another way. */
const GOOD = 0.95;
/** A list that pairs fewer of its records than this is another list. */
const LEAST = 0.5;
/** A record that the earlier rules did not have may be one that they missed. */
const WEIGHT_OF_EXTRA = 0.5;

const nodesIn = ({ values }: FormerRecord): number[] => [...values.values()].flatMap(({ nodes }) => nodes);

/** A candidate for a record: its range, and the nodes that show which former record it is. */
type Candidate = Omit<Row, 'former' | 'tracer'> & { nodes: readonly number[] };

function pairUp(witnesses: readonly Witness[], list: BoundList, candidatesOn: (page: Witness) => Candidate[]): Pairing {
  let [known, extra] = [0, 0];
  const rows = witnesses.flatMap((page) => {
    const records = page.former.get(list.set) ?? [];
    const owners = new Map(records.flatMap((record) => nodesIn(record).map((node) => [node, record])));
    const candidates = candidatesOn(page);
    const partners = groupBy(candidates, ({ nodes }) => commonest(nodes.flatMap((node) => owners.get(node) ?? [])));
    const own = [...partners].flatMap(([record, [first]]): Row[] =>
      record && first ? [{ tracer: page.tracer, range: first.range, fields: first.fields, former: record.values }] : [],
    );
    known += records.length;
    extra += candidates.length - own.length;
    return own;
  });
  return { list, rows, agreement: rows.length / (known + WEIGHT_OF_EXTRA * extra) };
}

function inBlocks({ fields, tracer }: Witness, blocks: readonly string[]): Candidate[] {
  const records = [...byRecord(fields.filter(({ record }) => record && blocks.includes(record.block))).values()];
  const nodes = records.map((own) => own.flatMap(nodesOf));
  return rangesOf(tracer.tree, nodes).map((range, at) => {
    return { range, nodes: nodes[at] ?? [], fields: keyedFields(records[at] ?? []) };
  });
}

/** The blocks that have most of their records in a former set, the fullest first. */
function blocksOf(witnesses: readonly Witness[], set: string, free: readonly string[]): string[] {
  const shares = free.map((block) => {
    const { rows } = pairUp(witnesses, { set, blocks: [block] }, (page) => inBlocks(page, [block]));
    return { block, paired: rows.length, all: sum(witnesses, (page) => inBlocks(page, [block]).length) };
  });
  return shares
    .filter(({ paired, all }) => paired > 0 && paired >= (LEAST / 2) * all)
    .sort((a, b) => b.paired - a.paired)
    .map(({ block }) => block);
}

/** The markup of the elements that set each former record apart from its neighbours, or else that hold it. */
function openersOf(witnesses: readonly Witness[], set: string): number[] {
  const [apart, holding]: [number[], number[]] = [[], []];
  for (const { tracer, former } of witnesses) {
    const records = (former.get(set) ?? []).map((record) => nodesIn(record).sort((a, b) => a - b));
    records
      .filter(({ length }) => length > 0)
      .forEach(([first = 0, ...rest], at, all) => {
        const neighbour = (all[at - 1] ?? all[at + 1])?.[0];
        if (neighbour !== undefined) apart.push(tracer.keyOf('markup', apartFrom(tracer.tree, first, neighbour)));
        else holding.push(tracer.keyOf('markup', commonAncestor(tracer.tree, first, rest.at(-1) ?? first)));
      });
  }
  const usual = [...tally(apart)].flatMap(([key, count]) => (count > 1 ? key : []));
  return usual.length > 0 ? usual : unique(holding);
}

function fromOpeners({ tracer }: Witness, openers: readonly number[]): Candidate[] {
  return tracer.nodesWith('markup', openers).map((from, at, all) => {
    const nodes = tracer.textsUnder([from]).map(({ node }) => node);
    return { range: [from, all[at + 1] ?? sizeOf(tracer.tree)], nodes, fields: new Map() };
  });
}

/** `free` are the blocks that no other set has taken. */
export function pairRecords(witnesses: readonly Witness[], set: string, free: readonly string[]): Pairing | undefined {
  const plain = witnesses.every(({ former }) => (former.get(set) ?? []).every(({ section }) => !section)) || undefined;
  const withBlocks = (blocks: string[]): Pairing =>
    pairUp(witnesses, { set, blocks, plain }, (page) => inBlocks(page, blocks));
  let best = withBlocks([]);
  for (const block of blocksOf(witnesses, set, free)) {
    const wider = withBlocks(unique([...best.list.blocks, block]));
    if (wider.agreement > best.agreement) best = wider;
  }
  if (best.agreement < GOOD) {
    const openers = openersOf(witnesses, set);
    const traced = pairUp(witnesses, { set, blocks: [], openers, plain }, (page) => fromOpeners(page, openers));
    if (traced.agreement > best.agreement) best = traced;
  }
  return best.agreement >= LEAST ? best : undefined;
}
