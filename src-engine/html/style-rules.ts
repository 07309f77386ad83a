/** The little of CSS that changes what a reader sees: whether an element is hidden, on its own line, bold or struck. */

import { getOrInsert } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { MAX_STYLE_STEPS } from '../messages/limits.ts';
import { remembering } from '../base/remember.ts';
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

/** What is marked `!important` goes over all that is not. */
interface Declared {
  normal?: Appearance | undefined;
  important?: Appearance | undefined;
}

interface Rule {
  /** From the element itself outwards. */
  compounds: Compound[];
  rank: number;
  declared: Declared;
}

const DECLARATION = /(?:^|;)\s*(display|visibility|font-weight|text-decoration)\s*:\s*([\w-]+)([^;!]*!\s*important)?/gi;
const COMPOUND = /^(>?)([a-z][a-z0-9]*)?((?:[.#][\w-]+)*)$/i;
export const NO_APPEARANCE: Appearance = {};
const NO_RULES: Rule[] = [];
/** Past this many characters, the classes of an element are worth a set. */
const LONG_CLASS = 200;
const HIDDEN: Appearance = { display: 'none' };

const over = (below: Appearance | undefined, above: Appearance | undefined): Appearance | undefined =>
  below && above ? { ...below, ...above } : (above ?? below);

const readDeclarations = remembering((text): Declared | undefined => {
  let declared: Declared | undefined;
  for (const [, name = '', value = '', important] of text.matchAll(DECLARATION)) {
    const appearance = ((declared ??= {})[important ? 'important' : 'normal'] ??= {});
    appearance[name.toLowerCase() as keyof Appearance] = value.toLowerCase();
  }
  return declared;
});

/** Tags, classes and ids joined by spaces or `>`. Anything more (states, attributes) is not a simple rule. */
function readSelector(selector: string): Compound[] | undefined {
  const compounds: Compound[] = [];
  for (const part of selector.replace(/>\s*/g, ' >').trim().split(/\s+/)) {
    const [whole, child, tag = '', tokens = ''] = COMPOUND.exec(part) ?? [];
    if (!whole || !(tag || tokens)) return undefined;
    compounds.push({ tag: tag.toLowerCase(), tokens: tokens.match(/[.#][\w-]+/g) ?? [], child: child === '>' });
  }
  return compounds.reverse();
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
      const declared = readDeclarations(declarations);
      return (declared ? selectors.split(',').map(readSelector) : []).flatMap((compounds) => {
        if (!compounds || !declared) return [];
        const parts = compounds.flatMap(({ tag, tokens }) => (tag ? [tag, ...tokens] : tokens));
        const rank = parts.reduce((total, part) => total + (part[0] === '#' ? 1e4 : part[0] === '.' ? 100 : 1), 0);
        return { compounds, declared, rank };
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

/** Tests a page's elements against selectors, and counts the steps: rules, elements and depth multiply. */
class SelectorTest {
  stepsLeft = MAX_STYLE_STEPS.plus;
  private readonly manyTokens = new Map<Element, ReadonlySet<string>>();

  /** Each run of compounds joined by `>` takes the nearest place where it fits, which leaves the most for the rest. */
  matches(element: Element, compounds: readonly Compound[]): boolean {
    let start: Element | undefined = element;
    for (let from = 0; from < compounds.length;) {
      if (!start) return false;
      let [at, next]: [Element | undefined, number] = [start, from];
      let whole = false;
      while (!whole && at && this.fits(at, compounds[next] as Compound)) {
        whole = !compounds[next++]?.child || next === compounds.length;
        at = parentOf(at);
      }
      if (whole) [start, from] = [at, next];
      else if (from === 0) return false;
      else start = parentOf(start);
    }
    return true;
  }

  private fits(element: Element, { tag, tokens }: Compound): boolean {
    if ((this.stepsLeft -= 1 + tokens.length) < 0) {
      const limit = MAX_STYLE_STEPS.plus.toLocaleString('en');
      throw new TispError('over-limit', `its style rules take more than the limit of ${limit} steps to apply`);
    }
    if (tag && tag !== element.tagName) return false;
    if (tokens.length === 0) return true;
    if ((attribute(element, 'class')?.length ?? 0) > LONG_CLASS) {
      const own = getOrInsert(this.manyTokens, element, () => new Set(tokensOf(element)));
      return tokens.every((token) => own.has(token));
    }
    const own = tokensOf(element);
    return tokens.every((token) => own.includes(token));
  }
}

/** Gives the appearance of any element, from the page's own style sheets, its `style` and its `hidden` attribute. */
export function appearanceFinder(
  sheets: readonly string[],
  onPage: ReadonlySet<string>,
): (element: Element) => Appearance {
  const rules = new Map<string, Rule[]>();
  const test = new SelectorTest();
  let order = 0;
  for (const sheet of sheets) {
    for (const { compounds, declared, rank } of rulesOf(sheet)) {
      const [own] = compounds;
      if (!own || !compounds.every(({ tokens }) => tokens.every((token) => onPage.has(token)))) continue;
      getOrInsert(rules, own.tokens[0] ?? own.tag, () => []).push({ compounds, declared, rank: rank * 1e6 + order++ });
    }
  }

  function matching(element: Element): Rule[] {
    const found: Rule[] = [];
    test.stepsLeft += MAX_STYLE_STEPS.each;
    for (const key of [element.tagName, ...tokensOf(element)])
      for (const rule of rules.get(key) ?? NO_RULES) if (test.matches(element, rule.compounds)) found.push(rule);
    return found.sort((a, b) => a.rank - b.rank);
  }

  return (element) => {
    let normal = attribute(element, 'hidden') === undefined ? undefined : HIDDEN;
    let important: Appearance | undefined;
    for (const { declared } of rules.size > 0 ? matching(element) : NO_RULES) {
      normal = over(normal, declared.normal);
      important = over(important, declared.important);
    }
    const written = attribute(element, 'style');
    const inline = written ? readDeclarations(written) : undefined;
    return over(over(normal, inline?.normal), over(important, inline?.important)) ?? NO_APPEARANCE;
  };
}

export function isHidden({ display, visibility }: Appearance): boolean {
  return display === 'none' || visibility === 'hidden' || visibility === 'collapse';
}

/** What the common style sheets call bold. A saved page has usually lost the sheet itself. */
export const BOLD_CLASS = /^((fw|font|font-weight|text|has-text-weight)-)?(semi)?bold(er)?$/;

export function isWeighted({ 'font-weight': weight }: Appearance): boolean {
  return weight !== undefined && weight !== 'inherit';
}

export function isBold(appearance: Appearance, otherwise: boolean): boolean {
  return isWeighted(appearance) ? /^(bold|[6-9]00)/.test(appearance['font-weight'] ?? '') : otherwise;
}
