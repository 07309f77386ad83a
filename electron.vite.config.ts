import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

// The engine is not in these bundles. The window's hosts load it through the package's `imports`.
export default defineConfig({
  main: { build: { outDir: 'dist/app/main', rolldownOptions: { input: { index: 'src-main/electron/main.ts' } } } },
  preload: {
    build: {
      outDir: 'dist/app/preload',
      // A sandboxed preload script must be CommonJS.
      rolldownOptions: { input: { index: 'src-main/electron/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte({ configFile: false })],
    build: {
      outDir: 'dist/app/renderer',
      // `tisp serve` shows the same files in any current browser.
      target: 'es2023',
      minify: true,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'src-renderer/index.html', checks: { pluginTimings: false } },
    },
  },
});
