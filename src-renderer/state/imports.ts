/** Bringing pages in: as a new project, as a later batch, or by looking at the sources again. */

import { tick } from 'svelte';
import type { Result, Sources } from '../platform/platform.ts';
import { count, fileName, plural } from '../words.ts';
import type { App } from './app.svelte.ts';
import { Job } from './job.svelte.ts';
import type { Arguments, Project } from './project.svelte.ts';

type Imported = Result<'add'>['imported'];

export interface ImportNotice {
  text: string;
  proposed: boolean;
  /** What went wrong, or may have, each with the files concerned. */
  troubles: { title: string; lines: string[] }[];
  undecodable: boolean;
  /** More about what was done. */
  account?: { title: string; lines: string[] };
}

const isProject = (path: string): boolean => /\.tisp$/i.test(path);
const isNone = (sources: Sources): boolean => Array.isArray(sources) && sources.length === 0;
export const pathsOf = async (sources: Sources, job: Job): Promise<string[]> =>
  Array.isArray(sources) ? sources : sources(job);

export function noticeOf(imports: readonly Imported[], missing: string[] = []): ImportNotice {
  const total = (key: 'added' | 'changed' | 'unchanged' | 'proposed' | 'restarts' | 'older'): number =>
    imports.reduce((sum, imported) => sum + imported[key], 0);
  const spoilt = imports.flatMap((one) => one.spoilt.map(({ file, reason }) => `${file}: ${reason}.`));
  const cut = imports.flatMap((one) => one.cut);
  const keys = [...new Set(imports.flatMap((one) => one.matchedBy))];
  const pages = total('added') + total('changed') + total('unchanged') + spoilt.length;
  const parts = Object.entries({
    new: total('added'),
    changed: total('changed'),
    unchanged: total('unchanged'),
    'not used': spoilt.length,
  });
  const detail =
    pages > total('added')
      ? `: ${parts.flatMap(([word, some]) => (some > 0 ? `${count(some)} ${word}` : [])).join(', ')}`
      : '';
  const skipped = imports.flatMap((one) => one.skipped.map(({ file, reason }) => `${file}: ${reason}.`));
  const undecodable = imports.flatMap((one) => one.undecodable);
  const outranked = imports.flatMap((one) => one.outranked);
  const replaced = imports.flatMap((one) => one.replaced.map(({ earlier, later }) => `${later} replaces ${earlier}`));
  return {
    text: [
      pages > 0 ? `Read ${plural(pages, 'page')}${detail}.` : 'No page is new or has changed.',
      keys.length > 0 ? `Those that came again were matched by ${keys.join(', then ')}.` : '',
      total('proposed') > 0 ? `They propose ${plural(total('proposed'), 'adjustment')}.` : '',
      total('older') > 0 ? `The data leaves out ${plural(total('older'), 'older capture')} of them.` : '',
      total('restarts') > 0 ? 'A thread stopped in the middle of its work, which was done again.' : '',
    ].join(' '),
    proposed: total('proposed') > 0,
    undecodable: undecodable.length > 0,
    troubles: [
      { title: `${plural(missing.length, 'source')} not found`, lines: missing },
      { title: `${plural(skipped.length, 'file')} skipped`, lines: skipped },
      { title: `${plural(spoilt.length, 'failed download')}: the earlier capture stays`, lines: spoilt },
      { title: `${plural(cut.length, 'page')} cut short: the value at the cut is left out`, lines: cut },
      { title: `${plural(undecodable.length, 'page')} lost characters`, lines: undecodable },
      { title: `${plural(replaced.length, 'page')} replaced by another with the same address`, lines: replaced },
      {
        title: `${plural(outranked.length, 'changed file')} not used: a later source has the same page`,
        lines: outranked,
      },
    ].filter(({ lines }) => lines.length > 0),
  };
}

/** A project among the files is opened instead. */
export async function createProject(app: App, sources: Sources): Promise<void> {
  if (isNone(sources)) return;
  const existing = Array.isArray(sources) && sources.find(isProject);
  if (existing) return void (await app.open(existing));
  await app.attempt(new Job('Reading the pages', true), async (job) => {
    const paths = await pathsOf(sources, job);
    const { project, imported } = await app.platform.call('createProject', { sources: paths }, job);
    const show = async (): Promise<void> => {
      await app.load(project, { onProgress: job.onProgress });
      [app.view, app.notice] = ['data', imported && noticeOf([imported])];
    };
    // The project is there now. Trying again must show it, and not make another.
    await show().catch(() => void app.attempt(new Job('Showing the new project'), show));
  });
}

export async function addPages(
  app: App,
  project: Project,
  sources: Sources,
  reading: Omit<Arguments<'add'>, 'sources'> = {},
): Promise<void> {
  if (isNone(sources)) return;
  await app.attempt(new Job('Adding the pages', true), async (job) => {
    const { imported } = await project.call('add', { ...reading, sources: await pathsOf(sources, job) }, job);
    await app.refresh(project, job);
    app.notice = noticeOf([imported]);
  });
}

export async function rescan(app: App, project: Project, input: Arguments<'rescan'>): Promise<void> {
  await app.attempt(new Job('Rescanning the sources', true), async (job) => {
    const { imports, missing } = await project.call('rescan', input, job);
    await app.refresh(project, job);
    app.notice = noticeOf(imports, missing);
  });
}

/** The projects that it makes are put on the list of recent ones. */
export async function splitByHost(app: App, project: Project): Promise<void> {
  await app.attempt(new Job('Making a project for each host'), async (job) => {
    const { projects, left } = await project.call('split', {}, job);
    for (const { project: path, pages } of projects.toReversed())
      await app.platform.call('remember', { project: path, pages, pending: 0 });
    await app.loadHome();
    [app.view, app.notice] = ['projects', undefined];
    const rest = left > 0 ? ` ${plural(left, 'page')} went into none of them.` : '';
    // A change of view clears any message.
    await tick();
    app.overlays.say(`Made ${plural(projects.length, 'project')}. ${project.name} is as it was.${rest}`);
  });
}

export function askToImport(app: App, sources: Sources): void {
  if (!isNone(sources)) app.overlays.dialog = { kind: 'tables', sources };
}

/** Into the open project, or where none is in view into a new one. It fails if no file could be read. */
export async function importTables(app: App, input: Arguments<'import'>, job: Job): Promise<void> {
  const open = app.view === 'projects' ? undefined : app.project;
  const name = fileName(input.files[0] ?? '').replace(/\.\w+$/, '');
  const path = open?.path ?? (await app.platform.call('freeProjectPath', { name }));
  const { datasets, remarks, warnings, failed } = await app.platform.call('import', { ...input, project: path }, job);
  if (open) await app.refresh(open, job);
  const project = open ?? (await app.load(path, { onProgress: job.onProgress }));
  [project.chosenDataset, project.tab, app.view] = [datasets[0]?.id ?? '', 'table', 'data'];
  const rows = datasets.reduce((all, dataset) => all + dataset.rows, 0);
  app.notice = {
    text: `Imported ${plural(rows, 'row')} as ${plural(datasets.length, 'dataset')}.`,
    proposed: false,
    undecodable: false,
    account: remarks.length > 0 ? { title: 'What was left out', lines: remarks } : undefined,
    troubles: [
      { title: `${plural(failed.length, 'file')} not read`, lines: failed.map(({ message }) => message) },
      { title: `${plural(warnings.length, 'thing')} to check`, lines: warnings },
    ].filter(({ lines }) => lines.length > 0),
  };
}

/** Pages dropped on an open project may belong to it, or be another site. */
export function takeDropped(app: App, sources: Sources): void {
  const { project, view, overlays } = app;
  if (!project || view === 'projects' || isNone(sources) || (Array.isArray(sources) && sources.some(isProject)))
    return void createProject(app, sources);
  overlays.dialog = {
    kind: 'choice',
    title: 'Where do these pages go?',
    note: 'A project holds the pages of one site, or of several that go into one sheet.',
    choices: [
      { label: `Add them to ${project.name}`, run: () => addPages(app, project, sources) },
      { label: 'Make a new project', run: () => createProject(app, sources) },
    ],
  };
}
