/** What people, and the subtotals and pivot tables of Excel and LibreOffice, call a total in their languages. */

import { hasTotalWord, isBareTotal } from '../grid/cell-looks.ts';

const anyOf = (words: string): string => `(?:${words.trim().split(/,\s*/).join('|')})`;

/** Besides those that the pages' reader knows. */
const TOTALS = anyOf(`
  (?:gesamt|teil|end|zwischen)(?:ergebnis|summe|betrag), sous-total, somme, suma, somma, soma, (?:eind|sub)totaal,
  hovedtotal, i alt, (?:total|del|slut|loppu|väli|koko|kop)summ?a?, ogółem, łącznie, (?:mezi|medzi)?s(?:ou|ú)čet, celkom,
  spolu, (?:vég|rész)?összeg, összesen, toplam[ı]?, ukupno, (?:sve)?ukupni, zbroj, skupaj, vsota, kokku, üldkokkuvõte, iš viso,
  kopā, jumlah, tổng(?: cộng)?, итог, сумма, підсумок, разом, [ув]сього, общо, сума, укупно, άθροισμα, σύνολο,
  (?:ال)?[إا]جمالي, (?:ال)?مجموع, סה["״]כ, סכום, कुल(?: योग)?, 합계, 총합계, 총계, 소계, 요약`);
/** In scripts that set no spaces between words. */
const UNSPACED_TOTALS = anyOf('[合小総總总集][計计], 汇总, 彙總, 加總, (?:ผล)?รวม(?:ทั้งหมด)?');
/** They make a total the grand one. */
const GRAND = anyOf(`
  grand, sub, général, general, geral, generale, complessivo, końcowa, całkowita, celkový, kaikki, genel, ukupni, skupna,
  bendroji, общий, обща, загальний, γενικό, الكلي, כולל, result, résultat, resultado, risultato, resultaat, ergebnis`);
/** These are as often the names of data, and say "total" only beside the arithmetic. */
const RESULTS = anyOf(`
  ergebnis, result, résultat, resultado, risultato, resultaat, resultat, wynik, výsledek, eredmény, tulos, sonuç, результат,
  som, 結果, 结果`);
const AVERAGES = anyOf(`
  average, mean, median, (?:gesamt)?mittelwert, durchschnitt, moyenne, promedio, gemiddelde, średnia, průměr, medelvärde,
  gennemsnit, gjennomsnitt, keskiarvo, átlag, ortalama, среднее, 平均值?, 평균`);

const asWord = (pattern: string): string => String.raw`(?<![\p{L}\p{M}])${pattern}(?![\p{L}\p{M}])`;
const WITH_TOTAL = new RegExp(`${asWord(TOTALS)}|${UNSPACED_TOTALS}`, 'iu');
const WITH_RESULT = new RegExp(asWord(RESULTS), 'iu');
const OF_ALL = /^(all|overall)\b/i;
const BARE_TOTAL = new RegExp(`^(?:${TOTALS}|${UNSPACED_TOTALS}):?$`, 'iu');
const QUALIFIER = new RegExp(`^${GRAND}[- ]?| ${GRAND}(?=:?$)`, 'giu');
const AVERAGE = new RegExp(`^${AVERAGES}:?$`, 'iu');

export const saysTotal = (label: string): boolean => hasTotalWord(label) || WITH_TOTAL.test(label);
export const saysResult = (label: string): boolean => WITH_RESULT.test(label);
export const maySayTotal = (label: string): boolean => saysTotal(label) || saysResult(label) || OF_ALL.test(label);
export const saysAverage = (label: string): boolean => AVERAGE.test(label.replace(QUALIFIER, ''));

/** "Total" or "Grand total", and no more. */
export const saysOnlyTotal = (label: string): boolean =>
  [label, label.replace(QUALIFIER, '')].some((words) => isBareTotal(words) || BARE_TOTAL.test(words));
