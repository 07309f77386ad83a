/** A column while it is being taught: its examples, and what they find. Nothing is kept until `keep`. */

import { messageOf, type Result } from '../platform/platform.ts';
import type { App } from '../state/app.svelte.ts';
import { Job } from '../state/job.svelte.ts';
import type { Arguments, Project } from '../state/project.svelte.ts';
import type { Click } from '../ui/show-page.ts';

export type Example = Arguments<'teach'>['examples'][number];
export type Outcome = Result<'tryTeaching'>;
export type Found = Outcome['values'][number];
type Pointed = NonNullable<Result<'pointAt'>>;

export interface Start {
  column: string;
  /** The id of the dataset that it is meant for. */
  dataset?: string | undefined;
  /** The column is there already. */
  exists?: boolean;
  /** The page that is shown first. */
  page: string;
  content: number;
  /** Its first example: text that was pointed at, or a value that was typed. */
  pointed?: Pointed;
  example?: Example;
  /** Changes only the cell that the value was typed in. */
  onlyCell?: () => unknown;
}

const UNNAMED = 'New column';

export class Lesson {
  name = $state('');
  /** The name of a new dataset, with a row for each value. */
  list = $state<string>();
  examples = $state.raw<Example[]>([]);
  outcome = $state.raw<Outcome>();
  /** What was last pointed at. Its link or its picture may be what was meant. */
  pointed = $state.raw<Pointed>();
  error = $state('');
  private waiting = $state(0);
  private turn: Promise<unknown> = Promise.resolve();
  /** The request that `outcome` answers. */
  private tried: Arguments<'teach'> | undefined;

  constructor(
    private readonly app: App,
    private readonly project: Project,
    private readonly start: Start,
  ) {
    this.name = start.column;
    if (start.pointed) void this.addPointed(start.pointed);
    else if (start.example) void this.add(start.example);
    // If this fails, so does the first example, which then says why.
    else this.turn = project.call('prepareTeaching', { page: start.page }).catch(() => undefined);
  }

  get busy(): boolean {
    return this.waiting > 0;
  }

  /** A later example for a row takes the place of an earlier one. */
  add(example: Example): Promise<boolean> {
    const isOther = ({ page, row, at }: Example): boolean =>
      page !== example.page || row !== example.row || at !== example.at;
    return this.tryOut(() => [...this.examples.filter(isOther), example]);
  }

  remove(example: Example): Promise<boolean> {
    return this.tryOut(() => this.examples.filter((other) => other !== example));
  }

  retry(): Promise<boolean> {
    return this.tryOut(() => this.examples);
  }

  async point(click: Click): Promise<void> {
    const pointed = await this.project
      .call('pointAt', click)
      .catch((error: unknown) => void (this.error = messageOf(error)));
    if (pointed) await this.addPointed(pointed);
  }

  /** In place of the text that was pointed at. */
  useAddress(value: string): Promise<boolean> {
    const { page = '', at } = this.pointed ?? {};
    return this.tryOut(() => [
      ...this.examples.filter((other) => other.page !== page || other.at !== at),
      { page, value, at },
    ]);
  }

  /** False if it was not kept: it failed, or the name has changed what it finds, which is then shown first. */
  async keep(): Promise<boolean> {
    await this.turn;
    const shown = JSON.stringify(this.outcome?.values);
    if (this.tried?.column !== this.name.trim() || this.tried.list !== this.list) await this.retry();
    const { app, project, tried } = this;
    if (
      !tried ||
      tried.column !== this.name.trim() ||
      tried.list !== this.list ||
      shown !== JSON.stringify(this.outcome?.values)
    )
      return false;
    try {
      const { dataset } = await app.inTurn(new Job('Reading the pages'), app.deciding('teach', tried));
      project.reveal(dataset, tried.column);
      return true;
    } catch (error) {
      this.error = messageOf(error);
      return false;
    }
  }

  private addPointed(pointed: Pointed): Promise<boolean> {
    const { page, value, at, name } = pointed;
    this.pointed = pointed;
    this.name ||= name;
    return this.add({ page, value, at });
  }

  /** Examples that are refused are dropped, and the earlier ones stay with their result. */
  private tryOut(examplesNow: () => Example[]): Promise<boolean> {
    const work = async (): Promise<boolean> => {
      const examples = examplesNow();
      try {
        [this.tried, this.outcome] = examples.length > 0 ? await this.ask(examples) : [];
        [this.examples, this.error] = [examples, ''];
        return true;
      } catch (error) {
        this.error = messageOf(error);
        return false;
      } finally {
        this.waiting--;
      }
    };
    this.waiting++;
    const outcome = this.turn.then(work);
    this.turn = outcome;
    return outcome;
  }

  /** A first example that is in no row of the dataset in view may be in another. Later ones go where the first went. */
  private async ask(examples: Example[]): Promise<[Arguments<'teach'>, Outcome]> {
    const { list, start } = this;
    const settled = examples.length > 1 && this.tried?.list === undefined ? this.outcome?.dataset : undefined;
    const request = {
      column: this.name.trim() || UNNAMED,
      examples,
      list,
      dataset: list === undefined ? (settled ?? start.dataset) : undefined,
    };
    const askFor = async (own: Arguments<'teach'>): Promise<[Arguments<'teach'>, Outcome]> => [
      own,
      await this.project.call('tryTeaching', own),
    ];
    const mayMove = !start.exists && settled === undefined && request.dataset !== undefined;
    return mayMove ? askFor(request).catch(() => askFor({ ...request, dataset: undefined })) : askFor(request);
  }
}
