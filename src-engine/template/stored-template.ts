/** A template as plain JSON, for the log and the patterns file. */

import { groupBy } from '../base/collections.ts';
import { stableId } from '../html/fold-text.ts';
import type { Group, Template, TemplateNode } from './template.ts';

export interface StoredGroup {
  name: string;
  tag: string;
  /** The names of its other signatures. */
  others: string[];
  features: number[];
  by: 'nothing' | 'position' | 'label' | 'marked-label' | 'likeness';
  prototypes?: number[][] | undefined;
}

export interface StoredNode {
  /** The index of an earlier node. The first is the root, and has none. */
  parent: number;
  keys: string[];
  fixed?: number | undefined;
  groups?: StoredGroup[] | undefined;
}

export interface StoredTemplate {
  nodes: StoredNode[];
  anchors: number[];
}

function storeGroup({ name, tag, features, rule }: Group, names: readonly string[]): StoredGroup {
  return {
    name,
    tag,
    others: names.filter((other) => other !== name),
    features: [...features],
    by: rule.by === 'label' && rule.marked ? 'marked-label' : rule.by,
    prototypes: rule.by === 'likeness' ? rule.prototypes.map((prototype) => [...prototype]) : undefined,
  };
}

/** Nodes that `keeps` refuses are left out, with all below them. */
export function storeTemplate(
  { root, anchors }: Template,
  keeps: (node: TemplateNode) => boolean = () => true,
): StoredTemplate {
  const nodes: StoredNode[] = [];
  function store({ fixed, groups, children }: TemplateNode, parent: number, keys: string[]): void {
    const stored = [...groupBy(groups.keys(), (name) => groups.get(name) as Group)].map((one) => storeGroup(...one));
    const index = nodes.push({ parent, keys, fixed, groups: stored.length > 0 ? stored : undefined }) - 1;
    for (const [child, own] of groupBy(children.keys(), (key) => children.get(key) as TemplateNode))
      if (keeps(child)) store(child, index, own);
  }
  store(root, -1, []);
  return { nodes, anchors: [...anchors] };
}

function loadGroup({ name, tag, others, features, by, prototypes = [] }: StoredGroup): [string, Group][] {
  const rule: Group['rule'] =
    by === 'likeness'
      ? { by, prototypes: prototypes.map((prototype) => new Set(prototype)) }
      : by === 'label' || by === 'marked-label'
        ? { by: 'label', marked: by === 'marked-label' }
        : { by };
  const group = { name, tag, features: new Set(features), rule };
  return [name, ...others].map((one) => [one, group]);
}

const loaded = new WeakMap<StoredTemplate, Template>();

export function loadTemplate(stored: StoredTemplate): Template {
  const known = loaded.get(stored);
  if (known) return known;
  const nodes: TemplateNode[] = [];
  for (const { parent, keys, fixed, groups = [] } of stored.nodes) {
    const above = nodes[parent];
    const id = above ? stableId(above.id, keys[0] ?? '') : '';
    const node = { id, fixed, groups: new Map(groups.flatMap(loadGroup)), children: new Map() };
    for (const key of keys) above?.children.set(key, node);
    nodes.push(node);
  }
  const template = { root: nodes[0] as TemplateNode, anchors: new Set(stored.anchors) };
  loaded.set(stored, template);
  return template;
}
