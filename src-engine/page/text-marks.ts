/** The markup around a page's text, by which the templates of one site are told apart. */

import { getOrInsert } from '../collections.ts';
import { blockOf, type Box, type Flow } from './flow.ts';
import { foldText } from './fold-text.ts';

const [MOST_LABELS, OPENING_LENGTH] = [30, 200];

/** Each mark with the opening of its text. A mark is a class and the block below it, or a label after a colon. */
export function textMarks({ runs }: Flow): Map<string, string> {
  const marks = new Map<string, string>();
  const dresses = new Map<Box, string>();
  const dressOf = (box: Box | undefined): string =>
    !box || box.tag === 'body'
      ? ''
      : getOrInsert(
          dresses,
          box,
          () => box.tokens.find((token) => /^[.#]/.test(token))?.replace(/\d+/g, '') ?? dressOf(box.parent),
        );
  const labels: string[] = [];
  for (const { box, text, image, zone } of runs) {
    if (image) continue;
    const { tag } = blockOf(box);
    const mark = `${dressOf(box)} ${tag}`;
    const before = marks.get(mark) ?? '';
    if (before.length < OPENING_LENGTH) marks.set(mark, before + text.slice(0, OPENING_LENGTH));
    if (labels.length < MOST_LABELS && !zone && (tag === 'dt' || (text.endsWith(':') && !/^t[dh]$/.test(tag))))
      labels.push(text);
  }
  for (const label of labels) marks.set(`:${foldText(label)}`, '');
  return marks;
}
