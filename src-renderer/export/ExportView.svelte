<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { CallError, type Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import { isFiltered, type Arguments } from '../state/project.svelte.ts';
  import { askForFile } from '../state/save-file.ts';
  import Empty from '../ui/Empty.svelte';
  import { plural } from '../words.ts';
  import DatasetChoice from './DatasetChoice.svelte';
  import FormatChoice from './FormatChoice.svelte';
  import Outcome from './Outcome.svelte';

  const { app, project } = useProject();
  const { exporting } = project;
  const SHEETS = [
    ['Summary', 'with the warnings, and what was left out'],
    ['Links', 'with the address of every link'],
  ] as const;
  let written = $state.raw<Result<'export'>>();

  const { waiting } = $derived(project.overview);
  const includePending = $derived(exporting.withPending && waiting > 0);
  const withPending = project.query('overview', () => (includePending ? { includePending } : undefined));
  const overview = $derived((includePending && withPending.value) || project.overview);
  const offered = $derived(overview.datasets.filter(({ hidden }) => !hidden));
  const chosen = $derived(offered.filter((dataset) => project.isExported(dataset)));
  const arranged = $derived(
    chosen
      .map((dataset) => [dataset.id, project.viewOf(dataset)] as const)
      .filter(([, view]) => view.sort || isFiltered(view)),
  );

  async function write(input: Arguments<'export'>): Promise<void> {
    const askFirst = (error: unknown): undefined => {
      if (!(error instanceof CallError) || error.code !== 'files-exist') throw error;
      const action = { label: 'Replace', run: () => write({ ...input, replaceBeside: true }) };
      app.overlays.dialog = {
        kind: 'message',
        title: 'Replace these files?',
        // The last line is advice for those who cannot be asked.
        lines: error.message.split('\n').slice(0, -1),
        action,
      };
    };
    written = undefined;
    written = await app.attempt(new Job('Exporting'), (job) => project.call('export', input, job).catch(askFirst));
    if (written && !app.platform.desktop) await app.platform.handOver(written.files);
  }

  async function exportNow(): Promise<void> {
    const { format, asShown } = exporting;
    const output = await askForFile(app, `${project.name}.${format}`, format === 'sqlite' ? ['.sqlite3', '.db'] : []);
    if (!output) return;
    const [datasets, views] = [chosen.map(({ name }) => name), Object.fromEntries(asShown ? arranged : [])];
    await write({ output, format, includePending, datasets, views });
  }
</script>

<header class="bar">
  <h1>Export</h1>
  <span class="grow clip soft">The columns, names and types that the grid shows</span>
</header>
{#if offered.length === 0 && waiting === 0}
  <Empty
    icon={Download}
    title="Nothing to export"
    text={overview.datasets.length > 0
      ? 'Every dataset is hidden. Show one from its menu on the left.'
      : 'This project has no data yet.'}
  />
{:else}
  <div class="scroll">
    <form class="stack" onsubmit={(event) => (event.preventDefault(), exportNow())}>
      <FormatChoice bind:format={exporting.format} />
      <DatasetChoice
        datasets={offered}
        asShown={exporting.asShown}
        withPending={includePending}
        hidden={overview.datasets.length - offered.length}
      />
      {#if waiting > 0 || arranged.length > 0 || exporting.format === 'xlsx'}
        <fieldset class="stack">
          <legend class="unseen">Options</legend>
          {#each exporting.format === 'xlsx' ? SHEETS : [] as [sheet, holds] (sheet)}
            {const wanted = $derived(project.overview.ownSheets.includes(sheet))}
            <label class="check">
              <input
                type="checkbox"
                checked={wanted}
                onchange={() => app.decide('hideDataset', { dataset: sheet, hidden: wanted })}
              />Add the {sheet} sheet
              <span class="soft">{holds}</span>
            </label>
          {/each}
          {#if arranged.length > 0}
            <label class="check">
              <input type="checkbox" bind:checked={exporting.asShown} />Sort and filter the rows as the grid does
            </label>
          {/if}
          {#if waiting > 0}
            <div class="row">
              <label class="check">
                <input type="checkbox" bind:checked={exporting.withPending} />Include the {plural(waiting, 'value')} still
                waiting for review
              </label>
              <button type="button" class="link" onclick={() => (app.view = 'review')}>Review first</button>
            </div>
          {/if}
        </fieldset>
      {/if}
      <div class="row">
        <button class="primary go" type="submit" disabled={chosen.length === 0 || withPending.busy}>
          <Download />Export {plural(chosen.length, 'dataset')}…
        </button>
        {#if withPending.error}<span class="alert">{withPending.error}</span>{/if}
      </div>
      <Outcome {written} warnings={overview.warnings} />
    </form>
  </div>
{/if}

<style>
  .scroll {
    flex: 1;
    overflow-y: auto;
  }
  form {
    gap: 20px;
    max-width: 820px;
    margin: 0 auto;
    padding: 24px 24px 32px;
  }
  form :global(legend) {
    margin-bottom: 8px;
    color: inherit;
    font-size: 13px;
  }
  .go {
    height: 34px;
    padding: 0 16px;
  }
</style>
