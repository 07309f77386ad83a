import type { CallOptions, Progress } from '../platform/platform.ts';

/** An estimate from less time than this jumps about. */
const STEADY_MILLISECONDS = 700;
const KEPT_ROWS = 60;

/** Work that the user is waiting for. */
export class Job implements CallOptions {
  progress = $state.raw<Progress>();
  secondsLeft = $state<number>();
  /** The latest first. */
  rows = $state.raw<NonNullable<Progress['rows']>>([]);
  cancelled = $state(false);
  private readonly stop = new AbortController();
  readonly signal = this.stop.signal;
  private stage = { startedAt: 0, done: 0 };

  /** An import takes the whole view, to show its rows. */
  constructor(
    readonly title: string,
    readonly isImport = false,
  ) {}

  onProgress = (progress: Progress): void => {
    const { stage, done, total, rows = [] } = progress;
    if (stage !== this.progress?.stage || total !== this.progress.total || done < this.progress.done)
      this.stage = { startedAt: Date.now(), done };
    const [elapsed, gained] = [Date.now() - this.stage.startedAt, done - this.stage.done];
    const steady = total !== undefined && elapsed > STEADY_MILLISECONDS && gained > 0;
    this.secondsLeft = steady ? ((total - done) * elapsed) / gained / 1000 : undefined;
    this.progress = progress;
    if (rows.length > 0) this.rows = [...rows.toReversed(), ...this.rows].slice(0, KEPT_ROWS);
  };

  cancel = (): void => {
    this.cancelled = true;
    this.stop.abort();
  };
}
