/** The projects on the start screen: those that were opened last, and those whose first crawl or import was cut off before that. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crawlPathOf, journalPathOf } from '../../src-engine/paths/beside-project.ts';
import { homeFolder, type Settings } from './settings.ts';

export interface Listed {
  path: string;
  openedAt: string;
  /** Not known of a project that has never been opened. */
  pages: number | undefined;
  pending: number;
  missing: boolean;
  /** It has an unfinished crawl. */
  crawling: boolean;
}

const isCrawling = (project: string): boolean => existsSync(crawlPathOf(project));
const unfinishedFile = (project: string): string | undefined =>
  [crawlPathOf(project), journalPathOf(project)].find(existsSync);

/** A window makes its projects in the home folder, so they are found there however it came to an end. */
function unfinishedAtHome(): Omit<Listed, 'missing' | 'crawling'>[] {
  try {
    const paths = readdirSync(homeFolder()).map((name) => join(homeFolder(), name));
    return paths
      .filter((path) => path.endsWith('.tisp') && unfinishedFile(path))
      .map((path) => ({
        path,
        openedAt: statSync(unfinishedFile(path) ?? path).mtime.toISOString(),
        pages: undefined,
        pending: 0,
      }));
  } catch {
    return [];
  }
}

/** The latest come first. */
export function listedProjects({ recent, forgotten }: Settings): Listed[] {
  const known = new Set([...recent.map(({ path }) => path), ...forgotten]);
  return [...recent, ...unfinishedAtHome().filter(({ path }) => !known.has(path))]
    .sort((a, b) => b.openedAt.localeCompare(a.openedAt))
    .map((project) => ({ ...project, missing: !existsSync(project.path), crawling: isCrawling(project.path) }));
}

export function forgetting({ recent, forgotten }: Settings, project: string): Partial<Settings> {
  return {
    recent: recent.filter(({ path }) => path !== project),
    forgotten: [...new Set([...forgotten, project])].filter(unfinishedFile),
  };
}
