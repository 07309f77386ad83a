/** The commands behind a click on a page, which makes its text a column for all the page's siblings. */

import { z } from 'zod';
import { presenceOf } from '../project/evidence.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { addPick, draftPick } from '../import/picks.ts';
import { keyFor } from '../model/changes.ts';
import { projectCommand } from './command.ts';

const SHOWN_LENGTH = 300;

const click = {
  content: z.int(),
  element: z.int().min(0),
  text: z.string().default(''),
  offset: z.int().min(0).default(0),
};

/** The column that has the text already, and what `pick` would make of a few pages. It changes nothing. */
export const tryPick = projectCommand('read', click, async (input, { db, history, pool }) => {
  const { existing, picked, taken, pages } = await draftPick(new PageLayouts(db, history), input, pool);
  const isFree = (name: string): boolean => !taken.some((other) => other.toLowerCase() === name.toLowerCase());
  const names = [...(picked?.names ?? []), ...Array.from({ length: taken.length + 1 }, (_, at) => `Text ${at + 2}`)];
  return {
    existing: existing ?? null,
    name: names.find(isFree) ?? '',
    values:
      picked?.values.map((value, at) => ({ page: pages[at] ?? '', value: value?.slice(0, SHOWN_LENGTH) ?? null })) ??
      [],
  };
});

/** `pages` counts those that have a value in the new column. */
export const pick = projectCommand('write', { ...click, name: z.string() }, async (input, context) => {
  const { db, history } = context;
  const { dataset, pattern } = await addPick(new PageLayouts(db, history), input, context);
  const { pages } = (await presenceOf(db, [keyFor.table(pattern)]))(keyFor.table(pattern));
  return { version: history.version, summary: history.versions.at(-1)?.summary ?? '', dataset, pages };
});
