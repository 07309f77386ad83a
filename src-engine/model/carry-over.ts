/** What a person has said and taught, under the ids that kinds, record sets and columns have after learning again. */

import { isAboutPages, idFor, type Choice, type Choices } from './choices.ts';
import type { Correction } from './correction.ts';
import type { Pattern } from './model.ts';
import type { KeptView } from './row-view.ts';
import type { Finder } from './taught.ts';

type Ids = ReadonlyMap<string, string>;

/** Ids are hashes, and those of datasets and columns are made of several. */
const carried = (id: string, ids: Ids): string =>
  id.replace(/(?<![\da-f])[\da-f]{12}(?![\da-f])/g, (hash) => ids.get(hash) ?? hash);

function carryChoice(choice: Choice, ids: Ids): Choice {
  const own = { ...choice };
  for (const name of ['mergedInto', 'key', 'subject'] as const) if (own[name]) own[name] = carried(own[name], ids);
  if (own.order) own.order = own.order.map((id) => carried(id, ids));
  if (own.view) own.view = JSON.parse(carried(JSON.stringify(own.view), ids)) as KeptView;
  if (own.edit)
    own.edit = {
      ...own.edit,
      set: carried(own.edit.set, ids),
      column: carried(own.edit.column, ids),
      anchor: undefined,
    };
  return own;
}

export function carryChoices(choices: Choices, ids: Ids): Choices {
  const entries = Object.entries(choices).map(([id, choice]): [string, Choice] => {
    const own = carryChoice(choice, ids);
    return [own.edit ? idFor.cell(own.edit) : isAboutPages(id) && !id.startsWith('cell ') ? id : carried(id, ids), own];
  });
  return Object.fromEntries(entries);
}

function carryFinder({ source, part }: Finder, ids: Ids): Finder {
  if (source.from !== 'column') return { source, part };
  return {
    source: { ...source, column: carried(source.column, ids), set: source.set && carried(source.set, ids) },
    part,
  };
}

/** For a column that was taught or picked. */
export function carryCorrection(correction: Correction, ids: Ids): Correction {
  const { kind, labels, text } = correction.pattern;
  const pattern: Pattern = {
    ...correction.pattern,
    kind: carried(kind, ids),
    labels: labels.map((label) => ({ ...label, set: carried(label.set, ids) })),
    text:
      text?.source === 'taught' ? { ...text, finders: text.finders.map((finder) => carryFinder(finder, ids)) } : text,
  };
  return { ...correction, pattern };
}
