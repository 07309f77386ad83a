/** One pass over a page with a template. Every text ends as the template's own or in a slot, and nothing else can happen to it. */

import { groupBy, maxBy } from '../base/collections.ts';
import { childrenOf, hashOf, isText, parentOf, signatureOf, type FlatTree } from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';
import { featuresOf, likeness } from './features.ts';
import { ALIKE } from './group-children.ts';
import { Inducer } from './induce.ts';
import { keysOf } from './keys.ts';
import type { Anchors, Group, Scope, Template, TemplateNode } from './template.ts';

export interface Fit {
  /** For each node of the page, its node of the template. Nothing inside a subtree that is the template's own. */
  nodes: Map<number, TemplateNode>;
  /** For a node whose signature the template did not know, the name of the group that took it in. */
  adopted: Map<number, string>;
  /** The roots of the subtrees that the template did not know. Their slots are new. */
  unknown: number[];
}

/** A signature that the sample did not have takes the place of a like one that this page lacks, or else starts a group. */
function groupsOf(tree: FlatTree, children: readonly number[], { groups }: TemplateNode, anchors: Anchors): Group[] {
  const known = children.map((child) => groups.get(signatureOf(tree, child).name));
  if (known.every((group) => group !== undefined)) return known;
  const [all, present] = [[...new Set(groups.values())], new Set(known)];
  const found = new Map<string, Group>();
  return children.map((node, at) => {
    const { name, tag, tokens } = signatureOf(tree, node);
    const settled = known[at] ?? found.get(name);
    if (settled) return settled;
    const features = featuresOf({ tree, node }, anchors);
    const mayTakeIt = (group: Group): boolean =>
      group.tag === tag && (tag === 'td' || !present.has(group) || tokens.some((token) => group.name.includes(token)));
    const best = maxBy(all.filter(mayTakeIt), (group) => likeness(features, group.features));
    const fits = best && (tag === 'td' || likeness(features, best.features) >= ALIKE);
    const group: Group = fits ? best : { name, tag, features, rule: { by: 'nothing' } };
    found.set(name, group);
    present.add(group);
    return group;
  });
}

/** The name of a node's group among its siblings. */
export function groupOf(tree: FlatTree, node: number, { nodes, adopted }: Fit): string {
  const { name } = signatureOf(tree, node);
  return nodes.get(parentOf(tree, node))?.groups.get(name)?.name ?? adopted.get(node) ?? name;
}

export function fitTemplate({ tree, node: top, children: tops }: Scope, { root, anchors }: Template): Fit {
  const fit: Fit = { nodes: new Map([[top, root]]), adopted: new Map(), unknown: [] };
  const local = new Inducer(anchors);

  function newSlots(
    children: readonly number[],
    keys: readonly string[],
    own: TemplateNode,
  ): Map<string, TemplateNode> {
    const added = new Map<string, TemplateNode>();
    const strangers = [...children.keys()].filter((at) => !own.children.has(keys[at] as string));
    for (const [key, places] of groupBy(strangers, (at) => keys[at] as string)) {
      const occurrences = places.map((at) => ({ tree, node: children[at] as number }));
      added.set(key, local.nodeFor(stableId(own.id, key), occurrences));
    }
    return added;
  }

  function visit(children: readonly number[], own: TemplateNode): void {
    const groups = groupsOf(tree, children, own, anchors);
    const keys = keysOf(tree, children, groups, anchors);
    const added = keys.every((key) => own.children.has(key)) ? undefined : newSlots(children, keys, own);
    for (let at = 0; at < children.length; at++) {
      const child = children[at] as number;
      const known = own.children.get(keys[at] as string);
      const node = (known ?? added?.get(keys[at] as string)) as TemplateNode;
      fit.nodes.set(child, node);
      if (!known) fit.unknown.push(child);
      if (!own.groups.has(signatureOf(tree, child).name)) fit.adopted.set(child, (groups[at] as Group).name);
      if (node.fixed !== hashOf(tree, child) && !isText(tree, child)) visit(childrenOf(tree, child), node);
    }
  }

  visit(tops, root);
  return fit;
}
