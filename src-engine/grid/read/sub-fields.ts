/** `Label: value` lines inside a cell, as fields under the cell's own label. */

import { foldText, labelText } from '../../html/fold-text.ts';
import { isLine, type Content, type Grid, type Line } from '../grid.ts';
import { hasAnyColon, splitLines, type LabelledLine } from '../cell-looks.ts';
import type { Pattern } from '../../model/model.ts';
import type { Field } from './field.ts';
import { setOf } from '../../base/known-sets.ts';

export type SubLabelRules = Pick<Pattern, 'subLabels' | 'openEnded'>;

/** With nothing else to vouch for it, a label is this short. Longer openings are sentences. */
const UNKNOWN_LABEL_WORDS = 5;
/** A cell is split when this share of its labelled lines are vouched for. Otherwise it is a list, and stays whole. */
const LEAST_VOUCHED = 1 / 3;

const SHORT_LINE = 80;

type Split = Pick<LabelledLine, 'label' | 'value'> & { own: boolean };

/** The labelled lines of a field. A colon alone does not make a sub-field: titles and prose have colons too. */
function labelledLines(field: Field, rules: SubLabelRules): Map<Line, Split> | undefined {
  const lines = field.content.filter(isLine);
  const splits = splitLines(lines).flatMap((split, at) => {
    const line = lines[at] as Line;
    const known = split !== undefined && setOf(rules.subLabels).has(foldText(split.label));
    // A colon inside a link is that of a title.
    return split && (known || !(line.clickable || line.linkedColon)) ? { line, ...split, known } : [];
  });
  if (splits.length === 0) return undefined;
  const parent = field.labels.at(-1);
  // In `City: 18 Highway: 29`, the first label is not that of all the rest.
  if (
    parent !== undefined &&
    lines.length === 1 &&
    /\S \p{Lu}[\p{L} .]{1,15}: \S/u.test(splits[0]?.value ?? '') &&
    (lines[0]?.text.length ?? 0) < SHORT_LINE
  )
    return undefined;
  const closed = parent === undefined || !setOf(rules.openEnded).has(foldText(parent));
  const vouched = splits.filter(({ known, marked }) => known || (marked && closed));
  // With no label of its own, a cell must be made of such lines, and not be a whole page that happens to have one.
  const opensCell = splits[0]?.line === lines[0] && lines.length <= 4 * splits.length;
  const whole =
    parent === undefined
      ? !opensCell && splits.length < lines.length / 2
      : vouched.length < LEAST_VOUCHED * splits.length;
  if (whole) return undefined;
  const likely = splits.filter(
    (split) => vouched.includes(split) || split.label.split(' ').length <= UNKNOWN_LABEL_WORDS,
  );
  return new Map(likely.map(({ line, label, value, known }) => [line, { label, value, own: closed || known }]));
}

/** Whether a plain line goes on with the sub-field above it, and not with the cell's own text as a series does. */
function continuesSubField(part: Line | Grid, above: Line, own: Content, labelled: boolean): boolean {
  if (!isLine(part) || (part.style.startsWith('.') && part.style !== above.endStyle)) return false;
  if (!labelled) return part.style === above.style || part.style === above.endStyle;
  const [lead] = own;
  return lead === undefined || !isLine(lead) || lead.style !== part.style;
}

/** The field, with what is left of its own, and then its sub-fields. Text under no label at all is dropped. */
export function splitSubFields(field: Field, rules: SubLabelRules): Field[] {
  const splittable = (field.role === 'field' || field.role === 'sub-field') && field.content.some(hasAnyColon);
  const labelled = splittable ? labelledLines(field, rules) : undefined;
  if (!labelled) return field.labels.length > 0 ? [field] : [];

  const { cell, labelCells, header, record } = field;
  const own: Content = [];
  const subFields: Field[] = [];
  let current: { field: Field; line: Line } | undefined;
  let group: string[] = [];
  for (const part of field.content) {
    const split = isLine(part) ? labelled.get(part) : undefined;
    if (!split?.own || !isLine(part)) {
      if (split) current = undefined;
      const continues =
        current &&
        (current.field.content.length === 0 || continuesSubField(part, current.line, own, field.labels.length > 0));
      (current && continues ? current.field.content : own).push(part);
      if (!continues && field.labels.length === 0) current = undefined;
      continue;
    }
    // A label with nothing after it but more labels is their group, if the cell has other such groups.
    if (current?.field.content.length === 0 && [...labelled.values()].filter(({ value }) => value === '').length > 1) {
      group = current.field.labels.slice(-1);
    }
    const labels = [...field.labels, ...(split.value === '' ? [] : group), labelText(split.label)];
    const content = split.value === '' ? [] : [{ ...part, text: split.value }];
    const role = labels.length > 1 ? 'sub-field' : 'field';
    current = {
      field: { labels, role, content, cell, labelCells, header, record, unnamed: false },
      line: part,
    };
    subFields.push(current.field);
  }
  return field.labels.length > 0 ? [{ ...field, content: own }, ...subFields] : subFields;
}
