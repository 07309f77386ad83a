/** The row above a list that names its columns. Records go by the header of their own page, where that is not the sample's. */

import { commonest } from '../base/collections.ts';
import { childrenOf, parentOf, tagOf } from '../html/flat-tree.ts';
import type { RecordList } from './groups.ts';
import { asName } from './names.ts';
import { indexAt, joinTexts, textsUnder, type Aligned, type Text } from './texts.ts';

/** For each cell of a row. Empty for one whose text is no name. */
export type Header = string[];

function namesOfCells(page: Aligned, cells: readonly number[]): Header {
  return cells.map((cell) => asName(joinTexts(textsUnder(page, cell))) ?? '');
}

/** The cells of the row of words just before the records, or before their parent. `isWording` judges its texts. */
function rowAbove(
  { page, records: [record] }: RecordList,
  isWording: (texts: Text[], cells: number[]) => boolean,
): number[] | undefined {
  if (!record) return undefined;
  const { tree } = page;
  const before = page.texts[indexAt(page.texts, record.children[0] ?? 0) - 1];
  for (let row = before ? parentOf(tree, before.node) : 0; row > 0 && row < record.node; row = parentOf(tree, row)) {
    const cells = childrenOf(tree, row);
    const texts = textsUnder(page, row).filter(({ worded }) => worded);
    if (cells.length !== record.children.length || cells.length < 2) continue;
    const isWords = !texts.some(({ text }) => /\d/.test(text)) && isWording(texts, cells);
    const alike = cells.every(
      (cell, at) => tagOf(tree, cell).replace('th', 'td') === tagOf(tree, record.children[at] as number),
    );
    return isWords && alike && texts.length <= 2 * cells.length ? cells : undefined;
  }
  return undefined;
}

/** The commonest that has only the template's own words. A `lone` page has no siblings to show which those are. */
export function learnHeader(lists: readonly RecordList[], lone: boolean): Header | undefined {
  const headers = lists.flatMap((list) => {
    const first = list.records[0]?.node ?? 0;
    const cells = rowAbove(list, (texts) => texts.every(({ own, node }) => own || (lone && node < first)));
    return cells ? namesOfCells(list.page, cells).join('\n') : [];
  });
  return commonest(headers)?.split('\n');
}

/** Its cells have most of the names of the `usual` header. */
export function isHeaderLike(page: Aligned, cells: readonly number[], usual: Header): boolean {
  const known = new Set(namesOfCells(page, cells).filter((name) => name !== '' && usual.includes(name)));
  return known.size >= Math.max(2, usual.length / 2);
}

/** The header of a page that has the columns in another order, or others among them. */
export function otherHeader(list: RecordList, usual: Header): Header | undefined {
  const cells = rowAbove(list, (_, some) => isHeaderLike(list.page, some, usual));
  const own = cells && namesOfCells(list.page, cells);
  return own?.join('\n') === usual.join('\n') ? undefined : own;
}
