<!-- A profile of each column, for the rows that the filters leave. -->
<script lang="ts">
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { count, plural } from '../words.ts';
  import ProfileCard from './ProfileCard.svelte';

  const { grid }: { grid: GridState } = $props();
  const { project } = useProject();
  const AT_ONCE = 24;
  let words = $state('');
  let listed = $state(AT_ONCE);
  const found = $derived(
    grid.columns.filter(({ name, key }) => (words ? name.toLowerCase().includes(words.trim().toLowerCase()) : !key)),
  );
  const summary = project.query('profiles', () => ({
    dataset: grid.dataset.id,
    view: { ...grid.view, sort: undefined },
    columns: found.slice(0, listed).map(({ id }) => id),
  }));
</script>

<section class="side-list" aria-label="Profiles of the columns">
  <div class="stack top">
    <input placeholder="Find a column" aria-label="Find a column" bind:value={words} />
    <p class={['small wrap', summary.error ? 'alert' : 'soft']}>
      {summary.error || (summary.value ? 'Click a bar or a value to filter by it.' : 'Counting…')}
      {#if summary.value?.totals}{plural(summary.value.totals, 'row')} of totals not counted.{/if}
    </p>
  </div>
  <div aria-busy={summary.busy}>
    {#each summary.value?.profiles ?? [] as profile (profile.column)}
      {const column = $derived(grid.columns.find(({ id }) => id === profile.column))}
      {#if column}<ProfileCard {grid} {column} {profile} rows={summary.value?.rows ?? 0} />{/if}
    {/each}
  </div>
  {#if found.length > listed}
    <div class="top">
      <button onclick={() => (listed += AT_ONCE)}>Show more of the {count(found.length)} columns</button>
    </div>
  {/if}
</section>

<style>
  .top {
    gap: 6px;
    padding: 10px 16px;
  }
</style>
