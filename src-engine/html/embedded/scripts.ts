/** Finds the JSON in a page's scripts. It is parsed, and never run. */

import { copyOf } from '../../base/remember.ts';
import { attribute, rawText, type Element } from '../parse-html.ts';
import { parseJson } from './statement.ts';

/** JSON that has yet to be parsed: most is the framework's own, and is never asked for. */
export interface ScriptData {
  /** The script's id, or the variable that it fills. */
  name: string;
  json: string;
  /** The XPath of its script. */
  path: string;
}

/** `name = {"…`, `name = [{"…` and `name = JSON.parse("…`. */
const ASSIGNED = /=\s*(?:(?=\{\s*"|\[\s*\{\s*")|JSON\.parse\(\s*(?=["']))/g;
const VARIABLE = /([A-Za-z_$][\w$]*)(?:["']\])?\s*$/;
const LONGEST_NAME = 80;
const BRACKET = /"[^"\\]*(?:\\[^][^"\\]*)*"|[[\]{}]/g;
const QUOTED = /"([^"\\]*(?:\\[^][^"\\]*)*)"|'([^'\\]*(?:\\[^][^'\\]*)*)'/y;

/** Where the object or array that opens at `from` ends. */
function endOfValue(code: string, from: number): number {
  BRACKET.lastIndex = from;
  for (let depth = 0, found; (found = BRACKET.exec(code));) {
    if (found[0].length > 1) continue;
    depth += found[0] === '{' || found[0] === '[' ? 1 : -1;
    if (depth === 0) return BRACKET.lastIndex;
  }
  return code.length;
}

/** The text of the string literal at `from`, and where that ends. */
function stringAt(code: string, from: number): [text: string, end: number] {
  QUOTED.lastIndex = from;
  const found = QUOTED.exec(code);
  if (!found) return ['', code.length];
  const asJson = (written: string): string =>
    written === '"' ? '\\"' : written === "\\'" ? "'" : written.replace('\\x', '\\u00');
  const text = parseJson(`"${(found[1] ?? found[2] ?? '').replace(/\\[^]|"/g, asJson)}"`);
  return [typeof text === 'string' ? text : '', from + found[0].length];
}

function* assignments(code: string): Generator<Omit<ScriptData, 'path'>> {
  for (let from = 0; ;) {
    ASSIGNED.lastIndex = from;
    const found = ASSIGNED.exec(code);
    if (!found) return;
    const start = ASSIGNED.lastIndex;
    const name = VARIABLE.exec(code.slice(Math.max(from, found.index - LONGEST_NAME), found.index))?.[1];
    let json: string;
    if (found[0].includes('(')) [json, from] = stringAt(code, start);
    else json = code.slice(start, (from = endOfValue(code, start)));
    if (name && json) yield { name, json };
  }
}

export function findScriptData(scripts: readonly Element[], pathOf: (element: Element) => string): ScriptData[] {
  return scripts.flatMap((script) => {
    const [type, code] = [attribute(script, 'type') ?? '', rawText(script)];
    const name = attribute(script, 'id') ?? 'data';
    const found = /[/+-]json\b/i.test(type) ? [{ name, json: code }] : [...assignments(code)];
    return found.map((one) => ({ name: copyOf(one.name), json: copyOf(one.json), path: pathOf(script) }));
  });
}
