/** The markup around a page's text, by which the templates of one site are told apart. */

import { getOrInsert } from '../base/collections.ts';
import { blockOf, type Box, type Flow } from './flow.ts';
import { foldText, withoutDigits } from '../html/fold-text.ts';

/** The mark of a page that says little, and says that something went wrong. */
export const ERROR_MARK = '!';
/** The remark on such a page, if it has no values. */
export const GAVE_ERROR = 'the site gave an error message and no data';
const ERROR =
  /^(error )?(40[0-9]|410|50[0-4])\b|\bnot found\b|^error\b|\b(server|an) error\b|access denied|^forbidden|no longer available/im;
const RUNS_OF_AN_ERROR = 8;
const [MOST_LABELS, OPENING_LENGTH] = [30, 200];

/** Each mark with the opening of its text. A mark is a class and the block below it, or a label after a colon. */
export function textMarks({ runs }: Flow, title: string): Map<string, string> {
  const marks = new Map<string, string>();
  const dresses = new Map<Box, string>();
  const dressOf = (box: Box | undefined): string =>
    !box || box.tag === 'body'
      ? ''
      : getOrInsert(
          dresses,
          box,
          () =>
            withoutDigits(box.tokens.find((token) => token[0] === '.' || token[0] === '#') ?? '') ||
            dressOf(box.parent),
        );
  const labels: string[] = [];
  for (const { box, text, image, zone } of runs) {
    if (image) continue;
    const { tag } = blockOf(box);
    // On a page with no classes, the looks of its text and the tables that lay it out must serve.
    const mark = `${dressOf(box)} ${tag}${tag === 'td' ? (box.tokens.find((token) => token[0] === '~') ?? box.parent?.tokens.find((token) => token[0] === '~') ?? '') : ''}`;
    const before = marks.get(mark) ?? '';
    if (before.length < OPENING_LENGTH) marks.set(mark, before + text.slice(0, OPENING_LENGTH));
    if (labels.length < MOST_LABELS && !zone && (tag === 'dt' || (text.endsWith(':') && !/^t[dh]$/.test(tag))))
      labels.push(text);
  }
  for (const label of labels) marks.set(`:${foldText(label)}`, '');
  const own = runs.filter(({ zone, clickable, image }) => !zone && !clickable && !image);
  const said = `${title}\n${own.find(({ heading }) => heading > 0)?.text}`;
  return own.length <= RUNS_OF_AN_ERROR &&
    labels.length < 2 &&
    ERROR.test(said) &&
    !own.some(({ box }) => blockOf(box).tag === 'th')
    ? marks.set(ERROR_MARK, '')
    : marks;
}
