/** Countries, or points, on the outlines of Natural Earth. */

import { createRequire } from 'node:module';
import * as Plot from '@observablehq/plot';
import type { Feature, FeatureCollection, MultiPolygon, Polygon } from 'geojson';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { getOrInsert, maxBy } from '../base/collections.ts';
import { naming } from '../messages/naming.ts';
import type { Point } from '../places/coordinates.ts';
import { countryNamed, countryNumbered } from '../places/countries.ts';
import { ACCENT, leading, WIDTH, type Drawing } from './canvas.ts';
import type { Figure, Mark } from './figure.ts';
import { shadesOf } from './shades.ts';

type Outline = Feature<Polygon | MultiPolygon, { name: string }>;
type Scale = '110m' | '50m';

const [LAND, BORDER, HEIGHT] = ['#e9ebee', '#b6bcc4', 440];
/** Places that span fewer degrees than this are shown close up, with at least so many degrees around them. */
const [REGION, LEAST_MARGIN] = [100, 0.5];
/** How many degrees a map is widened to take in the nearest outline. */
const MOST_REACH = 3;

const loaded = new Map<Scale, Outline[]>();

function outlines(scale: Scale): Outline[] {
  return getOrInsert(loaded, scale, () => {
    const world = createRequire(import.meta.url)(`world-atlas/countries-${scale}.json`) as Topology<{
      countries: GeometryCollection;
    }>;
    return (feature(world, world.objects.countries) as FeatureCollection).features as Outline[];
  });
}

const ringsOf = ({ geometry }: Outline): Point[][] =>
  (geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates).map(([ring]) => ring as Point[]);

/** Where islands share a country's number, the largest outline is the country's. */
function outlineOf(code: Mark['x'], scale: Scale): Outline | undefined {
  const own = outlines(scale).filter(
    ({ id, properties }) => code === (id ? countryNumbered(String(id)) : countryNamed(properties.name)),
  );
  return maxBy(own, (outline) => ringsOf(outline).flat().length);
}

function boundsOf(points: readonly Point[]): [west: number, south: number, east: number, north: number] {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

const mainlandOf = (outline: Outline): Point[] => maxBy(ringsOf(outline), ({ length }) => length) ?? [];

function middleOf(outline: Outline): Point {
  const [west, south, east, north] = boundsOf(mainlandOf(outline));
  return [(west + east) / 2, (south + north) / 2];
}

function projectionFor(points: readonly Point[]): { projection: Plot.ProjectionOptions; scale: Scale } {
  const [west, south, east, north] = boundsOf(points);
  const span = Math.max(east - west, north - south);
  if (points.length === 0 || span > REGION || Math.max(north, -south) > 80)
    return { projection: { type: 'equal-earth' }, scale: '110m' };
  // Some coast or border must be in view, to say where this is.
  const away = ([x, y]: Point): number => Math.max(west - x, x - east, south - y, y - north);
  const nearest = outlines('50m')
    .flatMap(ringsOf)
    .flat()
    .reduce((least, point) => Math.min(least, away(point)), MOST_REACH);
  const margin = Math.max(LEAST_MARGIN, span / 6, nearest + LEAST_MARGIN);
  const coordinates = [
    [west - margin, Math.max(-84, south - margin)],
    [east + margin, Math.min(84, north + margin)],
  ];
  return {
    projection: { type: 'mercator', rotate: [-(west + east) / 2, 0], domain: { type: 'MultiPoint', coordinates } },
    scale: '50m',
  };
}

export function drawMap({ marks }: Figure): Drawing {
  const shades = shadesOf(marks.flatMap(({ y }) => y ?? []));
  const fill = ({ y = NaN }: Mark): string =>
    shades.find(({ least, most }) => y >= least && y <= most)?.colour ?? ACCENT;
  const [shapes, dots, lost] = [new Map<Mark, Outline>(), new Map<Mark, Point>(), [] as string[]];
  for (const mark of marks) {
    const shape = mark.point ? undefined : outlineOf(mark.x, '110m');
    // A country that is too small for the coarse outlines is a dot.
    const small = mark.point || shape ? undefined : outlineOf(mark.x, '50m');
    const point = mark.point ?? (small && middleOf(small));
    if (shape) shapes.set(mark, shape);
    else if (point) dots.set(mark, point);
    else lost.push(mark.name);
  }
  const [filled, dotted] = [[...shapes.keys()], [...dots.keys()]];
  const { projection, scale } = projectionFor([...dots.values(), ...[...shapes.values()].flatMap(mainlandOf)]);
  const close = scale === '50m';
  return {
    legend: shades.map(({ colour, label }) => [colour, label]),
    remarks: [...naming(lost, () => 'Not on the map, which has no outline for them'), 'Outlines: Natural Earth.'],
    options: {
      ...{ width: WIDTH, height: HEIGHT, margin: 12, projection, color: { type: 'identity' } },
      marks: [
        Plot.graticule({ strokeOpacity: 0.06 }),
        Plot.geo(outlines(scale), { fill: LAND, stroke: BORDER, strokeWidth: 0.5 }),
        Plot.geo(filled, {
          ...leading(marks, filled),
          geometry: (mark: Mark) => outlineOf(mark.x, scale),
          fill,
          stroke: '#fff',
          strokeWidth: 0.5,
        }),
        Plot.dot(dotted, {
          ...leading(marks, dotted),
          ...{ x: (mark: Mark) => dots.get(mark)?.[0], y: (mark: Mark) => dots.get(mark)?.[1] },
          ...{ fill, r: close && dotted.length < 300 ? 5.5 : 3.5, stroke: '#1c2127', strokeWidth: 0.5 },
        }),
        close ? Plot.frame({ stroke: BORDER }) : Plot.sphere({ stroke: BORDER }),
      ],
    },
  };
}
