/** A fragment such as `#/boat/7`, `#!7` or `#id=7` may choose what a scripted site shows. `#top` and `#:~:text=` do not. */
const CHOOSES_CONTENT = /^#(?!:~:).*[/!?=\d]/;

export const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

/** The address of a page, without a fragment that only names a place on it. Nothing for one that is not on the web. */
export function pageAddress(url: string): string | undefined {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return undefined;
  const { href, hash } = new URL(url);
  return CHOOSES_CONTENT.test(hash) ? href : withoutFragment(href);
}

/** Where a page says it came from, and how it says so. */
export interface Address {
  url: string;
  from: 'archive' | 'saved-from' | 'canonical' | 'base';
  /** A crawl got it as a page of results. */
  listing?: true | undefined;
}

export function hostOfUrl(url: string): string {
  return new URL(url).hostname.replace(/^www\./, '');
}
