import { defineConfig } from 'vitest/config';

// The time limit only catches hangs. Speed is measured in bench/.
export default defineConfig({ test: { include: ['test/**/*.test.ts'], testTimeout: 120_000 } });
