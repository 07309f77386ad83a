/** What SQLite makes of a query, on tables that have no rows. */

import { NameRegister } from '../../dataset/names.ts';
import { systemCode } from '../../messages/errors.ts';
import { RESULT, resultColumns } from '../../pool/query-task.ts';
import { Database, quoteName } from '../../project/database.ts';
import type { Query } from './read-query.ts';
import type { Era, Table } from './scope.ts';
import { is, tokensOf } from './tokens.ts';

export interface Compiled {
  /** Its bytecode, which has the places of tables and columns and not their names (sqlite.org/opcode.html). */
  program: string;
  columns: string[];
}

/** Their fourth operand changes nothing: the width of a table, the address of a virtual one, a remark. */
const IDLE_P4 = ['OpenRead', 'VOpen', 'Explain'];

type Instruction = Record<'opcode' | 'p1' | 'p2' | 'p3' | 'p4' | 'p5', string | number | null>;

/** As a dataset calls them. */
export function shownNames(columns: readonly string[]): string[] {
  const register = new NameRegister();
  return columns.map((name) => register.claim(name.replace(/`([^`]*)`/g, '"$1"') || 'Value'));
}

function spelt({ opcode, p1, p2, p3, p4, p5 }: Instruction): string {
  return JSON.stringify([opcode, p1, p2, p3, IDLE_P4.includes(String(opcode)) ? null : p4, p5]);
}

/** This build of SQLite lacks the functions of regular expressions. Others stand in, with a comment that keeps the name. */
function withStandIns(sql: string): string {
  const tokens = tokensOf(sql);
  const isCall = (at: number): boolean =>
    is(tokens[at], 'regexp') || (is(tokens[at], 'regexp_extract') && is(tokens[at + 1], '('));
  return tokens.reduceRight((text, { start, end }, at) => {
    const name = text.slice(start, end);
    return isCall(at)
      ? `${text.slice(0, start)}${name.includes('_') ? 'printf' : 'glob'}/*${name}*/${text.slice(end)}`
      : text;
  }, sql);
}

/** Nothing, if SQLite refuses the query. */
export async function compile(query: Query, tables: readonly Table[], era: Era): Promise<Compiled | undefined> {
  const sql = withStandIns(query.sql);
  const db = await Database.open('', 'create');
  try {
    for (const table of tables) {
      const columns = table.fields.flatMap((field) => field[era] ?? []);
      await db.exec(`CREATE TABLE ${quoteName(table[era] ?? '')} (${columns.map(quoteName).join()})`);
    }
    const program = (await db.all<Instruction>(`EXPLAIN ${sql}`)).map(spelt).join();
    await db.run(`CREATE VIEW ${RESULT} AS ${sql}`);
    return {
      program,
      columns: shownNames((await resultColumns(db)).map((name) => name.replace(/(?:printf|glob)\/\*(\w+)\*\//g, '$1'))),
    };
  } catch (error) {
    if (systemCode(error) === 'SQLITE_ERROR') return undefined;
    throw error;
  } finally {
    await db.close();
  }
}
