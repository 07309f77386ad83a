/** The properties that sibling pages state in scripts and attributes, with what can be seen of each. */

import { groupBy, share, unique } from '../../../base/collections.ts';
import type { Statement } from '../../../html/embedded/statement.ts';
import type { Aside } from '../../../roles/asides.ts';
import { TECHNICAL_NAME } from '../../../roles/words.ts';
import { isCopy, type ShownValues } from '../shown-values.ts';
import { isConstant, itemIn, keyOf, listsIn, type Sampled } from '../statements.ts';

export interface Property {
  key: string;
  labels: string[];
  statements: Sampled[];
  /** How many pages state it. */
  pages: number;
  /** The key of the list that it is in. */
  list: string | undefined;
  constant: boolean;
  /** Most pages state it, and most of those in a way of their own. A site's settings differ only now and then. */
  telling: boolean;
  /** The pages show it too. */
  copy: boolean;
  aside?: Aside | undefined;
}

/** A hash, a token, or a time in milliseconds. */
const TECHNICAL_VALUE = /^(?:(?=\S*\d\D+\d)(?=\S*[a-z])[\w+/=:.-]{20,}|1\d{12}|data:\S+)$/;
const ADDRESS = /^(?:https?:)?\/\S*$/;

export function propertiesOf(all: readonly Sampled[], shown: readonly ShownValues[], among: number): Property[] {
  const lists = new Set(listsIn(all));
  return [...groupBy(all, ({ labels }) => keyOf(labels))].map(([key, statements]) => {
    const [first] = statements as [Sampled];
    const [item, constant] = [itemIn(first, lists), isConstant(statements)];
    const pages = unique(statements.map(({ page }) => page)).length;
    const list = item && keyOf(first.labels, item.depth);
    const telling = 2 * pages >= among && 2 * unique(statements.map(({ text }) => text)).length > pages;
    return {
      telling,
      key,
      labels: first.labels,
      statements,
      pages,
      list,
      constant,
      copy: !constant && isCopy(statements, shown),
    };
  });
}

const mostly = ({ statements }: Property, passes: (one: Statement) => boolean): boolean =>
  share(statements, passes) > 0.5;

export const isAddress = (property: Property): boolean => mostly(property, ({ text }) => ADDRESS.test(text));

/** By its values, and by its labels from a depth on. */
export function isTechnical(property: Property, depth = property.labels.length - 1): boolean {
  const isToken = ({ text }: Statement): boolean =>
    TECHNICAL_VALUE.test(text) && !ADDRESS.test(text) && !/^\d{4}-\d\d-/.test(text);
  return property.labels.slice(depth).some((label) => TECHNICAL_NAME.test(label)) || mostly(property, isToken);
}

export const isWorded = (property: Property): boolean =>
  mostly(property, ({ text }) => /\p{L}{3}|\p{Lo}/u.test(text) && !/^(true|false)$/.test(text)) && !isAddress(property);
