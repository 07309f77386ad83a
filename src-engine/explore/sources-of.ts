/** The pages and files that some rows of a sheet come from. */

import { getOrInsert } from '../base/collections.ts';
import type { PageSource } from '../export/published-page.ts';
import { HeldSheet } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { projectName } from '../views/making.ts';
import { suppliersOf } from '../views/view-sheet.ts';

/** By the project that has them. `own` is the name of this one. No path on this computer is in it. */
export async function sourcesOf(
  sheet: Sheet,
  rows: readonly number[],
  { scan }: Workbook,
  own: string,
): Promise<Map<string, PageSource[]>> {
  const found = new Map<string, Map<string, PageSource>>();
  const add = (group: string, source: PageSource): unknown =>
    getOrInsert(found, group, () => new Map<string, PageSource>()).set(source.name, source);
  const pages = new Map(scan.pages.map((page) => [page.name, page]));
  for (const [supplier, used] of suppliersOf(sheet, rows)) {
    const held = supplier instanceof HeldSheet ? supplier : undefined;
    const { origin, at = '' } = held?.table ?? {};
    if (origin && 'file' in origin) {
      add('Imported files', { name: origin.file, url: null, saved: at });
      continue;
    }
    const some = [...used];
    const [urls, dates] = [await held?.stored('url', some), await held?.stored('saved', some)];
    (await supplier.origins(some)).forEach(({ page: name }, place) => {
      const { url = null, capturedAt = '' } = held
        ? { url: urls?.[place] as string | null, capturedAt: String(dates?.[place] ?? '') }
        : (pages.get(name) ?? {});
      if (name) add(origin ? projectName(origin.project) : own, { name, url, saved: capturedAt });
    });
  }
  return new Map([...found].map(([group, sources]) => [group, [...sources.values()]]));
}
