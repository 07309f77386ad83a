/** From a text that a person has pointed at on one page, to the rules that find its like on the page's siblings. */

import { has, nodeAt, parentOf, STAND_IN, textOf, textsOf, type FlatTree } from '../../html/flat-tree.ts';
import { learnPick, type Picked } from '../../roles/learn-pick.ts';
import type { Page } from '../page.ts';

const squeezed = (text: string): string => text.replace(/\s/g, '');

/** The element at a path, or else the nearest around it that the tree has. */
function elementAt(tree: FlatTree, path: string): number {
  return nodeAt(tree, path) ?? elementAt(tree, path.slice(0, path.lastIndexOf('/')));
}

/** The text that was clicked, `offset` characters into a piece of text of the element at `path`. A label means its value. */
export function textAt(tree: FlatTree, path: string, piece: string, offset: number): number | undefined {
  const [element, whole, before] = [elementAt(tree, path), squeezed(piece), squeezed(piece.slice(0, offset)).length];
  const isWorded = (node: number): boolean => !has(tree, node, STAND_IN) && /[\p{L}\p{N}]/u.test(textOf(tree, node));
  const texts = textsOf(tree, element).filter(isWorded);
  const own = texts.filter((node) => parentOf(tree, node) === element && whole.includes(squeezed(textOf(tree, node))));
  const hit = own.find((node) => {
    const text = squeezed(textOf(tree, node));
    const at = whole.lastIndexOf(text, before);
    return at >= 0 && before <= at + text.length;
  });
  const clicked = hit ?? own[0] ?? texts[0];
  if (clicked === undefined) return undefined;
  const later = textsOf(tree, 0).filter((node) => node > clicked);
  const isLabel = /[:：]$/.test(textOf(tree, clicked)) || (later[0] !== undefined && textOf(tree, later[0]) === ':');
  return (isLabel ? later.find(isWorded) : undefined) ?? clicked;
}

/** `node` is a text of the first page. The column of the rules has no name yet. */
export function pickSlot(pages: readonly Page[], node: number): Picked | undefined {
  return learnPick(
    pages.map(({ tree }) => tree),
    node,
  );
}
