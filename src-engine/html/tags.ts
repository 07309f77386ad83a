/** What a browser makes of an element by its tag. */

import type { Appearance } from './style/appearance.ts';

export const BLOCKS = new Set(
  (
    'address article aside blockquote center dd details div dl dt fieldset figcaption figure footer form frame h1 h2 h3 h4 ' +
    'h5 h6 header hr iframe legend li main nav ol p pre section summary ul'
  ).split(' '),
);
export const TABLE_PARTS = new Set(['table', 'caption', 'tr', 'td', 'th']);
export const BOLD = new Set(['b', 'strong', 'dt']);
export const STRUCK = new Set(['del', 's', 'strike']);
const HEADINGS = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));

/** 0 for any other element. */
export const headingLevel = (tag: string): number => HEADINGS.get(tag) ?? 0;

/**
 * Whether an element has lines of its own. Items of a list do even when styled to run on, since their separators are
 * drawn by CSS. So does struck text, or an old price and the new one would run together into a third.
 */
export function isBlock(tag: string, appearance: Appearance): boolean {
  if (tag === 'li' || STRUCK.has(tag) || appearance.struck) return true;
  const { display } = appearance;
  if (display === undefined || /^(contents|revert|initial|unset)/.test(display)) return BLOCKS.has(tag);
  return /^(block|flex|grid|flow-root|list-item|table(-row|-caption)?$|none)/.test(display);
}
