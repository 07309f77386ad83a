/** What a page is about: the text at a place that most pages of its kind have, and that differs between them. */

import { commonest, tally, unique } from '../../base/collections.ts';
import { CLICKABLE, firstText, has, sizeOf, tagOf, textOf } from '../../html/flat-tree.ts';
import { isInFurniture } from '../../html/furniture.ts';
import type { Page } from '../page.ts';
import { TABLE_TITLE, type SubjectRule } from '../../model/model.ts';

type Names = Record<string, string>;

const PLACES_BY_PREFERENCE = ['h1[1]', 'h1[2]', 'title', TABLE_TITLE, 'h2[1]', 'h2[2]', 'h3[1]'];
/** Between the subject and the site's own words, as in `Tern | Boat register`. Captured, so that a split keeps it. */
const SEPARATOR = /(\n| [-–—|·•»:]{1,2} |: )/;
const LEAST_PRESENCE = 0.6;
const LEAST_DISTINCTNESS = 0.5;
const BOILERPLATE_SHARE = 0.8;
const LEAST_FOR_ENDING = 5;
/** Words that fewer pages have name a part of a dataset, or one of the sites in it. */
const NAME_SHARE = 0.95;
/** More linked headings of one level than this open the entries of a list. */
const MOST_LINKED_HEADINGS = 2;

/** A lesser heading may be that of one record among many. */
export const namesWholePage = ({ place }: SubjectRule): boolean => /^(h1|title)/.test(place);

export function titleParts(text: string): string[] {
  return text.split(SEPARATOR).filter((part, at) => at % 2 === 0 && part !== '');
}

function boilerplateAt(place: string, pages: readonly Names[], least = BOILERPLATE_SHARE): string[] {
  const texts = pages.flatMap((names) => names[place] ?? []);
  const parts = tally(texts.flatMap((text) => unique(titleParts(text))));
  return texts.length < 2 ? [] : [...parts].flatMap(([part, count]) => (count >= least * texts.length ? part : []));
}

export function subjectOf(names: Names, rule: SubjectRule | null): string {
  const pieces = (rule && names[rule.place]?.split(SEPARATOR)) || [];
  const kept = pieces.flatMap((part, at) =>
    at % 2 === 1 || rule?.boilerplate.includes(part) ? [] : [pieces[at - 1] ?? '', part],
  );
  const subject = kept.slice(1).join('').replaceAll('\n', ' ');
  return rule?.ending && subject.endsWith(rule.ending) ? subject.slice(0, -rule.ending.length) : subject;
}

/** Words that close every subject, if there are several: one word may be part of the names, as `Island` is. */
function sharedEnding(subjects: readonly string[]): string {
  const words = subjects[0]?.split(' ') ?? [];
  const endings = words.slice(1, -1).map((_, at) => ` ${words.slice(at + 1).join(' ')}`);
  return (
    endings.find(
      (ending) => unique(subjects).length >= LEAST_FOR_ENDING && subjects.every((subject) => subject.endsWith(ending)),
    ) ?? ''
  );
}

export function learnSubject(pages: readonly Names[]): SubjectRule | null {
  const repeated = pages.length > 2 ? unique(pages.flatMap((names) => Object.keys(names))) : [];
  for (const place of unique([...PLACES_BY_PREFERENCE, ...repeated])) {
    const rule = { place, boilerplate: boilerplateAt(place, pages), ending: '' };
    const subjects = pages.map((names) => subjectOf(names, rule)).filter(Boolean);
    const distinct = unique(subjects).length;
    const varies = distinct >= Math.max(LEAST_DISTINCTNESS * subjects.length, Math.min(2, pages.length));
    if (subjects.length >= LEAST_PRESENCE * pages.length && varies) return { ...rule, ending: sharedEnding(subjects) };
  }
  return null;
}

/** The words that the pages of a kind share in their title or heading: the site's name, and then those of its sections. */
export function sharedNames(pages: readonly Names[], rule: SubjectRule | null): string[] {
  if (pages.length < 2) return [];
  const shared = boilerplateAt('title', pages, NAME_SHARE);
  const parts = titleParts(commonest(pages.map((names) => names.title ?? '')) ?? '');
  // The site's name closes the title, or else opens it.
  const outermostFirst = shared.includes(parts.at(-1) ?? '') ? parts.reverse() : parts;
  const inTitle = outermostFirst.filter((part) => shared.includes(part));
  return unique([...inTitle, ...(rule ? boilerplateAt(rule.place, pages, NAME_SHARE) : [])]).filter((name) =>
    /\p{L}{2}/u.test(name),
  );
}

/** Without the lesser headings that are in the site's furniture, or that only open a list of their like. */
export function shownOnce(names: Names, { tree }: Page): Names {
  const textsIn = (tag: string): number[] => {
    const texts: number[] = [];
    for (let node = 0; node < sizeOf(tree); node++)
      if (tagOf(tree, node) === tag) texts.push(firstText(tree, node) ?? node);
    return texts;
  };
  const isOwn = ([place, name]: [string, string]): boolean => {
    const headings = /^h[2-6]\[/.test(place) ? textsIn(place.slice(0, 2)) : [];
    const own = headings.find((node) => name.startsWith(textOf(tree, node)));
    if (own === undefined) return true;
    const linked = headings.filter((node) => has(tree, node, CLICKABLE));
    return !isInFurniture(tree, own) && !(linked.includes(own) && linked.length > MOST_LINKED_HEADINGS);
  };
  return Object.fromEntries(Object.entries(names).filter(isOwn));
}
