/** A whole crawl of a site on loopback, and small sites to crawl. */

import { onTestFinished } from 'vitest';
import { boatyard } from '../../bench/surfacing/designs.js';
import { startSite } from '../../bench/surfacing/form-site.js';
import { engine, exported, fresh, table } from '../harness.ts';

export async function crawl(design, { intercept, ...input } = {}) {
  const site = await startSite(design, intercept);
  onTestFinished(site.close);
  const project = fresh('site.tisp');
  const report = await engine.run('surface', { url: site.url, project, delay: 0, ...input });
  const datasets = await exported(project);
  const rows = Object.values(datasets).find(([row]) => 'Code' in row) ?? [];
  const roles = Object.fromEntries(report.inputs.map(({ label, role }) => [label, role]));
  const coverage = new Set(rows.map((row) => row.Code)).size / site.records.length;
  return { site, project, report, datasets, rows, roles, coverage };
}

export const plainList = (records) =>
  table('#Code | #Name | #Price', ...records.map(({ code, name, price }) => `${code} | ${name} | ${price}`));
/** Boats, behind other inputs. Each condition is `[sql, value]`. */
export const boats = (inputs, where, more = {}) => ({
  ...boatyard(400),
  inputs,
  where,
  cap: 20,
  list: plainList,
  ...more,
});
export const optionsOf = (key) => [...new Set(boatyard(400).records.map((record) => record[key]))].sort();
