/** An edit outlasts what is later done to its column. */

import { expect, test } from 'vitest';
import { byDataset, projectOf, tisp } from '../harness.ts';
import { northYard, numbers } from '../sites/boatyards.ts';

const renamed = ({ Builder, ...facts }, n) => ({ ...facts, [n % 2 ? 'Maker' : 'Builder']: Builder });

async function after(column, text, ...decision) {
  const project = await projectOf(northYard(numbers(0, 8), renamed));
  for (const [command, ...rest] of [['edit', column, '--page', 'boat-1.html', '--value', text], decision])
    expect(tisp([command, project, ...rest]).status).toBe(0);
  const { Edits, ...others } = byDataset(tisp(['export', project, '--format', 'jsonl']).stdout);
  return { edits: Edits, row: Object.values(others)[0].find(({ Page }) => Page === 'boat-1.html') };
}

test('a merge takes it along', async () => {
  const { edits, row } = await after('Maker', 'Ness Slip', 'merge', 'Maker', '--into', 'Builder');
  expect([row.Builder, edits]).toMatchObject(['Ness Slip', [{ Column: 'Builder', 'Text on the page': 'Voe Marine' }]]);
});

test('a split cuts it, and it is still listed', async () => {
  const { edits, row } = await after('Home port', 'Leith Dock', 'split-column', 'Home port', ' ');
  expect([row['Home port 2'], edits]).toMatchObject(['Dock', [{ 'Edited to': 'Leith Dock' }]]);
});

test('a taught column that gives its cell another value points it out', async () => {
  const { edits } = await after('Register', 'No. 1', 'teach', 'Register', '--page', 'boat-0.html', '--value', 'WK-410');
  expect(edits).toMatchObject([{ 'Edited to': 'No. 1', Note: expect.stringContaining('now says "WK-417"') }]);
});
