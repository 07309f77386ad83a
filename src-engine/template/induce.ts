/**
 * Induces a template from a sample of pages, from the root down. Each node is decided once, from all its occurrences,
 * so the order of the pages plays no part and the work grows with their size alone.
 */

import { getOrInsert } from '../base/collections.ts';
import { hashOf } from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';
import { joinAlternatives } from './alternatives.ts';
import { scopeOf } from './scope.ts';
import { chooseRule } from './choose-rule.ts';
import { findAnchors } from './features.ts';
import { groupChildren, type Member } from './group-children.ts';
import { keysOf } from './keys.ts';
import type { Anchors, Group, Occurrence, Scope, Template, TemplateNode } from './template.ts';

/** What fewer of the pages have in common than this may be a value that they happen to share. */
const MOST_PAGES = 0.9;

export class Inducer {
  /** `pages` is the size of the sample. Without it nothing is taken for the template's own. */
  constructor(
    private readonly anchors: Anchors,
    private readonly pages = Infinity,
  ) {}

  nodeFor(id: string, occurrences: readonly Occurrence[]): TemplateNode {
    const fixed = this.fixedHash(occurrences);
    if (fixed !== undefined) return { id, fixed, groups: new Map(), children: new Map() };
    return this.nodeOver(
      id,
      occurrences.map(({ tree, node }) => scopeOf(tree, node)),
    );
  }

  nodeOver(id: string, scopes: readonly Scope[]): TemplateNode {
    const lists = scopes.map(({ tree, children }, parent) =>
      children.map((node, place): Member => ({ tree, node, parent, place, before: children[place - 1] })),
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
      keysOf((scopes[at] as Scope).tree, nodes, own, this.anchors).forEach((key, place) =>
        getOrInsert(byKey, key, () => []).push(members[place] as Member),
      );
    }
    const children = new Map<string, TemplateNode>();
    for (const { keys, members } of joinAlternatives(byKey, this.anchors)) {
      const child = this.nodeFor(stableId(id, keys[0] ?? ''), members);
      for (const key of keys) children.set(key, child);
    }
    return { id, fixed: undefined, groups, children };
  }

  private fixedHash(occurrences: readonly Occurrence[]): number | undefined {
    const [hash, ...others] = occurrences.map(({ tree, node }) => hashOf(tree, node));
    const everywhere = occurrences.length >= Math.max(2, MOST_PAGES * this.pages);
    return everywhere && this.pages > 1 && others.every((other) => other === hash) ? hash : undefined;
  }
}

/** No two of the `sample` may be copies, or all their values would seem to be the template's. */
export function induceTemplate(sample: readonly Scope[], withFixed = true): Template {
  const anchors = findAnchors(sample);
  return { root: new Inducer(anchors, withFixed ? sample.length : Infinity).nodeOver('', sample), anchors };
}
