/** A wrapper for one text that a person has pointed at, whatever else reads it. */

import { unique } from '../base/collections.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { scopeOf } from '../template/scope.ts';
import { learnCuts } from './learn-cuts.ts';
import { namesFor } from './names.ts';
import { copyOf, emptyCuts, piecesOf, type Cuts, type Piece } from './pieces.ts';
import { findProspects } from './prospects.ts';
import { splitInOrder } from './splits.ts';
import { alignSample } from './study.ts';
import { markOf, type Aligned } from './texts.ts';
import type { PickRules } from './wrapper.ts';

export interface Picked {
  rules: PickRules;
  /** The best first. */
  names: string[];
  /** For each page, or nothing where it has none. */
  values: (string | undefined)[];
}

/** Splits the piece of the first page that `isIt` picks out, if it has several lines. */
function withLinesApart(scopes: readonly Aligned[], cuts: Cuts, isIt: (piece: Piece) => boolean): Cuts {
  const pieces = scopes.flatMap((scope) =>
    piecesOf(copyOf(scope), cuts).map((piece) => ({ ...piece, tree: scope.tree })),
  );
  const own = pieces.find((piece) => piece.tree === scopes[0]?.tree && isIt(piece));
  const split = own?.text.includes('\n') ? splitInOrder(pieces.filter(({ key }) => key === own.key)) : undefined;
  return own && split ? { ...cuts, splits: [...cuts.splits, [own.key, split]] } : cuts;
}

/** The first tree is the one that the node is in. */
export function learnPick(trees: readonly FlatTree[], node: number): Picked | undefined {
  const {
    template,
    own: steady,
    scopes,
  } = alignSample(
    trees.map((tree) => scopeOf(tree)),
    { withFixed: false },
  );
  const meant = scopes[0]?.texts.find((text) => text.node === node);
  if (!meant) return undefined;
  // Text that every sibling has is a value all the same, if a person says so.
  const own = {
    ...steady,
    inSlots: steady.inSlots.filter((mark) => mark !== markOf(meant)),
    anywhere: steady.anywhere.filter((hash) => hash !== meant.hash),
  };
  for (const text of scopes.flatMap(({ texts }) => texts)) if (markOf(text) === markOf(meant)) text.own = false;
  const isIt = ({ texts }: Piece): boolean => texts.some((text) => text.node === meant.node);
  const labelled = learnCuts(scopes.map(copyOf));
  const plain = learnCuts(scopes.map(copyOf), emptyCuts({ known: [], open: [], closed: labelled.labels.closed }));
  const hasLabel = piecesOf(copyOf(scopes[0] as Aligned), labelled).find(isIt)?.label !== undefined;
  const unlabelled = hasLabel ? withLinesApart(scopes, plain, isIt) : plain;
  const lengthWith = (cuts: Cuts): number =>
    piecesOf(copyOf(scopes[0] as Aligned), cuts).find(isIt)?.text.length ?? Infinity;
  // A line of a labelled value can have a column of its own.
  const cuts = lengthWith(unlabelled) < lengthWith(labelled) ? unlabelled : labelled;
  const sightings = scopes.flatMap((scope, page) => piecesOf(scope, cuts).map((piece) => ({ page, scope, piece })));
  const prospect = findProspects(sightings, scopes.length).find((one) =>
    one.sightings.some(({ page, piece }) => page === 0 && isIt(piece)),
  );
  if (!prospect) return undefined;
  const { keys, settings, sightings: found } = prospect;
  const label = found[0]?.piece.labels.at(-1);
  return {
    rules: { source: 'slot', wrapper: { template, own, cuts, columns: [{ keys, settings }], asideDresses: [] } },
    names: label === undefined ? unique(namesFor(found).map(({ name }) => name)) : [label],
    values: scopes.map((_, at) => found.find(({ page }) => page === at)?.piece.text),
  };
}

export function withName({ wrapper }: PickRules, name: string): PickRules {
  return { source: 'slot', wrapper: { ...wrapper, columns: wrapper.columns.map((column) => ({ ...column, name })) } };
}
