/** The pool's tasks for a crawl. jsdom takes most of a second to load, so only the tasks that need it do. */

import { setImmediate } from 'node:timers/promises';
import type { Form } from '../forms/form.ts';
import { outlineOf, type Outline, type WebPage } from '../forms/outline.ts';
import { causeOf } from '../messages/errors.ts';
import { openHtml } from '../html/open-html.ts';
import type { Parent } from '../html/parse-html.ts';

export interface Fetched {
  bytes: Uint8Array;
  /** Where it came from, after any redirects. */
  url: string;
  /** What its header says. */
  charset: string | null;
}

/** It also holds the page to the limits of nesting and size, which jsdom does not have. */
function open({ bytes, url, charset }: Fetched): { page: WebPage; document: Parent } {
  const { encoding, document } = openHtml(Buffer.from(bytes), undefined, charset ?? undefined);
  return { page: { bytes, url, charset: encoding }, document };
}

/** jsdom holds on to a closed window until the event loop turns, which between a thread's tasks it need not do. */
async function formReader(): Promise<typeof import('../forms/read-forms.ts')> {
  await setImmediate();
  return import('../forms/read-forms.ts');
}

export async function forms(fetched: Fetched): Promise<Form[] | { failure: string }> {
  try {
    const { page } = open(fetched);
    return (await formReader()).readForms(page);
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

/** With `action`, a button that leads to the next page is followed if its form is sent there. */
export async function outline(
  task: Fetched & { path?: string; page?: number; action?: string },
): Promise<Outline | undefined> {
  try {
    const { page, document } = open(task);
    const found = outlineOf(document, page, task.path, task.page);
    if (found.next || !found.hasNextButton || !task.action) return found;
    return { ...found, next: (await formReader()).nextByButton(page, task.action) };
  } catch {
    // It has no records for the crawl. A page that is kept all the same is reported by the import.
    return undefined;
  }
}
