/** A download that was cut short, an error page or a "session expired" page never takes the place of a good capture. */

import { commonest, groupBy, share } from '../base/collections.ts';
import { CUT_SHORT } from '../html/trim-cut.ts';
import type { StoredPage } from './stored-pages.ts';
import { sortOf, type PageValues, type ValueReader } from './page-values.ts';

/** A page that keeps no more than this share of the earlier one's columns, or of their texts, is not that page. */
const REMNANT = 0.25;
/** Under another title it may keep this share, since a notice has the site's frame with its dates and counters. */
const FRAME = 0.6;
/** A notice has fewer columns than this. A page in a new layout has more, and at least half as many as before. */
const COLUMNS_OF_A_PAGE = 5;
/** One text in the place of this many different values, and of nearly all, says that they are withheld. */
const [MASKED_VALUES, MASKED_SHARE] = [3, 0.75];

export const isCut = ({ remark }: StoredPage): boolean => remark === CUT_SHORT;

function isMasked(later: PageValues, earlier: PageValues): boolean {
  const mask = commonest(later.own.filter((digest) => digest !== undefined && digest < 0));
  const hidden = earlier.own.filter((digest, at) => digest !== mask && mask !== undefined && later.own[at] === mask);
  const filled = earlier.own.filter((digest) => digest !== undefined);
  return new Set(hidden).size >= MASKED_VALUES && hidden.length >= MASKED_SHARE * filled.length;
}

/** This much shows, without reading its records again, that a page has kept its data. */
function isComplete(later: PageValues, earlier: PageValues): boolean {
  const filled = [...earlier.own.keys()].filter((at) => earlier.own[at] !== undefined);
  const hasColumns = filled.length === 0 || share(filled, (at) => later.own[at] !== undefined) > FRAME;
  return hasColumns && (earlier.listed.length === 0 || later.listed.length > 0);
}

/** Whether `later` is a failed attempt at the page that `earlier` holds. */
export async function isSpoilt(later: StoredPage, earlier: StoredPage, values: ValueReader): Promise<boolean> {
  if (later.content === earlier.content || earlier.failure !== null) return false;
  if (later.failure !== null) return true;
  if (isCut(later)) return earlier.kind !== null && (!isCut(earlier) || later.size < earlier.size);
  if (later.kind === earlier.kind) {
    await values.load([later, earlier]);
    if (isMasked(values.of(later), values.of(earlier))) return true;
    if (isComplete(values.of(later), values.of(earlier))) return false;
  }
  const [was, is] = [await values.inFull(earlier), await values.inFull(later)];
  if (was.length === 0) return earlier.kind !== null && later.kind === null;
  const [columns, texts] = [new Set(is.map(({ column }) => column)), new Set(is.map(({ text }) => text))];
  const before = [...groupBy(was, ({ column }) => column)];
  const kept = share(before, ([column, own]) => columns.has(column) || own.some(({ text }) => texts.has(text)));
  const retitled = later.subject !== earlier.subject;
  const isRich = columns.size >= Math.max(COLUMNS_OF_A_PAGE, before.length / 2);
  if (isRich && (!retitled || (later.kind !== earlier.kind && values.isOriginal(later.kind)))) return false;
  const said = new Set(was.map(({ text }) => text));
  const saysNoMore = is.every(({ text }) => said.has(text) || sortOf(text) === 'amount');
  return kept <= (retitled && saysNoMore && later.kind === earlier.kind ? FRAME : REMNANT);
}
