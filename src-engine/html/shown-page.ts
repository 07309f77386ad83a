/** A parsed page, put together and styled: what the renderer of text and the preview both start from. */

import { composePage } from './compose/compose.ts';
import type { Surroundings } from './flatten.ts';
import type { Opened } from './open-html.ts';
import { gatherFacts, type PageFacts } from './page-facts.ts';
import type { Parent } from './parse-html.ts';
import { NO_PARTS, type Parts } from './parts.ts';
import { sheetsOf } from './style/page-sheets.ts';
import { PageStyles } from './style/page-styles.ts';

export interface Shown extends Surroundings {
  document: Parent;
  encoding: string;
  facts: PageFacts;
}

export function showPage({ document, html, encoding }: Opened, parts: Parts = NO_PARTS): Shown {
  const scopes = composePage(document, html, parts);
  const facts = gatherFacts(document, encoding);
  const styles = new PageStyles(sheetsOf(facts.styles, parts), scopes);
  return { document, encoding, facts, styles, noteMarks: facts.noteMarks, title: facts.names.title };
}
