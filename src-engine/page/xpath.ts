import { isElement, parentOf, type Element } from './parse-html.ts';

const PLAIN_NAME = /^[a-z][a-z0-9-]*$/;
const ONLY_ONE = new Set(['html', 'body']);

/** Gives the XPath of any element of one page. Each element's children are numbered once. */
export function xpathFinder(): (element: Element) => string {
  const paths = new Map<Element, string>();
  return function pathOf(element: Element): string {
    const known = paths.get(element);
    if (known !== undefined) return known;
    const parent = parentOf(element);
    const above = parent ? pathOf(parent) : '';
    for (const [child, step] of childSteps(element.parentNode?.childNodes.filter(isElement) ?? [])) {
      paths.set(child, above + step);
    }
    return paths.get(element) ?? '';
  };
}

/** Gives the XPath steps of a node's child elements, in turn. Tags that XPath cannot name (`o:p`) go by position. */
export function stepFinder(): (child: Element) => string {
  const counts = new Map<string, number>();
  let position = 0;
  return ({ tagName: name }) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    position++;
    if (ONLY_ONE.has(name)) return `/${name}`;
    return PLAIN_NAME.test(name) ? `/${name}[${count}]` : `/*[${position}]`;
  };
}

export function childSteps(children: readonly Element[]): [Element, string][] {
  const stepOf = stepFinder();
  return children.map((child) => [child, stepOf(child)]);
}
