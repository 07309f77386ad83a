/** Puts a saved page into the preview frame, which runs no script and may make no request. */

import createPurifier from 'dompurify';
import type { Input, Result } from '../platform/platform.ts';

export type Preview = Result<'page'>;
export type Click = Omit<Input<'pointAt'>, 'project'>;

/** The page is always on white, so these are the light forms of the window's colours. */
const MARKS: Record<string, Record<string, string>> = {
  label: { background: '#fdeebf', color: '#5c3f00', outline: '2px solid #e0a416', 'outline-offset': '-2px' },
  value: { background: '#d3f2e2', color: '#0a4a30', outline: '2px solid #22a06b', 'outline-offset': '-2px' },
  taken: { background: '#dde1e7', color: '#4f5762' },
  table: { outline: '2px solid #1d5fbf', 'outline-offset': '2px' },
};
const MARGIN = 28;
/** Pages are made for wider windows than this. The table in question is wrapped to fit. */
const FITTED =
  '[data-tisp-fit], [data-tisp-fit] * { max-width: calc(100vw - 44px) !important; min-width: 0 !important }';

const PICKABLE =
  '[data-tisp-at]:hover:not(:has([data-tisp-at]:hover)) { outline: 1px dashed #1d5fbf !important; cursor: pointer !important }';

/** A value may stand in a tab or a panel that the page's scripts would have opened. */
function unfold(element: HTMLElement, frame: Window): void {
  for (let at: HTMLElement | null = element; at; at = at.parentElement) {
    at.removeAttribute('hidden');
    at.removeAttribute('data-tisp-unseen');
    const { display, visibility } = frame.getComputedStyle(at);
    if (display === 'none') at.style.setProperty('display', 'revert', 'important');
    if (visibility !== 'visible') at.style.setProperty('visibility', 'visible', 'important');
  }
}

const isDark = (colour: string): boolean | undefined => {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return alpha < 0.5 ? undefined : 0.3 * red + 0.59 * green + 0.11 * blue < 80;
};

/** A page that has lost its style sheet may have kept a dark background, and not the light text that went with it. */
function lighten(frame: Window): void {
  const coloured = [...frame.document.querySelectorAll<HTMLElement>('[style*=background], [bgcolor]')];
  const looks = coloured.map((element) => {
    const { color, backgroundColor } = frame.getComputedStyle(element);
    return { element, darkText: isDark(color), darkGround: isDark(backgroundColor) };
  });
  for (const { element, darkText, darkGround } of looks)
    if (darkText && darkGround !== undefined) element.style.color = darkGround ? '#e8eaed' : '#22262b';
}

/** The first value goes to the middle, unless that would push its label out of view. */
function scrollTo(target: HTMLElement, label: HTMLElement | null, frame: Window): void {
  target.scrollIntoView({
    block: 'nearest',
    inline: 'nearest',
    behavior: 'instant',
    container: 'nearest',
  } as ScrollIntoViewOptions);
  const box = target.getBoundingClientRect();
  const { top, left } = label?.getBoundingClientRect() ?? box;
  const room = frame.innerHeight - 2 * MARGIN;
  const start = box.bottom - Math.min(top, box.top) <= room ? Math.min(top, box.top) : box.top;
  const spare = Math.max(0, room - (box.bottom - start));
  const from = box.left - Math.min(left, box.left) < frame.innerWidth * 0.7 ? Math.min(left, box.left) : box.left;
  const fits = box.right + frame.scrollX <= frame.innerWidth;
  frame.scrollBy({
    top: start - MARGIN - spare / 2,
    left: fits ? -frame.scrollX : from - MARGIN / 2,
    behavior: 'instant',
  });
}

export function showPage(frame: Window, { html, css, content: id }: Preview, pickable: boolean): void {
  // The engine wrote this from a list of harmless tags. It is cleaned again here, where it is parsed.
  const purifier = createPurifier(frame as unknown as typeof window);
  if (!purifier.isSupported) throw new Error('This browser cannot show saved pages safely.');
  const content = purifier.sanitize(html, {
    RETURN_DOM_FRAGMENT: true,
    USE_PROFILES: { html: true },
    FORBID_TAGS: ['style', 'form', 'input', 'button', 'audio', 'video'],
    FORBID_ATTR: ['href', 'srcset', 'background', 'action'],
  });
  const { body } = frame.document;
  const [samePage, { scrollX, scrollY }] = [body.dataset.content === String(id), frame];
  body.dataset.content = String(id);
  body.replaceChildren(
    Object.assign(frame.document.createElement('style'), { textContent: FITTED + (pickable ? PICKABLE : '') + css }),
    content ?? '',
  );

  lighten(frame);
  for (const element of body.querySelectorAll<HTMLElement>('[data-tisp]')) {
    if (element.dataset.tisp !== 'taken') unfold(element, frame);
    const look = Object.entries(MARKS[element.dataset.tisp ?? ''] ?? {});
    for (const [name, value] of look) element.style.setProperty(name, value, 'important');
    if (element.localName === 'span') element.style.setProperty('outline-offset', '0', 'important');
  }
  frame.scrollTo({ top: samePage ? scrollY : 0, left: samePage ? scrollX : 0, behavior: 'instant' });
  revealMarks(frame);
}

export function revealMarks(frame: Window): void {
  const first = (role: string): HTMLElement | null => frame.document.querySelector(`[data-tisp=${role}]`);
  const target = first('value') ?? first('place') ?? first('table');
  target?.closest('table')?.setAttribute('data-tisp-fit', '');
  if (target) scrollTo(target, first('label'), frame);
}

function textAt(frame: Window, node: Node | undefined, offset: number): Click | undefined {
  const holder =
    node?.nodeType === Node.TEXT_NODE ? node.parentElement?.closest<HTMLElement>('[data-tisp-at]') : undefined;
  if (!node || !holder) return undefined;
  return {
    content: Number(frame.document.body.dataset.content),
    element: Number(holder.dataset.tispAt),
    text: node.textContent ?? '',
    offset,
  };
}

/** A selection may start at the very end of the text before it. */
function selectedText(frame: Window, selection: Selection): Click | undefined {
  const range = selection.getRangeAt(0);
  const walker = frame.document.createTreeWalker(frame.document.body, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer;
  for (let node: Node | null = range.startContainer; node && range.intersectsNode(node); node = walker.nextNode()) {
    const offset = node === range.startContainer ? range.startOffset : 0;
    const start = node.textContent?.slice(offset).trim() ? textAt(frame, node, offset) : undefined;
    if (start) return { ...start, selected: selection.toString().trim() };
  }
  return undefined;
}

/** The text under a click, or the selection that the click ends. */
export function clickedText(frame: Window, { clientX, clientY, target }: MouseEvent): Click | undefined {
  const selection = frame.getSelection();
  if (selection?.isCollapsed === false) return selectedText(frame, selection);
  const caret = frame.document.caretPositionFromPoint(clientX, clientY);
  const click = textAt(frame, caret?.offsetNode, caret?.offset ?? 0);
  return String(click?.element) === (target as Element).closest<HTMLElement>('[data-tisp-at]')?.dataset.tispAt
    ? click
    : undefined;
}
