/** Gale and Shapley's pairing, which gives each table at most one sibling on another page (section 2). */

import { groupBy } from './collections.ts';

export interface Proposal<Suitor, Partner> {
  suitor: Suitor;
  partner: Partner;
  /** Both sides prefer a higher one. */
  score: number;
}

/** The proposals that stand at the end. Two that have no proposal between them are never paired. */
export function stableMarriage<P extends Proposal<unknown, unknown>>(proposals: readonly P[]): P[] {
  const remaining = groupBy(proposals, ({ suitor }) => suitor);
  for (const list of remaining.values()) list.sort((a, b) => b.score - a.score);
  const engaged = new Map<unknown, P>();
  const free = [...remaining.keys()];
  for (const suitor of free) {
    const proposal = remaining.get(suitor)?.shift();
    if (!proposal) continue;
    const rival = engaged.get(proposal.partner);
    if (rival && rival.score >= proposal.score) free.push(suitor);
    else {
      engaged.set(proposal.partner, proposal);
      if (rival) free.push(rival.suitor);
    }
  }
  return [...engaged.values()];
}
