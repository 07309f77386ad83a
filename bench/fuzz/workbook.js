/** A damaged workbook is read, or refused with a message of TISP's own. No cell may hold what a failed sum gives. */

import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import ExcelJS from 'exceljs';
import yauzl from 'yauzl';
import { ZipFile } from 'yazl';
import { readTables } from '../../dist/src-engine/files/read-tables.js';
import { damage, oneOf } from './damage.js';

const PIECES =
  `0 -1 1e308 1e999 -1e20 .5 x 999999999999 2958466 A0 XFD1048576 ZZZZ99999999 A1:XFD1048576 B2:A1 A1: s b e d n str inlineStr
  rId9 ../../x / _xD800_ _x0000_ [h]:mm [ 0.0E+0 #,,, ;;; 0% ?/? yyyy \\ <c> </row> <v> <is><t>a</t></is> <f>SUM(A1:A999999999)</f> &amp; &#0;`
    .split(/\s+/)
    .concat('');

async function soundParts() {
  const book = new ExcelJS.Workbook();
  const sheet = book.addWorksheet('Landings');
  sheet.addRows([['Landings'], ['Port', 'Day', 'Tonnes', 'Share', 'Code', 'Checked', 'Time']]);
  sheet.mergeCells('A1:C1');
  for (let n = 1; n < 5; n++)
    sheet.addRow([`Quay ${n}`, new Date(Date.UTC(2031, 0, n)), n * 1.5, n / 10, n * 7, n > 2, n / 7]);
  sheet.addRow([{ richText: [{ text: 'Total' }] }, null, { formula: 'SUM(C3:C6)', result: 15 }, { error: '#N/A' }]);
  ['@', 'd mmm yyyy', '#,##0.00 "t"', '0.0%', '000-00', 'General', '[h]:mm'].forEach(
    (format, at) => (sheet.getColumn(at + 1).numFmt = format),
  );
  const zip = await promisify(yauzl.fromBuffer)(Buffer.from(await book.xlsx.writeBuffer()), { lazyEntries: true });
  const parts = {};
  for await (const entry of zip.eachEntry())
    if (/sheet1|styles|Strings|workbook|_rels\/\.rels/.test(entry.fileName))
      parts[entry.fileName] = String(await buffer(await zip.openReadStreamPromise(entry)));
  return parts;
}

function zipOf(parts) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(parts)) zip.addBuffer(Buffer.from(text), name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}

export async function workbook() {
  const parts = await soundParts();
  const sound = JSON.stringify(await readTables(await zipOf(parts), 'fuzz.xlsx', {}));
  const names = [...Object.keys(parts), ...Array(4).fill('xl/worksheets/sheet1.xml'), 'xl/styles.xml'];
  return {
    async make(random) {
      if (random(5) === 0) {
        const input = await zipOf(parts);
        input[random(input.length)] = random(256);
        return { input, expected: sound };
      }
      const name = oneOf(names, random);
      let text = parts[name];
      // Most other damage leaves no XML, and so reaches little of the reader.
      if (random(4) === 0) text = damage(text, PIECES, random);
      else
        text = text.replace(/(?<=\w=")[^"]*(?=")|(?<=<[vft]>)[^<]*/g, (own) =>
          random(40) ? own : oneOf(PIECES, random),
        );
      return { input: await zipOf({ ...parts, [name]: text }) };
    },
    async check({ input, expected }) {
      const tables = await readTables(input, 'fuzz.xlsx', {}).catch((error) => {
        if (error.code !== 'bad-table') throw error;
      });
      if (tables && expected && JSON.stringify(tables) !== expected) throw new Error('A changed byte went unnoticed.');
      if (/NaN|Infinity|undefined|Invalid Date/.test(JSON.stringify(tables ?? [])))
        throw new Error('A cell is no value.');
    },
  };
}
