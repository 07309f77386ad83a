/** A flat tree on its way between threads: each signature and step is written once, and nodes have their numbers. */

import { getOrInsert } from '../base/collections.ts';
import type { FlatTree } from './flat-tree.ts';
import { signatureFor } from './signature.ts';

interface Numbered {
  texts: string[];
  numbers: Int32Array;
}

export type PackedTree = Omit<FlatTree, 'signatures' | 'steps'> & { signatures: Numbered; steps: Numbered };

function numbered<Item>(items: readonly Item[], write: (item: Item) => string): Numbered {
  const known = new Map<Item, number>();
  const numbers = new Int32Array(items.length);
  items.forEach((item, at) => (numbers[at] = getOrInsert(known, item, () => known.size)));
  return { texts: [...known.keys()].map(write), numbers };
}

function listed<Item>({ texts, numbers }: Numbered, read: (text: string) => Item): Item[] {
  const known = texts.map(read);
  const items = new Array<Item>(numbers.length);
  for (let at = 0; at < numbers.length; at++) items[at] = known[numbers[at] as number] as Item;
  return items;
}

export function packTree(tree: FlatTree): PackedTree {
  return {
    ...tree,
    signatures: numbered(tree.signatures, ({ written }) => written),
    steps: numbered(tree.steps, String),
  };
}

export function unpackTree(packed: PackedTree): FlatTree {
  // Written out in the order that the builder has, so that all trees have one shape and the code that reads them stays fast.
  const { text, parent, end, textStart, textEnd, hash, flags, standIns, links, images, inFull, spans } = packed;
  const [signatures, steps] = [listed(packed.signatures, signatureFor), listed(packed.steps, String)];
  return {
    text,
    signatures,
    parent,
    end,
    textStart,
    textEnd,
    hash,
    flags,
    steps,
    standIns,
    links,
    images,
    inFull,
    spans,
  };
}
