/** What the common style sheets make of their classes on a desktop screen, for pages that were saved without them. */

import { remembering } from '../../base/remember.ts';
import type { Appearance } from './appearance.ts';

export const BOLD_CLASS = /^((fw|font|font-weight|text|has-text-weight)-)?(semi)?bold(er)?$/;

const SPOKEN =
  /(^|[-_])(sr-?only|visually-?hidden|screen-?reader([-_]?(only|text))?|off-?screen|show-for-sr|element-invisible|assistive-text)$/i;
const STRUCK = /(^|[-_])(line-through|strike(-?through|d|-?out)?|struck|crossed-?out)($|[-_])/i;
const ICON_FONT = /^material-(icons|symbols)(-\w+)?$/;
const FLEX = /^(d-)?(inline-)?flex$/;

/** A class that hides from a width on, or shows again from there: `md:hidden`, `d-lg-block`. */
const FROM_WIDTH =
  /^(?:d-(?:(sm|md|lg|xl|xxl)-)?|(?:(sm|md|lg|xl|tablet|desktop):)?)(none|hidden|(?:inline-)?(?:block|flex|grid|table)|inline|table-cell|table-row|contents)$/;
const WIDTHS = ['', 'sm', 'tablet', 'md', 'lg', 'desktop', 'xl', 'xxl'];

const SMALL = '(?:mobile|phone|small|xs|sm|md|print)';
const LARGE = '(?:desktop|large|lg)';
const HIDES = new RegExp(
  `^(?:(?:is-|u-)?hid(?:e|den)(?:[-_](?:(?:on|for)[-_])?(?:${LARGE}(?:-only)?|medium|tablet-up|(?:sm|md|lg|med-and)-up))?|is-hidden-tablet|` +
    `(?:visible|show|only)[-_]?(?:(?:on|for)[-_])?${SMALL}(?:-only|-block|-inline|-inline-block)?|(?:mobile|phone|print)[-_]?only)$`,
  'i',
);
const SHOWS = new RegExp(`^(?:visible|show)-(?:(?:on|for)-)?${LARGE}`, 'i');

function isHiddenBy(names: readonly string[]): boolean {
  const steps = names.flatMap((name) => {
    const [, first, second, display] = FROM_WIDTH.exec(name) ?? [];
    const hides = display === (name.startsWith('d-') ? 'none' : 'hidden');
    return display ? { width: WIDTHS.indexOf(first ?? second ?? ''), hides } : [];
  });
  const widest = steps.sort((a, b) => a.width - b.width || Number(a.hides) - Number(b.hides)).at(-1);
  if (widest && (widest.hides || widest.width > 0)) return widest.hides;
  return names.some((name) => HIDES.test(name)) && !names.some((name) => SHOWS.test(name));
}

/** For a `class` attribute. */
export const conventionalLook = remembering((classes): Appearance | undefined => {
  const names = classes.split(/\s+/);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const look: Appearance = {
    ...(has(FLEX) && { display: has(/inline-flex$/) ? 'inline-flex' : 'flex' }),
    ...(isHiddenBy(names) && { display: 'none' }),
    ...(has(SPOKEN) && !has(/^(sm|md|lg|xl):not-sr-only$/) && { absolute: true, clipped: true }),
    ...(has(STRUCK) && { struck: true }),
    ...(has(ICON_FONT) && { iconFont: true }),
  };
  return Object.keys(look).length > 0 ? look : undefined;
});
