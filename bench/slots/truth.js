/** The true values of a site of the corpus, and how many of them the slots of its template hold. */

import { decodeHTML } from 'entities';
import { has, HIDDEN } from '../../dist/src-engine/html/flat-tree.js';

/** Letters and digits, without case or accents. */
const fold = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Each as `{ page, field, texts }`, where any of the texts will do. Each item of a list counts by itself. */
export function trueValues({ pairs, fields, records = {} }) {
  const values = [
    ...pairs.flatMap(([page, label, texts]) =>
      texts.map((text) => ({ page, field: label.join(' > '), texts: [text] })),
    ),
    ...Object.entries(fields).flatMap(([field, byPage]) =>
      Object.entries(byPage).map(([page, texts]) => ({ page, field: `field ${field}`, texts: texts ?? [] })),
    ),
    ...Object.entries(records).flatMap(([page, rows]) =>
      rows.flatMap((row) => Object.entries(row).map(([field, text]) => ({ page, field, texts: [String(text ?? '')] }))),
    ),
  ];
  return values
    .map((value) => ({ ...value, texts: value.texts.map((text) => fold(decodeHTML(text))).filter(Boolean) }))
    .filter(({ texts }) => texts.length > 0);
}

/**
 * What a page has in its slots, as `{ slot, text, single }`: each text, and the texts of each node that has none of the
 * template's own. The texts between one of those and the end of their common parent go together too.
 */
export function fillsOf({ tree, fit: { nodes }, texts }) {
  const varying = texts.filter(({ own }) => !own);
  const fills = varying.map(({ slot, text }) => ({ slot, text: fold(text), single: true }));
  const filling = varying.map(({ node }) => node);
  const fixed = [...nodes].flatMap(([node, own]) => (own.fixed === tree.hash[node] ? node : []));
  const mixed = new Set();
  for (const node of fixed) for (let at = node; at >= 0 && !mixed.has(at); at = tree.parent[at]) mixed.add(at);
  const joined = new Map();
  const join = (place, slot, text) => joined.set(place, { slot, text: (joined.get(place)?.text ?? '') + text });
  let [next, run] = [0, undefined];
  for (const [at, node] of filling.entries()) {
    for (; fixed[next] < node; next++) run = { label: fixed[next] };
    const visible = (holder) => (has(tree, node, HIDDEN) && !has(tree, holder, HIDDEN) ? '' : fills[at].text);
    for (let up = tree.parent[node]; up >= 0 && !mixed.has(up); up = tree.parent[up])
      join(up, nodes.get(up).id, visible(up));
    if (run && run.holder === undefined)
      for (run.holder = node; run.holder > run.label;) run.holder = tree.parent[run.holder];
    if (run && node < tree.end[run.holder]) join(run, `after ${nodes.get(run.label).id}`, visible(run.holder));
  }
  return [...fills, ...joined.values()];
}

/** The slots that hold a value: as part of one text, or as at least half of several. */
export function slotsHolding({ texts }, fills) {
  const holds = ({ text, single }) =>
    texts.some((own) => text.includes(own) && (single || 2 * own.length >= text.length));
  return new Set(fills.filter(holds).map(({ slot }) => slot));
}
