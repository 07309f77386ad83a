/** A form as plain data, and the address that a browser would ask for on submitting it. */

import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

/** One way of filling in an input. `values` are sent under the input's name, and `shown` is what a person would see. */
export interface Filling {
  shown: string;
  values: string[];
}

/** A menu, a group of radio buttons or check boxes, or a box to type in. */
export interface Input {
  name: string;
  label: string;
  /** `menu`, or the type of a box. */
  type: string;
  /** Its name, label, id and placeholder as plain words. */
  hints: string;
  /** The options of a menu, or what the page suggests for a box. */
  options: Filling[];
  /** How it is sent while other inputs are varied. */
  rest: Filling;
  /** At rest it does not narrow the search. A menu with no "any" always does. */
  open: boolean;
  required?: boolean;
  /** How a box says that it wants a date, with `dd`, `mm` and `yyyy`. A date that is given as ISO is sent so. */
  dateFormat?: string | undefined;
}

/** An entry that is always sent, or the place of an input. That of a check box or radio button is for one value `only`. */
export type Slot = { name: string; value: string } | { input: number; only?: string };

export interface Submittable {
  action: string;
  encoding: string;
  inputs: Input[];
  slots: Slot[];
}

export type FormKind = 'search' | 'login' | 'sign-up' | 'contact' | 'order' | 'other';

export interface Form extends Submittable {
  /** Its place on the page, from 1. */
  number: number;
  kind: FormKind;
  /** The probability that it is a search form. */
  likelihood: number;
  /** It stands in the page's header, navigation or the like. */
  aside: boolean;
  /** Why it must not be submitted, as a clause. */
  refusal: string | null;
}

/** The inputs that are not at rest, by their index. */
export type Binding = ReadonlyMap<number, Filling>;

export const typed = (text: string): Filling => ({ shown: text, values: [text] });
export const isMenu = ({ type }: Input): boolean => type === 'menu';

/** The URL standard's application/x-www-form-urlencoded percent-encode set. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

function spelled(value: string, dateFormat: string | undefined): string {
  const [, year, month = '', day = ''] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(value) ?? [];
  return year && dateFormat ? dateFormat.replace('yyyy', year).replace('mm', month).replace('dd', day) : value;
}

export function submissionUrl({ action, encoding, inputs, slots }: Submittable, binding: Binding = new Map()): string {
  const encode = (text: string): string =>
    percentEncodeAfterEncoding(encoding, text.replace(/\r\n?|\n/g, '\r\n'), ESCAPED, true);
  const entries = slots.flatMap((slot) => {
    if ('name' in slot) return slot;
    const { name, rest, dateFormat } = inputs[slot.input] as Input;
    const { values } = binding.get(slot.input) ?? rest;
    return values.flatMap((value) =>
      value === (slot.only ?? value) ? { name, value: spelled(value, dateFormat) } : [],
    );
  });
  return `${action.replace(/[?#].*/s, '')}?${entries.map(({ name, value }) => `${encode(name)}=${encode(value)}`).join('&')}`;
}
