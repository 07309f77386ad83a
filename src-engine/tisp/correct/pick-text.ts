/** From text that a person has pointed at on one page, to the rule that finds its like on the page's siblings. */

import { unique } from '../../base/collections.ts';
import { joinRuns, type Box, type Run } from '../../page/flow.ts';
import type { Page } from '../../extract/page.ts';
import { learnCuts } from '../text/learn-cuts.ts';
import { learnFixed, learnLeads } from '../text/learn-fixed.ts';
import { findProspects, type Prospect } from '../text/learn-places.ts';
import { namesFor } from '../text/name-place.ts';
import { findPieces } from '../text/pieces.ts';
import { leadKey, runsOf } from '../text/units.ts';
import type { Template } from '../text/rules.ts';
import { learnWardrobe } from '../text/slots.ts';
import { endsInColon, hasWords, keyOf, View } from '../text/view.ts';

export interface Picked {
  /** Its places have no name yet. */
  template: Template;
  /** The best first. */
  names: string[];
  /** For each page, or nothing where it has none. */
  values: (string | undefined)[];
}

/** The run of an element that has the clicked words. `before` is what stands before the click in its piece of text. */
export function runAt(page: Page, box: Box, text: string, before: number): Run | undefined {
  const squeezed = (words: string): string => words.replace(/\s/g, '');
  const [whole, offset] = [squeezed(text), squeezed(text.slice(0, before)).length];
  const runs = page.flow.runs.slice(box.from, box.to).filter((run) => !run.image && hasWords(run));
  const within = runs.filter((run) => run.box === box && whole.includes(squeezed(run.text)));
  const hit = within.find((run) => {
    const at = whole.lastIndexOf(squeezed(run.text), offset);
    return at >= 0 && offset <= at + squeezed(run.text).length;
  });
  const run = hit ?? within[0] ?? runs[0];
  // A click on a label means its value.
  const at = run ? page.flow.runs.indexOf(run) : -1;
  const isLabel = run !== undefined && (endsInColon(run) || page.flow.runs[at + 1]?.text === ':');
  return (isLabel ? page.flow.runs.slice(at + 1).find((next) => !next.image && hasWords(next)) : undefined) ?? run;
}

/** The first page is the one that the run is on. */
export function pickText(pages: readonly Page[], run: Run): Picked | undefined {
  const wardrobe = learnWardrobe(pages.map(({ flow }) => flow.root));
  const views = pages.map(({ flow }) => new View(flow.runs, flow.root, wardrobe));
  const sample = views[0] as View;
  const steady = learnFixed(views, wardrobe);
  // Text that every sibling has is a value all the same, if a person says so.
  const cut = learnCuts(views, {
    ...steady,
    fixed: steady.fixed.filter((mark) => mark !== sample.markOf(run)),
    landmarks: steady.landmarks.filter((key) => key !== keyOf(run)),
    leads: learnLeads(views, steady).filter((key) => key !== leadKey(sample, run)),
  });
  // An element among others that go together as one value is picked by its position.
  const [group = '', units = []] =
    [...findPieces(sample, cut)].find(([, some]) => some.some(({ runs }) => runs.includes(run))) ?? [];
  const boxes = unique(units.map(({ box }) => box));
  const template =
    boxes.length > 1 && boxes.every(({ tag }) => /^(div|td|th|span)$/.test(tag))
      ? { ...cut, byPosition: [...cut.byPosition, group] }
      : cut;
  const pieces = views.map((view) => findPieces(view, template));
  const [key] = [...(pieces[0] ?? [])].find(([, units]) => units.some(({ runs }) => runs.includes(run))) ?? [];
  if (key === undefined) return undefined;

  const isIt = (prospect: Prospect): boolean => prospect.keys.includes(key);
  const keys = findProspects(views, template).find(isIt)?.keys ?? [key];
  const sighted = views.map((view, page) => {
    const units = keys.map((one) => pieces[page]?.get(one)).find(Boolean);
    return units && { view, units, text: joinRuns(runsOf(view, units)) };
  });
  return {
    template: { ...template, places: keys.map((one) => ({ key: one, name: '' })) },
    names: namesFor(
      sighted.flatMap((one) => one ?? []),
      keys,
    ).map(({ name }) => name),
    values: sighted.map((one) => one?.text),
  };
}
