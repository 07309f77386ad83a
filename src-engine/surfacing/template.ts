/** A query template: some inputs that are varied together while the others rest. */

import { maxBy, sum } from '../base/collections.ts';
import type { Filling } from '../forms/form.ts';
import type { Harvester, Outcome } from './harvester.ts';
import { distinctness, INFORMATIVE } from './supplies.ts';

/** What a template brings is judged on its last so many submissions. */
const WINDOW = 40;

export abstract class Template {
  readonly outcomes: Outcome[] = [];
  /** Of its sample. */
  distinct = 0;
  exhausted = false;
  private recent: Pick<Outcome, 'fresh' | 'pages'>[] = [];

  constructor(
    readonly inputs: readonly number[],
    protected readonly harvester: Harvester,
  ) {}

  get informative(): boolean {
    return this.distinct >= INFORMATIVE;
  }

  get fresh(): number {
    return sum(this.outcomes, ({ fresh }) => fresh);
  }

  /** New records for each page of results, lately. One that is hardly tried gets the benefit of the doubt. */
  get yield(): number {
    const pages = sum(this.recent, (one) => one.pages);
    return this.exhausted ? 0 : (sum(this.recent, ({ fresh }) => fresh) + 1) / (pages + 1);
  }

  /** Makes its next submission, if it has one. */
  abstract step(): Promise<Outcome | undefined>;

  /** Its own later submissions bring what this one did not show. */
  narrowsItself?(outcome: Outcome): boolean;

  /** The signatures that its submissions would have without its last input. */
  protected abstract usual(): string[];

  async sample(size: number): Promise<void> {
    while (this.outcomes.length < size && (await this.step()));
    this.distinct = distinctness(this.outcomes, this.usual());
  }

  protected charge(outcome: Outcome): void {
    if (outcome.pages > 0) this.recent = [...this.recent.slice(1 - WINDOW), outcome];
  }

  record(outcome: Outcome): Outcome {
    this.outcomes.push(outcome);
    this.charge(outcome);
    return outcome;
  }
}

export interface Feed {
  next: () => Filling | undefined;
  note?: (filling: Filling, outcome: Outcome) => void;
}

export class SingleInput extends Template {
  constructor(
    readonly input: number,
    harvester: Harvester,
    private readonly feed: Feed,
    private readonly blank: Outcome,
  ) {
    super([input], harvester);
  }

  async step(): Promise<Outcome | undefined> {
    const filling = this.feed.next();
    this.exhausted = !filling;
    if (!filling) return undefined;
    const outcome = await this.harvester.submit(new Map([[this.input, filling]]));
    this.feed.note?.(filling, outcome);
    return this.record(outcome);
  }

  protected usual(): string[] {
    return [this.blank.signature];
  }
}

export interface Refinement {
  input: number;
  /** Whether a submission of the parent may have more behind it. */
  opens: (outcome: Outcome) => boolean;
  values: readonly Filling[];
}

interface Score {
  fresh: number;
  tries: number;
}

/** A submission of the parent, with the places of the values that it has yet to be tried with. */
interface Branch extends Score {
  outcome: Outcome;
  left: Set<number>;
}

/**
 * Adds an input to those submissions of its parent that may have more behind them. One that showed all that it has is
 * never taken further, which is why submissions follow the number of records and not of combinations. The
 * submissions and the values that have brought the most come first, so a template that is left early loses little.
 */
export class Extension extends Template {
  private open: Branch[] = [];
  /** By the place of a value among those of the input. */
  private readonly values: Score[] = [];
  private readonly all: Score = { fresh: 0, tries: 0 };
  private readonly signatures: string[] = [];
  private met = 0;

  constructor(
    private readonly parent: Template,
    harvester: Harvester,
    private readonly refinement: Refinement,
  ) {
    super([...parent.inputs, refinement.input], harvester);
  }

  async step(): Promise<Outcome | undefined> {
    const { opens, values, input } = this.refinement;
    for (const outcome of this.parent.outcomes.slice(this.met)) {
      if (values.length > 0 && opens(outcome))
        this.open.push({ outcome, left: new Set(values.keys()), fresh: 0, tries: 0 });
      this.met++;
    }
    // One that is untried is taken to do a little better than the average.
    const hope = (2 * this.all.fresh + 1) / (this.all.tries + 1);
    const promise = ({ fresh, tries }: Score = { fresh: 0, tries: 0 }): number => (fresh + hope) / (tries + 1);
    const branch = maxBy(this.open, promise);
    if (!branch) {
      const wider = await this.parent.step();
      if (wider) this.charge(wider);
      this.exhausted = !wider;
      return wider;
    }
    const place = maxBy(branch.left, (at) => promise(this.values[at])) as number;
    branch.left.delete(place);
    if (branch.left.size === 0) this.open = this.open.filter((other) => other !== branch);
    if (branch.tries === 0) this.signatures.push(branch.outcome.signature);
    const outcome = await this.harvester.submit(
      new Map([...branch.outcome.binding, [input, values[place] as Filling]]),
    );
    for (const score of [branch, (this.values[place] ??= { fresh: 0, tries: 0 }), this.all])
      Object.assign(score, { fresh: score.fresh + outcome.fresh, tries: score.tries + 1 });
    return this.record(outcome);
  }

  override async sample(size: number): Promise<void> {
    for (let steps = 0; steps < 3 * size && this.outcomes.length < size && (await this.step());) steps++;
    await super.sample(0);
  }

  protected usual(): string[] {
    return this.signatures;
  }
}
