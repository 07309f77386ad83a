/** Records come back from a project as they went in, in every form that a project may have them. */

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecords, writeRecords } from '../../src-engine/model/stored-records.ts';

const text = fc.string({ unit: 'binary' });
const value = fc.record(
  {
    column: fc.constantFrom('a', 'b', '__proto__'),
    text,
    table: fc.integer({ min: -1, max: 9 }),
    path: text,
    order: fc.integer(),
    links: fc.array(text),
  },
  { requiredKeys: ['column', 'text', 'table', 'path', 'order'] },
);
const record = fc.record(
  { number: fc.nat(3), parent: fc.nat(3), section: text, total: fc.constant(true), values: fc.array(value) },
  { requiredKeys: ['number', 'values'] },
);

const longTable = Array.from({ length: 4500 }, (_, at) => ({
  number: at + 1,
  values: [{ column: 'a', text: `Light ${at}`, table: 0, path: `/tr[${at}]`, order: at }],
}));

test('any records', () => {
  fc.assert(
    fc.property(fc.array(record), (records) => void expect(readRecords(writeRecords(records))).toEqual(records)),
  );
});

test('a table of several parts, whose size is about that of its JSON', () => {
  const stored = writeRecords(longTable);
  expect(readRecords(stored)).toEqual(longTable);
  expect(parseInt(stored) / JSON.stringify(longTable).length).toBeCloseTo(1, 0);
});

test('those of earlier formats', () => {
  const lines = [longTable.slice(0, 2000), longTable.slice(2000)].map((some) => `${JSON.stringify(some)}\n`);
  const packed = Buffer.concat(lines.map((line) => gzipSync(line))).toString('base64');
  expect(readRecords(`${lines.join('').length} ${packed}`)).toEqual(longTable);
  expect(readRecords(JSON.stringify(longTable))).toEqual(longTable);
});
