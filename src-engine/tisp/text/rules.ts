/** How the text outside a page's tables is read. Plain JSON, like the rest of a pattern. */

import type { PageRules as NextRules, PickRules } from '../../roles/wrapper.ts';
import type { Aside } from '../../model/model.ts';

/** The classes, ids and item properties that belong to a template, and not to one page. */
export interface Wardrobe {
  /** The most telling first. */
  tokens: string[];
  /** Those that a page has once at most. A place is counted from the nearest. */
  anchors: string[];
  /** The classes that nearly every page has. */
  steady: string[];
}

/** A value with no label of its own. */
export interface Place {
  /** As `findPieces` gives it, or `SUBJECT_PLACE`. */
  key: string;
  name: string;
  /** It holds the page's subject. */
  title?: boolean | undefined;
  /** It is running text, whose column comes after the short facts. */
  long?: boolean | undefined;
  aside?: Aside | undefined;
}

/** Where the values with no label stand, in a page or in a card. */
export interface Template extends Wardrobe {
  /** Hashes of the texts that never change in their slots, and so are no values. */
  fixed: string[];
  /** Folded texts that nearly every page has once. They tell apart the values that share a slot. */
  landmarks: string[];
  /** In a card: folded labels, which open a value wherever it stands. */
  leads: string[];
  /** Folded words, in the singular, that follow a number and say what it counts. */
  tails: string[];
  /** Slots of images that are values, such as ticks and crosses. */
  signs: string[];
  /** Slots that hold running text, whatever the markup inside them. */
  prose: string[];
  /** Slots inside those that most pages fill, and that are values of their own. */
  unmixed: string[];
  /** Slots with several values, told apart by the landmark before each. */
  crowded: string[];
  /** Keys whose lines are separate values: by their own words, their elements' positions, their count, or their kind. */
  byWord: string[];
  byPosition: string[];
  byCount: [string, number][];
  byKind: string[];
  places: Place[];
  /** Keys of parts that are no columns, since they never vary or only repeat another. */
  dropped: string[];
}

export interface Passing {
  /** Slots of help text, and of the images that are values. */
  help: string[];
  pictures: string[];
  /** The first words of links that do something. */
  actions: string[];
}

/** A label's slot is the markup right around it. Its reach is how many elements up it may look for its value. */
export interface LabelRules extends Passing {
  /** Slots and folded texts of labels, with their reach. */
  known: [string, number][];
  /** Slots in which any text is a label. */
  open: [string, number][];
  /** Slots that siblings have shown not to be of labels, though their markup says so. */
  closed: string[];
  /** Folded labels over an address, from which lines of phone numbers, mail and web addresses are set apart. */
  contacts: string[];

  /** Folded headings over values that have places of their own. */
  outerOnly: string[];
  /** Folded labels that stand under one heading on one page, and under another or none on the next. */
  unheaded: string[];
  /** Folded labels in the plural, each with the singular that pages have in its place for one value. */
  plurals: [string, string][];
  /** Folded labels that are the site's wording, or whose value is, or is only the page's subject again. */
  echoes: string[];
  /** Folded labels that tables have too, on fewer pages. */
  foremost: string[];
  /** The folded label whose value is the page's subject, if any is. */
  subject: string;
}

/** Elements that repeat, each a record. */
export interface CardRule {
  name: string;
  slot: string;
  /** The folded text of a first card that only names the columns. */
  header: string;
  /** A page may have several such lists, each under a heading. */
  sectioned: boolean;

  template: Template;
  aside?: Aside | undefined;
}

export type TextRules =
  | NextRules
  | PickRules
  | { source: 'page'; template: Template; labels: LabelRules; cards: CardRule[] }
  /** One value that a person pointed at. It is read whatever else reads the same text. */
  | { source: 'picked'; template: Template }
  /** Types of thing that say the same on every page, properties that hold lists, and those that repeat what is shown. */
  | { source: 'json-ld'; ignored: string[]; lists: string[]; copies: string[] };

export type PageRules = Extract<TextRules, { source: 'page' }>;

export const SUBJECT_PLACE = 'subject';

export function emptyTemplate(wardrobe: Wardrobe): Template {
  const splits = { crowded: [], byWord: [], byPosition: [], byCount: [], byKind: [] };
  return {
    ...wardrobe,
    fixed: [],
    landmarks: [],
    leads: [],
    tails: [],
    signs: [],
    prose: [],
    unmixed: [],
    ...splits,
    places: [],
    dropped: [],
  };
}

export function emptyLabelRules(): LabelRules {
  return {
    known: [],
    open: [],
    closed: [],
    help: [],
    pictures: [],
    actions: [],
    contacts: [],
    outerOnly: [],
    unheaded: [],
    plurals: [],
    echoes: [],
    foremost: [],
    subject: '',
  };
}
