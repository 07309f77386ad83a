/** The link from one page of results to the next. */

import { maxBy, unique } from '../base/collections.ts';
import { wordsOf } from '../html/fold-text.ts';
import { parametersOf } from './query.ts';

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

const MORE = /(?<!\p{L})(more|further|weitere|mehr|plus|más|mais|altri|meer|fler|więcej|ещё|еще)(?!\p{L})/iu;
const POSITION = /^(p|pg|page\w*|pagina|seite|offset|start\w*|skip)$/i;

/** It asks what `from` does, but for one number, which is higher. */
function movesOn({ url, text }: Anchor, from: string): boolean {
  if (new URL(url).pathname !== new URL(from).pathname) return false;
  const [there, here] = [new Map(parametersOf(url)), new Map(parametersOf(from))];
  const names = unique([...there.keys(), ...here.keys()]);
  const [name, ...others] = names.filter((one) => (there.get(one) ?? '') !== (here.get(one) ?? ''));
  if (name === undefined || others.length > 0 || !(MORE.test(text) || POSITION.test(name))) return false;
  return Number(there.get(name) ?? 0) > Number(here.get(name) ?? 1);
}

/** `page` is the number of the page that the anchors are on, from 1. Those inside its records are not among them. */
export function nextLink(anchors: readonly Anchor[], page: number, from: string): string | undefined {
  const sureness = (anchor: Anchor): number => {
    const { text, rel, marks } = anchor;
    if (/\bnext\b/i.test(rel)) return 5;
    if (NEXT.test(wordsOf(text)) || marks.some((mark) => NEXT.test(wordsOf(mark).replace(/^pag\w+ /, '')))) return 4;
    if (text.replace(/^page |[[\]()]/gi, '') === String(page + 1)) return 3;
    return ARROW.test(text) ? 2 : DOUBLE_ARROW.test(text) ? 1 : movesOn(anchor, from) ? 0.5 : 0;
  };
  const best = maxBy(anchors, sureness);
  return best && sureness(best) > 0 ? best.url : undefined;
}
