// Type-checked, compiled and run in a project that has installed nothing but the package.

import { PassThrough } from 'node:stream';
import { Engine, TispError, type ErrorCode, type Progress } from 'tisp';

const engine = new Engine({ jobs: 1 });
const stages = new Set<Progress['stage']>();
const { pages, datasets } = await engine.run(
  'extract',
  { sources: process.argv.slice(2), format: 'jsonl' },
  { stream: new PassThrough().resume(), onProgress: ({ stage }) => stages.add(stage) },
);
const rows: number[] = datasets.map((dataset) => dataset.rows);
const failure: ErrorCode | undefined = await engine.run('extract', { sources: ['no-such-folder'] }).then(
  () => undefined,
  (error: unknown) => (error instanceof TispError ? error.code : undefined),
);
await engine.close();
console.log(JSON.stringify({ pages, rows: rows[0], progress: stages.size > 0, failure }));
