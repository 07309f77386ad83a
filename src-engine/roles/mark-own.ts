/** Marks the texts of a page or a record that are its template's own, and leaves out its help texts. */

import { setOf } from '../base/known-sets.ts';
import { childrenOf, CLICKABLE, commonAncestor, has, parentOf, signatureOf } from '../html/flat-tree.ts';
import { valueType } from '../values/value-type.ts';
import { endsInColon, inlineHolderOf, markOf, textsUnder, type Aligned, type OwnTexts, type Text } from './texts.ts';

/** The first of several rows names their columns, if every page has its words. Its slots are those of the values. */
function markHeaders(scope: Aligned, isKnown: (text: Text) => boolean): void {
  const { tree, texts } = scope;
  const isWord = (text: Text): boolean =>
    isKnown(text) && !has(tree, text.node, CLICKABLE) && !/^\W*\d/.test(text.text);
  texts.forEach((text, at) => {
    const next = texts[at + 1];
    if (text.own || !next || !isWord(text) || !isWord(next)) return;
    const row = commonAncestor(tree, text.node, next.node);
    if (row <= scope.node || (texts[at - 1]?.node ?? 0) > parentOf(tree, row)) return;
    const [words, [, below]] = [textsUnder(scope, row), childrenOf(tree, parentOf(tree, row))];
    const heads = below !== undefined && words.every(isWord) && !textsUnder(scope, below).every(isKnown);
    if (heads) for (const word of words) word.own = true;
  });
}

/** A town that every page has is still a line of the address. */
function unmarkAddresses({ tree, texts }: Aligned): void {
  texts.forEach((text, at) => {
    const above = texts[at - 1];
    if (!text.own || !above || above.own || above.line === text.line || endsInColon(text)) return;
    if (parentOf(tree, text.node) === parentOf(tree, above.node) && valueType(above.text) === 'Address')
      text.own = false;
  });
}

export function markOwn(scope: Aligned, { inSlots, anywhere, help }: OwnTexts): void {
  const { tree, fit } = scope;
  const isHelp = (text: Text): boolean => setOf(help).has(signatureOf(tree, inlineHolderOf(tree, text) ?? 0).name);
  const isKnown = ({ hash }: Text): boolean => setOf(anywhere).has(hash);
  if (help.length > 0) scope.texts = scope.texts.filter((text) => !isHelp(text));
  for (const text of scope.texts) text.own ||= setOf(inSlots).has(markOf(text));
  // One such text may be a value that a menu has too. Several are the template's, in other markup.
  for (const node of fit.unknown) {
    const within = textsUnder(scope, node);
    const known = within.filter(isKnown);
    if (known.length > 1 && 2 * known.length >= within.length) for (const text of known) text.own = true;
  }
  markHeaders(scope, isKnown);
  unmarkAddresses(scope);
}
