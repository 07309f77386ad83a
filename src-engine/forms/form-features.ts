/** What tells a search form from others on any site: its controls, and the web's usual words in and around it. */

import { wordsOf } from '../html/fold-text.ts';
import type { Features } from '../webtables/classifier.ts';
import { buttonText, wordsIn, type Control } from './labels.ts';
import { actionOf, isButton, isSelect, isSubmitter } from './read-inputs.ts';

const TEXT_READ = 2000;

/** In the commoner languages of the web. */
export const WORDS = {
  search:
    /search|srch|\bfind|look ?up|query|key ?word|filter|browse|such(e|en)|cherch|busc|busq|cerca|pesquis|zoek|szuka|hled|\bs[öø][kg]|\bhaku|keres|\bara(ma)?\b|поиск|иска[тн]|найти|пошук|搜|検索|查|검색|tìm|بحث|جستجو/i,
  account:
    /log ?(in|on|out)|sign ?(in|on|up|out)|regist|pass ?w|account|user ?name|anmeld|connexion|вход|войти|пароль|登录|登入/i,
  joining: /sign ?up|regist|\bjoin|create|inscri|регистр|注册/i,
  writing:
    /contact|comment|message|feedback|\bsend\b|enquir|inquir|kontakt|subscri|news ?letter|mailing|\bpost\b|отправ|подпис/i,
  buying:
    /cart\b|basket|\bbag\b|\bbuy|check ?out|purchase|\b(place|pre) ?order|order now|\bq(uanti)?ty|donat|pay ?pal|warenkorb|panier|корзин|купить/i,
  acting:
    /\bvot(e|ing)|\bpoll|\bdelet|\bremov|\bsave\b|\bcancel|\bconfirm|upload|\bbook now|\breserve\b|\bwish ?list|голос/i,
  setting: /\blang|locale|currenc|\bsort|order ?by|\bjump|\bstyle|theme|translat|per ?page|redirect/i,
};

/** Where the words of a form are looked for. */
export type Places = Record<'form' | 'action' | 'buttons' | 'fields' | 'text', string>;

const isBox = ({ type }: Control): boolean => ['text', 'search', 'number', 'date'].includes(type);
const marksOf = (element: Element): string =>
  ['id', 'class', 'name', 'role', 'title', 'aria-label', 'placeholder']
    .map((name) => wordsOf(element.getAttribute(name) ?? ''))
    .join(' ');

export function placesOf(form: HTMLFormElement, controls: readonly Control[]): Places {
  const fields = controls.filter((control) => control.type !== 'hidden' && !isButton(control));
  const action = actionOf(form, controls.find(isSubmitter));
  return {
    form: marksOf(form),
    action: wordsOf(action.replace(/^\w+:\/\/[^/]*/, '')),
    buttons: controls
      .filter(isButton)
      .map((button) => `${buttonText(button)} ${marksOf(button)} ${button.getAttribute('src') ?? ''}`)
      .join(' '),
    fields: fields.map((field) => `${marksOf(field)} ${isBox(field) ? field.value : ''}`).join(' '),
    text: wordsIn(form).replace(/\s+/g, ' ').slice(0, TEXT_READ),
  };
}

export function formFeatures(form: HTMLFormElement, controls: readonly Control[], places: Places): Features {
  const count = (passes: (control: Control) => boolean): number => controls.filter(passes).length;
  const menus = controls.filter(isSelect);
  const words = Object.entries(WORDS).flatMap(([topic, pattern]): [string, number][] => {
    const hits = Object.entries(places).map(([place, text]): [string, number] => [
      `${topic} in ${place}`,
      Number(pattern.test(text)),
    ]);
    return [...hits, [topic, hits.filter(([, hit]) => hit).length]];
  });
  const types = ['password', 'email', 'search', 'textarea', 'checkbox', 'radio', 'hidden'];
  return {
    post: Number(form.getAttribute('method')?.toLowerCase() === 'post'),
    boxes: count(isBox),
    menus: menus.length,
    openMenus: menus.filter(({ options }) => options[0]?.value === '' || /\b(any|all)\b/i.test(options[0]?.text ?? ''))
      .length,
    submitters: count(isSubmitter),
    ...Object.fromEntries(types.map((type) => [`${type} inputs`, count((control) => control.type === type)])),
    queryName: count((box) => isBox(box) && /^(q\w?|s|k|kw|wd|key\w*|terms?|text|words?|what|str)$/i.test(box.name)),
    mailBoxes: count((box) => isBox(box) && /mail/i.test(`${marksOf(box)} ${box.value}`)),
    searchAround: Number(form.parentElement !== null && WORDS.search.test(marksOf(form.parentElement))),
    textLength: places.text.length,
    ...Object.fromEntries(words),
  };
}
