/** Puts the values of taught columns into stored readings. All else that those have stays as it is, and is not read again. */

import { groupBy } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { keyFor } from '../model/changes.ts';
import { homeKind, sameSets, type Model } from '../model/model.ts';
import type { Retaught } from '../pool/teaching-task.ts';
import type { Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { loadReadings } from '../project/page-layouts.ts';
import type { PageRunner } from './page-runner.ts';

const AMONG = 'IN (SELECT value FROM json_each(?))';

async function store(
  db: Database,
  done: readonly [Content, Retaught][],
  keys: readonly string[],
  corrections: string,
): Promise<void> {
  const ids = JSON.stringify(done.map(([{ id }]) => id));
  await db.run(`DELETE FROM results WHERE content ${AMONG}`, ids);
  await db.run(`DELETE FROM sightings WHERE content ${AMONG} AND element ${AMONG}`, ids, JSON.stringify(keys));
  await db.insert(
    'INSERT INTO results',
    done.flatMap(([{ id }, { records }]) => records.map((row) => [id, ...row])),
  );
  await db.insert(
    'INSERT INTO sightings',
    done.flatMap(([{ id }, { finding }]) => finding.map((pattern) => [keyFor.table(pattern), id])),
  );
  await db.run(
    'UPDATE readings SET tables = value ->> 1, corrections = ? FROM json_each(?) WHERE content = value ->> 0',
    corrections,
    JSON.stringify(done.map(([{ id }, { tables }]) => [id, JSON.stringify(tables)])),
  );
}

export async function applyTaught(
  db: Database,
  runner: PageRunner,
  contents: readonly Content[],
  model: Model,
): Promise<void> {
  const taught = groupBy(
    model.patterns.filter(({ text }) => text?.source === 'taught'),
    ({ kind }) => kind,
  );
  if (taught.size === 0) return;
  const read = await db.all<{ content: number; kind: string }>(
    `SELECT content, kind FROM readings WHERE content ${AMONG}`,
    JSON.stringify(contents.map(({ id }) => id)),
  );
  const kinds = new Map(read.map(({ content, kind }) => [content, homeKind(model, kind)]));
  for (const [kind, patterns] of taught) {
    const keys = patterns.map(({ id }) => keyFor.table(id));
    await runner.each<Retaught>(
      'reading',
      contents.filter(({ id }) => kinds.get(id) === kind),
      async (some) => {
        const readingOf = await loadReadings(
          db,
          some.map(([{ id }]) => id),
        );
        const pages = some.map(([{ id }, html]) => ({ ...readingOf(id), source: runner.loadedOr(id, html) }));
        return runner.run('applyTaught', { pages, patterns, sameSets: sameSets(model) });
      },
      async (outcomes) => {
        const done = outcomes.map(([content, outcome]): [Content, Retaught] => {
          if ('failure' in outcome)
            throw new TispError(
              'over-limit',
              `A page could not be read again: ${outcome.failure}. Nothing was changed.`,
            );
          return [content, outcome];
        });
        await store(db, done, keys, runner.corrections);
        return undefined;
      },
    );
  }
}
