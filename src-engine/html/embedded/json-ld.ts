/** The statements that a page makes in JSON-LD. */

import { groupBy } from '../../base/collections.ts';
import { inWords, isThing, listOf, OF_THE_SITE, parseJson, plainText } from './statement.ts';
import type { Item, Statement, Thing } from './statement.ts';

const DEEPEST = 6;

function typeOf(thing: Thing): string {
  const [type] = listOf(thing['@type']);
  return typeof type === 'string' ? (type.split(/[/:#]/).at(-1) ?? '') : '';
}

function* statementsOf(thing: Thing, labels: string[], items: Item[]): Generator<Omit<Statement, 'path'>> {
  for (const [property, value] of Object.entries(thing)) {
    if (property.startsWith('@') || labels.length > DEEPEST) continue;
    const [own, values] = [[...labels, inWords(property)], listOf(value)];
    const text = values
      .map((one) => plainText(isThing(one) ? one['@value'] : one))
      .filter(Boolean)
      .join('\n');
    if (text) yield { labels: own, text, items };
    const things = values.filter(isThing).filter((one) => !OF_THE_SITE.test(typeOf(one)));
    // A list within an item of a list has no dataset of its own: its values come one after another.
    for (const [number, one] of things.entries())
      yield* statementsOf(one, own, items.length > 0 ? items : [{ depth: own.length, number }]);
  }
}

/** Nothing for a script that is not JSON. */
export function readJsonLd(json: string, path: string): Statement[] | undefined {
  const parsed = parseJson(json);
  if (parsed === undefined) return json.trim() === '' ? [] : undefined;
  const things = listOf(parsed)
    .flatMap((top) => (isThing(top) && '@graph' in top ? [top, ...listOf(top['@graph'])] : [top]))
    .filter(isThing)
    .filter((thing) => !OF_THE_SITE.test(typeOf(thing)));
  return [...groupBy(things, typeOf)].flatMap(([type, same]) =>
    same.flatMap((thing, number) => {
      const items = same.length > 1 ? [{ depth: 1, number }] : [];
      return [...statementsOf(thing, [inWords(type || 'Thing')], items)].map((statement) => ({ ...statement, path }));
    }),
  );
}
