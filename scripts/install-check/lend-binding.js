/** Spares the installs from compiling SQLite, which they would do three times where its download is out of reach. */

import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Packs the checkout's binding as a prebuilt file. Gives the variable with which sqlite3's install script finds it. */
export function lendBinding(folder) {
  const require = createRequire(import.meta.url);
  const { version, binary } = require('sqlite3/package.json');
  const napi = Math.max(...binary.napi_versions);
  const file = join(folder, `sqlite3-v${version}-napi-v${napi}-${process.platform}-${process.arch}.tar.gz`);
  const installed = dirname(require.resolve('sqlite3/package.json'));
  execFileSync('tar', ['-czf', file, '-C', installed, 'build/Release/node_sqlite3.node']);
  return { npm_config_sqlite3_local_prebuilds: folder };
}
