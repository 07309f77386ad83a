<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Eye from '@lucide/svelte/icons/eye';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import { count } from '../words.ts';

  const { app, project } = useProject();
  const { datasets } = $derived(project.overview);

  function rename({ id, name: value }: Dataset): void {
    const submit = (name: string): Promise<unknown> =>
      app.inTurn(new Job('Renaming the dataset'), app.deciding('renameDataset', { dataset: id, name }));
    app.overlays.dialog = {
      kind: 'name',
      title: 'Rename dataset',
      value,
      note: 'Exports use it for the sheet, table or file.',
      submit,
    };
  }

  function showMenu(at: Element | MouseEvent, dataset: Dataset): void {
    const { id, name, hidden } = dataset;
    const toggle = (): unknown => app.decide('hideDataset', { dataset: id, hidden: !hidden });
    app.overlays.showMenu(at, `Dataset ${name}`, [
      [
        { label: 'Rename…', icon: Pencil, run: () => rename(dataset) },
        hidden
          ? { label: 'Show', icon: Eye, run: toggle }
          : { label: 'Hide', icon: EyeOff, hint: 'leaves it out of exports', run: toggle },
      ],
    ]);
  }
</script>

<div class="datasets">
  {#if datasets.length > 0}<p id="datasets" class="soft small">Datasets</p>{/if}
  <ul aria-labelledby={datasets.length > 0 ? 'datasets' : undefined}>
    {#each datasets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden)) as dataset (dataset.id)}
      <li oncontextmenu={(event) => (event.preventDefault(), showMenu(event, dataset))}>
        <button
          class={['quiet place', { child: dataset.child, soft: dataset.hidden || dataset.minorBecause }]}
          title={dataset.hiddenBecause ? `${dataset.name} is hidden: ${dataset.hiddenBecause}` : dataset.name}
          aria-current={app.view === 'data' && project.dataset?.id === dataset.id ? 'true' : undefined}
          onclick={() => ([project.chosenDataset, app.view] = [dataset.id, 'data'])}
          ondblclick={() => rename(dataset)}
        >
          <span class="grow clip">{dataset.name}</span>
          <span class="row soft small figure rows">
            {#if dataset.hidden}<EyeOff aria-label="Hidden" />{:else}{count(dataset.rows)}{/if}
          </span>
        </button>
        <button
          class="icon more"
          aria-label="More for {dataset.name}"
          aria-haspopup="menu"
          onclick={({ currentTarget }) => showMenu(currentTarget, dataset)}
        >
          <Ellipsis />
        </button>
      </li>
    {/each}
  </ul>
</div>

<style>
  .datasets {
    flex: 1;
    margin-top: 16px;
    padding: 0 8px 8px;
    overflow-y: auto;
  }
  p {
    padding: 0 9px 4px;
    font-weight: 600;
  }
  li {
    position: relative;
    content-visibility: auto;
    contain-intrinsic-height: 28px;
  }
  li .place.place {
    height: 28px;
  }
  li .place.place.child {
    padding-left: 20px;
  }
  .place[aria-current] {
    background: var(--hover);
    font-weight: 600;
  }
  .rows {
    min-width: 20px;
    justify-content: end;
    font-weight: 400;
  }
  .more {
    position: absolute;
    inset: 0 0 0 auto;
    opacity: 0;
    outline-offset: -2px;
  }
  li:hover .more,
  .more:focus-visible {
    opacity: 1;
  }
  li:is(:hover, :has(.more:focus-visible)) .rows {
    opacity: 0;
  }
</style>
