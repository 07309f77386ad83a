/** Node takes longer to load the engine's files one by one than to read a small site, so what starts anew each time is bundled. */

import { defineConfig } from 'rolldown';

/** These find files beside their own, or are loaded only for some inputs. */
const UNBUNDLED =
  /^(sqlite3|piscina|exceljs|sql\.js|jsdom|@observablehq\/plot|@zone-eu\/mailsplit|plist|stream-json|tar-stream|warcio|yauzl)(\/|$)/;

const bundle = (name, input, output) => ({
  input: { [name]: input },
  platform: 'node',
  external: UNBUNDLED,
  output: { dir: `dist/${name}`, cleanDir: true, minify: { mangle: false, compress: false }, ...output },
});

export default defineConfig([
  bundle('tisp', 'src-main/cli/main.ts'),
  // Piscina loads with `require`. Node ends the whole process if a thread is stopped while that loads an ES module.
  bundle('tasks', 'src-engine/pool/tasks.ts', {
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
  }),
]);
