/** Why a column is hidden until a person shows it. */

export const HIDDEN_BECAUSE = {
  navigation: "it is in the site's navigation",
  footer: 'it is in the footer',
  advert: 'it is in an advert',
  suggestions: 'it suggests other pages',
  dialog: 'it is in a pop-up',
  notes: 'it is in the footnotes',
  unseen: 'the page does not show it',
  wording: "it is the site's own wording, with a name or a number filled in",
  copy: 'it repeats another column',
  whole: 'its parts have columns of their own',
  repeat: 'an earlier value on the page has the same label',
  rare: 'it has no label, and few pages have it',
  links: 'it is a list of links',
  remote: "it stands apart from the page's main facts",
  technical: "it is in the page's scripts or tags, and serves programs and not readers",
  constant: "it is in the page's scripts or tags, and is the same on all pages",
  surplus: "it is in the page's scripts or tags, apart from the main facts there",
  commented: 'it is in a table inside a comment, which browsers do not show',
};

export type Aside = keyof typeof HIDDEN_BECAUSE;
export const ASIDES = Object.keys(HIDDEN_BECAUSE) as [Aside, ...Aside[]];
