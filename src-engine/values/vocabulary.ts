/** How years, months and money are written, as parts of regular expressions. All tests of a value's form are made of these. */

/** A number from 1800 to 2099. An earlier one is seldom a year, unless more than its form says so. */
export const YEAR = String.raw`(?:1[89]|20)\d\d`;
export const ANY_YEAR = String.raw`(?:1[5-9]|20)\d\d`;
/** What makes a season of a year, as in `2030-31`. */
export const SEASON = String.raw`(?:[-–/]\d{2,4})?`;

/** In English. `dates.ts` knows those of other languages. */
export const SHORT_MONTHS = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
export const MONTH = String.raw`(?:${SHORT_MONTHS})[a-z]*\.?`;
export const SHORT_WEEKDAYS = 'mon|tue|wed|thu|fri|sat|sun';
export const ISO_DATE = String.raw`\d{4}-\d\d-\d\d`;

export const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|kr\.?|zł|Kč|Rs\.?`;
/** Money that is written as a unit is, in a word after its number. */
export const MONEY_WORD = String.raw`руб\.?|грн\.?|円|元|원|บาท`;
