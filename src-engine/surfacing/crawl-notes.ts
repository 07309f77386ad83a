/** What a person should know of a crawl's result, in the same words for every host. */

import { plural } from '../messages/plural.ts';
import type { Repeats } from '../project/repeats.ts';
import type { CrawlReport } from './crawl.ts';

export interface CrawlNotes {
  /** How complete it is, or why it found nothing. */
  coverage: string;
  leftOut: string[];
  /** That some rows may be there twice. */
  doubt: string | null;
}

function coverageOf({ records, stated, cap }: CrawlReport): string {
  if (records === 0)
    return 'No submission gave a page with records. The site may want values that TISP did not try, or draw its results with scripts.';
  if (stated !== null && stated > records)
    return `The site says that one search has ${plural(stated, 'record')}, so some are missing.`;
  return cap === null
    ? 'Records that no submission listed are missing; compare the count with any that the site gives.'
    : `The site seems to show at most ${cap} records for a search, so some may be missing.`;
}

export function crawlNotes(report: CrawlReport & Partial<Repeats>): CrawlNotes {
  const { repeats, besides, doubles } = report;
  const leftOut = [
    repeats && `Left out: ${plural(repeats, 'row')} that earlier result pages have too.`,
    besides && `Left out: ${plural(besides, 'row')} in sidebars beside the results.`,
  ];
  const doubt = doubles
    ? `Kept: ${plural(doubles, 'row')} equal to one of an earlier result page, which may or may not be the same record. Check the Form columns before you count or add up.`
    : null;
  return { coverage: coverageOf(report), leftOut: leftOut.flatMap((note) => note || []), doubt };
}
