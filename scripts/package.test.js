/** What the packaged application holds, and what the window tests do not reach in it. */

import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { fresh, projectOf, table } from '../test/harness.ts';
import { launch } from '../test/window/desktop.ts';
import { header } from '../test/window/window.ts';

let app, page, files;

beforeAll(async () => {
  ({ app, page } = await launch(fresh('home')));
  files = await app.evaluate(({ app }) => {
    const { readdirSync } = process.getBuiltinModule('node:fs');
    const { join } = process.getBuiltinModule('node:path');
    const walk = (path) =>
      readdirSync(join(app.getAppPath(), ...path), { withFileTypes: true }).flatMap((entry) =>
        entry.isDirectory() ? walk([...path, entry.name]) : [...path, entry.name].join('/'),
      );
    return walk([]);
  });
});
afterAll(() => app.close());

test('it runs from its own archive', async () => {
  expect(await app.evaluate(({ app }) => [app.isPackaged, app.getAppPath()])).toEqual([
    true,
    expect.stringMatching(/app\.asar$/),
  ]);
});

test('it holds no sources, types, build tools or command line', () => {
  expect(new Set(files.map((file) => file.split('/')[0]))).toEqual(
    new Set(['LICENSE', 'dist', 'node_modules', 'package.json', 'resources']),
  );
  const needless = /\.(ts|map|c|h|o|gz)$|^dist\/src-main\/(cli|server)\/|node_modules\/(node-gyp|typescript|svelte)\//;
  expect(files.filter((file) => needless.test(file))).toEqual([]);
});

test('every file of the engine loads, with all that it imports', async () => {
  const engineFiles = files.filter((file) => file.startsWith('dist/src-engine/'));
  expect(engineFiles).toContain('dist/src-engine/index.js');
  const failures = await app.evaluate(async ({ app }, names) => {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    const { pathToFileURL } = process.getBuiltinModule('node:url');
    const workerData = names.map((name) => pathToFileURL(`${app.getAppPath()}/${name}`).href);
    // One at a time, as the engine's threads load them: jsdom cannot require a module that is still being imported.
    const code = `const { parentPort, workerData } = require('node:worker_threads');
      (async () => {
        const errors = [];
        for (const url of workerData)
          await import(url, url.endsWith('.json') ? { with: { type: 'json' } } : {}).catch((error) => errors.push(String(error)));
        parentPort.postMessage(errors);
      })();`;
    const thread = new Worker(code, { eval: true, workerData });
    return new Promise((resolve, reject) => thread.once('message', resolve).once('error', reject));
  }, engineFiles);
  expect(failures).toEqual([]);
});

// The engine may load a format's library only when it meets that format, which no window test has to do.
test('every dependency loads, but for types and the command line', async () => {
  const inParts = { '@exodus/bytes': ['encoding.js'], 'world-atlas': ['countries-50m.json', 'countries-110m.json'] };
  const names = Object.keys(manifest.dependencies)
    .filter((name) => !/^(@types\/|commander$)/.test(name))
    .flatMap((name) => inParts[name]?.map((part) => `${name}/${part}`) ?? name);
  const loaded = await app.evaluate(({ app }, wanted) => {
    const load = process.getBuiltinModule('node:module').createRequire(`${app.getAppPath()}/package.json`);
    return wanted.filter((name) => load(name));
  }, names);
  expect(loaded).toEqual(names);
});

test('a project opens on the event that macOS sends for a double click', async () => {
  const project = await projectOf([1, 2].map((n) => table(`Kiln: | North ${n}`, `Fuel: | Wood ${n}`)));
  await app.evaluate(({ app }, file) => void app.emit('open-file', { preventDefault() {} }, file), project);
  await header(page, 'Kiln').waitFor();
});
