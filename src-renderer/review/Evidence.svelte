<script lang="ts">
  import BeforeAfter from '../patterns/BeforeAfter.svelte';
  import { useProject } from '../state/app.svelte.ts';
  import ResultTable from '../ui/ResultTable.svelte';
  import SavedPage from '../ui/SavedPage.svelte';
  import { count, plural } from '../words.ts';
  import Glances from './Glances.svelte';
  import type { Adjustment, QueueState } from './queue-state.svelte.ts';

  const { queue, adjustment }: { queue: QueueState; adjustment: Adjustment } = $props();
  const { app, project } = useProject();
  const EFFECTS: Record<Adjustment['kind'], string> = {
    'label-added': 'Approve to take its values in. Reject to leave them out.',
    'label-optional': 'Its cell stays empty there, whichever you choose. Approve if the site may leave it out.',
    'label-renamed': 'Approve to make them one column. Reject to keep them apart.',
    'new-path': 'Approve to read it there too. Reject to leave those values out.',
    'new-table': 'Approve to add its columns. Reject to leave the table out.',
    'rows-repeat': 'Approve to move its columns to a dataset of their own. Reject to leave it out on those pages.',
    'text-relearned': 'Approve to read these pages again; columns keep their names. Reject to keep them as they are.',
    'new-page-kind': 'Approve to give these pages datasets of their own. Reject to leave them out.',
    'learned-again':
      'Approve to read all pages as if they had come at once. Your names, choices and taught columns carry over.',
    'new-layout': 'Approve to keep one dataset, under its old name. Reject to take these pages for another kind.',
  };
  const SHOWN_PATTERNS = 5;
  const { value: detail } = $derived(queue.detail);
  /** With several ticked, the keys and the bar above decide those. */
  const alone = $derived(queue.ticked.length === 0);
  let notation = $state(false);
</script>

<section class="view evidence" aria-label="Evidence">
  <div>
    <h2 class="wrap">{adjustment.summary}</h2>
    <p class="soft">
      On {count(adjustment.pages)} of {plural(project.overview.pages, 'page')}. {EFFECTS[adjustment.kind]}
    </p>
  </div>
  <div class="row actions">
    <button class={{ primary: alone }} onclick={() => queue.decide('approve', [adjustment])}>
      Approve{#if alone}<kbd aria-hidden="true">A</kbd>{/if}
    </button>
    <button onclick={() => queue.decide('reject', [adjustment])}>
      Reject{#if alone}<kbd aria-hidden="true">R</kbd>{/if}
    </button>
    {#if adjustment.kind === 'label-added' || adjustment.kind === 'label-renamed'}
      <button disabled={!queue.evidence?.sameAs.length} onclick={() => queue.askSameAs()}>
        Same as column…<kbd aria-hidden="true">S</kbd>
      </button>
    {/if}
    <span class="grow"></span>
    {#if !detail?.glances && !detail?.layout}<button class="link" onclick={() => (notation = !notation)}>
        Show {notation ? 'diagrams' : 'the notation'}
      </button>{/if}
  </div>
  {#if queue.likelySame}
    {const { id, column, name, label } = $derived(queue.likelySame)}
    <p class="row">
      <span class="clip">Other sites in your library use "{label}" in place of "{name}".</span>
      <button class="link" onclick={() => app.decide('sameAs', { id, column })}>Same as column "{name}"</button>
    </p>
  {/if}
  {#if detail?.glances}
    <Glances title="Now" glances={detail.glances.before} />
    <Glances title="After learning again" glances={detail.glances.after} />
  {:else if detail?.layout}
    {const { pairs, pagesInBoth } = $derived(detail.layout)}
    <div class="stack pairs">
      <ResultTable
        label="How the columns are paired"
        columns={['In the new layout', 'Goes into', 'Paired by']}
        rows={pairs.map(({ name, into, by }) => [
          name,
          into ?? 'A new column',
          by && (by === 'label' ? 'Its label' : `Its values, on ${plural(pagesInBoth, 'page')} seen in both`),
        ])}
      />
    </div>
    <div class="split pages">
      {#if detail.fits}<SavedPage caption="The old layout" page={detail.fits} />{/if}
      {#if detail.differs}<SavedPage caption="The new layout" page={detail.differs} />{/if}
    </div>
  {:else if detail}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
    <div class="facts" tabindex="0" role="group" aria-label="The pattern and sample values" aria-busy={!queue.evidence}>
      <div class="stack">
        {#each detail.patterns.slice(0, SHOWN_PATTERNS) as { before, after } (after.id)}<BeforeAfter
            {before}
            {after}
            {notation}
          />{/each}
      </div>
      <div class="stack samples">
        <p class="small">
          <strong>{adjustment.kind === 'label-optional' ? 'On other pages' : 'Sample values'}</strong>
        </p>
        <ul class="stack">
          {#each detail.samples as { page, label, value }, at (at)}
            <li class="row small" title="{label}: {value}&#10;{page}">
              {#if detail.samples.some((other) => other.label !== label)}<span class="clip as-label">{label}</span>{/if}
              <span class="grow clip as-value">{value}</span>
            </li>
          {:else}
            <li class="soft small">It has no value there.</li>
          {/each}
        </ul>
      </div>
    </div>
    <div class="split pages" aria-busy={!queue.evidence}>
      {#if detail.fits}<SavedPage caption="A page that fits" page={detail.fits} />{/if}
      {#if detail.differs}<SavedPage caption="A page that differs" page={detail.differs} />{/if}
    </div>
  {:else if queue.detail.error}
    <p class="alert">{queue.detail.error}</p>
  {/if}
</section>

<style>
  .evidence {
    gap: 12px;
    padding: 14px 20px 16px;
    overflow-y: auto;
  }
  .facts {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 5fr) minmax(0, 2fr);
    gap: 24px;
    height: 186px;
    padding: 12px 2px 0;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  @media (width < 1100px) {
    .facts {
      grid-template-columns: minmax(0, 1fr);
      gap: 12px;
      height: auto;
    }
  }
  .pairs {
    flex: none;
    max-height: 220px;
  }
  .actions {
    flex-wrap: wrap;
  }
  .samples {
    gap: 4px;
  }
  strong {
    font-weight: 600;
  }
  ul,
  li {
    gap: 2px;
  }
  li span {
    padding: 0 7px;
    border-radius: 3px;
    line-height: 21px;
  }
  li .as-label {
    flex: 0 0 42%;
  }
  .pages {
    gap: 12px;
    min-height: 170px;
  }
</style>
