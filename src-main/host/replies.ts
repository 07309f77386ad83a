import { causeOf, TispError } from '../../src-engine/messages/errors.ts';
import type { Reply } from './protocol.ts';

/** The outcome of some work as plain data, which can cross a thread, a process or a socket. */
export async function replyTo(work: () => unknown): Promise<Reply> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: { code: error instanceof TispError ? error.code : 'failed', message: causeOf(error) } };
  }
}
