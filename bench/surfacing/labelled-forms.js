/** The labelled forms of the corpus's `forms/`, read from disk as the product reads a page. Nothing is submitted. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../dist/src-engine/base/collections.js';
import { formFeatures, placesOf } from '../../dist/src-engine/forms/form-features.js';
import { kindOf, searchLikelihood } from '../../dist/src-engine/forms/judge-form.js';
import { eachForm } from '../../dist/src-engine/forms/read-forms.js';
import { count, printHeader, printRow } from '../measure.js';
import { boost } from '../webtables/boost.js';
import { foldOf, FOLDS, hostOf, readJsonLines } from '../webtables/corpus.js';

const KINDS = {
  search: 'search',
  login: 'login',
  registration: 'sign-up',
  'join mailing list': 'sign-up',
  'contact/comment': 'contact',
  'order/add to cart': 'order',
};

export async function labelledForms(corpus) {
  const examples = [];
  for (const [file, forms] of groupBy(readJsonLines(corpus, 'forms/forms.jsonl'), ({ page }) => page)) {
    const page = { bytes: readFileSync(join(corpus, 'forms', file)), url: forms[0].url, charset: 'utf-8' };
    const features = eachForm(page, (form, controls) => formFeatures(form, controls, placesOf(form, controls)));
    for (const { form_index: index, label, url } of forms)
      examples.push({ file, index, features: features[index], kind: KINDS[label] ?? 'other', group: hostOf(url) });
    // jsdom lets go of a window only between turns of the event loop.
    await new Promise(setImmediate);
  }
  return examples;
}

export function trainSearchForm(examples) {
  const usable = examples.filter(({ features }) => features);
  return boost(
    usable.map(({ features, kind }) => ({ features, label: kind === 'search', weight: 1 })),
    { rounds: 80, depth: 3 },
  );
}

/** Each form is judged by a classifier that was trained without its site. One that the parser does not find counts as missed. */
export function measureForms(examples) {
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    trainSearchForm(examples.filter(({ group }) => foldOf(group) !== fold)),
  );
  const judged = examples.map((one) => ({
    ...one,
    found: one.features && kindOf(one.features, searchLikelihood(one.features, models[foldOf(one.group)])),
  }));
  printHeader('Kind', 'Forms', 'Precision', 'Recall', 'F1');
  for (const name of new Set(Object.values(KINDS))) {
    const [wanted, found] = [judged.filter(({ kind }) => kind === name), judged.filter((one) => one.found === name)];
    const right = found.filter(({ kind }) => kind === name).length;
    const figures = [right / found.length, right / wanted.length, (2 * right) / (found.length + wanted.length)];
    printRow(name, count(wanted.length), ...figures.map((value) => value.toFixed(3)));
  }
  return judged;
}
