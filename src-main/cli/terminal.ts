/** Text for a terminal. Pages and file names are untrusted, so nothing in them may act as a control sequence. */

import type { Progress } from '../../src-engine/index.ts';

const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 80;
const STAGES: Record<Progress['stage'], string> = {
  collecting: 'Collecting pages',
  learning: 'Learning patterns',
  reading: 'Reading pages',
  exporting: 'Laying out results',
  indexing: 'Indexing rows',
  surfacing: 'Requests:',
  importing: 'Reading files',
};

export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '\ufffd');
}

/** Rows as aligned columns. Cells are cut at `widest`, and columns past `total` characters are left out. */
export function alignColumns(
  rows: readonly (readonly string[])[],
  widest = Infinity,
  total = Infinity,
): { lines: string[]; shown: number } {
  const cells = rows.map((row) =>
    row.map((cell) => {
      const characters = [...cell.replaceAll('\n', ' / ')];
      return characters.length > widest ? `${characters.slice(0, widest - 1).join('')}…` : characters.join('');
    }),
  );
  let used = 0;
  const widths = (cells[0] ?? [])
    .map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0))
    .filter((width, column) => (used += width + 2) <= total + 2 || column === 0);
  const lines = cells.map((row) =>
    widths
      .map((width, column) => (row[column] ?? '').padEnd(width))
      .join('  ')
      .trimEnd(),
  );
  return { lines, shown: widths.length };
}

/** One line that is drawn over and over, on a terminal only. */
export class ProgressBar {
  private drawnAt = 0;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  draw({ stage, done, total, found }: Progress): void {
    if (!this.stream.isTTY || (Date.now() - this.drawnAt < REDRAW_MILLISECONDS && !found?.waiting)) return;
    this.drawnAt = Date.now();
    const filled = total ? Math.round((BAR_WIDTH * done) / total) : 0;
    const bar = total ? `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${done}/${total}` : String(done);
    const pause = found?.waiting ? `; waiting ${Math.ceil(found.waiting)} s for the site` : '';
    const finds = found ? `, submissions: ${found.submissions}, records: ${found.records}${pause}` : '';
    this.stream.write(`\r${`${STAGES[stage]} ${bar}${finds}`.slice(0, (this.stream.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.drawnAt > 0) this.stream.write('\r\x1b[K');
    this.drawnAt = 0;
  }
}
