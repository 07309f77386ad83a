/** The task behind a click on a page: which column the text is in, and what example it would be. */

import { holds, linkOf, parentOf, pathOf, textOf, type FlatTree } from '../html/flat-tree.ts';
import { resolveLink } from '../html/resolve-url.ts';
import { allElements } from '../html/parse-html.ts';
import { xpathFinder } from '../html/xpath.ts';
import { pickSlot, textAt } from '../extract/text/pick-slot.ts';
import type { Value } from '../model/records.ts';
import { load, type StoredHtml } from './task-inputs.ts';

export interface Click {
  /** The number that the preview gives the element. */
  element: number;
  /** The piece of text that was clicked, and how far into it. */
  text: string;
  offset: number;
  /** The text that was selected from there on, if any. */
  selected?: string | undefined;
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
  /** The value that was meant, the XPath of its element, and names for it, the best first. */
  value: string;
  at: string;
  names: string[];
  /** The address that the text links to, and that of the nearest picture. */
  link: string | undefined;
  image: string | undefined;
}

/** A picture further up than this is not the text's own. */
const PICTURE_LEVELS = 5;

function pictureNear(tree: FlatTree, node: number): string | undefined {
  for (
    let [at, level] = [parentOf(tree, node), 0];
    at > 0 && level < PICTURE_LEVELS;
    at = parentOf(tree, at), level++
  ) {
    const near = [...tree.images].find(([image]) => holds(tree, at, image));
    if (near) return near[1];
  }
  return undefined;
}

export function pick({ pages: stored, values, element, text, offset, selected }: PickTask): PickResult | undefined {
  const { shown, page } = load(stored[0] as StoredHtml);
  const { tree, base } = page;
  const clicked = allElements(shown.document)[element];
  const path = clicked && xpathFinder()(clicked);
  const node = path === undefined ? undefined : textAt(tree, path, text, offset);
  if (node === undefined) return undefined;

  const at = pathOf(tree, node);
  const holders = values.filter(
    (value) => `${at}/`.startsWith(`${value.path}/`) && value.text.includes(textOf(tree, node)),
  );
  const [own] = holders.sort((a, b) => b.path.length - a.path.length || a.text.length - b.text.length);
  const picked = pickSlot([page, ...stored.slice(1).map((html) => load(html).page)], node);
  const piece = picked?.values[0];
  const value =
    selected ??
    (piece?.includes(textOf(tree, node)) || textOf(tree, node).includes(piece ?? '\0') ? piece : undefined) ??
    textOf(tree, node);
  // A line of a longer value can have a column of its own.
  const isPart =
    own !== undefined && (selected === undefined ? value.length < own.text.length / 2 : selected.trim() !== own.text);
  const [link, image] = [linkOf(tree, node), pictureNear(tree, node)].map(
    (written) => (written && resolveLink(written, base)) || undefined,
  );
  return { column: isPart ? undefined : own?.column, value, at, names: picked?.names ?? [], link, image };
}
