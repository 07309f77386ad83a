/** Learns the text of a kind again from some of its pages, and binds the new rules to the columns that it has. */

import { maxBy, uniqueBy } from '../../base/collections.ts';
import { has, MUTE } from '../../html/flat-tree.ts';
import type { Binding } from '../../model/binding.ts';
import type { Relearned } from '../../model/changes.ts';
import { idFor } from '../../model/choices.ts';
import { PAGE_SET, type Label, type PageKind, type Pattern } from '../../model/model.ts';
import type { DataRecord } from '../../model/records.ts';
import { placedRulesOf } from '../../model/stored-places.ts';
import { withName } from '../../roles/learn-pick.ts';
import type { TextRules } from '../../roles/wrapper.ts';
import { interpretPage } from '../interpret-page.ts';
import { subjectOf } from '../kinds/subject.ts';
import type { Matcher } from '../match-tables.ts';
import type { Page } from '../page.ts';
import { learnText, withTitle, type TextSample } from '../text/learn-text.ts';
import { pickSlot } from '../text/pick-slot.ts';
import { textGrid } from '../text/text-fields.ts';
import { untabled } from '../text/untabled.ts';
import { bindPattern, type Bindings } from './bind-pattern.ts';
import { compare } from './differences.ts';
import { labelsKey } from './keyed-fields.ts';
import type { Witness } from './pair-records.ts';
import type { Tokens } from './place-names.ts';
import { labelledIn, placedValues } from './placed-values.ts';
import { boundFields, unboundRead } from './read-bound.ts';
import { labelAmong } from './texts-at.ts';
import { Tracer } from './traces.ts';
import { formerOf, type Former } from './witnesses.ts';

/** What a project holds of a page. */
export interface StoredText {
  name: string;
  subject: string;
  /** By pattern: its record sets, with its values alone. */
  records: Record<string, [string, DataRecord[]][]>;
}

export interface KindPage {
  page: Page;
  /** Nothing for a page that has not been read, as with a patterns file. */
  stored: StoredText | undefined;
  /** For the rules of an earlier version. */
  tokens: Tokens;
}

export interface Rebound {
  text: TextRules;
  binding: Binding;
}

/** The text of this many pages says all that more would. Others only show where rare columns are. */
const LEARNED_FROM = 48;
/** A pick is learned from this many pages, as it is at a click. */
const PICK_WITNESSES = 12;

type Sample = KindPage & TextSample & { tracer: Tracer };

/** Labels of the page itself, as against the names that rules make up. */
function labelledBy(pattern: Pattern): (label: Label) => boolean {
  const { text, binding } = pattern;
  if (text?.source !== 'template') return labelledIn(pattern);
  const wrappers = [text.wrapper, ...text.lists.map(({ wrapper }) => wrapper)];
  const madeUp = new Set([
    ...wrappers.flatMap(({ columns }) => columns.map(({ name = '' }) => labelsKey([name]))),
    ...(binding?.columns ?? []).flatMap(({ trace, labels }) => (trace ? labelsKey(labels) : [])),
  ]);
  return ({ path }) => !madeUp.has(labelsKey(path));
}

export class KindLearner {
  private readonly samples: Sample[];

  constructor(
    pages: readonly KindPage[],
    private readonly kind: PageKind,
    private readonly matcher: Matcher,
  ) {
    this.samples = uniqueBy(pages, ({ page }) => page.fingerprint).map(({ page, stored, tokens }) => {
      const tracer = new Tracer(page.tree, subjectOf(page.names, kind.subject));
      return { page, stored, tokens, tracer, tables: matcher.match(page, kind.id).tables };
    });
  }

  private formerOn(
    { page, stored, tokens, tracer, tables }: Sample,
    pattern: Pattern,
    fields: Witness['fields'],
  ): Former {
    if (stored && this.hasValuesOf(pattern)) return formerOf(page.tree, stored.records[pattern.id] ?? []);
    const left = untabled(page.tree, tables);
    const subject = subjectOf(page.names, this.kind.subject);
    return placedValues(pattern, { tracer, tokens, fields, subject, used: (node) => has(left, node, MUTE) });
  }

  private hasValuesOf({ id }: Pattern): boolean {
    return this.samples.some(({ stored }) => stored?.records[id]);
  }

  private witnesses(pattern: Pattern, text: TextRules): Witness[] {
    return this.samples.map((sample) => {
      const { fields } = unboundRead(sample.page, sample.tables, { ...pattern, text }, this.kind.subject);
      return { tracer: sample.tracer, fields, former: this.formerOn(sample, pattern, fields) };
    });
  }

  /** Without stored values, a column is taken to be on the pages if its label is, or if every page used to have it. */
  private isPassedOver(label: Label, { labels }: Pattern): boolean {
    const isOuter = labels.some(({ path }) => labelsKey(path).startsWith(`${labelsKey(label.path)}\n`));
    const isOn = ({ tracer }: Sample): boolean => labelAmong(tracer.tree, tracer.texts, label) !== undefined;
    return !isOuter && (!label.optional || this.samples.some(isOn));
  }

  private bind(pattern: Pattern, witnesses: readonly Witness[]): Bindings {
    const isLabelled = labelledBy(pattern);
    const others = this.matcher.model.patterns.filter(({ kind, id }) => kind === pattern.kind && id !== pattern.id);
    return bindPattern(pattern, witnesses, {
      subjects: this.samples.flatMap(({ stored }) => stored?.subject ?? []),
      others: others.flatMap(({ labels }) => labels),
      awaitsItsLabel: (label) => isLabelled(label) && (this.hasValuesOf(pattern) || !this.isPassedOver(label, pattern)),
    });
  }

  private learnRules(): TextRules {
    const some = this.samples.slice(0, LEARNED_FROM);
    return withTitle(learnText(some).rules, some.length, this.kind.subject);
  }

  /** Where no text can be found to start from, the rules stay as they are, and a trace may still fill the column. */
  private learnPick(pattern: Pattern, given: TextRules): TextRules {
    const found = this.samples.flatMap((sample) => {
      const [value] = this.formerOn(sample, pattern, []).get(PAGE_SET)?.[0]?.values.values() ?? [];
      const texts = sample.tracer.textsUnder(value?.nodes ?? []);
      const node = maxBy(texts, ({ text }) => text.length)?.node;
      return node === undefined ? [] : { page: sample.page, node };
    });
    const [first] = found;
    const pages = uniqueBy([...found, ...this.samples], ({ page }) => page).slice(0, PICK_WITNESSES);
    const picked =
      first &&
      pickSlot(
        pages.map(({ page }) => page),
        first.node,
      );
    return picked ? withName(picked.rules, pattern.labels[0]?.path.at(-1) ?? pattern.name) : given;
  }

  private isShown = ({ column, aside }: Label): boolean =>
    !(this.matcher.model.choices[idFor.column(this.kind.id, column)]?.hidden ?? aside !== undefined);

  /** The change that reads the kind by the rules, with how many of its new columns have text that none had. */
  private offer(pattern: Pattern, text: TextRules, binding: Binding, witnesses: readonly Witness[]): Offer {
    const next = { ...pattern, text, binding };
    const pages = this.samples.map(({ page, stored, tables }, at) => {
      const { former, fields: found } = witnesses[at] as Witness;
      const fields = boundFields(page, next, found, this.kind.subject);
      const now = interpretPage(page.grids, new Map([...tables, [textGrid(), { pattern: next, fields }]]));
      return { name: stored?.name ?? '', tree: page.tree, former, now };
    });
    const { pattern: wider, gains, differences } = compare(next, pages, this.isShown);
    const [columns, sets] = [pattern.labels.map(({ column }) => column), pattern.recordSets.map(({ id }) => id)];
    const change: Relearned = {
      kind: 'text-relearned',
      pattern: pattern.id,
      pageKind: this.kind.id,
      text,
      // Once all pages are read by it, none differs from the others.
      binding: { ...binding, unsure: [] },
      labels: wider.labels.filter(({ column }) => !columns.includes(column)),
      recordSets: wider.recordSets.filter(({ id }) => !sets.includes(id)),
      differences,
    };
    return { change, gains: gains.map(({ column }) => column) };
  }

  /** For a pattern of an earlier version: rules that fill its columns, and what else they would read. */
  rebind(pattern: Pattern): { rebound: Rebound; offer: Offer | undefined } {
    const given = pattern.text as TextRules;
    const isPick = placedRulesOf(pattern)?.source === 'picked';
    const text = isPick ? this.learnPick(pattern, given) : this.learnRules();
    const witnesses = this.witnesses(pattern, text);
    const { narrow, wide } = this.bind(pattern, witnesses);
    const fromFile = this.samples.every(({ stored }) => !stored);
    if (fromFile) return { rebound: { text, binding: { ...(isPick ? narrow : wide), fromFile } }, offer: undefined };
    return {
      rebound: { text, binding: narrow },
      offer: isPick ? undefined : this.offer(pattern, text, wide, witnesses),
    };
  }

  /** For a pattern whose pages have text that it has no column for. */
  relearn(pattern: Pattern): Offer {
    const text = this.learnRules();
    const witnesses = this.witnesses(pattern, text);
    return this.offer(pattern, text, this.bind(pattern, witnesses).wide, witnesses);
  }
}

export interface Offer {
  change: Relearned;
  /** The ids of its new columns that are shown, and have text which no column had. */
  gains: string[];
}
