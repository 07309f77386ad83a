/** Names for a value that has no label, as a person would name it, the best first. Never a path. */

import { commonest, mean, share, unique } from '../../base/collections.ts';
import { STRUCK } from '../../html/tags.ts';
import { blockOf, boxAround, type Box, type Run } from '../../page/flow.ts';
import { labelText } from '../../html/fold-text.ts';
import { inWords } from '../../html/json-ld.ts';
import { wordsOf } from '../../html/fold-text.ts';
import { isLinked, type Unit } from './units.ts';
import { kindOf, roughKindOf } from './value-kinds.ts';
import { endsInColon, type View } from './view.ts';

/** One page's value at a place. */
export interface Sighted {
  view: View;
  units: Unit[];
  text: string;
}

export interface Naming {
  name: string;
  /** The page itself says what the value is, or its form does. */
  sure: boolean;
}

/** What classes and ids call fields on any site, with the name for each. */
const FIELD_WORDS = new Map(
  (
    'subtitle title name price cost address street city locality region state country postcode zip phone fax email ' +
    'website author publisher brand manufacturer model company employer location date year time duration rating score ' +
    'description summary synopsis category genre cuisine type status availability sku isbn salary team position ' +
    'format size weight colour color hours tags caption director artist comment review votes discount ' +
    'tel=phone telephone=phone adr=address addr=address url=website byline=author desc=description fn=name ' +
    'lead=summary lede=summary intro=summary blurb=summary abstract=summary excerpt=summary ' +
    'marker=location pin=location envelope=email calendar=date clock=time globe=website ' +
    'org=company mfr=manufacturer mfg=manufacturer headline=title postal=postcode msrp=price reviewer=author'
  )
    .split(' ')
    .map((entry): [string, string] => [entry.split('=')[0] ?? '', entry.split('=').at(-1) ?? '']),
);
/** Words of layout and of markup, which say nothing of a value. */
const IDLE_WORDS = new Set(
  (
    'div span text value field item items main content contents container wrapper wrap inner outer section block ' +
    'column col row cell left right center centre top bottom middle first last odd even bold small large big medium ' +
    'normal standard default style font link links list info data body page header head heading label clear clearfix ' +
    'float panel module widget box area holder place detail details product primary secondary active selected grey ' +
    'gray black white blue green red dark light grid flex card entry result table inline align hidden muted numeric ' +
    'wide narrow full half padding margin border button title name line spacer copy frame layout hero meta'
  ).split(' '),
);
const BY_TAG = new Map(Object.entries({ address: 'Address', time: 'Date', figcaption: 'Caption' }));
const QUALIFIERS = /^(old|new|list|sale|retail|regular|unit|total|start|end|first|last|postal)$/;
const [LEAD_WORDS, PROSE_LENGTH, MOST_COLUMNS] = [6, 120, 12];

export const isStruck = ({ runs }: Unit): boolean => STRUCK.has(blockOf(runs[0]?.box as Box).tag);

/** What most pages say. */
function usual(sighted: readonly Sighted[], say: (one: Sighted, unit: Unit) => string | undefined): string | undefined {
  const said = sighted.map((one) => say(one, one.units[0] as Unit) ?? '');
  const text = commonest(said);
  return text && share(said, (other) => other.replace(/s$/, '') === text.replace(/s$/, '')) > 0.6 ? text : undefined;
}

/** The tokens of a unit's element, and of those around it that hold little else. */
function tokensAround({ view, units }: Sighted): string[] {
  const [first, last] = [units[0] as Unit, units.at(-1) as Unit];
  const size = last.at + last.runs.length - first.at;
  const tokens: string[] = [];
  for (let box: Box | undefined = first.box; box && box !== view.root; box = box.parent) {
    if (box !== first.box && box.to - box.from > size + 2) break;
    tokens.push(...view.slots.tokensOf(box).filter((token) => token[0] !== '~' && !/^%.*\d/.test(token)));
  }
  return tokens;
}

function fieldWord(token: string): string | undefined {
  const words = wordsOf(token).split(' ');
  // `productname` is a name, though `surname` is not.
  const split = /^(product|item|prod|job|book|movie|page|post|user)(.+)$/;
  const known = words.map((word) => word.replace(split, '$2')).filter((word) => FIELD_WORDS.has(word));
  // `author-name` is an author, and `title-year` a year.
  const word = known.findLast((one) => one !== 'name' && one !== 'title') ?? known.at(-1);
  if (!word) return undefined;
  const before = words[words.indexOf(word) - 1] ?? '';
  return inWords(`${QUALIFIERS.test(before) ? before : ''} ${FIELD_WORDS.get(word)}`);
}

/** A class that reads as words, such as `harbour-master`, and not as a code. */
export function plainWords(token: string): string | undefined {
  const words = wordsOf(token)
    .split(' ')
    .filter((word) => !IDLE_WORDS.has(word) && word.length > 2);
  const readable = (word: string): boolean =>
    word.length >= 4 &&
    word.length <= 12 &&
    !/^(.)\1|^[^aeiouy]{4}|[^aeiouy]{5}|^[^aeiouy]*$/.test(word) &&
    !/(text|txt|box|font|cont|info|wrap|link|head|left|right)$/.test(word);
  return words.length > 0 && words.length <= 3 && words.every(readable) ? inWords(words.join(' ')) : undefined;
}

/** Fixed text as a name, if it is as short as one. */
function asName(run: Run | undefined): string | undefined {
  const text = labelText(run?.text ?? '').replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})%]+$/gu, '');
  const fits = run && /\p{L}{2}/u.test(text) && text.split(' ').length <= LEAD_WORDS && !/[.!?]$/.test(run.text);
  return fits ? text.charAt(0).toUpperCase() + text.slice(1) : undefined;
}

/** Fixed text is about a unit if nothing else is in the element that holds them both. */
function isBeside({ runs, at }: Unit, run: Run | undefined): boolean {
  if (!run || run.clickable) return false;
  const { from, to } = boxAround(run.box, at);
  return to - from <= runs.length + 2;
}

/** The words that all the values open with, or close with, around a number or a date. */
function sharedWords(texts: readonly string[]): string | undefined {
  const around = texts.map((text) =>
    /^(\p{L}+ [\p{L} .]{2,40}) \S*\d|^[^\p{L}]*\d[^\p{L}]* ([\p{L} ]{4,24})$/u.exec(text),
  );
  const words = around.map((found) => (found?.[1] ?? found?.[2] ?? '').replace(/ (on|at|of|in)\b.*$/, ''));
  const text = commonest(words);
  return text && share(words, (other) => other === text) >= 0.8 ? inWords(text) : undefined;
}

/** What the folder of a link's address calls its target, as `/authors/17` does. */
function linkWord(link: string | undefined): string | undefined {
  const folders =
    link
      ?.replace(/^\w+:\/\/[^/]*/, '')
      .split(/[/?=&]/)
      .slice(0, -1) ?? [];
  const words = folders
    .flatMap((folder) => wordsOf(folder).split(' '))
    .map((word) => word.replace(/ies$/, 'y').replace(/(?<!s|tu)s$/, ''));
  const word = words.findLast((one) => FIELD_WORDS.has(one) && !/^(name|title|type|url)$/.test(one));
  return word && inWords(FIELD_WORDS.get(word) ?? word);
}

/** In a row of values under a row of as many words, the word above. The two rows may share one element. */
function wordAbove({ view }: Sighted, { box }: Unit): string | undefined {
  const { parent } = box;
  if (!parent || parent.children.length > 2 * MOST_COLUMNS) return undefined;
  const half = parent.children.length / 2;
  const rows = parent.parent?.children ?? [];
  const shared = Number.isInteger(half) && half > 1 && parent.children.indexOf(box) >= half;
  const options = [
    shared ? [parent.children.slice(0, half), parent.children.slice(half)] : [],
    [rows[rows.indexOf(parent) - 1]?.children, parent.children],
  ];
  const isHeader = (cell: Box, _: number, all: Box[]): boolean =>
    cell.to - cell.from === 1 &&
    !/\d/.test(view.at(cell.from).text) &&
    view.slots.family(cell) === view.slots.family(all[0] as Box);
  const [words, values = []] =
    options.find(
      ([above, own]) => above && above.length > 1 && above.length === own?.length && above.every(isHeader),
    ) ?? [];
  const cell = words?.[values.indexOf(box)];
  return cell && !view.at(cell.from).clickable ? asName(view.at(cell.from)) : undefined;
}

/** The word in `A. Writer (Author)`. */
function roleIn(text: string): string | undefined {
  const word = /\((\p{L}+)\)/u.exec(text)?.[1]?.toLowerCase();
  return word && FIELD_WORDS.has(word) ? inWords(word) : undefined;
}

/** `keys` say whether the values were found by the words before or after them. */
export function namesFor(sighted: readonly Sighted[], keys: readonly string[]): Naming[] {
  const [worded, counted] = ['after ', 'before '].map((side) => keys.some((key) => key.startsWith(side)));
  const texts = sighted.map(({ text }) => text);
  const tokens = (pick: (token: string) => string | undefined): string | undefined =>
    usual(sighted, (one) => tokensAround(one).map(pick).find(Boolean));
  const lead = usual(sighted, (_, unit) => {
    const near =
      unit.lead && (endsInColon(unit.lead) || (unit.lead.line === unit.runs[0]?.line && !unit.lead.clickable));
    return near ? asName(unit.lead) : undefined;
  });
  const kind = usual(sighted, ({ text, units }) =>
    kindOf(text) === 'Price' && isStruck(units[0] as Unit) ? 'Former price' : kindOf(text),
  );
  // A class says "description" of any small print.
  const wordy = mean(texts, (text) => text.match(/\p{L}+/gu)?.length ?? 0) >= 4;
  const field = [tokens(fieldWord)].find((name) => wordy || name !== 'Description');
  const heading = usual(sighted, (_, { runs }) =>
    runs[0]?.heading ? (runs[0].heading === 1 ? 'Title' : 'Heading') : undefined,
  );
  const sure = [
    usual(sighted, (_, unit) =>
      unit.lead && (worded || endsInColon(unit.lead)) && !unit.lead.heading ? asName(unit.lead) : undefined,
    ),
    tokens((token) => (token[0] === '@' ? inWords(token.split('/').at(-1) ?? '') : undefined)),
    usual(sighted, wordAbove),
    lead && lead.length > 4 ? lead : undefined,
    usual(sighted, (_, unit) =>
      unit.lead?.heading &&
      !unit.runs[0]?.heading &&
      boxAround(unit.lead.box, unit.at).from === unit.lead.box.from &&
      !kind
        ? asName(unit.lead)
        : undefined,
    ),
    usual(sighted, ({ text }, { tail, runs }) => roleIn(tail?.line === runs[0]?.line ? `${text} ${tail?.text}` : text)),
    usual(sighted, (one, unit) =>
      /^\W?\d\S*( \S{1,3})?$/.test(one.text) &&
      (counted || isBeside(unit, unit.tail)) &&
      (unit.tail?.text.length ?? 0) > 2
        ? asName(unit.tail)
        : undefined,
    ),
    kind && field?.toLowerCase().endsWith(kind.toLowerCase()) ? field : kind,
    usual(sighted, (_, { runs }) => BY_TAG.get(runs[0]?.box.tag ?? '') ?? BY_TAG.get(blockOf(runs[0]?.box as Box).tag)),
    field,
    tokens((token) => [fieldWord(token)].find((name) => name !== field && name !== 'Description')),
    usual(sighted, (_, unit) => (isLinked(unit) ? linkWord(unit.runs.find(({ link }) => link)?.link) : undefined)),
    sharedWords(texts),
    lead,
    heading === 'Title' ? heading : undefined,
  ];
  const unsure = [
    usual(sighted, (_, unit) => (isBeside(unit, unit.lead) || unit.lead?.heading ? asName(unit.lead) : undefined)),
    mean(texts, (text) => text.split('\n').reduce((most, line) => Math.max(most, line.length), 0)) >= PROSE_LENGTH
      ? 'Description'
      : undefined,
    usual(sighted, (one) =>
      tokensAround(one)
        .map((token) => (one.view.slots.isAnchor(token) || one.view.root.parent ? plainWords(token) : undefined))
        .find(Boolean),
    ),
    usual(sighted, ({ text }) => [roughKindOf(text)].find((rough) => rough === 'Date')),
    heading,
    texts.every((text) => !/\p{L}/u.test(text)) ? 'Number' : undefined,
    share(sighted, ({ units }) => units.every(({ runs }) => runs.some(({ clickable }) => clickable))) > 0.8
      ? 'Link'
      : 'Text',
  ];
  const names = unique([...sure, ...unsure].flatMap((name) => name ?? []));
  return names.map((name) => ({ name, sure: sure.includes(name) }));
}
