/** Feeds the parsers that are TISP's own with damaged input. `npm run bench:fuzz -- [SECONDS] [PARSER...]`. */

import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { embedded } from './fuzz/embedded.js';
import { tokenizer } from './fuzz/tokenizer.js';
import { workbook } from './fuzz/workbook.js';
import { count, printHeader, printRow } from './measure.js';
import { randomFrom } from './site.js';

/** Each makes an input from random numbers, and has a check that throws. */
const PARSERS = { tokenizer, workbook, embedded };
/** No input is over a few hundred kB. */
const SLOW_MILLISECONDS = 2000;

const [seconds = 180, ...asked] = process.argv.slice(2);
let kept;
printHeader('Parser', 'Inputs', 'Faults');
for (const name of asked.length > 0 ? asked : Object.keys(PARSERS)) {
  const { make, check } = await PARSERS[name]();
  const faults = new Set();
  let seed = 0;
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; seed++) {
    const made = await make(randomFrom(seed));
    const start = Date.now();
    try {
      await check(made);
      if (Date.now() - start > SLOW_MILLISECONDS) throw new Error('It is slow.');
    } catch (error) {
      const fault = error.stack.split('\n').slice(0, 2).join(' ').slice(0, 200);
      if (faults.has(fault)) continue;
      faults.add(fault);
      const file = join((kept ??= mkdtempSync(join(tmpdir(), 'tisp-fuzz-'))), `${name}-${seed}`);
      writeFileSync(file, made.input);
      console.error(`${file}: ${fault}`);
      process.exitCode = 1;
    }
  }
  printRow(name, count(seed), faults.size);
}
