/** One page, read by a model: its tables, its text, and their records. */

import { ABRIDGING, type Abridging } from '../grid/abridge.ts';
import { allGrids } from '../grid/grid.ts';
import { IrregularTable } from '../grid/read/long-table.ts';
import { interpretPage, type Interpretation } from './interpret-page.ts';
import { withGrids } from './load-page.ts';
import type { Matcher, PageMatch } from './match-tables.ts';
import type { FlatPage, Page } from './page.ts';

export interface PageReading {
  page: Page;
  match: PageMatch;
  /** It will be learned from and read again, and so has no values yet. */
  waits: boolean;
  interpretation: Interpretation;
}

export interface ReadingOptions {
  /** Its kind, where that is settled. */
  kind?: string | undefined;
  /** If the patterns do not explain it, it waits. */
  provisional?: boolean | undefined;
}

export const saysNothing = ({ tree, statements, attributed, scriptData }: FlatPage): boolean =>
  tree.text.length + statements.length + attributed.length + scriptData.length === 0;

function readLifted(page: Page, matcher: Matcher, { kind, provisional = false }: ReadingOptions): PageReading {
  const match = matcher.match(page, kind);
  const waits = provisional && ((!match.kind && !saysNothing(page)) || match.unmatched.length > 0);
  if (waits) match.tables.clear();
  else if (allGrids(page.grids).some((grid) => grid.middle && !match.tables.has(grid))) throw new IrregularTable();
  else matcher.addTexts(page, match);
  return { page, match, waits, interpretation: interpretPage(page.grids, match.tables) };
}

export function readPage(
  page: FlatPage,
  matcher: Matcher,
  options: ReadingOptions = {},
  abridging: Abridging = ABRIDGING,
): PageReading {
  try {
    return readLifted(withGrids(page, abridging), matcher, options);
  } catch (error) {
    if (error instanceof IrregularTable) return readLifted(withGrids(page), matcher, options);
    throw error;
  }
}
