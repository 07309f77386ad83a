/** A published page never shows as empty what did not convert. */

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { register } from '../sites/harbours.ts';
import { commandsOf, fresh, fromCsv, projectOf } from '../harness.ts';

const QUAYS = ['400 m', '1200 m', '2 km', '300-500 m', '90 m', 'n/a'].map((quay, n) => [`Port ${n}`, quay, `Sea ${n}`]);
const opened = async () => commandsOf(await projectOf(register(QUAYS, ['Quay', 'Sea'])));

async function published(site, input) {
  const output = fresh('page.html');
  const { warnings } = await site.run('publish', { output, ...input });
  const html = readFileSync(output, 'utf8');
  const texts = [...html.matchAll(/class="unconverted"[^>]*>([^<]*)/g)].map(([, text]) => text);
  const caveats = warnings.filter((warning) => warning.includes('did not convert'));
  for (const caveat of caveats) expect(html).toContain(caveat.slice(caveat.lastIndexOf('"') + 1));
  return { texts, caveats };
}

const SHOWN = { texts: ['300-500 m'], caveats: [expect.stringMatching(/"Quay \(m\)", 1 value did not convert/)] };

test('the text stands in the cell, with a caveat, unless its row is filtered out', async () => {
  const site = await opened();
  const columns = ['Subject', 'Quay (m)'];
  expect(await published(site, { columns })).toEqual(SHOWN);
  expect(await published(site, { columns, view: { search: 'Port 1' } })).toEqual({ texts: [], caveats: [] });
});

test('so it does in a column that is taken from another project', async () => {
  const [site, file] = [await opened(), await fromCsv('Port,Fee\nPort 1,3\nPort 3,4\nPort 5,5\nPort 9,6\n')];
  const other = { project: site.project, ...(await site.ids('Subject')) };
  await file.run('extend', { ...(await file.ids('Port')), other, columns: [(await site.ids('Quay (m)')).column] });
  expect(await published(file, { dataset: 'file, extended' })).toEqual(SHOWN);
});

test('the result of a query, whose rows cannot be traced, gets the caveat', async () => {
  const site = await opened();
  await site.run('renameDataset', { ...(await site.ids('Sea')), name: 'Ports' });
  await site.run('saveQuery', { name: 'Lengths', query: 'SELECT Sea, "Quay (m)" AS Metres FROM Ports' });
  expect((await published(site, { dataset: 'Lengths' })).caveats).toEqual([expect.stringMatching(/"Metres".*300-500/)]);
});
