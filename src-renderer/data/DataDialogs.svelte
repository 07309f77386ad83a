<script lang="ts">
  import CalculateDialog from '../combine/CalculateDialog.svelte';
  import ExtendDialog from '../combine/ExtendDialog.svelte';
  import GroupDialog from '../combine/GroupDialog.svelte';
  import StackDialog from '../combine/StackDialog.svelte';
  import QueryDialog from '../explore/QueryDialog.svelte';
  import PublishDialog from '../export/PublishDialog.svelte';
  import NoteDialog from '../notes/NoteDialog.svelte';
  import NotesDialog from '../notes/NotesDialog.svelte';
  import ColumnsDialog from './ColumnsDialog.svelte';
  import type { DataDialog } from './data-dialog.ts';
  import FilterDialog from './FilterDialog.svelte';
  import type { GridState } from './grid-state.svelte.ts';
  import KeepDialog from './KeepDialog.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import SplitDialog from './SplitDialog.svelte';

  const { grid, dialog, open }: { grid: GridState; dialog: DataDialog; open: (next?: DataDialog) => void } = $props();
  const { dataset } = $derived(grid);
  const onclose = (): void => open();
</script>

{#if dialog.kind === 'filter'}
  <FilterDialog {dataset} column={dialog.column} {onclose} />
{:else if dialog.kind === 'columns'}
  <ColumnsDialog {grid} only={dialog.only} {onclose} onkeep={() => open({ kind: 'keep' })} />
{:else if dialog.kind === 'keep'}
  <KeepDialog {dataset} {onclose} />
{:else if dialog.kind === 'merge'}
  <MergeDialog {dataset} into={dialog.column} {onclose} />
{:else if dialog.kind === 'split'}
  <SplitDialog {dataset} column={dialog.column} {onclose} />
{:else if dialog.kind === 'extend'}
  <ExtendDialog {dataset} start={dialog.column} {onclose} />
{:else if dialog.kind === 'stack'}
  <StackDialog {dataset} {onclose} />
{:else if dialog.kind === 'group'}
  <GroupDialog {grid} {onclose} />
{:else if dialog.kind === 'calculate'}
  <CalculateDialog {grid} {onclose} />
{:else if dialog.kind === 'note'}
  <NoteDialog {dataset} {...dialog} {onclose} />
{:else if dialog.kind === 'notes'}
  <NotesDialog {grid} {open} />
{:else if dialog.kind === 'query'}
  <QueryDialog {dataset} {onclose} />
{:else}
  <PublishDialog {grid} {onclose} />
{/if}
