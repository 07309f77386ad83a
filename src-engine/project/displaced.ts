/**
 * Undoes and redoes an import. The table `displaced` has the rows that are out of force: those of `pages` that an import
 * replaced, or once it is undone, all that it brought. Its contents and their readings stay where they are.
 */

import type { Database } from './database.ts';

/** For each table: its columns, and which of its rows an import has brought or changed. `?1` is the snapshot. */
const PARTS = {
  pages: {
    columns: 'id, name, url, capture',
    own: "id IN (SELECT row ->> 0 FROM displaced WHERE snapshot = ?1 AND part = 'pages') OR id NOT IN (SELECT page FROM captures WHERE snapshot <> ?1)",
  },
  captures: {
    columns: 'id, snapshot, page, content, source, path, at, digest, found_by, repeats',
    own: 'snapshot = ?1',
  },
  skipped: { columns: 'snapshot, file, reason', own: 'snapshot = ?1' },
};

/** Before an import changes these rows of `pages`. */
export function displacePages(db: Database, snapshot: number, pages: readonly number[]): Promise<void> {
  return db.run(
    `INSERT INTO displaced SELECT ?, 'pages', json_array(${PARTS.pages.columns}) FROM pages WHERE id IN (SELECT value FROM json_each(?))`,
    snapshot,
    JSON.stringify(pages),
  );
}

/** Exchanges the rows that are in force for those that are not. It must be the latest import, or the next to be redone. */
export async function swapImport(db: Database, snapshot: number): Promise<void> {
  const { last = 0 } = (await db.get<{ last: number }>('SELECT coalesce(max(rowid), 0) AS last FROM displaced')) ?? {};
  const waiting = `FROM displaced WHERE snapshot = ?1 AND rowid <= ${last}`;
  for (const [part, { columns, own }] of Object.entries(PARTS)) {
    const values = columns.split(',').map((_, at) => `row ->> ${at}`);
    await db.run(
      `INSERT INTO displaced SELECT ?1, '${part}', json_array(${columns}) FROM ${part} WHERE ${own}`,
      snapshot,
    );
    await db.run(`DELETE FROM ${part} WHERE ${own}`, snapshot);
    await db.run(`INSERT INTO ${part} (${columns}) SELECT ${values.join()} ${waiting} AND part = '${part}'`, snapshot);
  }
  // Without its sources, no rescan brings it back.
  await db.run("INSERT INTO displaced SELECT id, 'sources', sources FROM snapshots WHERE id = ?1", snapshot);
  await db.run(
    `UPDATE snapshots SET sources = coalesce((SELECT row ${waiting} AND part = 'sources'), '[]') WHERE id = ?1`,
    snapshot,
  );
  await db.run(`DELETE ${waiting}`, snapshot);
}
