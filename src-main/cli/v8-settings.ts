/** V8's defaults suit one thread with cores to spare. Here every core has a thread, with a heap and a compiler of its own. */

import { setFlagsFromString } from 'node:v8';

/** Collecting sooner costs about a tenth in time, which a small job need not pay. */
const LARGE_BYTES = 500 * 2 ** 20;
const CHECK_MILLISECONDS = 250;

/** Left to itself, each thread lets its heap grow to four times what is in use before it collects. */
export function saveMemoryOnceLarge(): void {
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    setFlagsFromString('--heap-growing-percent=50');
    clearInterval(timer);
  }, CHECK_MILLISECONDS).unref();
}

/** Optimising fewer functions, and in smaller pieces, saves a quarter of the time that a few hundred pages take. */
export function optimiseSparingly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Later versions have a cheaper tier in between, and not this flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=500000');
}
