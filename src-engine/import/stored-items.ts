/** A project's pages, as a source gives them. */

import { inflateRawSync } from 'node:zlib';
import type { Address } from '../paths/web-address.ts';
import type { Capture } from '../project/captures.ts';
import { storedHtml } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { asSaved } from '../project/part-store.ts';
import type { Items } from '../sources/source-item.ts';

export async function* itemsOf(db: Database, captures: readonly Capture[]): Items {
  for (const { content, source, path, at, digest, foundBy } of captures) {
    const { deflated, encoding, charset, address, cut, parts } = (await storedHtml(db, [content]))(content);
    const { url, from, listing } = JSON.parse(address ?? '{}') as Partial<Address>;
    const envelope = { url, listing, fetched: from === 'archive', at: at ?? undefined, digest: digest ?? undefined };
    const text = { bytes: inflateRawSync(deflated), charset: charset ?? undefined, encoding: encoding ?? undefined };
    yield { type: 'page', source, path, ...envelope, ...text, foundBy, short: cut > 0, parts: asSaved(parts) };
  }
}
