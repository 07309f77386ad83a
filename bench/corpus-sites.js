/** The sites of the shared corpus, and which of them are the check set. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Every third site of each folder, in the order of their names. Only their means are ever printed. */
export function sitesOf(corpus) {
  return ['sites', 'modern'].flatMap((part) =>
    readdirSync(join(corpus, part))
      .sort()
      .map((name, at) => ({ part, name, folder: join(corpus, part, name), check: at % 3 === 2 })),
  );
}
