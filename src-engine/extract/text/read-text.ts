/** Reads what a page says outside its tables into fields, so that all that follows serves both. */

import { unique } from '../../base/collections.ts';
import { isLine, type Content, type Grid } from '../../grid/grid.ts';
import type { Field, LocalRecord, TableMatch } from '../../grid/read/field.ts';
import { commonAncestor, has, inFullAt, linkOf, pathOf, STRUCK, textOf, type FlatTree } from '../../html/flat-tree.ts';
import { resolveLink } from '../../html/resolve-url.ts';
import { UNNAMED_LIST, type Pattern, type SubjectRule, type TextRules } from '../../model/model.ts';
import { squeeze } from '../../roles/column-features.ts';
import { readPage, readPick, type Found } from '../../roles/read-rules.ts';
import type { ListRule, PageRules } from '../../roles/wrapper.ts';
import { subjectOf } from '../kinds/subject.ts';
import type { Page } from '../page.ts';
import { readEmbedded } from './embedded/read-embedded.ts';
import { readStatements } from './statements.ts';
import { plainField, textGrid } from './text-fields.ts';
import { untabled, type Tables } from './untabled.ts';

/** A value's lines, with what the tree knows of its texts: which are struck out, and which have a more exact form. */
function withMarks(tree: FlatTree, nodes: readonly number[], content: Content): Content {
  const [line] = content;
  const struck = new Set(nodes.flatMap((node) => (has(tree, node, STRUCK) ? textOf(tree, node) : [])));
  const fulls = unique(nodes.flatMap((node) => inFullAt(tree, node) ?? []));
  if (!line || !isLine(line) || struck.size + fulls.length === 0) return content;
  const full = fulls.length > 0 ? fulls.join('\n') : undefined;
  const allStruck = squeeze([...struck].join(''));
  const isStruck = (text: string): boolean => struck.has(text) || squeeze(text) === allStruck;
  return line.text.split('\n').map((text) => ({ ...line, text, full, struck: struck.size > 0 && isStruck(text) }));
}

function fieldOf({ tree, base }: Page, found: Found): Field {
  const { labels, text, subField, subject, below, foremost, aside } = found;
  const [nodes, labelNodes] = [found.texts, found.labelTexts].map((texts) => texts.map(({ node }) => node)) as [
    number[],
    number[],
  ];
  const [first = labelNodes[0] ?? 0, last = first] = [nodes[0], nodes.at(-1)];
  const written = unique(nodes.flatMap((node) => linkOf(tree, node) ?? []));
  const links = written.flatMap((href) => resolveLink(href, base) ?? []);
  const field = plainField(
    labels,
    text,
    pathOf(tree, commonAncestor(tree, Math.min(first, last), Math.max(first, last))),
    links,
  );
  field.content = withMarks(tree, nodes, field.content);
  const role = subField ? 'sub-field' : subject && labelNodes.length === 0 ? 'title' : 'field';
  return Object.assign(field, {
    role,
    subject,
    below,
    foremost,
    aside,
    strays: found.strays,
    nodes: { value: nodes, label: labelNodes },
  } as const);
}

/** It hangs on the markup of the list alone, so that the list is the same when it is learned again. */
const blockOf = ({ places, opener }: ListRule): string => `${places[0]} ${opener.group}`;

function readTemplate(page: Page, tables: Tables, rules: PageRules, subjectRule: SubjectRule | null): Read {
  const { values, records } = readPage(untabled(page.tree, tables), rules);
  const placed = values.map((found): [number, Field] => [found.at, fieldOf(page, found)]);
  for (const { list, at, section, values: own } of records) {
    const { name, main, aside } = list;
    const record: LocalRecord = {
      block: blockOf(list),
      name: name || UNNAMED_LIST,
      section,
      total: false,
      repeats: true,
      main,
    };
    const header = rules.lists.indexOf(list);
    for (const found of own)
      placed.push([at, Object.assign(fieldOf(page, found), { header, record }, aside && { aside, strays: [] })]);
  }
  const subject = rules.titled ? subjectOf(page.names, subjectRule) : '';
  if (subject) placed.push([-1, { ...plainField(['Title'], subject, '/html/head/title[1]'), role: 'title' }]);
  return { fields: placed.sort(([a], [b]) => a - b).map(([, field]) => field) };
}

type Read = Omit<TableMatch, 'pattern'>;

function readText(page: Page, tables: Tables, rules: TextRules, subject: SubjectRule | null): Read {
  if (rules.source === 'template') return readTemplate(page, tables, rules, subject);
  if (rules.source === 'slot') return { fields: readPick(page.tree, rules).map((found) => fieldOf(page, found)) };
  if (rules.source === 'embedded') return { fields: readEmbedded(page, rules) };
  return { fields: rules.source === 'json-ld' ? readStatements(page.statements, rules) : [] };
}

/** Adds what each pattern of text finds to the tables that the page has. */
export function addTexts(
  page: Page,
  tables: Map<Grid, TableMatch>,
  patterns: readonly Pattern[],
  subject: SubjectRule | null,
): void {
  for (const pattern of patterns) {
    const read = pattern.text && readText(page, tables, pattern.text, subject);
    if (read && read.fields.length > 0) tables.set(textGrid(), { pattern, ...read });
  }
}
