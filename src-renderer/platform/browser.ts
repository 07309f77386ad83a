import type { Call, Progress, Reply } from '../../src-main/host/protocol.ts';
import { callerOver, type CallOptions, type Platform } from './platform.ts';
import { filesOf, fileUrl, uploading } from './uploads.ts';

const GONE: Reply = {
  error: {
    code: 'failed',
    message: 'The server cannot be reached. Start "tisp serve" again, and open its new address.',
  },
};
/** Browsers drop downloads that start closer together than this. */
const BETWEEN_DOWNLOADS = 250;

const post = (message: object): Promise<Response> => fetch('call', { method: 'POST', body: JSON.stringify(message) });

async function send(call: Call, onProgress: CallOptions['onProgress']): Promise<Reply> {
  const response = await post(call);
  if (!response.ok || !response.body) return { error: { code: 'failed', message: await response.text() } };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const message of lines.map((line) => JSON.parse(line) as Reply | { progress: Progress })) {
      if (!('progress' in message)) return message;
      onProgress?.(message.progress);
    }
  }
  return GONE;
}

/** `choose` shows the dialog that stands in for the native ones. */
export function browserPlatform(choose: Platform['choose']): Platform {
  const call = callerOver({
    send: (message, onProgress) => send(message, onProgress).catch(() => GONE),
    cancel: (id) => void post({ cancel: id }).catch(() => GONE),
  });
  return {
    desktop: false,
    call,
    choose,
    dropped: ({ items }) => {
      const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      return entries.length > 0 ? uploading(call, () => filesOf(entries)) : [];
    },
    chooseTarget: (name) => call('transferPath', { name }),
    handOver: async (files) => {
      for (const [at, file] of files.entries()) {
        if (at > 0) await new Promise((resume) => setTimeout(resume, BETWEEN_DOWNLOADS));
        Object.assign(document.createElement('a'), { href: fileUrl(file), download: '' }).click();
      }
    },
  };
}
