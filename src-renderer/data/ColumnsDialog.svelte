<!-- Every column of a dataset: to hide and show several at once, and to find one among hundreds. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { useProject } from '../state/app.svelte.ts';
  import type { Column } from '../state/project.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { count, percent, sentence } from '../words.ts';
  import { TYPES } from './cell-text.ts';
  import type { GridState } from './grid-state.svelte.ts';
  import { examplesIn } from './with-examples.svelte.ts';

  const {
    grid,
    only,
    onclose,
    onkeep,
  }: { grid: GridState; only: 'all' | 'hidden'; onclose: () => void; onkeep: () => void } = $props();
  const { app, project } = useProject();
  const examplesOf = examplesIn(project, () => grid.dataset);
  const LISTED = 600;
  const RARE = 0.1;
  const { dataset } = $derived(grid);
  let words = $state('');
  /** One that is shown from here stays on the list. */
  const listed = untrack(
    () => new Set(dataset.columns.flatMap(({ id, hidden }) => (hidden || only === 'all' ? id : []))),
  );
  const found = $derived(
    dataset.columns.filter(({ id, name }) => listed.has(id) && name.toLowerCase().includes(words.trim().toLowerCase())),
  );
  const rare = $derived(found.filter(({ filled, hidden }) => !hidden && filled < RARE * dataset.rows));

  async function hide(some: Column[], hidden: boolean): Promise<void> {
    // Among several, those that say where a row comes from are left as they are.
    const columns = some.flatMap((column) =>
      (column.key && hidden && some.length > 1) || column.hidden === hidden ? [] : column.id,
    );
    if (columns.length > 0) await app.decide('hideColumns', { dataset: dataset.id, columns, hidden });
  }

  function goTo(column: Column | undefined): void {
    grid.goToColumn(column ? grid.columns.indexOf(column) : grid.selection.focus.column);
    const { element } = grid;
    onclose();
    setTimeout(() => element?.focus());
  }
</script>

<Modal
  title="{only === 'all' ? 'Columns' : 'Hidden columns'} of {dataset.name}"
  wide
  {onclose}
  onsubmit={() => goTo(words ? found.find(({ hidden }) => !hidden) : undefined)}
>
  <div class="row">
    <input class="grow" placeholder="Find a column" aria-label="Find a column" bind:value={words} />
    <button type="button" onclick={() => hide(found, false)}>Show {words ? 'these' : 'all'}</button>
    <button type="button" onclick={() => hide(found, true)}>Hide {words ? 'these' : 'all'}</button>
    <button
      type="button"
      disabled={rare.length === 0}
      title="Those filled in less than a tenth of the rows"
      onclick={() => hide(rare, true)}
    >
      Hide rare
    </button>
  </div>
  <ul class="boxed">
    {#each found.slice(0, LISTED) as column (column.id)}
      <li class="row">
        <label class="check grow">
          <input
            type="checkbox"
            checked={!column.hidden}
            disabled={!column.hidden && grid.columns.length === 1}
            onchange={() => hide([column], !column.hidden)}
          />
          <span class="stack name">
            <span class="clip">{column.name}</span>{#if column.hiddenBecause}<span class="clip soft small">
                {sentence(column.hiddenBecause)}
              </span>{/if}
          </span>
        </label>
        <span class="clip soft small examples">{examplesOf(column).join('; ')}</span>
        <span class="soft small type">{TYPES[column.typing.type].name}</span>
        <span class="soft small figure share">{percent(column.filled, dataset.rows)}</span>
        <button
          type="button"
          class="link small"
          disabled={column.hidden}
          aria-label="Go to {column.name}"
          onclick={() => goTo(column)}
        >
          Go to
        </button>
      </li>
    {:else}
      <li class="soft">No column has that in its name.</li>
    {/each}
    {#if found.length > LISTED}<li class="soft">
        and {count(found.length - LISTED)} more; type a name to find one
      </li>{/if}
  </ul>
  {#snippet buttons()}
    <p class="grow soft small">Hidden columns are left out of exports.</p>
    <button type="button" onclick={onkeep}>Keep only…</button>
    <button type="button" onclick={onclose}>Done</button>
  {/snippet}
</Modal>

<style>
  ul {
    height: 360px;
    padding: 4px 0;
  }
  li {
    gap: 14px;
    padding: 4px 10px;
  }
  .name {
    gap: 0;
    min-width: 0;
  }
  .examples {
    flex: 0 0 27%;
  }
  .type {
    width: 52px;
  }
  .share {
    width: 36px;
    text-align: right;
  }
</style>
