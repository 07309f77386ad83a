/** Safari's web archive: a binary property list whose main resource is the page. */

import { parseBinary } from 'plist';
import { z } from 'zod';
import { whole } from '../bytes.ts';
import { skipped, webUrl, type FormatReader } from '../source-item.ts';
import { whyNoPage } from './html.ts';

const webArchive = z.object({
  WebMainResource: z.object({
    WebResourceData: z.instanceof(Uint8Array),
    WebResourceURL: z.string().optional(),
    WebResourceTextEncodingName: z.string().optional(),
  }),
});

export const readWebarchive: FormatReader = async function* ({ shown, origin }, stream) {
  const main = webArchive.safeParse(parseBinary(await whole(stream))).data?.WebMainResource;
  if (!main) return yield skipped(shown, 'it has no main page');
  const bytes = Buffer.from(main.WebResourceData);
  const reason = whyNoPage(bytes, false);
  const envelope = { url: webUrl(main.WebResourceURL), charset: main.WebResourceTextEncodingName };
  yield reason ? skipped(shown, reason) : { type: 'page', bytes, ...origin, ...envelope };
};
