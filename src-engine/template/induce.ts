/**
 * Induces a template from a sample of pages, from the root down. Each node is decided once, from all its occurrences,
 * so the order of the pages plays no part and the work grows with their size alone.
 */

import { getOrInsert, groupBy, uniqueBy } from '../base/collections.ts';
import { childrenOf, hashOf, hasOwnLines, type FlatTree } from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';
import { joinAlternatives } from './alternatives.ts';
import { chooseRule } from './choose-rule.ts';
import { findAnchors } from './features.ts';
import { groupChildren, type Member } from './group-children.ts';
import { keysOf, loneLabelOf } from './keys.ts';
import type { Anchors, Group, Occurrence, Template, TemplateNode } from './template.ts';

/** What fewer of the pages have in common than this may be a value that they happen to share. */
const MOST_PAGES = 0.9;

export class Inducer {
  /** `pages` is the size of the sample. Without it nothing is taken for the template's own, and with 0 everything is. */
  constructor(
    private readonly anchors: Anchors,
    private readonly pages = Infinity,
  ) {}

  nodeFor(id: string, occurrences: readonly Occurrence[]): TemplateNode {
    const fixed = this.fixedHash(occurrences);
    // Equal subtrees have nothing to teach each other.
    if (fixed !== undefined)
      return { id, fixed, ...new Inducer(this.anchors, 0).childrenFor(id, occurrences.slice(0, 1)) };
    return { id, fixed, ...this.childrenFor(id, occurrences) };
  }

  private childrenFor(id: string, occurrences: readonly Occurrence[]): Pick<TemplateNode, 'groups' | 'children'> {
    const lists = occurrences.map(({ tree, node }, parent) =>
      childrenOf(tree, node).map((child, place, all): Member => ({
        tree,
        node: child,
        parent,
        place,
        before: all[place - 1],
      })),
    );
    const [groups, groupOf] = [new Map<string, Group>(), new Map<Member, Group>()];
    for (const gathered of groupChildren(lists.flat(), this.anchors)) {
      const { signatures, members, features } = gathered;
      const { name = '', tag = '' } = signatures[0] ?? {};
      const group = { name: tag === 'td' ? tag : name, tag, features, rule: chooseRule(gathered, this.anchors) };
      for (const signature of signatures) groups.set(signature.name, group);
      for (const member of members) groupOf.set(member, group);
    }
    const byKey = new Map<string, Member[]>();
    for (const [at, members] of lists.entries()) {
      const [nodes, own] = [members.map(({ node }) => node), members.map((member) => groupOf.get(member) as Group)];
      keysOf((occurrences[at] as Occurrence).tree, nodes, own, this.anchors).forEach((key, place) =>
        getOrInsert(byKey, key, () => []).push(members[place] as Member),
      );
    }
    const children = new Map<string, TemplateNode>();
    for (const { keys, members } of joinAlternatives(byKey, this.anchors)) {
      const child = this.nodeFor(stableId(id, keys[0] ?? ''), members);
      for (const key of keys) children.set(key, child);
    }
    return { groups, children };
  }

  private fixedHash(occurrences: readonly Occurrence[]): number | undefined {
    const [hash, ...others] = occurrences.map(({ tree, node }) => hashOf(tree, node));
    if (others.some((other) => other !== hash)) return undefined;
    if (this.pages === 0) return hash;
    const [{ tree, node }, onPages] = [occurrences[0] as Occurrence, groupBy(occurrences, (one) => one.tree).size];
    if (onPages < 2 || this.pages === Infinity) return undefined;
    if (loneLabelOf(tree, node, this.anchors) !== undefined) return hash;
    // A unit or a year that never varies is still a part of the value on its line.
    return onPages >= MOST_PAGES * this.pages && hasOwnLines(tree, node) ? hash : undefined;
  }
}

/** Copies of a page count once, or all their values would seem to be the template's. */
export function induceTemplate(sample: readonly FlatTree[]): Template {
  const pages = uniqueBy(sample, (tree) => hashOf(tree, 0)).sort((a, b) => hashOf(a, 0) - hashOf(b, 0));
  const anchors = findAnchors(pages);
  const roots = pages.map((tree) => ({ tree, node: 0 }));
  return { root: new Inducer(anchors, pages.length).nodeFor('', roots), anchors };
}
