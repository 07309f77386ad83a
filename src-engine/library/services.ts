/** The paper's two semantic services: the values of an attribute, and the properties of an entity. */

import { getOrInsert, groupBy, unique } from '../base/collections.ts';
import type { Database } from '../project/database.ts';
import { attributeOf, signedWords, termsOf } from '../webtables/terms.ts';
import { candidates, checkedTerms, loadParts, quoted, type FoundPart, type Source } from './matching-parts.ts';
import { entitiesOf } from './part.ts';

export interface KnownValue {
  value: string;
  sites: number;
  /** How many cells hold it. */
  count: number;
}

export interface Property extends Source {
  attribute: string;
  /** `attribute` has a value. `table` is a table of the entity's own page. */
  kind: 'attribute' | 'table';
  sites: number;
  /** One of its values, from the page named. */
  value: string | null;
  page: string;
  url: string | null;
  row: number;
}

const [ENTITY_PARTS, PARTS_PER_DATASET] = [600, 30];

/** Those of most sites first. */
export async function valuesOf(db: Database, attribute: string): Promise<KnownValue[]> {
  const columns = await db.all<{ site: string; commonest: string }>(
    'SELECT site, commonest FROM columns WHERE attribute = ? ORDER BY id',
    attributeOf(attribute),
  );
  const known = new Map<string, { value: string; sites: Set<string>; count: number }>();
  for (const { site, commonest } of columns) {
    for (const [value, count] of JSON.parse(commonest) as [string, number][]) {
      const entry = getOrInsert(known, value.toLowerCase(), () => ({ value, sites: new Set<string>(), count: 0 }));
      entry.sites.add(site);
      entry.count += count;
    }
  }
  return [...known.values()]
    .map((entry) => ({ ...entry, sites: entry.sites.size }))
    .sort((a, b) => b.sites - a.sites || b.count - a.count);
}

/** From the rows whose subject is the entity, and from the tables of pages about it. */
export async function propertiesOf(db: Database, entity: string): Promise<Property[]> {
  if (checkedTerms(entity).length === 0) return [];
  const phrase = termsOf(entity).join(' ');
  const isEntity = (name: string): boolean =>
    [name, name.replace(/\([^()]*\)/g, '')].some((form) => termsOf(form).join(' ') === phrase) &&
    signedWords(name).join() === signedWords(entity).join();
  const found = await candidates(db, `{page subject} : ${quoted(phrase)}`, PARTS_PER_DATASET, ENTITY_PARTS);
  const sightings = (
    await loadParts(
      db,
      found.map(({ id }) => id),
    )
  ).flatMap((part) => {
    const sighting = (
      attribute: string,
      value: string | null,
      row: number,
    ): { part: FoundPart; attribute: string; value: string | null; row: number } => ({ part, attribute, value, row });
    const ownTable = part.child && isEntity(part.pageSubject);
    const rows = entitiesOf(part).flatMap((name, row) =>
      isEntity(name) && (part.subject >= 0 || !part.child) ? row : [],
    );
    return [
      ...rows.flatMap((row) =>
        part.names.flatMap((name, at) =>
          at !== part.subject && part.rows[row]?.[at] ? sighting(name, part.rows[row][at], row) : [],
        ),
      ),
      ...(ownTable ? [sighting(part.dataset, null, 0)] : []),
    ];
  });
  // The entity's own pages come before the rows that it has in other tables.
  const ordered = sightings.sort((a, b) => Number(a.part.child) - Number(b.part.child));
  return [...groupBy(ordered, ({ attribute, value }) => `${value === null} ${attributeOf(attribute)}`).values()]
    .map((same): Property => {
      const [{ part, attribute, value, row }] = same as [(typeof same)[number]];
      const { project, dataset, datasetId, page, url, firstRow } = part;
      const sites = unique(same.map((one) => one.part.site)).length;
      return {
        attribute,
        kind: value === null ? 'table' : 'attribute',
        sites,
        value,
        project,
        dataset,
        datasetId,
        page,
        url,
        row: firstRow + row,
      };
    })
    .sort((a, b) => b.sites - a.sites);
}
