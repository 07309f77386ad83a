/** A change in words, for someone who knows Excel and not XPath. */

import type { Change } from './changes.ts';
import type { Label, Model } from './model.ts';

export interface Description {
  /** The label, table or kind of page that it is about. */
  label: string;
  summary: string;
}

/** `model` must hold everything that the changes refer to. */
export function changeDescriber(model: Model): (change: Change) => Description {
  const patterns = new Map(model.patterns.map((pattern) => [pattern.id, pattern]));
  const labels = new Map(model.patterns.flatMap((pattern) => pattern.labels.map((label) => [label.column, label])));
  const own = (label: Label | undefined): string => label?.path.at(-1) ?? '';
  const quoted = (label: Label | undefined): string =>
    `"${label?.path.slice(label.role === 'sub-field' ? -2 : -1).join(': ')}"`;

  return (change) => {
    if (change.kind === 'new-page-kind') {
      const { name } = change.pageKind;
      const some = change.patterns.flatMap((pattern) => pattern.labels).slice(0, 3);
      return { label: name, summary: `New kind of page, with ${some.map(quoted).join(', ')}` };
    }
    if (change.kind === 'new-table') {
      const { name, labels: all } = change.pattern;
      return {
        label: name,
        summary: `New table "${name}", with ${all.slice(0, 3).map(quoted).join(', ')}${all.length > 3 ? ' and more' : ''}`,
      };
    }
    const table = patterns.get(change.pattern)?.name ?? '';
    switch (change.kind) {
      case 'new-path':
        return { label: table, summary: `Table "${table}" is in a new place` };
      case 'rows-repeat':
        return { label: table, summary: `Table "${table}" now has several rows, and needs a dataset of its own` };
      case 'label-added':
        return { label: own(change.label), summary: `New column ${quoted(change.label)}` };
      case 'label-optional':
        return {
          label: own(labels.get(change.column)),
          summary: `Column ${quoted(labels.get(change.column))} is missing`,
        };
      case 'label-renamed': {
        const [from, into] = [labels.get(change.from), labels.get(change.into)];
        return {
          label: own(from),
          summary: `${quoted(from)} may be a new name for ${quoted(into)}; approving makes them one column`,
        };
      }
    }
  };
}
