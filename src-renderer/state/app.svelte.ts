/** The window as a whole: the open project, the view, and the work in hand. One piece of work runs at a time. */

import { createContext } from 'svelte';
import type { DesktopBridge } from '../../src-main/host/protocol.ts';
import { browserPlatform } from '../platform/browser.ts';
import { desktopPlatform, type Request } from '../platform/desktop.ts';
import { CallError, messageOf, type Platform, type Result } from '../platform/platform.ts';
import { projectName } from '../words.ts';
import type { ImportNotice } from './imports.ts';
import { Job } from './job.svelte.ts';
import { Library } from './library.svelte.ts';
import { Overlays } from './overlays.svelte.ts';
import { Project, type Arguments, type Overview, type ProjectCommand } from './project.svelte.ts';

export type View =
  'projects' | 'data' | 'check' | 'review' | 'patterns' | 'history' | 'pages' | 'changes' | 'export' | 'library';
export type Theme = Result<'home'>['theme'];

export type Decision = {
  [Called in ProjectCommand]: Result<Called> extends { summary: string } ? Called : never;
}[ProjectCommand];

/** Asked for again, each of these goes a step further. */
const STEPWISE: Decision[] = ['undo', 'redo', 'removeView'];

/** The grid itself shows that these were made. */
const QUIET: Decision[] = ['sortRows', 'filterRows'];

export class App {
  readonly platform: Platform;
  readonly library: Library;
  readonly overlays = new Overlays();
  home = $state.raw<Result<'home'>>();
  project = $state.raw<Project>();
  view = $state<View>('projects');
  job = $state.raw<Job>();
  /** What the latest import came to. */
  notice = $state.raw<ImportNotice>();
  private queue: Promise<unknown> = Promise.resolve();
  /** The latest decision, and once it has been made the project as it left it. */
  private latest: { key: string; outcome: Promise<unknown>; left?: Overview | undefined } | undefined;

  constructor(onRequest: (request: Request) => void) {
    const { tisp } = window as { tisp?: DesktopBridge };
    this.platform = tisp
      ? desktopPlatform(tisp, onRequest)
      : browserPlatform((what) => new Promise((settle) => (this.overlays.dialog = { kind: 'paths', what, settle })));
    this.library = new Library(this.platform.call, () => this.home?.library ?? '');
  }

  /** The view is not about the open project. */
  get isOutsideProject(): boolean {
    return this.view === 'projects' || this.view === 'library';
  }

  /** Fails as the work does. */
  inTurn<Outcome>(job: Job, work: (job: Job) => Promise<Outcome>): Promise<Outcome> {
    const outcome = this.queue.then(() => work((this.job = job))).finally(() => (this.job = undefined));
    this.queue = outcome.catch(() => undefined);
    return outcome;
  }

  /** A failure is shown, and gives nothing. */
  attempt<Outcome>(job: Job, work: (job: Job) => Promise<Outcome>): Promise<Outcome | undefined> {
    return this.inTurn(job, work).catch((error: unknown) => {
      const code = error instanceof CallError ? error.code : 'failed';
      if (code === 'cancelled') return void this.overlays.say(messageOf(error));
      const passing = code === 'engine-stopped' || code === 'project-unavailable';
      const run = (): unknown => this.attempt(new Job(job.title, job.isImport), work);
      const action = passing ? { label: 'Try again', run } : undefined;
      this.overlays.dialog = {
        kind: 'message',
        title: `${job.title} failed`,
        lines: messageOf(error).split('\n'),
        action,
      };
      return undefined;
    });
  }

  /** The work for a decision, which ends by showing the project as it then is. */
  deciding<Called extends Decision>(name: Called, input: Arguments<Called>): (job: Job) => Promise<Result<Called>> {
    const project = this.project as Project;
    return async (job) => {
      const lapsed = project.lapsedFilters.map(({ filter }) => filter.column);
      const { pages } = project.overview;
      const result = await project.call(name, input, job);
      await this.refresh(project, job);
      const { summary } = result as { summary: string };
      const back = name === 'undo' ? 'redo' : 'undo';
      const action = { label: back === 'undo' ? 'Undo' : 'Redo', run: () => this.decide(back, {}) };
      const off = project.lapsedFilters.filter(({ filter }) => !lapsed.includes(filter.column));
      const said = [summary, ...off.map((one) => `The filter on "${one.name}" is now off`)];
      // What the latest import came to may have been taken back with it.
      if (project.overview.pages !== pages) this.notice = undefined;
      if (QUIET.includes(name)) this.overlays.toast = undefined;
      else if (summary) this.overlays.say(said.join('. '), action);
      return result;
    };
  }

  /** A button still offers its decision until the window has caught up with it. Pressed again, it makes no second one. */
  decide<Called extends Decision>(name: Called, input: Arguments<Called>): Promise<Result<Called> | undefined> {
    const [key, { latest, project }] = [JSON.stringify([name, input]), this];
    const isRepeat = latest?.key === key && (latest.left ?? project?.overview) === project?.overview;
    if (isRepeat && !STEPWISE.includes(name)) return latest.outcome as Promise<Result<Called> | undefined>;
    const outcome = this.attempt(new Job('Making the change'), this.deciding(name, input));
    const own: App['latest'] = (this.latest = { key, outcome });
    void outcome.then((result) => Object.assign(own, result ? { left: project?.overview } : { key: '' }));
    return outcome;
  }

  /** It follows a change that has been made, so it cannot be cancelled, and its failure is not that of the change. */
  async refresh(project: Project, { onProgress }: Partial<Job> = {}): Promise<void> {
    const show = (): Promise<void> => project.refresh({ onProgress }).then(() => this.remember(project));
    await show().catch(() => void this.attempt(new Job('Showing the changed project'), show));
  }

  async load(path: string, options: Partial<Job>): Promise<Project> {
    const project = new Project(
      this.platform.call,
      (name, input) => this.decide(name, input),
      path,
      await this.platform.call('overview', { project: path }, options),
    );
    [this.project, this.notice, this.overlays.toast] = [project, undefined, undefined];
    await this.remember(project);
    return project;
  }

  /** `prepare` says where in it the Data view starts. */
  open(path: string, prepare?: (project: Project) => void): Promise<unknown> {
    return this.attempt(new Job(`Opening ${projectName(path)}`), async (job) => {
      const project = path === this.project?.path ? this.project : await this.load(path, job);
      prepare?.(project);
      this.view = 'data';
    });
  }

  close(): void {
    [this.project, this.notice, this.overlays.toast, this.view] = [undefined, undefined, undefined, 'projects'];
  }

  async loadHome(): Promise<void> {
    this.home = await this.platform.call('home', {});
  }

  /** The list of recent projects is a convenience, and a folder that cannot hold it stops no work. */
  private async remember({ path, overview: { pages, pending } }: Project): Promise<void> {
    await this.platform.call('remember', { project: path, pages, pending }).catch(console.error);
    await this.loadHome();
  }
}

export const [useApp, provideApp] = createContext<App>();

/** For the views that exist only while a project is open. */
export function useProject(): { app: App; project: Project } {
  const app = useApp();
  return { app, project: app.project as Project };
}
