/** A form's kind, and whether it may be submitted. The kind is a guess, so no refusal hangs on the classifier. */

import { wordsOf } from '../html/fold-text.ts';
import { probability, WEIGHTS, type Features } from '../webtables/classifier.ts';
import { WORDS, type Places } from './form-features.ts';
import type { FormKind, Submittable } from './form.ts';
import { labelOf, type Control } from './labels.ts';
import { isButton, isSelect, isTicked } from './read-inputs.ts';

const PERSONAL_AUTOFILL = /\b(name|email|tel|bday|sex|cc|username|street-address|address-line\d|one-time-code)\b/;
const PERSONAL_WORDS = new RegExp(
  [
    String.raw`^(enter )?(your )?(e ?mail|mail|(tele)?phone|tel|mobile)( (address|number|no))?$`,
    String.raw`^(enter )?your (full )?(name|address)|\b(first|last|given|family|full|user|sur) ?name\b|^[fl] ?name$`,
    String.raw`\b(street|home|billing|shipping|delivery|e ?mail) address|\b(date of birth|birth ?(date|day)|dob)\b`,
    String.raw`\b(ssn|social security|passport|iban|cvv|cvc|pass ?(word|code)|pwd|(card|account|phone) (number|no))\b`,
  ].join('|'),
);

function isPersonal(control: Control): boolean {
  if (control.type === 'hidden' || isButton(control) || isSelect(control) || isTicked(control)) return false;
  const marked = control.type === 'email' || control.type === 'tel';
  return (
    marked ||
    PERSONAL_AUTOFILL.test(control.getAttribute('autocomplete') ?? '') ||
    [control.name, labelOf(control)].some((text) => PERSONAL_WORDS.test(wordsOf(text)))
  );
}

export const searchLikelihood = (features: Features, classifier = WEIGHTS.searchForm): number =>
  features['password inputs'] ? 0 : probability(classifier, features);

export function kindOf(features: Features, likelihood: number): FormKind {
  const has = (name: string): number => features[name] ?? 0;
  if (likelihood >= 0.5) return 'search';
  if (has('password inputs') > 0)
    return has('password inputs') > 1 || has('joining in buttons') || has('boxes') + has('email inputs') > 2
      ? 'sign-up'
      : 'login';
  if (has('textarea inputs') > 0) return 'contact';
  if (has('buying') > 0) return 'order';
  if (has('account in buttons') > 0 && !has('joining in buttons')) return 'login';
  return has('joining') + has('mailBoxes') + has('email inputs') > 0
    ? 'sign-up'
    : has('writing') > 1
      ? 'contact'
      : 'other';
}

/** Its button or its address says that it does something. */
function acts({ buttons, action }: Places): boolean {
  const doing = [WORDS.buying, WORDS.acting, WORDS.account];
  return [buttons, action].some((text) => !WORDS.search.test(text) && doing.some((words) => words.test(text)));
}

export interface Judged extends Submittable {
  method: string;
  origin: string;
  kind: FormKind;
  controls: readonly Control[];
  places: Places;
}

export function refusalOf({ method, action, origin, kind, inputs, controls, places }: Judged): string | null {
  const personal = controls.find(isPersonal);
  if (controls.some(({ type }) => type === 'password')) return 'it asks for a password';
  if (personal) return `it asks for personal details ("${labelOf(personal)}")`;
  if (method !== 'get') return `it is sent by ${method.toUpperCase()}, which may change something on the site`;
  if (controls.some(({ type }) => type === 'file')) return 'it asks for a file';
  if (kind !== 'search' && kind !== 'other') return 'it is no search form';
  if (acts(places)) return 'its button or address suggests that it changes something on the site';
  if (!/^https?:/.test(action)) return 'only a script can send it';
  if (!URL.canParse(action) || new URL(action).origin !== origin) return `it is sent to another site, ${action}`;
  return inputs.length === 0 ? 'it has nothing to fill in' : null;
}
