#!/usr/bin/env node
import { startThreadsEarly } from '../../src-engine/early.ts';
import { optimiseSparingly, saveMemoryOnceLarge } from './v8-settings.ts';

const READING_PAGES = ['extract', 'new', 'add'];
/** With these, it needs another number of threads, or none. */
const OTHER_THREADS = /^(?:--jobs|--help$|-h$)/;

optimiseSparingly();
saveMemoryOnceLarge();
const [command = '', ...rest] = process.argv.slice(2);
const needsThreads = READING_PAGES.includes(command) && !rest.some((argument) => OTHER_THREADS.test(argument));
const endUnusedThreads = needsThreads ? startThreadsEarly() : undefined;
try {
  const { runProgram } = await import('./run-program.ts');
  await runProgram();
} finally {
  await endUnusedThreads?.();
}
