/** The style sheets of a document, in order: its own, those that were saved with it, and those that they import. */

import { hash } from 'node:crypto';
import { addIfNew, getOrInsert } from '../../base/collections.ts';
import { copyOf } from '../../base/remember.ts';
import { attribute, parentOf, rawText, type Element } from '../parse-html.ts';
import type { Parts } from '../parts.ts';
import { isForDesktop } from './media.ts';
import { readSheet, type Sheet } from './sheet.ts';

export interface PageSheet {
  /** Equal for equal texts. */
  id: string;
  text: () => string;
  sheet: Sheet;
}

export interface PageSheets {
  sheets: PageSheet[];
  /** It names one that was not saved. */
  missing: boolean;
}

/** A thread remembers this many sheets, and this many characters of them. */
const REMEMBERED = { sheets: 200, characters: 8_000_000 };

const known = new Map<string, Sheet>();
let knownLength = 0;

function sheetFor(id: string, text: () => string): Sheet {
  if (!known.has(id) && (known.size >= REMEMBERED.sheets || knownLength > REMEMBERED.characters)) {
    known.clear();
    knownLength = 0;
  }
  return getOrInsert(known, id, () => {
    const whole = copyOf(text());
    knownLength += whole.length;
    return readSheet(whole);
  });
}

/** A sheet for print that a script switches on once it has loaded is the page's own. */
function applies(element: Element): boolean {
  const [media = '', rel = ''] = [attribute(element, 'media'), attribute(element, 'rel')];
  if (parentOf(element)?.tagName === 'noscript' || attribute(element, 'disabled') !== undefined) return false;
  const isSheet = element.tagName === 'style' || (/\bstylesheet\b/i.test(rel) && !/\balternate\b/i.test(rel));
  return isSheet && (isForDesktop(media) || attribute(element, 'onload') !== undefined);
}

/** `elements` are its `style` and `link` elements. */
export function sheetsOf(elements: readonly Element[], saved: Parts): PageSheets {
  const found: PageSheets = { sheets: [], missing: false };
  const followed = new Set<string>();

  function add(id: string, text: () => string, parts: Parts): void {
    const sheet = sheetFor(id, text);
    if (addIfNew(followed, id)) for (const address of new Set(sheet.imports)) addLinked(address, parts);
    found.sheets.push({ id, text, sheet });
  }

  function addLinked(address: string, parts: Parts): void {
    const part = parts.get(address.trim());
    if (part) add(part.id, () => new TextDecoder().decode(part.bytes()), part.parts);
    else found.missing = true;
  }

  for (const element of elements.filter(applies)) {
    if (element.tagName === 'link') addLinked(attribute(element, 'href') ?? '', saved);
    else {
      const text = rawText(element);
      add(hash('sha1', text), () => text, saved);
    }
  }
  // Of a sheet that comes twice, the later has the last word.
  const last = new Map(found.sheets.map((one) => [one.id, one]));
  return { ...found, sheets: found.sheets.filter((one) => last.get(one.id) === one) };
}
