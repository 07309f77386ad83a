/** What a value has beside its own text, as sub-fields: the part that is struck out, and its exact form. */

import { unique } from '../../base/collections.ts';
import { textType } from '../../values/text-type.ts';
import { isLine, type Content, type Line } from '../grid.ts';
import type { Field } from './field.ts';

const [STRUCK_OUT, IN_FULL] = ['struck out', 'in full'];

const isStruck = (part: Content[number]): boolean => isLine(part) && part.struck;
const isProse = (part: Content[number]): boolean => isLine(part) && textType(part.text) === 'prose';
const hasAnnex = ({ content, role }: Field): boolean =>
  role !== 'title' && content.some((part) => isLine(part) && (part.struck || part.full !== undefined));

function annex(field: Field, name: string, content: Line[]): Field[] {
  const labels = [...field.labels, name];
  const own = { labels, role: 'sub-field', content, annex: true, subject: false, foremost: false } as const;
  return content.length > 0 ? [{ ...field, ...own }] : [];
}

/** A value that is struck out as a whole stays, since there is no other that it could be taken for. So do words in prose. */
function split(field: Field): Field[] {
  const struck =
    field.content.every(isStruck) || field.content.some(isProse) ? [] : field.content.filter(isLine).filter(isStruck);
  const content = struck.length > 0 ? field.content.filter((part) => !isStruck(part)) : field.content;
  const lines = content.filter(isLine);
  const full = unique(lines.flatMap((line) => line.full ?? [])).map((text) => ({
    ...(lines[0] as Line),
    text,
    links: [],
  }));
  return [{ ...field, content }, ...annex(field, STRUCK_OUT, struck), ...annex(field, IN_FULL, full)];
}

export function withAnnexes(fields: readonly Field[]): readonly Field[] {
  return fields.some(hasAnnex) ? fields.flatMap((field) => (hasAnnex(field) ? split(field) : field)) : fields;
}
