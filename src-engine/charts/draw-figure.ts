/** Draws a figure with Observable Plot, as SVG. The window, a saved picture and a published page all show this one drawing. */

import * as Plot from '@observablehq/plot';
import { unique } from '../base/collections.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { clipped } from '../messages/clipped.ts';
import { ACCENT, leading, paint, type Drawing } from './canvas.ts';
import { drawMap } from './draw-map.ts';
import { figureText, type Figure, type Mark } from './figure.ts';

const COLOURS = [
  '#2f6fd0',
  '#e08a1e',
  '#2e9e6b',
  '#d1495b',
  '#8a63c7',
  '#3bb0c9',
  '#9c6b4e',
  '#d977b5',
  '#7d8a2e',
  '#8b939c',
];
const [HEIGHT, LANE, LABEL_LENGTH, CHARACTER, TICKS] = [420, 18, 34, 6.6, 8];
/** With more events than this, they share lanes. */
const MOST_LANES = 60;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });
const tick = (value: number): string =>
  Math.abs(value) >= 1e5 ? compact.format(value) : value.toLocaleString('en-US', { maximumSignificantDigits: 10 });

function drawPlot({ kind, marks, along, xLabel, yLabel }: Figure): Drawing {
  const series = unique(marks.flatMap((mark) => mark.series ?? [])).sort(naturalOrder.compare);
  const colourOf = (mark: Mark): string =>
    mark.series === undefined ? ACCENT : (COLOURS[series.indexOf(mark.series)] ?? ACCENT);
  const legend = series.map((name, at): [string, string] => [COLOURS[at] ?? ACCENT, name]);
  const placeOf = (value: Mark['x'] | undefined): Date | number =>
    along === 'dates' ? new Date(value ?? 0) : Number(value);
  const x = (mark: Mark): Date | number => placeOf(mark.x);
  const axis = { labelArrow: 'none', labelAnchor: 'center' } as const;
  const wholeOnly = (format: (value: number) => string) => (value: number) =>
    Number.isInteger(value) ? format(value) : '';
  const amounts = {
    ...axis,
    label: yLabel,
    grid: true,
    nice: true,
    tickFormat: marks.every(({ y }) => Number.isInteger(y)) ? wholeOnly(tick) : tick,
  };
  const across: Plot.ScaleOptions = {
    ...axis,
    label: xLabel,
    ...(along === 'dates' ? { type: 'utc' } : { tickFormat: along === 'years' ? wholeOnly(String) : tick }),
  };
  const frame = {
    height: HEIGHT,
    marginLeft: 72,
    marginRight: 32,
    marginBottom: 48,
    color: { type: 'identity' },
  } as const;
  const own = { ...leading(marks), fill: colourOf };
  /** Lanes go by number, so that two with the same label stay two. */
  const lanes = (names: string[]): Drawing['options'] => ({
    ...frame,
    height: 62 + Math.max(LANE, Math.min(36, 300 / names.length)) * names.length,
    marginTop: 10,
    marginLeft: 24 + CHARACTER * Math.min(LABEL_LENGTH, Math.max(...names.map(({ length }) => length))),
    y: {
      domain: [...names.keys()],
      label: null,
      tickSize: 0,
      tickFormat: (at: number) => clipped(names[at]?.replace(/\s+/g, ' ') ?? '', LABEL_LENGTH),
    },
  });

  if (kind === 'bar') {
    const bars = unique(marks.map((mark) => mark.x));
    const y = (mark: Mark): number => bars.indexOf(mark.x);
    const labelled = series.length === 0 ? marks : [];
    const labels = Plot.text(labelled, {
      x: (mark: Mark) => Math.max(0, mark.y ?? 0),
      y,
      text: (mark: Mark) => figureText(mark.y),
      textAnchor: 'start',
      dx: 4,
      fontSize: 10.5,
    });
    const drawn = [Plot.barX(marks, { ...own, x: 'y', y }), Plot.ruleX([0]), labels];
    return {
      legend,
      options: { ...lanes(bars.map(String)), marginRight: 88, x: { ...amounts, nice: false }, marks: drawn },
    };
  }
  if (kind === 'timeline') {
    const each = marks.length <= MOST_LANES;
    const names = each ? marks.map(({ name }) => name) : series.length > 0 ? series : [''];
    const y = (mark: Mark, at: number): number => (each ? at : Math.max(0, series.indexOf(mark.series ?? '')));
    const options = lanes(names);
    const dots = Plot.dot(marks, { ...own, x, y, r: 4.5, fillOpacity: each ? 1 : 0.5 });
    return {
      legend,
      options: {
        ...options,
        y: { ...options.y, grid: true, padding: 0.5 },
        x: { ...across, grid: true, inset: 12 },
        marks: [dots],
      },
    };
  }
  const drawn = {
    histogram: () => [
      Plot.rectY(marks, { ...own, x1: x, x2: (mark: Mark) => placeOf(mark.until), y: 'y', insetLeft: 1 }),
      Plot.ruleY([0]),
    ],
    line: () => [
      Plot.line(marks, { x, y: 'y', z: 'series', stroke: colourOf, strokeWidth: 1.8 }),
      Plot.dot(marks, { ...own, x, y: 'y', r: marks.length > 200 ? 1.5 : 3.5 }),
    ],
    scatter: () => [Plot.dot(marks, { ...own, x, y: 'y', r: marks.length > 500 ? 2.5 : 4, fillOpacity: 0.75 })],
  }[kind as 'histogram' | 'line' | 'scatter']();
  const ticks = kind === 'histogram' ? Math.min(TICKS, Math.max(...marks.map(({ rows }) => rows))) : TICKS;
  return { legend, options: { ...frame, x: { ...across, inset: 8 }, y: { ...amounts, ticks }, marks: drawn } };
}

export function drawFigure(figure: Figure): string {
  if (figure.marks.length === 0)
    return paint(
      { ...figure, remarks: ['No row has values to show.', ...figure.remarks] },
      { legend: [], options: { height: 10 } },
    );
  return paint(figure, figure.kind === 'map' ? drawMap(figure) : drawPlot(figure));
}
