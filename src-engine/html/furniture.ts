/** The parts of a page that its markup calls furniture, by HTML's own elements and roles and the web's usual words. */

import { remembering } from '../base/remember.ts';
import { parentOf, signatureOf, type FlatTree, type Signature } from './flat-tree.ts';
import { wordsOf } from './fold-text.ts';

export const ZONES = ['navigation', 'footer', 'advert', 'suggestions', 'dialog', 'notes'] as const;

export type Zone = (typeof ZONES)[number];

const BY_ROLE: Record<string, Zone> = {
  nav: 'navigation',
  navigation: 'navigation',
  menubar: 'navigation',
  search: 'navigation',
  contentinfo: 'footer',
  dialog: 'dialog',
  alertdialog: 'dialog',
};

const BY_WORD: [Zone, RegExp][] = [
  [
    'navigation',
    /\b(\w{0,6}nav|nav(bar|box|igation|links?)|\w{0,4}menu|(bread)?crumbs?|site ?map ?path|pagination|pager|toolbar|toc)\b/,
  ],
  ['navigation', /\b(share|sharing|social)\b/],
  ['footer', /^((site|page|global|main) ?)?(footer|copyright)( ?(wrap|wrapper|container|inner|links))?$/],
  ['advert', /\b(ads?|advert\w*|adsense|sponsor(ed|s)|promos?|newsletter)\b/],
  [
    'suggestions',
    /\b(related|recommend(ed|ations?)|similar|up ?sells?|cross ?sells?|best ?sellers|also|trending|popular)\b/,
  ],
  ['notes', /^(foot ?notes|end ?notes|references|ref ?list)\b/],
  ['dialog', /\b(modal|pop ?up|popover|lightbox|cookies?|consent)\b/],
];

export function zoneOfRole(tagOrRole: string): Zone | undefined {
  return Object.hasOwn(BY_ROLE, tagOrRole) ? BY_ROLE[tagOrRole] : undefined;
}

export const zoneOfToken = remembering((token): Zone | undefined => {
  const words = wordsOf(token);
  // `has-menu` and `no-ads` describe what is around an element.
  return /^(has|no|with|without) /.test(words) ? undefined : BY_WORD.find(([, pattern]) => pattern.test(words))?.[0];
});

function isCalledFurniture({ tokens }: Signature): boolean {
  return tokens.some((token) => {
    const [sign, name] = [token[0], token.slice(1)];
    return sign === ':' ? zoneOfRole(name) : (sign === '.' || sign === '#') && zoneOfToken(name);
  });
}

/** What one page says of itself, where no siblings are at hand. A class is not believed if it is on most of the text. */
export function isInFurniture(tree: FlatTree, node: number): boolean {
  for (let at = node; at > 0; at = parentOf(tree, at)) {
    const signature = signatureOf(tree, at);
    const length = (tree.textEnd[at] as number) - (tree.textStart[at] as number);
    if (signature.tag === 'nav' || signature.tag === 'footer') return true;
    if (2 * length <= tree.text.length && isCalledFurniture(signature)) return true;
  }
  return false;
}

/** The footer of an article or a card holds its author and its date. */
function closesPage(tree: FlatTree, footer: number): boolean {
  for (let at = parentOf(tree, footer); at > 0; at = parentOf(tree, at))
    if (/^(article|li|blockquote|figure|main)$/.test(signatureOf(tree, at).tag)) return false;
  return true;
}

/** The nearest element around a node that is called furniture. It is evidence and a reason to give, and never a veto. */
export function furnitureAround(
  tree: FlatTree,
  node: number,
): { part: Zone; node: number; byTag: boolean } | undefined {
  for (let at = node; at > 0 && signatureOf(tree, at).tag !== 'body'; at = parentOf(tree, at)) {
    const { tag, role, tokens } = signatureOf(tree, at);
    const byTag = tag === 'footer' && closesPage(tree, at) ? tag : (zoneOfRole(tag) ?? zoneOfRole(role));
    const part = byTag ?? tokens.map((token) => (/^[.#]/.test(token) ? zoneOfToken(token) : undefined)).find(Boolean);
    if (part) return { part, node: at, byTag: byTag !== undefined };
  }
  return undefined;
}
