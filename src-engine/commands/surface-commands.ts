/** The commands that use the network: from a search form to the pages behind it. */

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { crawlPathOf } from '../paths/beside-project.ts';
import { TispError } from '../messages/errors.ts';
import { isMenu, type Form } from '../forms/form.ts';
import { valuesOf } from '../library/services.ts';
import { History } from '../project/history.ts';
import { report } from '../project/progress.ts';
import { withNewProject, withProject } from '../project/project-file.ts';
import {
  discardCrawl,
  unfinishedCrawl,
  withCrawlFile,
  type CrawlFile,
  type CrawlSettings,
} from '../surfacing/crawl-file.ts';
import { crawlNotes } from '../surfacing/crawl-notes.ts';
import { Crawl, type CrawlReport } from '../surfacing/crawl.ts';
import { deliverPages, freshPages, type Delivered } from '../surfacing/deliver-pages.ts';
import { fetchFormPage, formsOn, noUsableForm, planFor } from '../surfacing/plan.ts';
import { Site } from '../surfacing/site.ts';
import { Visitor, type Halt } from '../surfacing/visitor.ts';
import { command, ownTurnsCommand, type Context, type Proposal } from './command.ts';
import { standing } from './import-commands.ts';
import { askLibrary } from './in-library.ts';
import { path } from './inputs.ts';

const KNOWN_VALUES = 2000;
/** In seconds. */
const USUAL_PACE = { delay: 1, timeout: 30 };

/** People leave out the scheme. */
const address = z
  .string()
  .trim()
  .transform((given, context) => {
    const written = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(given) ? given : `https://${given}`;
    const url = URL.canParse(written) ? new URL(written) : undefined;
    if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href.replace(/#.*/, '');
    context.addIssue('give the address of a web page, which starts with http:// or https:// and holds no password');
    return z.NEVER;
  });

const asking = z.object({
  url: address,
  form: z.int().min(1).optional(),
  delay: z.number().min(0).max(600).optional(),
  timeout: z.number().positive().max(600).optional(),
  budget: z.int().min(0).default(20_000),
});
const crawling = asking.extend({ project: path, library: path.optional(), restart: z.boolean().default(false) });

type Crawling = z.output<typeof crawling>;

/** What is not said now is as it was, where a crawl goes on. */
function paceOf({ delay, timeout }: z.output<typeof asking>, before = USUAL_PACE): typeof USUAL_PACE {
  return { delay: delay ?? before.delay, timeout: timeout ?? before.timeout };
}

interface Crawled extends CrawlReport, Partial<Delivered> {
  requests: number;
  /** Why it is not finished, if it is not. */
  stopped: { why: Halt['why']; message: string } | null;
  missed: { url: string; reason: string }[];
}

/** It asks the site for robots.txt and the form's page, and submits nothing. */
export const surfacePlan = command(asking, async (input, { pool, signal }): Promise<Proposal> => {
  const visitor = new Visitor(new URL(input.url).origin, { ...paceOf(input), budget: input.budget }, signal);
  const forms = await formsOn(await fetchFormPage(visitor, input.url), pool);
  return { ...(await planFor(input.url, forms, visitor, input.form)), budget: input.budget, kept: 0 };
});

async function knownValues({ inputs }: Form, library: string | undefined, context: Context): Promise<string[][]> {
  if (library === undefined || inputs.every(isMenu)) return [];
  return askLibrary(library, context, async (db) => {
    const known: string[][] = [];
    for (const input of inputs) {
      const values = isMenu(input) ? [] : await valuesOf(db, input.label);
      known.push(values.slice(0, KNOWN_VALUES).map(({ value }) => value));
    }
    return known;
  });
}

async function crawlInto(
  { project }: Crawling,
  { form, settings, file, visitor }: { form: Form; settings: CrawlSettings; file: CrawlFile; visitor: Visitor },
  context: Context,
): Promise<Crawled> {
  const onStep = (waiting?: number): void => {
    const found = { records: crawl.records, submissions: site.submissions, waiting };
    report(context, { stage: 'surfacing', done: visitor.requests, found });
  };
  const site = new Site(visitor, file, context.pool, onStep);
  let crawl = new Crawl(site, form, settings);
  visitor.onWait = onStep;
  const halt = await crawl.run();
  if (halt && site.isInOutage) {
    // The project gets what the kept answers lead to, since the crawl will go on from just there.
    const offline = new Visitor(visitor.origin, { ...USUAL_PACE, budget: 0 }, context.signal);
    crawl = new Crawl(new Site(offline, file, context.pool, onStep), form, settings);
    await crawl.run();
  }
  const before = await file.imported();
  const fresh = [...freshPages({ crawl, before })].map(({ asked }) => asked);
  const delivered =
    (fresh.length > 0 || (!halt && before.size > 0)) &&
    (await context.turnOn(project, true, () =>
      withProject(project, 'write', async (db) =>
        deliverPages({ crawl, file, settings, before, finished: !halt }, db, await History.load(db), context),
      ),
    ));
  await file.markImported(fresh);
  const stopped = halt ? { why: halt.why, message: halt.message } : null;
  return { ...crawl.report(), ...delivered, requests: visitor.requests, stopped, missed: site.failures() };
}

async function runSurface(input: Crawling, context: Context): Promise<Crawled> {
  const { project, url, budget } = input;
  const inProject = <Result>(work: Parameters<typeof withProject<Result>>[2]): Promise<Result> =>
    context.turnOn(project, false, () => withProject(project, 'read', work));
  const exists = existsSync(project);
  const founding = !exists || !(await inProject((db) => db.get('SELECT 1 FROM snapshots')));
  const earlier = input.restart || !exists ? undefined : await unfinishedCrawl(project);
  if (earlier && (earlier.url !== url || earlier.form !== (input.form ?? earlier.form)))
    throw new TispError(
      'usage',
      `${project} has an unfinished crawl of form ${earlier.form} at ${earlier.url}. Go on with that one, or ${context.windowed ? 'discard it' : 'discard it with --restart'}.`,
    );

  const pace = paceOf(input, earlier?.pace);
  const visitor = new Visitor(new URL(url).origin, { ...pace, budget }, context.signal);
  // A resumed crawl asks for the page again, for its cookies, and goes on with the form as it was.
  const live = earlier && budget === 0 ? undefined : await fetchFormPage(visitor, url);
  const kept = earlier && (await withCrawlFile(project, (file) => file.answerTo(url)));
  const page = kept && 'bytes' in kept ? kept : (live ?? (await fetchFormPage(visitor, url)));
  const forms = await formsOn(page, context.pool);
  const wanted = earlier?.form ?? input.form;
  const plan = live && (await planFor(url, forms, visitor, wanted));
  if (plan?.form === null) throw noUsableForm(plan, wanted);
  if (plan && (await context.confirm?.({ ...plan, budget, kept: earlier?.answers ?? 0 })) === false)
    throw new TispError('declined', 'Nothing was submitted.');

  const form = forms.find(({ number }) => number === (plan?.form ?? wanted)) as Form;
  const year = new Date().getFullYear();
  const settings = earlier ?? {
    url,
    form: form.number,
    year,
    known: await knownValues(form, input.library, context),
    founding,
    pace,
  };
  if (!exists) await context.turnOn(project, true, () => withNewProject(project, false, () => Promise.resolve()));
  if (!earlier) await discardCrawl(project);
  const crawled = await withCrawlFile(project, async (file) => {
    if (!earlier) await file.keep(url, page).then(() => file.start(settings));
    else if (live) await file.revise({ ...((await file.settings()) ?? settings), pace });
    return crawlInto(input, { form, settings, file, visitor }, context);
  }).catch((error: unknown) => {
    if (!(error instanceof TispError) || error.code !== 'cancelled') throw error;
    throw new TispError(
      'cancelled',
      `Stopped. What was fetched is kept${context.windowed ? '' : ': run the same command to go on'}.`,
    );
  });
  if (!crawled.stopped) await discardCrawl(project);
  return crawled;
}

/** With a `budget` of 0, an unfinished crawl makes no request, and its pages so far are read. */
export const surface = ownTurnsCommand(crawling, async (input, context) => {
  const { project } = input;
  const crawled = await runSurface(input, context);
  const state = await context.turnOn(project, false, () =>
    withProject(project, 'read', async (db) => standing(db, await History.load(db))),
  );
  return { ...crawled, notes: crawlNotes(crawled), ...state };
});

export const unfinishedSurface = command(z.object({ project: path }), async ({ project }) => {
  const crawl = await unfinishedCrawl(project);
  return crawl
    ? { url: crawl.url, form: crawl.form, unread: crawl.unread, delay: crawl.pace?.delay, file: crawlPathOf(project) }
    : null;
});

export const discardSurface = command(z.object({ project: path }), ({ project }) => discardCrawl(project));
