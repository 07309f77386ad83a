/** A change in words, for someone who knows Excel and not XPath. */

import { groupBy, tally } from '../base/collections.ts';
import { plural } from '../messages/plural.ts';
import type { Change, Relearned } from './changes.ts';
import { idFor } from './choices.ts';
import { labelsByColumn, ownName, PAGE_SET, type Label, type Model } from './model.ts';

export interface Description {
  /** The label, table or kind of page that it is about. */
  label: string;
  summary: string;
}

const NAMED_COLUMNS = 3;

function someOf(names: readonly string[]): string {
  const named = names.slice(0, NAMED_COLUMNS).map((name) => `"${name}"`);
  return named.join(', ') + (names.length > NAMED_COLUMNS ? ` and ${names.length - NAMED_COLUMNS} more` : '');
}

function effectsOf({ labels, differences: { pages, changed, filled, emptied } }: Relearned): string {
  const added = labels.flatMap((label) => (label.aside ? [] : ownName(label)));
  const counts = [
    changed > 0 && `changes ${plural(changed, 'value')}`,
    filled > 0 && `fills ${plural(filled, 'empty cell')}`,
  ].filter(Boolean);
  const effects = [
    added.length > 0 && `adds ${someOf(added)}`,
    emptied.length > 0 && `empties ${someOf(emptied)}`,
    counts.length > 0 && `${counts.join(' and ')} in a sample of ${plural(pages, 'page')}`,
  ];
  return effects.filter(Boolean).join('; ');
}

/** `model` must hold everything that the changes refer to. */
export function changeDescriber(model: Model): (change: Change) => Description {
  const patterns = new Map(model.patterns.map((pattern) => [pattern.id, pattern]));
  const labels = labelsByColumn(model);
  const own = (label: Label | undefined): string => label?.path.at(-1) ?? '';
  const quoted = (label: Label | undefined): string => `"${ownName(label)}"`;

  const holders = groupBy(
    model.patterns.flatMap(({ id, kind, labels: some }) =>
      some.map(({ column, since }) => ({ id, kind, column, since })),
    ),
    ({ column }) => column,
  );
  /** A label is one column, whichever of a kind's tables it stands in. */
  function isElsewhereFirst(pattern: string, column: string): boolean {
    const here = holders.get(column)?.find(({ id }) => id === pattern);
    return holders.get(column)?.some(({ kind, since }) => kind === here?.kind && since < here.since) ?? false;
  }

  return (change) => {
    if (change.kind === 'new-page-kind') {
      const { name } = change.pageKind;
      const some = change.patterns
        .flatMap((pattern) => pattern.labels.filter(({ aside, role }) => !aside && role !== 'title'))
        .slice(0, 3);
      return {
        label: name,
        summary: `New kind of page${some.length > 0 ? `, with ${some.map(quoted).join(', ')}` : ''}`,
      };
    }
    if (change.kind === 'new-table') {
      const { name, labels: all } = change.pattern;
      return {
        label: name,
        summary: `New table "${name}", with ${all.slice(0, 3).map(quoted).join(', ')}${all.length > 3 ? ' and more' : ''}`,
      };
    }
    if (change.kind === 'text-relearned') {
      const name = model.kinds.find(({ id }) => id === change.pageKind)?.name ?? '';
      return { label: name, summary: `Read the text of "${name}" again: ${effectsOf(change)}` };
    }
    if (change.kind === 'learned-again') {
      const summary = `Learn again from all ${plural(change.pages, 'page')}: the patterns are from only ${change.formerPages}`;
      return { label: change.after[0]?.name ?? '', summary };
    }
    if (change.kind === 'new-layout') {
      const name =
        model.choices[idFor.dataset(change.into, PAGE_SET)]?.name ??
        model.kinds.find(({ id }) => id === change.into)?.name ??
        '';
      return { label: name, summary: `The same kind of page as "${name}", in a new layout` };
    }
    const table = patterns.get(change.pattern)?.name ?? '';
    const place = patterns.get(change.pattern)?.text ? 'outside the tables' : `in the table "${table}"`;
    switch (change.kind) {
      case 'new-path':
        return { label: table, summary: `Table "${table}" is in a new place` };
      case 'rows-repeat':
        return { label: table, summary: `Table "${table}" now has several rows, and needs a dataset of its own` };
      case 'label-added': {
        const known = isElsewhereFirst(change.pattern, change.label.column);
        const summary = known
          ? `Column ${quoted(change.label)} is now ${place} too`
          : `New column ${quoted(change.label)}`;
        return { label: own(change.label), summary };
      }
      case 'label-optional':
        return {
          label: own(labels.get(change.column)),
          summary: `Column ${quoted(labels.get(change.column))} is missing`,
        };
      case 'label-renamed': {
        const [from, into] = [labels.get(change.from), labels.get(change.into)];
        return {
          label: own(from),
          summary: `${quoted(from)} may be a new name for ${quoted(into)}`,
        };
      }
    }
  };
}

const some = (count: number, noun: string): string => (count === 1 ? `a ${noun}` : plural(count, noun));

/** The verb for one page, for several, and what it is said of. */
const DOINGS: Record<Change['kind'], [string, string, (count: number) => string]> = {
  'learned-again': ['teaches', 'teach', () => 'better patterns'],
  'new-layout': ['is', 'are', () => 'in a new layout'],
  'new-page-kind': ['is', 'are', () => 'of a new kind'],
  'label-renamed': ['may rename', 'may rename', (count) => some(count, 'field')],
  'label-added': ['adds', 'add', (count) => some(count, 'field')],
  'label-optional': ['lacks', 'lack', (count) => some(count, 'field')],
  'new-table': ['adds', 'add', (count) => some(count, 'table')],
  'new-path': ['moves', 'move', (count) => some(count, 'table')],
  'text-relearned': ['has', 'have', () => 'text that can be read anew'],
  'rows-repeat': ['has', 'have', (count) => `more rows in ${some(count, 'table')}`],
};

/** What some pages do, from the kinds of change that they all show: "One page adds 13 fields". */
export function describeCause(pages: number, kinds: readonly Change['kind'][]): string {
  const counts = tally(kinds);
  // Each rename is also one label added and one missing.
  for (const kind of ['label-added', 'label-optional'] as const)
    counts.set(kind, (counts.get(kind) ?? 0) - (counts.get('label-renamed') ?? 0));
  if (counts.has('new-layout')) counts.delete('new-page-kind');
  const doings = Object.entries(DOINGS).flatMap(([kind, [one, several, what]]) => {
    const count = counts.get(kind as Change['kind']) ?? 0;
    return count > 0 ? `${pages === 1 ? one : several} ${what(count)}` : [];
  });
  return `${pages === 1 ? 'One page' : plural(pages, 'page')} ${new Intl.ListFormat('en-GB').format(doings)}`;
}
