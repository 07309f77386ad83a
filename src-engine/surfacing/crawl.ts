/** One crawl of one form, from the survey to the pages that are kept. */

import { unique } from '../base/collections.ts';
import type { Form } from '../forms/form.ts';
import type { Listing } from '../project/repeats.ts';
import type { CrawlSettings } from './crawl-file.ts';
import { isSafe, without } from './detail-links.ts';
import { Harvester, type KeptPage } from './harvester.ts';
import { seedWords } from './keywords.ts';
import { rangesOf, withWidestEnds, type Range } from './ranges.ts';
import type { ResultReader } from './result-reader.ts';
import type { Site, Visited } from './site.ts';
import { Supplies } from './supplies.ts';
import { survey } from './survey.ts';
import { TemplateSearch, type Role } from './template-search.ts';
import { boxTypes, type BoxType } from './box-types.ts';
import { Halt } from './visitor.ts';

export interface CrawlReport {
  records: number;
  /** Different ways of filling in the form, and the pages of results that they gave. */
  submissions: number;
  resultPages: number;
  /** The most records that the site shows for one search, if it seems to have such a limit. Some may then be missing. */
  cap: number | null;
  /** The most records that the site has said one search has. */
  stated: number | null;
  inputs: { label: string; role: Role | null }[];
  templates: { inputs: string[]; informative: boolean; submissions: number; records: number }[];
}

const [SEED_PAGES, SITE_SEEDS] = [3, 60];
/** For a site whose own pages say nothing of its records. */
const COMMON_SEEDS = 'the new and of a e 1 de la der s in o'.split(' ');

export class Crawl {
  private harvester: Harvester | undefined;
  private search: TemplateSearch | undefined;
  private reader: ResultReader | undefined;
  private readonly form: Form;
  private readonly types: BoxType[];
  private readonly ranges: Range[];

  constructor(
    private readonly site: Site,
    form: Form,
    private readonly settings: CrawlSettings,
  ) {
    this.types = boxTypes(settings.year);
    this.ranges = rangesOf(form, this.types);
    this.form = withWidestEnds(form, this.ranges);
  }

  get kept(): readonly KeptPage[] {
    return this.harvester?.kept ?? [];
  }

  get records(): number {
    return this.harvester?.records.size ?? 0;
  }

  get listing(): Listing {
    const { numbered = false, detail, relative = new Set<string>() } = this.reader ?? {};
    return { numbered, relative, bare: (link) => (URL.canParse(link) ? without(link, detail?.idle ?? []) : link) };
  }

  /** Where a result page has its records. */
  get listPath(): string {
    return this.reader?.path ?? '';
  }

  /** It gives what stopped it, if it did not come to its end. */
  async run(): Promise<Halt | undefined> {
    try {
      await this.harvest();
      return undefined;
    } catch (error) {
      if (error instanceof Halt) return error;
      throw error;
    }
  }

  private async harvest(): Promise<void> {
    const { site, form, settings, types, ranges } = this;
    const start = await site.visit(settings.url, {});
    if (!start) return;
    const stock = { types, known: settings.known, seeds: await this.seeds(start) };
    const { reader, bindings } = await survey(site, form, start, stock, ranges);
    this.reader = reader;
    this.harvester = new Harvester(site, form, reader);
    this.search = new TemplateSearch(form, this.harvester, new Supplies(this.harvester, stock), ranges);
    await this.search.run(bindings);
    await this.harvester.mend();
  }

  /** The words of the form's page. Where a box is all that there is to go on, also those of a few pages that it links to. */
  private async seeds({ texts, links }: Visited): Promise<string[]> {
    const { site, form, settings } = this;
    const alone = form.inputs.every(({ type, open }) => type !== 'menu' || !open);
    const near = unique(
      links.flatMap((link) => (isSafe(link, new URL(form.action).origin) && link.url !== settings.url ? link.url : [])),
    );
    const boxed = alone && form.inputs.some(({ type }) => type !== 'menu');
    const pages = [texts];
    for (const url of boxed ? near.slice(0, SEED_PAGES) : [])
      pages.push((await site.visit(url, { path: '', optional: true }))?.texts ?? []);
    const words = seedWords(unique(pages.flat()));
    return unique([...words.slice(0, SITE_SEEDS / 2), ...COMMON_SEEDS, ...words.slice(0, 2 * SITE_SEEDS)]);
  }

  /** The label and the value of each input that led to a page. Later submissions add the menus that they agree on. */
  formValues({ found: [first, ...later] }: KeptPage): [string, string][] {
    if (!first) return [];
    return this.form.inputs.flatMap(({ label, type, open, rest }, index): [string, string][] => {
      const role = this.search?.roleOf(index);
      const others = unique(later.flatMap((binding) => binding.get(index)?.shown ?? []));
      const agreed = type === 'menu' && others.length === 1 ? others[0] : undefined;
      const value = first.get(index)?.shown ?? (open ? agreed : rest.shown);
      return value && role !== 'presentation' && role !== 'no effect' ? [[label, value]] : [];
    });
  }

  report(): CrawlReport {
    const { form, harvester, search } = this;
    const labelOf = (index: number): string => form.inputs[index]?.label ?? '';
    return {
      records: this.records,
      submissions: this.site.submissions,
      resultPages: harvester?.resultPages ?? 0,
      cap: harvester?.cap ?? null,
      stated: harvester?.stated ?? null,
      inputs: form.inputs.map(({ label }, index) => ({ label, role: search?.roleOf(index) ?? null })),
      templates: (search?.templates ?? []).map(({ inputs, informative, outcomes, fresh }) => ({
        inputs: inputs.map(labelOf),
        informative,
        submissions: outcomes.length,
        records: fresh,
      })),
    };
  }
}
