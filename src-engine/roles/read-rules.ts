/** Reads a page by the rules of its template: first its records, then its labels, and last the slots that are left. */

import { mapOf } from '../base/known-sets.ts';
import { CLICKABLE, has, HIDDEN, type FlatTree } from '../html/flat-tree.ts';
import { scopeOf } from '../template/scope.ts';
import { loadTemplate } from '../template/stored-template.ts';
import type { Scope } from '../template/template.ts';
import { valueType } from '../values/value-type.ts';
import type { Aside } from './asides.ts';
import { furnitureAround } from '../html/furniture.ts';
import { headingText } from './groups.ts';
import { isHeaderLike, otherHeader, type Header } from './list-header.ts';
import { markOwn } from './mark-own.ts';
import { piecesOf, type Piece } from './pieces.ts';
import { settingsOf } from './prospects.ts';
import { findRecords, placesOf } from './repeats.ts';
import { takeRecords } from './study.ts';
import { align, childToward, joinTexts, textsUnder, type Aligned, type Text } from './texts.ts';
import type { ColumnRule, ListRule, PageRules, PickRules, Wrapper } from './wrapper.ts';

export interface Found extends Pick<ColumnRule, 'subject' | 'below' | 'foremost' | 'aside'> {
  labels: string[];
  subField: boolean;
  text: string;
  texts: Text[];
  labelTexts: Text[];
  /** Its first node, or that of its label. */
  at: number;
  /** Of `OTHER_TEXT`: the values that the template had no column for, while one of its usual columns stayed empty. */
  strays?: string[];
}

export interface Read {
  values: Found[];
}

export interface ReadRecord extends Read {
  list: ListRule;
  at: number;
  section: string;
}

/** The hidden column of all the text that has no other. */
export const OTHER_TEXT = 'Other text';

interface Index {
  byKey: Map<string, ColumnRule>;
  bySetting: Map<string, ColumnRule>;
}

const indexes = new WeakMap<Wrapper, Index>();

function indexOf(wrapper: Wrapper): Index {
  const by = (name: 'keys' | 'settings'): Map<string, ColumnRule> =>
    new Map(wrapper.columns.flatMap((column) => column[name].map((key) => [key, column])));
  const index = indexes.get(wrapper) ?? { byKey: by('keys'), bySetting: by('settings') };
  indexes.set(wrapper, index);
  return index;
}

export function alignWith(scope: Scope, { template, own }: Wrapper): Aligned {
  const aligned = align(scope, loadTemplate(template));
  markOwn(aligned, own);
  return aligned;
}

/** The column of each piece. One in markup that the sample lacked fills an empty column that it alone is like. */
function columnsOf(scope: Aligned, pieces: readonly Piece[], wrapper: Wrapper): Map<Piece, ColumnRule> {
  const { byKey, bySetting } = indexOf(wrapper);
  const [columns, filled] = [new Map<Piece, ColumnRule>(), new Set<ColumnRule>()];
  for (const piece of pieces) {
    const column = byKey.get(piece.key);
    if (!column || (filled.has(column) && !piece.label)) continue;
    columns.set(piece, column);
    filled.add(column);
  }
  const strangers = pieces.filter((piece) => !piece.label && !columns.has(piece));
  const likes = strangers.map((piece) =>
    settingsOf(scope, piece)
      .map((setting) => bySetting.get(setting))
      .find(Boolean),
  );
  likes.forEach((column, at) => {
    if (column && !filled.has(column) && likes.indexOf(column) === likes.lastIndexOf(column))
      columns.set(strangers[at] as Piece, column);
  });
  return columns;
}

function found(labels: string[], texts: Text[], more: Partial<Found> = {}): Found {
  return { labels, subField: false, text: joinTexts(texts), texts, labelTexts: [], at: texts[0]?.node ?? 0, ...more };
}

function isInSight({ tree }: Aligned, { at }: Piece): boolean {
  return !has(tree, at, HIDDEN | CLICKABLE) && furnitureAround(tree, at) === undefined;
}

/** It stands where every page of the sample said the same. */
function usedToBeOwn({ fit }: Aligned, { units: [unit], texts: [first] }: Piece, { own }: Wrapper): boolean {
  const wasFixed = unit !== undefined && fit.nodes.get(unit.owner)?.fixed !== undefined;
  return wasFixed || own.inSlots.some((mark) => mark.startsWith(`${first?.slot} `));
}

export function readScope(scope: Aligned, wrapper: Wrapper): Read {
  const pieces = piecesOf(scope, wrapper.cuts);
  const columns = columnsOf(scope, pieces, wrapper);
  const [values, others, names]: [Found[], Piece[], Set<string>] = [[], [], new Set()];
  for (const piece of pieces) {
    const [column, { label, texts, text, at }] = [columns.get(piece), piece];
    const { subject, below = !column || undefined, foremost } = column ?? {};
    const aside: Aside | undefined = column ? column.aside : mapOf(wrapper.asideDresses).get(label?.dress ?? '');
    const rest = { text, at, subject, below, foremost, aside };
    const type = label || column ? undefined : valueType(text);
    const newcomer = type && `Unlabelled ${type.toLowerCase()}`;
    if (label)
      values.push(
        found(piece.labels, texts, {
          ...rest,
          subField: piece.subField,
          labelTexts: scope.texts.slice(label.from, label.to),
        }),
      );
    else if (column) values.push(found([column.name ?? ''], texts, rest));
    else if (newcomer && !names.has(newcomer) && isInSight(scope, piece) && usedToBeOwn(scope, piece, wrapper)) {
      names.add(newcomer);
      values.push(found([newcomer], texts, rest));
    } else others.push(piece);
  }
  if (others.length === 0) return { values };
  const [text, texts] = [others.map((piece) => piece.text).join('\n'), others.flatMap((piece) => piece.texts)];
  const filled = new Set(columns.values());
  const lacksOne = wrapper.columns.some(
    (column) => column.name && column.usual && !column.aside && !filled.has(column),
  );
  // A page's links lead elsewhere, but those of a record are often its values.
  const isStray = (piece: Piece): boolean =>
    scope.node > 0
      ? !has(scope.tree, piece.at, HIDDEN) && piece.texts.some(({ own }) => !own)
      : isInSight(scope, piece);
  const strays = lacksOne ? others.filter(isStray).map((piece) => piece.text) : [];
  values.push(found([OTHER_TEXT], texts, { text, aside: 'rare', below: true, at: Infinity, strays }));
  return { values };
}

/** A cell that gave no value under the name that this page has above it is read whole, under that name. */
function underHeader(scope: Aligned, values: readonly Found[], header: Header): Found[] {
  if (scope.children.length !== header.length) return [...values];
  return scope.children.flatMap((cell, place) => {
    const [name, texts] = [header[place] ?? '', textsUnder(scope, cell)];
    const own = values.filter((value) => childToward(scope.tree, scope.node, value.texts[0]?.node ?? 0) === cell);
    if (name === '' || own.some(({ labels }) => labels.at(-1) === name)) return own;
    return texts.length > 0 ? found([name], texts) : [];
  });
}

export function readPage(tree: FlatTree, { wrapper, lists }: PageRules): Read & { records: ReadRecord[] } {
  const page = alignWith(scopeOf(tree), wrapper);
  const places = lists.length > 0 ? placesOf(page) : new Map<string, never>();
  const records = lists.flatMap((list) => {
    const usual = list.header;
    const scopes = findRecords(page, places, list).filter(
      ({ children }) => !usual || !isHeaderLike(page, children, usual),
    );
    const header = usual && otherHeader({ page, records: scopes }, usual);
    const headings = takeRecords({ page, records: scopes }, list.groups);
    let carried: Found[] = [];
    return scopes.map((scope, number): ReadRecord => {
      const [section, subsection] = headings[number] ?? [];
      const record = alignWith(scope, list.wrapper);
      const read = readScope(record, list.wrapper).values;
      const values = header ? underHeader(record, read, header) : read;
      const under = subsection ? [found(['Subsection'], subsection, { text: headingText(subsection) })] : [];
      const own = values.filter(({ labels }) => labels[0] === list.carried);
      if (own.length > 0) carried = own;
      const above = own.length > 0 ? [] : carried;
      return {
        list,
        at: scope.children[0] ?? 0,
        section: headingText(section),
        values: [...under, ...above, ...values],
      };
    });
  });
  return { ...readScope(page, wrapper), records };
}

export function readPick(tree: FlatTree, { wrapper }: PickRules): Found[] {
  const page = alignWith(scopeOf(tree), wrapper);
  const [first] = columnsOf(page, piecesOf(page, wrapper.cuts), wrapper);
  return first ? [found([first[1].name ?? ''], first[0].texts, { text: first[0].text })] : [];
}
