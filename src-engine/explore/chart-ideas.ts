/** A fitting chart of each kind, from the types of a dataset's columns and a sample of its values. */

import { share, unique } from '../base/collections.ts';
import { isNumeric, type Column, type DataCell } from '../dataset/dataset.ts';
import type { ChartSpec } from '../dataset/saved.ts';
import { readPoint } from '../places/coordinates.ts';
import { countryReader } from '../places/countries.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { subjectOf } from '../sheets/subject-of.ts';

type Role = 'amount' | 'time' | 'category' | 'country' | 'point' | 'latitude' | 'longitude' | 'other';

const [SAMPLED_ROWS, SAMPLED_COLUMNS, MOST_CATEGORIES, FEW_ROWS] = [300, 80, 30, 60];
const [LATITUDE, LONGITUDE] = [/\b(lat|latitude|breitengrad)\b/i, /\b(lon|lng|long|longitude|längengrad)\b/i];
const CODE_NAME = /\b(no\.?|id|code|rank|zip|postcode)$|^#$/i;

export const isYears = (values: readonly DataCell['value'][]): boolean =>
  values.length > 0 &&
  values.every((value) => Number.isInteger(value) && Number(value) >= 1500 && Number(value) <= 2200);

/** The column by which a row is called. */
export async function nameColumn(sheet: Sheet): Promise<Column | undefined> {
  const { columns, view } = sheet.dataset;
  const [identity] = view?.identity ?? [];
  return (
    columns.find(({ id }) => id === identity) ??
    (await subjectOf(sheet)).column ??
    columns.find(({ source }) => source === 'subject')
  );
}

function roleOf(column: Column, values: readonly DataCell['value'][]): Role {
  const { name, source, typing } = column;
  const texts = values.map(String);
  const angle = isNumeric(column) || share(texts, (text) => /^\d[\d°'′"″. ]*[NSEW]$/i.test(text)) > 0.5;
  if (values.length === 0 || (typeof source === 'string' && ['page', 'row', 'parent', 'kind'].includes(source)))
    return 'other';
  if (angle && (LATITUDE.test(name) || LONGITUDE.test(name))) return LATITUDE.test(name) ? 'latitude' : 'longitude';
  if (typing.type === 'date' || (isYears(values) && 'grouped' in typing && !typing.grouped)) return 'time';
  if (isNumeric(column)) return CODE_NAME.test(name) ? 'other' : 'amount';
  if (share(texts, (text) => readPoint(text) !== undefined) > 0.5) return 'point';
  if (countryReader(texts)) return 'country';
  const { length } = unique(texts);
  const repeats = length > 1 && length <= Math.min(MOST_CATEGORIES, texts.length / 2);
  return repeats && texts.every((text) => text.length < 60) && !column.id.endsWith('#match') ? 'category' : 'other';
}

/** Only the kinds that the columns allow, the most fitting first. `focus` is the id of a column that the user is looking at. */
export async function chartIdeas(sheet: Sheet, focus?: string): Promise<ChartSpec[]> {
  const { columns, rows } = sheet.dataset;
  const shown = columns.filter(({ hidden }) => !hidden);
  const number = shown.find(({ addedTo, derivation }) => addedTo === focus && derivation?.part === 'value');
  // What a person has calculated is what they came to see.
  const calculated = shown.find(({ operands }) => operands);
  const asked = number ?? shown.find(({ id }) => id === focus);
  const full = shown.filter(({ filled }) => filled >= rows / 2);
  const candidates = unique([asked ?? [], calculated ?? [], full, shown].flat()).slice(0, SAMPLED_COLUMNS);
  const sample = await sheet.rows([...Array(Math.min(rows, SAMPLED_ROWS)).keys()], candidates);
  const valuesOf = (at: number): DataCell['value'][] =>
    sample.flatMap((row) => (row[at] && !row[at].misfit ? row[at].value : []));
  const roles = candidates.map((column, at) => roleOf(column, valuesOf(at)));
  const all = (role: Role): string[] => candidates.flatMap(({ id }, at) => (roles[at] === role ? id : []));
  const [[amount, second], [time], [category], [country], [point]] = [
    all('amount'),
    all('time'),
    all('category'),
    all('country'),
    all('point'),
  ];
  const [[latitude], [longitude]] = [all('latitude'), all('longitude')];
  const name = (await nameColumn(sheet))?.id;
  const role = asked && roles[0];

  const byName =
    name &&
    name !== amount &&
    amount &&
    role !== 'category' &&
    (rows <= FEW_ROWS || !category || amount === calculated?.id);
  const places = {
    country: country && { x: country },
    point: point && { x: point },
    angles: latitude && longitude && { x: latitude, longitude },
  };
  const place =
    (role === 'point' && places.point) || (role !== 'country' && places.angles) || places.country || places.point;
  const measured = role === 'amount' || calculated || !place || places.country === place;
  const countries = valuesOf(candidates.findIndex(({ id }) => id === country));
  // Each country has a row for each time, and their sum would mean nothing.
  const panel = time !== undefined && unique(countries).length < countries.length;
  const ideas = {
    bar: byName
      ? { x: name, y: amount }
      : (category ?? country ?? name) && { x: category ?? country ?? name, y: role === 'amount' ? amount : undefined },
    line: time
      ? { x: time, y: amount, ...(panel && { colour: country, take: 'mean' }) }
      : second && { x: second, y: amount },
    scatter: amount && (second ?? time) && { x: second ?? time, y: amount },
    histogram: (amount ?? time) && { x: role === 'time' ? time : (amount ?? time) },
    timeline: time && { x: time },
    map: place && { ...place, y: measured ? amount : undefined, ...(panel && { take: 'mean' }) },
  };
  const times = valuesOf(candidates.findIndex(({ id }) => id === time));
  // Events have a time each, and a series has a value for each of a run of times.
  const series =
    time !== undefined &&
    amount !== undefined &&
    (name === time ||
      unique(times).length <= times.length / 2 ||
      times.every((one, at) => one >= (times[at - 1] ?? one)));
  const overTime = series ? 'line' : 'timeline';
  const ofAmount = byName && rows <= 2 * FEW_ROWS ? 'bar' : 'histogram';
  const forRole = { amount: ofAmount, time: overTime, category: 'bar', other: undefined } as const;
  const wanted = role && (role in forRole ? forRole[role as keyof typeof forRole] : 'map');
  const order = [
    wanted,
    calculated && ofAmount,
    panel && series && 'line',
    'map',
    series && 'line',
    // Counting rows by their own names says nothing.
    (byName || category) && 'bar',
    amount && 'histogram',
    'timeline',
    'bar',
    'histogram',
    'scatter',
    'line',
  ] as const;
  return unique(order).flatMap((kind) =>
    kind && ideas[kind] ? ({ kind, take: 'sum', ...ideas[kind] } as ChartSpec) : [],
  );
}
