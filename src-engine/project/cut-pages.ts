/** Finds the downloads of an import that were cut short. Careless markup can look the same, so siblings decide. */

import { crc32, inflateRawSync } from 'node:zlib';
import { getOrInsert } from '../base/collections.ts';
import { endingOf, type Ending } from '../sources/page-ending.ts';
import type { Envelope, Origin } from '../sources/source-item.ts';
import type { Database } from './database.ts';

/** How many pages of earlier imports are asked how the site's pages end. */
const EARLIER_PAGES = 50;
/** An ending that more than this share of a site's pages have is its manner. Cuts fall in different places. */
const MANNER = 2 / 3;
/** With fewer pages than this, a new batch does not show that the site has stopped closing its pages. */
const PAGES_OF_A_NEW_MANNER = 3;

/** How the pages with each opening end. */
class Endings {
  private readonly counts = new Map<string, Map<string, number>>();

  add({ opening, state, last }: Ending): void {
    const counts = getOrInsert(this.counts, opening, () => new Map<string, number>());
    for (const key of ['', `${state} ${last}`]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  /** How many have its opening; and of those its ending, their end tags, and the commonest ending that is not in a text. */
  among({ opening, state, last }: Ending): { all: number; alike: number; closed: number; usual: number } {
    const counts = this.counts.get(opening) ?? new Map<string, number>();
    const count = (key: string): number => counts.get(key) ?? 0;
    const usual = Math.max(
      0,
      ...[...counts].flatMap(([key, pages]) => (key === '' || key.endsWith(' text') ? [] : pages)),
    );
    return { all: count(''), alike: count(`${state} ${last}`), closed: count('closed '), usual };
  }
}

interface Doubted {
  id: number;
  path: string;
  ending: Ending;
  /** Its container holds less of it than the server sent. */
  short: boolean;
  length: number;
  sum: number;
}

async function bytesOf(db: Database, content: number): Promise<Buffer> {
  const stored = await db.get<{ html: Buffer }>('SELECT html FROM contents WHERE id = ?', content);
  return inflateRawSync(stored?.html ?? '');
}

/** Whether it is the start of an earlier capture, and what it lacks is more than end tags. */
async function isStartOf(db: Database, { length, sum }: Doubted, earlier: number | undefined): Promise<boolean> {
  const bytes = earlier === undefined ? undefined : await bytesOf(db, earlier);
  if (!bytes || bytes.length <= length || crc32(bytes.subarray(0, length)) !== sum) return false;
  return /\S/.test(bytes.toString('latin1', length).replace(/<[^<>]*>/g, ''));
}

export class CutPages {
  private readonly inImport = new Endings();
  private readonly inProject = new Endings();
  private readonly doubted: Doubted[] = [];

  add(id: number, bytes: Buffer, { path, short = false }: Origin & Envelope): void {
    const ending = endingOf(bytes);
    this.inImport.add(ending);
    this.inProject.add(ending);
    if (ending.state !== 'closed')
      this.doubted.push({ id, path, ending, short, length: bytes.length, sum: crc32(bytes) });
  }

  /** Marks them among the snapshot's contents, which must have been written. */
  async mark(db: Database): Promise<void> {
    if (this.doubted.length === 0) return;
    const captures = await db.all<{ path: string; content: number }>(
      'SELECT path, content FROM captures JOIN contents ON contents.id = content WHERE NOT cut ORDER BY captures.id',
    );
    const earlier = new Map(captures.map(({ path, content }) => [path, content]));
    for (const content of [...earlier.values()].slice(-EARLIER_PAGES))
      this.inProject.add(endingOf(await bytesOf(db, content)));
    const cut: number[] = [];
    for (const page of this.doubted)
      if (page.short || this.isCut(page.ending) || (await isStartOf(db, page, earlier.get(page.path))))
        cut.push(page.id);
    await db.run('UPDATE contents SET cut = 1 WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(cut));
  }

  private isCut(ending: Ending): boolean {
    if (ending.state === 'torn') return true;
    const { all, alike, closed, usual } = this.inProject.among(ending);
    // A fragment that someone has copied out of a page owes no end tags.
    if (all === 1) return ending.state === 'open' && /<(!doctype|html)/.test(ending.opening);
    if (ending.state === 'open') return alike <= MANNER * all;
    const batch = this.inImport.among(ending);
    const isNewManner = batch.alike >= PAGES_OF_A_NEW_MANNER && batch.alike > MANNER * batch.all;
    const others = all - alike;
    const breaksOff = ending.inText && others > alike && usual > MANNER * others;
    return (closed >= alike || breaksOff) && !isNewManner;
  }
}
