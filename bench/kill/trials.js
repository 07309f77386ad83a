/** Kills imports, decisions and exports with SIGKILL, and checks what each leaves. The tests run a few of these too. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Database } from '../../dist/src-engine/project/database.js';
import { writeSite } from '../site.js';

export const KINDS = ['new', 'add', 'decide', 'export'];
const DECISIONS = 31;
const EARLIER = 'an earlier export';

/** Gives how many commands were acknowledged, and for how long the process worked. */
async function runVictim(commands, killAfter) {
  const victim = spawn(process.execPath, [join(import.meta.dirname, 'victim.js'), JSON.stringify(commands)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(victim, 'close');
  let [acknowledged, start, end, timer] = [0];
  for await (const line of createInterface(victim.stdout)) {
    end = performance.now();
    start ??= end;
    if (line === 'done') acknowledged++;
    else if (killAfter !== undefined) timer = setTimeout(() => victim.kill('SIGKILL'), killAfter);
  }
  const [status, signal] = await closed;
  clearTimeout(timer);
  assert.ok(status === 0 || signal === 'SIGKILL', 'The process failed by itself.');
  return { acknowledged, milliseconds: end - start };
}

async function integrityOf(project) {
  const db = await Database.open(project, 'existing');
  return db.all('PRAGMA integrity_check').finally(() => db.close());
}

/** Runs each kind unbroken, each on what the one before left. Gives a function that makes one trial. */
export async function prepareTrials(engine, scratch, pages) {
  const work = join(scratch, 'work');
  const [project, output] = [join(work, 'boats.tisp'), join(work, 'boats.jsonl')];
  const run = (name, input, hooks) => engine.run(name, { project, ...input }, hooks);
  const first = writeSite(join(scratch, 'first'), pages);
  const later = writeSite(join(scratch, 'later'), pages, { from: pages, later: true });
  const decision = (_, n) => [n % 2 ? 'reject' : 'approve', { project, ids: [1] }];
  const commandsOf = {
    new: [['new', { project, sources: [first] }]],
    add: [['add', { project, sources: [later] }]],
    decide: Array.from({ length: DECISIONS }, decision),
    export: [['export', { project, output }]],
  };
  /** How many of its commands a project holds. */
  const kept = {
    new: async () => (existsSync(project) ? (await run('status')).snapshots.length : 0),
    add: async () => (await run('status')).snapshots.length - 1,
    decide: async () => (await run('history')).length - 1,
    export: async () => Number(readFileSync(output, 'utf8') !== EARLIER),
  };

  function restore(kind) {
    rmSync(work, { recursive: true, force: true });
    mkdirSync(work);
    writeFileSync(output, EARLIER);
    if (kind !== 'new') copyFileSync(join(scratch, `before-${kind}.tisp`), project);
  }

  async function outcome() {
    const stream = new PassThrough();
    const pairs = text(stream);
    await run('export', { format: 'pairs' }, { stream }).finally(() => stream.end());
    return {
      pairs: await pairs,
      history: (await run('history')).map(({ summary }) => summary),
      exported: readFileSync(output, 'utf8'),
      files: readdirSync(work),
    };
  }

  const unbroken = {};
  for (const kind of KINDS) {
    if (kind !== 'new') copyFileSync(project, join(scratch, `before-${kind}.tisp`));
    restore(kind);
    unbroken[kind] = { ...(await runVictim(commandsOf[kind])), outcome: await outcome() };
  }

  /** The kill comes at `share` of the unbroken time. Says whether that was before the work had ended. */
  return async (kind, share) => {
    restore(kind);
    const commands = commandsOf[kind];
    const { acknowledged } = await runVictim(commands, share * unbroken[kind].milliseconds);
    const done = await kept[kind]();
    assert.ok(done === acknowledged || done === acknowledged + 1, `${acknowledged} acknowledged, but ${done} kept.`);
    if (existsSync(project)) assert.deepEqual(await integrityOf(project), [{ integrity_check: 'ok' }]);
    for (const [name, input] of commands.slice(done)) await engine.run(name, input);
    assert.deepEqual(await outcome(), unbroken[kind].outcome);
    return done < commands.length;
  };
}
