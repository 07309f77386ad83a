/** What a person would take a form's controls to be called. */

import { labelText } from '../html/fold-text.ts';
import { wordsOf } from '../html/fold-text.ts';

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;

const LABEL_LENGTH = 60;
const STEPS_BACK = 12;
const NO_WORDS = 'select, textarea, button, script, style, datalist';
export const CONTROLS = 'input, select, textarea, button';

const tidy = (text: string | null | undefined): string =>
  labelText((text ?? '').replace(/\s+/g, ' ').replace(/^[\s*|]+|[\s*|]+$/g, ''));

/** Without the text of the controls in it. */
export function wordsIn(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return node.nodeValue ?? '';
  return node.nodeType !== node.ELEMENT_NODE || (node as Element).matches(NO_WORDS)
    ? ''
    : Array.from(node.childNodes, wordsIn).join(' ');
}

/** The nearest words on one side of it, with no other control between. */
function wordsBeside(control: Control, side: 'previousSibling' | 'nextSibling'): string {
  let node: Node | null = control;
  for (let steps = 0; node && node !== control.form && steps < STEPS_BACK; steps++) {
    const sibling: Node | null = node[side];
    node = sibling ?? node.parentNode;
    if (!sibling) continue;
    const element = sibling.nodeType === sibling.ELEMENT_NODE ? (sibling as Element) : undefined;
    if (element?.matches('[type=hidden]')) continue;
    if (element && (element.matches(CONTROLS) || element.querySelector(CONTROLS))) return '';
    const words = tidy(wordsIn(sibling));
    if (words) return words;
  }
  return '';
}

const firstFit = (...texts: (string | null | undefined)[]): string | undefined =>
  texts.map(tidy).find((text) => /[\p{L}\d]/u.test(text) && text.length <= LABEL_LENGTH);

function markedLabel(control: Control): string | undefined {
  const named = control.ownerDocument.getElementById(control.getAttribute('aria-labelledby') ?? '');
  return firstFit(
    ...[...(control.labels ?? []), ...(named ? [named] : [])].map(wordsIn),
    control.getAttribute('aria-label'),
  );
}

const fromName = ({ name }: Control): string => wordsOf(name).replace(/^./, (first) => first.toUpperCase()) || name;

export function labelOf(control: Control): string {
  const said = [wordsBeside(control, 'previousSibling'), control.title, control.getAttribute('placeholder')];
  const searches = control.type === 'search' || /^(q|s|kw?)$/i.test(control.name);
  return markedLabel(control) ?? firstFit(...said) ?? (searches ? 'Search' : fromName(control));
}

/** A check box or a radio button has its words after it. */
export function optionLabel(control: Control): string {
  return markedLabel(control) ?? firstFit(wordsBeside(control, 'nextSibling')) ?? control.value;
}

export function groupLabel(first: Control): string {
  const group = first.closest('fieldset');
  const names = new Set(Array.from(group?.querySelectorAll<Control>(CONTROLS) ?? [], ({ name }) => name));
  const legend = names.size === 1 ? group?.querySelector('legend')?.textContent : '';
  return firstFit(legend, wordsBeside(first, 'previousSibling')) ?? fromName(first);
}

export const hintsOf = (control: Control, label: string): string =>
  [label, control.name, control.id, control.getAttribute('placeholder') ?? ''].map(wordsOf).join(' ');

export function buttonText(button: Control): string {
  const said = [
    button.value,
    button.textContent,
    button.title,
    ...['alt', 'aria-label'].map((name) => button.getAttribute(name)),
  ];
  return said.filter(Boolean).join(' ').trim();
}
