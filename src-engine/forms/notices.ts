/** What a page of results says about them. */

const NOTICE_LENGTH = 200;
const HITS = '(?:results?|match(?:es)?|records?|items?|hits?|products?|entries|rows|listings?|documents?)';
const NONE = new RegExp(
  `(^|[.!,:] )(no|0|zero) (\\w+ )?${HITS}(?! (in|per|selected|to compare))\\b|\\b(no \\w+|nothing) (was |were )?(found|matche[sd])|(did|does) ?n.t match any|did not match any|(could ?n.t|could not) find|(found|returned|has) no ${HITS}|keine (treffer|ergebnisse)|aucun résultat|(sin|no hay) resultados|no se (han )?encontr|nessun risultato|nenhum resultado|geen resultaten|ничего не найдено`,
  'i',
);
const BUSY =
  /try again (later|shortly|in a)|too many requests|temporarily unavailable|(server|site|database|system) is (too |very )?busy|service unavailable|down for maintenance|später (noch einmal|erneut)|réessaye[rz] plus tard/i;
const COUNT = String.raw`(\d{1,3}(?:[,.\s]\d{3})+|\d+)`;
const TOTALS = [
  String.raw`\d ?(?:-|–|to) ?\d+ (?:out )?(?:of|von|sur|de) (?:exactly )?${COUNT}`,
  String.raw`^(?:we )?(?:found )?${COUNT} (?:\w+ found|(?:matching )?(?:${HITS}|treffer|résultats|resultados))(?: (?:found|for|where|match)\b.*|[.:]?)$`,
].map((source) => new RegExp(source, 'i'));

export interface Notices {
  /** The texts that say that nothing was found. */
  none: string[];
  /** It asks for patience, though it came as an ordinary page. */
  busy: boolean;
  /** How many records it says that the search has. */
  total: number | undefined;
}

/** `texts` are those outside its records. */
export function noticesIn(texts: readonly string[]): Notices {
  const short = texts.filter(({ length }) => length <= NOTICE_LENGTH);
  const [total] = TOTALS.flatMap((pattern) => short.flatMap((text) => pattern.exec(text)?.[1] ?? []));
  return {
    none: short.filter((text) => NONE.test(text)),
    busy: short.some((text) => BUSY.test(text)),
    total: total === undefined ? undefined : Number(total.replace(/\D/g, '')),
  };
}
