/** The state of each page, in words. */

import { sum } from '../base/collections.ts';
import type { PageState, PageSummary, Results } from '../dataset/results.ts';
import { plural } from '../messages/plural.ts';
import type { LeftOut } from '../model/left-out.ts';
import type { StoredPage } from './stored-pages.ts';
import type { Scan } from './scan.ts';

const leftOutOf = ({ leftOut }: StoredPage): LeftOut[] | undefined =>
  leftOut === null ? undefined : (JSON.parse(leftOut) as LeftOut[]);

function describe({ column, characters, quote }: LeftOut): string {
  const where = column ? `went to "${column.name}"` : 'were left out';
  return `${plural(characters, 'character')} with no label ${where}, such as "${quote}"`;
}

function stateOf(page: StoredPage, values: number, waiting: number, dropped: number): [PageState, reason: string] {
  const { failure, remark, unmatched, unreadRows } = page;
  if (failure !== null) return ['failed', failure];
  if (waiting > 0) return ['waiting', `${plural(waiting, 'value')} waiting for review`];
  const unread = [
    dropped > 0 && `${plural(dropped, 'value')} left out by a rejection`,
    unmatched > 0 && `${plural(unmatched, 'table')} fit no pattern`,
    ...(leftOutOf(page)?.map(describe) ?? [unreadRows > 0 && `${plural(unreadRows, 'row')} had no label`]),
    remark,
    page.undecodable > 0 && 'some of its characters did not decode',
  ]
    .filter(Boolean)
    .join(', and ');
  if (values > 0) return ['read', unread];
  const reason =
    page.kind === null ? 'it has no labelled values, and no siblings to be compared with' : 'its values are empty';
  return ['nothing found', unread || reason];
}

export function summarisePages(scan: Scan): Pick<Results, 'pages' | 'waiting'> {
  const { values: shown, waiting, dropped } = scan.counts;
  const pages = scan.pages.map((page, at): PageSummary => {
    const { name, url, subject, capturedAt, remark } = page;
    const values = shown[at] ?? 0;
    const [state, reason] = stateOf(page, values, waiting[at] ?? 0, dropped[at] ?? 0);
    const leftOut = leftOutOf(page);
    const partial = leftOut ? leftOut.length > 0 : page.unmatched + page.unreadRows > 0;
    return {
      name,
      url,
      subject,
      state,
      reason,
      partial,
      leftOut,
      undecodable: page.undecodable > 0,
      remark,
      values,
      capturedAt,
    };
  });
  return { pages, waiting: sum(waiting, Number) };
}
