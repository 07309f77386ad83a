export { zoneOfRole, zoneOfToken, type Zone } from '../html/furniture.ts';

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
