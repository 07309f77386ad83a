/** A hundred kills at random moments. A trial that loses anything ends the benchmark with an error. */

import { Engine } from '../dist/src-engine/index.js';
import { KINDS, prepareTrials } from './kill/trials.js';
import { printHeader, printRow } from './measure.js';
import { randomFrom } from './site.js';

const KILLS = 100;
/** Enough for an import to overflow SQLite's cache, so that it has written to the file when it is killed. */
const PAGES = 1000;

export async function kill(scratch) {
  const engine = new Engine();
  const random = randomFrom(KILLS);
  try {
    const trial = await prepareTrials(engine, scratch, PAGES);
    printHeader('Killed during', 'Trials passed', 'Of those, with work left to do');
    for (const kind of KINDS) {
      let cutShort = 0;
      for (let n = 0; n < KILLS / KINDS.length; n++) cutShort += Number(await trial(kind, random(1000) / 1000));
      printRow(kind, KILLS / KINDS.length, cutShort);
    }
  } finally {
    await engine.close();
  }
}
