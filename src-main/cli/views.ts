/** The results of commands as lines of text. */

import type { CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { alignColumns } from './terminal.ts';

type Imported = CommandResult<'add'>['imported'];
type Delivery = CommandResult<'export'>;

const LISTED = 20;
const [PREVIEW_CELL_WIDTH, CHANGE_CELL_WIDTH] = [28, 40];

export function listed(lines: readonly string[], where = ''): string[] {
  const more = lines.length - LISTED;
  return [...lines.slice(0, LISTED), ...(more > 0 ? [`and ${more.toLocaleString('en-US')} more${where}`] : [])].map(
    (line) => `  ${line}`,
  );
}

const table = (rows: readonly (readonly (string | number)[])[]): string[] =>
  alignColumns(rows.map((row) => row.map(String))).lines;
const when = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
export const datasetLine = ({ name, rows, columns }: Delivery['datasets'][number]): string =>
  `${name}: ${plural(rows, 'row')}, ${plural(columns.length, 'column')}`;

export function matchLines(matchedBy: readonly string[]): string[] {
  return matchedBy.length > 0 ? [`Pages that came again were matched by ${matchedBy.join(', then ')}.`] : [];
}

export function importNotes({
  added,
  changed,
  unchanged,
  replaced,
  skipped,
  undecodable,
  restarts,
  resumed,
  older,
  spoilt,
  cut,
  matchedBy,
}: Imported): string[] {
  const again = changed + unchanged + spoilt.length;
  const unused = spoilt.length > 0 ? `, ${spoilt.length} not used` : '';
  const parts = again > 0 ? `: ${added} new, ${changed} changed, ${unchanged} unchanged${unused}` : '';
  const lines = [`Read ${plural(added + again, 'page')}${parts}.`, ...matchLines(matchedBy)];
  if (older > 0) lines.push(`The results leave out ${plural(older, 'older capture')} of these pages.`);
  if (resumed > 0) lines.push(`Went on from an interrupted import, which had read ${plural(resumed, 'page')}.`);
  if (restarts > 0) lines.push('A thread stopped in the middle of its work, which was done again.');
  if (replaced.length > 0) {
    lines.push(
      `${plural(replaced.length, 'file')} took the place of another with the same URL:`,
      ...listed(replaced.map(({ earlier, later }) => `${later} replaces ${earlier}`)),
    );
  }
  if (skipped.length > 0) {
    lines.push(
      `Skipped ${plural(skipped.length, 'file')}:`,
      ...listed(
        skipped.map(({ file, reason }) => `${file}: ${reason}.`),
        '; xlsx and SQLite exports list them all',
      ),
    );
  }
  if (spoilt.length > 0) {
    lines.push(
      `Warning: the earlier capture stays in the results for ${plural(spoilt.length, 'page')}:`,
      ...listed(spoilt.map(({ file, reason }) => `${file}: ${reason}.`)),
    );
  }
  if (cut.length > 0)
    lines.push(
      `Warning: ${plural(cut.length, 'page')} came cut short. The value at the cut is left out:`,
      ...listed(cut),
    );
  if (undecodable.length > 0) {
    const advice = 'Some characters are lost. Name the right encoding with --encoding, such as --encoding windows-1252';
    lines.push(`Warning: ${plural(undecodable.length, 'page')} did not decode. ${advice}:`, ...listed(undecodable));
  }
  return lines;
}

export function warningLines(warnings: readonly string[]): string[] {
  return listed(
    warnings.map((warning) => `Warning: ${warning}`),
    ' warnings',
  ).map((line) => line.trimStart());
}

export function hostLines(hosts: CommandResult<'add'>['hosts']): string[] {
  const lines = hosts.map(({ host, pages }) => `${host}: ${plural(pages, 'page')}`);
  return hosts.length > 0
    ? [`The pages come from ${hosts.length} hosts. "tisp split" makes a project for each:`, ...listed(lines)]
    : [];
}

export function splitLines({ projects, left }: CommandResult<'split'>): string[] {
  return [
    ...projects.map(({ project, pages }) => `Made ${project}: ${plural(pages, 'page')}`),
    ...(left > 0 ? [`In none of them: ${plural(left, 'page')} with no address, or the only one of a host.`] : []),
  ];
}

function doubtfulLines(doubtful: Delivery['doubtful']): string[] {
  const columns = doubtful.filter(({ column }) => column !== undefined).length;
  const counts = [
    [columns, 'column'],
    [doubtful.length - columns, 'dataset'],
  ] as const;
  const what = counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : [])).join(' and ');
  return what ? [`Hidden as doubtful: ${what}. A workbook's Summary says why; --include-doubtful includes them.`] : [];
}

export function deliveryNotes({ files, datasets, warnings, waiting, doubtful, minor, converted }: Delivery): string[] {
  const misses =
    converted.misses > 0 ? `; ${plural(converted.misses, 'value')} did not convert, as a workbook's Summary lists` : '';
  return [
    ...(files.length > 0
      ? [
          `Wrote ${files.slice(0, LISTED).join(', ')}${files.length > LISTED ? ' and more' : ''}`,
          ...listed(datasets.map(datasetLine)),
        ]
      : []),
    ...warningLines(warnings),
    ...(converted.columns > 0
      ? [
          `Put a number or a date beside ${plural(converted.columns, 'column')} of text${misses}. --plain leaves them out.`,
        ]
      : []),
    ...doubtfulLines(doubtful),
    ...(minor.length > 0 ? ['Left out as minor; --dataset NAME or --all-datasets writes them:', ...listed(minor)] : []),
    ...(waiting > 0
      ? [`Left out: ${plural(waiting, 'value')} waiting for review. See "tisp adjustments", or add --include-pending.`]
      : []),
  ];
}

export function previewLines({ datasets }: Delivery, width: number): string[] {
  return datasets.flatMap((dataset) => {
    if (!dataset.preview) return [];
    const { columns, preview } = dataset;
    const rows = [columns.map(({ name }) => name), ...preview.map((row) => row.map((value) => String(value ?? '')))];
    const { lines, shown } = alignColumns(rows, PREVIEW_CELL_WIDTH, width - 2);
    const rest = columns.slice(shown).map(({ name }) => name);
    const more =
      rest.length > 0 ? [`More columns: ${rest.slice(0, LISTED).join(', ')}${rest.length > LISTED ? ', …' : ''}`] : [];
    const notes = columns.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []));
    return [datasetLine(dataset), ...[...lines, ...more].map((line) => `  ${line}`), ...listed(notes), ''];
  });
}

export function standingLine({ version, pending }: { version: number; pending: number }): string {
  return `Pattern version ${version}. ${pending > 0 ? `${plural(pending, 'adjustment')} to review: see "tisp adjustments".` : 'Nothing to review.'}`;
}

export function statusLines(status: CommandResult<'status'>): string[] {
  if (status.version === 0) return ['No pages yet. Add some with "tisp add".'];
  const latest = status.snapshots.at(-1);
  const problems = [
    ...status.attention.map(({ page, reason }) => `${page}: ${reason}`),
    ...status.skipped.map(({ file, reason }) => `${file}: skipped, ${reason}`),
  ];
  return [
    latest
      ? `${plural(status.pages, 'page')} in ${plural(status.snapshots.length, 'snapshot')}, the latest of ${when(latest.at)}.`
      : 'No pages.',
    standingLine(status) + (status.automatic ? ' Adjustments other than renames approve themselves.' : ''),
    ...(status.waiting > 0 ? [`${plural(status.waiting, 'value')} waiting for review.`] : []),
    ...(status.datasets.length > 0
      ? ['Datasets:', ...listed(status.datasets.map(datasetLine), '; --json lists them all')]
      : []),
    ...(problems.length > 0 ? ['Pages to look at:', ...listed(problems, '; --json lists them all')] : []),
  ];
}

export function adjustmentLines(adjustments: CommandResult<'adjustments'>): string[] {
  if (adjustments.length === 0) return ['No adjustments.'];
  const rows = adjustments.map(({ id, status, pages, example, summary }) => [
    id,
    status,
    pages,
    example ?? '',
    summary,
  ]);
  return table([['ID', 'Status', 'Pages', 'Example', 'Adjustment'], ...rows]);
}

export function changeLines(changes: CommandResult<'changes'>['changes']): string[] {
  const rows = changes.map((one) => {
    const where = [one.row === null ? null : `${one.dataset} › ${one.row}`, one.column].filter(Boolean).join(' › ');
    return [one.change, one.subject || one.page, where, one.old ?? '', one.new ?? ''];
  });
  return rows.length > 0
    ? alignColumns([['Change', 'Subject', 'Column', 'Old', 'New'], ...rows], CHANGE_CELL_WIDTH).lines
    : [];
}

export function changeNotes({ from, to, counts, matchedBy, warnings }: CommandResult<'changes'>): string[] {
  const parts = Object.entries(counts).flatMap(([change, count]) =>
    count > 0 ? `${count.toLocaleString('en-US')} ${change}` : [],
  );
  return [
    `From snapshot ${from} to ${to}: ${parts.join(', ') || 'no changes'}.`,
    ...matchLines(matchedBy),
    ...warningLines(warnings),
  ];
}

export function decisionLines(decided: CommandResult<'approve'>): string[] {
  return [
    ...(decided.changed.length > 0 ? adjustmentLines(decided.changed) : ['No adjustment changed.']),
    standingLine(decided),
  ];
}

export function historyLines(versions: CommandResult<'history'>): string[] {
  if (versions.length === 0) return ['No versions yet.'];
  return table([
    ['Version', 'When', 'Summary'],
    ...versions.map(({ version, at, summary }) => [version, when(at), summary]),
  ]);
}

export function patternLines({ version, thresholds, patterns, setAside }: CommandResult<'patterns'>): string[] {
  const blocks = patterns.flatMap(
    ({ name, pageKind, template, pages, paths, notation, evidence, text, hiddenBecause }) => {
      const { source, siblingMatch, templateMatch } = evidence;
      const learned =
        source === 'person'
          ? 'corrected by a person'
          : source === 'siblings'
            ? `siblings match ${siblingMatch}%, the template ${templateMatch}%`
            : `read from its ${source === 'guess' ? 'text' : 'markup'} alone`;
      const how = text ? 'Read from outside the tables' : `Template ${template}; ${learned}`;
      const details = [
        how,
        ...(hiddenBecause ? [`Hidden: ${hiddenBecause}`] : []),
        ...paths.map((path) => `At ${path}`),
        ...notation.split('\n'),
      ];
      return ['', `${name} (${plural(pages, 'page')} of "${pageKind}")`, ...details.map((line) => `  ${line}`)];
    },
  );
  const aside = setAside.map(({ sample, pages, reason }) => `  "${sample}" (${plural(pages, 'page')}): ${reason}`);
  const { exact, sibling, template } = thresholds;
  return [
    `Version ${version}: ${plural(patterns.length, 'pattern')}. Thresholds: exact match ${exact}%, sibling ${sibling}%, template ${template}%.`,
    ...blocks,
    ...(aside.length > 0 ? ['', 'Tables set aside:', ...aside] : []),
  ];
}
