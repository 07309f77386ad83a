/** What the classifiers know of a column: statistics of its values and their surroundings over all pages of the sample. */

import { groupBy, mean, share, sum, tally, unique } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import {
  BOLD,
  CHOSEN,
  CLICKABLE,
  has,
  hashOf,
  HIDDEN,
  isText,
  sizeOf,
  RATING,
  STAND_IN,
  type FlatTree,
} from '../html/flat-tree.ts';
import { roughType, valueType } from '../values/value-type.ts';
import type { Features } from '../webtables/classifier.ts';
import { levelOf } from './label-extent.ts';
import { Surroundings } from './surroundings.ts';
import { ACTION, APPEAL } from './words.ts';

export interface Value {
  page: number;
  text: string;
  /** Its texts in the page's tree. */
  nodes: readonly number[];
}

/** A column of any origin: a table, a label or a slot, of the page or of a list. */
export interface Column {
  values: Value[];
  presence: number;
  /** 0 for none, 1 for a heading, 2 for plain words, 3 for a colon or a `dt`, 4 for a table's. */
  labelled: number;
  label: string;
  /** The template's own words stand right before it. */
  led: number;
  /** Its class or property is a field's name. */
  named: number;
  /** The list that it is a column of. */
  list?: List | undefined;
}

export interface List {
  /** The range of nodes of each record, by page. */
  records: Map<number, [number, number][]>;
  /** The share of its records that differ from all others in the sample. */
  distinct: number;
  fields: number;
}

export interface SamplePage {
  tree: FlatTree;
  title: string;
  /** The property that its embedded data has for a value, by the value squeezed. */
  stated: ReadonlyMap<string, string>;
}

/** A few values, from all over, show what the others are like. */
const JUDGED_VALUES = 24;
/** Fewer different values than this are a choice among a few, whatever words they share. */
const SET_PHRASE = 3;

export const squeeze = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const wordsIn = (text: string): string[] =>
  text
    .slice(0, 400)
    .toLowerCase()
    .match(/\p{Lo}|[\p{L}\p{N}']+/gu) ?? [];

const wordsOfTitle = remembering((title) => new Set(wordsIn(title)), { most: 200 });

/** How many words of a value are set phrases that nearly all values have, and what share of it they are. */
function wordingOf(texts: readonly string[]): [number, number] {
  if (texts.length < SET_PHRASE) return [0, 0];
  const sentences = texts.map(wordsIn);
  const pairsOf = (words: readonly string[]): string[] =>
    unique(words.slice(1).map((word, at) => `${words[at]} ${word}`));
  const pairs = [...tally(sentences.flatMap(pairsOf))].filter(
    ([, count]) => count >= Math.max(2, 0.7 * sentences.length),
  );
  const phrased = new Set(pairs.flatMap(([pair]) => pair.split(' ')).filter((word) => /\p{L}/u.test(word)));
  const steady = mean(sentences, (words) => words.filter((word) => phrased.has(word)).length);
  return [
    steady,
    steady /
      Math.max(
        1,
        mean(sentences, ({ length }) => length),
      ),
  ];
}

/** All have the same features, in the same order. */
function meansOf(all: readonly Features[]): [string, number][] {
  const rows = all.map((features) => Object.values(features));
  return Object.keys(all[0] ?? {}).map((name, at) => [name, mean(rows, (row) => row[at] ?? 0)]);
}

export class Sample {
  readonly surroundings: Surroundings[];
  /** How many values all the columns have. */
  readonly values: number;
  /** By page, squeezed. */
  private subjects: string[] = [];
  private readonly pagesWith: Map<number, number>;
  private readonly facts: number;
  private readonly listShares = new Map<List, number>();

  constructor(
    readonly pages: readonly SamplePage[],
    columns: readonly Column[],
  ) {
    this.values = sum(columns, ({ values }) => values.length);
    this.pagesWith = tally(
      pages.flatMap(({ tree }) => {
        const hashes = new Set<number>();
        for (let node = 0; node < sizeOf(tree); node++) if (isText(tree, node)) hashes.add(hashOf(tree, node));
        return [...hashes];
      }),
    );
    const recurs = (hash: number): boolean => (this.pagesWith.get(hash) ?? 0) >= Math.max(2, 0.6 * pages.length);
    const labelled = groupBy(
      columns.flatMap((column) => (column.labelled > 1 && !column.list ? column.values : [])),
      ({ page }) => page,
    );
    this.surroundings = pages.map(
      ({ tree }, page) =>
        new Surroundings(tree, recurs, new Set(labelled.get(page)?.map(({ nodes }) => nodes[0] ?? 0))),
    );
    this.facts = mean([...pages.keys()], (page) => labelled.get(page)?.length ?? 0);
    for (const list of unique(columns.flatMap((column) => column.list ?? []))) {
      const shares = this.surroundings.map((around, page) => {
        const texts = (list.records.get(page) ?? []).reduce(
          (total, range) => total + around.count('varying', ...range),
          0,
        );
        return texts / Math.max(1, around.count('varying'));
      });
      this.listShares.set(list, mean(shares, Number));
    }
  }

  setSubject(column: Column | undefined): void {
    this.subjects = this.pages.map(() => '');
    for (const { page, text, nodes } of column?.values.toReversed() ?? []) {
      this.subjects[page] = squeeze(text);
      (this.surroundings[page] as Surroundings).subject = nodes[0];
    }
  }

  /** The share of the pages' varying text that a list holds. */
  shareOf(list: List): number {
    return this.listShares.get(list) ?? 0;
  }

  private valueFeatures({ page, text, nodes }: Value): Features {
    const [{ tree, title }, subject] = [this.pages[page] as SamplePage, this.subjects[page] ?? ''];
    const [first = 0, own, words] = [nodes[0], squeeze(text.slice(0, 400)), wordsIn(text)];
    const flagged = (flag: number): number => share(nodes.slice(0, JUDGED_VALUES), (node) => has(tree, node, flag));
    const inTitle = wordsOfTitle(title);
    return {
      length: Math.log2(1 + text.length),
      lines: Math.log2(text.split('\n').length),
      linked: flagged(CLICKABLE),
      hidden: flagged(HIDDEN),
      bold: flagged(BOLD),
      image: flagged(STAND_IN) - flagged(CHOSEN | RATING),
      chosen: flagged(CHOSEN),
      level: levelOf(tree, first),
      digits: (text.match(/\d/g)?.length ?? 0) / Math.max(1, text.length),
      typed: Number(valueType(text) !== undefined) + Number(roughType(text) !== undefined),
      bracketed: Number(/\(\d[\d.,]*\)$/.test(text)),
      inTitle: share(words, (word) => inTitle.has(word)),
      holdsSubject: Number(subject !== '' && own !== subject && own.includes(subject)),
      otherSubject: Number(own !== subject && own !== '' && this.subjects.includes(own)),
      elsewhere: ((this.pagesWith.get(hashOf(tree, first)) ?? 1) - 1) / Math.max(1, this.pages.length - 1),
      action: Number(ACTION.test(text)),
    };
  }

  featuresOf({ values, presence, labelled, label, led, named, list }: Column): Features {
    const step = Math.ceil(values.length / JUDGED_VALUES);
    const judged = values.filter((_, at) => at % step === 0);
    const around = judged.map(({ page, nodes }) => (this.surroundings[page] as Surroundings).featuresAt(nodes[0] ?? 0));
    const means = [...meansOf(around), ...meansOf(judged.map((value) => this.valueFeatures(value)))];
    // A tag that opens most lists of tags is no set phrase.
    const [steadyWords, steadyShare] = wordingOf(unique(judged.map(({ text }) => text.split('\n', 1).join())));
    const counts = [...(list?.records.values() ?? [])].map(({ length }) => length);
    return {
      ...Object.fromEntries(means),
      ...{ presence, labelled, led, named, steadyWords, steadyShare },
      distinct: (unique(judged.map(({ text }) => text)).length - 1) / Math.max(1, judged.length - 1),
      labelWords: wordsIn(label).length,
      appeal: Number(APPEAL.test(label) || label.endsWith('!')),
      facts: Math.log2(1 + this.facts),
      records: Math.log2(1 + mean(counts, Number)),
      steadyCount: list ? Number(unique(counts).length === 1) : 0,
      listShare: list ? this.shareOf(list) : 0,
      listDistinct: list?.distinct ?? 0,
      listFields: list?.fields ?? 0,
      longestList: Math.max(0, ...this.listShares.values()),
    };
  }
}
