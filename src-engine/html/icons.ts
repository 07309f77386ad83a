/** What an element says that has no text: by its label, or by a class that tells a tick from a cross or gives a rating. */

import { remembering } from '../base/remember.ts';
import { iconText } from './inline-marks.ts';
import { allElements, attribute, isElement, parentOf, rawText, textOf, type Element, type Node } from './parse-html.ts';

export interface Drawn {
  text: string;
  /** It is a value wherever it stands. Any other icon is one only where it is all that its element holds. */
  isValue: boolean;
}

export const [YES, NO] = ['yes', 'no'];

const ICON_PREFIX = String.raw`(?:fa|bi|icons?|ico|icn|i|glyphicon|mdi|lucide|ion|ti|ri|la|status|is|has|bool|mark|feather)[-_]{1,2}`;
const SHAPE = String.raw`(?:[-_]?(?:mark|circle|square|outline|round|solid|fill|filled|line|sign|icon|bold|lg|sm|o|2|green|red))*`;
const TICK = new RegExp(`^(?:${ICON_PREFIX})?(?:circle-|square-)?(?:check|tick|yes|true|done|ok)${SHAPE}$`, 'i');
/** Without a prefix, `no` may be a number, and `x` or `close` anything. */
const CROSS = new RegExp(
  `^(?:(?:${ICON_PREFIX})?(?:circle-|square-)?(?:cross|xmark|false)|${ICON_PREFIX}(?:circle-|square-)?(?:times|x|no|close|remove|cancel|clear|ban))${SHAPE}$`,
  'i',
);
const NAMED = new RegExp(
  `^(?:${ICON_PREFIX}|flag-(?:icon-)?)(?!(?:solid|regular|light|fw|lg|sm|xs|\\dx)$)(\\w[\\w-]*)$`,
  'i',
);

const OF_STARS = /(?<![a-z])(?:all)?(?:stars?|rating|rated?|score)(?![a-z])|[a-z](?:Stars?|Rating)/;
const STAR = /star(?!t)|[★☆]/i;
const COUNT =
  /(?:star|rating|rate|score|bubble)[a-z_-]*?(\d{1,2})(?:[-_.](\d))?(?:-t)?$|^(\d)(?:[-_.](\d))?[-_]?stars?$/i;
const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five'];
const [HALF, EMPTY, FULL] = [
  /half/i,
  /empty|[-_\s](o|off|outlined?|border|gr[ae]y|inactive)\b|\bfar\b|regular|muted|☆/i,
  /fill|full|[-_\s](on|active|checked|selected|lit|gold|yellow|amber|warning)\b|\bfas\b|solid/i,
];
const [LEAST_BARE_STARS, MOST_STARS] = [3, 10];
const TREND = /(?:caret|arrow|trend|trending)[-_](down|up)/;

export const mayBeRating = remembering((classes): boolean => OF_STARS.test(classes) || STAR.test(classes));

function libraryName(svg: Element): string | undefined {
  const tested = /^(\w+)Icon$/.exec(attribute(svg, 'data-testid') ?? '')?.[1];
  return attribute(svg, 'data-icon') ?? tested?.replace(/\B[A-Z]/g, '-$&').toLowerCase();
}

/** Its classes, the name of the shape that an SVG uses, and the name that an icon library gives it. */
function namesOf(element: Element): string[] {
  const use = element.tagName === 'svg' ? element.childNodes.find(isElement) : undefined;
  const shape = use && attribute(use, 'href')?.split('#')[1];
  const drawn = element.tagName === 'svg' ? libraryName(element) : undefined;
  return [
    ...(attribute(element, 'class')?.match(/\S+/g) ?? []),
    ...(shape ? [shape] : []),
    ...(drawn ? [`icon-${drawn}`] : []),
  ];
}

/** Several stars and nothing else, in an element whose own class says nothing of them. */
export function holdsStars({ childNodes }: Element): boolean {
  if (childNodes.length < LEAST_BARE_STARS || childNodes.length > 2 * MOST_STARS + 1) return false;
  const isStar = (node: Node): boolean =>
    isElement(node) &&
    (mayBeRating(attribute(node, 'class') ?? '') || /^[★☆]$/.test(textOf(node.childNodes[0] ?? node) ?? ''));
  return (
    childNodes.every((node) => isStar(node) || textOf(node)?.trim() === '') &&
    childNodes.filter(isStar).length >= LEAST_BARE_STARS
  );
}

/** An arrow before a percentage is its sign. */
export function trendOf(icon: Element): string | undefined {
  const [, way] = TREND.exec(namesOf(icon).join(' ')) ?? [];
  const around = way ? parentOf(icon) : undefined;
  if (!around || !/^[\d.,]+ ?%$/.test(rawText(around).trim())) return undefined;
  return way === 'down' ? '▼' : '▲';
}

function statedRating(element: Element): string | undefined {
  for (const name of namesOf(element)) {
    const [, whole = '', part, first = '', second] = COUNT.exec(name) ?? [];
    // `stars45` may be 4.5 of 5 or 45%, and is given as it is written.
    if (whole.length > 1 && whole !== '10') return name;
    if (whole || first) return [whole || first, part ?? second].filter(Boolean).join('.');
    const word = NUMBER_WORDS.indexOf(name.toLowerCase().replace(/[-_]?(stars?|rating)[-_]?/, ''));
    if (word >= 0) return String(word);
  }
  const stated = ['data-rating', 'data-score', 'data-value'].map((name) => attribute(element, name)).find(Boolean);
  return /^\d+(\.\d+)?$/.test(stated ?? '')
    ? stated
    : /(?:^|;)\s*width:\s*([\d.]+%)/.exec(attribute(element, 'style') ?? '')?.[1];
}

/** Five plain stars may be all or none, and say so. */
function countedRating(stars: readonly Element[]): string {
  const looks = stars.map((star) => ` ${namesOf(star).join(' ')} ${rawText(star)}`);
  const count = (pattern: RegExp): number =>
    looks.filter((look) => pattern.test(look) && (pattern === HALF || !HALF.test(look))).length;
  const [half, empty] = [count(HALF), count(EMPTY)];
  const marked = looks.filter((look) => FULL.test(look) && !HALF.test(look) && !EMPTY.test(look)).length;
  if (half + empty + marked > 0) return String((marked || looks.length - half - empty) + half / 2);
  return looks.length === 5 || looks.length === 10 ? `0 or ${looks.length}` : String(looks.length);
}

/** For an element with no words whose class speaks of stars or a rating. */
export function ratingOf(element: Element): string | undefined {
  const inside = allElements(element);
  const label = [element, ...inside.slice(0, 2)].map(iconText).find((text) => /\d/.test(text));
  const isOneStar = (one: Element): boolean =>
    STAR.test(`${namesOf(one).join(' ')} ${rawText(one)}`) &&
    (one.tagName === 'svg' || !one.childNodes.some(isElement));
  const stars = inside.filter(isOneStar);
  const isLabelled = stars.length > 1 && stars.every((star) => iconText(star) !== '');
  if (isLabelled) return iconText(element) || undefined;
  if (label) return label;
  // Stars that are numbered one by one say nothing by their numbers.
  const stated = statedRating(element) ?? (inside.length <= 2 ? inside.map(statedRating).find(Boolean) : undefined);
  return stated ?? (stars.length > 1 && stars.length <= MOST_STARS ? countedRating(stars) : undefined);
}

/** `ligature` is the word that an icon font draws. */
export function drawnBy(icon: Element, ligature = ''): Drawn {
  // A script writes the text of such an element.
  const time = icon.tagName.endsWith('time') ? attribute(icon, 'datetime') : undefined;
  if (time) return { text: time, isValue: true };
  const progress = attribute(icon, 'role') === 'progressbar' ? attribute(icon, 'aria-valuenow') : undefined;
  if (progress) return { text: progress, isValue: true };
  const label = iconText(icon);
  if (label) return { text: label, isValue: attribute(icon, 'role') === 'img' && /\d/.test(label) };
  const names = ligature ? [`icon-${ligature}`] : namesOf(icon);
  if (names.length === 0) return { text: '', isValue: false };
  if (names.some((name) => TICK.test(name))) return { text: YES, isValue: false };
  const isCell = (one: Element | undefined): boolean => one?.tagName === 'td' || one?.tagName === 'dd';
  const inCell = isCell(parentOf(icon));
  if (names.some((name) => CROSS.test(name) || (inCell && name === NO))) return { text: NO, isValue: false };
  const name = inCell ? names.map((one) => NAMED.exec(one)?.[1]).findLast(Boolean) : undefined;
  return { text: name ?? '', isValue: false };
}
