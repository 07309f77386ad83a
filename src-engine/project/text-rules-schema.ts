/** The rules for a page's text, as a patterns file must have them. */

import { z } from 'zod';
import { ASIDES } from '../model/model.ts';
import type { TextRules } from '../roles/wrapper.ts';

const { string, boolean } = z;
const texts = z.array(string());
const hashes = z.array(z.int());
const counted = z.array(z.tuple([string(), z.int().nonnegative()]));
const flag = boolean().optional();

export const aside = z.enum(ASIDES).optional();

const group = z.object({
  name: string(),
  tag: string(),
  others: texts,
  features: hashes,
  by: z.enum(['nothing', 'position', 'label', 'marked-label', 'likeness']),
  prototypes: z.array(hashes).optional(),
});
const node = z.object({ parent: z.int(), keys: texts, fixed: z.int().optional(), groups: z.array(group).optional() });
const split = z.object({ separator: string().min(1).optional(), byWord: flag, types: texts, looks: texts });
const cuts = z.object({
  labels: z.object({ known: counted, open: counted, closed: texts }),
  outerOnly: texts,
  idle: texts,
  unheaded: texts,
  contacts: texts,
  sameLabels: z.array(z.tuple([string(), string().min(1)])),
  prose: texts,
  unmixed: texts,
  splits: z.array(z.tuple([string(), split])),
});
const column = z.object({
  keys: texts,
  settings: texts,
  name: string().min(1).optional(),
  subject: flag,
  below: flag,
  foremost: flag,
  usual: flag,
  aside,
});
const wrapper = z.object({
  template: z.object({ nodes: z.array(node).min(1), anchors: hashes }),
  own: z.object({ inSlots: texts, anywhere: hashes, help: texts }),
  cuts,
  columns: z.array(column),
  asideDresses: z.array(z.tuple([string(), z.enum(ASIDES)])),
});
const sort = z.object({ group: string(), shape: hashes });
const list = z.object({
  places: texts,
  opener: sort,
  followers: z.array(sort),
  name: string(),
  groups: texts,
  carried: string().optional(),
  wrapper,
  main: boolean(),
  aside,
});

export const textRules: z.ZodType<TextRules> = z.discriminatedUnion('source', [
  z.object({ source: z.literal('template'), wrapper, lists: z.array(list), titled: flag }),
  z.object({ source: z.literal('slot'), wrapper }),
  z.object({ source: z.literal('json-ld'), ignored: texts, lists: texts, copies: texts }),
  z.looseObject({ source: z.enum(['page', 'picked']) }),
]);
