/** Reads a page's scripts and attributes by the rules that its siblings gave. */

import type { Field } from '../../../grid/read/field.ts';
import { readScriptData, scriptName } from '../../../html/embedded/script-statements.ts';
import type { Statement } from '../../../html/embedded/statement.ts';
import type { Aside } from '../../../roles/asides.ts';
import { TECHNICAL_NAME } from '../../../roles/words.ts';
import type { EmbeddedRules } from '../../../roles/wrapper.ts';
import type { Page } from '../../page.ts';
import { fieldsOf, keyOf, type Placing } from '../statements.ts';

export const isWithin = (key: string, outer: string): boolean => key.startsWith(`${outer}\n`);
export const depthOf = (key: string): number => key.split('\n').length;
export const ownerOf = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf('\n')));

export function statementsOf(page: Page, isWanted: (script: string) => boolean): Statement[] {
  return [...page.attributed, ...page.scriptData.filter((one) => isWanted(scriptName(one))).flatMap(readScriptData)];
}

interface Index {
  asides: Map<string, Aside | null>;
  /** The things that have a property which is shown. */
  open: Set<string>;
  /** The scripts that are worth parsing. */
  scripts: Set<string | undefined>;
}

const indexes = new WeakMap<EmbeddedRules, Index>();

function indexOf(rules: EmbeddedRules): Index {
  const index = {
    asides: new Map(rules.properties),
    open: new Set(rules.properties.flatMap(([key, aside]) => (aside ? [] : ownerOf(key)))),
    scripts: new Set(rules.properties.map(([key]) => key.split('\n')[0])),
  };
  indexes.set(rules, index);
  return index;
}

/** A property that the sample lacked is read if it stands beside one that is shown. */
export function readEmbedded(page: Page, rules: EmbeddedRules): Field[] {
  const { asides, open, scripts } = indexes.get(rules) ?? indexOf(rules);
  const isRead = (key: string): boolean => asides.has(key) || open.has(ownerOf(key));
  const statements = statementsOf(page, (name) => scripts.has(name)).filter(({ labels }) => isRead(keyOf(labels)));
  const place: Placing = (key) => {
    const outer = depthOf(rules.records.findLast((record) => isWithin(key, record)) ?? '');
    const isNewNoise = !asides.has(key) && TECHNICAL_NAME.test(key.slice(ownerOf(key).length));
    return { aside: isNewNoise ? 'technical' : (asides.get(key) ?? undefined), outer };
  };
  return fieldsOf(statements, rules.lists, place, rules.main);
}
