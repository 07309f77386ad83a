/** The paper's bottom-up search for informative query templates, and the use of each for as long as it pays. */

import { maxBy, share } from '../base/collections.ts';
import { isMenu, typed, type Binding, type Filling, type Form, type Input } from '../forms/form.ts';
import type { Harvester, Outcome } from './harvester.ts';
import { onlyPresents } from './presentation.ts';
import { Halving, type Range } from './ranges.ts';
import { NONSENSE, type Supplies } from './supplies.ts';
import { Extension, SingleInput, type Refinement, type Template } from './template.ts';
import { spread } from './box-types.ts';
import type { Supply } from './supply.ts';
import { soundsPresentational } from './menu-words.ts';

export type Role = Supply['name'] | 'options' | 'presentation' | 'no effect';

const MOST_INPUTS = 3;
const SAMPLE = 10;
/** The first halvings only close in on where the records are. */
const RANGE_SAMPLE = 30;
/** Requests for each record found, up to which a crawl can afford to look for the last few. */
const CHEAP = 0.4;
/** So few submissions burden no site, however little they find. */
const FEW = 300;
/** No more templates of a size are sampled after this many in a row have not been worthwhile. */
const BARREN = 4;
/** A menu is tested on a whole answer of at least this many records: fewer might all have the option that is tried. */
const TELLING_RECORDS = 4;
const BOX_VALUES = 50;

/** A template is left when a page of its results brings fewer new records than this. The bar rises with the cost so far. */
function leastYield({ records, resultPages, outcomes }: Harvester): number {
  if (resultPages < CHEAP * records.size) return 0.08;
  return outcomes.size < Math.max(FEW, CHEAP * records.size)
    ? 0.25
    : Math.max(0.1, (CHEAP * records.size) / resultPages);
}

export class TemplateSearch {
  /** Those that were sampled, in order. */
  readonly templates: Template[] = [];
  private readonly singles = new Map<number, SingleInput>();
  private readonly supplied = new Map<number, Supply>();
  /** For each menu that has been tested, whether it only presents. */
  private readonly presents = new Map<number, boolean>();
  private readonly barren = new Map<number, number>();
  /** The ends of the ranges that halving has served. */
  private readonly ends = new Map<number, Role>();
  private blank: Outcome | undefined;

  constructor(
    private readonly form: Form,
    private readonly harvester: Harvester,
    private readonly supplies: Supplies,
    private readonly ranges: readonly Range[],
  ) {}

  /** Nothing for an input that the search has not come to. */
  roleOf(index: number): Role | undefined {
    const input = this.form.inputs[index] as Input;
    if (this.ends.has(index)) return this.ends.get(index);
    if (this.presents.get(index) ?? (isMenu(input) && soundsPresentational(input))) return 'presentation';
    const used = this.templates.some(({ inputs, informative }) => informative && inputs.at(-1) === index);
    if (!used && !this.singles.get(index)?.informative) return this.singles.has(index) ? 'no effect' : undefined;
    return this.supplied.get(index)?.name ?? 'options';
  }

  /** `surveyed` have been fetched already. What they found for a box gives the first words. */
  async run(surveyed: readonly Binding[]): Promise<void> {
    const { harvester, form } = this;
    const blank = (this.blank = await harvester.submit(new Map()));
    const boxes = [...form.inputs.entries()].filter(([, input]) => !isMenu(input));
    for (const [index, { type }] of boxes)
      if (type === 'text' || type === 'search') await harvester.submit(new Map([[index, typed(NONSENSE)]]), true);
    for (const [index, input] of form.inputs.entries())
      if (isMenu(input) && !soundsPresentational(input)) await this.addMenu(index, blank);
    for (const binding of surveyed) if (boxes.some(([index]) => binding.has(index))) await harvester.submit(binding);
    for (const range of this.ranges) await this.addRange(range, blank);
    for (const [index, input] of boxes) if (!this.ends.has(index)) await this.addBox(index, input, blank);

    for (let promise = Infinity, reviewed = 0; ;) {
      if (reviewed < this.templates.length) await this.reviewMenus(blank);
      reviewed = this.templates.length;
      const best = maxBy(this.usable(), (template) => template.yield);
      const rate = best?.yield ?? 0;
      const least = leastYield(harvester);
      // Another template is sampled when the best is spent, or does poorly and the last one sampled did no worse.
      const untried =
        rate < least || (rate < harvester.pageSize / 2 && rate < promise) ? this.nextTemplate() : undefined;
      if (untried) {
        await untried.sample(SAMPLE);
        this.templates.push(untried);
        const size = untried.inputs.length;
        promise = untried.informative
          ? untried.fresh /
            Math.max(
              1,
              untried.outcomes.reduce((all, { pages }) => all + pages, 0),
            )
          : 0;
        this.barren.set(size, promise >= least ? 0 : (this.barren.get(size) ?? 0) + 1);
      } else if (best && rate >= least) {
        if (rate < promise) promise = 0;
        await best.step();
      } else return;
    }
  }

  private usable(): Template[] {
    // One that fails the test is still followed for as long as it keeps finding records: a rare hit may be all there is.
    return this.templates.filter(
      ({ inputs, informative, fresh, distinct }) =>
        (informative || (distinct > 0 && fresh > 0)) && !inputs.some((index) => this.presents.get(index)),
    );
  }

  private async add(template: SingleInput): Promise<void> {
    this.singles.set(template.input, template);
    await template.sample(SAMPLE);
    this.templates.push(template);
  }

  private addMenu(index: number, blank: Outcome): Promise<void> {
    const options = spread(this.form.inputs[index]?.options ?? []);
    return this.add(new SingleInput(index, this.harvester, { next: () => options.shift() }, blank));
  }

  private async addRange(range: Range, blank: Outcome): Promise<void> {
    const template = new Halving(range, this.harvester, blank);
    await template.sample(RANGE_SAMPLE);
    if (template.distinct === 0) return;
    this.templates.push(template);
    for (const index of template.inputs) this.ends.set(index, range.type);
  }

  private async addBox(index: number, input: Input, blank: Outcome): Promise<void> {
    const { harvester } = this;
    const { supply, tried = [] } = (await this.supplies.probe(input, index, blank.signature)) ?? {};
    if (supply) this.supplied.set(index, supply);
    const feed = {
      next: (): Filling | undefined =>
        [supply?.next()].flatMap((value) => (value === undefined ? [] : typed(value)))[0],
      note: ({ shown }: Filling, outcome: Outcome): void => supply?.note(shown, outcome, harvester.overflows(outcome)),
    };
    const template = new SingleInput(index, harvester, feed, blank);
    for (const outcome of tried) template.record(outcome);
    await this.add(template);
  }

  /** Tests the menus that are in doubt, as soon as some submission has shown all of its records. */
  private async reviewMenus(blank: Outcome): Promise<void> {
    const { harvester } = this;
    const whole = [...harvester.outcomes.values()].filter(
      (one) => one.ids.length >= TELLING_RECORDS && !harvester.overflows(one),
    );
    for (const [index, input] of this.form.inputs.entries()) {
      if (!isMenu(input) || this.presents.has(index)) continue;
      // An option that finds nothing, or little, has narrowed the search.
      const narrows =
        !soundsPresentational(input) &&
        this.singles.get(index)?.outcomes.some(({ ids }) => ids.length < Math.min(TELLING_RECORDS, blank.ids.length));
      const shortest = maxBy(
        whole.filter(({ binding }) => !binding.has(index)),
        ({ ids }) => -Math.abs(ids.length - harvester.pageSize),
      );
      if (narrows) this.presents.set(index, false);
      else if (shortest) this.presents.set(index, await onlyPresents(harvester, shortest, input, index));
      if (this.presents.get(index) === false && !this.singles.has(index)) await this.addMenu(index, blank);
    }
  }

  private refinement(parent: Template, index: number): Refinement {
    const input = this.form.inputs[index] as Input;
    const { outcomes = [], informative = false } = this.singles.get(index) ?? {};
    const fillingOf = ({ binding }: Outcome): Filling => binding.get(index) as Filling;
    const open = this.form.inputs.every(
      (other, at) => other.open || at === index || this.roleOf(at) === 'presentation',
    );
    const empty = new Set(
      informative && open ? outcomes.filter(({ signature }) => signature === '').map(fillingOf) : [],
    );
    const broadest = outcomes.filter(({ signature }) => signature !== '').sort((a, b) => b.ids.length - a.ids.length);
    const values = isMenu(input)
      ? spread(input.options).filter((option) => !empty.has(option))
      : broadest.length > 0
        ? broadest.slice(0, BOX_VALUES).map(fillingOf)
        : this.supplies.guesses(input, index, BOX_VALUES).map(typed);
    return {
      input: index,
      opens: (outcome) =>
        !input.open || parent.distinct === 0 || (this.harvester.overflows(outcome) && !parent.narrowsItself?.(outcome)),
      values,
    };
  }

  /** An informative template with one more input, the smaller ones first. A form may also need two before it answers. */
  private nextTemplate(): Template | undefined {
    const { form, singles } = this;
    const keyOf = (inputs: readonly number[]): string => inputs.toSorted().join();
    const sampled = new Set(this.templates.map(({ inputs }) => keyOf(inputs)));
    const silent = this.blank?.signature === '';
    const needsMore = silent && this.harvester.records.size === 0;
    const adding = [...singles].filter(
      ([index, { informative }]) => !this.presents.get(index) && (informative || silent || !form.inputs[index]?.open),
    );
    const parents = needsMore ? this.templates : this.usable().filter(({ informative }) => informative);
    const options = parents.flatMap((parent) => {
      const size = parent.inputs.length + 1;
      if (size > MOST_INPUTS || (!needsMore && (this.barren.get(size) ?? 0) >= BARREN)) return [];
      return adding.flatMap(([index, single]) => {
        if (parent.inputs.includes(index) || sampled.has(keyOf([...parent.inputs, index]))) return [];
        const refinement = this.refinement(parent, index);
        if (share(parent.outcomes, refinement.opens) === 0) return [];
        return {
          parent,
          refinement,
          size,
          promise: (parent.fresh + 1) * (single.fresh + 1) * (isMenu(form.inputs[index] as Input) ? 1 : 0.1),
        };
      });
    });
    const [first] = options.sort((a, b) => a.size - b.size || b.promise - a.promise);
    return first && new Extension(first.parent, this.harvester, first.refinement);
  }
}
