/** One walk over a page for all that is not in its tables: its style sheets, addresses, template marks and names. */

import { createHash } from 'node:crypto';
import { addIfNew } from '../collections.ts';
import { collapseSpace } from './cell-content.ts';
import type { Address } from './page.ts';
import {
  attribute,
  isElement,
  rawText,
  textOf,
  UNSEEN,
  type Comment,
  type Element,
  type Parent,
} from './parse-html.ts';

export interface PageFacts {
  styleSheets: string[];
  /** Every `.class` and `#id` on the page. */
  tokens: Set<string>;
  addresses: Address[];
  /** The first `base`, as written. */
  base: string | undefined;
  /** The scripts that hold JSON-LD, and the comments that hold a table. */
  jsonLd: Element[];
  comments: Comment[];
  scripts: number;

  language: string;
  /** Superscripts that open a line, as those of footnotes do. */
  noteMarks: Set<string>;
  skeleton: string[];
  fingerprint: string;
  /** Candidates for the subject that need no layout to read: the title, and short texts that the page repeats. */
  names: Record<string, string>;
}

/** As Chrome, Internet Explorer, SingleFile and HTTrack write it. */
const SAVED_FROM = /saved from url=\(\d+\)(\S+)|Page saved with SingleFile\s+url: (\S+)|Mirrored from (\S+) by HTTrack/;
/** A text that stands this often on one page may be what the page is about. */
const REPEATS_OF_A_NAME = 3;
const NOTE_HOLDERS = new Set(['p', 'div', 'li', 'td', 'small', 'body']);
const NAME_LENGTH = 80;
const MAX_REPEATED_NAMES = 20;

function placeOf(element: Element): string {
  const className = attribute(element, 'class');
  return className ? `${element.tagName}.${className}` : '';
}

export function gatherFacts(document: Parent): PageFacts {
  const facts = {
    styleSheets: [] as string[],
    addresses: [] as Address[],
    language: '',
    scripts: 0,
    noteMarks: new Set<string>(),
  };
  const [jsonLd, comments]: [Element[], Comment[]] = [[], []];
  const names: Record<string, string> = {};
  const skeleton = new Set<string>();
  const dresses = new Set<string>();
  const tokens = new Set<string>();
  const shortTexts = new Map<string, { count: number; place: string }>();
  const texts: string[] = [];
  let base: string | undefined;

  function address(url: string | undefined, from: Address['from']): void {
    if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) return;
    if (!facts.addresses.some((known) => known.from === from)) {
      facts.addresses.push({ url: new URL(url).href.split('#')[0] ?? url, from });
    }
  }

  function noteHeadElement(element: Element): void {
    const get = (name: string): string => attribute(element, name)?.trim() ?? '';
    switch (element.tagName) {
      case 'html':
        facts.language = get('lang') || get('xml:lang');
        break;
      case 'title':
        names.title ??= collapseSpace(rawText(element)).trim();
        break;
      case 'style':
        if (/^$|all|screen\s*(,|$)/i.test(get('media'))) facts.styleSheets.push(rawText(element));
        break;
      case 'base':
        base ??= attribute(element, 'href')?.trim();
        address(base, 'base');
        break;
      case 'link':
        if (/^canonical$/i.test(get('rel'))) address(get('href'), 'canonical');
        if (/^stylesheet$/i.test(get('rel'))) skeleton.add(get('href').split('?')[0]?.split('/').at(-1) ?? '');
        break;
      case 'script':
        if (/^application\/ld\+json/i.test(get('type'))) jsonLd.push(element);
        else facts.scripts++;
        break;
      case 'meta':
        if (/^content-language$/i.test(get('http-equiv'))) facts.language ||= get('content');
        break;
    }
  }

  function noteDress({ tagName, attrs }: Element): void {
    for (const { name, value } of attrs) {
      if ((name !== 'class' && name !== 'id') || !addIfNew(dresses, `${tagName} ${name} ${value}`)) continue;
      for (const token of value.split(/\s+/)) tokens.add((name === 'id' ? '#' : '.') + token);
      // Numbers in a class or id usually belong to the record and not to the template.
      skeleton.add(`${tagName}.${value.replace(/\d+/g, '')}`);
    }
  }

  function noteText(raw: string, holder: Element): void {
    const text = raw.trim();
    if (text === '') return;
    texts.push(text);
    if (text.length > NAME_LENGTH) return;
    const known = shortTexts.get(text);
    if (!known) shortTexts.set(text, { count: 1, place: placeOf(holder) });
    else {
      known.count++;
      known.place ||= placeOf(holder);
    }
  }

  function visit(parent: Parent): void {
    let lineStart = true;
    for (const node of parent.childNodes) {
      if (lineStart && node.nodeName === 'sup' && NOTE_HOLDERS.has(parent.nodeName))
        facts.noteMarks.add(rawText(node).trim());
      if (textOf(node)?.trim() !== '') lineStart = node.nodeName === 'br';
      if (isElement(node)) {
        noteHeadElement(node);
        noteDress(node);
        if (node.tagName === 'head' || !UNSEEN.has(node.tagName)) visit(node);
      } else if ('data' in node) {
        if (/<table[\s>][^]*<\/table/i.test(node.data) && !node.data.startsWith('[if')) comments.push(node);
        const [, chrome, singleFile, httrack] = SAVED_FROM.exec(node.data) ?? [];
        address(chrome ?? singleFile ?? (httrack && `http://${httrack.replace(/^https?:\/\//, '')}`), 'saved-from');
      } else if (isElement(parent)) noteText(textOf(node) ?? '', parent);
    }
  }

  visit(document);
  const repeated = [...shortTexts].filter(([text, { count }]) => count >= REPEATS_OF_A_NAME && /\p{L}{2}/u.test(text));
  for (const [text, { place }] of repeated.slice(0, MAX_REPEATED_NAMES)) {
    if (place) names[place] ??= collapseSpace(text);
  }
  const fingerprint = createHash('sha1')
    .update(`${names.title ?? ''}\n${texts.join('\n')}`)
    .digest('hex');
  return { ...facts, base, jsonLd, comments, names, tokens, skeleton: [...skeleton], fingerprint };
}
