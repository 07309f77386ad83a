/** Files between a browser and the server's folder for them. No path outside that folder is read or written. */

import { createWriteStream } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { basename, dirname, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SAFE_HEADERS } from '../host/renderer-files.ts';

export function transferFile(transfers: string, url: URL): string | undefined {
  const file = resolve(url.searchParams.get('path') ?? '');
  return file.startsWith(transfers + sep) ? file : undefined;
}

export async function upload(file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await pipeline(request, createWriteStream(file));
  response.writeHead(204, SAFE_HEADERS).end();
}

export async function download(file: string, response: ServerResponse): Promise<void> {
  const handle = await open(file);
  const name = encodeURIComponent(basename(file)).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  response.writeHead(200, {
    ...SAFE_HEADERS,
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
  });
  await pipeline(handle.createReadStream(), response);
}
