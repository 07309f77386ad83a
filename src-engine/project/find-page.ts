/** A page by the name that a person gives for it. */

import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import type { StoredPage } from './stored-pages.ts';

type Named = Pick<StoredPage, 'name' | 'path' | 'url' | 'subject'>;

/** By its name, or else its path, its address, the end of its name or its subject, where that is only one page's. */
export function findPage<Page extends Named>(
  pages: readonly Page[],
  given: string,
  none = 'The project has no page',
): Page {
  const wanted = given.replaceAll('\\', '/').toLowerCase();
  const tests: ((page: Page) => boolean)[] = [
    ({ name }) => name === given,
    ({ name, path, url }) => [name, path, url].some((text) => text?.toLowerCase() === wanted),
    ({ name }) => name.toLowerCase().endsWith(`/${wanted}`) || wanted.endsWith(`/${name.toLowerCase()}`),
    ({ subject }) => subject !== '' && subject.toLowerCase() === wanted,
  ];
  const [page, ...others] = tests.map((test) => pages.filter(test)).find(({ length }) => length > 0) ?? [];
  if (!page) throw new TispError('unknown-id', `${none} "${given}". The column "Page" of an export has their names.`);
  if (others.length === 0) return page;
  const [names = ''] = naming(
    [page, ...others].map(({ name }) => name),
    () => `"${given}" fits several pages`,
  );
  throw new TispError('usage', names);
}
