/** The appearance of a page's elements: by its style sheets, by their attributes, and where sheets are missing, by convention. */

import { attribute, parentOf, type Element } from '../parse-html.ts';
import { NO_APPEARANCE, over, readStyleAttribute, type Appearance } from './appearance.ts';
import { cascadeOf, declaredFor, type Place } from './cascade.ts';
import { conventionalLook } from './conventions.ts';
import type { PageSheets } from './page-sheets.ts';
import { resetSteps } from './selector.ts';

/** The parts of a page that have style sheets of their own. */
export interface StyleScopes {
  /** By the frame, or by the element whose shadow root it is. */
  inner: Map<Element, PageSheets>;
  /** Elements that a shadow root shows in its slots, each with the element that it was written in. */
  slotted: Map<Element, Element>;
}

export const noScopes = (): StyleScopes => ({ inner: new Map(), slotted: new Map() });

const UNDISPLAYED: Appearance = { display: 'none' };

interface Setting {
  scope: PageSheets;
  /** None where there are no sheets. */
  place: Place | undefined;
}

const settingAtTop = (scope: PageSheets): Setting => ({
  scope,
  place: scope.sheets.length > 0 ? cascadeOf(scope.sheets).top : undefined,
});

function byBrowser(element: Element): Appearance | undefined {
  const isClosed = element.tagName === 'dialog' && attribute(element, 'open') === undefined;
  return isClosed || attribute(element, 'hidden') !== undefined ? UNDISPLAYED : undefined;
}

export class PageStyles {
  private readonly top: Setting;
  private readonly settings = new Map<Element, Setting>();

  constructor(
    readonly sheets: PageSheets,
    private readonly scopes: StyleScopes = noScopes(),
  ) {
    resetSteps();
    this.top = settingAtTop(sheets);
  }

  of(element: Element): Appearance {
    const { scope, place } = this.settingOf(element);
    const declared = place && declaredFor(element, place);
    const [classes, style] = [attribute(element, 'class'), attribute(element, 'style')];
    const assumed = classes && (scope.missing || !place) ? this.assumedOf(classes, place) : undefined;
    const inline = style ? readStyleAttribute(style) : undefined;
    const below = over(byBrowser(element), this.asHost(element));
    const normal = over(over(over(below, declared?.normal), assumed), inline?.normal);
    return over(normal, over(declared?.important, inline?.important)) ?? NO_APPEARANCE;
  }

  /** A sheet that was not saved may say how it stands beside its neighbours. */
  isUnknown(element: Element): boolean {
    const { scope, place } = this.settingOf(element);
    const classes = attribute(element, 'class');
    if (!place) return scope.missing || Boolean(classes);
    return scope.missing && !(classes && place.cascade.knownClasses(classes));
  }

  /** What a saved sheet says of a class goes before any convention. */
  private assumedOf(classes: string, place: Place | undefined): Appearance | undefined {
    const look = conventionalLook(classes);
    const known = look && place?.cascade.knownClasses(classes).split(' .');
    return known ? conventionalLook(classes.replace(/\S+/g, (name) => (known.includes(name) ? '' : name))) : look;
  }

  private asHost(element: Element): Appearance | undefined {
    if (this.scopes.inner.size === 0) return undefined;
    return this.scopes.inner
      .get(element)
      ?.sheets.reduce<Appearance | undefined>((all, { sheet }) => over(all, sheet.host), undefined);
  }

  private settingOf(element: Element): Setting {
    if (!this.top.place && this.scopes.inner.size === 0) return this.top;
    let setting = this.settings.get(element);
    if (!setting) {
      const { scope, place } = this.settingAbove(element);
      this.settings.set(element, (setting = { scope, place: place?.cascade.placeOf(element, place) }));
    }
    return setting;
  }

  private settingAbove(element: Element): Setting {
    const [parent, host] = [parentOf(element), this.scopes.slotted.get(element)];
    const inner = parent && this.scopes.inner.get(parent);
    if (host) return this.settingOf(host);
    return inner ? settingAtTop(inner) : parent ? this.settingOf(parent) : this.top;
  }
}
