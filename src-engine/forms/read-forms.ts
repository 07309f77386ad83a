/** The forms of a page, through jsdom, which runs no script and fetches nothing unless it is told to. */

import { JSDOM, VirtualConsole } from 'jsdom';
import { groupBy } from '../base/collections.ts';
import { formFeatures, placesOf, WORDS } from './form-features.ts';
import { submissionUrl, type Form } from './form.ts';
import { kindOf, refusalOf, searchLikelihood } from './judge-form.ts';
import { buttonText, CONTROLS, type Control } from './labels.ts';
import { isNextButton } from './next-page.ts';
import { isSubmitter, readInputs } from './read-inputs.ts';
import type { WebPage } from './outline.ts';

type Reader<Result> = (form: HTMLFormElement, controls: Control[], index: number) => Result;

const FRAME = 'header, nav, footer, [role=banner], [role=navigation], #header, #footer';

/** A form that is opened inside a table is closed at once, and a browser still gives it the controls that follow. */
function ownersOf(document: Document): Map<HTMLFormElement | null, Control[]> {
  let stranded: HTMLFormElement | null = null;
  const owned = [...document.querySelectorAll<Control | HTMLFormElement>(`form, ${CONTROLS}`)].flatMap((element) => {
    if (element.localName !== 'form') {
      const control = element as Control;
      return {
        control,
        owner:
          control.form ??
          (control.hasAttribute('form') ? null : stranded?.closest('table')?.contains(control) ? stranded : null),
      };
    }
    stranded = element.matches(':is(table, tbody, thead, tr) > *') ? (element as HTMLFormElement) : null;
    return [];
  });
  return new Map(
    [...groupBy(owned, ({ owner }) => owner)].map(([owner, own]) => [owner, own.map(({ control }) => control)]),
  );
}

export function eachForm<Result>({ bytes, url, charset }: WebPage, read: Reader<Result>): Result[] {
  const html = Buffer.from(bytes);
  const contentType = `text/html;charset=${charset}`;
  const { window } = new JSDOM(html, { url, contentType, virtualConsole: new VirtualConsole() });
  try {
    const owners = ownersOf(window.document);
    return [...window.document.forms].map((form, index) => read(form, owners.get(form) ?? [], index));
  } finally {
    window.close();
  }
}

const methodOf = (form: HTMLFormElement, submitter: Control | undefined): string =>
  /^(post|dialog)$/i
    .exec(submitter?.getAttribute('formmethod') ?? form.getAttribute('method') ?? '')?.[0]
    .toLowerCase() ?? 'get';

export function readForms(page: WebPage): Form[] {
  return eachForm(page, (form, controls, index): Form => {
    const buttons = controls.filter((control) => isSubmitter(control) && !control.disabled);
    const submitter = buttons.find((button) => WORDS.search.test(buttonText(button))) ?? buttons[0];
    const places = placesOf(form, controls);
    const features = formFeatures(form, controls, places);
    const likelihood = searchLikelihood(features);
    const read = { ...readInputs(form, controls, submitter), kind: kindOf(features, likelihood) };
    const pressed = { ...places, buttons: submitter ? buttonText(submitter) : '' };
    const about = { method: methodOf(form, submitter), origin: new URL(page.url).origin, controls, places: pressed };
    const aside = form.closest(FRAME) !== null;
    return { ...read, number: index + 1, likelihood, aside, refusal: refusalOf({ ...read, ...about }) };
  });
}

/** Where a "Next" button leads, if it is in a form that is sent by GET to `action`. */
export function nextByButton(page: WebPage, action: string): string | undefined {
  const [wanted] = action.split(/[?#]/);
  const targets = eachForm(page, (form, controls) => {
    const next = controls.find((one) => isSubmitter(one) && !one.disabled && isNextButton(buttonText(one)));
    return next && methodOf(form, next) === 'get' ? submissionUrl(readInputs(form, controls, next, true)) : undefined;
  });
  return targets.find((url) => url?.startsWith(`${wanted}?`));
}
