/** What stands in brackets after a value. */

const LAST_BRACKETS = /\s*(?:\(([^()]*)\)|\[([^[\]]*)\]|([*†]+))$/;
const YEAR = /(?<![\d.,])(?:1[89]|20)\d\d(?![\d]|[.,]\d)/g;
const NOTE_LENGTH = 250;

/** `(12)` alone is a value, and no qualifier. */
export function splitQualifiers(line: string): { value: string; qualifiers: string[] } {
  const qualifiers: string[] = [];
  let value = line;
  for (let found; (found = LAST_BRACKETS.exec(value)) && /\d/.test(value.slice(0, found.index));) {
    qualifiers.unshift((found[1] ?? found[2] ?? found[3] ?? '').trim());
    value = value.slice(0, found.index);
  }
  return { value, qualifiers };
}

/** The year of `2017 est.` or `31 December 2014`. A span of years has none, and nor has `2000 ft`. */
export function yearIn(qualifier: string): number | undefined {
  const years = qualifier.match(YEAR) ?? [];
  const dated = /\d{4}(?:$|[,;]| (?:est|estimated?|census|proj\w*|prelim\w*|provisional|forecast|actual|data)\b)/i;
  return years.length === 1 && dated.test(qualifier) && !/\d[-–/]\d/.test(qualifier) ? Number(years[0]) : undefined;
}

export function joinNotes(notes: readonly string[]): string {
  return notes.filter(Boolean).join('; ').slice(0, NOTE_LENGTH).toWellFormed();
}

const BOUND =
  /^(?:or|to) \W?\d|^(?:up to|at (?:least|most)|m(?:ax|in)(?:imum|\.)?|or (?:more|less|later|earlier)|\?)$/i;
const SIGN = /^(?:net )?(?:loss|deficit|decrease|decline|down|negative|minus|below (?:sea level|zero)|B\.?C\.?E?\.?)$/i;
const THOUSANDS = /^(?:in |[x×] ?1[,.]?|\p{Sc})?['’]?000['’]?s?$/u;

/** It makes the value a bound or one of two, or gives it another sign or size. */
export function changesMeaning(qualifier: string): boolean {
  return BOUND.test(qualifier) || SIGN.test(qualifier) || THOUSANDS.test(qualifier);
}
