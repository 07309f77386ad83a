/** V8's defaults suit one thread with cores to spare. Here every core has a thread, with a heap and a compiler of its own. */

import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** From each size on, a heap grows by this many percent. Collecting sooner costs time, which a small job need not pay. */
const GROWTH = [
  { megabytes: 500, percent: 50 },
  { megabytes: 700, percent: 15 },
];
/** Below this share of its peak, as once the pool has ended, the process can grow by the first step and not pass that peak. */
const WELL_BELOW = 2 / 3;
const [CHECK_MILLISECONDS, COLLECT_MILLISECONDS] = [100, 500];
/** The copies of a huge page come to this many bytes outside the heap. */
const MANY_BUFFERS = 48 * 2 ** 20;

/** A thread that only waits makes no garbage, and so never collects the buffers that it has let go. */
export function freeBuffersWhileWaiting(): void {
  let [before, collected] = [0, 0];
  setInterval(() => {
    const { external_memory: buffers, used_heap_size: heap } = getHeapStatistics();
    const isWaiting = buffers === before;
    before = buffers;
    // Collecting takes as long as the heap is large.
    if (!isWaiting || buffers < collected + Math.max(MANY_BUFFERS, heap)) {
      collected = Math.min(collected, buffers);
      return;
    }
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc') as () => void;
    // Buffers are swept in the background, and leave the count only at the next collection.
    collect();
    collect();
    collected = getHeapStatistics().external_memory;
  }, COLLECT_MILLISECONDS).unref();
}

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
