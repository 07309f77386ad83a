<!-- All the notes on a dataset. -->
<script lang="ts">
  import type { DataDialog } from '../data/data-dialog.ts';
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { when } from '../words.ts';

  const { grid, open }: { grid: GridState; open: (dialog?: DataDialog) => void } = $props();
  const { app } = useProject();

  function goTo(row: number | undefined, column: string | undefined): void {
    void grid.showCell(row ?? 0, column);
    open();
  }
</script>

<Modal title="Notes on {grid.dataset.name}" wide onclose={() => open()}>
  <ul class="boxed">
    {#each grid.notes.value ?? [] as { id, row, column, rowName, columnName, text, at, since, lost } (id)}
      <li>
        <div class="row small">
          <button type="button" class="link place" disabled={lost} onclick={() => goTo(row, column)}>
            <span class="clip">{[rowName, columnName].filter(Boolean).join(' › ') || 'A column'}</span>
          </button>
          <span class="grow soft figure">{when(at)}</span>
          <button type="button" class="link" onclick={() => open({ kind: 'note', editing: { id, text } })}>
            Change
          </button>
          <button type="button" class="link" onclick={() => app.decide('changeNote', { note: id, text: '' })}>
            Remove
          </button>
        </div>
        <p class="wrap">{text}</p>
        {#if since}<p class="alert small wrap">{since}</p>{/if}
      </li>
    {:else}
      <li class="soft">{grid.notes.error || "None yet. Right-click a cell, or open a column's menu, to add one."}</li>
    {/each}
  </ul>
</Modal>

<style>
  li {
    padding: 8px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .place {
    max-width: 55%;
    font-weight: 600;
  }
  p {
    white-space: pre-line;
  }
</style>
