/** A template as plain JSON, for the log and the patterns file. */

import { groupBy } from '../base/collections.ts';
import { stableId } from '../html/fold-text.ts';
import type { Group, Template, TemplateNode } from './template.ts';

/** Most groups are a bare tag or a text, and a large template has thousands, so what is usual is left out. */
export interface StoredGroup {
  name: string;
  /** If it is not what the name opens with. */
  tag?: string | undefined;
  /** The names of its other signatures. */
  others?: string[] | undefined;
  features?: number[] | undefined;
  by?: 'nothing' | 'position' | 'label' | 'marked-label' | 'likeness' | undefined;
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

const tagIn = (name: string): string => /^#?[^@:.#%~]*/.exec(name)?.[0] ?? '';
const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function storeGroup({ name, tag, features, rule }: Group, names: readonly string[]): StoredGroup {
  return {
    name,
    tag: tag === tagIn(name) ? undefined : tag,
    others: unlessEmpty(names.filter((other) => other !== name)),
    features: unlessEmpty([...features]),
    by: rule.by === 'nothing' ? undefined : rule.by === 'label' && rule.marked ? 'marked-label' : rule.by,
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
    const index = nodes.push({ parent, keys, fixed, groups: unlessEmpty(stored) }) - 1;
    for (const [child, own] of groupBy(children.keys(), (key) => children.get(key) as TemplateNode))
      if (keeps(child)) store(child, index, own);
  }
  store(root, -1, []);
  return { nodes, anchors: [...anchors] };
}

function loadGroup(stored: StoredGroup): [string, Group][] {
  const { name, tag = tagIn(name), others = [], features = [], by = 'nothing', prototypes = [] } = stored;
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
