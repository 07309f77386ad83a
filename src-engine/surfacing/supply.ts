/** A source of values for a box. */

import type { Outcome } from './harvester.ts';
import type { ValueType } from './value-types.ts';

export interface Supply {
  name: ValueType['name'] | 'keywords' | 'known values' | 'values from results';
  next: () => string | undefined;
  /** It is told what came of the value that it gave last. */
  note: (value: string, outcome: Outcome, overflows: boolean) => void;
}
