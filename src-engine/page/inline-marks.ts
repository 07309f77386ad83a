/** How superscripts, in-page links, images and form controls read inside a cell. */

import { attribute, contains, isElement, parentOf, rawText, type Element } from './parse-html.ts';

const BRACKETED_MARK = /^(?:\[[^[\]]{1,24}\]\s*)+$/;
const SIGN_MARK = /^[*†‡§¶#]+$/;
const SHORT_MARK = /^[[(]?(?:\d{1,3}|[a-z]|[*†‡§¶]+)[\])]?(?:\s*,\s*\d{1,3})*$/i;
const TO_TOP = /^\W*(?:(?:go |back |return |jump )?to (?:the )?)?top(?: of (?:the )?page)?\W*$|^[↑▲⬆^]$/i;
const SPACER_FILE = /(?:^|[^a-z])(?:spacer|blank|clear|pixel|pix|shim|trans|transparent|1x1|1px)s?(?:[^a-z]|$)/i;
/** An image no wider or taller than this is a rule or a gap, whatever its name. */
const SPACER_PIXELS = 3;

function isInPageLink(element: Element): boolean {
  return element.tagName === 'a' && (attribute(element, 'href') ?? '').startsWith('#');
}

function leadsToAnchor(element: Element): boolean {
  return element.tagName === 'a' && (attribute(element, 'href') ?? '').includes('#');
}

/** A mark that points to a note and is no part of the value. `before` is the text of the line so far. */
export function isFootnoteMark(element: Element, before: string): boolean {
  if (isInPageLink(element)) {
    const text = rawText(element).trim();
    return before !== '' && SHORT_MARK.test(text) && (BRACKETED_MARK.test(text) || SIGN_MARK.test(text));
  }
  if (element.tagName !== 'sup') return false;
  const text = rawText(element).trim();
  if (BRACKETED_MARK.test(text) || SIGN_MARK.test(text) || /^\(\w{1,2}\)$/.test(text)) return true;
  const parent = parentOf(element);
  if (contains(element, leadsToAnchor) || (parent && isInPageLink(parent) && SHORT_MARK.test(text))) return true;
  // Nobody raises a word to a power, except units of length to the second and third.
  return /^(?![23]$)\d{1,2}(?:,\s*\d{1,2})*$/.test(text) && /\p{L}{4}[.,)]?$/u.test(before);
}

/** Whether a superscript is an exponent, and not an ordinal ending (`1st`), a trade mark or part of a fraction. */
export function isExponent(element: Element, before: string): boolean {
  const text = rawText(element).trim();
  return /[\p{L}\d)]$/u.test(before) && /^(?:[-−–+]?\d+(?:[.,/]\d+)?[-+]?|[-−]?[nxkt])$/.test(text);
}

/** A "Back to top" link, which the paper's own system once took for a header (section 4). */
export function isLinkToTop(element: Element): boolean {
  if (!isInPageLink(element)) return false;
  const image = element.childNodes.filter(isElement).find((child) => child.tagName === 'img');
  const text = rawText(element).trim() || (image && attribute(image, 'alt')) || '';
  return TO_TOP.test(text) && (/^#(top)?$/i.test(attribute(element, 'href') ?? '') || /\s|^\W$/.test(text));
}

/** What an image says when it is all that a cell holds: alt text, else title, else file name. Empty for a spacer. */
export function imageText(image: Element): string {
  const sizes = ['width', 'height'].map((name) => attribute(image, name) ?? '');
  if (sizes.some((size) => /^\d+(px)?$/.test(size) && Number.parseInt(size, 10) <= SPACER_PIXELS)) return '';
  const source = (attribute(image, 'src') ?? '').trim();
  const file = source.startsWith('data:') ? '' : (source.split(/[?#]/)[0]?.split('/').at(-1) ?? '');
  const text = attribute(image, 'alt')?.trim() || attribute(image, 'title')?.trim();
  if (text && !/^spacer$/i.test(text)) return text;
  return text || SPACER_FILE.test(file) ? '' : file;
}

function selectedOption(element: Element): Element | undefined {
  for (const child of element.childNodes.filter(isElement)) {
    const found = attribute(child, 'selected') === undefined ? selectedOption(child) : child;
    if (found) return found;
  }
  return undefined;
}

/** What an `input` or `select` shows. Sites that display a record in a locked form put the values there. */
export function controlText(control: Element): string {
  if (control.tagName === 'select') {
    // A menu that can be changed leads elsewhere; one that cannot shows a value.
    const option = attribute(control, 'disabled') === undefined ? undefined : selectedOption(control);
    return option ? rawText(option) : '';
  }
  const type = (attribute(control, 'type') ?? 'text').toLowerCase();
  if (type === 'checkbox' && attribute(control, 'disabled') !== undefined) {
    return attribute(control, 'checked') === undefined ? '☐' : '☑';
  }
  return /^(text|number|date|email|tel|url)$/.test(type) ? (attribute(control, 'value') ?? '') : '';
}
