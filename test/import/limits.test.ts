/** Past each limit a page or file is refused in bounded memory, and the rest go on. */

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { timeCommand } from '../../bench/measure.js';
import { PAST_LIMITS } from '../../bench/past-limits.js';
import { folder, fresh, pageOf, query, table } from '../harness.ts';

const MOST_MEGABYTES = 1024;
const KILNS = { 'a.html': table('Kiln: | North'), 'z.html.gz': gzipSync(table('Kiln: | South')) };

test.each(PAST_LIMITS)('$what', async ({ file, make, message }) => {
  const output = fresh('kilns.sqlite');
  const source = folder({ ...KILNS, [file]: make() });
  expect(timeCommand(['extract', source, '-o', output], message).megabytes).toBeLessThan(MOST_MEGABYTES);
  const values = await query(output, 'SELECT value FROM pairs ORDER BY value');
  expect(values).toEqual([{ value: 'North' }, { value: 'South' }]);
});

test('a long table may take more steps to style than a small page may', () => {
  const sheet = `<style>${'q td { display: none }'.repeat(25)}</style>`;
  expect(pageOf(`${sheet}<table>${'<tr><td>1<td>2'.repeat(30_000)}`).grids[0].rows).toHaveLength(30_000);
});
