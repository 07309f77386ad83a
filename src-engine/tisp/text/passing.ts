/** What a reader looks past: help text, icons, and links that do something, such as "See details". */

import { groupBy, mean, share, tally, unique } from '../../base/collections.ts';
import { allBoxes, joinRuns, type Box, type Run } from '../../page/flow.ts';
import { wordsOf } from '../../html/fold-text.ts';
import { setOf } from '../../base/known-sets.ts';
import { IMAGE_FILE, isAction } from '../../grid/cell-looks.ts';
import type { Passing, Template } from './rules.ts';
import { isSign } from './units.ts';
import { endsInColon, hasWords, type View } from './view.ts';

const HELP_WORDS = /\b(tool ?tip|tip|help|hint)\b/;
const [HELP_LENGTH, COMPARED_RUNS] = [50, 12];
/** A link is the site's, and not a title that opens with a verb, if this share of the pages have its like. */
const LEAST_PRESENCE = 0.2;

/** The first two words of a link that opens with a verb. */
function actionOf(view: View, at: number): string | undefined {
  const run = view.at(at);
  const labels = endsInColon(run) || view.runs[at + 1]?.text === ':';
  if (!run.clickable || run.zone || labels || !isAction(run.text) || (run.heading === 1 && run.text.includes(' ')))
    return undefined;
  return run.text.toLowerCase().replace(/\d+/g, '0').split(' ').slice(0, 2).join(' ');
}

export function passOver(view: View, { help, pictures, actions }: Passing, template: Template): void {
  const isHelp = (box: Box | undefined): boolean =>
    box !== undefined && !box.block && (setOf(help).has(view.slots.family(box)) || isHelp(box.parent));
  view.runs.forEach((run, at) => {
    if (view.taken.has(run) || isSign(view, run, template)) return;
    if (run.image ? !setOf(pictures).has(view.slots.near(run.box)) : help.length > 0 && isHelp(run.box))
      view.passed.add(run);
    if (!setOf(actions).has(actionOf(view, at) ?? '')) return;
    const brackets = [view.runs[at - 1], view.runs[at + 1]] as Run[];
    const link = run.box.tag === 'a' ? view.runs.slice(run.box.from, run.box.to) : [];
    const enclosed = /^(\(\)|\[\])$/.test(brackets.map((one) => one?.text).join(''));
    for (const one of [run, ...link, ...(enclosed ? brackets : [])]) view.passed.add(one);
  });
}

/** Help text stands beside each label, and is the same on every page. */
function learnHelp(views: readonly View[]): string[] {
  const asides = views.flatMap((view) =>
    allBoxes(view.root).flatMap((box) => {
      const before = view.runs[box.from - 1];
      if (box.block || !view.slots.isNamed(box) || before?.line !== view.at(box.from).line) return [];
      const label = hasWords(before) ? before : view.runs[box.from - 2];
      const text = joinRuns(view.runs.slice(box.from, Math.min(box.to, box.from + COMPARED_RUNS)));
      return { family: view.slots.family(box), label: label?.text, text };
    }),
  );
  return [...groupBy(asides, ({ family }) => family)].flatMap(([family, same]) => {
    const byLabel = [...groupBy(same, ({ label }) => label).values()].filter(({ length }) => length > 1);
    const steady = share(byLabel, (texts) => texts.every(({ text }) => text === texts[0]?.text)) >= 0.9;
    const long = mean(same, ({ text }) => text.length) >= HELP_LENGTH;
    const named = HELP_WORDS.test(wordsOf(family));
    return (named ? steady || (long && views.length === 1) : long && steady && byLabel.length >= 3) ? family : [];
  });
}

/** Images and form fields are values where they differ from page to page. */
function learnPictures(views: readonly View[]): string[] {
  const images = views.flatMap((view) =>
    view.runs.flatMap((run, at) =>
      run.image ? { slot: view.slots.near(run.box), run, before: view.runs[at - 1] } : [],
    ),
  );
  return [...groupBy(images, ({ slot }) => slot)].flatMap(([slot, same]) => {
    const byLabel = [...groupBy(same, ({ before }) => before?.text).values()];
    const varies = byLabel.some((some) => unique(some.map(({ run }) => run.text)).length > 1);
    return varies && share(same, ({ run }) => IMAGE_FILE.test(run.text)) < 0.5 ? slot : [];
  });
}

export function learnPassing(views: readonly View[]): Passing {
  const counts = tally(views.flatMap((view) => unique(view.runs.flatMap((_, at) => actionOf(view, at) ?? []))));
  const actions = [...counts].flatMap(([action, count]) =>
    count >= Math.max(2, LEAST_PRESENCE * views.length) ? action : [],
  );
  return { help: learnHelp(views), pictures: learnPictures(views), actions };
}
