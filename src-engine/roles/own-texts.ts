/** Finds the texts that are the template's own: those that never change in their slots. */

import { groupBy, mean, share, tally, unique } from '../base/collections.ts';
import { hashOf, signatureOf } from '../html/flat-tree.ts';
import { inlineHolderOf, markOf, type Aligned, type OwnTexts, type Text } from './texts.ts';

/** A slot with more texts than this a page is a list, such as a menu. */
const LIST = 1.5;
/** An item is the template's on this share of the pages that have its list, if this share of the items are so too. */
const [STEADY_ITEM, STEADY_LIST] = [0.85, 0.6];
/** One odd page in this many does not make a value of what all others say. */
const ODD_PAGE = 25;
const [NEARLY_ALL, FEW_PAGES] = [0.9, 5];
const [HELPED_LABELS, HELP_LENGTH] = [3, 40];

/** The hashes of the texts that nearly all pages have, and of those that all have exactly once. */
interface Recurring {
  everywhere: ReadonlySet<number>;
  once: ReadonlySet<number>;
}

function ownIn(
  slot: readonly { text: Text; page: number }[],
  { everywhere, once }: Recurring,
  population: number,
): Text[] {
  const pages = unique(slot.map(({ page }) => page)).length;
  const byText = [...groupBy(slot, ({ text }) => text.hash).values()];
  const least = slot.length > LIST * pages ? STEADY_ITEM * pages : pages - Math.floor(pages / ODD_PAGE);
  const steady = byText.filter(
    (same) =>
      // The item of a menu is a link on some pages, and plain text on others.
      once.has(same[0]?.text.hash ?? 0) ||
      unique(same.map(({ page }) => page)).length >= Math.max(2, least) ||
      (pages === 1 && slot.length > 1 && everywhere.has(same[0]?.text.hash ?? 0)),
  );
  // A few pages of many may share a value by chance. Words of the template are longer, and have no number.
  if (
    pages < Math.min(FEW_PAGES, population) &&
    steady.some((same) => !/^\D*\p{L}{3}\D*$/u.test(same[0]?.text.text ?? ''))
  )
    return [];
  const hashes = new Set(steady.map((same) => same[0]?.text.hash));
  // A genre that every page has among others is a value like them.
  const worded = slot.filter(({ text }) => text.worded);
  const isMenu = worded.length === 0 || share(worded, ({ text }) => hashes.has(text.hash)) >= STEADY_LIST;
  return isMenu ? steady.flatMap((same) => same[0]?.text ?? []) : [];
}

/** Help text stands after each of several labels, and says the same on every page that has the label. */
function learnHelp(sample: readonly Aligned[]): string[] {
  const asides = sample.flatMap(({ tree, texts }) =>
    texts.flatMap((text, at) => {
      const label = texts[at - 1]?.worded ? texts[at - 1] : texts[at - 2];
      const holder = label && inlineHolderOf(tree, text);
      if (!holder || holder <= label.node) return [];
      const length = (tree.textEnd[holder] as number) - (tree.textStart[holder] as number);
      return { name: signatureOf(tree, holder).name, label: label.hash, hash: hashOf(tree, holder), length };
    }),
  );
  return [...groupBy(asides, ({ name }) => name)].flatMap(([name, same]) => {
    const byLabel = [...groupBy(same, ({ label }) => label).values()].filter(({ length }) => length > 1);
    const steady = share(byLabel, (all) => all.every(({ hash }) => hash === all[0]?.hash)) >= NEARLY_ALL;
    const usual = byLabel.filter(({ length }) => length > sample.length / 2);
    return steady && usual.length >= HELPED_LABELS && mean(same, ({ length }) => length) >= HELP_LENGTH ? name : [];
  });
}

/** One page alone has none. */
export function learnOwnTexts(sample: readonly Aligned[]): OwnTexts {
  const counts = tally(sample.flatMap(({ texts }) => unique(texts.map(({ hash }) => hash))));
  const least = Math.max(2, NEARLY_ALL * sample.length);
  const everywhere = new Set([...counts].flatMap(([hash, count]) => (count >= least ? hash : [])));
  const copies = tally(sample.flatMap(({ texts }) => texts.map(({ hash }) => hash)));
  const isOnce = (hash: number): boolean => counts.get(hash) === sample.length && copies.get(hash) === sample.length;
  const once = new Set(sample.length >= FEW_PAGES ? [...everywhere].filter(isOnce) : []);
  const open = sample.flatMap(({ texts }, page) => texts.flatMap((text) => (text.own ? [] : { text, page })));
  const own = [...groupBy(open, ({ text }) => text.slot).values()].flatMap((slot) =>
    ownIn(slot, { everywhere, once }, sample.length),
  );
  return { inSlots: own.map(markOf), anywhere: [...everywhere], help: learnHelp(sample) };
}
