/** The little of CSS that changes what a reader makes of an element's text, and the declarations that say it. */

import type { CssNode } from 'css-tree';
import parse from 'css-tree/parser';
import { remembering } from '../../base/remember.ts';

export interface Appearance {
  display?: string;
  invisible?: boolean;
  bold?: boolean;
  struck?: boolean;
  raised?: boolean;
  /** Its line breaks are kept. */
  preformatted?: boolean;
  /** Its font draws words as pictures. */
  iconFont?: boolean;
  /** As a flex box, it puts its children one under another. */
  stacks?: boolean;
  floats?: boolean;
  /** It is out of the flow of the text. */
  absolute?: boolean;
  /** The ways in which text is kept from the eye, and left for screen readers. The first four count only with `absolute`. */
  clipped?: boolean;
  narrow?: boolean;
  flat?: boolean;
  offScreen?: boolean;
  indentedAway?: boolean;
  /** It has room at that side. */
  marginLeft?: boolean;
  marginRight?: boolean;
  paddingLeft?: boolean;
  paddingRight?: boolean;
  /** What `::before` and `::after` draw, and whether that is in a font of its own. */
  before?: string;
  after?: string;
  beforeFont?: boolean;
  afterFont?: boolean;
}

/** What is marked `!important` goes over all that is not. */
export interface Declared {
  normal?: Appearance | undefined;
  important?: Appearance | undefined;
}

export type Pseudo = 'before' | 'after';

export const NO_APPEARANCE: Appearance = {};
/** Stands for drawn content that is no plain string, such as a picture or a counter. */
const SOMETHING = '\ufffc';

const isTiny = (value: string): boolean => /^(0[a-z]*|1px)$/.test(value);
const isFarLeft = (value: string): boolean => /^-(\d{4,}px|999px|\d{3,}r?em|\d{3,}vw)$/.test(value);
const isRoom = (value = ''): boolean =>
  Number.parseFloat(value) > (value.endsWith('px') ? 1 : 0) || /^(auto|calc|var)/.test(value);
const isIconFont = (families: string): boolean => /^[^,]*(icon|material symbols|awesome)/.test(families);
const isBoldWeight = (value: string): boolean => /(^| )(bold|bolder|[6-9]\d\d)( |$)/.test(value);

/** Of the one to four values of `margin` or `padding`. */
function sides(value: string): [left: boolean, right: boolean] {
  const [top, right = top, , left = right] = value.replace(/\(.*?\)+/g, '').split(' ');
  return [isRoom(left), isRoom(right)];
}

type Reader = (value: string) => Appearance;

const margins = ([marginLeft, marginRight]: [boolean, boolean]): Appearance => ({ marginLeft, marginRight });
const paddings = ([paddingLeft, paddingRight]: [boolean, boolean]): Appearance => ({ paddingLeft, paddingRight });

const READERS = new Map<string, Reader>(
  Object.entries({
    display: (value) => (/^[a-z][a-z -]*$/.test(value) ? { display: value } : {}),
    visibility: (value) => ({ invisible: value === 'hidden' || value === 'collapse' }),
    font: (value) => ({ iconFont: isIconFont(value), ...(isBoldWeight(value) && { bold: true }) }),
    'font-weight': (value) =>
      value.startsWith('var') ? (/bold/.test(value) ? { bold: true } : {}) : { bold: isBoldWeight(value) },
    'font-family': (value) => ({ iconFont: isIconFont(value) }),
    'text-decoration': (value) => ({ struck: value.includes('line-through') }),
    'text-decoration-line': (value) => ({ struck: value.includes('line-through') }),
    'vertical-align': (value) => ({ raised: value === 'super' }),
    'white-space': (value) => ({ preformatted: /^(pre|break-spaces)/.test(value) }),
    'flex-direction': (value) => ({ stacks: value.includes('column') }),
    'flex-flow': (value) => ({ stacks: value.includes('column') }),
    float: (value) => ({ floats: value !== 'none' }),
    position: (value) => ({ absolute: value === 'absolute' || value === 'fixed' }),
    clip: (value) => ({ clipped: /^rect\(([01](px)?[ ,]*){4}\)$/.test(value) }),
    'clip-path': (value) => ({ clipped: /^inset\((50|100)%\)$/.test(value) }),
    width: (value) => ({ narrow: isTiny(value) }),
    height: (value) => ({ flat: isTiny(value) }),
    left: (value) => ({ offScreen: isFarLeft(value) }),
    'text-indent': (value) => ({ indentedAway: isFarLeft(value) }),
    margin: (value) => margins(sides(value)),
    padding: (value) => paddings(sides(value)),
    'margin-inline': (value) => margins(sides(value)),
    'padding-inline': (value) => paddings(sides(value)),
    'margin-left': (value) => ({ marginLeft: isRoom(value) }),
    'margin-right': (value) => ({ marginRight: isRoom(value) }),
    'margin-inline-start': (value) => ({ marginLeft: isRoom(value) }),
    'margin-inline-end': (value) => ({ marginRight: isRoom(value) }),
    'padding-left': (value) => ({ paddingLeft: isRoom(value) }),
    'padding-right': (value) => ({ paddingRight: isRoom(value) }),
  } satisfies Record<string, Reader>),
);

function drawnBy(content: string): string {
  if (/^(none|normal)$/i.test(content)) return '';
  const [, string] = /^(["'])([^]*)\1$/.exec(content) ?? [];
  if (string === undefined) return SOMETHING;
  const declaration = parse(`content:${content}`, { context: 'declaration' });
  const parts =
    declaration.type === 'Declaration' && declaration.value.type === 'Value'
      ? declaration.value.children.toArray()
      : [];
  return parts.map((part) => (part.type === 'String' ? part.value : SOMETHING)).join('');
}

function readDeclaration(property: string, value: string, pseudo: Pseudo | undefined): Appearance | undefined {
  if (pseudo && property === 'content') return { [pseudo]: drawnBy(value) };
  if (pseudo) return property === 'font' || property === 'font-family' ? { [`${pseudo}Font`]: true } : undefined;
  const reader = READERS.get(property);
  return reader && !/^inherit$/i.test(value)
    ? reader(
        value
          .toLowerCase()
          .replace(/\/\*.*?\*\/|\s+/gs, ' ')
          .trim(),
      )
    : undefined;
}

/** Nothing if none of them matters. `pseudo` is the part of the element that they are for. */
export function readDeclarations(nodes: Iterable<CssNode>, pseudo?: Pseudo): Declared | undefined {
  let declared: Declared | undefined;
  for (const node of nodes) {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') continue;
    const said = readDeclaration(node.property.toLowerCase(), node.value.value.trim(), pseudo);
    if (said) Object.assign(((declared ??= {})[node.important ? 'important' : 'normal'] ??= {}), said);
  }
  return declared;
}

export const readStyleAttribute = remembering((style): Declared | undefined => {
  const list = parse(style, { context: 'declarationList', parseValue: false });
  return list.type === 'DeclarationList' ? readDeclarations(list.children) : undefined;
});

export const over = (below: Appearance | undefined, above: Appearance | undefined): Appearance | undefined =>
  below && above ? { ...below, ...above } : (above ?? below);

export const isHidden = ({ display, invisible }: Appearance): boolean => display === 'none' || invisible === true;

/** Only a screen reader is given it. */
export function isSpokenOnly({ absolute, clipped, narrow, flat, offScreen, indentedAway }: Appearance): boolean {
  return Boolean(indentedAway || (absolute && (clipped || offScreen || (narrow && flat))));
}
