<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import type { Finding } from '../state/project.svelte.ts';

  const { finding }: { finding: Finding } = $props();
  const { app, project } = useProject();
  const { id, title, evidence, remedy, dismissed } = $derived(finding);
  const dataset = $derived(project.overview.datasets.find(({ name }) => name === finding.dataset));

  function goTo(row = 0): void {
    if (dataset) project.goTo(dataset.id, row, finding.column);
    app.view = 'data';
  }

  async function teach({ page, value }: { page: string; value: string }): Promise<void> {
    const found = await app.attempt(new Job('Finding the page'), () =>
      project.call('pages', { search: page, from: 0, count: 100 }),
    );
    const { content } = found?.pages.find(({ name }) => name === page) ?? {};
    if (content)
      app.overlays.dialog = { kind: 'teach', start: { column: '', page, content, example: { page, value } } };
  }

  function mend(chosen: NonNullable<Finding['remedy']>): unknown {
    if (chosen.command === 'teach') return teach(chosen.input);
    if (chosen.command !== 'look') return app.decide(chosen.command, chosen.input);
    return chosen.input.at === 'review' ? (app.view = 'review') : goTo(evidence[0]?.row);
  }
</script>

<li class={['stack', { dismissed }]} aria-label={title}>
  <div class="row top">
    <div class="grow">
      <h2 class="wrap">{title}</h2>
      {#if dataset && !title.includes(`"${dataset.name}"`)}<p class="soft small">In {dataset.name}</p>{/if}
    </div>
    {#if remedy}<button class="primary" onclick={() => mend(remedy)}>{remedy.label}</button>{/if}
    <button onclick={() => app.decide('dismiss', { findings: [id], restore: dismissed })}>
      {dismissed ? 'List it again' : 'It is fine'}
    </button>
  </div>
  {#each evidence as { text, page, row }, at (at)}
    <p class="row small">
      <span class="grow clip quote" title={text}>{text}</span>
      {#if row !== undefined && dataset}
        <button class="link page" onclick={() => goTo(row)}><span class="clip">{page}</span></button>
      {:else}
        <span class="clip soft page" title={page}>{page}</span>
      {/if}
    </p>
  {/each}
</li>

<style>
  li {
    gap: 3px;
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .dismissed {
    background: var(--panel);
  }
  .top {
    align-items: start;
    margin-bottom: 4px;
  }
  h2 {
    font-size: 13px;
  }
  .quote {
    padding: 1px 8px;
    border-left: 2px solid var(--edge);
  }
  .page {
    flex: 0 0 28%;
    min-width: 0;
  }
</style>
