<script lang="ts">
  import Equal from '@lucide/svelte/icons/equal';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { count } from '../words.ts';
  import BeforeAfter from './BeforeAfter.svelte';

  const { from, to }: { from: number; to: number } = $props();
  const { project } = useProject();
  const SHOWN = 40;
  const comparison = project.query('compare', () => ({ from, to }));
  const asked = $derived(comparison.answered?.input);
  let notation = $state(false);
</script>

{#if comparison.value && asked}
  {const { made, takenBack, patterns } = $derived(comparison.value)}
  {#if made.length + takenBack.length + patterns.length === 0}
    <Empty
      icon={Equal}
      title={asked.from === asked.to ? `This is version ${asked.to}` : 'These versions are the same'}
      text={asked.to === 1 && asked.from === 1
        ? 'It holds all that the first pages showed. Each decision from here on adds a version.'
        : 'Choose two others to see what changed between them.'}
    />
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
    <div class="stack differences" tabindex="0" role="group" aria-label="Differences" aria-busy={comparison.busy}>
      {#each [['Decisions made', made], ['Decisions taken back', takenBack]] as const as [title, decisions] (title)}
        {#if decisions.length > 0}
          <section class="stack">
            <h2>{title}</h2>
            <ul>
              {#each decisions as { version, summary } (version)}<li class="row">
                  <span class="tag figure">{version}</span><span class="wrap">{summary}</span>
                </li>{/each}
            </ul>
          </section>
        {/if}
      {/each}
      {#if patterns.length > 0}
        <div class="row">
          <h2 class="grow">Patterns that differ</h2>
          <button class="link" onclick={() => (notation = !notation)}>
            Show {notation ? 'diagrams' : 'the notation'}
          </button>
        </div>
        {#each patterns.slice(0, SHOWN) as { before, after } ((after ?? before)?.id)}
          <BeforeAfter {before} {after} {notation} titles={[`Version ${asked.from}`, `Version ${asked.to}`]} />
        {/each}
        {#if patterns.length > SHOWN}<p class="soft">and {count(patterns.length - SHOWN)} more</p>{/if}
      {/if}
    </div>
  {/if}
{:else if comparison.error}
  <p class="differences alert">{comparison.error}</p>
{/if}

<style>
  .differences {
    gap: 16px;
    padding: 16px 20px 24px;
    overflow-y: auto;
    outline-offset: -2px;
  }
  h2 {
    font-size: 13px;
  }
  li {
    align-items: baseline;
    padding: 2px 0;
  }
</style>
