/** V8's defaults suit one thread with cores to spare. Here every core has a thread, with a heap and a compiler of its own. */

import { setFlagsFromString } from 'node:v8';

/** From each size on, a heap grows by this many percent. Collecting sooner costs time, which a small job need not pay. */
const GROWTH = [
  { megabytes: 500, percent: 50 },
  { megabytes: 700, percent: 15 },
  { megabytes: 1100, percent: 8 },
];
/** Below this share of its peak, as once the pool has ended, the process can grow by the first step and not pass that peak. */
const WELL_BELOW = 2 / 3;
const CHECK_MILLISECONDS = 100;

/** Left to itself, each thread lets its heap grow to four times what is in use before it collects. */
export function saveMemoryOnceLarge(): void {
  let current: number | undefined;
  let peak = 0;
  setInterval(() => {
    const size = process.memoryUsage.rss() / 2 ** 20;
    peak = Math.max(peak, size);
    const step = size < WELL_BELOW * peak ? undefined : GROWTH.findLast(({ megabytes }) => size >= megabytes);
    const percent = step?.percent ?? (current && GROWTH[0]?.percent);
    if (percent !== current) setFlagsFromString(`--heap-growing-percent=${(current = percent)}`);
  }, CHECK_MILLISECONDS).unref();
}

/** Optimising fewer functions, and in smaller pieces, saves a quarter of the time that a few hundred pages take. */
export function optimiseSparingly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Later versions have a cheaper tier in between, and not this flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=500000');
}
