/** Finds the text that a trace leads to. */

import { crc32 } from 'node:zlib';
import { getOrInsert, groupBy } from '../../base/collections.ts';
import { endOf, has, hashOf, isText, MUTE, parentOf, signatureOf, sizeOf } from '../../html/flat-tree.ts';
import { STAND_IN, TEXT, type FlatTree } from '../../html/flat-tree.ts';
import type { Cut, Trace, TracedBy } from '../../model/binding.ts';
import { indexAt, isNamed, joinTexts, textsIn, type Text } from '../../roles/texts.ts';
import { scopeOf } from '../../template/scope.ts';
import { mix } from '../kinds/marks.ts';
import type { Range } from './keyed-fields.ts';

export interface Traced {
  text: string;
  nodes: number[];
}

/** Their classes say which page this is, and nothing of a value's place. */
const ROOTS = new Set(['html', 'body']);

/** A node's markup is the tags from the nearest element above it that has a name, with that name. */
function findKeys(tree: FlatTree): Record<TracedBy, Int32Array> {
  const make = (): Int32Array => new Int32Array(sizeOf(tree));
  const [markup, position, lead, names, steps, texts] = [make(), make(), make(), make(), make(), make()];
  let before = 0;
  for (let node = 1; node < sizeOf(tree); node++) {
    const [{ tag, hash }, parent] = [signatureOf(tree, node), parentOf(tree, node)];
    if (ROOTS.has(tag)) continue;
    const named = isNamed(tree, node);
    markup[node] = mix((named ? names : markup)[parent] as number, named ? hash : crc32(tag));
    // Two names tell a price in a sidebar from the page's own.
    names[node] = named ? hash : (names[parent] as number);
    const step = tag === TEXT ? (texts[parent] = (texts[parent] as number) + 1) : crc32(tree.steps[node] ?? '');
    position[node] = mix(mix(markup[node] as number, steps[parent] as number), step);
    steps[node] = named ? 0 : mix(steps[parent] as number, step);
    lead[node] = mix(markup[node] as number, before);
    if (isText(tree, node) && !has(tree, node, STAND_IN) && isMoreThanASign(tree, node)) before = hashOf(tree, node);
  }
  return { markup, position, lead };
}

const isMoreThanASign = ({ textStart, textEnd }: FlatTree, node: number): boolean =>
  (textEnd[node] as number) - (textStart[node] as number) > 2;

export function cutOut(text: string, { opener, count, closer }: Cut): string {
  const parts = opener === '' ? [text] : text.split(opener);
  const rest = parts.slice(opener === '' ? 0 : count).join(opener);
  return (closer === '' ? rest : (rest.split(closer)[0] ?? '')).trim();
}

/** One page, indexed for its traces. */
export class Tracer {
  readonly texts: Text[];
  private readonly keys: Record<TracedBy, Int32Array>;
  private readonly indexes = new Map<TracedBy, Map<number, number[]>>();

  constructor(
    readonly tree: FlatTree,
    private readonly subject: string,
  ) {
    this.texts = textsIn(scopeOf(tree));
    this.keys = findKeys(tree);
  }

  keyOf(by: TracedBy, node: number): number {
    return this.keys[by][node] as number;
  }

  /** In the order of the page. */
  nodesWith(by: TracedBy, keys: readonly number[], [from, to]: Range = [0, Infinity]): number[] {
    const index = getOrInsert(this.indexes, by, () => groupBy(this.keys[by].keys(), (node) => this.keyOf(by, node)));
    const isWanted = (node: number): boolean => from <= node && node < to && !has(this.tree, node, MUTE);
    return keys.flatMap((key) => index.get(key)?.filter(isWanted) ?? []).sort((a, b) => a - b);
  }

  /** The words for pictures count only where there are no others. */
  textsUnder(nodes: readonly number[]): Text[] {
    const { texts, tree } = this;
    const all = [
      ...new Set(nodes.flatMap((node) => texts.slice(indexAt(texts, node), indexAt(texts, endOf(tree, node))))),
    ];
    const written = all.filter(({ node }) => !has(tree, node, STAND_IN));
    return written.length > 0 ? written : all;
  }

  follow({ by, keys, first, cut }: Trace, range: Range): Traced {
    if (by === 'subject') return { text: this.subject, nodes: [] };
    const texts = this.textsUnder(this.nodesWith(by, keys, range).slice(0, first ? 1 : undefined));
    const whole = joinTexts(texts);
    if (!cut) return { text: whole, nodes: texts.map(({ node }) => node) };
    const text = cutOut(whole, cut);
    const own = texts.filter((one) => text.includes(one.text) || one.text.includes(text));
    return { text, nodes: (own.length > 0 ? own : texts).map(({ node }) => node) };
  }
}
