/**
 * A server that streams a page sends a placeholder first, then the content in a hidden element at the end, and then a call
 * that moves it into place. The call is read here, and never run.
 */

import { attribute, rawText, setChildren, type Element, type Node } from '../parse-html.ts';

/** `$RC("B:0","S:0")`, `$RS("S:1","P:1")`, or an element that has the two ids as attributes. */
const TWO_IDS = /\(\s*["']([\w:-]{1,40})["']\s*,\s*["']([\w:-]{1,40})["']/g;

const commentOf = (node: Node | undefined): string | undefined => (node && 'data' in node ? node.data : undefined);

/** The end of what stands in while the content is awaited. Comments mark it: `<!--$?-->` to `<!--/$-->`. */
function endOfFallback(siblings: readonly Node[], placeholder: number): number {
  if (commentOf(siblings[placeholder - 1]) !== '$?') return placeholder + 1;
  for (let [at, open] = [placeholder, 1]; at < siblings.length; at++) {
    const comment = commentOf(siblings[at]) ?? '';
    open += comment === '/$' ? -1 : Number(comment.startsWith('$'));
    if (open === 0) return at;
  }
  return placeholder + 1;
}

function isInside(node: Element, outer: Element): boolean {
  for (let at: unknown = node; at; at = (at as Element).parentNode) if (at === outer) return true;
  return false;
}

function move(content: Element, placeholder: Element): void {
  const parent = placeholder.parentNode;
  const at = parent?.childNodes.indexOf(placeholder) ?? -1;
  if (!parent || at < 0 || isInside(placeholder, content)) return;
  const siblings = parent.childNodes;
  setChildren(parent, [
    ...siblings.slice(0, at),
    ...content.childNodes,
    ...siblings.slice(endOfFallback(siblings, at)),
  ]);
  content.childNodes = [];
}

export function placeStreamed(elements: readonly Element[]): void {
  if (!elements.some((element) => element.tagName === 'template' && attribute(element, 'id'))) return;
  const byId = new Map(elements.map((element) => [attribute(element, 'id'), element]));
  const pairs = elements.flatMap((element): (string | undefined)[][] => {
    if (element.tagName === 'script') return [...rawText(element).matchAll(TWO_IDS)].map((call) => call.slice(1));
    const content = attribute(element, 'data-sid');
    return content ? [[content, attribute(element, 'data-bid') ?? attribute(element, 'data-pid')]] : [];
  });
  // Rows come in a hidden table, and their id is on its body.
  const isHidden = (element: Element): boolean =>
    attribute(element, 'hidden') !== undefined || element.tagName === 'tbody' || element.tagName === 'tr';
  for (const ids of pairs) {
    const named = ids.flatMap((id) => (id && byId.get(id)) || []);
    const [placeholder, content] = [named.find(({ tagName }) => tagName === 'template'), named.find(isHidden)];
    if (placeholder && content) move(content, placeholder);
  }
}
