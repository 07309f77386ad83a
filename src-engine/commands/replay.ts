/** What must be said, or refused, when pages are read by a patterns file. */

import type { Results } from '../dataset/results.ts';
import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import { homeKind } from '../model/model.ts';
import type { PatternsFile } from '../project/patterns-file.ts';
import type { Scan } from '../project/scan.ts';

export const kindsOf = ({ model }: PatternsFile): Set<string> =>
  new Set(model.kinds.map(({ id }) => homeKind(model, id)));

export const doubtsAboutViewsLeftOut = (names: readonly string[]): string[] =>
  naming(
    names.map((name) => `"${name}"`),
    () => 'The patterns file lacks the views that are broken, or need an imported file or another project',
  );

/** A title alone is no sign of a fit: an error page in the site's own frame has one too. */
export function checkFit(patterns: PatternsFile, file: string, { withHidden = [] }: Results, { pages }: Scan): void {
  const kinds = kindsOf(patterns);
  const known = new Set(
    patterns.model.patterns.flatMap(({ labels }) =>
      labels.flatMap(({ column, role, aside }) => (role === 'title' || aside ? [] : column)),
    ),
  );
  const fits = withHidden.some(
    ({ plan, columns }) =>
      kinds.has(plan.kind) &&
      columns.some(({ source, filled }) => typeof source === 'object' && known.has(source.column) && filled > 0),
  );
  if (fits || (known.size === 0 && pages.some(({ kind }) => kinds.has(kind ?? '')))) return;
  const [such = ''] = naming(
    [...new Set(pages.map(({ name, subject }) => (subject ? `"${subject}"` : name)))],
    () => 'They are',
    3,
  );
  throw new TispError(
    'no-fit',
    `None of the ${plural(pages.length, 'page')} fits the patterns in ${file}. They may be error pages, or of another site. ${such}`,
  );
}

export function doubtsAboutReplay(patterns: PatternsFile, { datasets }: Results, { pages }: Scan): string[] {
  const kinds = kindsOf(patterns);
  const sheets = new Map(patterns.sheets?.map(({ id, columns }) => [id, new Set(columns.map((column) => column.id))]));
  const columnsWhere = (isSet: boolean, passes: (filled: number) => boolean): string[] =>
    datasets.flatMap(({ plan, name, rows, columns }) =>
      columns.flatMap((column) => {
        const isOfNote =
          rows > 0 &&
          !column.addedTo &&
          typeof column.source === 'object' &&
          sheets.get(plan.id)?.has(column.id) === isSet;
        return isOfNote && passes(column.filled) ? `"${column.name}"${datasets.length > 1 ? ` of "${name}"` : ''}` : [];
      }),
    );
  return [
    ...naming(
      pages.flatMap(({ kind, name }) => (kind === null || kinds.has(kind) ? [] : name)),
      (count) =>
        `No pattern of the file fits ${plural(count, 'page')}, which ${count > 1 ? 'have' : 'has'} datasets of ${count > 1 ? 'their' : 'its'} own`,
    ),
    ...naming(
      datasets.flatMap(({ plan, name, rows }) => (rows === 0 && sheets.has(plan.id) ? `"${name}"` : [])),
      () => 'No page has rows in these datasets, which stay empty',
    ),
    ...naming(
      columnsWhere(true, (filled) => filled === 0),
      () => 'No page fills these columns, which stay empty',
      Infinity,
    ),
    ...naming(
      columnsWhere(false, Boolean),
      () => 'These columns are new since the patterns file was made, and come last',
    ),
    ...doubtsAboutViewsLeftOut(patterns.viewsLeftOut),
  ];
}
