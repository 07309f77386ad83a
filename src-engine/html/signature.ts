/** The signature of an element: what its tag and attributes say of its place in a template. */

import { crc32 } from 'node:zlib';
import { remembering } from '../base/remember.ts';
import { BLOCK, BOLD, CLICKABLE, HEADING, STRUCK, TEXT, type Signature } from './flat-tree.ts';
import { withoutDigits } from './fold-text.ts';
import { iconOf } from './inline-marks.ts';
import type { Element } from './parse-html.ts';
import { BOLD_CLASS } from './style/conventions.ts';
import * as tags from './tags.ts';

/** An id with this many digits is a record's or a build's, and not the template's. */
const OF_A_RECORD = /\d\D*\d\D*\d/;
/** Pages from before style sheets tell their elements apart by looks alone. */
const LOOKS = new Set(['style', 'size', 'color', 'bgcolor']);
const LOOKS_LENGTH = 60;
const GRID_COLUMNS = /\bgrid-cols-(\d+)|grid-template-columns:\s*repeat\((\d+)/;

/** As the key of an object, a name is one string wherever it stands, and is compared by its address. */
const tagNamed = (tag: string): string => Object.keys({ [tag]: true })[0] as string;

const signed = (sign: string, names: string): string[] => (names.match(/\S+/g) ?? []).sort().map((name) => sign + name);

const hashOfFirst = (tokens: readonly string[], signs: string): number =>
  crc32(tokens.find((token) => signs.includes(token.charAt(0))) ?? '') | 0;

function flagsOf(tag: string, classes: string): number {
  let flags = tags.headingLevel(tag) > 0 ? HEADING | BOLD : 0;
  if (tag === 'th' || tags.BOLD.has(tag) || classes.split(/\s+/).some((name) => BOLD_CLASS.test(name))) flags |= BOLD;
  if (tag === 'button') flags |= CLICKABLE;
  if (tags.STRUCK.has(tag)) flags |= STRUCK;
  return tags.TABLE_PARTS.has(tag) || tags.isBlock(tag, {}) ? flags | BLOCK : flags;
}

/** `written` has the parts that `signatureOfElement` gathers, with a zero character between them. */
export const signatureFor = remembering((written): Signature => {
  const [tag = '', classes = '', id = '', looks = '', colour = '', property = '', role = '', icon = '', style = ''] =
    written.split('\0');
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
  const [, byClass, byStyle] = GRID_COLUMNS.exec(`${classes} ${style}`) ?? [];
  return {
    name,
    tag: tagNamed(tag),
    tokens,
    hash: crc32(name) | 0,
    tagHash: crc32(tag) | 0,
    classHash: hashOfFirst(tokens, '.#'),
    looksHash: hashOfFirst(tokens, '~'),
    classes,
    role,
    dress: classes || colour,
    columns: Number(byClass ?? byStyle ?? 0),
    flags: flagsOf(tag, classes),
    written,
  };
});

export const DOCUMENT_SIGNATURE = signatureFor('#document');
export const TEXT_SIGNATURE = signatureFor(TEXT);

/** Most elements have a class and nothing else, and are looked up without joining any texts. */
const withClasses = remembering((tag) => remembering((classes) => signatureFor(`${tag}\0${classes}`), { most: 2000 }), {
  most: 200,
});

export function signatureOfElement(element: Element): Signature {
  const { tagName, attrs } = element;
  let property = '',
    role = '',
    id = '',
    looks = '',
    colour = '',
    gridStyle = '';
  let classes: string | undefined;
  for (const { name, value } of attrs) {
    if (name === 'class') classes = value;
    else if (name === 'id') id = OF_A_RECORD.test(value) ? '' : value;
    else if (name === 'itemprop') property = value;
    else if (name === 'role') role = value;
    else if (LOOKS.has(name)) {
      looks += `${value};`;
      if (name === 'bgcolor') colour = value;
      else if (value.includes('grid-')) gridStyle = value;
    }
  }
  if (classes !== undefined) colour = '';
  if (classes || id) looks = '';
  classes ??= '';
  const icon = iconOf(element) ?? '';
  if (!(id || looks || colour || property || role || icon || gridStyle)) return withClasses(tagName)(classes);
  return signatureFor(
    `${tagName}\0${classes}\0${id}\0${looks}\0${colour}\0${property}\0${role}\0${icon}\0${gridStyle}`,
  );
}
