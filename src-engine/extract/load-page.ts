/** A parsed document to a Page. Nothing on the page is run and nothing is fetched. */

import { createHash } from 'node:crypto';
import { getOrInsert, groupBy } from '../base/collections.ts';
import { commentedGrids, headingsOf, shownGrids } from '../grid/page-grids.ts';
import { commentTree } from '../html/comment-trees.ts';
import { endOf, sizeOf, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { flatten } from '../html/flatten.ts';
import { readJsonLd } from '../html/json-ld.ts';
import { gatherFacts, type PageFacts } from '../html/page-facts.ts';
import { rawText, type Parent } from '../html/parse-html.ts';
import { resolveLink, resolveUrl, type LinkBase } from '../html/resolve-url.ts';
import { appearanceFinder } from '../html/style-rules.ts';
import { xpathFinder } from '../html/xpath.ts';
import type { Address } from '../paths/web-address.ts';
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

/** `given` is the address that the page's container has for it, and `encoding` the one that it was read in. */
export function flattenPage(document: Parent, given?: Address, encoding = 'utf-8'): FlatPage {
  const facts = gatherFacts(document, encoding);
  if (given) facts.addresses.unshift(given);
  if (given?.listing) facts.skeleton.push(LISTING_MARK);
  const { names, skeleton, addresses, language, noteMarks } = facts;
  const base = linkBase(facts, encoding);
  const around = { appearanceOf: appearanceFinder(facts.styleSheets, facts.tokens), noteMarks };
  const tree = flatten(document, around);
  const pathOf = xpathFinder();
  const comments = facts.comments.map((comment) => commentTree(comment, pathOf, around));
  const scripts = facts.jsonLd.map((script) => readJsonLd(rawText(script), pathOf(script)));
  const statements = scripts.flatMap((some) => some ?? []);
  const said = [
    names.title,
    ...[{ tree }, ...comments].flatMap((one) => contentOf(one.tree)),
    ...statements.map(({ text }) => text),
  ];
  return {
    tree,
    comments,
    base,
    statements,
    brokenScripts: scripts.filter((some) => !some).length,
    scripted: facts.scripts > 0,
    names: { ...names, ...headingNames(tree) },
    skeleton,
    addresses,
    language,
    fingerprint: createHash('sha1').update(said.join('\n')).digest('hex'),
  };
}

export function withGrids(page: FlatPage): Page {
  const { tree, comments, base } = page;
  const resolve = linkResolver(base);
  return {
    ...page,
    grids: [...shownGrids(tree, resolve), ...comments.flatMap((comment) => commentedGrids(comment, resolve))],
  };
}

export function loadPage(document: Parent, given?: Address, encoding?: string): Page {
  return withGrids(flattenPage(document, given, encoding));
}
