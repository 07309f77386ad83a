/** What a page states for machines, in scripts and attributes, as labelled values. */

import { decodeHTMLStrict } from 'entities/decode';
import { wordsOf } from '../fold-text.ts';
import { collapseSpace } from '../white-space.ts';

/** One of a list of things: how many of the labels name the list, and which of its items it is. */
export interface Item {
  depth: number;
  number: number;
}

export interface Statement {
  /** What it is about, and then the properties that lead to the value. */
  labels: string[];
  text: string;
  /** The XPath of its element. */
  path: string;
  /** The lists that it is in, the outermost first. */
  items: Item[];
}

export type Thing = Record<string, unknown>;

/** These types of schema.org describe the site and its navigation. */
export const OF_THE_SITE = /^(BreadcrumbList|Breadcrumb|WebSite|SiteNavigationElement|WPHeader|WPFooter|SearchAction)$/;

const MARKUP = /<\/[a-z]\w*>|<br\b/i;
const [LINE_TAG, ANY_TAG] = [/<\/?(?:p|br|div|li|tr|h[1-6])\b[^<>]*>/gi, /<\/?[a-z][^<>]*>/gi];

export const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** Whether the value at an XPath is a statement. */
export const isStatementAt = (path: string): boolean => /\/(?:script|meta)\[\d+\]$/.test(path);

export function inWords(name: string): string {
  const words = wordsOf(name) + (/(?<!\d)\d+$/.exec(name)?.[0].replace(/^/, ' ') ?? '');
  return (words.charAt(0).toUpperCase() + words.slice(1)).trim() || name;
}

/** Sites put the HTML of a value into their JSON as it is, with its tags and entities. */
export function plainText(value: unknown): string {
  if (typeof value !== 'string') return typeof value === 'boolean' ? String(value) : '';
  const lines = MARKUP.test(value) ? value.split(LINE_TAG).map((line) => line.replace(ANY_TAG, '')) : [value];
  return lines
    .map((line) => collapseSpace(line.includes('&') ? decodeHTMLStrict(line) : line).trim())
    .filter(Boolean)
    .join('\n')
    .replace(/^https?:\/\/schema\.org\//, '')
    .toWellFormed();
}

/** What hides a script from old parsers. */
const GUARD = /^(?:<!--|(?:\/[/*] ?)?<!\[CDATA\[(?: ?\*\/)?)|(?:-->|(?:\/[/*] ?)?\]\]>(?: ?\*\/)?|;)$/g;
const TOKEN = /"[^"\\]*(?:\\[^][^"\\]*)*"|-?\d[\d.eE+-]*|\bundefined\b|,(?=\s*[\]}])/g;

/**
 * Numbers stay as they are written: `19.90` keeps its zero, and a long code all its digits. Raw line breaks, closing commas
 * and `undefined` are forgiven. Nothing for any other text that is not JSON.
 */
export function parseJson(json: string): unknown {
  const tidy = (token: string): string => {
    if (token.startsWith('"')) return token.replace(/[\n\r\t]/g, ' ');
    return token === ',' ? '' : token === 'undefined' ? 'null' : `"${token}"`;
  };
  try {
    return JSON.parse(json.trim().replace(GUARD, '').replace(TOKEN, tidy));
  } catch {
    return undefined;
  }
}
