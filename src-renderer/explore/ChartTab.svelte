<!-- A chart of the rows that the filters leave. A mark leads to its row and its page, or to its several rows. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import CellPanel from '../data/CellPanel.svelte';
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { ChartSpec } from '../state/project.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import SidePanel from '../ui/SidePanel.svelte';
  import { plural } from '../words.ts';
  import { chartName, isSameChart, KINDS } from './chart-kinds.ts';
  import ChartControls from './ChartControls.svelte';
  import { savePicture } from './save-picture.ts';

  const { grid, showsPage }: { grid: GridState; showsPage: boolean } = $props();
  const { app, project } = useProject();
  const { dataset, columns } = $derived(grid);
  const charts = project.query('charts', () => ({ dataset: dataset.id }));
  const { ideas = [], kept = [] } = $derived<Partial<NonNullable<typeof charts.value>>>(charts.value ?? {});
  const isWhole = ({ x, y, longitude, colour }: ChartSpec): boolean =>
    [x, y, longitude, colour].every((id) => id === undefined || dataset.columns.some((column) => column.id === id));
  const spec = $derived([project.charts.get(dataset.id), kept[0]?.spec, ideas[0]].find((one) => one && isWhole(one)));
  const chart = project.query(
    'chart',
    () => spec && { dataset: dataset.id, view: { ...grid.view, sort: undefined }, spec },
  );
  /** The place of the chosen mark. Another chart has none. */
  let chosen = $derived.by<number | undefined>(() => void chart.value);
  const mark = $derived(chart.value?.marks[chosen ?? -1]);
  const shownColumn = $derived(
    dataset.columns.find(({ id }) => id === ((spec && KINDS[spec.kind].y && spec.y) ?? spec?.x)),
  );
  const show = (next: ChartSpec): unknown => project.charts.set(dataset.id, next);

  /** The engine has drawn it, with every text from a page as a text node. */
  function draw(holder: HTMLElement): void {
    const svg = chart.value && new DOMParser().parseFromString(chart.value.svg, 'image/svg+xml').documentElement;
    holder.replaceChildren(svg ?? '');
    $effect(() => {
      const element = holder.querySelector(`[data-mark="${chosen}"]`);
      element?.classList.add('chosen');
      return () => element?.classList.remove('chosen');
    });
  }

  function onclick({ target }: MouseEvent): void {
    const place = (target as Element).closest('[data-mark]')?.getAttribute('data-mark');
    chosen = place ? Number(place) : undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (event.key === 'Enter') showRows();
    if (!step) return;
    event.preventDefault();
    chosen = Math.max(0, Math.min((chart.value?.marks.length ?? 0) - 1, (chosen ?? -1) + step));
  }

  function showRows(): void {
    if (!mark?.filters) return void (mark && grid.showCell(mark.row, shownColumn?.id));
    // A filter that the column has already stays, where the mark's own would widen it.
    for (const filter of mark.filters) {
      const before = grid.view.filters.find(({ column }) => column === filter.column);
      const except = [...(before?.except ?? []), ...(filter.except ?? [])];
      project.setFilter(dataset, filter.column, {
        ...before,
        ...filter,
        except: except.length > 0 ? except : undefined,
      });
    }
    project.tab = 'table';
  }
</script>

{#if spec}
  <div class="stack grow work">
    <ChartControls
      {spec}
      {ideas}
      {columns}
      gathers={chart.value?.marks.some(({ rows }) => rows > 1) ?? false}
      onchange={show}
    />
    <div class="row line kept">
      <button
        disabled={!chart.value || kept.some((one) => isSameChart(one.spec, spec))}
        title="Keep it with the dataset, to see again and to publish"
        onclick={() => (show(spec), app.decide('keepChart', { dataset: dataset.id, spec }))}
      >
        Keep this chart
      </button>
      {#each kept as { id, spec: own } (id)}
        <span class="row chip small">
          <button class="link" onclick={() => show(own)}><span class="clip">{chartName(own, dataset)}</span></button>
          <button
            class="link"
            aria-label="Remove: {chartName(own, dataset)}"
            onclick={() => app.decide('removeChart', { chart: id })}
          >
            <X />
          </button>
        </span>
      {/each}
      <span class="grow"></span>
      {#each ['svg', 'png'] as const as format (format)}
        <button
          disabled={!chart.value || chart.busy}
          aria-label="Save as {format.toUpperCase()}…"
          onclick={() => chart.value && savePicture(app, chart.value, format)}
        >
          <Download />{format.toUpperCase()}…
        </button>
      {/each}
    </div>
    {#if chart.error}<p class="alert wrap" role="alert">{chart.error}</p>{:else if !chart.value}<p class="soft">
        Drawing…
      </p>{/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (the arrow keys go from mark to mark) -->
    <div
      class={['figure-holder', { whole: spec.kind !== 'bar' && spec.kind !== 'timeline' }]}
      role="group"
      aria-label="Chart. The arrow keys go from mark to mark."
      tabindex="0"
      aria-busy={chart.busy}
      {onclick}
      {onkeydown}
      ondblclick={showRows}
      {@attach draw}
    ></div>
    <div class="row line" role="status">
      {#if mark}
        <span class="clip">{mark.tip.replaceAll('\n', ' · ')}</span>
        <button onclick={showRows}>{mark.filters ? `Show its ${plural(mark.rows, 'row')}` : 'Show its row'}</button>
      {:else if chart.value}<span class="soft">Click a mark to see its row and its page.</span>{/if}
    </div>
  </div>
  {#if showsPage && mark?.rows === 1}
    <SidePanel label="The chosen mark on its page"><CellPanel {grid} row={mark.row} column={shownColumn} /></SidePanel>
  {/if}
{:else if charts.value || charts.error}
  <Empty
    icon={KINDS.bar.icon}
    title="Nothing to chart"
    text={charts.error || 'A chart needs a column of numbers, dates, places or names.'}
  />
{/if}

<style>
  .work {
    padding: 12px 16px;
  }
  .figure-holder {
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
  }
  .figure-holder :global(svg) {
    display: block;
    max-width: 100%;
    height: auto;
    filter: var(--night);
  }
  /* A list of bars or events is scrolled. The other kinds are seen at a glance. */
  .whole :global(svg) {
    max-height: max(100%, 260px);
  }
  .figure-holder :global([data-mark]) {
    cursor: pointer;
  }
  .figure-holder :global(:is([data-mark]:hover, .chosen)) {
    stroke: #e08a1e;
    stroke-width: 2.5;
  }
  .line {
    flex: none;
    min-height: 28px;
  }
  .kept {
    flex-wrap: wrap;
  }
</style>
