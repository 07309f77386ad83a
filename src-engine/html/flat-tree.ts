/**
 * A page as one flat tree. Its nodes are the texts of the page and the elements around them, numbered in the order of the
 * source, so a subtree is a range of numbers and its text a range of one string. Node 0 is the document.
 */

/** What an element looks like from outside. Elements that are written alike share one. */
export interface Signature {
  /** `div.price#main`. Digits are left out of classes and ids, since they count records. */
  name: string;
  tag: string;
  /** Its `@itemprop`, `:role`, `.class`, `#id` and `%icon`. With none of those, `~` and its looks. */
  tokens: readonly string[];
  hash: number;
  /** The hashes of its tag, of its first class or id, and of its looks. 0 for what it lacks. */
  tagHash: number;
  classHash: number;
  looksHash: number;
  /** Its `class` and `role`, as they are written. */
  classes: string;
  role: string;
  /** Its class, or with none its background colour: what sets one row or cell of a table off from another. */
  dress: string;
  /** How many columns it lays its children out in, as a CSS grid. 0 for any other element. */
  columns: number;
  /** The flags that it has by its tag and classes alone. */
  flags: number;
  /** `signatureFor` makes it again from this. */
  written: string;
}

export const TEXT = '#text';

/** A text that is bold, heads a section or closes with a colon, as labels do. */
export const MARKED = 1;
/** A browser does not show it. */
export const HIDDEN = 2;
export const BOLD = 4;
export const HEADING = 8;
/** It is in a link or a button. */
export const CLICKABLE = 16;
export const STRUCK = 32;
/** An element that stands on lines of its own. */
export const BLOCK = 64;
/** A text that stands in for an image, an icon or a form's field. It takes no room in `FlatTree.text`. */
export const STAND_IN = 128;
/** It holds nothing but decoration, and so plays no part in a template. */
export const MUTE = 256;
/** How a text follows the last one that shows along with it. Something hidden between the two does not part them. */
export const AFTER_SPACE = 512;
export const AFTER_BREAK = 1024;
/** An element that is hidden by its own style, and one that then takes no room either. */
export const HIDES = 2048;
export const UNDISPLAYED = 4096;
/** An element whose own style says whether it is bold. */
export const WEIGHTED = 8192;
/** A form's field that a reader could fill in. */
export const FIELD = 16384;
/** A text after a gap of several hard spaces, which is how plain markup sets two things apart on a line. */
export const AFTER_GAP = 32768;
/** The chosen option of a menu that can be changed. It may name the page's subject, and is no value of a table's cell. */
export const CHOSEN = 65536;
/** It stands in for a rating or another figure that is drawn, and is a value wherever it stands. */
export const RATING = 131072;

export interface FlatTree {
  /** All its text: on lines, with white space collapsed. What is hidden stands on lines of its own. */
  text: string;
  signatures: Signature[];
  parent: Int32Array;
  /** The first node after its subtree. */
  end: Int32Array;
  textStart: Int32Array;
  textEnd: Int32Array;
  /** Equal for subtrees with the same signatures and texts. That of a text hangs on its characters alone. */
  hash: Int32Array;
  flags: Int32Array;
  /** The XPath step of each element. */
  steps: string[];
  standIns: Map<number, string>;
  /** The address of each link, as it is written. */
  links: Map<number, string>;
  /** The address of each picture, as it is written. */
  images: Map<number, string>;
  /** What an attribute of an element says more exactly than its text. */
  inFull: Map<number, string>;
  /** Of the cells that have a `colspan` or `rowspan`. 0 is as HTML means it. */
  spans: Map<number, Spans>;
}

export interface Spans {
  columns: number;
  rows: number;
}

/** Stands for the node of something that is not in the page's tree. */
export const NO_NODE = -1;

export const sizeOf = ({ parent }: FlatTree): number => parent.length;
export const parentOf = ({ parent }: FlatTree, node: number): number => parent[node] as number;
export const endOf = ({ end }: FlatTree, node: number): number => end[node] as number;
export const hashOf = ({ hash }: FlatTree, node: number): number => hash[node] as number;
export const signatureOf = ({ signatures }: FlatTree, node: number): Signature => signatures[node] as Signature;
export const tagOf = (tree: FlatTree, node: number): string => signatureOf(tree, node).tag;
export const has = ({ flags }: FlatTree, node: number, flag: number): boolean => ((flags[node] ?? 0) & flag) !== 0;
/** A text that is no decoration. */
export const isText = (tree: FlatTree, node: number): boolean => tagOf(tree, node) === TEXT && !has(tree, node, MUTE);
export const holds = (tree: FlatTree, outer: number, node: number): boolean =>
  outer <= node && node < endOf(tree, outer);

export function textOf(tree: FlatTree, node: number): string {
  if (has(tree, node, STAND_IN)) return tree.standIns.get(node) ?? '';
  return tree.text.slice(tree.textStart[node], tree.textEnd[node]).trim();
}

/** Without those that are mute. */
export function childrenOf(tree: FlatTree, node: number): number[] {
  const children: number[] = [];
  for (let child = node + 1; child < endOf(tree, node); child = endOf(tree, child))
    if (!has(tree, child, MUTE)) children.push(child);
  return children;
}

/** The elements among its children, with those that are mute. */
export function childElements(tree: FlatTree, node: number): number[] {
  const children: number[] = [];
  for (let child = node + 1; child < endOf(tree, node); child = endOf(tree, child))
    if (tagOf(tree, child) !== TEXT) children.push(child);
  return children;
}

export function holdsTag(tree: FlatTree, node: number, tag: string): boolean {
  for (let at = node + 1; at < endOf(tree, node); at++) if (tagOf(tree, at) === tag) return true;
  return false;
}

export function textsOf(tree: FlatTree, node: number): number[] {
  const texts: number[] = [];
  for (let at = node; at < endOf(tree, node); at++) if (isText(tree, at)) texts.push(at);
  return texts;
}

/** The first text of a subtree that stands in for nothing. An empty cell has none. */
export function firstText(tree: FlatTree, node: number): number | undefined {
  for (let at = node; at < endOf(tree, node); at++) if (isText(tree, at) && !has(tree, at, STAND_IN)) return at;
  return undefined;
}

/** A closing colon, or another single sign, is no further text. */
export function hasSeveralTexts(tree: FlatTree, node: number): boolean {
  const first = firstText(tree, node);
  return first !== undefined && (tree.textEnd[first] as number) + 2 < (tree.textEnd[node] as number);
}

/** The lowest node that holds both. */
export function commonAncestor(tree: FlatTree, first: number, second: number): number {
  let node = first;
  while (!holds(tree, node, second)) node = parentOf(tree, node);
  return node;
}

/** The XPath of an element, or of the one that a text is in. */
export function pathOf(tree: FlatTree, node: number): string {
  return node <= 0 ? '' : pathOf(tree, parentOf(tree, node)) + tree.steps[node];
}

/** The element at an XPath below another, if the tree has it. */
export function nodeAt(tree: FlatTree, path: string, top = 0): number | undefined {
  let node = top;
  for (const step of path.match(/\/[^/]+/g) ?? []) {
    let child = node + 1;
    while (child < endOf(tree, node) && tree.steps[child] !== step) child = endOf(tree, child);
    if (child >= endOf(tree, node)) return undefined;
    node = child;
  }
  return node;
}

/** The address of the link that a node is in, as it is written. */
export function linkOf(tree: FlatTree, node: number): string | undefined {
  for (let at = node; has(tree, at, CLICKABLE); at = parentOf(tree, at))
    if (tree.links.has(at)) return tree.links.get(at);
  return undefined;
}

/** An attribute that says more than a text is on one of this many elements around it. */
const DRESSING_ELEMENTS = 3;

export function inFullAt(tree: FlatTree, text: number): string | undefined {
  if (tree.inFull.size === 0) return undefined;
  for (let at = parentOf(tree, text), left = DRESSING_ELEMENTS; at > 0 && left > 0; at = parentOf(tree, at), left--)
    if (tree.inFull.has(at)) return tree.inFull.get(at);
  return undefined;
}
