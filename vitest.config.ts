import { defineConfig } from 'vitest/config';

// The time limits only catch hangs. Speed is measured in bench/.
export default defineConfig({
  test: {
    testTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'engine', include: ['test/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'window',
          include: ['test/window/*.test.ts'],
          globalSetup: 'test/window/set-up.ts',
          fileParallelism: false,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
