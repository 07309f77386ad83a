/** The review queue as a person works through it: where they are, what they have ticked, and their decisions. */

import { SvelteSet } from 'svelte/reactivity';
import type { Result } from '../platform/platform.ts';
import type { App } from '../state/app.svelte.ts';
import type { Project } from '../state/project.svelte.ts';

export type Cause = Result<'queue'>[number];
export type Adjustment = Cause['adjustments'][number];
export type Verdict = 'approve' | 'reject';

/** Make it while a component starts. */
export class QueueState {
  readonly loaded;
  readonly detail;
  /** Decided, but not yet gone from what was loaded. They leave at once, so that keys can be pressed in quick succession. */
  private readonly leaving = new SvelteSet<number>();
  private readonly tickedIds = new SvelteSet<number>();
  private place = $state({ id: 0, index: 0 });
  readonly causes: Cause[];
  readonly all: Adjustment[];
  readonly ticked: Adjustment[];
  /** When the chosen one has gone, the one that took its place. */
  readonly current: Adjustment | undefined;

  constructor(
    private readonly app: App,
    project: Project,
  ) {
    this.loaded = project.query('queue', () => ({}));
    this.causes = $derived(
      (this.loaded.value ?? [])
        .map((cause) => ({ ...cause, adjustments: cause.adjustments.filter(({ id }) => !this.leaving.has(id)) }))
        .filter(({ adjustments }) => adjustments.length > 0),
    );
    this.all = $derived(this.causes.flatMap(({ adjustments }) => adjustments));
    this.ticked = $derived(this.all.filter(({ id }) => this.tickedIds.has(id)));
    this.current = $derived(
      this.all.find(({ id }) => id === this.place.id) ?? this.all[Math.min(this.place.index, this.all.length - 1)],
    );
    this.detail = project.query('adjustment', () => this.current && { id: this.current.id });
    $effect(() => {
      if (!app.job && !this.loaded.busy) this.leaving.clear();
    });
  }

  /** The evidence for the current adjustment, once it has come. */
  get evidence(): Result<'adjustment'> | undefined {
    return this.detail.answered?.input.id === this.current?.id ? this.detail.value : undefined;
  }

  goTo(index: number): void {
    this.place = { id: this.all[index]?.id ?? 0, index };
  }

  isTicked = ({ id }: Adjustment): boolean => this.tickedIds.has(id);

  /** Ticks them all, or unticks them if they all are ticked. */
  toggle(some: readonly Adjustment[]): void {
    const change = some.every(this.isTicked) ? 'delete' : 'add';
    for (const { id } of some) this.tickedIds[change](id);
  }

  /** Without `some`, it is for those that are ticked, or else for the current one. */
  async decide(
    verdict: Verdict,
    some = this.ticked.length > 0 ? this.ticked : this.current ? [this.current] : [],
  ): Promise<void> {
    const ids = some.map(({ id }) => id);
    if (ids.length === 0) return;
    const settled = verdict === 'approve' ? some.flatMap(({ settles }) => settles) : [];
    const gone = new Set([...ids, ...settled]);
    const before = this.all.slice(0, this.current && this.all.indexOf(this.current));
    const decided = this.app.decide(verdict, { ids });
    this.place = { id: this.current?.id ?? 0, index: before.filter(({ id }) => !gone.has(id)).length };
    for (const id of gone) {
      this.leaving.add(id);
      this.tickedIds.delete(id);
    }
    if (!(await decided)) this.leaving.clear();
  }

  askSameAs(): void {
    const { current, evidence, app } = this;
    if (!current || !evidence?.sameAs.length) return;
    this.goTo(this.all.indexOf(current));
    app.overlays.dialog = {
      kind: 'choice',
      title: `"${current.label}" is the same as`,
      note: 'Its values go into that column, on these pages and on later ones.',
      choices: evidence.sameAs.map(({ column, name, missingHere }) => ({
        label: name,
        hint: missingHere ? 'missing on this page' : '',
        run: () => app.decide('sameAs', { id: current.id, column }),
      })),
    };
  }
}
