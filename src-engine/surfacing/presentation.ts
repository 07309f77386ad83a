/** Menus that change how results are shown, such as their order or their number on a page, and not which there are. */

import type { Input } from '../forms/form.ts';
import type { Harvester, Outcome } from './harvester.ts';
import { signatureOf } from './result-reader.ts';

/** `whole` is a submission that showed all that it has. No option of such a menu changes those records. */
export async function onlyPresents(
  harvester: Harvester,
  whole: Outcome,
  input: Input,
  index: number,
): Promise<boolean> {
  const options = input.options.filter(({ values }) => values[0] !== input.rest.values[0]);
  for (const option of new Set([0, options.length >> 1, options.length - 1].flatMap((at) => options[at] ?? []))) {
    const { ids, unread } = await harvester.submit(new Map([...whole.binding, [index, option]]));
    const within = ids.length > 0 && ids.every((id) => whole.ids.includes(id));
    const cutShort = within && (unread || ids.length === Number(option.values[0]));
    if (!cutShort && signatureOf(ids) !== signatureOf(whole.ids)) return false;
  }
  return true;
}
