/** Finds the column that names a page's subject: one that differs from page to page, and that the `title` says too. */

import { commonest, maxBy, mean, share, unique } from '../base/collections.ts';
import { CLICKABLE, has, HIDDEN, type FlatTree } from '../html/flat-tree.ts';
import { squeeze, type Column, type SamplePage } from './column-features.ts';
import { levelOf } from './label-extent.ts';
import { NAMING } from './words.ts';

const [LEAST_PRESENCE, LEAST_DISTINCT, LONGEST] = [0.7, 0.6, 250];
/** A title is cut short where it would be too long. */
const OPENING = 24;
/** An `h1` alone is enough, and so is opening the title and making up an eighth of it. */
const LEAST_SCORE = 1;

/** Each title without the words that all titles open or close with. */
function ownParts(titles: readonly string[]): string[] {
  const shared = (cut: (title: string, length: number) => string): number => {
    const isShared = (length: number): boolean => {
      const usual = commonest(titles.map((title) => cut(title, length)));
      return share(titles, (title) => title.length > length && cut(title, length) === usual) >= 0.8;
    };
    let length = 0;
    while (titles.length > 2 && isShared(length + 1)) length++;
    return length;
  };
  const [start, end] = [
    shared((title, length) => title.slice(0, length)),
    shared((title, length) => title.slice(-length)),
  ];
  return titles.map((title) => title.slice(start, title.length - end));
}

export function findSubject<One extends Column>(
  columns: readonly One[],
  pages: readonly SamplePage[],
): One | undefined {
  const titles = pages.map(({ title }) => squeeze(title));
  const parts = ownParts(titles);
  const treeOf = (page: number): FlatTree => (pages[page] as SamplePage).tree;
  function scoreOf({ values, labelled, label, named }: One): number {
    const each = mean(values, ({ page, text, nodes: [node = 0] }) => {
      const [own, title = '', part = ''] = [squeeze(text), titles[page], parts[page]];
      const level = levelOf(treeOf(page), node);
      // A main heading may go on where the title stops.
      const goesOn = part.length > (level === 1 ? 0 : OPENING) && own.startsWith(part.slice(0, OPENING));
      const said = own !== '' && (title.includes(own) || goesOn);
      const opens = said && title.indexOf(own.slice(0, OPENING)) <= title.indexOf(part);
      const inTitle = said ? 0.2 + 0.7 * Number(opens) + 0.8 * Math.min(1, own.length / Math.max(1, part.length)) : 0;
      const heading = level === 1 ? 1.1 : level < 7 ? 0.7 - level / 20 : 0;
      const faint = has(treeOf(page), node, HIDDEN) ? 1 : has(treeOf(page), node, CLICKABLE) ? 0.15 : 0;
      return inTitle + heading - faint;
    });
    const distinct = unique(values.map(({ text }) => text)).length / values.length;
    // A region may open the title, and is on several pages.
    return each - 2 * (1 - distinct) + (labelled > 0 ? (NAMING.test(label) ? 0.2 : -0.6) : 0.1 * named);
  }
  const options = columns.filter(
    ({ list, presence, values }) =>
      !list &&
      presence >= LEAST_PRESENCE &&
      !values.every(({ text }) => /^\d{1,3}$/.test(text)) &&
      unique(values.map(({ text }) => text)).length >= Math.max(2, LEAST_DISTINCT * values.length) &&
      mean(values, ({ text }) => text.length) <= LONGEST,
  );
  const best = maxBy(options, scoreOf);
  if (!best || scoreOf(best) < LEAST_SCORE) return undefined;
  // A heading may add the site's own word to the name, as "Review" does.
  const wholes = new Map(best.values.map(({ page, text }) => [page, squeeze(text)]));
  const isCore = ({ values, labelled }: One): boolean => {
    const rests = values.map(({ page, text }) => wholes.get(page)?.replace(squeeze(text), '|'));
    const rest = commonest(rests) ?? '';
    const most = mean(values, ({ text }) => squeeze(text).length) > rest.length;
    return (
      labelled === 0 &&
      values.length > 4 &&
      most &&
      /^\|.|.\|$/.test(rest) &&
      share(rests, (other) => other === rest) >= 0.85
    );
  };
  return maxBy(options.filter(isCore), scoreOf) ?? best;
}
