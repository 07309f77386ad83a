/** Values of a type within running text. */

import { ANY_YEAR, ISO_DATE, YEAR } from './vocabulary.ts';

/** Each finds all the values of its type, as a form's box would take them. */
export const IN_TEXT = {
  postcode: /(?<![\d.,$€£-])\b(\d{5}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b(?![.,]\d)/g,
  year: new RegExp(String.raw`\b${ANY_YEAR}\b`, 'g'),
  date: new RegExp(String.raw`\b(${ISO_DATE}|\d\d?[./]\d\d?[./]\d{4})\b`, 'g'),
  price: /(?<=\p{Sc} ?)\d+(,\d{3})*/gu,
};

const WITH_YEAR = new RegExp(String.raw`(?<!\d)${YEAR}(?!\d)`);

export const hasYear = (text: string): boolean => WITH_YEAR.test(text);

/** The address of a page, a file or a mailbox. */
export const hasAddress = (text: string): boolean => /https?:|www\.|@|\.\w{3,4}$/.test(text);
