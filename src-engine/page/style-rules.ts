/** The little of CSS that changes what a reader sees: whether an element is hidden, on its own line, bold or struck. */

import { getOrInsert } from '../collections.ts';
import { remembering } from '../remember.ts';
import { attribute, parentOf, type Element } from './parse-html.ts';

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
const HIDDEN: Appearance = { display: 'none' };

const over = (below: Appearance | undefined, above: Appearance | undefined): Appearance | undefined =>
  below && above ? { ...below, ...above } : (above ?? below);

const readDeclarations = remembering((text): Appearance | undefined => {
  let appearance: Appearance | undefined;
  for (const [, name = '', value = ''] of text.matchAll(DECLARATION)) {
    (appearance ??= {})[name.toLowerCase() as keyof Appearance] = value.toLowerCase();
  }
  return appearance;
});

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

const rulesOf = remembering(
  (sheet): Rule[] =>
    [...unconditionalRules(sheet)].flatMap(([selectors, declarations]) => {
      const appearance = readDeclarations(declarations);
      return (appearance ? selectors.split(',').map(readSelector) : []).flatMap((compounds) => {
        if (!compounds || !appearance) return [];
        const parts = compounds.flatMap(({ tag, tokens }) => (tag ? [tag, ...tokens] : tokens));
        const rank = parts.reduce((total, part) => total + (part[0] === '#' ? 1e4 : part[0] === '.' ? 100 : 1), 0);
        return { compounds, appearance, rank };
      });
    }),
  { most: 32, longest: 1_000_000 },
);

const NO_TOKENS: string[] = [];
const classTokens = remembering((names) => names.match(/\S+/g)?.map((name) => `.${name}`) ?? NO_TOKENS);

function tokensOf(element: Element): readonly string[] {
  const [names, id] = [attribute(element, 'class'), attribute(element, 'id')];
  const classes = names ? classTokens(names) : NO_TOKENS;
  return id ? [...classes, `#${id}`] : classes;
}

function fits(element: Element, { tag, tokens }: Compound): boolean {
  if (tag && tag !== element.tagName) return false;
  const own = tokens.length > 0 ? tokensOf(element) : NO_TOKENS;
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
  for (const sheet of sheets) {
    for (const { compounds, appearance, rank } of rulesOf(sheet)) {
      const last = compounds.at(-1);
      if (!last || !compounds.every(({ tokens }) => tokens.every((token) => onPage.has(token)))) continue;
      getOrInsert(rules, last.tokens[0] ?? last.tag, () => []).push({
        compounds,
        appearance,
        rank: rank * 1e6 + order++,
      });
    }
  }

  function bySheets(element: Element): Appearance | undefined {
    let candidates = rules.get(element.tagName);
    for (const token of tokensOf(element)) {
      const more = rules.get(token);
      if (more) candidates = candidates ? candidates.concat(more) : more;
    }
    const matching = candidates?.filter((rule) => matches(element, rule.compounds)).sort((a, b) => a.rank - b.rank);
    return matching?.reduce<Appearance | undefined>((below, { appearance }) => over(below, appearance), undefined);
  }

  return (element) => {
    const hidden = attribute(element, 'hidden') === undefined ? undefined : HIDDEN;
    const inline = attribute(element, 'style');
    const styled = over(hidden, rules.size > 0 ? bySheets(element) : undefined);
    return over(styled, inline ? readDeclarations(inline) : undefined) ?? NO_APPEARANCE;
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
