/** The only code that opens a connection outward. It keeps to one origin, its robots.txt, a pace and a budget. */

import { setTimeout as sleep } from 'node:timers/promises';
import { VERSION } from '../base/version.ts';
import { causeOf } from '../messages/errors.ts';
import { cancellation } from '../project/progress.ts';
import { escapeHighBytes } from '../sources/formats/http-body.ts';
import { mediaType } from '../sources/formats/response.ts';
import { Robots } from './robots.ts';

export interface Manners {
  /** Seconds from the end of one request to the start of the next. */
  delay: number;
  budget: number;
  /** Seconds that one answer may take. */
  timeout: number;
}

export interface Received {
  /** Where it came from, after any redirects. */
  url: string;
  bytes: Buffer;
  charset: string | null;
  at: string;
}

export interface Missed {
  reason: string;
  /** `connection` and `server` may pass. `absent` is the site's way to say that it has no such page. */
  cause: 'connection' | 'server' | 'absent' | 'refused';
}

export type Answer = Received | Missed;

/** The crawl cannot go on now, and may later. */
export class Halt extends Error {
  constructor(
    readonly why: 'budget' | 'site',
    message: string,
  ) {
    super(message);
  }
}

const AGENT = 'TISP';
export const USER_AGENT = `${AGENT}/${VERSION} (an automated form crawler, run by a person from their own computer)`;
const MOST_BYTES = 10 * 2 ** 20;
const MOST_REDIRECTS = 5;
/** How often a request is made when the site is busy or out of reach. Any other error of the site's gets two. */
const TRIES = 5;
const [LEAST_BACK_OFF, LONGEST_WAIT] = [0.25, 600];
const BUSY = new Set([408, 429, 502, 503, 504]);
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

interface Reply {
  status: number;
  headers: Headers;
  /** Missing if it is not wanted, or is too long. */
  bytes: Buffer | undefined;
}

/** An answer that names no type is taken for a page. */
function isHtml(headers: Headers): boolean {
  const type = mediaType(headers.get('content-type') ?? undefined);
  return type.isHtml || type.essence === undefined;
}

/** `fetch` joins a header that was sent twice with a comma. */
const once = (headers: Headers, name: string): string | undefined => headers.get(name)?.replace(/^(.+?)(, \1)+$/, '$1');

function retryAfter(headers: Headers): number {
  const written = once(headers, 'retry-after')?.trim() ?? '';
  return (/^\d+$/.test(written) ? Number(written) : (Date.parse(written) - Date.now()) / 1000) || 0;
}

/** The limit is on the bytes as unpacked. */
async function bodyOf({ body }: Response): Promise<Buffer | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += part.length) > MOST_BYTES) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts);
}

export class Visitor {
  requests = 0;
  /** It grows when robots.txt or the site's answers ask for more. */
  delay: number;
  /** It is told of a pause that is longer than the delay. */
  onWait: ((seconds: number) => void) | undefined;
  /** Its list of public suffixes takes a while to load, which commands that fetch nothing need not wait for. */
  private readonly cookies = import('tough-cookie').then(({ CookieJar }) => new CookieJar());
  private robots: Robots | undefined;
  private notBefore = 0;

  constructor(
    readonly origin: string,
    private readonly manners: Manners,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.delay = manners.delay;
  }

  /** Says why the address is not to be asked for, if so. */
  async objection(url: string): Promise<string | undefined> {
    const { origin, username } = new URL(url);
    if (origin !== this.origin || username) return `it leads to another site, ${url}`;
    return (await this.rules()).forbids(url) ? "the site's robots.txt does not allow it" : undefined;
  }

  async get(url: string): Promise<Answer> {
    const reply = await this.follow(url, (next) => this.objection(next), isHtml);
    if ('reason' in reply) return reply;
    const { status, headers, bytes } = reply;
    if (status >= 300) {
      const cause = status >= 500 || status === 401 || status === 403 || status === 408 ? 'server' : 'absent';
      return { cause, reason: `the site answered with status ${status}` };
    }
    if (!isHtml(headers)) return { cause: 'absent', reason: 'it is not a web page' };
    if (!bytes) return { cause: 'refused', reason: `it is larger than the limit of ${MOST_BYTES / 2 ** 20} MB` };
    const { charset = null } = mediaType(headers.get('content-type') ?? undefined);
    return { url: reply.url, bytes, charset, at: new Date().toISOString() };
  }

  /** RFC 9309: a site that has no robots.txt allows everything, and one that cannot give it allows nothing. */
  private async rules(): Promise<Robots> {
    if (this.robots) return this.robots;
    const url = `${this.origin}/robots.txt`;
    const elsewhere = (next: string): string | undefined =>
      new URL(next).origin === this.origin ? undefined : `it leads to another site, ${new URL(next).origin}`;
    const reply = await this.follow(url, elsewhere, () => true);
    if ('reason' in reply || reply.status >= 500) {
      const reason = 'reason' in reply ? reply.reason : `the site answered with status ${reply.status}`;
      throw new Halt('site', `${url} could not be read, so nothing else was asked for: ${reason}.`);
    }
    this.robots = new Robots(url, reply.bytes ?? Buffer.alloc(0), AGENT);
    this.slowTo(this.robots.delay);
    return this.robots;
  }

  private slowTo(seconds: number): void {
    if (seconds > LONGEST_WAIT)
      throw new Halt('site', `The site asks for ${Math.ceil(seconds)} seconds between requests.`);
    this.notBefore += 1000 * Math.max(0, seconds - this.delay);
    this.delay = Math.max(this.delay, seconds);
  }

  private async follow(
    first: string,
    objection: (url: string) => Promise<string | undefined> | string | undefined,
    wanted: (headers: Headers) => boolean,
  ): Promise<(Reply & { url: string }) | Missed> {
    let url = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const reason = await objection(url);
      if (reason) return { cause: 'refused', reason };
      const reply = await this.insist(url, wanted);
      if ('reason' in reply) return reply;
      const written = REDIRECTS.has(reply.status) ? once(reply.headers, 'location') : undefined;
      const location = written && escapeHighBytes(written);
      if (location === undefined || !URL.canParse(location, url)) return { ...reply, url };
      url = new URL(location, url).href.replace(/#.*/, '');
    }
    return { cause: 'refused', reason: `it is redirected more than ${MOST_REDIRECTS} times` };
  }

  private async insist(url: string, wanted: (headers: Headers) => boolean): Promise<Reply | Missed> {
    for (let tries = 1; ; tries++) {
      const reply = await this.request(url, wanted);
      const [status, asked] = 'reason' in reply ? [503, 0] : [reply.status, retryAfter(reply.headers)];
      if (!BUSY.has(status) && (status < 500 || tries === 2)) return reply;
      if (asked > LONGEST_WAIT)
        throw new Halt('site', `The site asks to be left alone for ${Math.ceil(asked / 60)} minutes.`);
      if (status === 429 && tries === TRIES)
        throw new Halt('site', 'The site keeps saying that it has had too many requests.');
      // A site that names no time has not said what pace would do.
      if (status === 429 && asked === 0)
        this.slowTo(Math.min(LONGEST_WAIT, Math.max(LEAST_BACK_OFF / 4, 1.5 * this.delay)));
      const backOff = BUSY.has(status) && tries < TRIES ? Math.max(this.delay, LEAST_BACK_OFF) * 2 ** (tries - 1) : 0;
      const wait = Math.max(asked, Math.min(LONGEST_WAIT, backOff));
      this.notBefore = Math.max(this.notBefore, performance.now() + 1000 * wait);
      if (tries >= TRIES) return reply;
      if (wait > this.delay) this.onWait?.(wait);
    }
  }

  private async request(url: string, wanted: (headers: Headers) => boolean): Promise<Reply | Missed> {
    const { signal, manners } = this;
    if (this.requests >= manners.budget) throw new Halt('budget', 'The budget of requests is used up.');
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    let timer: NodeJS.Timeout | undefined;
    signal?.addEventListener('abort', stop);
    try {
      signal?.throwIfAborted();
      while (performance.now() < this.notBefore) await sleep(this.notBefore - performance.now(), null, { signal });
      this.requests++;
      timer = setTimeout(stop, 1000 * manners.timeout);
      const cookie = await (await this.cookies).getCookieString(url);
      const response = await fetch(url, {
        redirect: 'manual',
        signal: stopper.signal,
        headers: { 'user-agent': USER_AGENT, accept: 'text/html, */*;q=0.1', ...(cookie && { cookie }) },
      });
      const { status, headers } = response;
      for (const set of headers.getSetCookie()) await (await this.cookies).setCookie(set, url, { ignoreError: true });
      const read = response.ok && wanted(headers);
      return { status, headers, bytes: read ? await bodyOf(response) : void (await response.body?.cancel()) };
    } catch (error) {
      if (signal?.aborted) throw cancellation();
      const failure = `the connection failed (${causeOf((error as Error).cause ?? error).trim()})`;
      const late = `it took longer than the limit of ${manners.timeout} seconds`;
      return { cause: 'connection', reason: stopper.signal.aborted ? late : failure };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      this.notBefore = performance.now() + 1000 * this.delay;
    }
  }
}
