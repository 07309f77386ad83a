/** Finds the labels that stand under one heading on some pages, and under its neighbour on the others. */

import { groupBy, maxBy, share, uniqueBy } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import { PAGE_SET, type Label, type PageKind } from '../../model/model.ts';

/** Two columns that never meet on fewer pages than this may do so by chance, and so may two that few pages fill. */
const [LEAST_PAGES, LEAST_PRESENCE] = [4, 0.75];

const headingOf = ({ outer, path }: Label): string => [...outer, ...path.slice(0, -1)].map(foldText).join('\n');

/** `pages` are the labels that each page of a kind has. */
export function findMovedLabels(pages: readonly Label[][]): PageKind['moved'] {
  const own = pages.map((labels) =>
    labels.filter(({ set, role, doubt, aside }) => set === PAGE_SET && role === 'field' && !doubt && !aside),
  );
  const headings = own.map((labels) => new Set(labels.map(headingOf)));
  const found = own.flatMap((labels, page) => labels.map((label) => ({ label, page })));
  const moved = [...groupBy(found, ({ label }) => foldText(label.path.at(-1) ?? '')).values()].flatMap((same) => {
    const places = [...groupBy(same, ({ label }) => label.column).values()];
    const labels = uniqueBy(same, ({ label }) => label.column).map(({ label }) => label);
    const apart = uniqueBy(same, ({ page }) => page).length === same.length;
    // Under a heading that takes the other's place, such as "Home" for "Away", it would mean something else.
    const neighbours = share(same, ({ page }) => labels.every((label) => headings[page]?.has(headingOf(label)))) === 1;
    if (
      places.length < 2 ||
      !apart ||
      !neighbours ||
      same.length < Math.max(LEAST_PAGES, LEAST_PRESENCE * pages.length)
    )
      return [];
    const into = maxBy(places, ({ length }) => length)?.[0]?.label.column ?? '';
    return labels.flatMap(({ column }) => (column === into ? [] : { from: column, into }));
  });
  return moved.length > 0 ? moved : undefined;
}
