/** The tree must be the one that parse5's own tokenizer gives. */

import { parse } from 'parse5';
import { parseHtml } from '../../dist/src-engine/html/parse-html.js';
import { PIECES } from '../../test/html/markup-pieces.js';
import { boatPage } from '../site.js';
import { damage, oneOf } from './damage.js';

const asText = (tree) => JSON.stringify(tree, (key, value) => (key === 'parentNode' ? undefined : value));

export const tokenizer = () => ({
  make(random) {
    const soup = () => Array.from({ length: random(60) }, () => oneOf(PIECES, random)).join('');
    // Decoded bytes never hold half of a character.
    return { input: damage(random(4) ? soup() : boatPage(random(1000)), PIECES, random).toWellFormed() };
  },
  check({ input }) {
    let tree;
    try {
      tree = parseHtml(input);
    } catch (error) {
      if (error.code === 'over-limit') return;
      throw error;
    }
    if (asText(tree) !== asText(parse(input, { scriptingEnabled: false }))) throw new Error('The trees differ.');
  },
});
