<script lang="ts">
  import { TYPES } from '../data/cell-text.ts';
  import type { GridState } from '../data/grid-state.svelte.ts';
  import type { Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { Column, Filter } from '../state/project.svelte.ts';
  import { count, percent, plural } from '../words.ts';

  interface Props {
    grid: GridState;
    column: Column;
    profile: Result<'profiles'>['profiles'][number];
    rows: number;
  }

  const { grid, column, profile, rows }: Props = $props();
  const { project } = useProject();
  const FIGURES = { min: 'Least', median: 'Median', mean: 'Average', max: 'Greatest' };
  const { bins, commonest, gaps, distinct, figures, odd } = $derived(profile);
  const tallest = $derived(Math.max(...bins.map((bin) => bin.rows)));
  const filtered = $derived(grid.view.filters.some((one) => one.column === column.id));
  const repeats = $derived((commonest[0]?.rows ?? 0) > 1);

  const written = (value: string | number): string =>
    typeof value === 'number'
      ? value.toLocaleString('en-US', {
          useGrouping: Math.abs(value) >= 10_000,
          ...(Math.abs(value) < 1
            ? { maximumSignificantDigits: 3 }
            : { maximumFractionDigits: Math.abs(value) < 1000 ? 2 : 0 }),
        })
      : value;

  function filter(by: Omit<Filter, 'column'>): void {
    project.setFilter(grid.dataset, column.id, by);
    grid.goToColumn(grid.columns.indexOf(column));
  }
</script>

<article class="stack" aria-label={column.name}>
  <div class="row">
    <h2 class="grow clip" title={column.name}>{column.name}</h2>
    {#if filtered}<button class="link small" onclick={() => project.setFilter(grid.dataset, column.id)}>
        Clear
      </button>{/if}
    <span class="soft small figure">{TYPES[column.typing.type].name}, {count(distinct)} different</span>
  </div>
  {#if bins.length > 1}
    <div class="bins">
      {#each bins as { from, to, least, most, rows: some } (from)}
        {const label = $derived(`${written(from)} to under ${written(to)}: ${plural(some, 'row')}`)}
        <button
          aria-label={label}
          title={label}
          disabled={some === 0}
          onclick={() => filter({ from: least, to: most })}
        >
          <span style:height="{some && Math.max(5, (100 * some) / tallest)}%"></span>
        </button>
      {/each}
    </div>
    <dl class="row small">
      {#each Object.entries(figures) as [take, value] (take)}
        <div>
          <dt class="soft">{FIGURES[take as keyof typeof FIGURES]}</dt>
          <dd class="figure">{written(value)}</dd>
        </div>
      {/each}
    </dl>
  {/if}
  <ul class="small">
    {#each bins.length > 1 ? commonest
          .filter((one) => one.rows > 1)
          .slice(0, 3) : commonest.slice(0, repeats ? undefined : 2) as { value, rows: some } (value)}
      <li>
        <button class="quiet" style:--share="{(100 * some) / rows}%" onclick={() => filter({ only: [value] })}>
          <span class="grow clip">{value.slice(0, 120)}</span><span class="soft figure">{count(some)}</span>
        </button>
      </li>
    {/each}
    {#if gaps > 0}
      <li>
        <button class="quiet soft" onclick={() => filter({ only: [''] })}>
          <span class="grow clip">Empty in {percent(gaps, rows)}</span><span class="figure">{count(gaps)}</span>
        </button>
      </li>
    {/if}
    {#if odd}
      <li>
        <button class="quiet alert" title={odd.examples.join('\n').slice(0, 400)} onclick={() => filter({ odd: true })}>
          <span class="grow clip">Not a {odd.expected}: {odd.examples.join('; ').slice(0, 120)}</span><span
            class="figure"
          >
            {count(odd.rows)}
          </span>
        </button>
      </li>
    {/if}
  </ul>
</article>

<style>
  article {
    gap: 6px;
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
  h2 {
    font-size: 13px;
  }
  .bins {
    display: flex;
    gap: 1px;
    border-bottom: 1px solid var(--edge);
  }
  .bins button {
    flex: 1;
    align-items: end;
    height: 44px;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: none;
  }
  .bins span {
    width: 100%;
    background: var(--accent-fill);
    opacity: 0.8;
  }
  dl {
    flex-wrap: wrap;
    justify-content: space-between;
    row-gap: 0;
  }
  li button.quiet {
    display: flex;
    width: 100%;
    height: 24px;
    padding: 0 6px;
    border-radius: 3px;
    background-image: linear-gradient(to right, var(--accent-wash) var(--share, 0%), transparent 0);
    text-align: left;
  }
</style>
