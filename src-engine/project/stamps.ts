import type { Database } from './database.ts';

/**
 * `identity` stays the same through a project's life, and is equal for projects that began with the same pages.
 * `content` changes whenever its results may have.
 */
export async function stampsOf(project: Database): Promise<{ identity: string; content: string }> {
  const stamps = await project.get<{ identity: string | null; content: string }>(
    `SELECT coalesce(
         (SELECT at FROM log WHERE id = 1 AND entry LIKE '{"action":"save"%'), (SELECT min(hash) FROM contents WHERE snapshot = 1)
       ) AS identity,
       json_array((SELECT count(*) || max(at) FROM snapshots), (SELECT count(*) || max(at) FROM log)) AS content`,
  );
  return { identity: stamps?.identity ?? '', content: stamps?.content ?? '' };
}
