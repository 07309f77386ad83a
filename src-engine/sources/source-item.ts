/** What a source gives, one file at a time. */

import { pageAddress } from '../paths/web-address.ts';
import type { Allowance, Bytes } from './bytes.ts';

export interface Resource {
  bytes: Buffer;
  charset?: string | undefined;
}

/** A style sheet or a frame that was saved with a page. */
export interface SavedPart extends Resource {
  /** Of its bytes, its charset and its own parts. */
  hash: string;
  parts: SavedParts;
}

/** By their addresses, as they are written. */
export type SavedParts = ReadonlyMap<string, SavedPart>;

export interface Origin {
  /** The absolute path of the folder or archive that the user named, or of a named file's folder. */
  source: string;
  /** The path below it, with `/`. For a page of a crawl, its URL. */
  path: string;
}

/** What a container says about a page. */
export interface Envelope {
  url?: string | undefined;
  /** The URL was fetched, and so is that of this page alone. One that a page was saved from may have shown others. */
  fetched?: boolean | undefined;
  /** When it was captured, in ISO form. */
  at?: string | undefined;
  charset?: string | undefined;
  /** The name by which a later record of a crawl can say that it got the same bytes. */
  digest?: string | undefined;
  /** The form values that led to it, as JSON: a list of labels with their values. */
  foundBy?: string | undefined;
  /** It is a page of a form's results. */
  listing?: true | undefined;
  /** It has fewer bytes than the server sent. */
  short?: boolean | undefined;
  /** The style sheets and frames that were saved with it. A crawl's sheets come as items of their own. */
  parts?: SavedParts | undefined;
}

export type SourceItem =
  /** `encoding` is one that a person once named for it. */
  | ({ type: 'page'; bytes: Buffer; encoding?: string | undefined } & Origin & Envelope)
  /** A crawl got what it had got before. `file` names it for the user; `isPage` is whether its headers say so. */
  | ({ type: 'revisit'; file: string; isPage: boolean } & Origin & Envelope)
  /** A style sheet of a crawl, which any page of it may name, before or after. */
  | { type: 'sheet'; url: string; bytes: Buffer }
  /** Something that may have been a page. */
  | { type: 'skipped'; file: string; reason: string }
  /** A picture, a script, a redirect or the like, which nobody expects to be read. */
  | { type: 'other' };

export type Items = AsyncGenerator<SourceItem, void, void>;

/** A file on disk or in an archive. */
export interface SourceFile {
  /** Its own name, without the endings of any compression that has been undone. */
  name: string;
  /** What the user is told that it is. */
  shown: string;
  origin: Origin;
  /** Where the files in it count as being, if it is an archive of files. */
  inside: Origin;
  /** The user chose this very file. */
  named: boolean;
  size?: number | undefined;
  /** Its path, if it is on disk as it is. */
  onDisk?: string | undefined;
  open: () => Bytes;
  /** Finds the parts of the page that it is, among the files beside it. */
  partsOf?: ((page: Buffer) => Promise<SavedParts>) | undefined;
  /** It can be opened only once. */
  streamed?: boolean | undefined;
  /** How many archives it is in. */
  depth: number;
  allowance: Allowance;
}

/** Reads a format, given its bytes. `readFile` is for the files that it holds. */
export type FormatReader = (file: SourceFile, bytes: Bytes, readFile: (inner: SourceFile) => Items) => Items;

export const OTHER: SourceItem = { type: 'other' };

export const skipped = (file: string, reason: string): SourceItem => ({ type: 'skipped', file, reason });

export function isoTime(written: string | null | undefined): string | undefined {
  const time = Date.parse(written ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** A WARC file may have it in angle brackets. */
export function webUrl(written: string | null | undefined): string | undefined {
  return pageAddress(written?.trim().replace(/^<(.*)>$/, '$1') ?? '');
}
