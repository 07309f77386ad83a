/** Check: all the reasons to doubt a project's data, the worst first. */

import type { Results } from '../dataset/results.ts';
import { plural } from '../messages/plural.ts';
import type { Skipped } from '../project/captures.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { falseColumns } from './false-columns.ts';
import { finding, FINDING_KINDS, type Finding } from './finding.ts';
import { outdatedEdits, thinPages, unreadPages } from './ill-fitting.ts';
import { sampleOf, type Sample } from './sample.ts';
import { unlikeValues } from './unlike-values.ts';
import { unshownText } from './unshown-text.ts';

interface Known {
  results: Results;
  skipped: readonly Skipped[];
  /** The summaries of the adjustments that are pending. */
  pending: readonly string[];
  /** The warnings of an export that have no finding of their own. */
  doubts: readonly string[];
}

function waitingForReview({ results: { waiting }, pending }: Known): Finding[] {
  const title =
    waiting > 0
      ? `${plural(waiting, 'value')} ${waiting > 1 ? 'wait' : 'waits'} for review, and ${waiting > 1 ? 'are' : 'is'} left out`
      : `${plural(pending.length, 'adjustment')} to review`;
  const remedy = { label: 'Go to Review', command: 'look', input: { at: 'review' } } as const;
  return pending.length > 0
    ? [
        finding(
          { kind: 'waiting', title, count: waiting, evidence: pending.map((text) => ({ text })), remedy },
          pending,
        ),
      ]
    : [];
}

export async function checkProject(workbook: Workbook, known: Known): Promise<Finding[]> {
  const { results, skipped, doubts } = known;
  const samples: Sample[] = [];
  // A long form stands in for its table, and the other reshaped datasets only repeat cells.
  for (const { plan } of workbook.datasets)
    if ((plan.reshaping?.as ?? 'long') === 'long') samples.push(await sampleOf(workbook.sheet(plan.id)));
  const findings = [
    ...outdatedEdits(results),
    ...waitingForReview(known),
    ...unreadPages(results.pages, skipped),
    ...unshownText(samples, results.pages),
    ...doubts.map((doubt) =>
      finding({ kind: 'doubt', title: doubt.replace(/\.$/, ''), count: 0, evidence: [], remedy: null }, [doubt]),
    ),
  ];
  for (const sample of samples.filter(({ dataset }) => !dataset.hidden && !dataset.minorBecause))
    findings.push(...thinPages(sample, results.pages), ...falseColumns(sample), ...(await unlikeValues(sample)));
  return findings.sort((a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) || b.count - a.count);
}
