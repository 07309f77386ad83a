/** `2.html` comes before `10.html`, on every machine alike. */
export const naturalOrder = new Intl.Collator('en', { numeric: true });
