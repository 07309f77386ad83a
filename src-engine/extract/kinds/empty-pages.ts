/** Pages that hold no data: those that report an error, and those that wait for scripts to fill them. */

import { CLICKABLE, has, HEADING, HIDDEN, isText, parentOf, sizeOf, STAND_IN, tagOf } from '../../html/flat-tree.ts';
import { textOf, type FlatTree } from '../../html/flat-tree.ts';
import { isInFurniture } from '../../html/furniture.ts';

const ERROR =
  /^(error )?(40[0-9]|410|50[0-4])\b|\bnot found\b|^error\b|\b(server|an) error\b|access denied|^forbidden|no longer available/im;
/** A heading, an apology and some advice. A page that says more has data, whatever its title. */
const TEXTS_OF_AN_ERROR = 8;
/** "Loading…", or a plea to allow scripts. */
const TEXTS_OF_A_SHELL = 3;

/** The texts outside the page's furniture, without those that have a flag of `passed`. Nothing if there are over `most`. */
function fewTexts(tree: FlatTree, most: number, passed: number): number[] | undefined {
  const texts: number[] = [];
  for (let node = 0; node < sizeOf(tree); node++) {
    if (!isText(tree, node) || has(tree, node, passed) || isInFurniture(tree, node)) continue;
    if (texts.push(node) > most) return undefined;
  }
  return texts;
}

/** It says little, has no labelled facts, and says that something went wrong. */
export function isErrorPage(tree: FlatTree, title: string): boolean {
  const texts = fewTexts(tree, TEXTS_OF_AN_ERROR, STAND_IN | CLICKABLE | HIDDEN);
  if (!texts) return false;
  const tags = texts.map((node) => tagOf(tree, parentOf(tree, node)));
  const labels = texts.filter((node, at) => tags[at] === 'dt' || textOf(tree, node).endsWith(':'));
  const heading = texts.find((node) => has(tree, node, HEADING));
  const said = heading === undefined ? title : `${title}\n${textOf(tree, heading)}`;
  return labels.length < 2 && !tags.includes('th') && ERROR.test(said);
}

export function hasHardlyAnyText(tree: FlatTree): boolean {
  return fewTexts(tree, TEXTS_OF_A_SHELL, STAND_IN) !== undefined;
}
