/** The pages and patterns that tasks are sent, and how a thread opens them. */

import { deserialize, serialize } from 'node:v8';
import { inflateRawSync } from 'node:zlib';
import { getOrInsert } from '../base/collections.ts';
import { flattenPage, withGrids } from '../extract/load-page.ts';
import { openHtml, type Opened } from '../html/open-html.ts';
import { packTree, unpackTree, type PackedTree } from '../html/pack-tree.ts';
import { ABRIDGING } from '../grid/abridge.ts';
import { allGrids, type Row } from '../grid/grid.ts';
import { endOf, MUTE, NO_NODE, parentOf, tagOf, type FlatTree } from '../html/flat-tree.ts';
import type { Address } from '../paths/web-address.ts';
import type { FlatPage, Page } from '../extract/page.ts';
import type { Part, Parts } from '../html/parts.ts';
import { showPage, type Shown } from '../html/shown-page.ts';
import { Matcher } from '../extract/match-tables.ts';
import type { Model, Pattern } from '../model/model.ts';

export interface StoredHtml {
  deflated: Uint8Array;
  encoding: string | null;
  /** What its container says: its encoding, and its `Address` as JSON. */
  charset: string | null;
  address: string | null;
  /** 1 if its download was cut short. */
  cut: number;
  parts: StoredParts;
}

/** Its style sheets and frames. Pages that share one share its bytes, and a message holds those once. */
export type StoredParts = {
  address: string;
  hash: string;
  charset: string | null;
  deflated: Uint8Array;
  parts: StoredParts;
}[];

export interface Models {
  /** What pages are read with. */
  frozen: Model;
  /**
   * The patterns as they were first proposed. Pages are compared with these, so that each page counts as evidence.
   * One that the batch itself has made has not changed, and is not listed.
   */
  baseline: Pattern[];
}

/** `Models` as JSON in shared memory: a thread parses it once, however many pages it is sent. */
export interface SharedModels {
  token: string;
  json: SharedArrayBuffer;
}

/** The learner sees this many rows from the top of a long table, and a few from its end. */
const SURVEYED_ROWS = 300;
const SURVEYED_LAST_ROWS = 3;
const INFLATED_CHUNK = 16 * 1024;
const REPLACEMENT = '\ufffd';

let cached: { token: string; matcher: Matcher; baseline: Map<string, Pattern> } | undefined;

export function unpack({ token, json }: SharedModels): NonNullable<typeof cached> {
  if (cached?.token !== token) {
    // A large model is not held twice.
    cached = undefined;
    const { frozen, baseline } = JSON.parse(Buffer.from(json).toString()) as Models;
    cached = {
      token,
      matcher: new Matcher(frozen),
      baseline: new Map(baseline.map((pattern) => [pattern.id, pattern])),
    };
  }
  return cached;
}

export interface Loaded<Form = FlatPage> {
  page: Form;
  undecodable: boolean;
  cutShort: boolean;
}

/** A loaded page, packed so that the thread between two tasks need not open it. */
export interface Packed {
  bytes: Uint8Array;
}

function openParts(stored: StoredParts, known = new Map<StoredParts, Parts>()): Parts {
  const open = ({ hash, charset, deflated, parts }: StoredParts[number]): Part => {
    return {
      id: hash,
      bytes: () => inflateRawSync(deflated),
      charset: charset ?? undefined,
      parts: openParts(parts, known),
    };
  };
  return getOrInsert(known, stored, () => new Map(stored.map((part) => [part.address, open(part)])));
}

function decode({ deflated, encoding, charset, cut }: StoredHtml): Opened & { undecodable: boolean } {
  const bytes = inflateRawSync(deflated, {
    chunkSize: Math.max(INFLATED_CHUNK, Math.min(8 * deflated.length, 2 ** 24)),
  });
  const opened = openHtml(bytes, encoding ?? undefined, charset ?? undefined, cut > 0);
  return { ...opened, undecodable: opened.html.includes(REPLACEMENT) && !bytes.includes(REPLACEMENT) };
}

function parse(stored: StoredHtml): Loaded & { shown: Shown } {
  const { address, cut, parts } = stored;
  const opened = decode(stored);
  const shown = showPage(opened, openParts(parts));
  const page = flattenPage(shown, address ? (JSON.parse(address) as Address) : undefined);
  return { shown, page, cutShort: cut > 0, undecodable: opened.undecodable };
}

export function load(html: StoredHtml): Loaded<Page> & { shown: Shown } {
  const loaded = parse(html);
  return { ...loaded, page: withGrids(loaded.page) };
}

export function pack({ page, undecodable, cutShort }: Loaded): Packed {
  return { bytes: serialize({ page: { ...page, tree: packTree(page.tree) }, undecodable, cutShort }) };
}

export function open(source: StoredHtml | Packed): Loaded {
  if ('bytes' in source) {
    const packed = deserialize(source.bytes) as Loaded<Omit<FlatPage, 'tree'> & { tree: PackedTree }>;
    return { ...packed, page: { ...packed.page, tree: unpackTree(packed.page.tree) } };
  }
  const { page, undecodable, cutShort } = parse(source);
  return { page, undecodable, cutShort };
}

/** Leaves the learner the ends of each long table. The rows between are mute, or it would take them for text outside tables. */
export function loadForLearning(source: StoredHtml | Packed): Page {
  const page = withGrids(open(source).page, ABRIDGING);
  const { tree } = page;
  for (const grid of allGrids(page.grids)) {
    const { rows, node, middle } = grid;
    for (const tr of middle?.nodes ?? []) mute(tree, tr);
    grid.middle = undefined;
    const unseen = rows.splice(SURVEYED_ROWS, Math.max(0, rows.length - SURVEYED_ROWS - SURVEYED_LAST_ROWS));
    for (const row of node === NO_NODE ? [] : unseen) muteRow(tree, row);
  }
  return page;
}

function muteRow(tree: FlatTree, row: Row): void {
  const cells = row.cells.filter((cell) => cell.row === row.index).map(({ node }) => node);
  const parent = parentOf(tree, cells[0] ?? 0);
  for (const top of tagOf(tree, parent) === 'tr' ? [parent] : cells) mute(tree, top);
}

function mute(tree: FlatTree, top: number): void {
  for (let node = top; node < endOf(tree, top); node++) tree.flags[node] = (tree.flags[node] as number) | MUTE;
}
