/** How superscripts, in-page links, images and form controls read inside a cell. */

import { remembering } from '../base/remember.ts';
import { attribute, contains, isElement, parentOf, rawText, textOf, type Element } from './parse-html.ts';

const BRACKETED_MARK = /^(?:\[[^[\]]{1,24}\]\s*)+$/;
const SIGN_MARK = /^[*†‡§¶#]+$/;
const SHORT_MARK = /^[[(]?(?:\d{1,3}|[a-z]|[*†‡§¶]+)[\])]?(?:\s*,\s*\d{1,3})*$/i;
/** Ten, and units of length: a superscript after these is a power even if a note has the same number. */
const POWER_BASE = /(?:^|[^\p{L}\d])(?:10|[kcm]?m|ft|in|mi|yd)$/u;
const TO_TOP = /^\W*(?:(?:go |back |return |jump )?to (?:the )?)?top(?: of (?:the )?page)?\W*$|^[↑▲⬆^]$/i;
const SPACER_FILE = /(?:^|[^a-z])(?:spacer|blank|clear|pixel|pix|shim|trans|transparent|1x1|1px)s?(?:[^a-z]|$)/i;
/** An image no wider or taller than this is a rule or a gap, whatever its name. */
const SPACER_PIXELS = 3;

export function isInPageLink(element: Element): boolean {
  return element.tagName === 'a' && (attribute(element, 'href') ?? '').startsWith('#');
}

function leadsToAnchor(element: Element): boolean {
  return element.tagName === 'a' && (attribute(element, 'href') ?? '').includes('#');
}

/** Where an element stands. */
export interface Position {
  /** The end of the line so far. */
  before: string;
  /** Its index among its parent's nodes. */
  index: number;
}

function isNumerator(element: Element, { index }: Position): boolean {
  const [next, afterNext] = element.parentNode?.childNodes.slice(index + 1, index + 3) ?? [];
  return next !== undefined && afterNext?.nodeName === 'sub' && /^[/⁄]$/.test(rawText(next));
}

/** A mark that points to a note and is no part of the value. */
export function isFootnoteMark(element: Element, position: Position, noteMarks: ReadonlySet<string>): boolean {
  const { before } = position;
  if (isInPageLink(element)) {
    const text = rawText(element).trim();
    return before !== '' && SHORT_MARK.test(text) && (BRACKETED_MARK.test(text) || SIGN_MARK.test(text));
  }
  if (element.tagName !== 'sup') return false;
  const text = rawText(element).trim();
  if (BRACKETED_MARK.test(text) || SIGN_MARK.test(text) || /^\(\w{1,2}\)$/.test(text)) return true;
  const parent = parentOf(element);
  if (contains(element, leadsToAnchor) || (parent && isInPageLink(parent) && SHORT_MARK.test(text))) return true;
  if (before === '' || isNumerator(element, position)) return false;
  if (/\d$/.test(before) && (/^1$|^\d(?:,\s*\d)+$/.test(text) || (/^[a-d]$/.test(text) && /\d\d$/.test(before))))
    return true;
  if (/^[a-d]$/.test(text) && /\p{Ll}$/u.test(before)) return true;
  if (noteMarks.has(text) && !POWER_BASE.test(before)) return true;
  // Nobody raises a word to a power, except units of length to the second and third.
  return /^(?![23]$)\d{1,2}(?:,\s*\d{1,2})*$/.test(text) && /\p{L}{4}[.,)]?$/u.test(before);
}

/** A superscript, or cents that a style sheet would raise. */
export function isRaised(element: Element): boolean {
  if (element.tagName !== 'span' && element.tagName !== 'small') return element.tagName === 'sup';
  return (
    /(?<![a-z])(cents?|fraction|decimals?)(?![a-z])/i.test(attribute(element, 'class') ?? '') &&
    /^\d\d$/.test(rawText(element))
  );
}

/** What stands between a superscript and the text before it: `10^5`, `1 1/2`, `$19.99`, and nothing in `1st`. */
export function superscriptJoint(element: Element, position: Position): string {
  const { before } = position;
  const text = rawText(element).trim();
  if (isNumerator(element, position)) return /\d$/.test(before) ? ' ' : '';
  if (/^\d\d$/.test(text) && /\p{Sc} ?\d+$/u.test(before)) return '.';
  return /[\p{L}\d)]$/u.test(before) && /^(?:[-−–+]?\d+(?:[.,/]\d+)?[-+]?|[-−]?[nxkt])$/.test(text) ? '^' : '';
}

/** What an icon drawn by CSS or SVG is called, if the page says. */
export function iconText(icon: Element): string {
  const title = icon.childNodes.find((child) => child.nodeName === 'title');
  return attribute(icon, 'aria-label') ?? attribute(icon, 'title') ?? (title ? rawText(title) : '');
}

/** Tells apart the icons that open elements. Many sites put one where others have a label. */
export function iconOf({ childNodes, tagName }: Element): string | undefined {
  const icon =
    childNodes.length > 1 && tagName !== 'a' && tagName !== 'button'
      ? childNodes.find((node) => textOf(node)?.trim() !== '')
      : undefined;
  if (!icon || !isElement(icon) || !(icon.tagName === 'svg' || (icon.tagName === 'i' && icon.childNodes.length === 0)))
    return undefined;
  const shape = icon.childNodes.find(isElement);
  const drawn = shape && (attribute(shape, 'href') ?? attribute(shape, 'd')?.slice(0, 24));
  const named = /\b(?:fa|bi|icon|lucide|mdi|glyphicon)-(?!solid|regular|fw|lg|sm)([\w-]+)/.exec(
    attribute(icon, 'class') ?? '',
  )?.[1];
  // A tick or a cross is a value.
  return /check|tick|times|cross|xmark|close|star|^x\b/.test(named ?? '') || iconText(icon)
    ? undefined
    : (named ?? drawn)?.replace(/[\s/]/g, '');
}

/** A "Back to top" link, which the paper's own system once took for a header (section 4). */
export function isLinkToTop(element: Element): boolean {
  if (!isInPageLink(element)) return false;
  const image = element.childNodes.filter(isElement).find((child) => child.tagName === 'img');
  const text = rawText(element).trim() || (image && attribute(image, 'alt')) || '';
  return TO_TOP.test(text) && (/^#(top)?$/i.test(attribute(element, 'href') ?? '') || /\s|^\W$/.test(text));
}

const isThin = (size = ''): boolean => Number.parseInt(size, 10) <= SPACER_PIXELS && /^\d+(px)?$/.test(size);

const pictureName = remembering((source): string => {
  const file = source.startsWith('data:') ? '' : (source.split(/[?#]/)[0]?.split('/').at(-1) ?? '');
  return SPACER_FILE.test(file) ? '' : file;
});

/** What an image says when it is all that a cell holds: alt text, else title, else file name. Empty for a spacer. */
export function imageText(image: Element): string {
  if (isThin(attribute(image, 'width')) || isThin(attribute(image, 'height'))) return '';
  const text = attribute(image, 'alt')?.trim() || attribute(image, 'title')?.trim();
  if (text) return /^spacer$/i.test(text) ? '' : text;
  return pictureName((attribute(image, 'src') ?? '').trim());
}

/** A script may be what loads a picture, from another attribute. Spacers and pictures inside the page have no address. */
export function imageAddress(image: Element): string | undefined {
  if (isThin(attribute(image, 'width')) || isThin(attribute(image, 'height'))) return undefined;
  const written = attribute(image, 'data-src') ?? attribute(image, 'data-original') ?? attribute(image, 'src');
  return written && !written.startsWith('data:') ? written.trim() : undefined;
}

function selectedOption(element: Element): Element | undefined {
  for (const child of element.childNodes.filter(isElement)) {
    const found = attribute(child, 'selected') === undefined ? selectedOption(child) : child;
    if (found) return found;
  }
  return undefined;
}

/** A reader could fill it in. */
export function isField(element: Element): boolean {
  if (element.tagName !== 'input') return element.tagName === 'select' || element.tagName === 'textarea';
  return !/^(hidden|submit|button|image|reset)$/i.test(attribute(element, 'type') ?? '');
}

/** What an `input` or `select` shows. Sites that display a record in a locked form put the values there. */
export function controlText(control: Element): string {
  if (control.tagName === 'select') {
    const option = selectedOption(control);
    return option ? rawText(option) : '';
  }
  const type = (attribute(control, 'type') ?? 'text').toLowerCase();
  if (type === 'checkbox' && attribute(control, 'disabled') !== undefined) {
    return attribute(control, 'checked') === undefined ? '☐' : '☑';
  }
  return /^(text|number|date|email|tel|url)$/.test(type) ? (attribute(control, 'value') ?? '') : '';
}
