/** Labels that come round again, as `Owner, Share, Owner, Share` or `Owner 1, Share 1, Owner 2` do. Each round is a record. */

import { addIfNew, getOrInsert } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import { foldText } from '../../html/fold-text.ts';
import { PAIR_ROWS } from '../../model/model.ts';
import type { Field, LocalRecord } from './field.ts';

const COUNTER = /(?<=\p{L}{2}) ?(?:(?<= )[Nn]o\. ?|[#(]|(?<= ))[1-9]\d?\)?(?= \p{L}|$)|^[1-9]\d?[.)] (?=\p{L})/u;

const uncounted = (label: string): string => label.replace(COUNTER, '');

/** Equal for a label in all its rounds. */
export const roundKey = ({ labels }: Field): string => labels.map((label) => foldText(uncounted(label))).join('\n');

export const isCounted = ({ labels }: Field): boolean => labels.some((label) => COUNTER.test(label));

/** Only the labels with the `keys` come round. A line that varies, just above a round, is its title. */
export function intoRounds(fields: readonly Field[], keys: string[]): Field[] {
  const inRound = (field: Field | undefined): boolean =>
    field !== undefined && !field.record && field.role !== 'title' && setOf(keys).has(roundKey(field));
  const [name] = fields.find(inRound)?.labels.map(uncounted) ?? [];
  let record: LocalRecord | undefined;
  let taken = new Set<string>();
  return fields.map((field, at) => {
    const heads = field.role === 'title' && field.labels.length === 0 && inRound(fields[at + 1]);
    if (!heads && !inRound(field)) return field;
    if (!record || heads || !addIfNew(taken, roundKey(field))) {
      record = { block: 'round', name, section: '', total: false, repeats: true };
      taken = new Set([roundKey(field)]);
    }
    return heads
      ? { ...field, labels: ['Title'], unnamed: true, record }
      : { ...field, labels: field.labels.map(uncounted), record };
  });
}

/** All labels come round. A title, or a label that the record has already, opens the next record. */
export function intoCycles(fields: readonly Field[]): Field[] {
  const labelsOf = new Map<LocalRecord, Set<string>>();
  let record: LocalRecord | undefined;
  return fields.map((field) => {
    if (field.record || field.header !== PAIR_ROWS) return field;
    const key = field.labels.map(foldText).join('\n');
    if (!record || field.role === 'title' || labelsOf.get(record)?.has(key)) {
      record = { block: 'cycle', section: '', total: false, repeats: true };
    }
    getOrInsert(labelsOf, record, () => new Set()).add(key);
    return { ...field, record };
  });
}
