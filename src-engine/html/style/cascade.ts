/**
 * Which rules of some style sheets apply to an element. Elements with the same tags, classes and ids above them are in one
 * place, and what is worked out for a place serves every page of the template.
 */

import { getOrInsert } from '../../base/collections.ts';
import { copyOf, remembering } from '../../base/remember.ts';
import { MAX_STYLE_STEPS } from '../../messages/limits.ts';
import { attribute, type Element } from '../parse-html.ts';
import { over, type Declared } from './appearance.ts';
import type { PageSheet } from './page-sheets.ts';
import { spendSteps } from './selector.ts';
import type { Rule, Sheet } from './sheet.ts';

export interface Place {
  cascade: Cascade;
  above: Place | undefined;
  /** Its tag, and those of its classes and ids that a sheet names. */
  tokens: readonly string[];
  below: Map<string, Place> | undefined;
  /** The rules that apply here or may, the weakest first. */
  rules: Rule[];
  /** What they come to, if none of them hangs on more than the place. */
  declared: Declared | undefined;
}

/** A thread remembers this many lists of sheets, and this many places for each. */
const REMEMBERED = { cascades: 8, places: 50_000 };

function merged(rules: readonly Rule[]): Declared {
  const all: Declared = {};
  for (const { declared } of rules) {
    all.normal = over(all.normal, declared.normal);
    all.important = over(all.important, declared.important);
  }
  return all;
}

export class Cascade {
  readonly top: Place = { cascade: this, above: undefined, tokens: [], below: undefined, rules: [], declared: {} };
  places = 0;
  private readonly layers: Map<string, number>;

  constructor(private readonly sheets: readonly Sheet[]) {
    const named = [...new Set(sheets.flatMap(({ layers }) => layers)), ''];
    this.layers = new Map(named.map((name, at) => [name, at]));
  }

  private names(token: string): boolean {
    spendSteps(this.sheets.length);
    return this.sheets.some(({ names }) => names.has(token));
  }

  /** Of a `class` attribute, those that a sheet names, as tokens with a space before each. */
  readonly knownClasses = remembering((classes): string =>
    [...new Set(classes.split(/\s+/))].flatMap((name) => (this.names(`.${name}`) ? ` .${name}` : [])).join(''),
  );

  placeOf(element: Element, above: Place): Place {
    const [classes, id] = [attribute(element, 'class'), attribute(element, 'id')];
    const key =
      element.tagName + (classes ? this.knownClasses(classes) : '') + (id && this.names(`#${id}`) ? ` #${id}` : '');
    spendSteps(-MAX_STYLE_STEPS.each);
    let place = (above.below ??= new Map<string, Place>()).get(key);
    if (!place) above.below.set(copyOf(key), (place = this.newPlace(element, copyOf(key).split(' '), above)));
    return place;
  }

  private newPlace(element: Element, tokens: string[], above: Place): Place {
    this.places++;
    const present = new Set(tokens);
    for (let place: Place | undefined = above; place; place = place.above)
      for (const token of place.tokens) present.add(token);
    const ranked = this.sheets.flatMap(({ rules }, sheet) =>
      ['*', ...tokens].flatMap((key) => {
        const candidates = rules.get(key) ?? [];
        spendSteps(1 + candidates.length);
        return candidates
          .filter(
            ({ selector }) =>
              selector.needs.every((token) => present.has(token)) && (!selector.byPlace || selector.matches(element)),
          )
          .map((rule) => ({ rule, sheet, layer: this.layers.get(rule.layer) ?? 0 }));
      }),
    );
    ranked.sort(
      (a, b) =>
        a.layer - b.layer ||
        a.rule.selector.specificity - b.rule.selector.specificity ||
        a.sheet - b.sheet ||
        a.rule.order - b.rule.order,
    );
    const rules = ranked.map(({ rule }) => rule);
    const declared = rules.every(({ selector }) => selector.byPlace) ? merged(rules) : undefined;
    return { cascade: this, above, tokens, below: undefined, rules, declared };
  }
}

export function declaredFor(element: Element, { rules, declared }: Place): Declared {
  if (declared) return declared;
  spendSteps(rules.length);
  return merged(rules.filter(({ selector }) => selector.byPlace || selector.matches(element)));
}

const cascades = new Map<string, Cascade>();

export function cascadeOf(sheets: readonly PageSheet[]): Cascade {
  const key = sheets.map(({ id }) => id).join();
  const known = cascades.get(key);
  if (known ? known.places > REMEMBERED.places : cascades.size >= REMEMBERED.cascades) cascades.clear();
  return getOrInsert(cascades, key, () => new Cascade(sheets.map(({ sheet }) => sheet)));
}
