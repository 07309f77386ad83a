/** The XML files inside a workbook, read as streams: a sheet of a million rows is 400 MB of it. */

import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl, { type Entry, type ZipFile } from 'yauzl';

export type Attributes = Partial<Record<string, string>>;

/** Names come without their prefixes. `close` is given the text of an element that has no others in it. */
export interface Visitor {
  open?: (name: string, attributes: Attributes) => void;
  close?: (name: string, text: string) => void;
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A workbook writes a character that XML cannot hold as `_x000D_` (ECMA-376, 22.9.2.19). */
export const unescaped = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : text;

export class Parts {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  static async of(bytes: Buffer): Promise<Parts> {
    const [zip, entries] = [await yauzl.fromBufferPromise(bytes), new Map<string, Entry>()];
    for await (const entry of zip.eachEntry()) entries.set(`/${entry.fileName.toLowerCase()}`, entry);
    return new Parts(zip, entries);
  }

  get unpackedSize(): number {
    return [...this.entries.values()].reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  }

  async read(path: string, { open, close }: Visitor): Promise<void> {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`${path} is missing`);
    const parser = new SaxesParser();
    let text = '';
    parser.on('opentag', ({ name, attributes }) => {
      text = '';
      open?.(local(name), attributes);
    });
    for (const kind of ['text', 'cdata'] as const) parser.on(kind, (more) => (text += more));
    parser.on('closetag', ({ name }) => close?.(local(name), text));
    const decoder = new TextDecoder();
    let sum = 0;
    for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      sum = crc32(chunk, sum);
      parser.write(decoder.decode(chunk, { stream: true }));
    }
    // The zip library does not look, and a changed digit is still XML.
    if (sum !== entry.crc32) throw new Error(`${path} does not match its checksum`);
    parser.close();
  }

  /** The attributes of each element, by its name. */
  async elements(path: string): Promise<(name: string) => Attributes[]> {
    const all: [string, Attributes][] = [];
    await this.read(path, { open: (name, attributes) => all.push([name, attributes]) });
    return (wanted) => all.flatMap(([name, attributes]) => (name === wanted ? [attributes] : []));
  }
}
