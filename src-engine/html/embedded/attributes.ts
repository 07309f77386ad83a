/** The statements that a page makes in attributes: microdata, and OpenGraph with its kin in the head. */

import { getOrInsert } from '../../base/collections.ts';
import { attribute, isElement, rawText, type Element } from '../parse-html.ts';
import { inWords, OF_THE_SITE, plainText, type Item, type Statement } from './statement.ts';

type PathOf = (element: Element) => string;

export const OPEN_GRAPH = 'Open Graph';

/** OpenGraph and its types, Dublin Core, and the tags by which scholarly papers are indexed. */
const VOCABULARY =
  /^(og|product|article|books?|music|video|profile|place|business|restaurant|event|dc|dcterms|prism|geo)[:.](.+)$|^(citation)_(.+)$/i;
const VOCABULARY_NAMES: Record<string, string> = { og: OPEN_GRAPH, dc: 'Dublin Core', dcterms: 'Dublin Core' };
const VALUE_ATTRIBUTES: Record<string, string> = { link: 'href', time: 'datetime', data: 'value', meter: 'value' };
const DEEPEST = 6;

export function readMetaTags(metas: readonly Element[], pathOf: PathOf): Statement[] {
  return metas.flatMap((meta) => {
    const found = VOCABULARY.exec(attribute(meta, 'property') ?? attribute(meta, 'name') ?? '');
    const text = found && plainText(attribute(meta, 'content'));
    if (!found || !text) return [];
    const [vocabulary, property] = [(found[1] ?? found[3] ?? '').toLowerCase(), found[2] ?? found[4] ?? ''];
    const labels = [VOCABULARY_NAMES[vocabulary] ?? inWords(vocabulary), ...property.split(/[:.]/).map(inWords)];
    return { labels, text, path: pathOf(meta), items: [] };
  });
}

const isScope = (element: Element): boolean => attribute(element, 'itemscope') !== undefined;
const typeOf = (scope: Element): string => attribute(scope, 'itemtype')?.trim().split(/[/#]/).at(-1) ?? '';
const statedBy = (element: Element): string | undefined =>
  attribute(element, 'content') ?? attribute(element, VALUE_ATTRIBUTES[element.tagName] ?? 'content');

/** A scope whose properties are being read, with how many things of each name it has had. */
interface Scope {
  labels: string[];
  items: Item[];
  counts: Map<string, number>;
}

class MicrodataReader {
  readonly statements: Statement[] = [];
  /** The names of the things that state something which their text does not. */
  readonly stating = new Set<string | undefined>();
  readonly page: Scope = { labels: [], items: [], counts: new Map() };

  constructor(private readonly pathOf: PathOf) {}

  read(element: Element, scope: Scope): void {
    const property = attribute(element, 'itemprop')?.trim().split(/\s+/)[0];
    if (isScope(element)) return this.readScope(element, property ? scope : this.page, property);
    if (property) this.readProperty(element, scope, property);
    const children = element.childNodes.filter(isElement);
    for (const child of children) this.read(child, scope);
  }

  private readScope(element: Element, outer: Scope, property: string | undefined): void {
    if (OF_THE_SITE.test(typeOf(element)) || outer.labels.length > DEEPEST) return;
    const name = inWords((outer !== this.page && property) || typeOf(element) || 'Thing');
    const number = getOrInsert(outer.counts, name, () => 0);
    outer.counts.set(name, number + 1);
    const labels = [...outer.labels, name];
    const scope = { labels, items: [...outer.items, { depth: labels.length, number }], counts: new Map() };
    for (const child of element.childNodes.filter(isElement)) this.read(child, scope);
  }

  /** Of what the page shows, only a name is taken: it says which thing the other statements are about. */
  private readProperty(element: Element, { labels: outer, items }: Scope, property: string): void {
    const stated = statedBy(element);
    const text = plainText(stated ?? (property === 'name' ? rawText(element) : ''));
    const labels = [...(outer.length > 0 ? outer : ['Thing']), inWords(property)];
    if (text === '') return;
    this.statements.push({ labels, text, path: this.pathOf(element), items });
    if (stated !== undefined) this.stating.add(labels[0]);
  }
}

/** `tops` are the elements with an `itemscope` or `itemprop` that are inside no other. */
export function readMicrodata(tops: readonly Element[], pathOf: PathOf): Statement[] {
  const reader = new MicrodataReader(pathOf);
  for (const top of tops) reader.read(top, reader.page);
  return reader.statements.filter(({ labels }) => reader.stating.has(labels[0]));
}
