/** A file past each limit, and how long its refusal takes. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { printHeader, printRow, timeCommand } from './measure.js';
import { writeSite } from './site.js';

const MEGABYTE = 2 ** 20;
/** Joined gzip streams are one stream, so a large one takes no time to make. */
const packed = (megabytes, filling) => Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(MEGABYTE, filling))));
const page = (what, make, message) => ({ what, file: 'past.html', make, message });

export const PAST_LIMITS = [
  page('A page of 101 MB', () => Buffer.alloc(101 * MEGABYTE, '<p>word '), 'the limit for a page is 100 MB'),
  page('Elements nested a million deep', () => '<div>'.repeat(1_000_000), 'nested deeper than the limit'),
  page('Tables nested 100,000 deep', () => '<table><tr><td>'.repeat(100_000), 'nested deeper than the limit'),
  page('Ten million elements', () => '<i>x</i>'.repeat(10_000_000), 'limit of 3,000,000 elements'),
  page(
    'Open tags that each paragraph opens again',
    () => `<p>${Array.from({ length: 500 }, (_, n) => `<b id=${n}>`).join('')}${'<p>x'.repeat(20_000)}`,
    'its tags open more than the limit',
  ),
  page(
    'Spans that make a billion cells',
    () => `<table><tr>${'<td colspan=1000 rowspan=0>x'.repeat(100)}${'<tr><td>y'.repeat(10_000)}</table>`,
    'limit of 5,000,000 cells',
  ),
  page(
    'Style rules that each look at every ancestor',
    () =>
      `<style>${'[lang] div { display: block }'.repeat(500)}</style>${`${'<div>x'.repeat(1000)}${'</div>'.repeat(1000)}`.repeat(5)}`,
    'its style rules take more than the limit',
  ),
  {
    what: 'A page that unpacks to 4 GB',
    file: 'past.html.gz',
    make: () => packed(4096, ' '),
    message: 'the limit for a page is 100 MB',
  },
  {
    what: 'Compression six deep',
    file: 'past.gz',
    make: () => [1, 2, 3, 4, 5, 6].reduce((inner) => gzipSync(inner), '<p>x'),
    message: 'inside more than 4 archives',
  },
  {
    what: 'A crawl that unpacks to 4 GB',
    file: 'past.warc.gz.gz',
    make() {
      const header = `WARC/1.0\r\nWARC-Type: metadata\r\nContent-Length: ${4096 * MEGABYTE}\r\n\r\n`;
      return gzipSync(Buffer.concat([gzipSync(header), packed(4096, ' ')]));
    },
    message: 'it unpacks to more than the limit',
  },
];

export function limits(scratch) {
  printHeader('Refused', 'Seconds', 'Peak memory (MB)');
  for (const [at, { what, file, make, message }] of PAST_LIMITS.entries()) {
    const folder = writeSite(join(scratch, String(at)), 2);
    writeFileSync(join(folder, file), make());
    const { seconds, megabytes } = timeCommand(['extract', folder, '--format', 'pairs'], message);
    printRow(what, seconds.toFixed(1), megabytes);
  }
}
