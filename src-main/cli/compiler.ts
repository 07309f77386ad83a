/** V8 compiles hot code on threads of its own, anew for each thread of the pool. With few cores, pages wait for that. */

import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/** With more cores than this, some are idle while a site is learned, and compiling costs no time. */
const FEW_CORES = 4;
/** In bytes of bytecode: enough for the flat tree's accessors. Inlining all else doubles the compiler's work, to gain a twentieth. */
const LONGEST_INLINED = 40;

export function inlineSparingly(): void {
  if (availableParallelism() <= FEW_CORES) setFlagsFromString(`--max-inlined-bytecode-size=${LONGEST_INLINED}`);
}

/** Under other flags, Node's own modules miss their cache of compiled code, so this waits until a thread has them. */
export function inlineSparinglyInPool(): void {
  process.once('worker', (thread) => thread.once('message', inlineSparingly));
}
