/** An imported file near the limit of 100 MB, and what a person then waits for. */

import { createWriteStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import ExcelJS from 'exceljs';
import { count, printHeader, printRow, timeCommand } from './measure.js';
import { timed, withEngine } from './project.js';

const ROWS = Number(process.env.ROWS ?? 1_000_000);
const WORDS = ['Merewick', 'Skarvoy', 'Gannet Bay', 'Cinder Quay', 'Outer Maw', 'Cocklemouth', 'Oxholm'];

function* landings(rows) {
  yield ['Ticket', 'Port', 'Day', 'Boat', 'Tonnes', 'Price', 'Crew', 'Remark'];
  for (let row = 0; row < rows; row++) {
    const mixed = (row * 2_654_435_761) % 1_000_003;
    const day = new Date(Date.UTC(2020, 0, 1 + (mixed % 4000))).toISOString().slice(0, 10);
    const remark = `Landed at berth ${mixed % 977} by the ${WORDS[mixed % 5]} office`;
    yield [
      `T${row}`,
      WORDS[mixed % 7],
      day,
      `Boat ${mixed % 5000}`,
      (mixed % 9973) / 100,
      mixed,
      1 + (mixed % 12),
      remark,
    ];
  }
}

async function writeXlsx(filename, rows) {
  const book = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true });
  const sheet = book.addWorksheet('Landings');
  for (const row of landings(rows)) sheet.addRow(row).commit();
  await book.commit();
}

const writeCsv = (file, rows) => pipeline(landings(rows), stringify(), createWriteStream(file));

async function explore(run, project) {
  const [{ id: dataset, columns }] = (await timed('Opening', () => run('overview'))).datasets;
  const [ticket, port, day, , tonnes, price] = columns.map(({ id }) => id);
  await timed('A summary of all eight columns', () =>
    run('profiles', { dataset, columns: columns.map(({ id }) => id) }),
  );
  await timed('A line chart by day', () => run('chart', { dataset, spec: { kind: 'line', x: day, y: tonnes } }));
  await timed('A sum for each port, in SQL', () =>
    run('sql', { query: 'SELECT Port, sum(Tonnes) FROM landings GROUP BY 1' }),
  );
  const measures = [{ take: 'sum', column: tonnes }];
  await timed('The same by Group', () => run('tryGroup', { dataset, by: [{ column: port }], measures }));
  const other = { project, dataset, column: ticket };
  await timed('Extending it from itself', () => run('extend', { dataset, column: ticket, other, columns: [price] }));
}

export async function files(scratch) {
  printHeader('File', 'Rows', 'MB', 'Seconds', 'Memory (MB)');
  for (const [kind, write] of Object.entries({ csv: writeCsv, xlsx: writeXlsx }))
    for (const rows of [ROWS / 10, ROWS]) {
      const file = join(scratch, `landings.${kind}`);
      await write(file, rows);
      const { seconds, megabytes } = timeCommand(['import', join(scratch, `${kind}-${rows}.tisp`), file], '');
      printRow(kind, count(rows), Math.round(statSync(file).size / 2 ** 20), seconds.toFixed(0), count(megabytes));
    }
  printHeader(`With ${count(ROWS)} rows`, 'Takes');
  const project = join(scratch, `csv-${ROWS}.tisp`);
  await withEngine(project, (run) => explore(run, project));
}
