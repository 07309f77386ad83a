/** Elements that repeat on a page, each with the same parts: the rows of a list of results, reviews or offers. */

import { getOrInsert } from '../../base/collections.ts';
import { joinRuns, type Box } from '../../page/flow.ts';
import { foldText, labelText } from '../../html/fold-text.ts';
import type { Wardrobe } from './rules.ts';
import { below } from './slots.ts';
import { View } from './view.ts';

/** The page's elements by their slots. Those that a table has taken are left out. */
export function siblingGroups(view: View, wanted?: ReadonlySet<string>): Map<string, Box[]> {
  const groups = new Map<string, Box[]>();
  const visit = (parent: Box): void => {
    for (const box of parent.children) {
      if (box.to - box.from < 2 && !wanted) continue;
      const slot = below(view.slots.place(parent), view.slots.family(box));
      const free = !view.taken.has(view.at(box.from)) || !view.taken.has(view.at(box.to - 1));
      if (free && (wanted?.has(slot) ?? true)) getOrInsert(groups, slot, () => []).push(box);
      if (!wanted?.has(slot)) visit(box);
    }
  };
  visit(view.root);
  return groups;
}

export function cardView(page: View, card: Box, wardrobe: Wardrobe): View {
  const taken = page.runs.slice(card.from, card.to).filter((run) => page.taken.has(run));
  return new View(page.runs, card, wardrobe, taken);
}

export function textOfBox(view: View, { from, to }: Box): string {
  return joinRuns(view.runs.slice(from, to).filter(({ image }) => !image));
}

export const headerKey = (view: View, card: Box): string => foldText(textOfBox(view, card).slice(0, 200));

/** For each card, the last heading before it that is in no card. */
export function sectionsOf(view: View, cards: readonly Box[]): string[] {
  let section = '';
  return cards.map(({ from }, at) => {
    const gap = view.runs.slice(cards[at - 1]?.to ?? Math.max(0, from - 8), from);
    const last = gap.findLast(({ heading }) => heading > 1);
    return (section = last
      ? labelText(joinRuns(gap.filter(({ line, image }) => line === last.line && !image)))
      : section);
  });
}
