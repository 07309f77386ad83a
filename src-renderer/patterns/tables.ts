/** Patterns and tables set aside, as one list in plain words. */

import type { Result } from '../platform/platform.ts';
import { plural, sentence } from '../words.ts';

type Patterns = Result<'patterns'>;

export interface Table {
  id: string;
  name: string;
  group: string;
  pages: number;
  summary: string;
  paths: string[];
  /** What a search looks in. */
  words: string;
  /** None for a table that was set aside. */
  pattern?: Patterns['patterns'][number];
}

const TEMPLATES: Record<string, string> = {
  '1': 'labels along the top',
  '2': 'labels down the side',
  '3': 'labels on top and at the side',
};

const TEXTS = {
  page: 'outside the tables',
  picked: 'picked on a page',
  'json-ld': 'what the pages tell search engines',
  taught: 'taught by example',
  embedded: 'in scripts and tags',
};

function templateWords({ template, kind, headerRows }: Patterns['patterns'][number]): string {
  if (template === '1' && kind === 'relational' && headerRows === 0) return 'no labels';
  const used = [...new Set(template.match(/\d/g))].map((number) => TEMPLATES[number]);
  return used.length > 1
    ? 'a mix of templates'
    : template.includes('|')
      ? 'labels beside values'
      : (used[0] ?? 'a title only');
}

export function tablesOf({ patterns, setAside }: Patterns): Table[] {
  const kinds = [...new Set(patterns.map(({ pageKind }) => pageKind))];
  const read = patterns.map((pattern): Table => {
    const { id, name, pageKind: group, pages, paths, labels } = pattern;
    const words = [name, ...labels.flatMap(({ label }) => label)].join('\n').toLowerCase();
    return {
      id,
      name,
      group,
      pages,
      paths,
      words,
      pattern,
      summary: `${sentence(pattern.hiddenBecause ? 'hidden' : pattern.text ? TEXTS[pattern.text] : templateWords(pattern))} · ${plural(labels.length, 'field')}`,
    };
  });
  const aside = setAside.map(({ id, sample, pages, reason, path }): Table => {
    return {
      id,
      name: sample || 'A table',
      group: 'Set aside',
      pages,
      paths: [path],
      words: sample.toLowerCase(),
      summary: sentence(reason),
    };
  });
  return [
    ...read.sort((a, b) => kinds.indexOf(a.group) - kinds.indexOf(b.group)),
    ...aside.sort((a, b) => b.pages - a.pages),
  ];
}
