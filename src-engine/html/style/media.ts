/** Media queries and the other conditions of a style sheet, judged as a desktop screen would judge them. */

import type { CssNode } from 'css-tree';
import parse from 'css-tree/parser';
import { remembering } from '../../base/remember.ts';

export const SCREEN = { width: 1440, height: 900 };

const FEATURES = new Map<string, number | string>(
  Object.entries({
    ...SCREEN,
    'aspect-ratio': SCREEN.width / SCREEN.height,
    'inline-size': SCREEN.width,
    'pixel-ratio': 1,
    resolution: 1,
    color: 8,
    orientation: 'landscape',
    hover: 'hover',
    pointer: 'fine',
    scripting: 'enabled',
    'display-mode': 'browser',
    'prefers-color-scheme': 'light',
    'prefers-reduced-motion': 'no-preference',
  }),
);

/** In pixels, or in dots for each pixel. */
const UNITS = new Map(
  Object.entries({ px: 1, em: 16, rem: 16, pt: 4 / 3, in: 96, cm: 37.8, dppx: 1, x: 1, dpi: 1 / 96 }),
);

function featureNamed(name: string): number | string | undefined {
  return FEATURES.get(name.toLowerCase().replace(/^(-\w+-)?(min-|max-)?(device-|any-)?/, ''));
}

function numberOf(node: CssNode | null): number {
  if (node?.type === 'Dimension') return Number(node.value) * (UNITS.get(node.unit.toLowerCase()) ?? NaN);
  if (node?.type === 'Ratio') return numberOf(node.left) / (node.right ? numberOf(node.right) : 1);
  if (node?.type === 'Identifier') return Number(featureNamed(node.name));
  return node?.type === 'Number' ? Number(node.value) : NaN;
}

function compares(left: number, signs: string, right: number): boolean {
  return left === right
    ? signs.includes('=')
    : left < right
      ? signs.includes('<')
      : left > right && signs.includes('>');
}

function hasFeature(name: string, value: CssNode | null): boolean {
  const own = featureNamed(name);
  if (value === null) return own !== undefined && own !== 'no-preference';
  if (value.type === 'Identifier') return own === value.name.toLowerCase();
  return compares(Number(own), /min-/i.test(name) ? '>=' : /max-/i.test(name) ? '<=' : '=', numberOf(value));
}

/** `and`, `or` and `not` stand between the terms, and a condition never mixes them without brackets. */
function holdsTogether(nodes: readonly CssNode[]): boolean {
  const words = nodes.flatMap((node) => (node.type === 'Identifier' ? node.name.toLowerCase() : []));
  const terms = nodes.filter(({ type }) => type !== 'Identifier');
  return (words.includes('or') ? terms.some(holds) : terms.every(holds)) !== words.includes('not');
}

/** For the prelude of `@media`, `@supports`, `@container` or `@import`. The browser is taken to support everything. */
export function holds(node: CssNode): boolean {
  switch (node.type) {
    case 'AtrulePrelude':
    case 'Condition':
      return holdsTogether(node.children.toArray());
    case 'MediaQueryList':
      return node.children.isEmpty || node.children.some(holds);
    case 'MediaQuery': {
      const fits = /^(all|screen)$/i.test(node.mediaType ?? 'all') && (!node.condition || holds(node.condition));
      return fits !== (node.modifier?.toLowerCase() === 'not');
    }
    case 'Feature':
      return hasFeature(node.name, node.value);
    case 'FeatureRange':
      return (
        compares(numberOf(node.left), node.leftComparison, numberOf(node.middle)) &&
        (!node.rightComparison || compares(numberOf(node.middle), node.rightComparison, numberOf(node.right)))
      );
    default:
      return node.type !== 'Raw' && node.type !== 'GeneralEnclosed';
  }
}

/** For the `media` attribute of a `style` or a `link`. */
export const isForDesktop = remembering((media): boolean => {
  const sheet = parse(`@media ${media.trim() || 'all'} {}`);
  const rule = sheet.type === 'StyleSheet' ? sheet.children.first : null;
  return rule?.type === 'Atrule' && rule.prelude !== null && holds(rule.prelude);
});
