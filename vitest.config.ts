import { defineConfig } from 'vitest/config';

const WINDOW = {
  include: ['test/window/*.test.ts'],
  globalSetup: ['test/window/set-up.ts'],
  fileParallelism: false,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};

// The time limits only catch hangs. Speed is measured in bench/.
export default defineConfig({
  test: {
    testTimeout: 120_000,
    // By default one core is left idle, which on two is half of them.
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'engine', include: ['test/*/*.test.ts'], exclude: ['test/window/*'] } },
      { extends: true, test: { ...WINDOW, name: 'window' } },
      {
        extends: true,
        test: {
          ...WINDOW,
          name: 'package',
          include: [...WINDOW.include, 'scripts/package.test.js'],
          exclude: ['test/window/serve.test.ts'],
          globalSetup: [...WINDOW.globalSetup, 'scripts/copy-package.js'],
        },
      },
    ],
  },
});
