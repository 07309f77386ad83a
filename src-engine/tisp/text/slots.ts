/** Names for where an element stands, which stay the same from one sibling page to the next. */

import { getOrInsert, groupBy, tally } from '../../base/collections.ts';
import { allBoxes, type Box } from '../../page/flow.ts';
import { withoutDigits } from '../../html/fold-text.ts';
import { joined, rememberingPairs } from '../../base/remember.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Wardrobe } from './rules.ts';

/** A token is the template's if this share of the pages have it. Rarer ones describe the record. */
const LEAST_PRESENCE = 0.1;
/** The most steps in a label's slot. */
const NEAR_STEPS = 4;
const SIGNS = '@%#.~';
/** Classes that say how an element stands among its like, and not what it is. */
const STATE = /^\.(row[-_]?)?(odd|even|alt|first|last|active|selected|current|clearfix)([-_]?row)?$/i;
/** Elements that are in every page whatever its markup. */
const IMPLIED = new Set(['', 'html', 'body', 'tbody']);

/** Numbers in a style are sizes. */
const plain = (token: string): string => (token[0] === '~' || token[0] === '%' ? token : withoutDigits(token));

/** The tokens that the pages, or the cards, of one template have in common. */
export function learnWardrobe(roots: readonly Box[]): Wardrobe {
  const counts = roots.flatMap((root) => [
    ...tally(allBoxes(root).flatMap((box) => (box === root || IMPLIED.has(box.tag) ? [] : box.tokens.map(plain)))),
  ]);
  const least = Math.max(Math.min(2, roots.length), LEAST_PRESENCE * roots.length);
  const stable = [...groupBy(counts, ([token]) => token)]
    .filter(([token, found]) => token.length > 1 && found.length >= least && !STATE.test(token))
    .map(([token, found]) => ({
      token,
      presence: Math.floor((10 * found.length) / roots.length),
      copies: found.reduce((total, [, count]) => total + count, 0) / found.length,
    }));
  stable.sort(
    (a, b) =>
      SIGNS.indexOf(a.token.charAt(0)) - SIGNS.indexOf(b.token.charAt(0)) ||
      b.presence - a.presence ||
      a.copies - b.copies ||
      (a.token < b.token ? -1 : 1),
  );
  return {
    tokens: stable.map(({ token }) => token),
    anchors: stable.flatMap(({ token, copies }) => (copies < 1.05 && !/^[~%]/.test(token) ? token : [])),
    steady: stable.flatMap(({ token, presence }) => (presence >= 8 && /^[.~]/.test(token) ? token : [])),
  };
}

export const below = rememberingPairs((slot, step) => `${slot}/${step}`);

const ranks = new WeakMap<readonly string[], Map<string, number>>();

/** The slots of one page or card. */
export class Slots {
  private readonly rank: Map<string, number>;
  private readonly owned = new Map<readonly string[], string[]>();
  private readonly generals = new Map<readonly string[], string>();
  private readonly nears = new Map<Box, string>();
  private readonly places = new Map<Box, string>();

  constructor(
    private readonly wardrobe: Wardrobe,
    private readonly root: Box,
  ) {
    const { tokens } = wardrobe;
    this.rank = ranks.get(tokens) ?? new Map(tokens.map((token, at) => [token, at]));
    ranks.set(tokens, this.rank);
  }

  /** Those of a box that are the template's, the most telling first. */
  tokensOf({ tokens }: Box): readonly string[] {
    if (tokens.length === 0) return tokens;
    return getOrInsert(this.owned, tokens, () =>
      tokens
        .map(plain)
        .filter((token) => this.rank.has(token))
        .sort((a, b) => (this.rank.get(a) ?? 0) - (this.rank.get(b) ?? 0)),
    );
  }

  isAnchor(token: string): boolean {
    return setOf(this.wardrobe.anchors).has(token);
  }

  /** It has a class, an id or a property of the template, and not just a style. */
  isNamed(box: Box): boolean {
    const [token] = this.tokensOf(box);
    return token !== undefined && token[0] !== '~';
  }

  /** Equal for elements of one sort: the tag, and the first class, which is the most general by custom. */
  family(box: Box): string {
    const own = this.tokensOf(box);
    if (own.length === 0) return box.tag;
    const isGeneral = (token: string): boolean => token[0] === '.' || (token[0] === '#' && !this.isAnchor(token));
    const general = (): string => box.tokens.map(plain).find((token) => own.includes(token) && isGeneral(token)) ?? '';
    return joined(box.tag, getOrInsert(this.generals, box.tokens, general));
  }

  /** The markup right around a box, up to the nearest class. */
  near(box: Box): string {
    return getOrInsert(this.nears, box, () => this.stepsAround(box));
  }

  private stepsAround(box: Box): string {
    let slot = '';
    for (let [at, steps]: [Box | undefined, number] = [box, 0]; at && steps < NEAR_STEPS; at = at.parent) {
      if (IMPLIED.has(at.tag)) continue;
      const family = this.family(at);
      // A label and its value may differ only in a second class, or in their styles.
      const more =
        at === box
          ? this.tokensOf(at).filter((token) => setOf(this.wardrobe.steady).has(token) && !family.endsWith(token))
          : [];
      slot = joined(below('', more.reduce(joined, family)), slot);
      if (family !== at.tag) break;
      steps++;
    }
    return slot;
  }

  /** The way to a box from the nearest anchor, without positions and without plain inline elements. */
  place(box: Box): string {
    if (box === this.root || !box.parent) return '';
    const known = this.places.get(box);
    if (known !== undefined) return known;
    const token = this.tokensOf(box)[0] ?? '';
    const silent = IMPLIED.has(box.tag) || (!box.block && token === '');
    const above = token !== '' && this.isAnchor(token) ? undefined : this.place(box.parent);
    const place = above === undefined ? token : silent ? above : below(above, token ? joined(box.tag, token) : box.tag);
    this.places.set(box, place);
    return place;
  }

  /** The positions of a box and of the unnamed elements around it. */
  position(box: Box): string {
    return box === this.root || !box.parent || this.isNamed(box) ? box.step : this.position(box.parent) + box.step;
  }
}
