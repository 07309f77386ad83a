/** The style sheets and frames of a project's pages, each content once. */

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { getOrInsert, unique } from '../base/collections.ts';
import type { StoredParts } from '../pool/task-inputs.ts';
import { referencesOf, type References } from '../sources/references.ts';
import { PartFinder, placesByUrl, savedPart, urlPlace } from '../sources/saved-parts.ts';
import type { Resource, SavedPart, SavedParts } from '../sources/source-item.ts';
import type { Database } from './database.ts';

/** What a page or a part names: each address, with the id of the part. It is stored as JSON. */
type Named = [address: string, part: number][];

interface CrawledPage {
  content: number;
  url: string;
  /** As JSON, and shared by the pages that have the same. */
  references: string;
}

const parseNamed = (json: string | null): Named => JSON.parse(json ?? '[]') as Named;

export class PartStore {
  private readonly ids = new Map<string, number>();
  private readonly crawled: CrawledPage[] = [];
  private readonly references = new Map<string, string>();

  constructor(
    private readonly db: Database,
    private readonly level: number,
  ) {}

  /** Gives them as the `named` column has them. */
  async addAll(parts: SavedParts | undefined): Promise<string | null> {
    const named: Named = [];
    for (const [address, part] of parts ?? []) named.push([address, this.ids.get(part.hash) ?? (await this.add(part))]);
    return named.length > 0 ? JSON.stringify(named) : null;
  }

  /** The latest sheet at a URL serves this import's pages, and those of later crawls, which often do not fetch it again. */
  async addCrawledSheet(url: string, bytes: Buffer): Promise<void> {
    await this.db.run(
      'INSERT OR REPLACE INTO crawled_sheets VALUES (?, ?)',
      urlPlace(url),
      await this.add(savedPart({ bytes })),
    );
  }

  /** Its sheets may come after it, and so are looked for at the end. */
  addCrawledPage(content: number, url: string, { bytes, charset }: Resource): void {
    const json = JSON.stringify(referencesOf(bytes, charset));
    this.crawled.push({ content, url, references: getOrInsert(this.references, json, () => json) });
  }

  /** The contents must have been written. */
  async linkCrawledPages(): Promise<void> {
    if (this.crawled.length === 0 || !(await this.db.get('SELECT 1 FROM crawled_sheets'))) return;
    const finder = new PartFinder({ placesFor: placesByUrl, read: (url) => this.crawledSheet(url) });
    const byNamed = new Map<string, number[]>();
    for (const { content, url, references } of this.crawled) {
      const named = await this.addAll(await finder.partsOf(JSON.parse(references) as References, url));
      if (named) getOrInsert(byNamed, named, () => []).push(content);
    }
    for (const [named, contents] of byNamed)
      await this.db.run(
        'UPDATE contents SET named = ? WHERE id IN (SELECT value FROM json_each(?))',
        named,
        JSON.stringify(contents),
      );
  }

  private async crawledSheet(url: string): Promise<Resource | undefined> {
    const row = await this.db.get<{ bytes: Buffer }>(
      'SELECT bytes FROM crawled_sheets JOIN parts ON id = part WHERE url = ?',
      url,
    );
    return row && { bytes: inflateRawSync(row.bytes) };
  }

  private async add({ hash, charset, parts, bytes }: SavedPart): Promise<number> {
    const find = (): Promise<{ id: number } | undefined> => this.db.get('SELECT id FROM parts WHERE hash = ?', hash);
    if (!(await find())) {
      const row = [hash, charset ?? null, await this.addAll(parts), deflateRawSync(bytes, { level: this.level })];
      await this.db.run('INSERT INTO parts (hash, charset, named, bytes) VALUES (?, ?, ?, ?)', ...row);
    }
    const { id = 0 } = (await find()) ?? {};
    this.ids.set(hash, id);
    return id;
  }
}

/** Loads the parts that some values of a `named` column lead to, and gives those of any of them. */
export async function storedParts(
  db: Database,
  all: readonly (string | null)[],
): Promise<(named: string | null) => StoredParts> {
  type Row = { id: number; hash: string; charset: string | null; named: string | null; deflated: Buffer };
  const rows = new Map<number, Row>();
  const wantedBy = (some: readonly (string | null)[]): number[] =>
    unique(unique(some).flatMap((named) => parseNamed(named).flatMap(([, id]) => (rows.has(id) ? [] : id))));
  for (let wanted = wantedBy(all); wanted.length > 0;) {
    const found = await db.all<Row>(
      'SELECT id, hash, charset, named, bytes AS deflated FROM parts WHERE id IN (SELECT value FROM json_each(?))',
      JSON.stringify(wanted),
    );
    for (const row of found) rows.set(row.id, row);
    wanted = wantedBy(found.map(({ named }) => named));
  }
  const known = new Map<string | null, StoredParts>();
  return function partsOf(named): StoredParts {
    return getOrInsert(known, named, () =>
      parseNamed(named).map(([address, id]) => {
        const { hash, charset, deflated, named: own } = rows.get(id) as Row;
        return { address, hash, charset, deflated, parts: partsOf(own) };
      }),
    );
  };
}

/** For a copy of a page in another project. */
export function asSaved(parts: StoredParts, known = new Map<string, SavedPart>()): SavedParts {
  return new Map(
    parts.map(({ address, hash, charset, deflated, parts: own }) => [
      address,
      getOrInsert(known, hash, () => ({
        hash,
        charset: charset ?? undefined,
        bytes: inflateRawSync(deflated),
        parts: asSaved(own, known),
      })),
    ]),
  );
}
