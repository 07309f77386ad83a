/** The columns of the corpus's sites as training examples. `labels.json` has model-labelled regions, as CSS selectors. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM, VirtualConsole } from 'jsdom';
import { mean } from '../../dist/src-engine/base/collections.js';
import { learnTables } from '../../dist/src-engine/extract/learn/learn-tables.js';
import { loadPage } from '../../dist/src-engine/extract/load-page.js';
import { Matcher } from '../../dist/src-engine/extract/match-tables.js';
import { studySamples } from '../../dist/src-engine/extract/text/learn-text.js';
import { pathOf } from '../../dist/src-engine/html/flat-tree.js';
import { openHtml } from '../../dist/src-engine/html/open-html.js';
import { emptyModel } from '../../dist/src-engine/model/model.js';
import { gatherColumns } from '../../dist/src-engine/roles/columns.js';

const LABELS = JSON.parse(readFileSync(join(import.meta.dirname, 'labels.json'), 'utf8'));
/** The later of two regions wins on one element. */
const REGIONS = ['detail', 'furniture', 'main', 'subject'];
const [SAMPLE, LABELLED_PAGES] = [24, 6];

/** The region of each element that a selector matches, by its XPath. */
export function regionsOf(html, site) {
  const { document } = new JSDOM(html, { virtualConsole: new VirtualConsole() }).window;
  const stepOf = ({ localName, parentElement }, element) => {
    if (localName === 'html' || localName === 'body') return `/${localName}`;
    const all = [...parentElement.children];
    if (!/^[a-z][a-z0-9-]*$/.test(localName)) return `/*[${all.indexOf(element) + 1}]`;
    return `/${localName}[${all.filter((other) => other.localName === localName).indexOf(element) + 1}]`;
  };
  const xpath = (element) => (element ? xpath(element.parentElement) + stepOf(element, element) : '');
  return REGIONS.flatMap((region) =>
    (LABELS[site][region] ?? []).flatMap((selector) =>
      [...document.querySelectorAll(selector)].map((element) => [xpath(element), region]),
    ),
  );
}

function regionAt(regions, path) {
  return path === '' ? 'furniture' : (regions.get(path) ?? regionAt(regions, path.replace(/\/[^/]*$/, '')));
}

export function openSample({ folder }, count = SAMPLE) {
  const names = readdirSync(join(folder, 'pages')).sort();
  const step = Math.max(1, names.length / count);
  return names
    .filter((_, at) => Math.floor(at / step) !== Math.floor((at - 1) / step))
    .map((name) => openHtml(readFileSync(join(folder, 'pages', name))));
}

export function withTables(pages) {
  const model = emptyModel();
  const samples = pages.map((page) => ({ ...new Matcher(model).match(page), page }));
  learnTables(samples, model.thresholds, { population: pages.length, patient: false });
  return samples;
}

function examplesIn(pages, regions) {
  const [study, plain, ofTables] = studySamples(withTables(pages));
  const { sample, ofPage, ofLists } = gatherColumns(study, plain, ofTables);
  return [...ofPage, ...ofTables, ...ofLists.flatMap(({ columns }) => columns)].flatMap((column) => {
    const found = column.values.flatMap(({ page, nodes }) =>
      regions[page] ? regionAt(regions[page], pathOf(pages[page].tree, nodes[0])) : [],
    );
    if (found.length === 0) return [];
    const data = mean(found, (region) => region !== 'furniture') >= 0.5;
    const main = mean(found, (region) => region === 'main' || region === 'subject') >= 0.5;
    return { features: sample.featuresOf(column), data, main, text: column.values[0].text, label: column.label };
  });
}

/** From a sample of the site, and from a few pages of it, since users bring both. */
export function examplesOf(site, regionsFor = ({ html }) => regionsOf(html, site.name)) {
  const opened = openSample(site);
  const pages = opened.map((one) => loadPage(one));
  const regions = opened.slice(0, LABELLED_PAGES).map((one, at) => new Map(regionsFor(one, at)));
  const samples = pages.length > LABELLED_PAGES ? [pages, pages.slice(0, LABELLED_PAGES - 1)] : [pages];
  return samples.flatMap((some) => examplesIn(some, regions)).map((example) => ({ ...example, site: site.name }));
}
