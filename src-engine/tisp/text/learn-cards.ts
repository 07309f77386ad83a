/** Tells the repeated elements that are records from those that are rows of labels, sections or a page's layout. */

import { commonest, groupBy, mean, share, sum, tally, unique, uniqueBy } from '../../base/collections.ts';
import { childToward, type Box, type Run } from '../../page/flow.ts';
import { labelText } from '../../html/fold-text.ts';
import { SUGGESTING } from '../../page/zones.ts';
import { setOf } from '../../base/known-sets.ts';
import { UNNAMED_LIST, type Aside } from '../../model/model.ts';
import { cardView, headerKey, sectionsOf, siblingGroups, textOfBox } from './cards.ts';
import { droppedKeys, findProspects, nameProspects, type Prospect } from './learn-places.ts';
import { learnCuts } from './learn-cuts.ts';
import { learnFixed, learnLeads } from './learn-fixed.ts';
import { plainWords } from './name-place.ts';
import { isWorded } from './pieces.ts';
import type { Labelled } from './read-labels.ts';
import type { CardRule, Template } from './rules.ts';
import { learnWardrobe } from './slots.ts';
import { countedWord } from './units.ts';
import { hasWords, keyOf, type View } from './view.ts';
import { isAppeal } from './weigh-places.ts';

export interface CardPage {
  view: View;
  /** Its labels, as they read before any card is known. */
  labels: Labelled[];
  subject: string;
}

interface List extends CardPage {
  cards: Box[];
}

/** This many cards say all that more would. */
const [WITNESSES, WITNESSES_A_PAGE] = [240, 30];
/** A slot that holds one element on nearly every page is no list. */
const LEAST_SEVERAL = 0.15;
const [COMMON_PART, MOST_COPIES] = [0.6, 6];
/** A page with this many values of its own is about one thing, and links from it to its like are suggestions. */
const OWN_FACTS = 3;

const wordsIn = (view: View, { from, to }: Box): Run[] =>
  view.runs.slice(from, to).filter((run) => hasWords(run) && !run.image && !view.taken.has(run));

/** The ways from a card to its texts, numbered where several go one way. */
function partsOf(view: View, card: Box): string[] {
  const way = (box: Box): string =>
    box === card || !box.parent
      ? ''
      : way(box.parent) +
        (box.block || view.slots.isNamed(box) || box.tag === 'span' ? `/${view.slots.family(box)}` : '');
  const counts = new Map<string, number>();
  const runs = uniqueBy(
    wordsIn(view, card).slice(0, 60),
    (run) => `${run.line} ${way(run.box)} ${run.box.tag === 'span' ? run.box.from : ''}`,
  );
  return runs.flatMap((run) => {
    const own = way(run.box) + (run.bold ? '!' : '');
    counts.set(own, (counts.get(own) ?? 0) + 1);
    return (counts.get(own) ?? 0) <= MOST_COPIES ? `${own} ${counts.get(own)}` : [];
  });
}

/** Rows of labels and sections each have their own fixed words, where records all have the same or none. */
function areSections({ view, labels, cards }: List, { fixed, tails }: Template, pages: number): boolean {
  const starts = new Set(labels.map(({ label }) => label.first));
  const isOwnWord = (run: Run | undefined): run is Run =>
    run !== undefined &&
    (starts.has(run) || (pages > 1 && setOf(fixed).has(view.markOf(run)) && /\p{L}/u.test(run.text)));
  const words = cards.map((card) => wordsIn(view, card));
  const copies = tally(words.flatMap((runs) => unique(runs.map(keyOf))));
  const stands = (run: Run | undefined): boolean => isOwnWord(run) && copies.get(keyOf(run)) === 1;
  const isCounted = (runs: readonly Run[]): boolean =>
    tails.includes(countedWord(view, view.runs.indexOf(runs.at(-1) as Run)) ?? '');
  // Plain text under a linked title, such as a brand, recurs as a label does.
  const isInside = ({ label }: Labelled): boolean =>
    cards.some(
      ({ from, to }) => from <= label.from && label.from < to && (label.mark !== 'none' || !view.at(from).clickable),
    );
  const inside = labels.filter((one) => one.label.mark !== 'heading' && isInside(one));
  const repeats = tally(inside.map(({ label }) => label.key));
  if (inside.length >= 3 && share(inside, ({ label }) => repeats.get(label.key) === 1) > 0.7) return true;
  const ends = new Map(labels.map(({ label, to }) => [label.holder?.start, to]));
  const isValue = (card: Box): boolean => (ends.get(view.next(card.from)) ?? Infinity) <= card.to;
  if (cards.filter(isValue).length > Math.max(1, cards.length / 3)) return true;
  return (
    share(words, (runs) => stands(runs[0]) || (runs.length <= 3 && (stands(runs.at(-1)) || isCounted(runs)))) > 0.5
  );
}

function areRecords(lists: readonly List[], template: Template, pages: number): boolean {
  // A part that a page repeats word for word, as in each of its tabs, is no list.
  const several = lists.filter(({ view, cards }) =>
    cards.some((card) => textOfBox(view, card) !== textOfBox(view, cards[0] as Box)),
  );
  const [first] = several;
  const card = first?.cards[0];
  if (
    !first ||
    !card ||
    several.length < Math.max(Math.min(2, pages), LEAST_SEVERAL * lists.length) ||
    (pages === 1 && first.cards.length < 3)
  )
    return false;
  const shapes = lists.flatMap(({ view, cards }) => cards.slice(0, WITNESSES_A_PAGE).map((one) => partsOf(view, one)));
  const common = new Set(
    [...tally(shapes.flat())].flatMap(([part, count]) => (count >= COMMON_PART * shapes.length ? part : [])),
  );
  if (common.size < 2 || mean(shapes, (parts) => share(parts, (part) => common.has(part))) < 0.5) return false;

  const overlaps = several.flatMap(({ view, cards }) =>
    cards.slice(1, WITNESSES_A_PAGE).map((one, at) => {
      const [own, before] = [partsOf(view, one), partsOf(view, cards[at] as Box)];
      return own.filter((part) => before.includes(part)).length / Math.max(own.length, before.length, 1);
    }),
  );
  if (mean(overlaps, (overlap) => overlap) < 0.5) return false;

  const ways = unique([...common].map((part) => part.replace(/ \d+$/, '')));
  const dressed = ways.filter((way) => /[.#]/.test(way)).length;
  const cells =
    common.size >= 3 &&
    share(shapes, ({ length }) => Math.abs(length - common.size) <= 1) >= 0.7 &&
    ways.every(Boolean);
  const lined =
    share(several, ({ view, cards }) => cards.some(({ from, to }) => view.at(from).line !== view.at(to - 1).line)) >
    0.5;
  const named = first.view.slots.family(card) !== card.tag || card.tag === 'article';
  const counts = several.map(({ cards }) => cards.length);
  if (!cells && (ways.length < 2 || (!lined && dressed < 2))) return false;
  if (!named && dressed < 2 && (several.length < pages / 2 || mean(counts, (count) => count) < 3)) return false;
  // Two elements that every page has are its two halves.
  if (counts.every((count) => count === 2) && several.length === lists.length && !(named && common.size >= 3))
    return false;

  const isValue = ({ labels, cards: [one] }: List): boolean =>
    one !== undefined &&
    labels.some(
      ({ label, from, to }) =>
        label.mark !== 'heading' && label.mark !== 'none' && from <= one.from && one.from < to && !lined,
    );
  const isTitle = ({ heading, text, clickable }: Run, subject: string): boolean =>
    heading === 1 || (!clickable && text.length > 3 && subject.startsWith(text));
  const holdsTitle = ({ view, cards, subject }: List): boolean =>
    cards.filter((one) => wordsIn(view, one).some((run) => isTitle(run, subject))).length === 1 &&
    unique(counts).length <= 2;
  const isSections = (list: List): boolean => {
    const siblings = list.cards.filter(({ parent }) => parent === list.cards[0]?.parent);
    return (
      areSections(list, template, pages) ||
      (siblings.length > 1 && areSections({ ...list, cards: siblings }, template, pages))
    );
  };
  return share(several, (list) => isSections(list) || isValue(list) || holdsTitle(list)) < 0.4;
}

/** The row that names the columns: the first of the cards, or the element before them. */
function headerOf({ view, cards }: List, lists: readonly List[]): Box | undefined {
  const width = Math.max(...cards.slice(0, WITNESSES_A_PAGE).map(({ children }) => children.length));
  const before = (box: Box | undefined): Box | undefined => box?.parent?.children[box.parent.children.indexOf(box) - 1];
  const options = (list: List): (Box | undefined)[] => [
    list.cards[0],
    before(list.cards[0]),
    before(list.cards[0]?.parent),
  ];
  return options({ ...(lists[0] as List), view, cards }).find((box, at) => {
    if (!box || width < 2 || box.children.length !== width || !/\p{L}/u.test(textOfBox(view, box))) return false;
    const standsOut = (one: Box): boolean =>
      wordsIn(view, one).every(({ bold }) => bold) || /head/i.test(one.tokens.join());
    if (lists.length === 1) return standsOut(box) && !standsOut(cards.at(-1) as Box);
    const same = (list: List): boolean => {
      const other = options(list)[at];
      return other !== undefined && headerKey(list.view, other) === headerKey(view, box);
    };
    return share(lists, same) >= 0.9 && !/\d/.test(textOfBox(view, box).replace(/\b\d{4}\b/g, ''));
  });
}

/** The heading or bold line that stands just above a list. */
function headingAbove({ view, cards }: List): string {
  const from = cards[0]?.from ?? 0;
  const near = view.runs.slice(Math.max(0, from - 8), from).filter((run) => !run.image);
  const run = near.findLast(({ heading }) => heading > 0) ?? near.slice(-1).find(({ clickable }) => !clickable);
  return run
    ? labelText(
        near
          .filter(({ line }) => line === run.line)
          .map(({ text }) => text)
          .join(' '),
      )
    : '';
}

function asideOf(lists: readonly List[], prospects: readonly Prospect[], facts: number): Aside | undefined {
  const firsts = lists.map(({ view, cards }) => view.at(cards[0]?.from ?? 0));
  const zone = commonest(firsts.map((run) => run.zone));
  if (zone) return zone;
  if (share(lists, (list) => SUGGESTING.test(headingAbove(list))) > 0.5 && facts > 0) return 'suggestions';
  const cards = lists.flatMap(({ view, cards: some }) =>
    some.map((card) => ({ runs: wordsIn(view, card), text: textOfBox(view, card) })),
  );
  if (
    share(
      cards,
      ({ runs }) => runs.every(({ clickable }) => clickable) && unique(runs.map(({ line }) => line)).length === 1,
    ) > 0.8 &&
    facts > 0
  )
    return 'links';
  if (lists.length > 3 && unique(cards.map(({ text }) => text)).length < cards.length / 4) return 'suggestions';
  const subjects = new Set(lists.map(({ subject }) => subject));
  const linked = share(cards, ({ runs }) => runs.some(({ link, text }) => link && text.length > 3)) > 0.8;
  const likeItself =
    prospects.some(({ name }) => /price/i.test(name)) ||
    lists.some(({ view, cards: some, subject }) =>
      some.some((card) => wordsIn(view, card).some(({ text, link }) => link && text !== subject && subjects.has(text))),
    );
  return linked && likeItself && facts >= OWN_FACTS ? 'suggestions' : undefined;
}

function nameOf(lists: readonly List[], sectioned: boolean): string {
  const headings = lists.map(headingAbove);
  const heading = commonest(headings) ?? '';
  const steady =
    !isAppeal(heading) &&
    share(headings, (other) => other === heading) > 0.6 &&
    /\p{L}{3}/u.test(heading) &&
    heading.split(' ').length <= 6;
  const [card] = lists[0]?.cards ?? [];
  const tokens = [card?.parent, card].flatMap((box) => (box ? (lists[0]?.view.slots.tokensOf(box) ?? []) : []));
  const word = tokens.map((token) => (token[0] === '~' ? undefined : plainWords(token))).find(Boolean);
  return (steady && !sectioned && heading) || word || UNNAMED_LIST;
}

function ruleFor(slot: string, lists: readonly List[], facts: number): CardRule | undefined {
  const [first] = lists as [List];
  const header = headerOf(first, lists);
  const key = header ? headerKey(first.view, header) : '';
  const all = lists.flatMap(({ view, cards }) =>
    cards.slice(0, WITNESSES_A_PAGE).flatMap((card) => (key && headerKey(view, card) === key ? [] : { view, card })),
  );
  const witnesses = uniqueBy(all, ({ view, card }) => textOfBox(view, card)).slice(0, WITNESSES);
  const wardrobe = learnWardrobe(witnesses.map(({ card }) => card));
  const views = witnesses.map(({ view, card }) => cardView(view, card, wardrobe));
  const fixed = learnFixed(views, wardrobe);
  const template = learnCuts(views, { ...fixed, leads: learnLeads(views, fixed) });
  const prospects = findProspects(views, template);
  if (prospects.length < 2) return undefined;

  prospects.forEach(({ namings, sighted, keys }, at) => {
    const [{ view, units } = { view: first.view, units: [] }] = sighted.values();
    const cell = units[0] && childToward(view.root, units[0].box);
    const above =
      header &&
      cell &&
      (header.children.find(({ step }) => step === cell.step) ?? header.children[view.root.children.indexOf(cell)]);
    const lead = namings.findIndex(({ name }) => name === 'Heading' || (name === 'Link' && at === 0));
    if (
      lead >= 0 &&
      (!namings[0]?.sure || (units[0]?.runs[0]?.heading && !keys.some(isWorded) && namings[0].name !== 'Name'))
    )
      namings.unshift({ name: 'Title', sure: true });
    if (above) namings.unshift({ name: labelText(textOfBox(first.view, above)), sure: true });
  });
  template.places = nameProspects(prospects, []);
  template.dropped = droppedKeys(views, template);
  const sectioned = share(lists, ({ view, cards }) => unique(sectionsOf(view, cards)).length > 1) > 0.15;
  return {
    name: nameOf(lists, sectioned),
    slot,
    header: key,
    sectioned,
    template,
    aside: asideOf(lists, prospects, facts),
  };
}

/** `facts` is how many values a page has in its tables. */
export function learnCards(pages: readonly CardPage[], template: Template, facts: number): CardRule[] {
  const found = pages.flatMap((page) =>
    [...siblingGroups(page.view)].map(([slot, cards]) => ({ ...page, slot, cards })),
  );
  const records = [...groupBy(found, ({ slot }) => slot)].filter(([, lists]) => {
    const varies =
      pages.length === 1 ||
      unique(lists.map(({ view, cards }) => cards.map((card) => textOfBox(view, card)).join())).length > 1;
    return lists.some(({ cards }) => cards.length > 1) && varies && areRecords(lists, template, pages.length);
  });

  // Of a list within a list, the inner one is taken if the outer only groups it.
  const size = (lists: readonly List[]): number =>
    sum(
      lists.flatMap(({ cards }) => cards),
      ({ from, to }) => to - from,
    );
  const count = (lists: readonly List[]): number => sum(lists, ({ cards }) => cards.length);
  const within = (inner: readonly List[], outer: readonly List[]): boolean =>
    inner.some(({ view, cards: [card] }) =>
      outer.some(
        (list) =>
          list.view === view &&
          list.cards.some((box) => card && box.depth < card.depth && box.from <= card.from && card.to <= box.to),
      ),
    );
  const kept = records.filter(
    ([, lists]) =>
      !records.some(
        ([, other]) => within(other, lists) && size(other) >= 0.8 * size(lists) && count(other) > 1.3 * count(lists),
      ),
  );
  const outermost = kept.filter(([, lists]) => !kept.some(([, other]) => within(lists, other)));
  const inCards = (page: CardPage, at: number): boolean =>
    outermost.some(([, lists]) =>
      lists.some(({ view, cards }) => view === page.view && cards.some(({ from, to }) => from <= at && at < to)),
    );
  const labelled = mean(
    pages,
    (page) => page.labels.filter(({ label, value }) => value.length > 0 && !inCards(page, label.from)).length,
  );
  return outermost.flatMap(([slot, lists]) => ruleFor(slot, lists, facts + labelled) ?? []);
}
