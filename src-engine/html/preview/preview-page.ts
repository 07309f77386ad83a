/**
 * A saved page, rewritten to be looked at. Only listed tags and attributes are written, so nothing in it can run or
 * names an address.
 */

import { escapeHtml } from '../escape-html.ts';
import { allElements, attribute, isElement, rawText, textOf, UNSEEN, type Element, type Node } from '../parse-html.ts';
import type { Shown } from '../shown-page.ts';
import { isSpokenOnly } from '../style/appearance.ts';
import type { PageStyles } from '../style/page-styles.ts';
import { resetSteps } from '../style/selector.ts';
import { findMarks, type Mark, type Marked } from './marks.ts';
import { previewCss } from './preview-css.ts';

export interface PagePreview {
  /** Marked elements have a `data-tisp` attribute with their role. Those with text have their number in `data-tisp-at`. */
  html: string;
  css: string;
  /** Parts of a very long page were left out. */
  shortened: boolean;
}

const words = (text: string): Set<string> => new Set(text.split(' '));
const TAGS = words(
  'a abbr address article aside b bdi big blockquote br caption center cite code col colgroup dd del details dfn div ' +
    'dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i ins kbd legend li main nav ol p ' +
    'pre q rt ruby s section small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul',
);
const VOID_TAGS = words('br col hr');
const BLOCKS = words('html body form noscript marquee iframe frame frameset dialog');
const ATTRIBUTES = words(
  'align bgcolor border cellpadding cellspacing class color colspan dir face height hidden id lang nowrap rowspan ' +
    'size span start style valign width',
);
/** A browser lays out this many elements without a pause that a person would notice. */
const MOST_ELEMENTS = 12_000;
const MOST_CHARACTERS = 1_500_000;
/** Of more children than this, only the first and those near a mark are shown. */
const MOST_CHILDREN = 600;
const NEAR = 80;
const LARGEST_PICTURE = 100_000;

/** What a reader sees of a picture or a form field. */
function standIn(element: Element): string | undefined {
  const { tagName, childNodes } = element;
  if (tagName === 'img') return attribute(element, 'alt') ?? '';
  if (tagName === 'input')
    return /^(hidden|checkbox|radio|password)$/i.test(attribute(element, 'type') ?? '')
      ? ''
      : (attribute(element, 'value') ?? '');
  if (tagName !== 'select') return undefined;
  const options = childNodes.filter(isElement);
  const shown = options.find((option) => attribute(option, 'selected') !== undefined) ?? options[0];
  return shown ? rawText(shown) : '';
}

class PreviewWriter {
  readonly parts: string[] = [];
  shortened = false;
  private elements = 0;
  private characters = 0;

  constructor(
    private readonly marked: Marked,
    private readonly numbers: ReadonlyMap<Element, number>,
    private readonly styles: PageStyles,
  ) {}

  writeAll(nodes: readonly Node[], inMark: boolean): void {
    const holds = (node: Node): boolean => isElement(node) && this.marked.holders.has(node);
    const anchors =
      nodes.length > MOST_CHILDREN ? [0, ...nodes.flatMap((node, at) => (holds(node) ? at : []))] : undefined;
    let gap = false;
    nodes.forEach((node, at) => {
      const near = anchors?.some((anchor) => Math.abs(at - anchor) <= NEAR) ?? true;
      const room =
        this.elements < MOST_ELEMENTS * (inMark ? 2 : 1) && this.characters < MOST_CHARACTERS * (inMark ? 2 : 1);
      if (near && (room || holds(node))) {
        gap = false;
        return this.write(node, inMark);
      }
      if (!gap && node.nodeName === 'tr') this.parts.push('<tr><td colspan="99">…</td></tr>');
      gap ||= isElement(node);
      this.shortened = true;
    });
  }

  private write(node: Node, inMark: boolean): void {
    if (!isElement(node)) return this.writeText(node);
    if (UNSEEN.has(node.tagName)) return;
    this.elements++;
    const source = node.tagName === 'img' ? (attribute(node, 'src') ?? '') : '';
    if (/^data:image\/(png|gif|jpeg|webp);base64,/.test(source) && source.length <= LARGEST_PICTURE) {
      this.characters += source.length;
      return void this.parts.push(`<img src="${escapeHtml(source)}" alt="${escapeHtml(standIn(node) ?? '')}">`);
    }
    const text = standIn(node);
    if (text !== undefined) return void this.parts.push(text && `<span data-tisp-stand-in>${escapeHtml(text)}</span>`);

    const tag = TAGS.has(node.tagName) ? node.tagName : BLOCKS.has(node.tagName) ? 'div' : 'span';
    const role = this.marked.elements.get(node);
    const kept = node.attrs.filter(({ name }) => ATTRIBUTES.has(name));
    const attributes = kept.map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`).join('');
    const link = tag === 'a' && attribute(node, 'href') !== undefined ? ' data-tisp-link' : '';
    const number = node.childNodes.some((child) => textOf(child)?.trim())
      ? ` data-tisp-at="${this.numbers.get(node)}"`
      : '';
    this.characters += attributes.length;
    this.parts.push(
      `<${tag}${attributes}${link}${number}${this.sightOf(node)}${role ? ` data-tisp="${role}"` : ''}${tag === 'details' ? ' open' : ''}>`,
    );
    if (VOID_TAGS.has(tag)) return;
    this.writeAll(node.childNodes, inMark || role === 'label' || role === 'value' || this.holdsWords(node));
    this.parts.push(`</${tag}>`);
  }

  /** The preview lacks attributes, shadow roots and sheets that rules may hang on, so it is told what is hidden. */
  private sightOf(element: Element): string {
    const appearance = this.styles.of(element);
    const isTop = element.tagName === 'html' || element.tagName === 'body';
    return !isTop && (appearance.display === 'none' || isSpokenOnly(appearance)) ? ' data-tisp-unseen' : '';
  }

  private holdsWords(element: Element): boolean {
    return this.marked.holders.has(element) && /^t[dh]$/.test(element.tagName) && this.marked.stretches.size > 0;
  }

  private writeText(node: Node): void {
    const whole = textOf(node) ?? '';
    const text = whole.slice(0, MOST_CHARACTERS);
    this.shortened ||= text !== whole;
    this.characters += text.length;
    let done = 0;
    for (const { from, to, role } of this.marked.stretches.get(node) ?? []) {
      this.parts.push(
        escapeHtml(text.slice(done, from)),
        `<span data-tisp="${role}">${escapeHtml(text.slice(from, to))}</span>`,
      );
      done = to;
    }
    this.parts.push(escapeHtml(text.slice(done)));
  }
}

export function previewPage({ document, styles }: Shown, marks: readonly Mark[]): PagePreview {
  resetSteps();
  const writer = new PreviewWriter(
    findMarks(document, marks),
    new Map(allElements(document).map((element, at) => [element, at])),
    styles,
  );
  writer.writeAll(document.childNodes, false);
  const css = previewCss(styles.sheets.sheets, MOST_CHARACTERS);
  return { html: writer.parts.join(''), css, shortened: writer.shortened };
}
