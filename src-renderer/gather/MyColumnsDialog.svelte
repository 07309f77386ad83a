<!-- The columns that a person wants, against the sites of the project. Each cell is confirmed or taught by itself. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { messageOf, type Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { pathsOf } from '../state/imports.ts';
  import { Job } from '../state/job.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { plural } from '../words.ts';
  import SiteCell from './SiteCell.svelte';

  type Wanted = Result<'gathering'>['wanted'][number];

  const { onclose }: { onclose: () => void } = $props();
  const { app, project } = useProject();
  const gathering = project.query('gathering', () => ({}));
  const { wanted = [], sites = [], dataset = null } = $derived<Partial<Result<'gathering'>>>(gathering.value ?? {});
  let name = $state('');
  let nameBox = $state<HTMLInputElement>();
  let labels = $state('');
  let said = $state('');

  async function keep(columns: (job: Job) => Promise<Wanted[]>): Promise<boolean> {
    try {
      const { warnings } = await app.inTurn(new Job('Finding the columns'), async (job) =>
        app.deciding('gather', { wanted: await columns(job), library: app.home?.library })(job),
      );
      said = warnings.join(' ');
      return true;
    } catch (error) {
      said = messageOf(error);
      return false;
    }
  }

  const change = (columns: Wanted[]): Promise<boolean> => keep(() => Promise.resolve(columns));
  const labelsIn = (text: string): string[] =>
    text
      .split('|')
      .map((label) => label.trim())
      .filter(Boolean);

  async function add(): Promise<void> {
    if (name.trim() === '' || !(await change([...wanted, { name, labels: labelsIn(labels) }]))) return;
    [name, labels] = ['', ''];
    nameBox?.focus();
  }

  async function load(): Promise<void> {
    const chosen = await app.platform.choose('tables');
    // In a browser, choosing a file has taken this dialog's place.
    app.overlays.dialog ??= { kind: 'gather' };
    if (Array.isArray(chosen) && chosen.length === 0) return;
    await keep(async (job) => app.platform.call('wantedInFile', { file: (await pathsOf(chosen, job))[0] ?? '' }));
  }

  function showSheet(): void {
    [project.chosenDataset, project.tab, app.view] = [dataset ?? '', 'table', 'data'];
    onclose();
  }
</script>

<Modal title="My columns, from every site" full {onclose} onsubmit={add}>
  <div class="row">
    <input placeholder="A column that you want" aria-label="Name of a column" bind:value={name} bind:this={nameBox} />
    <input
      class="grow"
      placeholder="Other names that it goes by, parted by |"
      aria-label="Its other names"
      bind:value={labels}
    />
    <button type="submit" disabled={name.trim() === ''}>Add</button>
    <button type="button" onclick={load}>From a CSV or Excel file…</button>
  </div>
  {#if said || gathering.error}<p class="alert wrap" role="alert">{said || gathering.error}</p>{/if}
  <div class="boxed matches" aria-busy={gathering.busy}>
    <table class="plain">
      <thead>
        <tr>
          <th>My column</th>
          {#each sites as { site, dataset: own, rows } (own.id)}<th title={own.name}>
              {site} <span class="soft">{plural(rows, 'row')}</span>
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each wanted as column, at (column.name)}
          <tr>
            <th scope="row">
              <div class="row">
                <strong class="grow clip">{column.name}</strong>
                <button
                  type="button"
                  class="link"
                  aria-label="Remove {column.name}"
                  disabled={wanted.length === 1}
                  onclick={() => change(wanted.toSpliced(at, 1))}
                >
                  <X />
                </button>
              </div>
              <input
                aria-label="Other names of {column.name}"
                placeholder="Other names"
                value={column.labels.join(' | ')}
                onchange={({ currentTarget }) =>
                  change(wanted.with(at, { ...column, labels: labelsIn(currentTarget.value) }))}
              />
            </th>
            {#each sites as site (site.dataset.id)}<td><SiteCell {site} {at} /></td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if wanted.length === 0}<p class="soft">
        Name the columns that you want. Add each site's pages to this project, and they all go into one sheet.
      </p>{/if}
  </div>
  {#snippet buttons()}
    <p class="grow soft small">
      A doubtful match stays empty until you confirm it. The sheet follows new pages and new sites.
    </p>
    <button type="button" onclick={onclose}>Close</button>
    <button type="button" class="primary" disabled={dataset === null} onclick={showSheet}>Show the sheet</button>
  {/snippet}
</Modal>

<style>
  .matches {
    flex: 1;
  }
  .matches table.plain :is(th, td) {
    min-width: 190px;
    padding: 6px 10px;
    vertical-align: top;
  }
  .matches table.plain tbody th {
    position: static;
    color: var(--ink);
  }
  .matches th input:not(:focus, :hover) {
    border-color: transparent;
    background: none;
  }
  .matches th input {
    width: 100%;
    height: 22px;
    margin-left: -5px;
    padding: 0 4px;
    font-weight: 400;
  }
  .matches strong {
    color: var(--ink);
  }
  .matches p {
    padding: 60px 24px;
    text-align: center;
  }
</style>
