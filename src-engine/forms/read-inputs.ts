/** A form's inputs and its entries, in the order of the HTML standard's "constructing the entry list". */

import { normalizeEncoding, labelToName } from '@exodus/bytes/encoding.js';
import { outputEncoding } from '../html/resolve-url.ts';
import { uniqueBy } from '../base/collections.ts';
import { typed, type Filling, type Input, type Slot, type Submittable } from './form.ts';
import { groupLabel, hintsOf, labelOf, optionLabel, type Control } from './labels.ts';

type Choices = Pick<Input, 'options' | 'rest' | 'open'>;

const NOTHING: Filling = { shown: '', values: [] };
const BUTTONS = new Set(['submit', 'image', 'button', 'reset']);
const TICKED = new Set(['checkbox', 'radio']);
/** An option that leaves the choice open. */
const ANY =
  /^\W*$|^\W*(any(where|thing|time)?|all|alle|tous|toutes|tod[oa]s|tutt[ei]|both|either|every\w*|все|no (preference|min\w*|max\w*|limit)|(please )?(select|choose|pick))(?!\p{L})/iu;
const ANY_VALUE = /^(|\*|%|-1|0|any|all|none)$/i;

export const isButton = ({ type }: Control): boolean => BUTTONS.has(type);
export const isSubmitter = ({ type }: Control): boolean => type === 'submit' || type === 'image';
export const isTicked = ({ type }: Control): boolean => TICKED.has(type);
export const isSelect = (control: Control): control is HTMLSelectElement => control.localName === 'select';

function oneOf(all: readonly Filling[], start: Filling): Choices {
  // "All Saints" may be an option like any other, unless it comes first or has no value of its own.
  const any = all.find(
    ({ shown, values: [value = ''] }, at) => value === '' || (ANY.test(shown) && (at === 0 || ANY_VALUE.test(value))),
  );
  const options = uniqueBy(all, ({ values }) => values[0]).filter((one) => one !== any && one.values[0] !== '');
  return { options, rest: any ?? start, open: any !== undefined || start.values.length === 0 };
}

/** With none or all of them chosen, a site is taken to show everything. */
function severalOf(all: readonly Filling[], chosen: readonly Filling[]): Choices {
  const rest = chosen.length === all.length && all.length > 1 ? chosen.flatMap(({ values }) => values) : [];
  return { options: all.filter(({ values }) => values[0] !== ''), rest: { shown: '', values: rest }, open: true };
}

function menuChoices(select: HTMLSelectElement): Choices {
  const usable = [...select.options].filter((option) => !option.matches(':disabled, optgroup:disabled *'));
  const all = usable.map(({ label, value }): Filling => ({ shown: label, values: [value] }));
  const chosen = all.filter((_, at) => usable[at]?.selected);
  return select.multiple ? severalOf(all, chosen) : oneOf(all, chosen[0] ?? NOTHING);
}

function tickedChoices(group: readonly HTMLInputElement[]): Choices {
  const lone = group.length === 1;
  const all = group.map((box): Filling => ({ shown: lone ? 'yes' : optionLabel(box), values: [box.value] }));
  const chosen = all.filter((_, at) => group[at]?.checked);
  return group[0]?.type === 'radio' ? oneOf(all, chosen[0] ?? NOTHING) : severalOf(all, chosen);
}

/** In the letters of several languages: `tt.mm.jjjj`, `jj/mm/aaaa`. */
function dateFormatIn(text: string): string | undefined {
  const plain = text
    .toLowerCase()
    .replace(/\b(jjjj|aaaa)\b/, 'yyyy')
    .replace(/\b(tt|jj|gg)\b/, 'dd');
  return /\b(dd\Wmm\Wyyyy|mm\Wdd\Wyyyy|yyyy\Wmm\Wdd)\b/.exec(plain)?.[0];
}

function inputOf(control: Control, group: readonly Control[]): Input {
  const ticked = isTicked(control);
  const label = !ticked ? labelOf(control) : group.length > 1 ? groupLabel(control) : optionLabel(control);
  const named = { name: control.name, label, hints: hintsOf(control, label) };
  if (isSelect(control)) return { ...named, type: 'menu', ...menuChoices(control) };
  if (ticked) return { ...named, type: 'menu', ...tickedChoices(group as HTMLInputElement[]) };
  const options = Array.from((control as HTMLInputElement).list?.options ?? [], ({ value }) => typed(value));
  // Words in a box are a prompt or an earlier search. A number or a date is a bound that the site counts on.
  const rest = { shown: '', values: [/\p{L}/u.test(control.value) ? '' : control.value] };
  const dateFormat = dateFormatIn(`${control.getAttribute('placeholder') ?? ''} ${label} ${control.title}`);
  const type = dateFormat ? 'date' : control.type;
  return {
    ...named,
    type,
    options,
    rest,
    open: true,
    required: control.hasAttribute('required'),
    dateFormat: control.type === 'date' ? undefined : dateFormat,
  };
}

function encodingOf(form: HTMLFormElement): string {
  const labels = [...(form.getAttribute('accept-charset') ?? '').split(/[\s,]+/), form.ownerDocument.characterSet];
  return outputEncoding(labels.find(normalizeEncoding) ?? 'utf-8');
}

function buttonEntries({ type, name, value }: Control): Slot[] {
  if (type === 'image') return ['x', 'y'].map((axis) => ({ name: name ? `${name}.${axis}` : axis, value: '0' }));
  return name ? [{ name, value }] : [];
}

export function actionOf(form: HTMLFormElement, submitter: Control | undefined): string {
  const { URL: address, baseURI } = form.ownerDocument;
  const written = (submitter?.getAttribute('formaction') ?? form.getAttribute('action'))?.trim();
  return !written ? address : URL.canParse(written, baseURI) ? new URL(written, baseURI).href : written;
}

/** With `asItStands`, no control is an input, and each is sent as the page has it. */
export function readInputs(
  form: HTMLFormElement,
  controls: readonly Control[],
  submitter: Control | undefined,
  asItStands = false,
): Submittable {
  const [inputs, slots, encoding] = [[] as Input[], [] as Slot[], encodingOf(form)];
  const groups = new Map<string, number>();
  const enabled = controls.filter((control) => !control.matches(':disabled') && !control.closest('datalist'));
  for (const control of enabled) {
    const { name, type, value } = control;
    if (isButton(control)) slots.push(...(control === submitter ? buttonEntries(control) : []));
    else if (name === '') continue;
    else if (type === 'hidden' && name.toLowerCase() === '_charset_')
      slots.push({ name, value: labelToName(encoding) ?? '' });
    else if (asItStands && isSelect(control))
      slots.push(...Array.from(control.selectedOptions, (option) => ({ name, value: option.value })));
    else if (isTicked(control) && asItStands)
      slots.push(...((control as HTMLInputElement).checked ? [{ name, value }] : []));
    else if (isTicked(control)) {
      const group = groups.has(name) ? [] : enabled.filter((other) => other.name === name && isTicked(other));
      if (group.length > 0) groups.set(name, inputs.push(inputOf(control, group)) - 1);
      slots.push({ input: groups.get(name) ?? 0, only: value });
    } else if (asItStands || type === 'hidden' || control.matches('[readonly], [hidden]')) slots.push({ name, value });
    else slots.push({ input: inputs.push(inputOf(control, [control])) - 1 });
  }
  return { action: actionOf(form, submitter), encoding, inputs, slots };
}
