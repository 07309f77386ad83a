<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import Plus from '@lucide/svelte/icons/plus';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { untrack } from 'svelte';
  import ChartTab from '../explore/ChartTab.svelte';
  import SqlTab from '../explore/SqlTab.svelte';
  import Summary from '../explore/Summary.svelte';
  import { useProject } from '../state/app.svelte.ts';
  import { isFiltered, type Dataset } from '../state/project.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Search from '../ui/Search.svelte';
  import SidePanel from '../ui/SidePanel.svelte';
  import { count, plural } from '../words.ts';
  import CellPanel from './CellPanel.svelte';
  import { ColumnActions } from './column-actions.ts';
  import type { DataDialog } from './data-dialog.ts';
  import DataDialogs from './DataDialogs.svelte';
  import DatasetNotice from './DatasetNotice.svelte';
  import DataTabs from './DataTabs.svelte';
  import { GridState, ROWS_PER_PART } from './grid-state.svelte.ts';
  import Grid from './Grid.svelte';
  import SelectionSum from './SelectionSum.svelte';
  import { datasetShapeItems } from './shape-actions.ts';
  import ViewChips from './ViewChips.svelte';

  let { dataset, showsPage = $bindable() }: { dataset: Dataset; showsPage: boolean } = $props();
  const { app, project } = useProject();
  const grid = new GridState(project, () => dataset);
  let dialog = $state.raw<DataDialog>();
  const open = (next?: DataDialog): unknown => (dialog = next);
  const actions = new ColumnActions(app, project, grid, open);
  const { tab } = $derived(project);
  /** The id of the selected row. It is kept while the row is scrolled out of the stretch that is loaded. */
  let row = $state<number>();
  $effect(() => {
    const { id } = grid.row(Math.max(0, grid.selection.anchor.row)) ?? {};
    if (id !== undefined || grid.length === 0) row = id;
  });

  $effect(() => {
    const column = grid.columns.findIndex(({ id }) => id === project.revealing);
    if (column < 0) return;
    project.revealing = undefined;
    untrack(() => grid.goToColumn(column));
  });

  const { warnings, waiting } = $derived(project.overview);
  const doubts = $derived((project.findings ?? warnings).length);
  const hiddenCount = $derived(dataset.columns.length - grid.columns.length);
  const shapes = $derived(datasetShapeItems(app, project, dataset));
  const parts = $derived(Math.ceil(grid.total / ROWS_PER_PART));
  const selected = $derived.by(() => {
    const { top, bottom, left, right } = grid.selection.range;
    return (bottom - Math.max(0, top) + 1) * (right - left + 1);
  });
</script>

<header class="bar">
  <h1 class="clip" title={dataset.name}>{dataset.name}</h1>

  <span class="grow"></span>
  {#if doubts > 0}
    <button class="quiet alert" onclick={() => (app.view = 'check')}><TriangleAlert />{count(doubts)} to check</button>
  {/if}
  <Search
    label="Search rows"
    bind:value={() => grid.view.search, (search) => (project.searches[dataset.id] = search)}
  />
  {#if shapes.length > 0}
    <button
      aria-haspopup="menu"
      onclick={({ currentTarget }) => app.overlays.showMenu(currentTarget, 'Shape', [shapes])}
    >
      Shape
    </button>
  {/if}
  {#if !dataset.view}<button onclick={() => actions.editor.teach()}><Plus />Add column</button>{/if}
  <button onclick={() => open({ kind: 'columns', only: 'all' })}><Columns />Columns</button>
  <button
    aria-pressed={showsPage}
    disabled={tab === 'summary' || tab === 'sql'}
    title="Show the page of the selected cell"
    onclick={() => (showsPage = !showsPage)}
  >
    <PanelRight />Page
  </button>
  <button class="primary" onclick={() => (app.view = 'export')}>Export…</button>
</header>
<DataTabs {grid} {open} />
{#if tab !== 'sql'}
  <DatasetNotice
    {dataset}
    onedit={() =>
      dataset.view?.as === 'gather' ? (app.overlays.dialog = { kind: 'gather' }) : open({ kind: 'query' })}
  />
  <ViewChips {grid} onedit={(column) => open({ kind: 'filter', column })} />
{/if}
<div class="split">
  {#if tab === 'sql'}
    <SqlTab {dataset} />
  {:else if dataset.view?.failure}
    <Empty icon={TriangleAlert} title="This view cannot be made" text={dataset.view.failure} />
  {:else if tab === 'chart'}
    <ChartTab {grid} {showsPage} />
  {:else}
    {#if tab === 'summary'}<Summary {grid} />{/if}
    <Grid {grid} {actions} ontoggle={() => (showsPage = !showsPage)} />
    {#if showsPage && tab === 'table'}
      <SidePanel label="The selected cell on its page">
        <CellPanel {grid} {row} column={grid.columns[grid.selection.anchor.column]} />
      </SidePanel>
    {/if}
  {/if}
</div>
<footer class="row soft small figure">
  <span role="status">
    {#if grid.stale}Finding the rows…{:else}{isFiltered(grid.view) ? `${count(grid.total)} of ` : ''}{plural(
        dataset.rows,
        'row',
      )}{/if}
  </span>
  <span>
    {plural(grid.columns.length, 'column')}{#if hiddenCount > 0}, <button
        class="link"
        onclick={() => open({ kind: 'columns', only: 'hidden' })}
      >
        {count(hiddenCount)} more hidden
      </button>{/if}
  </span>
  {#if tab === 'table' || tab === 'summary'}
    {#if selected > 1}<span>{count(selected)} cells selected</span>{/if}
    <SelectionSum {grid} />
  {/if}
  {#if parts > 1}
    <select aria-label="Rows shown" bind:value={() => grid.part, (part) => grid.showPart(part)}>
      {#each { length: parts }, part (part)}<option value={part}>
          From row {count(part * ROWS_PER_PART + 1)}
        </option>{/each}
    </select>
  {/if}
  <span class="grow"></span>
  {#if waiting > 0}<button class="link" onclick={() => (app.view = 'review')}>
      {plural(waiting, 'value')} waiting for review
    </button>{/if}
</footer>

{#key dialog}{#if dialog}<DataDialogs {grid} {dialog} {open} />{/if}{/key}

<style>
  footer {
    flex: none;
    gap: 18px;
    height: 30px;
    padding: 0 16px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  select {
    height: 22px;
  }
</style>
