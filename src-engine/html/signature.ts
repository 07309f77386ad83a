/** The signature of an element: what its tag and attributes say of its place in a template. */

import { crc32 } from 'node:zlib';
import { remembering } from '../base/remember.ts';
import { TEXT, type Signature } from './flat-tree.ts';
import { withoutDigits } from './fold-text.ts';
import { iconOf } from './inline-marks.ts';
import type { Element } from './parse-html.ts';

/** An id with this many digits is a record's or a build's, and not the template's. */
const OF_A_RECORD = /\d\D*\d\D*\d/;
/** Pages from before style sheets tell their elements apart by looks alone. */
const LOOKS = new Set(['style', 'size', 'color', 'bgcolor']);
const LOOKS_LENGTH = 60;

const signed = (sign: string, names: string): string[] => (names.match(/\S+/g) ?? []).sort().map((name) => sign + name);

/** `written` has the parts that `signatureOfElement` gathers, with a zero character between them. */
const signatureFor = remembering((written): Signature => {
  const [tag = '', property = '', role = '', classes = '', id = '', icon = '', looks = ''] = written.split('\0');
  const look = looks.replace(/(?:display|width|background[-a-z]*)\s*:[^;]*;?|[\s/]/gi, '').slice(0, LOOKS_LENGTH);
  const tokens = [
    ...signed('@', property),
    ...signed(':', role),
    ...signed('.', withoutDigits(classes)),
    ...signed('#', withoutDigits(id)),
    ...signed('%', icon),
    ...signed('~', look),
  ];
  const name = tag + tokens.join('');
  return { name, tag, tokens, hash: crc32(name) | 0 };
});

export const DOCUMENT_SIGNATURE = signatureFor('#document');
export const TEXT_SIGNATURE = signatureFor(TEXT);

export function signatureOfElement(element: Element): Signature {
  let [property, role, classes, id, looks] = ['', '', '', '', ''];
  for (const { name, value } of element.attrs) {
    if (name === 'class') classes = value;
    else if (name === 'id') id = OF_A_RECORD.test(value) ? '' : value;
    else if (name === 'itemprop') property = value;
    else if (name === 'role') role = value;
    else if (LOOKS.has(name)) looks += `${value};`;
  }
  const icon = iconOf(element) ?? '';
  return signatureFor([element.tagName, property, role, classes, id, icon, classes || id ? '' : looks].join('\0'));
}
