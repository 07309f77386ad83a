/** The JSON of a script as statements, without the wrappers that frameworks put around it. */

import { groupBy } from '../../base/collections.ts';
import { remembering } from '../../base/remember.ts';
import type { ScriptData } from './scripts.ts';
import { inWords, isThing, parseJson, plainText, type Item, type Statement, type Thing } from './statement.ts';

const DEEPEST = 24;
/** Keys that only hold the next level. */
const WRAPPER =
  /^(props|page ?props|(initial|preloaded|dehydrated|apollo)? ?(data|state|props)|attributes|fields|edges|nodes?|payload|body|entities|root query)$/i;
/** The key of one thing among its like: `Product:17`, `17`, `garden-trowel`, `/items/17`. */
const KEYED = /^(?:([A-Za-z_]+)[:.]\S*\d.*|([A-Z]\w*):\S.*|\d+|[\da-f-]{16,}|(?:https?:)?\/.*)$/s;
const SLUG = /^[\p{Ll}\d]+(?:-[\p{Ll}\d]+)+$/u;
const NAMING_KEYS = ['label', 'name', 'title', 'key'];
const LONGEST_LABEL = 60;

/** Without the arguments that GraphQL caches put in a key. */
const labelOf = remembering((key): string => inWords(key.replace(/\(.*/s, '').slice(0, LONGEST_LABEL)).toWellFormed());

/** What a script is known by on all sibling pages: ids may hold the number of their page. */
export const scriptName = ({ name }: ScriptData): string => labelOf(name.replace(/\d+/g, '')) || 'Data';

/** Nuxt writes one flat array, in which objects and arrays hold the indexes of their values. */
function isFlattened(parsed: unknown): parsed is unknown[] {
  const [first] = Array.isArray(parsed) ? (parsed as unknown[]) : [];
  return Array.isArray(first) && first.length === 2 && /Reactive$/.test(String(first[0])) && first[1] === '1';
}

/** Each value is expanded where it is first met, so that none refers to itself. */
function unflatten(values: readonly unknown[], index: unknown, met = new Set<unknown>(), depth = 0): unknown {
  const value = values[Number(index)];
  if (!isThing(value)) return value;
  if (met.has(value) || depth > DEEPEST) return undefined;
  met.add(value);
  const expand = (inner: unknown): unknown => unflatten(values, inner, met, depth + 1);
  if (!Array.isArray(value)) return Object.fromEntries(Object.entries(value).map(([key, at]) => [key, expand(at)]));
  if (value[0] === 'Date') return value[1];
  return /^[A-Z]/.test(String(value[0] ?? '')) ? expand(value[1]) : value.map(expand);
}

/** `[{"name": "Rig", "value": "Sloop"}]` says what `{"Rig": "Sloop"}` does. The queries of a cache are named alike. */
function asProperty(thing: Thing): [label: string, value: unknown] | undefined {
  if (Array.isArray(thing.queryKey)) return [labelOf(plainText(thing.queryKey[0])), thing.state];
  const key = NAMING_KEYS.find((one) => typeof thing[one] === 'string');
  if (key === undefined || !('value' in thing) || Object.keys(thing).filter((one) => !/^[_@]/.test(one)).length > 2)
    return undefined;
  return [plainText(thing[key]).slice(0, LONGEST_LABEL).replaceAll('\n', ' ').toWellFormed(), thing.value];
}

/** A server's answer that a page keeps as a string. */
const unquoted = (value: unknown): unknown =>
  typeof value === 'string' && /^\[?\{"/.test(value) ? parseJson(value) : value;

const below = (labels: string[], label: string): string[] =>
  label === '' || WRAPPER.test(label) ? labels : [...labels, label];

class Walker {
  readonly statements: Statement[] = [];

  constructor(private readonly path: string) {}

  walk(written: unknown, labels: string[], items: Item[], depth: number): void {
    const value = unquoted(written);
    if (depth > DEEPEST) return;
    if (Array.isArray(value)) this.walkList(value, labels, items, depth + 1);
    else if (isThing(value)) this.walkThing(value, labels, items, depth + 1);
    else this.state(plainText(value), labels, items);
  }

  private state(text: string, labels: string[], items: Item[]): void {
    if (text !== '') this.statements.push({ labels, text, path: this.path, items });
  }

  private walkList(values: readonly unknown[], labels: string[], items: Item[], depth: number): void {
    this.state(values.map(plainText).filter(Boolean).join('\n'), labels, items);
    const things = values.filter(isThing);
    const properties = things.flatMap((thing) => (Array.isArray(thing) ? [] : [asProperty(thing)]));
    if (properties.length === things.length && properties.every((property) => property !== undefined)) {
      for (const [label, value] of properties) this.walk(value, below(labels, label), items, depth);
      return;
    }
    for (const [number, thing] of things.entries()) {
      const own = [...items, { depth: labels.length, number }];
      // A row of a table that is written as an array has only its places for labels.
      const cells = Array.isArray(thing) && thing.map((cell, at) => [`column ${at + 1}`, cell] as const);
      this.walk(cells ? Object.fromEntries(cells) : thing, labels, own, depth);
    }
  }

  private walkThing(thing: Thing, labels: string[], items: Item[], depth: number): void {
    const entries = Object.entries(thing);
    const areSlugs = entries.every(([key, value]) => SLUG.test(key) && isThing(value));
    const listNameOf = ([key, value]: [string, unknown]): string | undefined => {
      const found = isThing(value) ? KEYED.exec(key) : null;
      return found ? (found[1] ?? found[2] ?? '') : areSlugs ? '' : undefined;
    };
    for (const [name, same] of groupBy(entries, listNameOf)) {
      if (name !== undefined) {
        this.walkList(
          same.map(([, value]) => value),
          below(labels, labelOf(name)),
          items,
          depth,
        );
        continue;
      }
      for (const [key, value] of same) {
        if (key.startsWith('__') && !isThing(value)) continue;
        const label = labelOf(key);
        this.walk(value, isThing(unquoted(value)) ? below(labels, label) : [...labels, label], items, depth);
      }
    }
  }
}

export function readScriptData(script: ScriptData): Statement[] {
  const [parsed, walker] = [parseJson(script.json), new Walker(script.path)];
  walker.walk(isFlattened(parsed) ? unflatten(parsed, 0) : parsed, [scriptName(script)], [], 0);
  return walker.statements;
}
