/**
 * The log of a project, and all that follows from it. Entries are only ever appended: what was learned, what was
 * proposed, and each decision. Replaying them gives every version of the patterns.
 */

import { applyChanges, isPatternChange, keyOf, type Change } from '../tisp/changes.ts';
import { emptyModel, type Model, type SetAside, type Thresholds } from '../tisp/model.ts';
import type { Database } from './database.ts';

export type Status = 'pending' | 'approved' | 'rejected';
export type Author = 'person' | 'automatic';

export type Entry =
  | { action: 'learn'; model: Model }
  /** Its changes become the next adjustments, numbered in order. */
  | { action: 'propose'; changes: Change[]; setAside: SetAside[]; thresholds: Thresholds }
  | { action: 'approve' | 'reject'; adjustments: number[] }
  | { action: 'revert'; to: number };

export interface Version {
  version: number;
  at: string;
  by: Author;
  summary: string;
}

export interface Adjustment {
  id: number;
  key: string;
  change: Change;
  proposedAt: string;
  status: Status;
  /** The version that gave it its status. */
  decision: Version | undefined;
}

/** The decisions that are in force at a version, latest first. A revert takes over those of its target. */
interface Decisions {
  status: Status;
  adjustments: number[];
  version: Version;
  earlier: Decisions | undefined;
}

export class History {
  readonly versions: Version[] = [];
  readonly adjustments: Adjustment[] = [];
  /** Version 1, with the tables set aside and the thresholds reached since. */
  private base: Model = emptyModel();
  private readonly decisionsAt = new Map<number, Decisions | undefined>();

  private constructor(private readonly db: Database) {}

  static async load(db: Database): Promise<History> {
    const history = new History(db);
    type Stored = Omit<Version, 'version'> & { version: number | null; entry: string };
    const rows = await db.all<Stored>('SELECT version, at, author AS "by", summary, entry FROM log ORDER BY id');
    for (const { entry, version, ...stamp } of rows)
      history.replay(JSON.parse(entry) as Entry, { version: version ?? 0, ...stamp });
    history.settle();
    return history;
  }

  /** 0 until there are pages. */
  get version(): number {
    return this.versions.length;
  }

  async append(entry: Entry, by: Author, summary: string): Promise<void> {
    const stamp = { version: this.version + 1, at: new Date().toISOString(), by, summary };
    const version = entry.action === 'propose' ? null : stamp.version;
    const values = [version, stamp.at, by, summary, JSON.stringify(entry)];
    await this.db.insert('INSERT INTO log (version, at, author, summary, entry)', [values]);
    this.replay(entry, stamp);
    this.settle();
  }

  /** The patterns with the adjustments that pass made, in the order of their approval. */
  private modelWith(passes: (adjustment: Adjustment) => boolean): Model {
    const sinceOf = ({ status, decision }: Adjustment): number =>
      (status === 'approved' && decision?.version) || this.version + 1;
    const chosen = this.adjustments.filter(passes).sort((a, b) => sinceOf(a) - sinceOf(b));
    const since = new Map(chosen.map((adjustment) => [adjustment.change, sinceOf(adjustment)]));
    return applyChanges(this.base, [...since.keys()], (change) => since.get(change) ?? 0);
  }

  /** The current version. A pending rename is never included: until a person says so, there are two columns. */
  current(includePending = false): Model {
    return this.modelWith(
      ({ status, change }) =>
        status === 'approved' || (includePending && status === 'pending' && change.kind !== 'label-renamed'),
    );
  }

  /** What new pages are read with. It holds every table ever proposed, so that none is proposed twice. */
  frozen(): Model {
    return this.modelWith(({ status, change }) => status === 'approved' || !isPatternChange(change));
  }

  /** Every table as it was first learned or proposed. */
  baseline(): Model {
    return this.modelWith(({ change }) => !isPatternChange(change));
  }

  everything(): Model {
    return this.modelWith(() => true);
  }

  private replay(entry: Entry, stamp: Version): void {
    if (entry.action === 'propose') {
      this.base = { ...this.base, thresholds: entry.thresholds, setAside: [...this.base.setAside, ...entry.setAside] };
      for (const change of entry.changes) {
        const id = this.adjustments.length + 1;
        this.adjustments.push({
          id,
          key: keyOf(change),
          change,
          proposedAt: stamp.at,
          status: 'pending',
          decision: undefined,
        });
      }
      return;
    }
    const earlier = this.decisionsAt.get(this.version);
    this.versions.push(stamp);
    if (entry.action === 'learn') this.base = entry.model;
    else if (entry.action === 'revert') this.decisionsAt.set(stamp.version, this.decisionsAt.get(entry.to));
    else {
      const status = entry.action === 'approve' ? 'approved' : 'rejected';
      this.decisionsAt.set(stamp.version, { status, adjustments: entry.adjustments, version: stamp, earlier });
    }
  }

  private settle(): void {
    const latest = new Map<number, Decisions>();
    for (let decisions = this.decisionsAt.get(this.version); decisions; decisions = decisions.earlier) {
      for (const id of decisions.adjustments) if (!latest.has(id)) latest.set(id, decisions);
    }
    for (const adjustment of this.adjustments) {
      adjustment.status = latest.get(adjustment.id)?.status ?? 'pending';
      adjustment.decision = latest.get(adjustment.id)?.version;
    }
  }
}
