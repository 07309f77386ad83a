/** Takes the pages of one folder through the stages on one thread, and prints the CPU seconds of each as JSON. */

import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { interpretPage } from '../../dist/src-engine/extract/interpret-page.js';
import { learnSite } from '../../dist/src-engine/extract/learn/learn-site.js';
import { flattenPage, withGrids } from '../../dist/src-engine/extract/load-page.js';
import { Matcher } from '../../dist/src-engine/extract/match-tables.js';
import { addTexts } from '../../dist/src-engine/extract/text/read-text.js';
import { openHtml } from '../../dist/src-engine/html/open-html.js';
import { showPage } from '../../dist/src-engine/html/shown-page.js';
import { applyChanges } from '../../dist/src-engine/model/changes.js';
import { emptyModel } from '../../dist/src-engine/model/model.js';
import { open, pack } from '../../dist/src-engine/pool/task-inputs.js';

/** As many as an import first learns from. */
const SAMPLE = 48;

const seconds = {};

function timed(stage, work) {
  const [before, result] = [process.cpuUsage(), work()];
  const { user, system } = process.cpuUsage(before);
  seconds[stage] = (seconds[stage] ?? 0) + (user + system) / 1e6;
  return result;
}

function packed(bytes) {
  const opened = timed('Parse', () => openHtml(bytes));
  const page = timed('Style and flatten', () => flattenPage(showPage(opened)));
  return timed('Pack and unpack', () => pack({ page, undecodable: false, cutShort: false }));
}

function loaded(source) {
  const { page } = timed('Pack and unpack', () => open(source));
  return timed('Lift grids', () => withGrids(page));
}

function learn(pages, population) {
  const round = { population, patient: population > SAMPLE };
  const { changes, setAside, thresholds } = learnSite(pages, new Matcher(emptyModel()), round, new Set());
  return applyChanges({ ...emptyModel(), thresholds, setAside }, changes);
}

const [folder] = process.argv.slice(2);
const files = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
const inOrder = files.map((bytes) => [hash('sha256', bytes), bytes]).sort(([a], [b]) => (a < b ? -1 : 1));
const sources = inOrder.map(([, bytes]) => packed(bytes));
const sample = sources.slice(0, SAMPLE).map(loaded);
const matcher = timed('Learn', () => new Matcher(learn(sample.splice(0), sources.length)));
for (const source of sources) {
  const page = loaded(source);
  const { kind, tables } = timed('Match tables', () => matcher.match(page));
  const texts = matcher.model.patterns.filter((pattern) => pattern.text && pattern.kind === kind?.id);
  timed('Read text', () => addTexts(page, tables, texts, kind?.subject ?? null));
  timed('Interpret', () => JSON.stringify([...interpretPage(page.grids, tables).records]));
}
console.log(JSON.stringify(seconds));
