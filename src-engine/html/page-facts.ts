/** One walk over a page for all that is not in its tables: its style sheets, addresses, template marks and names. */

import { addIfNew, getOrInsert } from '../base/collections.ts';
import { pageAddress, type Address } from '../paths/web-address.ts';
import { withoutDigits } from './fold-text.ts';
import { collapseSpace } from './white-space.ts';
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
import { resolveUrl } from './resolve-url.ts';

export interface PageFacts {
  /** Its `style` and `link` elements. */
  styles: Element[];
  addresses: Address[];
  /** The first `base`, as written. */
  base: string | undefined;
  /** The scripts that hold JSON-LD, and the comments that hold a table. */
  jsonLd: Element[];
  comments: Comment[];
  /** Its other scripts. */
  scripts: Element[];
  metas: Element[];
  /** The outermost elements that have microdata. */
  microdata: Element[];
  language: string;
  /** Superscripts that open a line, as those of footnotes do. */
  noteMarks: Set<string>;
  skeleton: string[];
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
/** A page names its subject long before it has had this many different texts. */
const COUNTED_TEXTS = 50_000;
const HEAD_ELEMENTS = new Set(['html', 'title', 'style', 'base', 'link', 'script', 'meta']);

function placeOf(element: Element): string {
  const className = attribute(element, 'class');
  return className ? `${element.tagName}.${className}` : '';
}

export function gatherFacts(document: Parent, encoding = 'utf-8'): PageFacts {
  const facts = {
    styles: [] as Element[],
    addresses: [] as Address[],
    language: '',
    scripts: [] as Element[],
    metas: [] as Element[],
    microdata: [] as Element[],
    noteMarks: new Set<string>(),
  };
  const [jsonLd, comments]: [Element[], Comment[]] = [[], []];
  const names: Record<string, string> = {};
  const skeleton = new Set<string>();
  const dresses = new Map<string, Set<string>>();
  const shortTexts = new Map<string, { count: number; holder: Element }>();
  let base: string | undefined;

  function address(written: string | undefined, from: Address['from']): void {
    const url = pageAddress(written ?? '');
    if (url && !facts.addresses.some((known) => known.from === from)) facts.addresses.push({ url, from });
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
        facts.styles.push(element);
        break;
      case 'base':
        base ??= attribute(element, 'href')?.trim();
        address(base && resolveUrl(base, undefined, encoding), 'base');
        break;
      case 'link':
        facts.styles.push(element);
        if (/^canonical$/i.test(get('rel'))) address(resolveUrl(get('href'), undefined, encoding), 'canonical');
        if (/^stylesheet$/i.test(get('rel'))) skeleton.add(get('href').split('?')[0]?.split('/').at(-1) ?? '');
        break;
      case 'script':
        if (/^application\/ld\+json/i.test(get('type'))) jsonLd.push(element);
        else facts.scripts.push(element);
        break;
      case 'meta':
        facts.metas.push(element);
        if (/^content-language$/i.test(get('http-equiv'))) facts.language ||= get('content');
        break;
    }
  }

  function noteDress({ tagName, attrs }: Element): void {
    for (const { name, value } of attrs) {
      if (name !== 'class' && name !== 'id') continue;
      const dress = withoutDigits(value);
      if (
        addIfNew(
          getOrInsert(dresses, tagName, () => new Set()),
          dress,
        )
      )
        skeleton.add(`${tagName}.${dress}`);
    }
  }

  function noteText(text: string, holder: Element): void {
    if (text.length > NAME_LENGTH) return;
    const known = shortTexts.get(text);
    if (known) {
      known.count++;
      if (!attribute(known.holder, 'class')) known.holder = holder;
    } else if (shortTexts.size < COUNTED_TEXTS) shortTexts.set(text, { count: 1, holder });
  }

  function noteComment(node: Comment): void {
    if (/<table[\s>]/i.test(node.data) && /<\/table/i.test(node.data) && !node.data.startsWith('[if'))
      comments.push(node);
    const saved = SAVED_FROM.exec(node.data);
    if (saved) address(saved[1] ?? saved[2] ?? `http://${saved[3]?.replace(/^https?:\/\//, '')}`, 'saved-from');
  }

  function visit(parent: Parent, inMicrodata: boolean): void {
    let lineStart = true;
    for (const node of parent.childNodes) {
      if (isElement(node)) {
        const tag = node.tagName;
        if (lineStart && tag === 'sup' && NOTE_HOLDERS.has(parent.nodeName)) facts.noteMarks.add(rawText(node).trim());
        lineStart = tag === 'br';
        if (HEAD_ELEMENTS.has(tag)) noteHeadElement(node);
        noteDress(node);
        const opensMicrodata =
          !inMicrodata && node.attrs.some(({ name }) => name === 'itemscope' || name === 'itemprop');
        if (opensMicrodata) facts.microdata.push(node);
        if (tag === 'head' || !UNSEEN.has(tag)) visit(node, inMicrodata || opensMicrodata);
        continue;
      }
      const text = textOf(node)?.trim();
      if (text !== '') lineStart = false;
      if (text && isElement(parent)) noteText(text, parent);
      else if (text === undefined && 'data' in node) noteComment(node);
    }
  }

  visit(document, false);
  const repeated = [...shortTexts].filter(([text, { count }]) => count >= REPEATS_OF_A_NAME && /\p{L}{2}/u.test(text));
  for (const [text, { holder }] of repeated.slice(0, MAX_REPEATED_NAMES)) {
    const place = placeOf(holder);
    if (place) names[place] ??= collapseSpace(text);
  }
  return { ...facts, base, jsonLd, comments, names, skeleton: [...skeleton] };
}
