import type { z } from 'zod';
import { TispError } from './errors.ts';

/** Arguments as their schema gives them, or a usage error that names each one at fault. */
export function checkInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}.`);
  throw new TispError('usage', faults.join('\n'));
}
