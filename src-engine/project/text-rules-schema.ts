/** The rules for a page's text, as a patterns file must have them. */

import { z } from 'zod';
import { ASIDES } from '../model/model.ts';
import type { TextRules } from '../tisp/text/rules.ts';

const { string } = z;
const texts = z.array(string());
const counted = z.array(z.tuple([string(), z.int().nonnegative()]));

const flag = z.boolean().optional();

export const aside = z.enum(ASIDES).optional();

const template = z.object({
  tokens: texts,
  anchors: texts,
  steady: texts,
  fixed: texts,
  landmarks: texts,
  leads: texts,
  tails: texts,
  signs: texts,
  prose: texts,
  unmixed: texts,
  crowded: texts,
  byWord: texts,
  byPosition: texts,
  byCount: counted,
  byKind: texts,
  dropped: texts,
  places: z.array(z.object({ key: string(), name: string().min(1), title: flag, long: flag, aside })),
});
const labels = z.object({
  help: texts,
  pictures: texts,
  actions: texts,
  known: counted,
  open: counted,
  closed: texts,
  contacts: texts,
  outerOnly: texts,
  unheaded: texts,
  plurals: z.array(z.tuple([string(), string().min(1)])),
  echoes: texts,
  foremost: texts,
  subject: string(),
});
const card = z.object({ name: string(), slot: string(), header: string(), sectioned: z.boolean(), template, aside });

export const textRules: z.ZodType<TextRules> = z.discriminatedUnion('source', [
  z.object({ source: z.literal('page'), template, labels, cards: z.array(card) }),
  z.object({ source: z.literal('picked'), template }),
  z.object({ source: z.literal('json-ld'), ignored: texts, lists: texts, copies: texts }),
]);
