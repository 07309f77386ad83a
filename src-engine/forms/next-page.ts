/** The link from one page of results to the next. */

import { maxBy } from '../collections.ts';
import { wordsOf } from '../page/zones.ts';

export interface Anchor {
  url: string;
  /** Its text, or that of its image. */
  text: string;
  rel: string;
  /** Its title, its label for screen readers, and its class and its parent's. */
  marks: string[];
}

const NEXT =
  /^(go to )?(next( (page|results?|records|items))*|(show|load|see|view) more( results)?|more results|older( \w+)?|weiter|nächste( seite)?|(page )?suivante?|siguiente|próxim[ao]|successiv[ao]|avanti|volgende|następna|nästa|neste|далее|следующая|впер[её]д|下一[页頁]|次へ|次のページ|다음)$/;
/** A double one more often leads to the last page. */
const [ARROW, DOUBLE_ARROW] = [/^[>›→▶►❯]$/, /^(»|>>)$/];

export const isNextButton = (text: string): boolean =>
  ARROW.test(text) || text.split(' ').some((word) => NEXT.test(wordsOf(word)));

/** `page` is the number of the page that the anchors are on, from 1. Those inside its records are not among them. */
export function nextLink(anchors: readonly Anchor[], page: number): string | undefined {
  const sureness = ({ text, rel, marks }: Anchor): number => {
    if (/\bnext\b/i.test(rel)) return 5;
    if (NEXT.test(wordsOf(text)) || marks.some((mark) => NEXT.test(wordsOf(mark).replace(/^pag\w+ /, '')))) return 4;
    if (text.replace(/^page |[[\]()]/gi, '') === String(page + 1)) return 3;
    return ARROW.test(text) ? 2 : DOUBLE_ARROW.test(text) ? 1 : 0;
  };
  const best = maxBy(anchors, sureness);
  return best && sureness(best) > 0 ? best.url : undefined;
}
