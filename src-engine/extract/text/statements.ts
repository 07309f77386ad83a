/** A page's statements as fields, and the rules for those in JSON-LD. */

import { groupBy, unique } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Field } from '../../grid/read/field.ts';
import type { Item, Statement } from '../../html/embedded/statement.ts';
import { PAIR_ROWS } from '../../model/model.ts';
import type { StatementRules } from '../../roles/wrapper.ts';
import { isCopy, type ShownValues } from './shown-values.ts';
import { plainField } from './text-fields.ts';

/** A statement with the number of its page in a sample. */
export type Sampled = Statement & { page: number };

export const keyOf = (labels: readonly string[], depth = labels.length): string => labels.slice(0, depth).join('\n');

/** The keys of the lists that have several items. */
export function listsIn(statements: readonly Statement[]): string[] {
  return unique(
    statements.flatMap(({ labels, items }) =>
      items.flatMap(({ depth, number }) => (number > 0 ? keyOf(labels, depth) : [])),
    ),
  );
}

/** The outermost of these lists that a statement is in. */
export function itemIn({ labels, items }: Statement, lists: ReadonlySet<string>): Item | undefined {
  return items.findLast((item) => item.depth === items.find(({ depth }) => lists.has(keyOf(labels, depth)))?.depth);
}

export function sampled(pages: readonly Statement[][]): Sampled[] {
  return pages.flatMap((statements, page) => statements.map((statement) => ({ ...statement, page })));
}

/** Whether all the pages that make some statements, and they are several, say the same. */
export function isConstant(statements: readonly Sampled[]): boolean {
  const said = [...groupBy(statements, ({ page }) => page).values()].map((some) =>
    some.map(({ text }) => text).join('\n'),
  );
  return said.length > 1 && unique(said).length === 1;
}

/** A statement that only repeats what its page shows is kept hidden. */
export function learnStatementRules(pages: readonly Statement[][], shown: readonly ShownValues[]): StatementRules {
  const all = sampled(pages);
  const ignored = [...groupBy(all, ({ labels }) => labels[0] ?? '')].flatMap(([type, same]) =>
    isConstant(same) ? type : [],
  );
  const lists = listsIn(all);
  const isListed = (one: Statement): boolean => itemIn(one, setOf(lists)) !== undefined;
  const copies = [...groupBy(all, ({ labels }) => keyOf(labels))].filter(([, same]) => isCopy(same, shown));
  const copied = new Set(copies.flatMap(([, same]) => same));
  // The rows of a list that says something new need their other columns too.
  const telling = new Set(listsIn(all.filter((one) => !copied.has(one))));
  const isNeeded = (one: Statement): boolean => isListed(one) && itemIn(one, telling) !== undefined;
  return {
    source: 'json-ld',
    ignored,
    lists,
    copies: copies.flatMap(([key, same]) => (same.some(isNeeded) ? [] : key)),
  };
}

/** `outer` of a field's labels name what it is about, and `main` is the key of the list that its page is there for. */
export type Placing = (key: string) => Pick<Field, 'aside'> & { outer: number };

export function fieldsOf(
  statements: readonly Statement[],
  known: readonly string[],
  place: Placing,
  main?: string,
): Field[] {
  // A list that no sibling had is one from its second item on.
  const lists = new Set([...known, ...listsIn(statements)]);
  const recordOf = (one: Statement): string => {
    const item = itemIn(one, lists);
    if (!item) return '';
    const numbers = one.items.slice(0, one.items.indexOf(item) + 1).map(({ number }) => number);
    return [keyOf(one.labels, item.depth), ...numbers].join('\n');
  };
  return [...groupBy(statements, recordOf).values()].flatMap((same) => {
    const [first] = same as [Statement];
    const depth = itemIn(first, lists)?.depth ?? 0;
    const [block, name] = [keyOf(first.labels, depth), first.labels[depth - 1]];
    const record =
      depth > 0 ? { block, name, section: '', total: false, repeats: true, main: block === main } : undefined;
    return [...groupBy(same, ({ labels }) => keyOf(labels))].map(([key, values]): Field => {
      const [{ labels: all, path }, { aside, outer }] = [values[0] as Statement, place(key)];
      const labels = all.slice(Math.min(all.length - 1, record ? depth : outer - 1));
      const field = plainField(labels, values.map(({ text }) => text).join('\n'), path);
      const role = labels.length > (record ? 1 : 2) ? 'sub-field' : 'field';
      return { ...field, role, record, header: record ? 0 : PAIR_ROWS, below: true, aside };
    });
  });
}

export function readStatements(statements: readonly Statement[], { ignored, lists, copies }: StatementRules): Field[] {
  const own = statements.filter(({ labels }) => !setOf(ignored).has(labels[0] ?? ''));
  const place: Placing = (key) => ({ aside: setOf(copies).has(key) ? 'copy' : undefined, outer: 1 });
  const all = [...lists, ...listsIn(own)];
  return [...groupBy(own, ({ path }) => path).values()].flatMap((ofScript) => fieldsOf(ofScript, all, place));
}
