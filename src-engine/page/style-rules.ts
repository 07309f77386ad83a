/** The little of CSS that changes what a reader sees: whether an element is hidden, on its own line, bold or struck. */

import { getOrInsert } from '../collections.ts';
import { attribute, classesOf, parentOf, type Element } from './parse-html.ts';

export interface Appearance {
  display?: string;
  visibility?: string;
  'font-weight'?: string;
  'text-decoration'?: string;
}

interface Compound {
  tag: string;
  /** `.class` and `#id` tokens. */
  tokens: string[];
  /** It must be the direct child of the compound before it. */
  child: boolean;
}

interface Rule {
  compounds: Compound[];
  rank: number;
  appearance: Appearance;
}

const DECLARATION = /(?:^|;)\s*(display|visibility|font-weight|text-decoration)\s*:\s*([\w-]+)/gi;
const COMPOUND = /^(>?)([a-z][a-z0-9]*)?((?:[.#][\w-]+)*)$/i;
const NO_APPEARANCE: Appearance = {};

function readDeclarations(text: string): Appearance | undefined {
  let appearance: Appearance | undefined;
  for (const [, name = '', value = ''] of text.matchAll(DECLARATION)) {
    (appearance ??= {})[name.toLowerCase() as keyof Appearance] = value.toLowerCase();
  }
  return appearance;
}

/** Tags, classes and ids joined by spaces or `>`. Anything more (states, attributes) is not a simple rule. */
function readSelector(selector: string): Compound[] | undefined {
  const compounds: Compound[] = [];
  for (const part of selector.replace(/>\s*/g, ' >').trim().split(/\s+/)) {
    const [whole, child, tag = '', tokens = ''] = COMPOUND.exec(part) ?? [];
    if (!whole || !(tag || tokens)) return undefined;
    compounds.push({ tag: tag.toLowerCase(), tokens: tokens.match(/[.#][\w-]+/g) ?? [], child: child === '>' });
  }
  return compounds;
}

/** Selectors with their declarations. Rules under a condition (print, a narrow screen) are passed over. */
function* unconditionalRules(sheet: string): Generator<[string, string]> {
  const open: string[] = [];
  const text = sheet.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '');
  for (const [, before = '', brace] of text.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') open.push(before.slice(before.lastIndexOf(';') + 1).trim());
    else {
      const selectors = open.pop();
      const applies = open.length <= 1 && open.every((outer) => /^@media\s+(all|screen)$/i.test(outer));
      if (selectors && applies) yield [selectors, before];
    }
  }
}

function tokensOf(element: Element): string[] {
  const id = attribute(element, 'id');
  return [...classesOf(element).map((name) => `.${name}`), ...(id ? [`#${id}`] : [])];
}

function fits(element: Element, { tag, tokens }: Compound): boolean {
  if (tag && tag !== element.tagName) return false;
  const own = tokens.length > 0 ? tokensOf(element) : [];
  return tokens.every((token) => own.includes(token));
}

/** Takes the nearest ancestor that fits each compound and never goes back, so no selector can make it slow. */
function matches(element: Element, compounds: Compound[]): boolean {
  let at: Element | undefined = element;
  let exact = true;
  for (const compound of compounds.toReversed()) {
    while (at && !exact && !fits(at, compound)) at = parentOf(at);
    if (!at || !fits(at, compound)) return false;
    at = parentOf(at);
    exact = compound.child;
  }
  return true;
}

/** Gives the appearance of any element, from the page's own style sheets, its `style` and its `hidden` attribute. */
export function appearanceFinder(
  sheets: readonly string[],
  onPage: ReadonlySet<string>,
): (element: Element) => Appearance {
  const rules = new Map<string, Rule[]>();
  let order = 0;
  for (const [selectors, declarations] of sheets.flatMap((sheet) => [...unconditionalRules(sheet)])) {
    const appearance = readDeclarations(declarations);
    if (!appearance) continue;
    for (const compounds of selectors.split(',').map(readSelector)) {
      const last = compounds?.at(-1);
      if (!compounds || !last || !compounds.every(({ tokens }) => tokens.every((token) => onPage.has(token)))) continue;
      const parts = compounds.flatMap(({ tag, tokens }) => (tag ? [tag, ...tokens] : tokens));
      const specificity = parts.reduce((total, part) => total + (part[0] === '#' ? 1e4 : part[0] === '.' ? 100 : 1), 0);
      const rule = { compounds, appearance, rank: specificity * 1e6 + order++ };
      getOrInsert(rules, last.tokens[0] ?? last.tag, () => []).push(rule);
    }
  }

  return (element) => {
    if (element.attrs.length === 0 && !rules.has(element.tagName)) return NO_APPEARANCE;
    const appearance: Appearance = attribute(element, 'hidden') === undefined ? {} : { display: 'none' };
    if (rules.size > 0) {
      const candidates = [element.tagName, ...tokensOf(element)].flatMap((token) => rules.get(token) ?? []);
      const matching = candidates.filter((rule) => matches(element, rule.compounds)).sort((a, b) => a.rank - b.rank);
      for (const rule of matching) Object.assign(appearance, rule.appearance);
    }
    const inline = attribute(element, 'style');
    return inline ? Object.assign(appearance, readDeclarations(inline)) : appearance;
  };
}

export function isHidden({ display, visibility }: Appearance): boolean {
  return display === 'none' || visibility === 'hidden' || visibility === 'collapse';
}

/** What the common style sheets call bold. A saved page has usually lost the sheet itself. */
export const BOLD_CLASS = /^((fw|font|font-weight|text|has-text-weight)-)?(semi)?bold(er)?$/;

export function isBold(appearance: Appearance, otherwise: boolean): boolean {
  const weight = appearance['font-weight'];
  return weight === undefined || weight === 'inherit' ? otherwise : /^(bold|[6-9]00)/.test(weight);
}
