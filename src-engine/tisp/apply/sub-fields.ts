/** `Label: value` lines inside a cell, as fields under the cell's own label. */

import { foldText, labelText } from '../../page/fold-text.ts';
import { isLine, type Content, type Line } from '../../page/page.ts';
import { splitLine, type LabelledLine } from '../cell-looks.ts';
import type { Pattern } from '../model.ts';
import type { Field } from './field.ts';
import { setOf } from './known-sets.ts';

export type SubLabelRules = Pick<Pattern, 'subLabels' | 'subLabelStyles'>;

/** With nothing else to vouch for it, a label is this short. Longer openings are sentences. */
const UNKNOWN_LABEL_WORDS = 4;

/** The lines of a field that are sub-fields. A colon alone does not make one: titles and prose have colons too. */
function labelledLines(field: Field, rules: SubLabelRules): Map<Line, LabelledLine> {
  const lines = field.content.filter(isLine);
  const splits = lines.flatMap((line) => {
    const split = splitLine(line);
    return split ? [[line, split] as const] : [];
  });
  const vouched = ([line, { label, marked }]: (typeof splits)[number]): boolean =>
    marked || setOf(rules.subLabels).has(foldText(label)) || setOf(rules.subLabelStyles).has(line.style);
  const short = ([, { label }]: (typeof splits)[number]): boolean => label.split(' ').length <= UNKNOWN_LABEL_WORDS;
  const opensCell = field.labels.length === 0 && splits[0]?.[0] === lines[0];
  const inCompany = opensCell || splits.some(vouched);
  return new Map(splits.filter((split) => vouched(split) || (inCompany && short(split))));
}

/** The field, with what is left of its own, and then its sub-fields. Text under no label at all is dropped. */
export function splitSubFields(field: Field, rules: SubLabelRules): Field[] {
  const splittable = field.role === 'field' || field.role === 'sub-field';
  const labelled =
    splittable && /[:：]/.test(field.cell.text + (field.content.length > 1 ? ':' : ''))
      ? labelledLines(field, rules)
      : undefined;
  if (!labelled?.size) return field.labels.length > 0 ? [field] : [];

  const own: Content = [];
  const subFields: Field[] = [];
  let styleAbove = '';
  for (const part of field.content) {
    const split = isLine(part) ? labelled.get(part) : undefined;
    const current = subFields.at(-1);
    if (split && isLine(part)) {
      const content = split.value === '' ? [] : [{ ...part, text: split.value }];
      const role = field.labels.length > 0 ? 'sub-field' : 'field';
      subFields.push({ ...field, labels: [...field.labels, labelText(split.label)], role, content, unnamed: false });
      styleAbove = part.style;
      continue;
    }
    // A plain line goes on with the cell's own text if it had some, as a series does after a remark.
    const lead = own[0];
    const resumes =
      lead !== undefined && (!isLine(lead) || !isLine(part) || lead.style === part.style || part.style !== styleAbove);
    const continues = current !== undefined && (current.content.length === 0 || !resumes);
    (continues ? current.content : own).push(part);
  }
  return field.labels.length > 0 ? [{ ...field, content: own }, ...subFields] : subFields;
}
