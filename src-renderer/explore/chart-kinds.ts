import Bar from '@lucide/svelte/icons/chart-bar';
import Histogram from '@lucide/svelte/icons/chart-column';
import Timeline from '@lucide/svelte/icons/chart-gantt';
import Line from '@lucide/svelte/icons/chart-line';
import Scatter from '@lucide/svelte/icons/chart-scatter';
import MapIcon from '@lucide/svelte/icons/map';
import type { Component } from 'svelte';
import type { ChartSpec, Dataset } from '../state/project.svelte.ts';

/** `x` and `y` are what its columns are called, and `colour` says that it can have series. */
interface Kind {
  name: string;
  icon: Component;
  needs: string;
  x: string;
  y?: string;
  colour?: true;
}

export const KINDS: Record<ChartSpec['kind'], Kind> = {
  bar: { name: 'Bar', icon: Bar, needs: 'a column of names', x: 'Bars', y: 'Length', colour: true },
  line: {
    name: 'Line',
    icon: Line,
    needs: 'dates, years or two columns of numbers',
    x: 'Across',
    y: 'Up',
    colour: true,
  },
  scatter: { name: 'Scatter', icon: Scatter, needs: 'two columns of numbers', x: 'Across', y: 'Up', colour: true },
  histogram: { name: 'Histogram', icon: Histogram, needs: 'numbers or dates', x: 'Values' },
  timeline: { name: 'Timeline', icon: Timeline, needs: 'dates or years', x: 'When', colour: true },
  map: { name: 'Map', icon: MapIcon, needs: 'countries or coordinates', x: 'Places', y: 'Shade' },
};

export function chartName({ kind, x, y }: ChartSpec, { columns }: Dataset): string {
  return `${KINDS[kind].name} of ${columns.find(({ id }) => id === (KINDS[kind].y && y ? y : x))?.name ?? 'a column that has gone'}`;
}

export const isSameChart = (a: ChartSpec, b: ChartSpec): boolean =>
  (['kind', 'x', 'longitude', 'y', 'take', 'colour'] as const).every((part) => a[part] === b[part]);
