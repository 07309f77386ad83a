/** Follows the text that a page's tables did not read, to see whether it is shown, hidden or in no column at all. */

import { groupBy, maxBy, sum } from '../base/collections.ts';
import { allGrids, filledCells, isCommented, isGrid, isLine, ownCells, type Cell, type Line } from '../grid/grid.ts';
import type { Field, TableMatch } from '../grid/read/field.ts';
import { unreadRemarks, unreadRows } from '../grid/read/unread-rows.ts';
import { clipped } from '../messages/clipped.ts';
import type { LeftOut } from '../model/left-out.ts';
import { ownName, type Aside, type Pattern } from '../model/model.ts';
import type { Interpretation } from './interpret-page.ts';
import type { PageMatch } from './match-tables.ts';

/** Enough to find a passage on its page. */
const QUOTE_LENGTH = 60;
/** The other reasons to hide a column say that it is no data, and need no warning. */
const IN_DOUBT = new Set<Aside | undefined>(['rare', 'remote']);

/** A value of the page's text. */
interface Keeper {
  pattern: Pattern;
  field: Field;
}

interface Passage {
  texts: string[];
  keeper: Keeper | undefined;
}

/** The cells of each row that is in a table of data and gave no value. */
function rowsLeft({ tables, unmatched, setAside }: PageMatch): (readonly Cell[])[] {
  const partlyRead = [...tables].flatMap(([grid, { pattern, fields }]) =>
    pattern.aside ? [] : [...unreadRows(grid, pattern, fields), ...unreadRemarks(grid, pattern, fields)],
  );
  const unlabelled = [...setAside].flatMap(([grid, { reason }]) => (reason === 'saved' ? grid : []));
  const unread = [...unmatched, ...unlabelled].filter((grid) => !isCommented(grid));
  return [...partlyRead, ...unread.flatMap(({ rows }) => rows.map(ownCells))];
}

function keepersByNode(matches: readonly TableMatch[]): Map<number, Keeper> {
  const keepers = new Map<number, Keeper>();
  for (const { pattern, fields } of matches) {
    for (const field of fields) {
      const [keeper, { value = [], label = [] } = {}] = [{ pattern, field }, field.nodes];
      for (const node of [...value, ...label]) if (!keepers.has(node) || !field.aside) keepers.set(node, keeper);
    }
  }
  return keepers;
}

function passagesOfRows(match: PageMatch, knowsOwnText: boolean): Passage[] {
  const rows = rowsLeft(match);
  if (rows.length === 0) return [];
  const matches = [...match.tables.values()];
  const keepers = keepersByNode(matches);
  // A table with no labels may be the value of a label in the table around it.
  const nested = matches.flatMap(({ fields }) => fields.flatMap(({ content }) => allGrids(content.filter(isGrid))));
  const inValues = new Set(nested.flatMap((grid) => (match.tables.has(grid) ? [] : filledCells(grid.rows))));
  const keeperOf = ({ from, to }: Line): Keeper | undefined => {
    for (let node = from; node < to; node++) if (keepers.has(node)) return keepers.get(node);
    return undefined;
  };
  return rows.flatMap((cells) => {
    const lines = cells.flatMap((cell) => (inValues.has(cell) ? [] : cell.content.filter(isLine)));
    const written = lines.filter(({ image, clickable }) => !image && !clickable);
    return [...groupBy(written, keeperOf)].flatMap(([keeper, same]) => {
      const doubtful = keeper ? IN_DOUBT.has(keeper.field.aside) : !knowsOwnText;
      return doubtful ? { texts: same.map(({ text }) => text), keeper } : [];
    });
  });
}

/** Values outside the tables that fit no column, on a page that lacks one of its usual values or shows none at all. */
function passagesOfText({ tables }: PageMatch): Passage[] {
  const matches = [...tables.values()];
  const showsNothing = matches.every(({ pattern, fields }) => pattern.aside || fields.every(({ aside }) => aside));
  return matches.flatMap(({ pattern, fields }) =>
    fields.flatMap((field) => {
      const texts = showsNothing && IN_DOUBT.has(field.aside) ? [field.cell.text] : field.strays;
      return texts?.flatMap((text) => (text ? { texts: text.split('\n'), keeper: { pattern, field } } : [])) ?? [];
    }),
  );
}

function columnOf({ pattern, field }: Keeper, { sightings }: Interpretation): LeftOut['column'] {
  const labels = [...(sightings.get(pattern)?.labels.values() ?? [])];
  const label = labels.find(({ header, path }) => header === field.header && path.join() === field.labels.join());
  return label && { id: label.column, name: ownName(label) };
}

/** `knowsOwnText` says that siblings have shown the template's own text, so that a text which is in no value is that. */
export function findLeftOut(match: PageMatch, interpretation: Interpretation, knowsOwnText: boolean): LeftOut[] {
  const passages = [...passagesOfRows(match, knowsOwnText), ...passagesOfText(match)];
  const placed = passages.map(({ texts, keeper }) => ({ texts, column: keeper && columnOf(keeper, interpretation) }));
  return [...groupBy(placed, ({ column }) => column?.id).values()].map((same) => {
    // A row's text may be a stray of the page's text too.
    const texts = new Set(same.flatMap((passage) => passage.texts));
    const longest = maxBy(same, (passage) => sum(passage.texts, ({ length }) => length));
    return {
      column: same[0]?.column,
      characters: sum([...texts], ({ length }) => length),
      quote: clipped(longest?.texts.join(' | ') ?? '', QUOTE_LENGTH),
    };
  });
}
