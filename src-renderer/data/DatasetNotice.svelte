<!-- What sets a dataset apart from the others, and the step that undoes it. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { saving } from '../combine/combine-actions.ts';
  import { Job } from '../state/job.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import { switchForm } from './shape-actions.ts';

  const { dataset, onedit }: { dataset: Dataset; onedit: () => void } = $props();
  const { app, project } = useProject();
  /** The rest are under "How it is made". */
  const SHOWN_WARNINGS = 2;
  const show = (): unknown => app.decide('hideDataset', { dataset: dataset.id, hidden: false });
  const from = $derived(project.overview.datasets.find(({ id }) => id === dataset.made?.from)?.name);
  const offer = project.query('detailOffer', () =>
    dataset.child && dataset.columns.some(({ link }) => link !== undefined) ? { dataset: dataset.id } : undefined,
  );
  const stepBack = $derived(
    dataset.view?.steps
      ? { label: 'Remove the last step', run: () => app.decide('removeView', { dataset: dataset.id, lastStep: true }) }
      : undefined,
  );
</script>

{#if dataset.hidden}
  <p class="row">
    <span class="clip">
      Hidden, and left out of exports{dataset.hiddenBecause ? `: ${dataset.hiddenBecause}` : ''}.
    </span>
    <button onclick={show}>Show it</button>
  </p>
{/if}
{#if offer.value}
  <p class="row">
    <span class="clip">
      The links of "{offer.value.column.name}" lead to the pages of "{offer.value.details.name}".
    </span>
    <button
      onclick={() => app.attempt(new Job('Joining the pages'), saving(app, 'joinDetails', { dataset: dataset.id }))}
    >
      Make one table of both
    </button>
  </p>
{/if}
{#if dataset.view}
  {const { about, warnings, as, query, failure } = $derived(dataset.view)}
  <p class="row">
    <span class="clip" title={about.join('\n')}>{about.at(-1) ?? query?.text ?? 'A saved view.'}</span>
    {#if as === 'gather'}<button class="link" onclick={onedit}>See what comes from where…</button>{/if}
    {#if query}<button class="link" onclick={onedit}>Edit the query…</button>{/if}
    <button
      class={['link', { alert: warnings.length > 0 }]}
      onclick={() =>
        (app.overlays.dialog = {
          kind: 'message',
          title: `How "${dataset.name}" is made`,
          lines: [...about, ...warnings, ...(failure ? [failure] : [])],
          action: stepBack,
        })}
    >
      {as === 'file' ? 'About the file' : 'How it is made'}
    </button>
  </p>
  {#each warnings.slice(0, SHOWN_WARNINGS) as warning, at (warning)}
    {const more = $derived(at === SHOWN_WARNINGS - 1 ? warnings.length - SHOWN_WARNINGS : 0)}
    <p class="row alert">
      <TriangleAlert /><span class="clip" title={warning}>{warning}</span>
      {#if more > 0}<span class="more">and {more} more</span>{/if}
    </p>
  {/each}
{:else if dataset.minorBecause}
  <p class="row">
    <span class="clip">It gets a sheet only when you ask: {dataset.minorBecause}.</span>
    <button onclick={show}>Always export it</button>
  </p>
{:else if dataset.made?.as === 'long' && !dataset.hidden}
  <p class="row">
    <span class="clip">In long form, with a row for each cell of the table.</span>
    <button onclick={() => switchForm(app, project, dataset)}>Make it wide</button>
  </p>
{:else if dataset.made && from && !dataset.hidden}
  <p class="row">
    <span class="clip">
      {dataset.made.as === 'series' ? 'Every value with a year' : 'The items of the lists'} in "{from}".
    </span>
  </p>
{/if}

<style>
  p {
    flex: none;
    gap: 12px;
    padding: 6px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  p.alert {
    gap: 8px;
    background: var(--alert-wash);
  }
  .more {
    flex: none;
  }
</style>
