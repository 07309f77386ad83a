/** The task behind a click on a page: which column the text is in, or what column it would make. */

import { pathOf, textOf } from '../html/flat-tree.ts';
import { allElements } from '../html/parse-html.ts';
import { xpathFinder } from '../html/xpath.ts';
import { pickSlot, textAt, type Picked } from '../extract/text/pick-slot.ts';
import type { Value } from '../model/records.ts';
import { load, type StoredHtml } from './task-inputs.ts';

export interface Click {
  /** The number that the preview gives the element. */
  element: number;
  /** The piece of text that was clicked, and how far into it. */
  text: string;
  offset: number;
}

export interface PickTask extends Click {
  /** The clicked page first. */
  pages: StoredHtml[];
  /** Those that are stored for it, each with its path from the root. */
  values: Pick<Value, 'column' | 'path' | 'text'>[];
}

export interface PickResult {
  /** The column that has this very text, if any has. */
  column: string | undefined;
  picked: Picked | undefined;
}

export function pick({ pages: stored, values, element, text, offset }: PickTask): PickResult {
  const { shown, page } = load(stored[0] as StoredHtml);
  const clicked = allElements(shown.document)[element];
  const path = clicked && xpathFinder()(clicked);
  const node = path === undefined ? undefined : textAt(page.tree, path, text, offset);
  if (node === undefined) return { column: undefined, picked: undefined };

  const place = `${pathOf(page.tree, node)}/`;
  const holders = values.filter(
    (value) => place.startsWith(`${value.path}/`) && value.text.includes(textOf(page.tree, node)),
  );
  const [own] = holders.sort((a, b) => b.path.length - a.path.length || a.text.length - b.text.length);
  const picked = pickSlot([page, ...stored.slice(1).map((html) => load(html).page)], node);
  // A line of a longer value can have a column of its own.
  const isPart = own !== undefined && (picked?.values[0]?.length ?? Infinity) < own.text.length / 2;
  return { column: isPart ? undefined : own?.column, picked };
}
