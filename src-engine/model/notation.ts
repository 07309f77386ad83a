/** A pattern in the paper's notation (Figures 6, 8 and 9). */

import { groupBy } from '../base/collections.ts';
import { labelsOnRight, ownName, PAGE_SET, PAIR_ROWS, type Label, type Layout, type Pattern } from './model.ts';

const nameOf = ({ path }: Label): string => path.join('.');

const optionally = (label: Label, text: string): string =>
  label.optional && label.role !== 'row-label' ? `(${text})?` : text;

function labelCell(label: Label): string {
  return optionally(label, `<td>${nameOf(label)}`);
}

function valueCell(label: Label): string {
  return optionally(label, label.role === 'row-label' ? '<td>L' : `<td>V[${nameOf(label)}]`);
}

function recordRows(labels: readonly Label[]): string[] {
  return [`<tr>${labels.map(labelCell).join(' ')}`, `(<tr>${labels.map(valueCell).join(' ')})+`];
}

function pairRow(label: Label, layout: Layout | undefined): string {
  const value = `<td>V[${nameOf(label)}]`;
  if (label.role === 'title') return optionally(label, `<tr>${value}`);
  const onRight = Object.values(layout?.shapes ?? {}).some(labelsOnRight);
  const cells = [`<td>${ownName(label, '.')}`, layout?.wide ? `(${value})+` : value];
  return optionally(label, `<tr>${(onRight ? cells.reverse() : cells).join(' ')}`);
}

/** The paper has none for text. Each label has a line, and a value that has no label stands alone. */
function textNotation({ labels, text }: Pattern): string {
  const wrappers =
    text && 'wrapper' in text
      ? [text.wrapper, ...('lists' in text ? text.lists.map(({ wrapper }) => wrapper) : [])]
      : [];
  const unlabelled = new Set(wrappers.flatMap(({ columns }) => columns.map(({ name }) => name)));
  return [...groupBy(labels, ({ set }) => set)]
    .flatMap(([set, own]) => {
      const lines = own.map((label) => {
        const value = `V[${nameOf(label)}]`;
        return optionally(label, unlabelled.has(nameOf(label)) ? value : `${ownName(label, '.')} ${value}`);
      });
      return set === PAGE_SET ? lines : ['(', ...lines, ')+'];
    })
    .join('\n');
}

/** `V[Status]` stands for the paper's V with a subscript. Pairs that share a row on the page each get a line. */
export function patternNotation(pattern: Pattern): string {
  if (pattern.text) return textNotation(pattern);
  const outer = pattern.labels[0]?.outer.join('\n');
  const labels = pattern.labels.filter((label) => label.outer.join('\n') === outer);
  const byHeader = groupBy(labels, ({ header }) => header);
  const lines = labels.flatMap((label) => {
    if (label.header === PAIR_ROWS) return pairRow(label, pattern.layouts[0]);
    const block = byHeader.get(label.header) ?? [];
    return block[0] === label ? recordRows(block) : [];
  });
  return ['<table>', ...(pattern.cycles ? ['(', ...lines, ')+'] : lines)].join('\n');
}

/** The templates that a pattern combines: `1`, `2 + 1` for one above another, `2 | 2` for side by side. */
export function templatesOf({ layouts, labels }: Pattern): string {
  let offset = 0;
  const sides = layouts.map(({ headers, shapes, alternates }) => {
    const pairs = Math.max(
      1,
      ...Object.values(shapes).map((roles) => roles.match(/L+[-U]*V|V[-U]*L-*$/g)?.length ?? 1),
    );
    const hasPairs = Object.keys(shapes).length > 0 || alternates || headers.length === 0;
    const blocks = [
      ...groupBy(
        labels.filter(({ role }) => role !== 'title'),
        ({ header }) => header,
      ).keys(),
    ].flatMap((header) => {
      if (header === PAIR_ROWS) return hasPairs ? new Array<string>(pairs).fill('2').join(' | ') : [];
      const rule = header >= offset ? headers[header - offset] : undefined;
      return rule ? (rule.stubs > 0 ? '3' : '1') : [];
    });
    offset += headers.length;
    return blocks.join(' + ');
  });
  return sides.join(' | ');
}
