/** The built window's files, each with the policy that it runs under. */

import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { ROOT } from './root.ts';

const FOLDER = join(ROOT, 'dist', 'app', 'renderer');
const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

const NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'";
const WINDOW_POLICY = `${NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'`;
/** The frame for saved pages. Their own styles apply, and they can load nothing and run nothing. */
const PREVIEW_POLICY = `${NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; sandbox allow-same-origin; frame-ancestors 'self'`;

export const SAFE_HEADERS = {
  'Content-Security-Policy': WINDOW_POLICY,
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

/** `path` has no slash in front. Nothing means that there is no such file. */
export async function rendererFile(
  path: string,
): Promise<{ body: Buffer; headers: Record<string, string> } | undefined> {
  const name = path || 'index.html';
  const type = /^(assets\/)?[\w-]+\.\w+$/.test(name) && TYPES.get(extname(name));
  const body = type && (await readFile(join(FOLDER, name)).catch(() => undefined));
  if (!type || !body) return undefined;
  const policy = name === 'preview.html' ? PREVIEW_POLICY : WINDOW_POLICY;
  return { body, headers: { ...SAFE_HEADERS, 'Content-Type': type, 'Content-Security-Policy': policy } };
}
