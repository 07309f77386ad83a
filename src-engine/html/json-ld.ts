/** The statements that a page makes for machines, in JSON-LD, as labelled values. */

import { groupBy } from '../base/collections.ts';
import { collapseSpace } from './white-space.ts';
import { wordsOf } from './fold-text.ts';

export interface Statement {
  /** The type of the thing that it is about, and then the properties that lead to the value. */
  labels: string[];
  text: string;
  /** The XPath of its script. */
  path: string;
  /** For one of a list of things: how many of the labels name the list, and which of its items it is. */
  item?: { depth: number; number: number } | undefined;
}

type Thing = Record<string, unknown>;

/** These describe the site and its navigation. */
const OF_THE_SITE = /^(BreadcrumbList|WebSite|SiteNavigationElement|WPHeader|WPFooter|SearchAction)$/;
const DEEPEST = 6;

const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

function typeOf(thing: Thing): string {
  const [type] = listOf(thing['@type']);
  return typeof type === 'string' ? (type.split(/[/:#]/).at(-1) ?? '') : '';
}

/** Whether the value at an XPath is one of these statements. */
export const isStatementAt = (path: string): boolean => /\/script\[\d+\]$/.test(path);

export function inWords(name: string): string {
  const words = wordsOf(name) + (/(?<!\d)\d+$/.exec(name)?.[0].replace(/^/, ' ') ?? '');
  return (words.charAt(0).toUpperCase() + words.slice(1)).trim() || name;
}

function plainText(value: unknown): string {
  if (isThing(value)) return '@value' in value && !isThing(value['@value']) ? plainText(value['@value']) : '';
  const text = typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
  return collapseSpace(text.replace(/^https?:\/\/schema\.org\//, ''))
    .trim()
    .toWellFormed();
}

function* statementsOf(thing: Thing, labels: string[], item: Statement['item']): Generator<Omit<Statement, 'path'>> {
  for (const [property, value] of Object.entries(thing)) {
    if (property.startsWith('@') || labels.length > DEEPEST) continue;
    const [own, values] = [[...labels, inWords(property)], listOf(value)];
    const text = values.map(plainText).filter(Boolean).join('\n');
    if (text) yield { labels: own, text, item };
    const things = values.filter(isThing).filter((one) => !OF_THE_SITE.test(typeOf(one)));
    // A list within an item of a list has no dataset of its own: its values come one after another.
    for (const [number, one] of things.entries()) yield* statementsOf(one, own, item ?? { depth: own.length, number });
  }
}

/** Numbers stay as they are written: `19.90` keeps its zero, and a long code all its digits. */
function parse(json: string): unknown {
  const quoted = json.replace(/"[^"\\]*(?:\\[^][^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    token.startsWith('"') ? token.replace(/[\n\r\t]/g, ' ') : `"${token}"`,
  );
  return JSON.parse(quoted);
}

/** Nothing for a script that is not JSON. */
export function readJsonLd(json: string, path: string): Statement[] | undefined {
  let parsed: unknown;
  try {
    parsed = parse(json.replace(/^\s*(?:<!--|\/\/\s*<!\[CDATA\[)|(?:-->|\/\/\s*\]\]>|;)\s*$/g, ''));
  } catch {
    return json.trim() === '' ? [] : undefined;
  }
  const things = listOf(parsed)
    .flatMap((top) => (isThing(top) && '@graph' in top ? [top, ...listOf(top['@graph'])] : [top]))
    .filter(isThing)
    .filter((thing) => !OF_THE_SITE.test(typeOf(thing)));
  return [...groupBy(things, typeOf)].flatMap(([type, same]) =>
    same.flatMap((thing, number) => {
      const item = same.length > 1 ? { depth: 1, number } : undefined;
      return [...statementsOf(thing, [inWords(type || 'Thing')], item)].map((statement) => ({ ...statement, path }));
    }),
  );
}
