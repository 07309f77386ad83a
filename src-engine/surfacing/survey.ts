/** The first submissions, which only serve to learn what the site's results look like. */

import { tally, unique } from '../base/collections.ts';
import { isMenu, submissionUrl, typed, type Binding, type Filling, type Form } from '../forms/form.ts';
import { wordsIn } from './keywords.ts';
import { bindingOf, halves, type Range } from './ranges.ts';
import { ResultReader } from './result-reader.ts';
import type { Site, Visited } from './site.ts';
import { hintedTypes, isSearchBox, type Stock } from './supplies.ts';
import { spread } from './box-types.ts';
import { soundsPresentational } from './menu-words.ts';

const [LEAST_ROUNDS, ROUNDS_ALONE, MOST_SUBMISSIONS] = [2, 6, 150];
/** This many different lists of results are enough to tell records from furniture. */
const ENOUGH = 6;

/** One from each list in turn. */
function inTurns<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}

function fillingsFor(form: Form, index: number, { types, known, seeds }: Stock): Filling[] {
  const input = form.inputs[index];
  if (!input || isMenu(input)) return input && !soundsPresentational(input) ? spread(input.options) : [];
  const hinted = hintedTypes(input, types);
  const likely = hinted.length > 0 || isSearchBox(input) ? hinted : types;
  const lists = [input.options.map(({ shown }) => shown), known[index] ?? [], ...likely.map(({ values }) => values)];
  const words = hinted.length > 0 ? [] : seeds;
  return unique([...inTurns([words, ...lists]), ...seeds]).map(typed);
}

/** A word that one page has several times and the others lack is likely to be of its records. */
function wordFrom(pages: readonly Visited[], used: Set<string>): Filling | undefined {
  const holders = tally(pages.flatMap(({ texts }) => unique(wordsIn(texts))));
  const own = tally(
    pages.flatMap(({ texts }) => wordsIn(texts)).filter((word) => holders.get(word) === 1 && !used.has(word)),
  );
  const [word] = [...own].sort(([, a], [, b]) => b - a)[0] ?? [];
  return word === undefined ? undefined : typed(word);
}

/** It ends early where the blank form and each input have shown enough, and tries inputs together where they have not. */
export async function survey(
  site: Site,
  form: Form,
  start: Visited,
  stock: Stock,
  ranges: readonly Range[],
): Promise<{ reader: ResultReader; bindings: Binding[] }> {
  const lists = form.inputs.map((_, index) => fillingsFor(form, index, stock));
  const spans = ranges.map((range) => ({ range, open: [range.scale.whole] }));
  const [pages, bindings, urls, used] = [[start], [] as Binding[], new Set<string>(), new Set<string>()];
  async function submit(binding: Binding): Promise<Visited | undefined> {
    const url = submissionUrl(form, binding);
    if (urls.has(url)) return undefined;
    urls.add(url);
    for (const { shown } of binding.values()) for (const word of wordsIn([shown])) used.add(word);
    bindings.push(binding);
    const page = await site.visit(url, { page: 1 });
    if (page) pages.push(page);
    return page;
  }

  await submit(new Map());
  let reader = new ResultReader(pages, form);
  for (let round = 0; round < MOST_SUBMISSIONS && urls.size < MOST_SUBMISSIONS; round++) {
    const turn = lists.flatMap((list, index): [number, Filling][] => {
      const box = form.inputs[index];
      const found =
        box && !isMenu(box) && hintedTypes(box, stock.types).length === 0 && reader.support > 0 && round % 2 === 1
          ? wordFrom(pages, used)
          : undefined;
      const filling = found ?? list.shift();
      return filling ? [[index, filling]] : [];
    });
    const before = urls.size;
    for (const one of turn) await submit(new Map([one]));
    // The site may want both ends. The longer page of two halves is the one with records.
    for (const { range, open } of spans) {
      const tried = [];
      for (const span of halves(range, open.pop() ?? range.scale.whole))
        tried.push({ span, size: (await submit(bindingOf(range, span)))?.texts.length ?? 0 });
      open.push(...tried.sort((a, b) => a.size - b.size).map(({ span }) => span));
    }
    const menus = form.inputs.flatMap((input, index): [number, Filling][] => {
      const filling =
        isMenu(input) && !soundsPresentational(input) && input.options[(round * (index + 1)) % input.options.length];
      return filling ? [[index, filling]] : [];
    });
    if (round >= ROUNDS_ALONE || turn.length === 0) {
      const all = [...new Map([...menus, ...turn])];
      for (const size of reader.support < 2 ? [2, 3] : [])
        await submit(new Map([...all, ...all].slice(round % Math.max(1, all.length)).slice(0, size)));
    }
    reader = new ResultReader(pages, form);
    if ((reader.support >= ENOUGH && round + 1 >= LEAST_ROUNDS) || (urls.size === before && round > 4 * ROUNDS_ALONE))
      break;
  }
  return { reader, bindings };
}
