/** Safari's web archive: a binary property list whose main resource is the page. */

import { parseBinary } from 'plist';
import { z } from 'zod';
import { whole } from '../bytes.ts';
import { partsAmong, urlPlace } from '../saved-parts.ts';
import { skipped, webUrl, type FormatReader, type Resource } from '../source-item.ts';
import { whyNoPage } from './page-test.ts';

const webResource = z.object({
  WebResourceData: z.instanceof(Uint8Array),
  WebResourceURL: z.string().optional(),
  WebResourceMIMEType: z.string().optional(),
  WebResourceTextEncodingName: z.string().optional(),
});
const list = z.array(z.unknown()).catch([]);
const webArchive = z.object({ WebMainResource: webResource, WebSubresources: list, WebSubframeArchives: list });

type WebResource = z.infer<typeof webResource>;

/** Frames within frames. */
const DEEPEST = 3;

function resourceOf({ WebResourceData, WebResourceTextEncodingName }: WebResource): Resource {
  return { bytes: Buffer.from(WebResourceData), charset: WebResourceTextEncodingName };
}

/** Each frame is an archive of its own. */
function partsIn({ WebSubresources, WebSubframeArchives }: z.infer<typeof webArchive>, depth = 0): WebResource[] {
  const frames = depth < DEEPEST ? WebSubframeArchives.flatMap((one) => webArchive.safeParse(one).data ?? []) : [];
  const others = WebSubresources.flatMap((one) => webResource.safeParse(one).data ?? []);
  return [
    ...others.filter(({ WebResourceMIMEType }) => WebResourceMIMEType === 'text/css'),
    ...frames.flatMap((frame) => [frame.WebMainResource, ...partsIn(frame, depth + 1)]),
  ];
}

export const readWebarchive: FormatReader = async function* ({ shown, origin }, stream) {
  const archive = webArchive.safeParse(parseBinary(await whole(stream))).data;
  if (!archive) return yield skipped(shown, 'it has no main page');
  const [main, address = ''] = [resourceOf(archive.WebMainResource), archive.WebMainResource.WebResourceURL];
  const reason = whyNoPage(main.bytes, false);
  if (reason) return yield skipped(shown, reason);
  const resources = new Map(partsIn(archive).map((part) => [urlPlace(part.WebResourceURL ?? ''), resourceOf(part)]));
  yield { type: 'page', ...main, ...origin, url: webUrl(address), parts: await partsAmong(resources, main, address) };
};
