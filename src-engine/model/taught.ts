/** How the values of a column that a person taught by example are found. Plain JSON, like the rest of a pattern. */

/**
 * What a text is known by: the markup of so many elements around it, their tags or positions, or the words so many texts
 * before or after it. `teach/landmarks.ts` has the details.
 */
export const LANDMARKS = [
  'markup 1',
  'markup 2',
  'markup 3',
  'markup 6',
  'line',
  'named',
  'tags',
  'steps 2',
  'steps 4',
  'steps',
  'after 1',
  'after 2',
  'after 3',
  'after in markup',
  'under',
  'before 1',
  'before 2',
  'any',
] as const;

/** How far a value reaches from its first text. `up 2` is all of the second element around it. */
export const EXTENTS = [
  'text',
  'rest',
  'line',
  'lines 2',
  'lines 3',
  'to label',
  'up 1',
  'up 2',
  'up 3',
  'up 4',
  'link',
  'image',
] as const;

export const FORMS = ['date', 'year', 'postcode', 'price', 'phone', 'number'] as const;

export type Landmark = (typeof LANDMARKS)[number];
export type Extent = (typeof EXTENTS)[number];
export type Form = (typeof FORMS)[number];

/** `nth` counts from 0, and from -1 for the last. */
export type Source =
  | { from: 'page'; by: Landmark; key: number; nth: number; extent: Extent }
  /** With a `set`, the value of one of its records. */
  | { from: 'column'; column: string; set?: string | undefined; nth: number }
  | { from: 'title' }
  /** These two are not in a page's content, and are worked out when its rows are laid out. */
  | { from: 'address' | 'name' };

export interface Bound {
  text: string;
  nth: number;
  /** A text without it is taken to its end. */
  optional?: boolean | undefined;
}

/** A part of a text: between two bounds, or of a form, or of a shape such as `0-0` for `16-1014`. */
export type Part =
  | { after?: Bound | undefined; before?: Bound | undefined }
  | { form: Form; nth: number }
  | { shape: string; nth: number };

export interface Finder {
  source: Source;
  part?: Part | undefined;
  /** The first words of the sentence that it is part of. No other sentence in that place has the value. */
  opening?: string | undefined;
}

export interface Example {
  page: string;
  content: number;
  /** The number of its record, in a dataset with several rows a page. */
  record?: number | undefined;
  /** Empty where the page has no such value. */
  text: string;
  /** The XPath of the element that a person pointed at. */
  at?: string | undefined;
}

export interface TaughtRules {
  source: 'taught';
  /** The first that finds a value gives it. */
  finders: Finder[];
  /** Every text that the finder fits opens a record of the pattern's own set. */
  opensRecords?: boolean | undefined;
  /** They stay in the project, and are no part of a patterns file. */
  examples: Example[];
}

export const isOfTheFile = ({ source }: Finder): boolean => source.from === 'address' || source.from === 'name';
