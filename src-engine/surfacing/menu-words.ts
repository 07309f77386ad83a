/** The words of menus that change how results are shown. */

import type { Input } from '../forms/form.ts';

const SHOWING =
  /\b(sort\w*|order( ?by)?|asc\w*|desc|direction|dir|per ?page|page ?size|limit|rows|hits|results|show|display|view|layout|ordenar|tri(er)?|anzahl)\b/;
const ORDERS =
  /relevan|newest|oldest|ascending|descending|low(est)? to high|high(est)? to low|\ba ?(-|–|to) ?z\b|per page/i;

/** It only raises the suspicion: a menu of "Order" may be one of beetles and moths. */
export function soundsPresentational({ hints, options }: Input): boolean {
  return SHOWING.test(hints) || options.some(({ shown }) => ORDERS.test(shown));
}
