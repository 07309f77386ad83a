/**
 * Reads a batch of new pages against one frozen version, and learns what that version lacks. Pages are taken in the
 * order of their content hashes and proposals are gathered for the batch as a whole, so no other order matters.
 */

import { batches, chunks, getOrInsert, groupBy, unique, uniqueBy } from '../base/collections.ts';
import { shareModels } from '../pool/pool.ts';
import type { Models, SharedModels } from '../pool/task-inputs.ts';
import { applyChanges, keyOf, patternsOf, type PatternChange } from '../model/changes.ts';
import type { Lesson } from '../extract/learn/learn-site.ts';
import { Families } from '../extract/kinds/families.ts';
import type { Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import type { Outcome, PageRunner, Share } from './page-runner.ts';
import { clearShelf } from '../project/shelf.ts';

export interface Finding {
  change: PatternChange;
  /** The contents that show it. */
  evidence: number[];
}

export interface BatchResult extends Lesson {
  /** By key. */
  findings: Map<string, Finding>;
  /** For each content of a known kind: the sorts of text that it has no column for. */
  strays: Map<number, number[]>;
}

/** The first patterns are learned from this many pages. */
const FIRST_SAMPLE = 48;
/** Pages with tables that those do not explain are studied together, up to this many at a time. */
const STUDIED_TOGETHER = 400;
/** And up to this many bytes, since the learner needs about ten times their size. */
const STUDIED_BYTES = 24 * 2 ** 20;
/** With no more rounds than this, reading all pages first costs little. */
const FEW_ROUNDS = 2;
/** Pages of no known kind bring all their text to the learner, and so fewer go at a time. */
const STRANGERS_TOGETHER = 150;
/** How many pages are brought back to be compared for a table set aside earlier, and for all such tables. */
const WITNESSES_PER_TABLE = 3;
const MOST_WITNESSES = 200;

class Batch {
  private readonly lesson: Lesson;
  private readonly strays: BatchResult['strays'] = new Map();
  private shared: SharedModels;
  private readonly changes = new Map<string, PatternChange>();
  /** For each content as last read: the keys of its changes, and what its unexplained tables resemble. */
  private readonly keysOf = new Map<string, { id: number; keys: string[] }>();
  private readonly unexplained = new Map<number, string[]>();
  private readonly families = new Families();
  /** For each content that was of no known kind: the number of its family. */
  private readonly strangers = new Map<number, number>();

  constructor(
    private readonly db: Database,
    private readonly runner: PageRunner,
    private models: Models,
    private readonly population: number,
    private readonly source?: string,
  ) {
    this.lesson = { changes: [], setAside: [], thresholds: models.frozen.thresholds };
    this.shared = shareModels(models);
  }

  isUnexplained = ({ id }: Content): boolean => this.unexplained.has(id) || this.strangers.has(id);

  /** The pages that are not wholly explained: those of known kinds, and then each family of the others. */
  leftOf(contents: readonly Content[]): { known: Content[]; families: Content[][] } {
    const groups = groupBy(contents.filter(this.isUnexplained), ({ id }) => this.strangers.get(id));
    return {
      known: groups.get(undefined) ?? [],
      families: [...groups].flatMap(([family, some]) => (family === undefined ? [] : [some])),
    };
  }

  /** A `provisional` reading gives no values for the pages that stay unexplained. */
  read(contents: readonly Content[], provisional = false, share?: Share): Promise<void> {
    const note = ({ id, hash }: Content, outcome: Outcome): void => {
      this.unexplained.delete(id);
      this.strangers.delete(id);
      if ('failure' in outcome) return;
      if (outcome.kind !== null) this.strays.set(id, outcome.strays);
      if (outcome.family) this.strangers.set(id, this.families.place(outcome.family));

      if (outcome.unmatched > 0) this.unexplained.set(id, outcome.resembles);
      const keys = outcome.changes.map((change) => keyOf(getOrInsert(this.changes, keyOf(change), () => change)));
      this.keysOf.set(hash, { id, keys });
    };
    return this.runner.read(contents, this.shared, note, provisional, share);
  }

  /** Gives the pages that held a table set aside earlier which has now found its siblings. `next` will be read next. */
  async learn(contents: readonly Content[], patient: boolean, next: readonly Content[] = []): Promise<Content[]> {
    const reopened = unique(contents.flatMap(({ id }) => this.unexplained.get(id) ?? [])).slice(0, MOST_WITNESSES);
    const witnesses = (await this.holders(reopened, WITNESSES_PER_TABLE)).slice(0, MOST_WITNESSES);
    const round = { population: this.population, patient, source: this.source };
    const task = { models: this.shared, round, reopened };
    const { changes, setAside, thresholds } = await this.runner.learn(
      distinct([...contents, ...witnesses]),
      task,
      next,
    );

    const own = new Set(contents.map(({ id }) => id));
    this.runner.unload(witnesses.filter(({ id }) => !own.has(id)));
    Object.assign(this.lesson, {
      changes: [...this.lesson.changes, ...changes],
      setAside: [...this.lesson.setAside, ...setAside],
      thresholds,
    });
    const { frozen, baseline } = this.models;
    const patterns = changes.flatMap(patternsOf);
    this.models = {
      frozen: applyChanges({ ...frozen, thresholds, setAside: [...frozen.setAside, ...setAside] }, changes),
      baseline,
    };
    this.shared = shareModels(this.models);
    const replaced = patterns.flatMap(({ replaces }) => replaces);
    const holders = await this.holders(replaced);
    await clearShelf(this.db, holders, replaced);
    return holders;
  }

  /** Learns from the pages, and gives them their last reading. */
  async study(contents: readonly Content[], next?: readonly Content[]): Promise<void> {
    const all = distinct([...contents, ...(await this.learn(contents, false, next))]);
    await this.read(all);
    this.runner.unload(all);
  }

  result(): BatchResult {
    return { ...this.lesson, findings: this.findings(), strays: this.strays };
  }

  findings(): Map<string, Finding> {
    const findings = new Map<string, Finding>();
    for (const [, { id, keys }] of [...this.keysOf].sort(([a], [b]) => (a < b ? -1 : 1))) {
      for (const key of keys) {
        getOrInsert(findings, key, () => ({
          change: this.changes.get(key) as PatternChange,
          evidence: [] as number[],
        })).evidence.push(id);
      }
    }
    return findings;
  }

  private holders(setAside: readonly string[], most = Number.MAX_SAFE_INTEGER): Promise<Content[]> {
    return this.db.all<Content>(
      `SELECT DISTINCT id, hash, size FROM (
         SELECT id, hash, length(html) AS size, row_number() OVER (PARTITION BY element ORDER BY hash) AS place
         FROM sightings JOIN contents ON id = content WHERE element IN (SELECT value FROM json_each(?))
       ) WHERE place <= ? ORDER BY hash`,
      JSON.stringify(setAside),
      most,
    );
  }
}

function distinct(contents: readonly Content[]): Content[] {
  return uniqueBy(contents, ({ id }) => id);
}

const roundsOf = (contents: readonly Content[]): Content[][] => [
  ...batches(contents, ({ size }) => size, STUDIED_TOGETHER, STUDIED_BYTES),
];

/**
 * Gives every page a provisional reading, and returns those that have not been studied. For as long as most pages have
 * tables of their own, as in an encyclopedia, each round is studied at once, since it would only have to be read again.
 */
async function readFirst(batch: Batch, contents: readonly Content[]): Promise<readonly Content[]> {
  const [rounds, total] = [roundsOf(contents), contents.length];
  const studied = new Set<Content>();
  let reached = 0;
  for (const [index, some] of (rounds.length > FEW_ROUNDS ? rounds : []).entries()) {
    await batch.read(some, true, { before: reached, total });
    reached += some.length;
    const { known } = batch.leftOf(some);
    if (2 * known.length <= some.length) break;
    await batch.study(known, rounds[index + 1]);
    for (const content of known) studied.add(content);
  }
  if (reached < total) await batch.read(contents.slice(reached), true, { before: reached, total });
  return studied.size > 0 ? contents.filter((content) => !studied.has(content)) : contents;
}

/** Reads the pages and learns nothing. */
export async function findingsOn(
  db: Database,
  runner: PageRunner,
  contents: readonly Content[],
  models: Models,
): Promise<Finding[]> {
  const batch = new Batch(db, runner, models, contents.length);
  await batch.read(contents);
  return [...batch.findings().values()];
}

/** `source` names the folder or archive that the pages came in. */
export async function readBatch(
  db: Database,
  runner: PageRunner,
  contents: readonly Content[],
  models: Models,
  source?: string,
): Promise<BatchResult> {
  const batch = new Batch(db, runner, models, contents.length, source);
  const knowsNothing = models.frozen.patterns.length === 0 && models.frozen.setAside.length === 0;
  const sampled = contents.length > FIRST_SAMPLE;
  if (knowsNothing) await batch.learn(contents.slice(0, FIRST_SAMPLE), sampled, contents);
  if (knowsNothing && !sampled) {
    await batch.read(contents);
    return batch.result();
  }
  const open = await readFirst(batch, contents);

  // Each site in a heap is learned as if it had come alone.
  for (const family of batch.leftOf(open).families.filter(({ length }) => length > FIRST_SAMPLE)) {
    if (knowsNothing && family.length === contents.length) break;
    await batch.read(distinct([...family, ...(await batch.learn(family.slice(0, FIRST_SAMPLE), true))]));
  }
  const { known, families } = batch.leftOf(open);
  const parts = families.flatMap((family) => [...chunks(family, STRANGERS_TOGETHER)]);
  const packs = [...batches(parts, ({ length }) => length, Infinity, FIRST_SAMPLE)].map((some) => some.flat());
  const rounds =
    known.length + packs.flat().length <= STRANGERS_TOGETHER
      ? [open.filter(batch.isUnexplained)]
      : [...roundsOf(known), ...packs];
  for (const [index, some] of rounds.entries()) {
    if (index > 0) await batch.read(some, true);
    const still = some.filter(batch.isUnexplained);
    if (still.length > 0) await batch.study(still, rounds[index + 1]);
  }

  return batch.result();
}
