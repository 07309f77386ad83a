/** The text that TISP takes a page to show, and how far that agrees with a browser's. */

import {
  AFTER_BREAK,
  AFTER_SPACE,
  has,
  HIDDEN,
  isText,
  sizeOf,
  STAND_IN,
  textOf,
} from '../../dist/src-engine/html/flat-tree.js';

export function shownText(tree) {
  let text = '';
  for (let node = 0; node < sizeOf(tree); node++) {
    if (!isText(tree, node) || has(tree, node, HIDDEN | STAND_IN)) continue;
    text += (has(tree, node, AFTER_BREAK) ? '\n' : has(tree, node, AFTER_SPACE) ? ' ' : '') + textOf(tree, node);
  }
  return text.trim();
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');

/** A style may change the case of a word, and a browser keeps its soft hyphens. */
export const wordsIn = (text) =>
  text
    .replace(/[\u00ad\u200b]/g, '')
    .toUpperCase()
    .match(WORD) ?? [];

/** The words of `some` that `others` lacks, each as often as it does. */
export function surplus(some, others) {
  const counts = new Map();
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) + 1);
  return some.filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word) < 0);
}
