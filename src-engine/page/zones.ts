/** The parts of a page that its markup calls furniture, by HTML's own elements and roles and the web's usual words. */

import { remembering } from '../base/remember.ts';
import { wordsOf } from '../html/fold-text.ts';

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

/** Headings over what the site would like its reader to look at next. */
export const SUGGESTING = new RegExp(
  String.raw`\b(${[
    'also (like|bought|viewed|enjoy|consider|available)|see also|bought together|(customers|people|readers) who',
    'after viewing|related|similar|recommend(ed|ations)|more (from|like|by|in|to)|most (read|popular|viewed)',
    "popular|trending|best ?sell\\w+|recently viewed|you (may|might)|you'd like|other products|competitors",
    'sponsored|nearby|up next|read next',
  ].join('|')})\b`,
  'i',
);

export function zoneOfRole(tagOrRole: string): Zone | undefined {
  return Object.hasOwn(BY_ROLE, tagOrRole) ? BY_ROLE[tagOrRole] : undefined;
}

export const zoneOfToken = remembering((token): Zone | undefined => {
  const words = wordsOf(token);
  // `has-menu` and `no-ads` describe what is around an element.
  return /^(has|no|with|without) /.test(words) ? undefined : BY_WORD.find(([, pattern]) => pattern.test(words))?.[0];
});
