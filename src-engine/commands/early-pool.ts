/** The pool's threads take about as long to load as the engine does, so a host that will need them may start them first. */

import { Pool } from '../pool/pool.ts';

let early: Pool | undefined;

/** The next engine with the default number of threads takes them. Gives a function that ends them, unless one has. */
export function startThreadsEarly(): () => Promise<void> {
  (early ??= new Pool()).start();
  return async () => takeEarlyPool()?.close();
}

export function takeEarlyPool(): Pool | undefined {
  const pool = early;
  early = undefined;
  return pool;
}
