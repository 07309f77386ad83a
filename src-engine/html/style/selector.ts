/** Selectors, tested on the parser's tree by css-select. Every look at an element is counted: rules, elements and depth multiply. */

import { compile, type Options } from 'css-select';
import { AttributeAction, isTraversal, parse, SelectorType, type Selector as Part } from 'css-what';
import { TispError } from '../../messages/errors.ts';
import { MAX_STYLE_STEPS } from '../../messages/limits.ts';
import { attribute, isElement, rawText, type Element, type Node, type Parent } from '../parse-html.ts';
import type { Pseudo } from './appearance.ts';

export interface Selector {
  /** The `.class`, `#id` or tag by which it is looked up, or `*`. */
  key: string;
  /** Those that the element or its ancestors must have. */
  needs: string[];
  /** Those that it names anywhere. */
  names: string[];
  /** It asks only for tags, classes and ids of the element and its ancestors, so it holds for all elements in such a place. */
  byPlace: boolean;
  specificity: number;
  pseudo: Pseudo | undefined;
  matches: (element: Element) => boolean;
}

let stepsLeft = 0;

/** Starts the count for a page. */
export const resetSteps = (): void => void (stepsLeft = MAX_STYLE_STEPS.plus);

/** A negative number allows more. */
export function spendSteps(steps: number): void {
  if ((stepsLeft -= steps) >= 0) return;
  const limit = MAX_STYLE_STEPS.plus.toLocaleString('en');
  throw new TispError('over-limit', `its style rules take more than the limit of ${limit} steps to apply`);
}

function counted<Result>(result: Result, steps = 1): Result {
  spendSteps(steps);
  return result;
}

/** Searching this many characters of an attribute, or as many siblings, is one more step. */
const PER_STEP = 64;

const siblingsOf = (node: Node | Parent): (Node | Parent)[] =>
  ('parentNode' in node ? node.parentNode?.childNodes : undefined) ?? [node];

/** The last element that was asked for its neighbour. Elements are styled in order, so the next is a step or two on. */
let lastPlace = 0;

function previousElement(node: Node | Parent): Element | null {
  const siblings = siblingsOf(node);
  const near = siblings.indexOf(node, Math.max(0, lastPlace - PER_STEP));
  let at = near >= 0 ? near : siblings.indexOf(node);
  spendSteps(1 + (near >= 0 ? Math.abs(at - lastPlace) : siblings.length) / PER_STEP);
  lastPlace = at;
  while (--at >= 0) if (isElement(siblings[at] as Node)) return siblings[at] as Element;
  return null;
}

const OPTIONS: Options<Node | Parent, Element> = {
  relativeSelector: false,
  adapter: {
    isTag: (node): node is Element => counted(isElement(node)),
    getAttributeValue(element, name): string | undefined {
      const value = attribute(element, name);
      return counted(value, 1 + (value?.length ?? 0) / PER_STEP);
    },
    getChildren: (node) => ('childNodes' in node ? node.childNodes : []),
    getName: ({ tagName }) => tagName,
    getParent: ({ parentNode }) => parentNode,
    getSiblings: siblingsOf,
    prevElementSibling: previousElement,
    getText: (node) => rawText(node as Node),
    hasAttrib: (element, name) => counted(attribute(element, name) !== undefined),
    removeSubsets: (nodes) => nodes,
  },
  // Nobody points at a saved page, and its own elements count as defined.
  pseudos: Object.fromEntries([
    ...'focus focus-within focus-visible target invalid popover-open'
      .split(' ')
      .map((name) => [name, () => false] as const),
    ['defined', (): boolean => true] as const,
  ]),
};

function tokenOf(part: Part): string | undefined {
  if (part.type === SelectorType.Tag) return part.name.toLowerCase();
  if (part.type !== SelectorType.Attribute) return undefined;
  if (part.name === 'class' && part.action === AttributeAction.Element) return `.${part.value}`;
  return part.name === 'id' && part.action === AttributeAction.Equals ? `#${part.value}` : undefined;
}

const innerOf = (part: Part): Part[][] =>
  part.type === SelectorType.Pseudo && Array.isArray(part.data) ? part.data : [];
const namesIn = (parts: readonly Part[]): string[] =>
  parts.flatMap((part) => tokenOf(part) ?? innerOf(part).flatMap(namesIn));

function specificityOf(parts: readonly Part[]): number {
  let total = 0;
  for (const part of parts) {
    if (part.type === SelectorType.Tag) total += 1;
    else if (part.type === SelectorType.Attribute) total += tokenOf(part)?.startsWith('#') ? 1e4 : 100;
    else if (part.type === SelectorType.Pseudo && part.name !== 'where')
      total += Array.isArray(part.data) ? Math.max(0, ...part.data.map(specificityOf)) : 100;
  }
  return total;
}

const goesUp = ({ type }: Part): boolean => type === SelectorType.Descendant || type === SelectorType.Child;

function isByPlace(part: Part): boolean {
  if (part.type !== SelectorType.Pseudo)
    return goesUp(part) || part.type === SelectorType.Universal || tokenOf(part) !== undefined;
  return /^(not|is|where|root|hover|active|visited|focus.*)$/.test(part.name) && innerOf(part).flat().every(isByPlace);
}

/** From the element itself outwards. A compound before `+` or `~` is a sibling's, and is left out. */
function ownCompounds(parts: readonly Part[]): string[][] {
  const compounds: string[][] = [[]];
  let own = true;
  for (const part of parts.toReversed()) {
    if (isTraversal(part)) [own] = [goesUp(part), compounds.push([])];
    else if (own) compounds.at(-1)?.push(...[tokenOf(part) ?? []].flat());
  }
  return compounds;
}

/** It is compiled when it is first asked. One that browsers would refuse, or that css-select does not know, matches nothing. */
function lazyTest(parts: Part[]): Selector['matches'] {
  let test: Selector['matches'] | undefined;
  const compiled = (): Selector['matches'] => {
    try {
      return compile([parts], OPTIONS);
    } catch {
      return () => false;
    }
  };
  return (element) => (test ??= compiled())(element);
}

function selectorOf(written: Part[]): Selector | undefined {
  const last = written.at(-1);
  const pseudo = last?.type === SelectorType.PseudoElement ? last.name : undefined;
  if (pseudo !== undefined && pseudo !== 'before' && pseudo !== 'after') return undefined;
  const parts: Part[] = pseudo ? [...written.slice(0, -1), { type: SelectorType.Universal, namespace: null }] : written;
  const compounds = ownCompounds(parts);
  const [own = []] = compounds;
  return {
    key: own.find((token) => /^[.#]/.test(token)) ?? own[0] ?? '*',
    needs: compounds.flat(),
    names: namesIn(parts),
    byPlace: parts.every(isByPlace),
    specificity: specificityOf(parts),
    pseudo,
    matches: lazyTest(parts),
  };
}

/** None if the list is not valid. */
export function readSelectors(list: string): Selector[] {
  try {
    return parse(list).flatMap((parts) => selectorOf(parts) ?? []);
  } catch {
    return [];
  }
}
