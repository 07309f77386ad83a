/** Provisional rows from the first few pages of a long import, while its other files are still being collected. */

import { shareModels, type Pool } from '../pool/pool.ts';
import type { StoredHtml } from '../pool/task-inputs.ts';
import { applyChanges } from '../model/changes.ts';
import type { Model } from '../model/model.ts';
import { glimpses } from './page-runner.ts';
import type { Progress } from '../project/progress.ts';

/** Nothing that is learned here is kept. */
export async function firstLook(pool: Pool, htmls: StoredHtml[], known: Model): Promise<Progress['rows']> {
  const surveyed = await Promise.all(htmls.map((html) => pool.run('survey', html)));
  const pages = surveyed.flatMap((packed) => ('failure' in packed ? [] : packed));
  const round = { population: pages.length, patient: false };
  const models = shareModels({ frozen: known, baseline: [] });
  const { changes } = await pool.run('learn', { pages, models, round, reopened: [] });
  const outcomes = await pool.run('read', {
    pages: pages.map((packed) => ({ source: packed, keep: false })),
    models: shareModels({ frozen: applyChanges(known, changes), baseline: [] }),
  });
  return glimpses(outcomes);
}
