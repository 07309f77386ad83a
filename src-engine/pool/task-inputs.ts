/** The pages and patterns that tasks are sent, and how a thread opens them. */

import { inflateRawSync } from 'node:zlib';
import { loadPage } from '../page/load-page.ts';
import { filledCells, type Address, type Grid, type Page } from '../page/page.ts';
import { decodeHtml, parseHtml, type Parent } from '../page/parse-html.ts';
import { Matcher } from '../tisp/apply/match-tables.ts';
import type { Model, Pattern } from '../tisp/model.ts';

export interface StoredHtml {
  deflated: Uint8Array;
  encoding: string | null;
  /** What its container says: its encoding, and its `Address` as JSON. */
  charset: string | null;
  address: string | null;
}

export interface Models {
  /** What pages are read with. */
  frozen: Model;
  /** The patterns as they were first proposed. Pages are compared with these, so that each page counts as evidence. */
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
const REPLACEMENT = '\ufffd';

let cached: { token: string; matcher: Matcher; baseline: Map<string, Pattern> } | undefined;

export function unpack({ token, json }: SharedModels): NonNullable<typeof cached> {
  if (cached?.token !== token) {
    const { frozen, baseline } = JSON.parse(Buffer.from(json).toString()) as Models;
    cached = {
      token,
      matcher: new Matcher(frozen),
      baseline: new Map(baseline.map((pattern) => [pattern.id, pattern])),
    };
  }
  return cached;
}

export function load({ deflated, encoding, charset, address }: StoredHtml): {
  document: Parent;
  page: Page;
  undecodable: boolean;
} {
  const bytes = inflateRawSync(deflated);
  const html = decodeHtml(bytes, encoding ?? undefined, charset ?? undefined);
  const document = parseHtml(html);
  const page = loadPage(document, address ? (JSON.parse(address) as Address) : undefined);
  return { document, page, undecodable: html.includes(REPLACEMENT) && !bytes.includes(REPLACEMENT) };
}

function shorten(grid: Grid): void {
  grid.rows.splice(SURVEYED_ROWS, Math.max(0, grid.rows.length - SURVEYED_ROWS - SURVEYED_LAST_ROWS));
  for (const cell of filledCells(grid.rows)) cell.nested.forEach(shorten);
}

export function loadForLearning(html: StoredHtml): Page {
  const { page } = load(html);
  page.grids.forEach(shorten);
  return page;
}
