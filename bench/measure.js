/** What the benchmarks share: timing the command as a whole process, and printing tables. */

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI = join(import.meta.dirname, '../dist/tisp/tisp.js');
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads'; import { writeSync } from 'node:fs';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

export const count = (number) => number.toLocaleString('en-US');
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(...names) {
  console.log();
  printRow(...names);
  printRow(...names.map(() => '---'));
}

/** Runs `tisp`, which must succeed and say `expected`. Memory is the peak resident size of all its threads. */
export function timeCommand(args, expected) {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, CLI, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 || !stderr.includes(expected)) throw new Error(`tisp did not say "${expected}":\n${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  return { seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
}
