/** Records in a `pre`, whose columns are lined up with spaces or parted by bars or tabs, become a table. */

import { share } from '../../base/collections.ts';
import { attribute, isElement, makeElement, makeText, setChildren, textOf, UNSEEN } from '../parse-html.ts';
import type { Element, Node } from '../parse-html.ts';

interface Line {
  text: string;
  /** Its links, and where in it they stand. */
  links: (Span & { href: string })[];
  /** A rule is drawn under it. */
  ruled?: boolean;
}

interface Span {
  from: number;
  to: number;
}

/** The cells of each line. */
type Cuts = Span[][];

const RULE = /^[\s+|:│┼├┤┌┐└┘┬┴╞╡╪]*[-=_─═]{3,}[-=_─═\s+|:│┼├┤┌┐└┘┬┴╞╡╪]*$/;
/** A line of a program, however neatly it is lined up. */
const CODE = /[;{}]\s*$|^\s*(?:\/\/|\/\*|#[ !a-z]|\$ |>>> |<\/?\w+[ >])| (?:=>?|:=|->) /;
/** Characters that take two columns. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;
/** Follows each of those, so that an index into a line is a column on the screen. */
const FILLER = '\0';
const [LEAST_LINES, WIDEST] = [3, 1000];

function linesOf(pre: Element): Line[] {
  const lines: Line[] = [{ text: '', links: [] }];
  function add(node: Node, href: string | undefined): void {
    if (isElement(node)) {
      if (node.tagName === 'br' || node.tagName === 'hr') lines.push({ text: '', links: [] });
      if (node.tagName === 'hr') lines.push({ text: '---', links: [] }, { text: '', links: [] });
      if (!UNSEEN.has(node.tagName)) for (const child of node.childNodes) add(child, attribute(node, 'href') ?? href);
      return;
    }
    for (const [at, text] of (textOf(node) ?? '').split('\n').entries()) {
      if (at > 0) lines.push({ text: '', links: [] });
      const line = lines.at(-1) as Line;
      const from = line.text.length;
      line.text += text.replaceAll('\u00a0', ' ').replace(WIDE, `$&${FILLER}`);
      if (href !== undefined) line.links.push({ from, to: line.text.length, href });
    }
  }
  for (const child of pre.childNodes) add(child, undefined);
  return lines;
}

const spansOf = (text: string, pattern: RegExp): Span[] =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ from: index, to: index + found.length }));

/** Where every line has as many of a separator. */
function cutAt(lines: readonly Line[], separator: RegExp): Cuts | undefined {
  const cuts = lines.map(({ text }) => {
    const marks = spansOf(text, separator);
    return [{ to: 0 }, ...marks].map(({ to: from }, at) => ({ from, to: marks[at]?.from ?? text.length }));
  });
  return cuts.every(({ length }) => length > 1 && length === cuts[0]?.length) ? cuts : undefined;
}

/** A gutter is blank on every line. One of a single space counts only where the rule has it, or most lines have more. */
function cutAtGutters(lines: readonly Line[], rule: string): Cuts | undefined {
  const used = Array.from({ length: WIDEST }, () => ' ');
  for (const { text } of lines) for (let at = 0; at < text.length; at++) if (text[at] !== ' ') used[at] = 'x';
  const isNumberAt = (text: string, at: number): boolean =>
    /^[-+]?[\d.,]+(?: |$)/.test(text.slice(at)) && /(?:^| )[-+]?[\d.,]+ $/.test(text.slice(0, at));
  const blanks = spansOf(used.join('').trimEnd(), /(?<=x) +/g);
  function parts({ from, to }: Span, at: number): boolean {
    if (to - from > 1 || /\S\s+$/.test(rule.slice(0, to))) return true;
    const goingOn = lines.filter(({ text }) => text.slice(to, blanks[at + 1]?.from).trim() !== '');
    return share(goingOn, ({ text }) => text[from - 1] === ' ' || text[to] === ' ' || isNumberAt(text, to)) > 0.5;
  }
  const gutters = blanks.filter(parts);
  const columns = [{ to: 0 }, ...gutters].map(({ to: from }, at) => ({ from, to: gutters[at]?.from ?? WIDEST }));
  return columns.length > 1 ? lines.map(() => columns) : undefined;
}

const textIn = ({ text }: Line, { from, to }: Span): string => text.slice(from, to).replaceAll(FILLER, '').trim();

function cellOf(line: Line, span: Span, tag: string): Element {
  const link = line.links.find(({ from, to }) => from < span.to && span.from < to);
  const text = makeText(textIn(line, span));
  return makeElement(tag, [link ? makeElement('a', [text], [{ name: 'href', value: link.href }]) : text]);
}

/** Nothing unless most lines fill most columns. */
function tableOf(lines: readonly Line[], rule: string): Element | undefined {
  if (lines.length < (rule ? 2 : LEAST_LINES) || lines.some(({ text }) => text.length > WIDEST)) return undefined;
  if (share(lines, ({ text }) => CODE.test(text)) > 0.25) return undefined;
  const cuts = cutAt(lines, /[|│]/g) ?? cutAt(lines, /\t+/g) ?? cutAtGutters(lines, rule);
  const texts = cuts?.map((spans, row) => spans.map((span) => textIn(lines[row] as Line, span))) ?? [];
  const filled = (texts[0] ?? []).flatMap((_, column) => (texts.some((row) => row[column]) ? column : []));
  const isFull = (row: readonly string[]): boolean => row.filter(Boolean).length > Math.max(1, filled.length / 2);
  // Lines of `Label: value` are read as they stand.
  if (!cuts || share(texts, isFull) < 0.75 || share(texts, ([first = '']) => /[:：]/.test(first.slice(-1))) > 0.5)
    return undefined;
  const rows = lines.map((line, row) => {
    const tag = row === 0 && line.ruled && !lines[1]?.ruled ? 'th' : 'td';
    return makeElement(
      'tr',
      filled.map((column) => cellOf(line, cuts[row]?.[column] as Span, tag)),
    );
  });
  return makeElement('table', [makeElement('tbody', rows)]);
}

/** Runs of lines between blank ones. */
function paragraphsOf(lines: readonly Line[]): Line[][] {
  const paragraphs: Line[][] = [[]];
  lines.forEach((line, at) => {
    const besideRule = [lines[at - 1], lines[at + 1]].some((other) => other?.text === '---');
    if (line.text.trim() !== '') paragraphs.at(-1)?.push(line);
    else if (!besideRule) paragraphs.push([]);
  });
  return paragraphs.filter(({ length }) => length > 0);
}

function asWritten(lines: readonly Line[]): Node[] {
  return lines.flatMap(({ text, links }) => {
    const piece = (from: number, to?: number): Node => makeText(text.slice(from, to).replaceAll(FILLER, ''));
    const linked = links.flatMap(({ from, to, href }, at) => [
      piece(links[at - 1]?.to ?? 0, from),
      makeElement('a', [piece(from, to)], [{ name: 'href', value: href }]),
    ]);
    return [...linked, piece(links.at(-1)?.to ?? 0), makeText('\n')];
  });
}

/** A title above the table and a remark below it have no wide gap, and stay as they are. */
function tabulated(paragraph: readonly Line[]): Node[] | undefined {
  const hasGap = ({ text }: Line): boolean => /\S(?: {2,}|\s?[\t|│]\s*)\S/.test(text) && !RULE.test(text);
  const [first, last] = [paragraph.findIndex(hasGap), paragraph.findLastIndex(hasGap)];
  const isRemark = (line: Line | undefined): boolean =>
    line !== undefined && Math.abs(line.text.trimEnd().length - (paragraph[last]?.text.trimEnd().length ?? 0)) > 2;
  const end = isRemark(paragraph[last + 1]) ? last + 1 : paragraph.length;
  const body = first < 0 ? [] : paragraph.slice(first, end);
  const lines = body.flatMap((line, at) =>
    RULE.test(line.text) ? [] : { ...line, ruled: RULE.test(body[at + 1]?.text ?? '') && at + 2 < body.length },
  );
  const table = tableOf(lines, body.find(({ text }) => RULE.test(text))?.text ?? '');
  const words = (some: readonly Line[]): Node[] => asWritten(some.filter(({ text }) => !RULE.test(text)));
  return table && [...words(paragraph.slice(0, first)), table, ...words(paragraph.slice(end))];
}

/** Leaves it as it is if it has no table, or is marked as code. */
export function tabulate(pre: Element): void {
  const classes = [pre, ...pre.childNodes.filter(isElement).slice(0, 1)]
    .map((one) => attribute(one, 'class') ?? '')
    .join(' ');
  if (/\b(lang(uage)?-(?!te?xt|plain|none)|hljs|highlight|prettyprint|brush|sourceCode)/.test(classes)) return;
  const paragraphs = paragraphsOf(linesOf(pre));
  const tables = paragraphs.map(tabulated);
  if (tables.some(Boolean))
    setChildren(
      pre,
      paragraphs.flatMap((lines, at) => tables[at] ?? asWritten(lines)),
    );
}
