/** A site that grows, or changes its layout. */

import { describe, expect, test } from 'vitest';
import { column, commandsOf, exported, projectOf, table } from '../harness.ts';
import { NEW_LAYOUT, OLD_LAYOUT, STOVES, unmarked } from '../sites/redesign.ts';

const pending = async ({ run }) => (await run('adjustments')).filter(({ status }) => status === 'pending');

describe('a project that was begun from one page', () => {
  const kilns = (from, to) =>
    Object.fromEntries(Array.from({ length: to - from }, (_, at) => [`${from + at}.html`, unmarked(from + at)]));

  async function grown() {
    const site = commandsOf(await projectOf(kilns(1, 2)));
    const [{ id: dataset }] = (await site.run('overview')).datasets;
    await site.run('renameColumn', { dataset, column: 'Subject', name: 'Kiln' });
    await site.run('teach', { column: 'Number', examples: [{ page: '1.html', value: 'Kiln 1' }] });
    await site.add(kilns(2, 21));
    return site;
  }

  test('proposes to learn again, with before and after; approved, it equals importing all at once', async () => {
    const site = commandsOf(await projectOf(kilns(1, 2)));
    await site.add(kilns(2, 21));
    const before = await exported(site.project);
    const [offer, ...others] = await pending(site);
    expect(others).toEqual([]);
    expect(offer).toMatchObject({ kind: 'learned-again', pages: 20 });
    const { glances } = await site.run('adjustment', { id: offer.id });
    expect([glances.before[0].columns.includes('Owner'), glances.after[0].columns.includes('Owner')]).toEqual([
      false,
      true,
    ]);

    expect(await site.run('approve', { ids: [offer.id] })).toMatchObject({ pending: 0 });
    expect(await exported(site.project)).toEqual(await exported(await projectOf(kilns(1, 21))));
    await site.run('undo');
    expect(await exported(site.project)).toEqual(before);
  });

  test('keeps names and taught columns, and takes later pages', async () => {
    const site = await grown();
    await site.run('approve', { ids: [(await pending(site)).find(({ kind }) => kind === 'learned-again').id] });
    await site.add(kilns(21, 23));
    expect(Object.values(await exported(site.project))[0].at(-1)).toMatchObject({
      Kiln: 'Kiln 22',
      Number: 'Kiln 22',
      Fuel: 'Gas',
    });
    expect(await pending(site)).toEqual([]);
  });

  test('is not asked again once it has said no', async () => {
    const site = await grown();
    await site.run('reject', { ids: 'all' });
    await site.add(kilns(21, 50));
    expect((await pending(site)).map(({ kind }) => kind)).not.toContain('learned-again');
  });
});

describe('a redesign', () => {
  async function redesigned(options) {
    const site = commandsOf(await projectOf(OLD_LAYOUT, options));
    await site.run('renameDataset', { dataset: (await site.ids('Maker')).dataset, name: 'Stoves' });
    await site.run('teach', { column: 'Series', examples: [{ page: 'Alder.html', value: '410' }] });
    const before = await exported(site.project);
    await site.add(NEW_LAYOUT);
    return { ...site, before, offer: (await site.run('queue'))[0].adjustments[0] };
  }

  test.each([false, true])(
    'is the same kind of page, and leaves one dataset and no changes (automatic: %s)',
    async (automatic) => {
      const { project, run, before, offer } = await redesigned({ automatic });
      expect(offer.summary).toBe('The same kind of page as "Stoves", in a new layout');
      expect((await run('adjustment', { id: offer.id })).layout.pairs).toContainEqual({
        name: 'Mass',
        into: 'Weight',
        by: 'values',
      });
      expect(await run('approve', { ids: [offer.id] })).toMatchObject({ pending: 0 });
      expect(await exported(project)).toEqual(before);
      expect((await run('changes')).changes).toEqual([]);
    },
  );

  test('takes later pages of either layout, and a change across it is found', async () => {
    const { project, run, add, offer } = await redesigned();
    await run('approve', { ids: [offer.id] });
    await add({
      'Birch.html': NEW_LAYOUT['Birch.html'].replace('79 kg', '81 kg'),
      'Ivy.html': OLD_LAYOUT['Fir.html'].replaceAll('Fir', 'Ivy').replace('445', '990'),
    });
    const weights = column(await exported(project), 'Weight');
    expect([weights.length, weights[1]]).toEqual([STOVES.length + 1, '81 kg']);
    expect((await run('changes', { from: 1 })).changes).toContainEqual(
      expect.objectContaining({ column: 'Weight', old: '79 kg', new: '81 kg' }),
    );
  });

  test('may be rejected, and the pages are then a kind of their own', async () => {
    const { project, run, offer } = await redesigned();
    await run('reject', { ids: [offer.id] });
    await run('approve', { ids: 'all' });
    expect(Object.keys(await exported(project))).toHaveLength(2);
    expect(column(await exported(project), 'Mass')).toHaveLength(STOVES.length);
  });
});

test('labels that only some later pages lack hold back no value, and are no question', async () => {
  const labels = Array.from({ length: 12 }, (_, at) => `Part ${'ABCDEFGHIJKL'[at]}`);
  const page = (n, lacking) =>
    `<h1>Kit ${n}</h1>${table(labels.flatMap((label, at) => (at === lacking ? [] : `#${label} | ${n * 31 + at}`)))}`;
  const site = commandsOf(await projectOf(Array.from({ length: 8 }, (_, n) => page(n))));
  await site.add(Object.fromEntries(labels.map((_, at) => [`later-${at}.html`, page(20 + at, at)])));
  expect(await pending(site)).toEqual([]);
  expect(column(await exported(site.project), 'Part A')).toHaveLength(20);
});

test('the preview of a correction has the columns and rows that the dataset then has', async () => {
  const page = (n) =>
    `<h1>Lock ${n}</h1>${table('2>Upper | 2>Lower', 'Depth | Width | Depth | Width', `${n}.1 | ${n}.2 | ${n}.3 | ${n}.4`, `${n}.5 | ${n}.6 | ${n}.7 | ${n}.8`)}`;
  const { project, run } = commandsOf(await projectOf([1, 2, 3].map(page)));
  const request = {
    table: (await run('patterns')).patterns.find(({ text }) => !text).id,
    template: 'top',
    headerRows: 2,
  };
  const { after } = await run('tryCorrection', request);
  await run('correct', request);
  const rows = Object.values(await exported(project)).at(-1);
  expect(after.columns).toHaveLength(4);
  expect(after.rows.map(({ cells }) => cells.map(Number))).toEqual(
    rows.map((row) => after.columns.map((name) => row[name])),
  );
});
