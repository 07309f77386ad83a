/** Finds the value that names a page's subject. A page's `title` often adds words to it: an author, a region, "jobs". */

import { commonest, maxBy, mean, share, unique } from '../../base/collections.ts';

/** One column of the sample. */
export interface Contender {
  /** By the index of the page. */
  texts: ReadonlyMap<number, string>;
  /** That of its heading, or 7. */
  level: number;
  /** Its label or its class calls it a name or a title. */
  named: boolean;
}

export const squeeze = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const [MOST, MOST_IF_HEADING] = [0.85, 0.6];
const OPENING = 24;
/** Words that every subject has are part of the names, unless there are this many subjects. */
const LEAST_FOR_WORDS = 5;

/** `fromTitle` says that the subjects are taken from the `title`, and not from something that the pages show. */
export function findSubject<Column extends Contender>(
  columns: readonly Column[],
  subjects: readonly string[],
  fromTitle: boolean,
): Column | undefined {
  const wholes = subjects.map(squeeze);
  const scored = columns.flatMap((column) => {
    const texts = wholes.map((_, page) => squeeze(column.texts.get(page) ?? ''));
    const held = (text: string, page: number): boolean => {
      const whole = wholes[page] ?? '';
      // A title is cut short where it would be too long.
      return (
        text !== '' &&
        whole !== '' &&
        (whole.includes(text) || (fromTitle && whole.length > OPENING && text.startsWith(whole.slice(0, OPENING))))
      );
    };
    if (
      texts.filter(held).length < (column.level < 7 ? MOST_IF_HEADING : MOST) * wholes.length ||
      column.texts.size < MOST * wholes.length ||
      unique(texts).length < MOST_IF_HEADING * unique(wholes).length
    )
      return [];
    const rests = wholes.map((whole, page) => whole.replace(texts[page] ?? '', ''));
    const rest = commonest(rests);
    const steady = share(rests, (other) => other === rest) >= MOST;
    const covered = mean([...texts.keys()], (page) =>
      Math.min(1, (texts[page]?.length ?? 0) / (wholes[page]?.length || 1)),
    );
    const opens =
      share([...texts.keys()], (page) => wholes[page]?.startsWith(texts[page]?.slice(0, 8) ?? '') === true) >=
      MOST_IF_HEADING;
    const same = steady && rest === '';
    const shorter = fromTitle
      ? covered >= (column.level < 7 || column.named ? 0.2 : 0.45) &&
        (opens || column.level === 1 || unique(rests).length < unique(texts).length / 2 + 1)
      : column.level < 7 &&
        opens &&
        wholes.length >= LEAST_FOR_WORDS &&
        (steady
          ? covered >= 0.5
          : covered >= (column.named ? 0.4 : 0.65) && unique(texts).length >= MOST * unique(wholes).length);
    if (!same && !shorter) return [];
    return {
      column,
      score:
        (fromTitle || same ? 0 : 3) +
        Number(column.level < 7) +
        Number(column.named) / 2 +
        covered -
        column.level / 100,
    };
  });
  return maxBy(scored, ({ score }) => score)?.column;
}
