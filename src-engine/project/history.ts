/**
 * The log of a project, and all that follows from it. Entries are only ever appended: what was learned, what was
 * proposed, and each decision. Replaying them gives every version of the patterns.
 */

import { getOrInsert } from '../base/collections.ts';
import { combineSavings, type Saved, type Saving } from '../dataset/saved.ts';
import { carryChoices, carryCorrection } from '../model/carry-over.ts';
import { applyChanges, isPatternChange, keyOf, needsAPerson } from '../model/changes.ts';
import type { Change, LearnedAgain, PatternChange } from '../model/changes.ts';
import { combineChoices, type Choices } from '../model/choices.ts';
import { applyCorrection, type Correction } from '../model/correction.ts';
import { emptyModel, type Model, type PageKind, type Pattern, type SetAside, type Thresholds } from '../model/model.ts';
import type { Database } from './database.ts';
import { packText, unpackText } from './packed-text.ts';

/** A longer entry is deflated, as the model of a large site is. One that saves is not, since `stamps.ts` looks for it in SQL. */
const LONG_ENTRY = 256 * 1024;

export type Status = 'pending' | 'approved' | 'rejected';
export type Author = 'person' | 'automatic';

type DecisionEntry =
  | { action: 'approve' | 'reject'; adjustments: number[] }
  /** "Same as column X" is a choice that settles adjustments too. */
  | { action: 'choose'; choices: Choices; approve?: number[]; reject?: number[] }
  | { action: 'correct'; correction: Correction }
  | ({ action: 'save' } & Saving);

/** New rules for what an earlier version learned. It is no decision, and so holds in every version. */
export interface BindEntry {
  action: 'bind';
  /** The last content that the earlier version read. */
  upTo: number;
  kinds: [id: string, marks: Partial<PageKind>][];
  patterns: [id: string, Required<Pick<Pattern, 'text' | 'binding'>>][];
}

export type Entry =
  | BindEntry
  | { action: 'learn'; model: Model }
  /** Its changes become the next adjustments, numbered in order. Those that are `implied` need no decision. */
  | { action: 'propose'; changes: Change[]; implied?: PatternChange[]; setAside: SetAside[]; thresholds: Thresholds }
  /** A later import, as a step that can be undone. `from` is the version that it found. */
  | { action: 'import'; snapshot: number; from: number }
  | { action: 'revert'; to: number; step?: 'undo' | 'redo' }
  | DecisionEntry;

export interface Version {
  version: number;
  at: string;
  by: Author;
  summary: string;
}

/** What undo takes back: a decision, or an import with what it approved by itself. */
export interface Step extends Version {
  /** The version before it. */
  from: number;
  snapshot?: number;
}

interface Verdict {
  status: Status;
  /** The version that gave it its status. */
  decision: Version | undefined;
}

export interface Adjustment extends Verdict {
  id: number;
  key: string;
  change: Change;
  proposedAt: string;
  /** The adjustment that had last learned the project again when this one was proposed, or 0. */
  epoch: number;
}

/** The decisions that are in force at a version, latest first. A revert takes over those of its target. */
export interface Decision {
  entry: DecisionEntry;
  version: Version;
  earlier: Decision | undefined;
}

const UNDECIDED: Verdict = { status: 'pending', decision: undefined };

/** Approving it reads pages again: those of a new layout, for the columns that were taught in the old one. */
export const isRelearning = ({ change }: Adjustment): boolean =>
  change.kind === 'text-relearned' || change.kind === 'learned-again' || change.kind === 'new-layout';

/** How a reading names new rules of text among its corrections, which go by their versions. */
export const markOf = ({ id }: Adjustment): number => -id;

function verdictsOf(decisions: readonly Decision[]): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  for (const { entry, version } of decisions) {
    if (entry.action === 'correct' || entry.action === 'save') continue;
    const withAction = (action: 'approve' | 'reject'): number[] =>
      entry.action === 'choose' ? (entry[action] ?? []) : entry.action === action ? entry.adjustments : [];
    for (const id of withAction('approve')) verdicts.set(id, { status: 'approved', decision: version });
    for (const id of withAction('reject')) verdicts.set(id, { status: 'rejected', decision: version });
  }
  return verdicts;
}

/** What was decided before the project was learned again goes on under the new ids. Corrections of tables do not. */
function carriedOver(
  decisions: readonly Decision[],
  learnings: readonly (Adjustment & { change: LearnedAgain })[],
): { corrections: Correction[]; choices: Choices[] } {
  const [corrections, choices]: [Correction[], Choices[]] = [[], []];
  for (const { entry, version } of decisions) {
    const later = learnings.flatMap(({ decision, change }) =>
      (decision?.version ?? 0) > version.version ? [new Map(change.ids)] : [],
    );
    const own =
      entry.action === 'choose' ? entry.choices : entry.action === 'correct' ? entry.correction.choices : undefined;
    if (own) choices.push(later.reduce(carryChoices, own));
    if (entry.action === 'correct' && (later.length === 0 || !entry.correction.was))
      corrections.push(later.reduce(carryCorrection, entry.correction));
  }
  return { corrections, choices };
}

export class History {
  readonly versions: Version[] = [];
  readonly adjustments: Adjustment[] = [];
  /** Every correction ever made, in force or not, by its version. */
  readonly corrections = new Map<number, Correction>();
  /** What undo and redo would take back and restore, the next one last. */
  readonly undoable: Step[] = [];
  readonly redoable: Step[] = [];
  /** Every later import, undone or not. */
  readonly imports: Step[] = [];
  /** It has had pages. An imported file may have made versions before that. */
  learned = false;
  /** The version that its first pages made. */
  learnedIn = Infinity;
  /** The last content that an earlier version read, once its patterns are bound. */
  boundUpTo = 0;
  private readonly boundKinds = new Map<string, Partial<PageKind>>();
  private readonly boundPatterns = new Map<string, BindEntry['patterns'][number][1] & { upTo: number }>();
  /** By epoch: what its first pages showed, with the tables set aside and the thresholds reached since. */
  private readonly bases = new Map([[0, { model: emptyModel(), implied: [] as PatternChange[] }]]);
  private readonly latestAt = new Map<number, Decision | undefined>();

  private constructor(private readonly db: Database) {}

  static async load(db: Database): Promise<History> {
    const history = new History(db);
    type Stored = Omit<Version, 'version'> & { version: number | null; entry: string | Buffer };
    const rows = await db.all<Stored>('SELECT version, at, author AS "by", summary, entry FROM log ORDER BY id');
    for (const { entry, version, ...stamp } of rows)
      history.replay(JSON.parse(unpackText(entry)) as Entry, { version: version ?? 0, ...stamp });
    history.settle();
    return history;
  }

  /** 0 until there are pages or an imported file. */
  get version(): number {
    return this.versions.length;
  }

  async append(entry: Entry, by: Author, summary: string): Promise<void> {
    const stamp = { version: this.version + 1, at: new Date().toISOString(), by, summary };
    const version =
      entry.action === 'propose' || entry.action === 'bind' || entry.action === 'import' ? null : stamp.version;
    const values = [
      version,
      stamp.at,
      by,
      summary,
      packText(JSON.stringify(entry), entry.action === 'save' ? Infinity : LONG_ENTRY),
    ];
    await this.db.insert('INSERT INTO log (version, at, author, summary, entry)', [values]);
    this.replay(entry, stamp);
    this.settle();
  }

  /** Oldest first. */
  inForce(version = this.version): Decision[] {
    const decisions: Decision[] = [];
    for (let one = this.latestAt.get(version); one; one = one.earlier) decisions.push(one);
    return decisions.reverse();
  }

  /** The approved adjustments that learned the project again, in order. Each starts an epoch. */
  private learnings(version = this.version): (Adjustment & { change: LearnedAgain })[] {
    const proposed = this.adjustments.filter(
      (one): one is Adjustment & { change: LearnedAgain } => one.change.kind === 'learned-again',
    );
    const verdicts = proposed.length > 0 ? verdictsOf(this.inForce(version)) : undefined;
    return proposed
      .map((one) => ({ ...one, ...(verdicts?.get(one.id) ?? UNDECIDED) }))
      .filter(({ status }) => status === 'approved');
  }

  get epoch(): number {
    return this.learnings().at(-1)?.id ?? 0;
  }

  /** The adjustments without those to patterns that learning again has replaced. */
  get live(): Adjustment[] {
    const { epoch } = this;
    return this.adjustments.filter(
      (one) => one.epoch === epoch || (one.change.kind === 'learned-again' && one.status === 'approved'),
    );
  }

  /** Those that decisions have made, without the cost of a model. */
  choices(): Choices {
    return combineChoices(carriedOver(this.inForce(), this.learnings()).choices);
  }

  saved(version = this.version): Saved {
    return combineSavings(this.inForce(version).flatMap(({ entry }) => (entry.action === 'save' ? entry : [])));
  }

  /** All that pages are read under: the versions of the corrections in force, and the marks of approved rules of text. */
  correctionsInForce(): number[] {
    return [
      ...this.adjustments.filter((one) => isRelearning(one) && one.status === 'approved').map(markOf),
      ...this.inForce().flatMap(({ entry, version }) => (entry.action === 'correct' ? version.version : [])),
    ];
  }

  /** The marks of all the new rules that were proposed for a pattern of text. */
  relearnings(pattern: string): number[] {
    return this.adjustments.flatMap((one) =>
      one.change.kind === 'text-relearned' && one.change.pattern === pattern ? markOf(one) : [],
    );
  }

  /** The last content whose values of a pattern are still those that an earlier version stored, or 0. */
  keptUpTo(pattern: string): number {
    const upTo = this.epoch > 0 ? 0 : (this.boundPatterns.get(pattern)?.upTo ?? 0);
    const isApproved = (mark: number): boolean => this.adjustments[-mark - 1]?.status === 'approved';
    return upTo === 0 || this.relearnings(pattern).some(isApproved) ? 0 : upTo;
  }

  /** A pattern of an earlier version with its new rules, if it has been bound. */
  bound(pattern: Pattern): Pattern {
    const own = this.boundPatterns.get(pattern.id);
    return own ? { ...pattern, text: own.text, binding: own.binding } : pattern;
  }

  boundKind(kind: PageKind): PageKind {
    return { ...kind, ...this.boundKinds.get(kind.id) };
  }

  /** Takes in a binding for one command, without writing it to the log. */
  assume({ upTo, kinds, patterns }: BindEntry): void {
    this.boundUpTo = Math.max(this.boundUpTo, upTo);
    for (const [id, marks] of kinds) this.boundKinds.set(id, marks);
    for (const [id, own] of patterns) this.boundPatterns.set(id, { ...own, upTo });
  }

  /** The patterns at a version, with the adjustments that pass made in the order of their approval. */
  modelWith(passes: (adjustment: Adjustment) => boolean, version = this.version): Model {
    const decisions = this.inForce(version);
    const verdicts = verdictsOf(decisions);
    const sinceOf = ({ status, decision }: Adjustment): number =>
      (status === 'approved' && decision?.version) || version + 1;
    const learnings = this.learnings(version);
    const epoch = learnings.at(-1)?.id ?? 0;
    const chosen = this.adjustments
      .filter((adjustment) => adjustment.epoch === epoch)
      .map((adjustment) => ({ ...adjustment, ...(verdicts.get(adjustment.id) ?? UNDECIDED) }))
      .filter((one) => passes(one) && (one.change.kind !== 'new-layout' || one.status === 'approved'))
      .sort((a, b) => sinceOf(a) - sinceOf(b));
    const since = new Map(chosen.map((adjustment) => [adjustment.change, sinceOf(adjustment)]));
    const apply = (model: Model, changes: Change[]): Model =>
      applyChanges(model, changes, (change) => since.get(change) ?? 0);

    const { corrections, choices } = carriedOver(decisions, learnings);
    const { model: base, implied } = this.baseOf(epoch);
    const start = {
      ...base,
      kinds: [...base.kinds, ...corrections.flatMap(({ pageKind }) => pageKind ?? [])],
      choices: combineChoices([base.choices, ...choices]),
    };
    const changes = [...since.keys()];
    const tables = changes.filter((change) => !isPatternChange(change));
    const corrected = corrections.reduce(applyCorrection, apply(start, tables));
    const kinds = corrected.kinds.map((kind) => (epoch > 0 ? kind : this.boundKind(kind)));
    const patterns = corrected.patterns.map((pattern) =>
      epoch > 0 && pattern.text?.source !== 'picked' ? pattern : this.bound(pattern),
    );
    return apply({ ...corrected, kinds, patterns }, [...changes.filter(isPatternChange), ...implied]);
  }

  private baseOf(epoch: number): { model: Model; implied: PatternChange[] } {
    return getOrInsert(this.bases, epoch, () => ({
      model: (this.adjustments[epoch - 1]?.change as LearnedAgain).model,
      implied: [],
    }));
  }

  /** The current version. A pending rename is never included: until a person says so, there are two columns. Nor are pending rules of text, which have read nothing. */
  current(includePending = false): Model {
    return this.modelWith(
      (one) =>
        one.status === 'approved' ||
        (includePending && one.status === 'pending' && !needsAPerson(one.change) && !isRelearning(one)),
    );
  }

  /** What new pages are read with. It holds every table ever proposed, so that none is proposed twice. */
  frozen(): Model {
    return this.modelWith(({ status, change }) => status === 'approved' || !isPatternChange(change));
  }

  /** Every table as it was first learned or proposed, or last corrected or learned again. */
  baseline(): Model {
    return this.modelWith((one) => !isPatternChange(one.change) || (isRelearning(one) && one.status === 'approved'));
  }

  /** The rules that pages are read with, and every column that they have stored values in. */
  widest(): Model {
    return this.modelWith((one) => !isRelearning(one) || one.status === 'approved');
  }

  everything(): Model {
    return this.modelWith(() => true);
  }

  private replay(entry: Entry, stamp: Version): void {
    if (entry.action === 'bind') return this.assume(entry);
    if (entry.action === 'propose') {
      const { epoch } = this;
      const base = this.baseOf(epoch);
      base.model = {
        ...base.model,
        thresholds: entry.thresholds,
        setAside: [...base.model.setAside, ...entry.setAside],
      };
      base.implied.push(...(entry.implied ?? []));
      for (const change of entry.changes) {
        const id = this.adjustments.length + 1;
        this.adjustments.push({ id, key: keyOf(change), change, proposedAt: stamp.at, epoch, ...UNDECIDED });
      }
      return;
    }
    if (entry.action === 'import') {
      const { snapshot, from } = entry;
      while ((this.undoable.at(-1)?.version ?? 0) > from) this.undoable.pop();
      this.imports.push({ ...stamp, version: this.version, from, snapshot });
      return this.addStep(this.imports.at(-1) as Step);
    }
    const earlier = this.latestAt.get(this.version);
    this.versions.push(stamp);
    if (entry.action === 'learn') {
      [this.baseOf(0).model, this.learned] = [{ ...emptyModel(), ...entry.model }, true];
      this.learnedIn = Math.min(this.learnedIn, stamp.version);
      this.latestAt.set(stamp.version, earlier);
      return;
    }
    if (entry.action === 'correct') this.corrections.set(stamp.version, entry.correction);
    const reverts = entry.action === 'revert';
    this.latestAt.set(stamp.version, reverts ? this.latestAt.get(entry.to) : { entry, version: stamp, earlier });
    if (reverts && entry.step === 'undo') this.redoable.push(...this.undoable.splice(-1));
    else if (reverts && entry.step === 'redo') this.undoable.push(...this.redoable.splice(-1));
    else this.addStep({ ...stamp, from: stamp.version - 1 });
  }

  private addStep(step: Step): void {
    this.undoable.push(step);
    this.redoable.length = 0;
  }

  private settle(): void {
    const verdicts = verdictsOf(this.inForce());
    for (const adjustment of this.adjustments) Object.assign(adjustment, verdicts.get(adjustment.id) ?? UNDECIDED);
  }
}
