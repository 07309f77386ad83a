/** The rules for a page's text, as a patterns file must have them. */

import { z } from 'zod';
import { TRACED_BY, type Binding } from '../model/binding.ts';
import { ASIDES, type TextRules } from '../model/model.ts';
import { EXTENTS, FORMS, LANDMARKS } from '../model/taught.ts';

// Destructuring `z` would keep all of zod, with its messages in every language, in the bundle.
const [string, boolean] = [z.string, z.boolean];
const texts = z.array(string());
const hashes = z.array(z.int());
const counted = z.array(z.tuple([string(), z.int().nonnegative()]));
const flag = boolean().optional();

export const aside = z.enum(ASIDES).optional();

const group = z.object({
  name: string(),
  tag: string().optional(),
  others: texts.optional(),
  features: hashes.optional(),
  by: z.enum(['nothing', 'position', 'label', 'marked-label', 'likeness']).optional(),
  prototypes: z.array(hashes).optional(),
});
const node = z.object({ parent: z.int(), keys: texts, fixed: z.int().optional(), groups: z.array(group).optional() });
const split = z.object({ separator: string().min(1).optional(), byWord: flag, types: texts, looks: texts });
const cuts = z.object({
  labels: z.object({ known: counted, open: counted, closed: texts }),
  outerOnly: texts,
  idle: texts,
  unheaded: texts,
  oneLine: texts,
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
const nodes = z
  .array(node)
  .min(1)
  .superRefine((all, context) => {
    const at = all.findIndex(({ parent }, index) => (index === 0 ? parent !== -1 : parent < 0 || parent >= index));
    const message = at === 0 ? 'the root of a template has a parent' : 'the parent of a node must be an earlier node';
    if (at >= 0) context.addIssue({ code: 'custom', path: [at, 'parent'], message });
  });
const wrapper = z.object({
  template: z.object({ nodes, anchors: hashes }),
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
  header: texts.optional(),
  carried: string().optional(),
  wrapper,
  main: boolean(),
  aside,
});

const places = z.looseObject({
  tokens: texts,
  anchors: texts,
  fixed: texts,
  landmarks: texts,
  prose: texts,
  byCount: counted,
  places: z.array(z.looseObject({ key: string(), name: string().min(1) })),
});
const card = z.looseObject({ slot: string(), template: places });

const trace = z.object({
  by: z.enum([...TRACED_BY, 'subject']),
  keys: hashes,
  first: flag,
  cut: z.object({ opener: string(), count: z.int().nonnegative(), closer: string() }).optional(),
});
const boundColumn = z.object({
  set: string(),
  labels: texts.min(1),
  role: z.enum(['field', 'sub-field', 'title', 'row-label']),
  aside,
  below: flag,
  foremost: flag,
  subject: flag,
  trace: trace.optional(),
  fields: texts,
});

export const binding: z.ZodType<Binding> = z.object({
  lists: z.array(z.object({ set: string().min(1), blocks: texts, openers: hashes.optional(), plain: flag })),
  columns: z.array(boundColumn),
  withheld: texts,
  lost: texts,
  unsure: texts,
  fromFile: flag,
});

const nth = z.int();
const bound = z.object({ text: string().min(1), nth, optional: flag }).optional();
const finder = z.object({
  source: z.discriminatedUnion('from', [
    z.object({ from: z.literal('page'), by: z.enum(LANDMARKS), key: z.int(), nth, extent: z.enum(EXTENTS) }),
    z.object({ from: z.literal('column'), column: string(), set: string().optional(), nth }),
    z.object({ from: z.literal('title') }),
    z.object({ from: z.enum(['address', 'name']) }),
  ]),
  part: z
    .union([
      z.object({ form: z.enum(FORMS), nth }),
      z.object({ shape: string().min(1), nth }),
      z.strictObject({ after: bound, before: bound }),
    ])
    .optional(),
  opening: string().min(1).optional(),
});

export const textRules: z.ZodType<TextRules> = z.discriminatedUnion('source', [
  z.object({ source: z.literal('template'), wrapper, lists: z.array(list), titled: flag }),
  z.object({ source: z.literal('slot'), wrapper }),
  z.object({ source: z.literal('taught'), finders: z.array(finder), opensRecords: flag, examples: z.array(z.never()) }),
  z.object({ source: z.literal('json-ld'), ignored: texts, lists: texts, copies: texts }),
  z.object({
    source: z.literal('embedded'),
    records: texts,
    properties: z.array(z.tuple([z.string(), z.enum(ASIDES).nullable()])),
    lists: texts,
    main: z.string().optional(),
  }),
  z.looseObject({ source: z.enum(['page', 'picked']), template: places, cards: z.array(card).optional() }),
]);
