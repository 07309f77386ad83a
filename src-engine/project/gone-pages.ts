/** Whether the subjects that a snapshot lacks have gone from the site, or were only not saved again. */

import { READ_IN_PART } from '../sources/read-file.ts';
import type { Database } from './database.ts';
import type { StoredPage } from './stored-pages.ts';
import type { Skipped } from './captures.ts';
import type { Lineage } from './lineage.ts';

export interface Absence {
  /** It is the site saved again, so what it lacks has gone. Otherwise it only adds pages, or changes some. */
  whole: boolean;
  /** A person has said which. */
  answered: boolean;
  /** How many subjects there were before it, and how many of those it lacks without their being counted as gone. */
  earlier: number;
  spared: number;
  gone: Lineage[];
}

interface Arrival {
  snapshot: number;
  /** It is a rescan, or a part of a crawl. */
  partial: boolean;
  answer: boolean | null | undefined;
  /** The subjects before it, those of them that it has, and its other pages. */
  standing: readonly Lineage[];
  again: ReadonlySet<Lineage>;
  fresh: readonly StoredPage[];
}

/** A site seldom loses more than a quarter of its pages between two visits. A person often saves fewer again. */
const WHOLE = 0.75;
/** The only failures by which a server says that a page is no longer there. */
const NOT_THERE = /error 4(04|10)$/;
const ARCHIVE = /\.(zip|wacz|warc|har|tar|t?gz)$/i;

/** Pages of one kind from one source are saved again together, or not at all. */
function lotBefore({ captures }: Lineage, snapshot: number): string {
  const { kind, source } = captures.findLast(({ capturedIn }) => capturedIn < snapshot) ?? {};
  return `${kind} ${source}`;
}

/** `paths` has every way in which the files and addresses that could not be read may be named as pages. */
async function failuresOf(db: Database, snapshot: number): Promise<{ paths: Set<string>; brokenArchive: boolean }> {
  const skipped = await db.all<Skipped>('SELECT file, reason FROM skipped WHERE snapshot = ?', snapshot);
  const tailsOf = (file: string): string[] =>
    [...file.matchAll(/^|\/|: /g)].map((at) => file.slice(at.index + at[0].length));
  const failed = skipped.filter(({ reason }) => !NOT_THERE.test(reason));
  return {
    paths: new Set(failed.flatMap(({ file }) => tailsOf(file.replaceAll('\\', '/')))),
    brokenArchive: failed.some(({ file, reason }) => reason.includes(READ_IN_PART) || ARCHIVE.test(file)),
  };
}

export async function findGone(db: Database, arrival: Arrival): Promise<Absence> {
  const { snapshot, partial, answer, standing, again, fresh } = arrival;
  const { paths: failed, brokenArchive } = await failuresOf(db, snapshot);
  const absent = standing.filter((lineage) => !again.has(lineage));
  const untried = absent.filter(({ shown }) => !failed.has(shown.path));
  const [answered, earlier] = [typeof answer === 'boolean', standing.length];
  // What seems to have gone may lie past an archive's damage, or have led to a page that gave nothing.
  const isExplained = untried.length > 0 && (brokenArchive || fresh.some(({ kind }) => kind === null));
  const whole = answer ?? (!partial && !isExplained && untried.length <= (1 - WHOLE) * earlier);
  const lots = new Set(standing.filter((lineage) => again.has(lineage)).map((lineage) => lotBefore(lineage, snapshot)));
  const gone = whole ? untried.filter((lineage) => answered || lots.has(lotBefore(lineage, snapshot))) : [];
  return { whole, answered, earlier, spared: absent.length - gone.length, gone };
}
