import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import tseslint from 'typescript-eslint';

const HOSTS = ['**/src-main/**', '**/src-renderer/**', 'electron', 'svelte', 'svelte/*'];
const NETWORK = ['http', 'https', 'http2', 'net', 'tls', 'dgram', 'dns'].flatMap((name) => [name, `node:${name}`]);
const DISK = ['fs', 'node:fs', 'node:fs/*', 'node:child_process', 'node:worker_threads'];

/**
 * The folders of the engine that each may import from, besides `base`, `messages`, `paths` and `values`. Each comes after those
 * that it uses, so there is no circle, and the pure ones touch no disk. `test/layout` holds files to the same.
 */
const LAYERS = {
  values: { pure: true, uses: [] },
  html: { pure: true, uses: [] },
  template: { pure: true, uses: ['html'] },
  webtables: { pure: true, uses: ['html'] },
  roles: { pure: true, uses: ['html', 'template', 'webtables'] },
  forms: { pure: true, uses: ['html', 'webtables'] },
  model: { pure: true, uses: ['html', 'roles'] },
  grid: { pure: true, uses: ['html', 'model', 'webtables'] },
  teach: { pure: true, uses: ['html', 'model'] },
  extract: { pure: true, uses: ['html', 'template', 'roles', 'model', 'grid', 'webtables'] },
  dataset: { pure: true, uses: ['html', 'model', 'grid'] },
  sources: { uses: ['html'] },
  files: { pure: true, uses: ['grid', 'dataset'] },
  places: { pure: true, uses: [] },
  charts: { pure: true, uses: ['model', 'dataset', 'places'] },
  pool: { uses: ['html', 'model', 'teach', 'grid', 'extract', 'webtables', 'forms', 'dataset', 'files', 'charts'] },
  project: { uses: ['html', 'model', 'webtables', 'dataset', 'sources', 'pool'] },
  import: { uses: ['html', 'model', 'teach', 'grid', 'extract', 'dataset', 'sources', 'pool', 'project'] },
  sheets: { uses: ['html', 'webtables', 'model', 'dataset', 'project'] },
  export: { uses: ['html', 'model', 'dataset', 'project'] },
  views: {
    uses: ['html', 'webtables', 'model', 'teach', 'grid', 'dataset', 'places', 'pool', 'project', 'sheets', 'export'],
  },
  check: { uses: ['html', 'model', 'dataset', 'project', 'sheets'] },
  explore: { uses: ['model', 'dataset', 'places', 'charts', 'sheets', 'views', 'export'] },
  library: { uses: ['webtables', 'model', 'dataset', 'places', 'project', 'sheets', 'views'] },
  surfacing: { uses: ['html', 'forms', 'sources', 'pool', 'project', 'import'] },
  commands: {
    uses: [
      'webtables',
      'forms',
      'surfacing',
      'model',
      'grid',
      'import',
      'dataset',
      'sources',
      'pool',
      'project',
      'sheets',
      'library',
      'export',
      'files',
      'charts',
      'views',
      'explore',
      'check',
    ],
  },
};

function boundary(name, { pure, uses }, sqlite = false) {
  const barred = Object.keys(LAYERS).filter((other) => other !== name && other !== 'values' && !uses.includes(other));
  const patterns = [
    {
      group: barred.map((other) => `**/${other}/*`),
      message: `${name}/ may import from: ${uses.join(', ') || 'no other folder'}.`,
    },
    { group: HOSTS, message: 'The engine knows no host.' },
    { group: NETWORK, message: 'The engine opens no connection.' },
    ...(pure ? [{ group: DISK, message: `${name}/ is pure.` }] : []),
    ...(sqlite ? [] : [{ group: ['sqlite3'], message: 'Only project/database.ts imports sqlite3.' }]),
  ];
  return { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-globals': ['error', 'fetch', 'WebSocket'] };
}

export default defineConfig(
  { ignores: ['dist/', 'release/', 'resources/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  svelte.configs.recommended,
  { rules: { 'no-undef': 'off' } },
  // A loop that only repeats has no use for its variable.
  { files: ['test/**'], rules: { '@typescript-eslint/no-unused-vars': ['error', { varsIgnorePattern: '^_$' }] } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: tseslint.parser } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // It cannot tell a map that is built once, and never changed, from state.
      'svelte/prefer-svelte-reactivity': 'off',
    },
  },
  {
    files: ['src-*/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  Object.entries(LAYERS).map(([name, layer]) => ({ files: [`src-engine/${name}/**`], rules: boundary(name, layer) })),
  { files: ['src-engine/project/database.ts'], rules: boundary('project', LAYERS.project, true) },
  // The one file that opens a connection outward.
  { files: ['src-engine/surfacing/visitor.ts'], rules: { 'no-restricted-globals': 'off' } },
  {
    files: ['src-renderer/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(node:|electron$)|src-engine|src-main/(?!host/(actions|protocol))',
              message: 'The window knows only the types of the commands.',
            },
          ],
        },
      ],
    },
  },
  {
    files: ['src-main/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: 'src-engine/(?!messages/|paths/|base/).+/',
              message: 'Hosts reach the engine through its command map.',
            },
          ],
        },
      ],
    },
  },
);
