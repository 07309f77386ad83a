/** The statements that a page makes in JSON-LD, as fields. */

import { groupBy, unique } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Field } from '../../grid/read/field.ts';
import type { Statement } from '../../html/json-ld.ts';
import { PAIR_ROWS } from '../../model/model.ts';
import { squeeze } from '../../roles/column-features.ts';
import type { StatementRules } from '../../roles/wrapper.ts';
import { plainField } from './text-fields.ts';

/** `known` are the values that each page shows. A statement that only repeats one of those is kept hidden. */
export function learnStatementRules(
  pages: readonly Statement[][],
  known: readonly ReadonlyMap<string, string>[],
): StatementRules {
  const all = pages.flatMap((statements, page) => statements.map((statement) => ({ ...statement, page })));
  const byType = groupBy(all, ({ labels }) => labels[0] ?? '');
  const ignored = [...byType].flatMap(([type, same]) => {
    const said = [...groupBy(same, ({ page }) => page).values()].map((some) => some.map(({ text }) => text).join('\n'));
    return said.length > 1 && unique(said).length === 1 ? type : [];
  });
  const lists = unique(
    all.flatMap(({ labels, item }) => (item && item.number > 0 ? labels.slice(0, item.depth).join('\n') : [])),
  );
  const shown = unique(known.flatMap((values) => [...values.keys()]));
  const copies = [...groupBy(all, ({ labels }) => labels.join('\n'))].flatMap(([key, same]) =>
    shown.some((label) => same.every(({ page, text }) => known[page]?.get(label) === squeeze(text))) ? key : [],
  );
  return { source: 'json-ld', ignored, lists, copies };
}

export function readStatements(statements: readonly Statement[], { ignored, lists, copies }: StatementRules): Field[] {
  const own = statements.filter(({ labels }) => !setOf(ignored).has(labels[0] ?? ''));
  const listOf = ({ labels, item }: Statement): string => (item ? labels.slice(0, item.depth).join('\n') : '');
  const records = groupBy(own, (one) => `${listOf(one)}\n${one.item?.number}\n${one.path}`);
  return [...records.values()].flatMap((same) => {
    const [first] = same as [Statement];
    const [block, depth] = [listOf(first), first.item?.depth ?? 1];
    // A list that no sibling had is one from its second item on.
    const repeats =
      setOf(lists).has(block) || own.some((other) => listOf(other) === block && (other.item?.number ?? 0) > 0);
    const name = first.labels[depth - 1];
    const record = repeats ? { block, name, section: '', total: false, repeats } : undefined;
    return [...groupBy(same, ({ labels }) => labels.join('\n'))].map(([key, values]): Field => {
      const labels = key.split('\n').slice(record ? depth : 0);
      const field = plainField(labels, values.map(({ text }) => text).join('\n'), first.path);
      const role = labels.length > (record ? 1 : 2) ? 'sub-field' : 'field';
      return {
        ...field,
        role,
        record,
        header: record ? 0 : PAIR_ROWS,
        below: true,
        aside: setOf(copies).has(key) ? 'copy' : undefined,
      };
    });
  });
}
