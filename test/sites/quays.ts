/** A small site whose tables share the names of columns, some of which are keywords of SQL. */

import { table } from '../harness.ts';

export function quay(n, { more = false } = {}) {
  const extra = (text) => (more ? ` | ${text}` : '');
  const visits = [1, 2, 3].map((at) => `Boat ${(n + at) % 4} | ${n * 2 + at} | ${100 - n * 7 - at}${extra(at)}`);
  const lamps = [1, 2].map((at) => `${['Red', 'Green', 'White'][(n + at) % 3]} | ${n * 40 + at}° | ${n + at * 3}`);
  return `<h1>Quay ${n}</h1>${table(`Coast: | ${n % 2 ? 'North' : 'South'}`, `Depth: | ${n + 3}`, `Cost: | ${n * 11}`)}
    <h2>Visits</h2>${table(`#Boat | #Days | #Cost${extra('#Depth')}`, visits)}
    <h2>Lamps</h2>${table('#Colour | #From | #Range', lamps)}`;
}

export const QUAYS = [1, 2, 3, 4, 5, 6].map((n) => quay(n));
