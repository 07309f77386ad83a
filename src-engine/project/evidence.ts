/** Which pages show a pattern, a table set aside or an adjustment. */

import { EVERY_PAGE } from '../model/changes.ts';
import type { Database } from './database.ts';

/** One capture of a page. */
export interface PageRef {
  name: string;
  subject: string;
  content: number;
}

export interface Presence {
  pages: number;
  /** The name of one of them, and its subject. */
  example: string | null;
  subject: string;
}

/** How many pages show each of the elements, in any of their captures. The `removed` ones do not count. */
export async function presenceOf(
  db: Database,
  elements: readonly string[],
  removed: Iterable<number> = [],
): Promise<(element: string) => Presence> {
  const counted = (element: string, from: string, where: string): string =>
    `SELECT ${element} AS element, count(DISTINCT page) AS pages, min(name) AS example, subject
     FROM ${from} JOIN captures USING (content) JOIN pages ON pages.id = page
     WHERE ${where} AND page NOT IN (SELECT value FROM json_each(?2)) GROUP BY 1`;
  const showing = counted(
    'element',
    'sightings JOIN readings USING (content)',
    'element IN (SELECT value FROM json_each(?1))',
  );
  const rows = await db.all<Presence & { element: string }>(
    elements.includes(EVERY_PAGE) ? `${showing} UNION ALL ${counted(`'${EVERY_PAGE}'`, 'readings', 'true')}` : showing,
    JSON.stringify(elements),
    JSON.stringify([...removed]),
  );
  const found = new Map(rows.map(({ element, ...presence }) => [element, presence]));
  return (element) => found.get(element) ?? { pages: 0, example: null, subject: '' };
}

/** Some pages that show any of the elements, and none of those in `without`. Those of earlier imports come first. */
export function pagesShowing(
  db: Database,
  elements: readonly string[],
  most: number,
  without: readonly string[] = [],
): Promise<PageRef[]> {
  const showing = 'IN (SELECT content FROM sightings WHERE element IN (SELECT value FROM json_each(?)))';
  return db.all<PageRef>(
    `SELECT min(name) AS name, subject, content FROM captures JOIN readings USING (content) JOIN pages ON pages.id = page
     WHERE content ${showing} AND content NOT ${showing} GROUP BY content ORDER BY min(snapshot), name LIMIT ?`,
    JSON.stringify(elements),
    JSON.stringify(without),
    most,
  );
}

/** A text that is equal for elements which exactly the same pages show. */
export async function pageSetsOf(db: Database, elements: readonly string[]): Promise<Map<string, string>> {
  const rows = await db.all<{ element: string; contents: string }>(
    `SELECT element, group_concat(content ORDER BY content) AS contents FROM sightings
     WHERE element IN (SELECT value FROM json_each(?)) GROUP BY element`,
    JSON.stringify(elements),
  );
  return new Map(rows.map(({ element, contents }) => [element, contents]));
}

/** How many of the pages that show an element have text that no label was found for. */
export async function partlyRead(db: Database, element: string): Promise<number> {
  const found = await db.get<{ pages: number }>(
    `SELECT count(DISTINCT page) AS pages FROM sightings JOIN readings USING (content) JOIN captures USING (content)
     WHERE element = ? AND unread_rows > 0`,
    element,
  );
  return found?.pages ?? 0;
}
