/** What a workbook says of its cells besides their values, which is all that the reader gives. */

import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Entry, ZipFile } from 'yauzl';

/** Cells go by their addresses, such as `B7`. */
export interface SheetMarks {
  /** Errors, and formulas that were never worked out. */
  valueless: string[];
  merged: [first: string, last: string][];
  /** Numbers that are shown with zeros in front, and to how many digits. */
  padded: [cell: string, digits: number][];
}

const CELL = /<(?:\w+:)?c\s([^<>]*)(?<!\/)>(<(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/(?:\w+:)?f>)?)?(<(?:\w+:)?v>[^<])?/g;
const MAY_LACK_VALUES = /[<:]f[\s>/]|t="e"/;

const attribute = (tag: string, name: string): string =>
  new RegExp(`(?:^|[\\s:])${name}="([^"]*)"`).exec(tag)?.[1] ?? '';
const tagsOf = (xml: string, name: string): string[] =>
  xml.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<>]*>`, 'g')) ?? [];

/** By the number of a style. */
function paddingsOf(styles: string): Map<string, number> {
  const codes = new Map(
    tagsOf(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]),
  );
  const ofCells = tagsOf(styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? '', 'xf');
  return new Map(
    ofCells.flatMap((tag, style) => {
      const code = codes.get(attribute(tag, 'numFmtId')) ?? '';
      return /^0{2,20}$/.test(code) ? [[String(style), code.length]] : [];
    }),
  );
}

function scan(xml: string, paddings: ReadonlyMap<string, number>, marks: SheetMarks): void {
  for (const tag of tagsOf(xml, 'mergeCell')) {
    const [first = '', last = first] = attribute(tag, 'ref').split(':');
    marks.merged.push([first, last]);
  }
  if (paddings.size === 0 && !MAY_LACK_VALUES.test(xml)) return;
  for (const [, tag = '', formula, value] of xml.matchAll(CELL)) {
    const digits = paddings.size > 0 && paddings.get(attribute(tag, 's'));
    if (tag.includes('t="e"') || (formula && !value && !tag.includes('t="str"')))
      marks.valueless.push(attribute(tag, 'r'));
    else if (digits) marks.padded.push([attribute(tag, 'r'), digits]);
  }
}

/** In the order of the sheets. */
export async function marksOf(zip: ZipFile, entries: readonly Entry[]): Promise<SheetMarks[]> {
  const entryAt = (path: string): Entry | undefined => entries.find(({ fileName }) => `/${fileName}` === path);
  async function read(path: string): Promise<string> {
    const entry = entryAt(path);
    return entry ? text(await zip.openReadStreamPromise(entry)) : '';
  }
  const relations = tagsOf(await read('/xl/_rels/workbook.xml.rels'), 'Relationship');
  const paths = new Map(relations.map((tag) => [attribute(tag, 'Id'), posix.resolve('/xl', attribute(tag, 'Target'))]));
  const paddings = paddingsOf(await read('/xl/styles.xml'));
  const all: SheetMarks[] = [];
  for (const sheet of tagsOf(await read('/xl/workbook.xml'), 'sheet')) {
    const [entry, marks] = [
      entryAt(paths.get(attribute(sheet, 'id')) ?? ''),
      { valueless: [], merged: [], padded: [] },
    ];
    let rest = '';
    for await (const chunk of entry ? await zip.openReadStreamPromise(entry) : []) {
      const piece = (chunk as Buffer).toString('latin1');
      const end = piece.lastIndexOf('row>');
      if (end >= 0) scan(rest + piece.slice(0, end), paddings, marks);
      rest = end >= 0 ? piece.slice(end) : rest + piece;
    }
    scan(rest, paddings, marks);
    all.push(marks);
  }
  return all;
}
