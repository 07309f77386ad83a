<!-- The ways of looking at a dataset, and of making more of it. -->
<script lang="ts">
  import Chart from '@lucide/svelte/icons/chart-column';
  import Join from '@lucide/svelte/icons/combine';
  import Globe from '@lucide/svelte/icons/globe';
  import Note from '@lucide/svelte/icons/message-square-text';
  import Sigma from '@lucide/svelte/icons/sigma';
  import Table from '@lucide/svelte/icons/table-2';
  import Terminal from '@lucide/svelte/icons/terminal';
  import { combineItems } from '../combine/combine-actions.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { count } from '../words.ts';
  import type { DataDialog } from './data-dialog.ts';
  import type { GridState } from './grid-state.svelte.ts';

  const { grid, open }: { grid: GridState; open: (dialog: DataDialog) => void } = $props();
  const { app, project } = useProject();
  const TABS = [
    ['table', 'Table', Table],
    ['summary', 'Summary', Sigma],
    ['chart', 'Chart', Chart],
    ['sql', 'SQL', Terminal],
  ] as const;
  const notes = $derived(grid.notes.value?.length ?? 0);
  const disabled = $derived(grid.dataset.columns.length === 0);
</script>

<div class="row tabs">
  {#each TABS as [tab, name, Icon] (tab)}
    <button class="quiet" aria-pressed={project.tab === tab} onclick={() => (project.tab = tab)}><Icon />{name}</button>
  {/each}
  <span class="grow"></span>
  <button
    class="quiet"
    aria-haspopup="menu"
    {disabled}
    onclick={({ currentTarget }) =>
      app.overlays.showMenu(currentTarget, 'Combine', combineItems(app, project, grid, open))}
  >
    <Join />Combine
  </button>
  <button class="quiet" onclick={() => open({ kind: 'notes' })}>
    <Note />Notes{#if notes > 0}<span class="tag accent">{count(notes)}</span>{/if}
  </button>
  <button class="quiet" {disabled} onclick={() => open({ kind: 'publish' })}><Globe />Publish…</button>
</div>

<style>
  .tabs {
    flex: none;
    gap: 2px;
    padding: 3px 12px 3px 8px;
    border-bottom: 1px solid var(--line);
  }
</style>
