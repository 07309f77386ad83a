/** A kind learns its text again when later pages have text that it has no column for. */

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { column, commandsOf, datasetsOf, exported, fileOf, fresh, projectOf, table } from '../harness.ts';
import { card, organPage, ORGANS, others, specs } from '../sites/text-site.ts';

const organ = (at) => {
  const like = ORGANS[at % ORGANS.length];
  return { ...like, name: `${like.name} ${at}`, year: 1850 + at, price: 200 + 13 * at, number: at };
};
const pagesOf = (from, to, contentOf) =>
  Object.fromEntries(
    Array.from({ length: to - from }, (_, step) => organ(from + step)).map((one) => [
      `${one.number}.html`,
      organPage(one, contentOf(one)),
    ]),
  );
const plain = (one) => `<p class="price">£${one.price}</p>${specs(one)}`;
const bay = ({ number }) => `Bay ${7 * number} north`;
const wider = (one) => `${plain(one)}<div class="storage">${bay(one)}</div>`;

async function opened(pages, options) {
  const commands = commandsOf(await projectOf(pages, options));
  const offers = async () => (await commands.run('adjustments')).filter(({ kind }) => kind === 'text-relearned');
  const rows = async (more) => Object.values(await exported(commands.project, more))[0];
  return { ...commands, offers, rows };
}

/** The values of the column that has this one. */
const columnWith = (rows, value) => {
  const name = Object.keys(rows.find((row) => Object.values(row).includes(value)) ?? {}).find((key) =>
    rows.some((row) => row[key] === value),
  );
  return name && rows.map((row) => row[name]);
};

describe('a value with no label that first comes later', () => {
  test('is proposed, kept meanwhile, and takes no column or name from the others', async () => {
    const { run, add, ids, offers, rows } = await opened(pagesOf(0, 6, plain));
    await run('renameColumn', { ...(await ids('Price')), name: 'Asking' });
    await add(pagesOf(6, 12, wider));
    expect(await run('adjustments')).toMatchObject([{ kind: 'text-relearned', status: 'pending', pages: 12 }]);
    const before = await rows();
    expect(columnWith(before, bay(organ(6)))).toBeUndefined();
    expect((await rows({ includeDoubtful: true }))[6]['Other text']).toBe(bay(organ(6)));

    await run('approve', { ids: [(await offers())[0].id] });
    const after = await rows();
    expect(after).toMatchObject(before);
    expect(columnWith(after, bay(organ(6)))).toEqual(after.map((_, at) => (at < 6 ? null : bay(organ(at)))));

    await add(pagesOf(12, 14, wider));
    expect(columnWith(await rows(), bay(organ(6))).at(-1)).toBe(bay(organ(13)));
    expect(await run('adjustments')).toHaveLength(1);
    await run('revert', { version: 2 });
    expect(Object.keys((await rows())[13])).toEqual(Object.keys(before[0]));
    expect((await rows())[13].Asking).toBe(`£${organ(13).price}`);
  });

  test('does not come back once it is rejected', async () => {
    const { run, add, offers } = await opened(pagesOf(0, 6, plain));
    await add(pagesOf(6, 12, wider));
    await run('reject', { ids: 'all' });
    await add(pagesOf(12, 18, wider));
    expect(await offers()).toMatchObject([{ status: 'rejected' }]);
  });

  test('is one proposal while it waits, which a wider one takes the place of', async () => {
    const { add, offers } = await opened(pagesOf(0, 6, plain));
    await add(pagesOf(6, 10, wider));
    await add(pagesOf(10, 14, wider));
    expect((await offers()).map(({ id }) => id)).toEqual([1]);
    await add(pagesOf(14, 20, (one) => `<h2 class="motto">Sings in ${one.wood} ${one.number}</h2>${wider(one)}`));
    expect((await offers()).map(({ id }) => id)).toEqual([2]);
  });

  test('is found on a few of many pages', async () => {
    const { add, rows } = await opened(pagesOf(0, 10, plain), { automatic: true });
    await add(pagesOf(10, 150, (one) => (one.number % 20 === 0 ? wider(one) : plain(one))));
    expect(columnWith(await rows(), bay(organ(20))).filter(Boolean)).toHaveLength(7);
  });

  test('is found where the first pages had no text outside their tables', async () => {
    const page = (at, more = '') => `<p>Welcome</p>${table(`#Stops | ${at}`, `#Lot | ${3 * at}`)}${more}`;
    const { add, rows } = await opened(
      [1, 2, 3].map((at) => page(at)),
      { automatic: true },
    );
    await add(Object.fromEntries([4, 5, 6].map((at) => [`${at}.html`, page(at, `<p class="price">£${at}1</p>`)])));
    expect(columnWith(await rows(), '£41')).toEqual([null, null, null, '£41', '£51', '£61']);
  });
});

test.each([1, 2, 3])(
  'a kind that was learned from %i pages keeps their values, and gains those of its siblings',
  async (count) => {
    const { run, add, rows } = await opened(pagesOf(0, count, wider));
    const before = await rows();
    await add(pagesOf(count, 12, wider));
    if ((await run('queue')).length > 0) await run('approve', { ids: 'all' });
    const after = await rows();
    expect(after.slice(0, count)).toMatchObject(before);
    expect(columnWith(after, bay(organ(11)))).toEqual(after.map((_, at) => bay(organ(at))));
    expect(columnWith(after, `£${organ(11).price}`)).toEqual(after.map((_, at) => `£${organ(at).price}`));
  },
);

test('a list that first comes later becomes rows', async () => {
  const { project, add } = await opened(pagesOf(0, 6, plain), { automatic: true });
  const stops = ({ number }) =>
    [1, 2, 3].map(
      (at) =>
        `<li class="stop"><span class="voice">Reed ${number}-${at}</span> <span class="feet">${at * 4 + number} ft</span></li>`,
    );
  await add(pagesOf(6, 12, (one) => `${plain(one)}<h2>Stops</h2><ul class="stops">${stops(one).join('')}</ul>`));
  const [organs, list] = Object.values(await exported(project, { includeDoubtful: true }));
  expect(organs.map(({ Maker }) => Maker).filter(Boolean)).toHaveLength(12);
  expect(columnWith(list, 'Reed 6-1')).toHaveLength(18);
});

test('pages like the first propose nothing, though each has text of its own', async () => {
  const content = (one) =>
    `${plain(one)}<aside><h2>You may also like</h2><ul>${others(one).map(card).join('')}</ul></aside>`;
  const { run, add } = await opened(pagesOf(0, 8, content));
  await add(
    pagesOf(8, 16, (one) => content(one) + (one.number === 9 ? '<blockquote>Sold once at sea</blockquote>' : '')),
  );
  expect(await run('adjustments')).toEqual([]);
});

describe('a patterns file', () => {
  async function saved() {
    const { run, add, pick, rows } = await opened(pagesOf(0, 6, plain), { automatic: true });
    await add(pagesOf(6, 12, wider));
    await pick('Open', 'Hours');
    const output = fresh('patterns.json');
    await run('exportPatterns', { output });
    return { output, rows: await rows() };
  }

  test('holds templates, picks and bindings, so that one page is read as in the project', async () => {
    const { output, rows } = await saved();
    const datasets = await datasetsOf(pagesOf(11, 12, wider), { patterns: output });
    expect(Object.values(datasets)).toEqual([rows.slice(-1)]);
    expect(column(datasets, 'Hours')).toEqual(['weekdays']);
  });

  test('is refused where a template is no tree, or a binding is damaged', async () => {
    const json = readFileSync((await saved()).output, 'utf8');
    const damages = [
      [
        ({ text }) => (text.wrapper.template.nodes[1].parent = 1),
        /nodes\.1\.parent: the parent of a node must be an earlier/,
      ],
      [({ text }) => (text.wrapper.template.nodes[2].parent = 9999), /nodes\.2\.parent: the parent/],
      [({ text }) => (text.wrapper.template.nodes[2].parent = -1), /nodes\.2\.parent: the parent/],
      [({ text }) => (text.wrapper.template.nodes[0].parent = 0), /the root of a template has a parent/],
      [({ text }) => (text.wrapper.template.nodes = []), /damaged at .*template\.nodes/],
      [({ binding }) => (binding.columns[0].labels = []), /damaged at .*binding\.columns\.0\.labels/],
    ];
    for (const [damage, message] of damages) {
      const file = JSON.parse(json);
      damage(file.model.patterns.find(({ binding }) => binding));
      const patterns = fileOf('patterns.json', JSON.stringify(file));
      await expect(datasetsOf(pagesOf(0, 1, plain), { patterns })).rejects.toThrow(message);
    }
  });
});
