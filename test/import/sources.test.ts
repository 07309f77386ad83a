import { createWriteStream, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { column, datasetsOf, engine, folder, fresh, streamed, table } from '../harness.ts';

const page = (name) => table(`#Well | ${name}`, `#Depth | ${name.length}`);

async function zipOf(files, options = {}) {
  const [zip, path] = [new ZipFile(), fresh('wells.zip')];
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name, options);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  return path;
}

async function read(...sources) {
  const { text, imported } = await streamed('extract', { sources, format: 'jsonl' });
  return {
    pages: text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).Page),
    skipped: imported.skipped.map(({ file, reason }) => `${file.split(/[/ ]/).at(-1)}: ${reason}`),
  };
}

const MIXED = {
  '10.html': page('Ten'),
  '2.HTM': page('Two'),
  'well.php': page('Php'),
  'well.aspx?id=7': page('Aspx'),
  'deep/no-extension': page('Bare'),
  '10_files/frame.html': page('Frame'),
  '2-Dateien/frame.html': page('Rahmen'),
  'deep/court_files/3.html': page('Court'),
  'style.css': 'td { color: red }',
  '.hidden/4.html': page('Hidden'),
  '__MACOSX/._10.html': '\0\0',
  'notes.txt': 'remember the bucket',
  'empty.html': '',
  'photo.html': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2]),
};
const FOUND = {
  pages: ['2.HTM', '10.html', 'deep/court_files/3.html', 'deep/no-extension', 'well.aspx?id=7', 'well.php'],
  skipped: [
    'empty.html: it is empty',
    'notes.txt: it holds no HTML',
    'photo.html: it is a binary file, not a web page',
  ],
};

describe('which files are pages', () => {
  test('in a folder', async () => expect(await read(folder(MIXED))).toEqual(FOUND));

  test('in a zip archive, alike', async () => {
    const { pages, skipped } = await read(await zipOf(MIXED));
    expect({ pages, skipped: skipped.sort() }).toEqual(FOUND);
  });

  test('a file that is named twice, or reached through a circle of links, is one page', async () => {
    const source = folder([page('One'), page('Two')]);
    symlinkSync(source, join(source, 'again'));
    symlinkSync(join(source, 'nowhere'), join(source, 'gone.html'));
    expect(await read(source, join(source, '1.html'))).toEqual({
      pages: ['1.html', '2.html'],
      skipped: ['gone.html: there is no such file or folder'],
    });
  });
});

describe('one bad file never stops the rest', () => {
  test('a page past a limit', async () => {
    const source = folder({ 'a.html': page('A'), 'deep.html': '<b><div>'.repeat(50_000), 'huge.html': '<p>' });
    truncateSync(join(source, 'huge.html'), 140 * 2 ** 20);
    expect(await read(source)).toEqual({
      pages: ['a.html'],
      skipped: [
        'huge.html: it is 140 MB; the limit for a page is 100 MB',
        'deep.html: its elements are nested deeper than the limit of 1024',
      ],
    });
  });

  test('a damaged entry, a broken archive and an archive of another kind', async () => {
    const zip = await zipOf({ 'a.html': page('Intact'), 'b.html': page('Damaged') }, { compress: false });
    writeFileSync(zip, readFileSync(zip).toString('latin1').replace('Damaged', 'Changed'), 'latin1');
    const { pages, skipped } = await read(
      zip,
      folder({ 'cut.zip': readFileSync(zip).subarray(0, 90), 'crawl.rar': 'Rar!' }),
    );
    expect(pages).toEqual(['a.html']);
    expect(skipped).toEqual([
      expect.stringMatching(/^b.html: .*checksum/),
      expect.stringMatching(/^crawl.rar: .*unpack it/),
      expect.stringMatching(/^cut.zip: it is not a whole zip/),
    ]);
  });

  test('an entry name that climbs out of the archive only names a page', async () => {
    const zip = await zipOf({ 'aa/bb/out.html': page('Out') });
    writeFileSync(zip, readFileSync(zip).toString('latin1').replaceAll('aa/bb/', '../../'), 'latin1');
    expect((await read(zip)).pages).toEqual(['out.html']);
  });
});

describe('encodings', () => {
  const html = page('Brünnlé');

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${html}`)],
    ['UTF-16', Buffer.from(`\ufeff${html}`, 'utf16le')],
    [
      'a charset declared late in the head',
      Buffer.from(`<!--${' '.repeat(3000)}--><meta charset=windows-1252>${html}`, 'latin1'),
    ],
    ['CRLF and capitals', Buffer.from(html.replace(/<\/?\w+/g, (tag) => tag.toUpperCase()).replaceAll('><', '>\r\n<'))],
  ])('%s', async (_, bytes) => expect(column(await datasetsOf([bytes]), 'Well')).toEqual(['Brünnlé']));

  test('a page that does not decode is named, and --encoding reads it', async () => {
    const pages = [Buffer.from(html, 'latin1')];
    expect((await engine.run('extract', { sources: [folder(pages)] })).imported.undecodable).toEqual(['1.html']);
    expect(column(await datasetsOf(pages, { encoding: 'latin1' }), 'Well')).toEqual(['Brünnlé']);
  });
});
