/** Takes the unfinished value off a page that was cut short: `126` may be the start of `126370`. */

/** The remark on such a page. */
export const CUT_SHORT = 'the download was cut short, so the value at the cut and all after it are missing';

const BLOCK_TAG =
  /<(\/?)(t[dhr]|table|t(?:head|body|foot)|caption|d[dtl]|li|[uo]l|p|div|h[1-6]|section|article|main|header|footer|form|pre|blockquote|body|head|title|script|style)(?=[\s/>])[^<>]*>/gi;
const LABELLED_LINE = /<br\s*\/?>\s*(?:<(?:b|strong)>|\p{L}[^<:]{0,40}:\s)/giu;
/** A cell with more markup than this, or with a heading in it, lays out a page and is no single value. */
const LONGEST_CELL = 2000;
/** A block's start is looked for this far back. */
const LONGEST_BLOCK = 2 ** 20;

export function trimCut(html: string): string {
  const from = Math.max(0, html.length - LONGEST_BLOCK);
  let [block, cell]: [number, number | undefined] = [from, undefined];
  for (const { 0: tag, 1: closes, 2: name = '', index } of html.slice(from).matchAll(BLOCK_TAG)) {
    block = from + index + tag.length;
    if (/^(t[dh]|d[dt])$/i.test(name)) cell = closes ? undefined : block;
    else if (/^(tr|table|dl|h[1-6])$/i.test(name)) cell = undefined;
  }
  const start = cell !== undefined && html.length - cell <= LONGEST_CELL ? cell : block;
  // A line with a label of its own is no part of the value above it.
  const lines = [...html.slice(start).matchAll(LABELLED_LINE)];
  return html.slice(0, start + (lines.at(-1)?.index ?? 0));
}
