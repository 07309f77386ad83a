/** From a text that a person has pointed at on one page, to the rules that find its like on the page's siblings. */

import { learnPick, type Picked } from '../../roles/learn-pick.ts';
import type { Page } from '../page.ts';

/** `node` is a text of the first page. The column of the rules has no name yet. */
export function pickSlot(pages: readonly Page[], node: number): Picked | undefined {
  return learnPick(pages.map(({ tree }) => tree), node);
}
