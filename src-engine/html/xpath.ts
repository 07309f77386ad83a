import { remembering } from '../base/remember.ts';
import { isElement, parentOf, type Element, type Node } from './parse-html.ts';

const PLAIN_NAME = /^[a-z][a-z0-9-]*$/;
const KEPT_STEPS = 16;
const ONLY_ONE = new Set(['html', 'body']);

/** Gives the XPath of any element of one page. Each element's children are numbered once. */
export function xpathFinder(): (element: Element) => string {
  const paths = new Map<Element, string>();
  return function pathOf(element: Element): string {
    const known = paths.get(element);
    if (known !== undefined) return known;
    const parent = parentOf(element);
    const above = parent ? pathOf(parent) : '';
    const siblings = element.parentNode?.childNodes ?? [];
    stepsOf(siblings).forEach((step, at) => step && paths.set(siblings[at] as Element, above + step));
    return paths.get(element) ?? '';
  };
}

/** The steps to the first few elements of a name, made once. None for a tag that XPath cannot name, such as `o:p`. */
const firstSteps = remembering((name) =>
  PLAIN_NAME.test(name)
    ? Array.from({ length: KEPT_STEPS }, (_, at) => (ONLY_ONE.has(name) ? `/${name}` : `/${name}[${at + 1}]`))
    : undefined,
);

/** The XPath step of each child that is an element, and an empty one for the others. */
export function stepsOf(children: readonly Node[]): string[] {
  let position = 0;
  let last = '';
  let count = 0;
  let steps: string[] | undefined;
  /** Of the names before `last`. Most elements have children of one name, and need none. */
  let counts: Map<string, number> | undefined;
  return children.map((child) => {
    if (!isElement(child)) return '';
    const name = child.tagName;
    if (name !== last) {
      if (position > 0) count = (counts ??= new Map<string, number>()).set(last, count).get(name) ?? 0;
      last = name;
      steps = firstSteps(name);
    }
    position++;
    return steps ? (steps[count++] ?? `/${name}[${count}]`) : `/*[${position}]`;
  });
}
