/**
 * The paper's iterative probing of a search box: seed words from the site, and then the words of what they find.
 * Whether rare or common words pay best hangs on the site's cap, so words are grouped by how many records have them,
 * and the group that has lately brought the most is drawn from.
 */

import { getOrInsert, maxBy, tally } from '../base/collections.ts';
import type { Binding } from '../forms/form.ts';
import type { Outcome } from './harvester.ts';
import type { Supply } from './supply.ts';

interface Group {
  words: Set<string>;
  fresh: number;
  pages: number;
  lastUsed: number;
}

const WORD = /[\p{sc=Han}\p{sc=Katakana}]{2}|(?<![\p{L}\d])\p{L}[\p{L}\p{M}]{2,23}(?![\p{L}\d])/gu;
const MOST_WORDS = 200_000;
/** How much a group's past counts after each new word from it. */
const MEMORY = 0.92;
/** Every so many words, the group that has waited longest gets a turn. */
const EXPLORING = 8;
const PAIRED_WORDS = 150;

export const wordsIn = (texts: readonly string[]): string[] => texts.join(' ').toLowerCase().match(WORD) ?? [];

/** The commonest first. */
export const seedWords = (texts: readonly string[]): string[] =>
  [...tally(wordsIn(texts))].sort(([, a], [, b]) => b - a).map(([word]) => word);

/** The words of the records found so far. */
export class Vocabulary {
  /** `finder` is the one submission that found all of a word's records, while there is one. */
  readonly words = new Map<string, { records: number; finder: Binding | undefined }>();
  readonly watchers: ((word: string) => void)[] = [];
  records = 0;

  add(texts: readonly string[], finder: Binding): void {
    this.records++;
    for (const word of new Set(wordsIn(texts))) {
      if (this.words.size >= MOST_WORDS && !this.words.has(word)) continue;
      const entry = getOrInsert(this.words, word, () => ({ records: 0, finder }));
      entry.records++;
      if (entry.finder !== finder) entry.finder = undefined;
      for (const watcher of this.watchers) watcher(word);
    }
  }
}

export class Keywords implements Supply {
  readonly name = 'keywords';
  private readonly groups = new Map<string, Group>();
  private readonly homes = new Map<string, Group>();
  private readonly used = new Set<string>();
  /** Words with more records than the site shows. Two of them together reach further. */
  private readonly broad: string[] = [];
  private drawnFrom: Group | undefined;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly seeds: string[],
  ) {
    for (const word of vocabulary.words.keys()) this.place(word);
    vocabulary.watchers.push((word) => this.place(word));
  }

  next(): string | undefined {
    const stocked = [...this.groups.values()].filter(({ words }) => words.size > 0);
    const exploring = this.used.size % EXPLORING === EXPLORING - 1;
    const group = maxBy(stocked, ({ fresh, pages, lastUsed }) =>
      exploring ? -lastUsed : pages === 0 ? Number.MAX_VALUE : (fresh + 1) / (pages + 1),
    );
    const [word = this.seeds.find((seed) => !this.used.has(seed))] = group?.words ?? [];
    this.drawnFrom = group;
    if (word === undefined) return undefined;
    group?.words.delete(word);
    if (group) group.lastUsed = this.used.size;
    this.used.add(word);
    // The labels of the records' pages are on all of them.
    const everywhere = (this.vocabulary.words.get(word)?.records ?? 0) > Math.max(50, 0.9 * this.vocabulary.records);
    return everywhere ? this.next() : word;
  }

  note(word: string, { fresh, pages }: Outcome, overflows: boolean): void {
    const group = this.drawnFrom;
    if (group && pages > 0)
      Object.assign(group, { fresh: MEMORY * group.fresh + fresh, pages: MEMORY * group.pages + pages });
    if (!overflows || word.includes(' ') || this.broad.length >= PAIRED_WORDS) return;
    for (const other of this.broad) this.group('pairs').words.add(`${other} ${word}`);
    this.broad.push(word);
  }

  private group(key: string): Group {
    return getOrInsert(this.groups, key, () => ({ words: new Set(), fresh: 0, pages: 0, lastUsed: -1 }));
  }

  /** For diversity, words that have only been seen together in one answer are kept apart: they would bring it again. */
  private place(word: string): void {
    const { records = 1, finder } = this.vocabulary.words.get(word) ?? {};
    const group = this.group(finder && records > 2 ? 'in step' : String(Math.ceil(Math.log2(records))));
    if (this.used.has(word) || this.homes.get(word) === group) return;
    this.homes.get(word)?.words.delete(word);
    this.homes.set(word, group);
    group.words.add(word);
  }
}
