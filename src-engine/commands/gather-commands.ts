/** The commands behind "My columns": one sheet from all the sites of a project, as a saved view. */

import { z } from 'zod';
import { checkColumnName } from '../dataset/choose.ts';
import { findDataset } from '../dataset/find-named.ts';
import { wantedColumn, type GatherStart, type SavedView } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { siteNamer } from '../paths/site-names.ts';
import { truePath } from '../paths/true-path.ts';
import { chooseTables } from '../views/gather/choose-tables.ts';
import { reportOf, sourceOf, tablesFor } from '../views/gather/gather.ts';
import { command, ownTurnsCommand, projectCommand, type ProjectContext } from './command.ts';
import { inTurn, inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';
import { nextId, save } from './saving-views.ts';
import { exampleNotFound, readWanted, teachExample, withSynonyms } from './wanted-columns.ts';

const NAME = 'My columns';

type Gathering = SavedView & { start: GatherStart };

/** A project has one. */
function gatheringIn({ history }: ProjectContext): [id: string, view: Gathering] | undefined {
  return Object.entries(history.saved().views).find(
    (entry): entry is [string, Gathering] => entry[1].start.as === 'gather',
  );
}

export const wantedInFile = command(z.object({ file: path }), ({ file }, context) => readWanted(file, context));

/** The wanted columns against the sites. `all` are the columns that a site's cells could be filled from. */
export const gathering = projectCommand('read', {}, ({ project }, context) =>
  inWorkbook(project, context, async ({ workbook }) => {
    const [id = null, view] = gatheringIn(context) ?? [];
    const start = view?.start ?? { as: 'gather', wanted: [], confirmed: {} };
    const parts = chooseTables(await tablesFor(workbook, start.wanted, siteNamer(workbook.scan.pages)), start);
    const sites = reportOf(parts, start.wanted).map((site, at) => ({
      ...site,
      all: parts[at]?.columns.map(sourceOf) ?? [],
    }));
    return { dataset: id, wanted: start.wanted, sites };
  }),
);

/** Saves the view, or gives it these columns in place of those that it had. They are in `wanted`, or in a `file`. */
export const gather = ownTurnsCommand(
  z.object({
    project: path,
    wanted: z.array(wantedColumn).min(1).optional(),
    file: path.optional(),
    library: path.optional(),
  }),
  async ({ project, file, library, ...input }, context) => {
    const given = input.wanted ?? (await readWanted(file ?? '', context));
    const names: string[] = ['Site', 'Page'];
    for (const one of given) names.push((one.name = checkColumnName(one.name, names)));
    const wanted = await withSynonyms(given, library, context, truePath(project));
    return inTurn(project, 'write', context, async (open) => {
      const warnings: string[] = [];
      for (const one of wanted)
        if (
          (await inWorkbook(project, open, ({ workbook, layouts }) => teachExample(one, workbook, layouts, open))) ===
          'missing'
        )
          warnings.push(exampleNotFound(one));
      const [id = nextId(open, 'view'), before] = gatheringIn(open) ?? [];
      const view: SavedView = {
        name: NAME,
        steps: [],
        ...before,
        start: { as: 'gather', confirmed: before?.start.confirmed ?? {}, wanted },
      };
      return { ...(await inWorkbook(project, open, (making) => save(project, open, making, id, view))), warnings };
    });
  },
);

/** Says which column of a site's dataset fills a wanted one. With null, none does; with no `from`, it is found again. */
export const confirmMatch = projectCommand(
  'write',
  { dataset: z.string(), column: z.string(), from: z.string().nullish() },
  (input, context) =>
    inWorkbook(input.project, context, async ({ workbook }) => {
      const [id, view] = gatheringIn(context) ?? [];
      const wanted = view?.start.wanted.find(({ name }) => name.toLowerCase() === input.column.toLowerCase());
      if (!id || !view || !wanted)
        throw new TispError('unknown-id', `"${input.column}" is not one of your columns. "tisp gather" names them.`);
      const dataset = findDataset(workbook.datasets, input.dataset);
      const columns = workbook.datasets.flatMap(({ plan, columns: own }) =>
        plan.kind === dataset.plan.kind ? own : [],
      );
      const from =
        input.from &&
        [...dataset.columns, ...columns].find(
          ({ id: own, name }) => own === input.from || name.toLowerCase() === input.from?.toLowerCase(),
        );
      if (input.from && !from) throw new TispError('unknown-id', `"${dataset.name}" has no column "${input.from}".`);
      const { confirmed } = view.start;
      const said = { ...confirmed[dataset.plan.id], [wanted.name]: from ? from.id : null };
      if (input.from === undefined) delete said[wanted.name];
      const what = from
        ? `Took "${wanted.name}" from "${from.name}"`
        : input.from === undefined
          ? `Looked again for "${wanted.name}"`
          : `Left "${wanted.name}" empty`;
      const summary = `${what} in "${dataset.name}"`;
      const start = { ...view.start, confirmed: { ...confirmed, [dataset.plan.id]: said } };
      await context.history.append({ action: 'save', views: { [id]: { ...view, start } } }, 'person', summary);
      return { version: context.history.version, summary };
    }),
);
