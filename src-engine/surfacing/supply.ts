/** A source of values for a box. */

import type { Outcome } from './harvester.ts';
import type { BoxType } from './box-types.ts';

export interface Supply {
  name: BoxType['name'] | 'keywords' | 'known values' | 'values from results';
  next: () => string | undefined;
  /** It is told what came of the value that it gave last. */
  note: (value: string, outcome: Outcome, overflows: boolean) => void;
}
