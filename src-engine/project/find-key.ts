/**
 * Finds the key of pages that have no address to go by. A trait is one if its values tell the pages apart, come again,
 * and the pages that it pairs bear it out. Two different pages that were paired would cost a row, so in doubt they stay apart.
 */

import { groupBy, share, sum } from '../base/collections.ts';
import type { StoredPage } from './stored-pages.ts';
import type { Trait } from './page-traits.ts';

export type Pair = [earlier: StoredPage, later: StoredPage];

export interface Key {
  trait: Trait;
  pairs: Pair[];
  /** It pairs the pages as a lot, and not only some that are alike by themselves. */
  general: boolean;
  /** So much differs in its pairs that they may be other records about the same things, such as each month's bills. */
  doubtful: boolean;
  /** The pages that have an earlier page's value in it, and were not paired. */
  refused: StoredPage[];
}

/** Fewer pairs than this may be chance, and each must prove itself. */
const PAIRS_OF_A_LOT = 3;
/** For each value that differs, how many rare ones a lone pair must share where its key is no code. */
const PROOF_WITHOUT_CODE = 2;
/** One column may change on all pages, as prices do. This many make a doubt. */
const CHANGES_OF_A_DOUBT = 2;
const PREFERENCE = ['code', 'words', 'amount'];

/** Pairs the items that share a sign. A sign that two on either side share pairs none of them. */
export function pairsBy<Item>(
  olds: readonly Item[],
  news: readonly Item[],
  signOf: (item: Item) => unknown,
): [Item, Item][] {
  const earlier = groupBy(olds, signOf);
  return [...groupBy(news, signOf)].flatMap(([sign, [later, rival]]): [Item, Item][] => {
    const [old, other] = earlier.get(sign) ?? [];
    return sign === undefined || !later || !old || rival || other ? [] : [[old, later]];
  });
}

interface Evidence {
  agreeing: Trait[];
  differing: Trait[];
}

function agrees({ valueOf }: Trait, [earlier, later]: Pair): boolean | undefined {
  const [was, is] = [valueOf(earlier), valueOf(later)];
  return was === undefined || is === undefined ? undefined : was === is;
}

function evidenceBy(traits: readonly Trait[], verdictOn: (trait: Trait) => boolean | undefined): Evidence {
  const verdicts = groupBy(traits, verdictOn);
  return {
    agreeing: verdicts.get(true) ?? [],
    differing: (verdicts.get(false) ?? []).filter(({ role }) => role !== 'file'),
  };
}

/** The share of the earlier pages that have a value. */
const frequency = ({ counts }: Trait, value: number | undefined, pages: number): number =>
  (counts.get(value ?? NaN) ?? 0) / pages;

const codesIn = (traits: readonly Trait[]): number =>
  traits.filter((one) => one.distinct && one.sort === 'code').length;

const onlyAmountsDiffer = ({ differing }: Evidence): boolean => differing.every(({ sort }) => sort === 'amount');

/** Variants of a product have much in common, and a title or a code of their own. */
function isContradicted(key: Trait, { agreeing, differing }: Evidence): boolean {
  const naming = differing.filter(({ distinct, sort }) => sort === 'code' || (distinct && sort === 'words'));
  return naming.length > 0 && codesIn([key, ...agreeing]) <= codesIn(naming);
}

/** How many traits speak against a key. Under a code that does more than count, amounts may all have changed. */
function against(key: Trait, { differing }: Evidence): number {
  return differing.filter(({ sort }) => sort !== 'amount' || key.sort !== 'code' || key.counting).length;
}

const supportIn = ({ agreeing }: Evidence): number => agreeing.filter(({ counting }) => !counting).length;

/** `most` says that it pairs most of the pages. */
function holdsForAll(key: Trait, evidence: Evidence, most: boolean): boolean {
  const { agreeing, differing } = evidence;
  // Titles of their own, or a value that marks the whole lot, outweigh any codes that the pages have in common.
  const isOtherLot = differing.some(
    ({ role, sort, counts }) => role === 'subject' || (sort === 'code' && counts.size === 1),
  );
  if ((isOtherLot && differing.length > 1) || isContradicted(key, evidence)) return false;
  // Among many traits, one or two agree by chance.
  if (supportIn(evidence) >= Math.max(1, against(key, evidence))) return true;
  if (!most) return false;
  if (key.sort === 'code' || (key.role === 'file' && !key.counting)) return onlyAmountsDiffer(evidence);
  return differing.length === 0 && agreeing.some(({ role }) => role !== 'file');
}

const isDoubtful = (evidence: Evidence): boolean =>
  evidence.differing.length >= Math.min(CHANGES_OF_A_DOUBT, supportIn(evidence) + 1);

export class KeyFinder {
  constructor(
    private readonly traits: readonly Trait[],
    private readonly olds: readonly StoredPage[],
    private readonly news: readonly StoredPage[],
  ) {}

  /** The best first. */
  keys(): Key[] {
    const keys = this.traits.filter(({ distinct }) => distinct).map((trait) => this.judge(trait));
    const rank = ({ trait }: Key): number =>
      trait.role === 'file' ? PREFERENCE.length : PREFERENCE.indexOf(trait.sort);
    return keys.sort(
      (a, b) => Number(b.general) - Number(a.general) || b.pairs.length - a.pairs.length || rank(a) - rank(b),
    );
  }

  /** It has as many rare values in common as it has values that differ. */
  isAlike(pair: Pair, besides?: Trait): boolean {
    const evidence = this.onPair(pair, besides);
    return this.shared(pair, evidence) >= evidence.differing.length;
  }

  /** Files that have been used again, as those of a download folder are, agree in nothing that is their own. */
  areStrangers(pairs: readonly Pair[]): boolean {
    if (pairs.length < PAIRS_OF_A_LOT) return false;
    const { agreeing, differing } = this.onLot(undefined, pairs);
    const named = differing.some(({ distinct, sort }) => distinct && sort !== 'amount');
    return named && !agreeing.some(({ distinct, counting, role }) => distinct && !counting && role !== 'file');
  }

  private judge(trait: Trait): Key {
    const all = pairsBy(this.olds, this.news, trait.valueOf);
    const most = all.length >= Math.min(this.olds.length, this.news.length) / 2;
    const lot = all.length >= PAIRS_OF_A_LOT ? this.onLot(trait, all) : undefined;
    const holds = lot !== undefined && (most || trait.sort !== 'amount') && holdsForAll(trait, lot, most);
    const isKept = (pair: Pair): boolean =>
      holds ? this.fits(trait, pair) : !(lot && most) && this.provesItself(trait, pair, most);
    const byVerdict = groupBy(all, isKept);
    const [pairs = [], others = []] = [byVerdict.get(true), byVerdict.get(false)];
    const doubtful = holds ? isDoubtful(lot) : pairs.some((pair) => !this.isAlike(pair, trait));
    // Amounts and counters meet by chance, and so do a few words.
    const isTelling =
      !trait.counting && (trait.sort === 'code' || (trait.sort === 'words' && most && lot !== undefined));
    return {
      trait,
      general: holds && most,
      pairs,
      doubtful,
      refused: isTelling ? others.map(([, later]) => later) : [],
    };
  }

  private onLot(key: Trait | undefined, pairs: readonly Pair[]): Evidence {
    return evidenceBy(this.others(key), (trait) => {
      const filled = pairs.filter((pair) => agrees(trait, pair) !== undefined);
      if (filled.length < pairs.length / 2) return undefined;
      const byChance = sum(filled, ([old]) => frequency(trait, trait.valueOf(old), this.olds.length)) / filled.length;
      // Nearer to always agreeing than to agreeing by chance. Where values are all different, that is on most pages.
      return share(filled, (pair) => agrees(trait, pair) === true) > (1 + (trait.distinct ? 0 : byChance)) / 2;
    });
  }

  /** Under a key that holds, a pair may have changed in much. */
  private fits(key: Trait, pair: Pair): boolean {
    const evidence = this.onPair(pair, key);
    const codes = codesIn([key, ...evidence.agreeing]);
    return (
      !isContradicted(key, evidence) || codes >= Math.max(1, codesIn(evidence.differing)) || this.isAlike(pair, key)
    );
  }

  /** `most` says that the key pairs most of a snapshot of a page or two. */
  private provesItself(key: Trait, pair: Pair, most: boolean): boolean {
    const evidence = this.onPair(pair, key);
    if (isContradicted(key, evidence) || evidence.differing.some(({ sort }) => sort === 'code')) return false;
    // One earlier page does not show which of its values are its own and which the whole site's.
    if (this.olds.length === 1)
      return key.role === 'file' && onlyAmountsDiffer(evidence) && evidence.agreeing.length > evidence.differing.length;
    if (
      key.sort === 'code' &&
      most &&
      (onlyAmountsDiffer(evidence) || this.shared(pair, evidence) >= against(key, evidence))
    )
      return true;
    const proof = key.sort === 'code' ? 1 : PROOF_WITHOUT_CODE;
    return this.shared(pair, evidence) >= proof * Math.max(1, evidence.differing.length);
  }

  private others(key: Trait | undefined): Trait[] {
    return this.traits.filter((trait) => trait !== key);
  }

  private onPair(pair: Pair, besides: Trait | undefined): Evidence {
    return evidenceBy(this.others(besides), (trait) => agrees(trait, pair));
  }

  /** A value counts for less the more other pages have it. */
  private shared([old]: Pair, { agreeing }: Evidence): number {
    const others = Math.max(1, this.olds.length - 1);
    return sum(agreeing, (trait) =>
      trait.role === 'file' && trait.counting
        ? 0
        : 1 - ((trait.counts.get(trait.valueOf(old) ?? NaN) ?? 1) - 1) / others,
    );
  }
}
