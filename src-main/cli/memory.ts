/** Left to itself, each thread lets its heap grow to four times what is in use before it collects. */

import { setFlagsFromString } from 'node:v8';

/** Collecting sooner costs about a tenth in time, which a small job need not pay. */
const LARGE_BYTES = 500 * 2 ** 20;
const CHECK_MILLISECONDS = 250;

export function saveMemoryOnceLarge(): void {
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    setFlagsFromString('--heap-growing-percent=50');
    clearInterval(timer);
  }, CHECK_MILLISECONDS).unref();
}
