/** The window for a browser. It listens on this machine only, and every address under it starts with a secret. */

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { causeOf, systemCode, TispError } from '../../src-engine/messages/errors.ts';
import { EngineClient } from '../host/engine-client.ts';
import { Host } from '../host/host.ts';
import { rendererFile, SAFE_HEADERS } from '../host/renderer-files.ts';
import { workspaceCommands } from '../host/workspace-commands.ts';
import { serverCommands } from './server-commands.ts';
import { download, transferFile, upload } from './transfers.ts';

/** Any port, since a tunnel to a remote machine may end at another. A name is refused: DNS could point it here. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const LARGEST_CALL = 16 * 2 ** 20;

function refuse(response: ServerResponse, status: number, why: string): void {
  response.writeHead(status, { ...SAFE_HEADERS, 'Content-Type': 'text/plain; charset=utf-8' }).end(`${why}\n`);
}

function comesFromWindow({ headers: { host = '', origin }, method }: IncomingMessage): boolean {
  return LOCAL_HOST.test(host) && (origin === `http://${host}` || (origin === undefined && method === 'GET'));
}

/** The reply is JSON lines: progress, and then the outcome. */
async function answerCall(host: Host, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!(Number(request.headers['content-length']) <= LARGEST_CALL))
    return refuse(response, 413, 'A call can be 16 MB at most.');
  const message = (await json(request)) as { id?: unknown; cancel?: unknown } | null;
  response.writeHead(200, { ...SAFE_HEADERS, 'Content-Type': 'application/x-ndjson' });
  if (message?.cancel !== undefined) {
    host.cancel(message.cancel);
    return void response.end();
  }
  response.on('close', () => host.cancel(message?.id));
  const reply = await host.answer(message, (_, progress) => response.write(`${JSON.stringify({ progress })}\n`));
  response.end(`${JSON.stringify(reply)}\n`);
}

export async function startServer({
  project,
  port = 0,
}: {
  project?: string | undefined;
  port?: number | undefined;
}): Promise<{ url: string; close: () => Promise<void> }> {
  const prefix = Buffer.from(`/${randomBytes(24).toString('base64url')}/`);
  const transfers = await mkdtemp(join(tmpdir(), 'tisp-'));
  const engine = new EngineClient();
  const opening = (): string[] => (project === undefined ? [] : [project]);
  const host = new Host(engine, { ...workspaceCommands(engine, opening), ...serverCommands(transfers) });

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const given = Buffer.from(url.pathname).subarray(0, prefix.length);
    if (!comesFromWindow(request))
      return refuse(response, 403, 'TISP answers only its own window, at 127.0.0.1 or localhost.');
    if (given.length !== prefix.length || !timingSafeEqual(given, prefix))
      return refuse(response, 403, 'Use the whole address that "tisp serve" printed.');
    const [method, path] = [request.method, url.pathname.slice(prefix.length)];
    if (method === 'POST' && path === 'call') return answerCall(host, request, response);
    const file = path === 'file' && transferFile(transfers, url);
    if (file && method === 'PUT') return upload(file, request, response);
    if (file && method === 'GET') return download(file, response);
    const found = method === 'GET' && (await rendererFile(path));
    return found
      ? void response.writeHead(200, found.headers).end(found.body)
      : refuse(response, 404, 'There is nothing here.');
  }

  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    route(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : refuse(response, 400, causeOf(error)),
    );
  });
  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await engine.close();
    await rm(transfers, { recursive: true, force: true });
  }
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(async (error: unknown) => {
    await close();
    const why = systemCode(error) === 'EADDRINUSE' ? 'another program is using it' : causeOf(error);
    throw new TispError('failed', `Port ${port} cannot be used: ${why}.`);
  });
  engine.start();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix.toString()}`, close };
}
