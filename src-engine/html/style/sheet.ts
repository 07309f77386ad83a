/** A style sheet's text to the rules that matter on a desktop screen. Sibling pages share sheets, so each is read once. */

import type { Atrule, CssNode, List } from 'css-tree';
import generate from 'css-tree/generator';
import parse from 'css-tree/parser';
import { getOrInsert } from '../../base/collections.ts';
import { readDeclarations, type Appearance, type Declared } from './appearance.ts';
import { holds } from './media.ts';
import { readSelectors, type Selector } from './selector.ts';

export interface Rule {
  selector: Selector;
  declared: Declared;
  /** Its `@layer`, or empty. */
  layer: string;
  order: number;
}

export interface Sheet {
  /** By the key of their selectors. */
  rules: Map<string, Rule[]>;
  /** The classes and ids that any of its rules is for. */
  names: Set<string>;
  /** The addresses of the sheets that it imports, as they are written. */
  imports: string[];
  layers: string[];
  /** What it says of the element whose shadow root it is in. */
  host: Appearance | undefined;
}

const CONDITIONAL = /^(media|supports|container)$/i;
/** Each level of nested rules copies the selectors around it. */
const LONGEST_SELECTOR = 20_000;

export function parseSheet(text: string): CssNode[] {
  const sheet = parse(text, { parseValue: false, parseRulePrelude: false });
  return sheet.type === 'StyleSheet' ? sheet.children.toArray() : [];
}

/** Whether the condition of an at-rule holds. Nothing for one that is no condition. */
export const conditionOf = ({ name, prelude }: Atrule): boolean | undefined =>
  CONDITIONAL.test(name) ? !prelude || holds(prelude) : undefined;

function importedBy({ prelude }: Atrule): string[] {
  const first = prelude?.type === 'AtrulePrelude' && holds(prelude) ? prelude.children.first : null;
  return first?.type === 'Url' || first?.type === 'String' ? [first.value] : [];
}

class SheetReader {
  readonly sheet: Sheet = { rules: new Map(), names: new Set(), imports: [], layers: [], host: undefined };
  private order = 0;

  /** `around` are the selectors of the rule that the nodes are nested in. */
  readAll(nodes: Iterable<CssNode>, layer: string, around: string): void {
    for (const node of nodes) {
      if (node.type === 'Atrule') this.readAtRule(node, layer, around);
      else if (node.type === 'Rule' && node.prelude.type === 'Raw') {
        const own = node.prelude.value.trim();
        if (around.length * own.split('&').length > LONGEST_SELECTOR) continue;
        const selectors = own.replace(/(?<!\\)&/g, () => (around.includes(',') ? `:is(${around})` : around));
        this.readBlock(node.block.children, layer, selectors);
      }
    }
  }

  private readAtRule(rule: Atrule, layer: string, around: string): void {
    const name = rule.name.toLowerCase();
    if (name === 'import') this.sheet.imports.push(...importedBy(rule));
    const layers = name === 'layer' ? (rule.prelude ? generate(rule.prelude) : ' ').split(',') : [];
    if (layer === '') for (const one of layers) this.sheet.layers.push(one);
    if (rule.block && (layers.length > 0 || conditionOf(rule)))
      this.readBlock(rule.block.children, layer || (layers[0] ?? ''), around);
  }

  private readBlock(nodes: List<CssNode>, layer: string, list: string): void {
    const { sheet } = this;
    const own = list === '' ? undefined : readDeclarations(nodes);
    if (list === ':host') sheet.host = { ...sheet.host, ...own?.normal, ...own?.important };
    for (const selector of list === '' ? [] : readSelectors(list.replace(/:host\s+(>\s*)?/g, ''))) {
      for (const name of selector.names) sheet.names.add(name);
      const declared = selector.pseudo ? readDeclarations(nodes, selector.pseudo) : own;
      if (declared)
        getOrInsert(sheet.rules, selector.key, () => []).push({ selector, declared, layer, order: this.order++ });
    }
    this.readAll(nodes, layer, list);
  }
}

export function readSheet(text: string): Sheet {
  const reader = new SheetReader();
  reader.readAll(parseSheet(text), '', '');
  return reader.sheet;
}
