import { listAdjustments, type AdjustmentView } from '../project/adjustment-list.ts';
import type { ProjectContext } from './command.ts';

export interface Decided {
  version: number;
  /** What the log says of it. Empty if nothing changed. */
  summary: string;
  /** Those whose status changed. */
  changed: AdjustmentView[];
  pending: number;
}

/** Makes a decision, and says what came of it. */
export async function deciding({ db, history }: ProjectContext, act: () => Promise<unknown>): Promise<Decided> {
  const [version, before] = [history.version, history.adjustments.map(({ status }) => status)];
  await act();
  const views = await listAdjustments(db, history);
  return {
    version: history.version,
    summary: history.versions[version]?.summary ?? '',
    changed: views.filter(({ id, status }) => status !== before[id - 1]),
    pending: views.filter(({ status }) => status === 'pending').length,
  };
}
