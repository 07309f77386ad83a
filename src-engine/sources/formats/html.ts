/** A page that is a file by itself, as browsers, SingleFile, wget and HTTrack save it. */

import { whole } from '../bytes.ts';
import { isNamedAsPage } from '../file-names.ts';
import { isoTime, OTHER, skipped, type FormatReader } from '../source-item.ts';
import { openingOf, whyNoPage } from './page-test.ts';

const SAVED_AT = /Page saved with SingleFile[^>]*?saved date: ([^(\r\n]+)|by HTTrack Website Copier[^>,]*, ([^>]+ GMT)/;
/** HTTrack's own start page, and those that it writes in place of a redirect. */
const MADE_BY_HTTRACK = /<!-- Created by HTTrack Website Copier|<title>Local index - HTTrack/i;
/** A dataset that was published into the folder of its own pages is not one more of them. */
const PUBLISHED = /<\/h1><p class="soft">[^<]* Published with TISP on /;

export const readHtml: FormatReader = async function* ({ name, shown, origin, named, partsOf }, stream) {
  const bytes = await whole(stream);
  const [reason, opening] = [whyNoPage(bytes, isNamedAsPage(name)), openingOf(bytes)];
  const [, bySingleFile, byHttrack] = SAVED_AT.exec(opening) ?? [];
  if (reason) yield skipped(shown, reason);
  else if (MADE_BY_HTTRACK.test(opening)) yield OTHER;
  else if (!named && PUBLISHED.test(opening))
    yield skipped(shown, 'TISP published it; to read it, name it as a source');
  else if (/<html[^>]* data-sfz\b/i.test(opening))
    yield skipped(shown, 'it is a zip archive that unpacks itself with a script; unzip it, or save it as plain HTML');
  else yield { type: 'page', bytes, parts: await partsOf?.(bytes), ...origin, at: isoTime(bySingleFile ?? byHttrack) };
};
