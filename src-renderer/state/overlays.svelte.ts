/** What stands over the views for a moment: a message, a question, a menu. */

import type { Component } from 'svelte';
import type { Choosable, Sources } from '../platform/platform.ts';
import type { Start } from '../teach/lesson.svelte.ts';

export interface MenuItem {
  label: string;
  icon?: Component;
  hint?: string;
  checked?: boolean;
  disabled?: boolean;
  run: () => unknown;
}

export interface Choice {
  label: string;
  hint?: string;
  run: () => unknown;
}

export interface Suggestion {
  name: string;
  reason: string;
}

export type Dialog =
  | { kind: 'message'; title: string; lines: string[]; action?: Choice | undefined; other?: Choice }
  /** `submit` fails with the reason why a name will not do. */
  | {
      kind: 'name';
      title: string;
      value: string;
      note?: string;
      /** What its button says. With one, the name that it opens with can be taken as it is. */
      action?: string;
      suggest?: () => Promise<Suggestion[]>;
      submit: (name: string) => Promise<unknown>;
    }
  | { kind: 'choice'; title: string; note: string; choices: Choice[] }
  | { kind: 'paths'; what: Choosable; settle: (sources: Sources) => void }
  /** `back` is shown again when it closes. */
  | { kind: 'teach'; start: Start; back?: Dialog }
  | { kind: 'gather' }
  | {
      kind: 'surface';
      project?: string | undefined;
      resuming?: { url: string; form: number; delay?: number | undefined };
    }
  | { kind: 'tables'; sources: Sources }
  | { kind: 'rescan' }
  | { kind: 'shortcuts' };

const TOAST_MILLISECONDS = 7000;

export class Overlays {
  dialog = $state.raw<Dialog>();
  /** Groups of items, at a point of the window. */
  menu = $state.raw<{ label: string; x: number; y: number; groups: MenuItem[][] }>();
  toast = $state.raw<{ text: string; action?: Choice | undefined }>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Under an element, or at the pointer. */
  showMenu(at: Element | MouseEvent, label: string, groups: MenuItem[][]): void {
    const { left: x, bottom: y } =
      at instanceof Element ? at.getBoundingClientRect() : { left: at.clientX, bottom: at.clientY };
    this.menu = { label, x, y, groups: groups.filter(({ length }) => length > 0) };
  }

  say(text: string, action?: Choice): void {
    clearTimeout(this.timer);
    this.toast = { text, action };
    this.timer = setTimeout(() => (this.toast = undefined), TOAST_MILLISECONDS);
  }
}
