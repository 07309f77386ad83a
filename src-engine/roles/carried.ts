/** A list may print a group's heading inside the first record of the group, and leave it out of the others. */

import { groupBy, share, unique } from '../base/collections.ts';
import { BOLD, has, parentOf } from '../html/flat-tree.ts';
import type { TextColumn } from './columns.ts';
import { dressOf } from './label-candidates.ts';
import type { StudiedList } from './study.ts';

/** A heading that nearly all records have is a field that some lack. */
const MOST_PRESENCE = 0.9;

/** It is bold and opens its records, each page's first record has it, and it changes each time that it is given. */
export function isCarried(
  { lists }: StudiedList,
  { prospect: { sightings }, presence, labelled }: TextColumn,
): boolean {
  const opens = sightings.every(
    ({ scope, piece }) => scope.texts[0]?.node === piece.at && has(scope.tree, piece.at, BOLD),
  );
  if (labelled > 0 || presence > MOST_PRESENCE || !opens) return false;
  const byPage = [...groupBy(sightings, ({ page }) => page).values()];
  const starts = lists.map(({ page, records: [first] }) =>
    page.texts.find(({ node }) => node >= (first?.children[0] ?? 0)),
  );
  const { tree, texts } = sightings[0]?.scope ?? {};
  const dress = tree && texts?.[0] && dressOf(tree, parentOf(tree, texts[0].node));
  return (
    lists.every(({ page }, at) => dressOf(page.tree, parentOf(page.tree, starts[at]?.node ?? 1)) === dress) &&
    share(byPage, (same) => same.length > 1 && unique(same.map(({ piece }) => piece.text)).length === same.length) > 0.5
  );
}
