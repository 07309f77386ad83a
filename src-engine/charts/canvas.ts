/** What every chart has: a white ground, a title, a legend and remarks, all inside one SVG, and marks that can be told apart. */

import * as Plot from '@observablehq/plot';
import { JSDOM } from 'jsdom';
import { clipped } from '../messages/clipped.ts';
import type { Figure, Mark } from './figure.ts';

export interface Drawing {
  options: Plot.PlotOptions & { height: number };
  /** Colours, with what each means. */
  legend: [colour: string, label: string][];
  remarks?: string[];
}

export const WIDTH = 860;
export const [INK, SOFT, ACCENT] = ['#1c2127', '#59626d', '#2f6fd0'];
const [CHARACTER, LINE, EDGE] = [6.6, 17, 12];
const [SVG, XLINK] = ['http://www.w3.org/2000/svg', 'http://www.w3.org/1999/xlink'];

const { window } = new JSDOM();
const { document } = window;

/** For the options of a Plot mark whose data are these of a figure's marks. Each element says which one it is. */
export function leading(
  all: readonly Mark[],
  some: readonly Mark[] = all,
): Pick<Plot.MarkOptions, 'render' | 'title' | 'href'> {
  const places = new Map(all.map((mark, at) => [mark, at]));
  return {
    title: some.map(({ tip }) => tip),
    href: some.some(({ href }) => href) ? some.map(({ href }) => href) : undefined,
    render(index, scales, values, dimensions, context, next) {
      const group = next?.(index, scales, values, dimensions, context) ?? null;
      [...(group?.children ?? [])].forEach((element, at) =>
        element.setAttribute('data-mark', String(places.get(some[index[at] ?? 0] as Mark))),
      );
      return group;
    },
  };
}

function element(name: string, attributes: Record<string, string | number>, text = ''): Element {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

function wrapped(text: string, length: number): string[] {
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, 'gu')) ?? [];
}

export function paint({ title, remarks }: Figure, drawing: Drawing): string {
  const svg = element('svg', {
    role: 'group',
    'aria-label': title,
    'font-family': 'system-ui, sans-serif',
    'font-size': 12,
    color: INK,
    fill: INK,
  });
  svg.append(element('rect', { width: '100%', height: '100%', fill: '#fff' }));
  let y = 8;
  for (const line of wrapped(title, 90))
    svg.append(element('text', { x: EDGE, y: (y += 20), 'font-size': 15, 'font-weight': 600 }, line));
  let x = WIDTH;
  for (const [fill, label] of drawing.legend) {
    const shown = clipped(label, 40);
    const width = 30 + shown.length * CHARACTER;
    if (x + width > WIDTH) [x, y] = [EDGE, y + 22];
    svg.append(
      element('rect', { x, y: y - 10, width: 12, height: 12, rx: 2, fill, stroke: '#0003' }),
      element('text', { x: x + 17, y }, shown),
    );
    x += width;
  }

  const plot = Plot.plot({ document, width: WIDTH, figure: false, ...drawing.options });
  // The window allows no style sheet in a chart, and the attributes say all that it does.
  plot.querySelector('style')?.remove();
  const group = element('g', { transform: `translate(0 ${(y += 8)})`, 'text-anchor': 'middle', 'font-size': 11.5 });
  group.append(...plot.childNodes);
  for (const labelled of group.querySelectorAll('[aria-label]')) labelled.removeAttribute('aria-label');
  // HTML knows a link only by its plain name.
  for (const link of group.querySelectorAll('a')) {
    const target = link.getAttributeNS(XLINK, 'href') ?? '';
    link.removeAttributeNS(XLINK, 'href');
    link.setAttribute('href', target);
  }
  svg.append(group);
  y += drawing.options.height;
  for (const line of [...remarks, ...(drawing.remarks ?? [])].flatMap((remark) => wrapped(remark, 125)))
    svg.append(element('text', { x: EDGE, y: (y += LINE), fill: SOFT, 'font-size': 11.5 }, line));
  for (const [key, value] of Object.entries({ width: WIDTH, height: y + EDGE, viewBox: `0 0 ${WIDTH} ${y + EDGE}` }))
    svg.setAttribute(key, String(value));
  // XML has no way to write these characters.
  return new window.XMLSerializer()
    .serializeToString(svg)
    .replace(/(?![\n\t])[\p{Cc}\ufffe\uffff]/gu, ' ')
    .toWellFormed();
}
