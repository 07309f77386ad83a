/** A parsed document to a Page. Nothing on the page is run and nothing is fetched. */

import { getOrInsert } from '../base/collections.ts';
import { BOLD, headingLevel } from '../html/tags.ts';
import { collapseSpace } from '../html/white-space.ts';
import { readContent } from '../grid/cell-content.ts';
import { commentedGrids } from '../grid/commented-tables.ts';
import { spanAt } from '../page/flow.ts';
import { stableId } from '../html/fold-text.ts';
import { impliedRows } from '../grid/implied-tables.ts';
import { readJsonLd } from '../html/json-ld.ts';
import { gatherFacts, type PageFacts } from '../html/page-facts.ts';
import { allGrids, isLine, type Grid } from '../grid/grid.ts';
import { LISTING_MARK, type Page } from './page.ts';
import type { Address } from '../paths/web-address.ts';
import { contains, isElement, rawText, textOf, UNSEEN, type Element, type Parent } from '../html/parse-html.ts';
import { readFlow } from '../page/read-flow.ts';
import { flatten } from '../html/flatten.ts';
import { resolveLink, resolveUrl, type LinkBase } from '../html/resolve-url.ts';
import { joinSplitHeaders } from '../grid/split-headers.ts';
import { appearanceFinder } from '../html/style-rules.ts';
import { GridLifter } from '../grid/table-grid.ts';
import { textMarks } from '../page/text-marks.ts';
import { xpathFinder } from '../html/xpath.ts';

/** How many headings of each level are candidates for the page's subject. */
const HEADINGS_PER_LEVEL = 2;
/** "Loading…", or a plea to allow scripts. */
const RUNS_OF_A_SHELL = 3;

function linkBase({ base, addresses }: PageFacts, encoding: string): LinkBase {
  const own = (addresses.find(({ from }) => from === 'archive' || from === 'saved-from') ?? addresses[0])?.url;
  return { url: (base && resolveUrl(base, own, encoding)) || own, encoding };
}

/** `given` is the address that the page's container has for it, and `encoding` the one that it was read in. */
export function loadPage(document: Parent, given?: Address, encoding = 'utf-8'): Page {
  const facts = gatherFacts(document, encoding);
  if (given) facts.addresses.unshift(given);
  if (given?.listing) facts.skeleton.push(LISTING_MARK);
  const [base, resolved] = [linkBase(facts, encoding), new Map<string, string | undefined>()];
  const lifter = new GridLifter({
    appearanceOf: appearanceFinder(facts.styleSheets, facts.tokens),
    resolve: (written) => getOrInsert(resolved, written, () => resolveLink(written, base)),
    noteMarks: facts.noteMarks,
  });
  const { names, skeleton, addresses, language } = facts;
  const grids: Grid[] = [];
  const levels = new Map<string, number>();
  let heading = '';
  /** Bold text with nothing after it, which serves as a heading on many pages. */
  let boldLine = '';

  function readHeading(element: Element): void {
    const lines = readContent(element, true, lifter.around)
      .filter(isLine)
      .filter((line) => !line.image);
    if (lines.length === 0) return;
    [heading, boldLine] = [lines.map((line) => line.text).join('\n'), ''];
    const ordinal = (levels.get(element.tagName) ?? 0) + 1;
    levels.set(element.tagName, ordinal);
    if (ordinal <= HEADINGS_PER_LEVEL) names[`${element.tagName}[${ordinal}]`] = heading;
  }

  function visit(parent: Parent, inTable: boolean): void {
    for (const node of parent.childNodes) {
      if (!inTable && textOf(node)?.trim())
        boldLine = BOLD.has(parent.nodeName) ? collapseSpace(rawText(node)).trim() : '';
      if (!isElement(node) || UNSEEN.has(node.tagName)) continue;
      const implied = inTable || node.tagName === 'table' ? [] : impliedRows(node);
      if (implied.length > 0 || (node.tagName === 'table' && !inTable)) {
        const grid =
          implied.length > 0
            ? lifter.liftImplied(node, implied, boldLine || heading)
            : lifter.lift(node, boldLine || heading);
        if (grid.rows.length > 0) grids.push(grid);
        visit(node, true);
        if (grid.rows.length > 0) heading = boldLine = '';
      } else if (headingLevel(node.tagName) > 0 && !contains(node, (inner) => inner.tagName === 'table'))
        readHeading(node);
      else visit(node, inTable);
    }
  }

  visit(document, false);
  // Pages that differ only in images or form fields have the same running text, and their grids tell them apart.
  const flow = readFlow(document, lifter.around);
  for (const grid of allGrids(grids)) grid.zone = flow.runs[spanAt(flow, grid.path)?.from ?? -1]?.zone;
  const pathOf = xpathFinder();
  const commented = facts.comments.flatMap((comment) => commentedGrids(comment, pathOf, lifter));
  const scripts = facts.jsonLd.map((script) => readJsonLd(rawText(script), pathOf(script)));
  const statements = scripts.flatMap((some) => some ?? []);
  const said = statements.length > 0 ? [stableId(statements.map(({ text }) => text).join())] : [];
  const fingerprint = [facts.fingerprint, ...[...grids, ...commented].map((grid) => grid.fingerprint), ...said].join();
  return {
    grids: [...joinSplitHeaders(grids), ...commented],
    tree: flatten(document, lifter.around),
    base,
    flow,
    marks: textMarks(flow, names.title ?? ''),
    statements,
    brokenScripts: scripts.filter((some) => !some).length,
    scripted: facts.scripts > 0 && flow.runs.filter(({ zone, image }) => !zone && !image).length <= RUNS_OF_A_SHELL,
    names,
    skeleton,
    addresses,
    language,
    fingerprint,
  };
}
