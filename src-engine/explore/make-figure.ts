/** The marks of a chart, from some rows of a sheet. Whatever is left out is counted, and said. */

import { figureText, type Figure, type Mark } from '../charts/figure.ts';
import { clipped } from '../messages/clipped.ts';
import { groupBy, tally, unique } from '../base/collections.ts';
import { measure, MEASURE_WORDS } from '../dataset/arithmetic.ts';
import { isNumeric, type Column, type DataCell } from '../dataset/dataset.ts';
import type { Filter, RowView } from '../model/row-view.ts';
import type { ChartSpec } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import { pointOf, readPoint, type Point } from '../places/coordinates.ts';
import { countryReader } from '../places/countries.ts';
import { plural } from '../messages/plural.ts';
import { compareValues, dataRows } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { filterClause, isNarrowed } from '../views/start-rows.ts';
import { binsOf } from './bins.ts';
import { nameColumn, isYears } from './chart-ideas.ts';
import { SHORT_MONTHS, SHORT_WEEKDAYS } from '../values/vocabulary.ts';

type Value = DataCell['value'];

interface Item {
  row: number;
  x: Value;
  y: number | undefined;
  longitude: Value | undefined;
  series: string | undefined;
  name: string;
}

const [MOST_BARS, MOST_MARKS, MOST_SERIES, BINS, NAME_LENGTH] = [60, 3000, 9, 24, 80];
const [OTHER_SERIES, NO_SERIES] = ['All others', '(empty)'];
/** Bars for months, weekdays and quarters keep the order of their rows. */
const PERIOD = new RegExp(String.raw`^(${SHORT_MONTHS}|${SHORT_WEEKDAYS}|q[1-4]\b|\d{4}\b)`, 'i');

class FigureMaker {
  readonly remarks: string[] = [];
  /** Some mark stands for several rows. */
  gathers = false;
  /** Where there are too many series, those that keep their names. */
  private named: string[] = [];

  constructor(
    private readonly spec: ChartSpec,
    private readonly x: Column,
    private readonly y: Column | undefined,
    private readonly colour: Column | undefined,
  ) {}

  get yLabel(): string {
    return !this.y ? 'Rows' : this.gathers ? `${MEASURE_WORDS[this.spec.take]} of ${this.y.name}` : this.y.name;
  }

  /** A mark for each row. */
  single(items: readonly Item[], pointOfItem?: (item: Item) => Point | undefined): Mark[] {
    return this.thinned(items).map((item) => {
      const { row, x, y, series, name, longitude } = item;
      const place = [x, longitude].flatMap((value) => (value === undefined ? [] : String(value))).join(', ');
      const lines = [
        name,
        `${pointOfItem ? 'At' : `${this.x.name}:`} ${pointOfItem ? clipped(place, NAME_LENGTH) : figureText(x)}`,
      ];
      const tip = [...lines, this.y && `${this.y.name}: ${figureText(y)}`, series].filter(Boolean).join('\n');
      return { x, y, series, name, tip, row, rows: 1, point: pointOfItem?.(item) };
    });
  }

  /** A mark for the rows that share a place and a colour. */
  gathered(items: readonly Item[], placeOf: (item: Item) => Value = ({ x }) => x): Mark[] {
    const groups = [...groupBy(items, (item) => JSON.stringify([placeOf(item), item.series])).values()];
    this.gathers = groups.some(({ length }) => length > 1);
    return groups.map((group) => {
      const first = group[0] as Item;
      const { row, series } = first;
      const y = this.y
        ? measure(
            this.spec.take,
            group.flatMap((item) => item.y ?? []),
          )
        : group.length;
      const name = clipped(typeof first.x === 'number' ? String(first.x) : first.x, NAME_LENGTH);
      const filters: Filter[] = [{ column: this.x.id, only: unique(group.map(({ x }) => String(x))) }];
      if (this.y) filters.push({ column: this.y.id, except: [''] });
      if (this.colour) filters.push({ column: this.colour.id, ...this.seriesFilter(series) });
      const counted = this.y && group.length > 1 && plural(group.length, 'row');
      const tip = [name, series, `${this.yLabel}: ${figureText(y)}`, counted].filter(Boolean).join('\n');
      return {
        x: placeOf(first),
        y,
        series,
        name,
        tip,
        row,
        rows: group.length,
        filters: group.length > 1 ? filters : undefined,
      };
    });
  }

  private seriesFilter(series: string | undefined): Omit<Filter, 'column'> {
    return series === OTHER_SERIES
      ? { except: [...this.named, ''] }
      : { only: [series === NO_SERIES ? '' : (series ?? '')] };
  }

  /** The commonest values keep their own colours. */
  limitSeries(items: readonly Item[]): void {
    const counts = [...tally(items.flatMap(({ series }) => (series === NO_SERIES ? [] : (series ?? []))))];
    if (counts.length <= MOST_SERIES) return;
    this.named = counts
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_SERIES - 1)
      .map(([series]) => series);
    for (const item of items)
      if (item.series !== NO_SERIES && !this.named.includes(item.series ?? '')) item.series = OTHER_SERIES;
  }

  thinned<Each>(all: readonly Each[]): Each[] {
    if (all.length <= MOST_MARKS) return [...all];
    this.remarks.push(
      `It shows an even sample of ${MOST_MARKS.toLocaleString('en-US')} of ${plural(all.length, 'mark')}; filter or group the rows to see all.`,
    );
    return Array.from({ length: MOST_MARKS }, (_, at) => all[Math.floor((at * all.length) / MOST_MARKS)] as Each);
  }

  bars(items: readonly Item[]): Mark[] {
    const bars = [...groupBy(this.gathered(items), ({ x }) => x).values()];
    const sizeOf = (marks: Mark[]): number => marks.reduce((total, { y = 0 }) => total + y, 0);
    const shown = bars.sort((a, b) => Math.abs(sizeOf(b)) - Math.abs(sizeOf(a))).slice(0, MOST_BARS);
    if (bars.length > MOST_BARS)
      this.remarks.push(`It shows the ${MOST_BARS} longest of ${plural(bars.length, 'bar')}.`);
    const periods = shown.every(([first]) => PERIOD.test(String(first?.x)));
    const placeOf = ([first]: Mark[]): Value | undefined => (periods ? first?.row : first?.x);
    const inOrder = periods || this.x.typing.type !== 'text';
    return shown.sort((a, b) => (inOrder ? compareValues(placeOf(a), placeOf(b)) : sizeOf(b) - sizeOf(a))).flat();
  }

  histogram(items: readonly Item[]): Mark[] {
    return binsOf(
      items.map(({ x }) => x),
      BINS,
    ).flatMap(({ from, to, least, most, members }): Mark[] => {
      const [rows, first] = [members.length, items[members[0] ?? -1]];
      const name = `${figureText(from)} to under ${figureText(to)}`;
      const filters = [{ column: this.x.id, from: least, to: most }];
      return first
        ? [{ x: from, until: to, y: rows, name, tip: `${name}\n${plural(rows, 'row')}`, rows, row: first.row, filters }]
        : [];
    });
  }

  map(items: readonly Item[]): Mark[] {
    const countryOf = this.spec.longitude ? undefined : countryReader(items.map(({ x }) => String(x)));
    const locate = ({ x, longitude }: Item): Point | undefined =>
      longitude === undefined ? readPoint(String(x)) : pointOf(x, longitude);
    const found = groupBy(items, (item) => Boolean(countryOf ? countryOf(String(item.x)) : locate(item)));
    const [placed = [], lost = []] = [found.get(true), found.get(false)];
    if (placed.length === 0 && lost.length > 0)
      throw new TispError('usage', `"${this.x.name}" holds neither countries nor coordinates.`);
    const names = unique(lost.map(({ x, name }) => clipped(countryOf ? String(x) : name, 40)));
    this.remarks.push(
      ...naming(names, () => `Not on the map, as no ${countryOf ? 'country has the name' : 'coordinates were read'}`),
    );
    return countryOf
      ? this.gathered(
          placed.map((item) => ({ ...item, series: undefined })),
          ({ x }) => countryOf(String(x)) ?? '',
        )
      : this.single(placed, locate);
  }
}

function checkColumns({ kind }: ChartSpec, x: Column, y: Column | undefined): void {
  const refuse = (why: string): never => {
    throw new TispError('usage', why);
  };
  if (y && !isNumeric(y)) refuse(`"${y.name}" is not a column of numbers.`);
  if (kind === 'scatter' && !y) refuse('A scatter chart needs a second column of numbers.');
  if (kind !== 'bar' && kind !== 'map' && x.typing.type === 'text')
    refuse(`"${x.name}" is not a column of numbers or dates.`);
}

export async function makeFigure(sheet: Sheet, view: RowView, spec: ChartSpec): Promise<Figure> {
  const { kind } = spec;
  const columnOf = (id: string | undefined): Column | undefined => (id === undefined ? undefined : sheet.column(id));
  const x = sheet.column(spec.x);
  const y = kind === 'histogram' || kind === 'timeline' ? undefined : columnOf(spec.y);
  const longitude = kind === 'map' ? columnOf(spec.longitude) : undefined;
  // Only parts of a whole can stand end to end in one bar.
  const coloured = kind === 'bar' ? !y || spec.take === 'sum' : kind !== 'histogram' && kind !== 'map';
  const colour = coloured ? columnOf(spec.colour) : undefined;
  checkColumns(spec, x, y);
  const [xs = [], ys = [], longitudes = [], colours = [], names = []] = await Promise.all(
    [x, y, longitude, colour, await nameColumn(sheet)].map(async (column) => column && sheet.values(column)),
  );
  const { rows, totals } = await dataRows(sheet, view);
  const items = rows.flatMap((row): Item[] => {
    const [own, amount] = [xs[row], ys[row] as number | undefined];
    if (own === undefined || (y && amount === undefined) || (longitude && longitudes[row] === undefined)) return [];
    const name = clipped(String(names[row] ?? `Row ${row + 1}`), NAME_LENGTH);
    return [
      { row, x: own, y: amount, longitude: longitudes[row], series: colour && String(colours[row] ?? NO_SERIES), name },
    ];
  });
  const maker = new FigureMaker(spec, x, y, colour);
  const needed = [x, longitude, y].flatMap((column, at) =>
    column && rows.some((row) => [xs, longitudes, ys][at]?.[row] === undefined) ? `"${column.name}"` : [],
  );
  if (isNarrowed(view)) maker.remarks.push(`Only some rows${filterClause(sheet, view)}.`);
  if (items.length < rows.length)
    maker.remarks.push(
      `Left out: ${plural(rows.length - items.length, 'row')} with no value in ${needed.join(' or ')}.`,
    );
  if (totals > 0) maker.remarks.push(`Left out: ${plural(totals, 'row')} of totals.`);
  for (const column of [x, y]) if (column?.doubtful) maker.remarks.push(`"${column.name}": ${column.note}`);
  maker.limitSeries(items);
  const marks = {
    bar: () => maker.bars(items),
    line: () => maker.thinned(maker.gathered(items).sort((a, b) => compareValues(a.x, b.x))),
    scatter: () => maker.single(items),
    timeline: () => maker.single(items.sort((a, b) => compareValues(a.x, b.x))),
    histogram: () => maker.histogram(items),
    map: () => maker.map(items),
  }[kind]();
  const { yLabel, remarks } = maker;
  const titles = {
    histogram: `Distribution of ${x.name}`,
    timeline: `${sheet.dataset.name} by ${x.name}`,
    map: y ? yLabel : sheet.dataset.name,
    scatter: `${yLabel} against ${x.name}`,
    bar: `${yLabel} by ${x.name}`,
    line: `${yLabel} by ${x.name}`,
  };
  const along = x.typing.type === 'date' ? 'dates' : isYears(items.map((item) => item.x)) ? 'years' : 'numbers';
  return { kind, title: titles[kind], xLabel: x.name, yLabel, along, marks, remarks };
}
