/** The commands about projects as files: where they are, what they are called, and which were used last. */

import { existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { causeOf, TispError } from '../../src-engine/messages/errors.ts';
import type { CommandResult, Hooks } from '../../src-engine/index.ts';
import { SOURCE_ENDING } from '../../src-engine/paths/source-endings.ts';
import type { EngineClient } from './engine-client.ts';
import { hostCommand } from './host.ts';
import { forgetting, listedProjects } from './listed-projects.ts';
import { ROOT } from './root.ts';
import { changeSettings, homeFolder, libraryFile, readSettings, theme, type Settings } from './settings.ts';

const MOST_RECENT = 50;
const NAME_LENGTH = 100;
/** Not allowed in a file's name on one system or another. */
const UNSAFE_IN_NAME = /[\\/:*?"<>|\p{Cc}]|^\./gu;
const SAMPLES = { first: join(ROOT, 'resources', 'sample-site'), later: join(ROOT, 'resources', 'sample-site-later') };

const path = z.string().min(1);

function changeRecent(change: (recent: Settings['recent']) => Settings['recent']): void {
  changeSettings(({ recent }) => ({ recent: change(recent).slice(0, MOST_RECENT) }));
}

/** In the home folder, which it makes. */
async function freePath(wanted: string): Promise<string> {
  await mkdir(homeFolder(), { recursive: true }).catch((error: unknown) => {
    throw new TispError(
      'project-unavailable',
      `${homeFolder()} cannot be made, to keep projects in: ${causeOf(error)}.`,
    );
  });
  const name =
    wanted
      .replace(UNSAFE_IN_NAME, ' ')
      .trim()
      .slice(0, NAME_LENGTH / 2) || 'Project';
  for (let copy = 1; ; copy++) {
    const project = join(homeFolder(), `${name}${copy === 1 ? '' : ` ${copy}`}.tisp`);
    if (!existsSync(project)) return project;
  }
}

function nameFor(source: string): string {
  const telling = /^(pages|html|www)$/i.test(basename(source)) ? dirname(source) : source;
  return source === SAMPLES.first ? 'Lighthouses' : basename(telling).replace(SOURCE_ENDING, '');
}

async function createProject(
  engine: EngineClient,
  sources: string[],
  hooks: Hooks,
): Promise<CommandResult<'new'> & { project: string }> {
  const [first = ''] = sources;
  const looseFiles = sources.length > 1 && SOURCE_ENDING.test(first);
  const project = await freePath(nameFor(looseFiles ? dirname(first) : first));
  try {
    return { project, ...(await engine.run('new', { project, sources }, hooks)) };
  } catch (error) {
    // An engine that has stopped cannot clear up after itself.
    if (error instanceof TispError && error.code === 'engine-stopped')
      for (const file of [project, `${project}-journal`]) await rm(file, { force: true });
    throw error;
  }
}

async function renameProject(engine: EngineClient, project: string, given: string): Promise<string> {
  const name = given.trim().replace(/\.tisp$/i, '');
  if (name === '' || name.length > NAME_LENGTH || name.search(UNSAFE_IN_NAME) >= 0)
    throw new TispError(
      'usage',
      `A name has 1 to ${NAME_LENGTH} characters, no dot in front, and none of \\ / : * ? " < > |.`,
    );
  // This shows that it is a project, and settles any journal that would be left behind under the old name.
  await engine.run('history', { project });
  const target = join(dirname(project), `${name}.tisp`);
  const [own, other] = await Promise.all([stat(project), stat(target).catch(() => undefined)]);
  if (other && other.ino !== own.ino)
    throw new TispError('project-exists', `There is a project "${name}" in that folder already.`);
  const crawl = await engine.run('unfinishedSurface', { project });
  // A file that cannot be written can still be renamed. The views that copy from it then say that they have lost it.
  await engine.run('renaming', { project, to: target }).catch((error: unknown) => {
    if (!(error instanceof TispError) || error.code !== 'project-unavailable') throw error;
  });
  const move = async (): Promise<void> => {
    await rename(project, target);
    if (crawl) await rename(crawl.file, target + crawl.file.slice(project.length));
  };
  await move().catch((error: unknown) => {
    throw new TispError('project-unavailable', `${project} cannot be renamed: ${causeOf(error)}.`);
  });
  changeRecent((recent) =>
    recent.flatMap((one) => (one.path === project ? { ...one, path: target } : one.path === target ? [] : one)),
  );
  return target;
}

/** `opening` gives the files that the window is to start with. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the window's types derive from this map
export const workspaceCommands = (engine: EngineClient, opening: () => string[]) => ({
  opening: hostCommand({}, opening),
  home: hostCommand({}, () => {
    const settings = readSettings();
    const [projects, chosen] = [listedProjects(settings), settings.theme];
    return { folder: homeFolder(), library: libraryFile(), projects, theme: chosen, samples: SAMPLES };
  }),
  createProject: hostCommand({ sources: z.array(path).min(1) }, ({ sources }, hooks) =>
    createProject(engine, sources, hooks),
  ),
  freeProjectPath: hostCommand({ name: z.string() }, ({ name }) => freePath(name)),
  renameProject: hostCommand({ project: path, name: z.string() }, ({ project, name }) =>
    renameProject(engine, project, name),
  ),
  remember: hostCommand({ project: path, pages: z.int(), pending: z.int() }, ({ project, ...counts }) => {
    const entry = { path: project, openedAt: new Date().toISOString(), ...counts };
    changeRecent((recent) => [entry, ...recent.filter((one) => one.path !== project)]);
  }),
  /** Takes it off the list. The file stays. */
  forget: hostCommand({ project: path }, ({ project }) => changeSettings((settings) => forgetting(settings, project))),
  setTheme: hostCommand({ theme }, (input) => changeSettings(() => input)),
});
