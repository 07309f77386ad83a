/** What a crawl would do, from the form's page alone. */

import { maxBy, unique } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { isMenu, type Form, type FormKind } from '../forms/form.ts';
import type { Pool } from '../pool/pool.ts';
import { USER_AGENT, Halt, type Received, type Visitor } from './visitor.ts';
import { soundsPresentational } from './menu-words.ts';

export interface Plan {
  url: string;
  /** The number of the form that would be submitted, if any may be. */
  form: number | null;
  forms: {
    number: number;
    kind: FormKind;
    action: string;
    /** Why it is passed over. */
    reason: string | null;
    /** `options` is null for a box. */
    inputs: { label: string; options: number | null; presentation: boolean }[];
    /** Of its menus alone. */
    combinations: number;
  }[];
  delay: number;
  userAgent: string;
}

export async function fetchFormPage(visitor: Visitor, url: string): Promise<Received> {
  const answer = await visitor.get(url).catch((error: unknown) => {
    throw error instanceof Halt ? new TispError('site-unavailable', error.message) : error;
  });
  if ('reason' in answer) throw new TispError('site-unavailable', `${url} could not be read: ${answer.reason}.`);
  return answer;
}

export async function formsOn(page: Received, pool: Pool): Promise<Form[]> {
  const forms = await pool.run('forms', page);
  if ('failure' in forms) throw new TispError('over-limit', `${page.url}: ${forms.failure}.`);
  // Labels become the names of columns.
  for (const { inputs } of forms) {
    const twice = inputs.filter((one) => inputs.some((other) => other !== one && other.label === one.label));
    const named = unique(twice.map(({ name }) => name)).length === twice.length;
    twice.forEach((input, at) => (input.label = `${input.label} (${named ? input.name : at + 1})`));
  }
  return forms;
}

/** A site's own search box is in the header of every page. The form that a page is about is elsewhere, and has more inputs. */
export async function planFor(url: string, forms: readonly Form[], visitor: Visitor, wanted?: number): Promise<Plan> {
  const reasons = new Map<Form, string | null>();
  for (const form of forms)
    reasons.set(form, form.refusal ?? (await visitor.objection(`${form.action.replace(/[?#].*/s, '')}?`)) ?? null);
  const allowed = forms.filter((form) => reasons.get(form) === null && form.number === (wanted ?? form.number));
  const filters = ({ inputs }: Form): number =>
    inputs.filter((input) => !isMenu(input) || !soundsPresentational(input)).length;
  const chosen = maxBy(
    allowed,
    (form) => filters(form) + form.likelihood + (form.kind === 'search' ? 1 : 0) - (form.aside ? 1.5 : 0),
  );
  return {
    url,
    form: chosen?.number ?? null,
    forms: forms.map((form) => ({
      number: form.number,
      kind: form.kind,
      action: form.action,
      reason: reasons.get(form) ?? null,
      inputs: form.inputs.map((input) => ({
        label: input.label,
        options: isMenu(input) ? input.options.length : null,
        presentation: isMenu(input) && soundsPresentational(input),
      })),
      combinations: form.inputs
        .filter(isMenu)
        .reduce((ways, { options, open }) => ways * (options.length + Number(open)), 1),
    })),
    delay: visitor.delay,
    userAgent: USER_AGENT,
  };
}

export function noUsableForm({ url, forms }: Plan, wanted: number | undefined): TispError {
  const named = forms.filter(({ number }) => number === (wanted ?? number));
  const reasons = named.map(
    ({ number, kind, reason }) =>
      `\n  Form ${number}${kind === 'other' ? '' : ` (${kind})`} was passed over: ${reason}.`,
  );
  const none = forms.length > 0 ? `has no form ${wanted}.` : 'has no form. One that only scripts draw cannot be read.';
  return new TispError(
    'no-form',
    `${url} ${named.length > 0 ? `has no form that TISP will submit.${reasons.join('')}` : none}`,
  );
}
