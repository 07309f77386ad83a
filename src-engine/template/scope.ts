import { uniqueBy } from '../base/collections.ts';
import { childrenOf, endOf, hashOf, type FlatTree } from '../html/flat-tree.ts';
import type { Scope } from './template.ts';

export const scopeOf = (tree: FlatTree, node = 0): Scope => ({ tree, node, children: childrenOf(tree, node) });

/** The first node of a scope, and the first after it. */
export function rangeOf({ tree, node, children }: Scope): [from: number, to: number] {
  const last = children.at(-1);
  return last === undefined ? [node + 1, node + 1] : [children[0] as number, endOf(tree, last)];
}

export const hashOfScope = ({ tree, children }: Scope): number =>
  children.reduce((hash, child) => (Math.imul(hash, 31) + hashOf(tree, child)) | 0, 0);

/** Without copies, and in an order that hangs on their contents alone. */
export function distinctScopes<One extends Scope>(scopes: readonly One[]): One[] {
  const hashed = scopes.map((scope) => ({ scope, hash: hashOfScope(scope) }));
  return uniqueBy(hashed, ({ hash }) => hash)
    .sort((a, b) => a.hash - b.hash)
    .map(({ scope }) => scope);
}
