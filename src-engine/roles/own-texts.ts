/** Finds the texts that are the template's own: those that never change in their slots. */

import { groupBy, mean, share, tally, unique } from '../base/collections.ts';
import { CLICKABLE, has, hashOf, HEADING, HIDDEN, signatureOf, STAND_IN, type FlatTree } from '../html/flat-tree.ts';
import { endsInColon, inlineHolderOf, markOf, type Aligned, type OwnTexts, type Text } from './texts.ts';
import { ACTION } from './words.ts';

/** A slot with more texts than this a page is a list, such as a menu. */
const LIST = 1.5;
/** An item is the template's on this share of the pages that have its list, if this share of the items are so too. */
const [STEADY_ITEM, STEADY_LIST] = [0.85, 0.6];
/** Fewer steady items than this, among others that vary, are usual values and no menu. */
const LEAST_MENU = 3;
/** One odd page in this many does not make a value of a label, a heading or a link that all others have. */
const ODD_PAGE = 25;
const [NEARLY_ALL, FEW_PAGES] = [0.9, 5];
const [HELPED_LABELS, HELP_LENGTH] = [3, 40];
/** A badge is on at most this share of the pages, and a text that comes and goes with another is this close to it. */
const [BADGE_LENGTH, MOST_BADGED, TOGETHER] = [30, 0.8, 0.75];

/** A text in a slot. */
interface Entry {
  text: Text;
  page: number;
  tree: FlatTree;
  neighbours: (Text | undefined)[];
}

interface Census {
  population: number;
  ofRecords: boolean;
  /** The hashes of the texts that nearly all pages have, and of those that all have equally often. */
  everywhere: ReadonlySet<number>;
  even: ReadonlySet<number>;
  /** How many pages have each slot. */
  pagesWith: ReadonlyMap<string | undefined, number>;
}

const pagesOf = (entries: readonly Entry[]): number => unique(entries.map(({ page }) => page)).length;

/** "Sold out" never changes, but says something by being there. A rare label comes and goes with its value. */
function isBadge(slot: readonly Entry[], { population, pagesWith, ofRecords }: Census): boolean {
  const [pages, { text, tree, neighbours }] = [pagesOf(slot), slot[0] as Entry];
  // In a record, it may mark several items of a list, or stand beside the title.
  const isRepeated = slot.length > (ofRecords ? 2 : 1) * pages;
  if (pages > MOST_BADGED * population || isRepeated || text.text.length > BADGE_LENGTH || !text.worded) return false;
  const sharesLine = neighbours.some((other) => other?.line === text.line);
  const passed = HIDDEN | STAND_IN | (ofRecords ? 0 : CLICKABLE) | (ofRecords && sharesLine ? 0 : HEADING);
  if (has(tree, text.node, passed) || endsInColon(text) || ACTION.test(text.text)) return false;
  const comesWith = (other: Text | undefined): boolean => {
    const count = other && !other.own ? (pagesWith.get(other.slot) ?? 0) : 0;
    return (
      Math.min(count, pages) >= TOGETHER * Math.max(count, pages) || (other?.line === text.line && other.text === ':')
    );
  };
  return share(slot, ({ neighbours }) => neighbours.some(comesWith)) < 0.5;
}

/** `same` are the entries of one text in a slot that `pages` have. */
function isSteady(same: readonly Entry[], pages: number, isList: boolean, census: Census): boolean {
  const { text, tree } = same[0] as Entry;
  // The item of a menu is a link on some pages, and plain text on others.
  if (census.even.has(text.hash) || (pages === 1 && isList && census.everywhere.has(text.hash))) return true;
  // A few pages of many may share a value by chance. Words of the template are longer, and have no number.
  if (pages < Math.min(FEW_PAGES, census.population) && !/\p{L}{3}/u.test(text.text)) return false;
  if (2 * pages < census.population && /\d/.test(text.text)) return false;
  const forgiven =
    endsInColon(text) || !text.worded || (!census.ofRecords && has(tree, text.node, CLICKABLE | HEADING));
  const least = isList ? STEADY_ITEM * pages : pages - (forgiven ? Math.floor(pages / ODD_PAGE) : 0);
  return pagesOf(same) >= Math.max(2, least);
}

function ownIn(slot: readonly Entry[], census: Census): Text[] {
  const pages = pagesOf(slot);
  const byText = [...groupBy(slot, ({ text }) => text.hash).values()];
  const steady = byText
    .filter((same) => isSteady(same, pages, slot.length > LIST * pages, census))
    .map(([first]) => (first as Entry).text);
  const [hashes, worded] = [new Set(steady.map(({ hash }) => hash)), slot.filter(({ text }) => text.worded)];
  const steadyShare = worded.length === 0 ? 1 : share(worded, ({ text }) => hashes.has(text.hash));
  if (steadyShare === 1) return isBadge(slot, census) && !census.even.has(steady[0]?.hash ?? 0) ? [] : steady;
  // A genre that every page has among others is a value like them.
  const isMenu = steadyShare >= STEADY_LIST && (steady.length >= LEAST_MENU || steadyShare >= NEARLY_ALL);
  return isMenu ? steady : steady.filter((text) => endsInColon(text) || !text.worded);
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
export function learnOwnTexts(sample: readonly Aligned[], ofRecords: boolean): OwnTexts {
  const counts = tally(sample.flatMap(({ texts }) => unique(texts.map(({ hash }) => hash))));
  const least = Math.max(2, NEARLY_ALL * sample.length);
  const everywhere = new Set([...counts].flatMap(([hash, count]) => (count >= least ? hash : [])));
  const perPage = sample.map(({ texts }) => tally(texts.map(({ hash }) => hash)));
  const isEven = (hash: number): boolean => perPage.every((copies) => copies.get(hash) === perPage[0]?.get(hash));
  const even = new Set(sample.length >= FEW_PAGES ? [...everywhere].filter(isEven) : []);
  const open = sample.flatMap(({ tree, texts }, page) =>
    texts.flatMap((text, at): Entry[] =>
      text.own ? [] : [{ text, page, tree, neighbours: [texts[at - 1], texts[at + 1]] }],
    ),
  );
  const slots = groupBy(open, ({ text }) => text.slot);
  const pagesWith = new Map([...slots].map(([slot, entries]) => [slot, pagesOf(entries)]));
  const own = [...slots.values()].flatMap((slot) =>
    ownIn(slot, { population: sample.length, ofRecords, everywhere, even, pagesWith }),
  );
  return { inSlots: own.map(markOf), anywhere: [...everywhere], help: learnHelp(sample) };
}
