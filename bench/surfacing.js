/** `npm run bench:surfacing -- sites|programs|forms [CORPUS]` prints the surfacing figures of docs/figures.md. */

import { labelledForms, measureForms } from './surfacing/labelled-forms.js';
import { measureCrawls } from './surfacing/measure-crawls.js';
import { measurePrograms } from './surfacing/measure-programs.js';

const [part, corpus] = process.argv.slice(2);
if (part === 'sites') await measureCrawls();
else if (part === 'programs') await measurePrograms();
else if (part === 'forms' && corpus) measureForms(await labelledForms(corpus));
else throw new Error("Give sites, programs, or forms and the corpus's folder.");
