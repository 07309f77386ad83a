/** The process that is killed. It runs the commands that it is given, and prints a line before them and after each. */

import { writeSync } from 'node:fs';
import { Engine } from '../../dist/src-engine/index.js';

const engine = new Engine({ jobs: 1 });
writeSync(1, 'ready\n');
for (const [name, input] of JSON.parse(process.argv[2])) {
  await engine.run(name, input);
  writeSync(1, 'done\n');
}
await engine.close();
