/** docs/tutorial.md, step by step. */

import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { fresh } from '../harness.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, frameOf, goTo, picture, textsOf } from './window.ts';

test('the tutorial leads from the start screen to a workbook', async () => {
  const { app, page, errors, answerDialog } = await launch(fresh('home'));
  onTestFinished(() => app.close());
  await button(page, 'Try the sample site').waitFor();
  await picture(page, 'start');
  await button(page, 'Try the sample site').click();

  await page.getByText('Read 40 pages.').waitFor();
  await page.getByRole('grid').focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press('ArrowRight');
  await (await cellsUnder(page, 'District')).first().click();
  await textsOf(frameOf(page).locator('[data-tisp]')).toEqual(['District', 'Eastern Sands']);
  await picture(page, 'data');

  await button(page, 'Add column').click();
  await page.getByLabel('Name', { exact: true }).fill('Chart number');
  await page.getByLabel('Example', { exact: true }).fill('143');
  await page.keyboard.press('Enter');
  await page.getByText('40 of 40 rows').waitFor();
  await picture(page, 'teach');
  await button(page, 'Add the column').click();

  await button(page, 'Add the later batch').click();
  await button(page, 'Review them').click();
  const pending = page.getByRole('listbox', { name: 'Adjustments waiting' }).getByRole('option');
  await pending.filter({ hasText: 'may be a new name' }).click();
  await picture(page, 'review');
  await button(page, /^Approve all/).click();
  await textsOf(pending.filter({ hasText: 'Heritage listing' })).toEqual([]);
  await pending.filter({ hasText: 'may be a new name' }).click();
  await page.keyboard.press('a');
  await textsOf(pending).toEqual([]);

  const file = fresh('lights.xlsx');
  await goTo(page, 'Export');
  await answerDialog(file);
  await picture(page, 'export');
  await button(page, /^Export \d+ dataset/).click();
  await page.getByText('Wrote lights.xlsx').waitFor();
  expect([existsSync(file), errors]).toEqual([true, []]);
});
