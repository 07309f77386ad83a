<!-- The sort and the filters in force, each of which can be taken off. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { useProject } from '../state/app.svelte.ts';
  import { sortKeys, type Column } from '../state/project.svelte.ts';
  import { filterWords } from './cell-text.ts';
  import type { GridState } from './grid-state.svelte.ts';

  const { grid, onedit }: { grid: GridState; onedit: (column: Column) => void } = $props();
  const { project } = useProject();
  const { dataset, view } = $derived(grid);
  const keys = $derived(sortKeys(view));
  const { lapsed } = $derived(dataset.shown);
  const paused = $derived(
    project.paused.has(dataset.id) && (dataset.shown.sort !== undefined || dataset.shown.filters.length > 0),
  );
  const columnOf = ({ column }: { column: string }): Column =>
    dataset.columns.find(({ id }) => id === column) as Column;
</script>

{#snippet chip(text: string, edit: () => void, remove: () => void)}
  <span class="row chip">
    <button class="link" onclick={edit}><span class="clip">{text}</span></button>
    <button class="link" aria-label="Clear: {text}" onclick={remove}><X /></button>
  </span>
{/snippet}

{#if paused || keys.length + view.filters.length + lapsed.length > 0}
  <div class="row chips small">
    {#if paused}
      <span class="soft">The sort and the filters are set aside, to show this row.</span>
      <button class="link" onclick={() => project.paused.delete(dataset.id)}>Apply them again</button>
    {/if}
    {#each keys as key, at (key.column)}
      {@render chip(
        `${at === 0 ? 'Sorted' : 'then'} by ${columnOf(key).name}, ${key.descending ? 'descending' : 'ascending'}`,
        () => project.sortBy(dataset, keys.with(at, { ...key, descending: !key.descending })),
        () => project.sortBy(dataset, keys.toSpliced(at, 1)),
      )}
    {/each}
    {#each view.filters as filter (filter.column)}
      {const column = $derived(columnOf(filter))}
      {@render chip(
        `${column.name} ${filterWords(filter)}`,
        () => onedit(column),
        () => project.setFilter(dataset, column.id),
      )}
    {/each}
    {#each lapsed as { filter, name, because } (filter.column)}
      {const text = $derived(`Filter off, as ${because}: ${name} ${filterWords(filter)}`)}
      <span class="row chip alert" role="alert">
        <span class="clip" title={text}>{text}</span>
        <button class="link" aria-label="Clear: {text}" onclick={() => project.setFilter(dataset, filter.column)}>
          <X />
        </button>
      </span>
    {/each}
  </div>
{/if}

<style>
  .chips {
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    padding: 6px 16px;
    border-bottom: 1px solid var(--line);
  }
  .chips .chip.alert {
    background: var(--alert-wash);
  }
  .chips .alert .clip {
    max-width: 600px;
  }
</style>
