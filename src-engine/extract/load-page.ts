/** A parsed document to a Page. Nothing on the page is run and nothing is fetched. */

import { createHash } from 'node:crypto';
import { getOrInsert, groupBy } from '../base/collections.ts';
import type { Abridging } from '../grid/abridge.ts';
import { commentedGrids, headingsOf, shownGrids } from '../grid/page-grids.ts';
import { commentTree } from '../html/comment-trees.ts';
import { readMetaTags, readMicrodata } from '../html/embedded/attributes.ts';
import { readJsonLd } from '../html/embedded/json-ld.ts';
import { findScriptData } from '../html/embedded/scripts.ts';
import { endOf, sizeOf, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { flatten } from '../html/flatten.ts';
import type { Opened } from '../html/open-html.ts';
import type { PageFacts } from '../html/page-facts.ts';
import { rawText } from '../html/parse-html.ts';
import type { Parts } from '../html/parts.ts';
import { resolveLink, resolveUrl, type LinkBase } from '../html/resolve-url.ts';
import { showPage, type Shown } from '../html/shown-page.ts';
import { xpathFinder } from '../html/xpath.ts';
import type { Address } from '../paths/web-address.ts';
import { hasHardlyAnyText } from './kinds/empty-pages.ts';
import { LISTING_MARK, type FlatPage, type Page } from './page.ts';

/** How many headings of each level are candidates for the page's subject. */
const HEADINGS_PER_LEVEL = 2;

function linkBase({ base, addresses }: PageFacts, encoding: string): LinkBase {
  const own = (addresses.find(({ from }) => from === 'archive' || from === 'saved-from') ?? addresses[0])?.url;
  return { url: (base && resolveUrl(base, own, encoding)) || own, encoding };
}

function linkResolver(base: LinkBase): (href: string) => string | undefined {
  const resolved = new Map<string, string | undefined>();
  return (href) => getOrInsert(resolved, href, () => resolveLink(href, base));
}

function headingNames(tree: FlatTree): Page['names'] {
  const levels = [...groupBy(headingsOf(tree), ({ node }) => tagOf(tree, node))];
  const named = levels.flatMap(([tag, same]) =>
    same.slice(0, HEADINGS_PER_LEVEL).map((heading, at) => ({ ...heading, name: `${tag}[${at + 1}]` })),
  );
  return Object.fromEntries(named.sort((a, b) => a.node - b.node).map(({ name, text }) => [name, text]));
}

/** Pages may differ only in which cells have no text, or in the images and fields there. Other images are often adverts. */
function contentOf(tree: FlatTree): string[] {
  const content = [tree.text];
  for (let node = 0; node < sizeOf(tree); node++) {
    const tag = tagOf(tree, node);
    if ((tag !== 'td' && tag !== 'th') || tree.textStart[node] !== tree.textEnd[node]) continue;
    content.push(String(tree.textStart[node]));
    for (const end = endOf(tree, node); node + 1 < end;) content.push(tree.standIns.get(++node) ?? '');
  }
  return content;
}

/** `given` is the address that the page's container has for it. */
export function flattenPage(shown: Shown, given?: Address): FlatPage {
  const { document, facts, encoding } = shown;
  if (given) facts.addresses.unshift(given);
  if (given?.listing) facts.skeleton.push(LISTING_MARK);
  const { names, skeleton, addresses, language } = facts;
  const base = linkBase(facts, encoding);
  const tree = flatten(document, shown);
  const pathOf = xpathFinder();
  const comments = facts.comments.map((comment) => commentTree(comment, pathOf, shown));
  const scripts = facts.jsonLd.map((script) => readJsonLd(rawText(script), pathOf(script)));
  const statements = scripts.flatMap((some) => some ?? []);
  const attributed = [...readMetaTags(facts.metas, pathOf), ...readMicrodata(facts.microdata, pathOf)];
  const scriptData = findScriptData(facts.scripts, pathOf);
  const said = [
    names.title,
    ...[{ tree }, ...comments].flatMap((one) => contentOf(one.tree)),
    ...statements.map(({ text }) => text),
    // Two captures of one page differ in their scripts, which therefore count only where there is nothing else.
    ...(hasHardlyAnyText(tree) ? [...attributed.map(({ text }) => text), ...scriptData.map(({ json }) => json)] : []),
  ];
  return {
    tree,
    comments,
    base,
    statements,
    attributed,
    scriptData,
    brokenScripts: scripts.filter((some) => !some).length,
    scripted: facts.scripts.length > 0,
    names: { ...names, ...headingNames(tree) },
    skeleton,
    addresses,
    language,
    fingerprint: createHash('sha1').update(said.join('\n')).digest('hex'),
  };
}

export function withGrids(page: FlatPage, abridging?: Abridging): Page {
  const { tree, comments, base } = page;
  const resolve = linkResolver(base);
  return {
    ...page,
    grids: [
      ...shownGrids(tree, resolve, abridging),
      ...comments.flatMap((comment) => commentedGrids(comment, resolve)),
    ],
  };
}

export const loadPage = (opened: Opened, parts?: Parts): Page => withGrids(flattenPage(showPage(opened, parts)));
