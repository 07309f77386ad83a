<!-- The kind of a chart, and its columns. -->
<script lang="ts">
  import { isNumeric, type ChartSpec, type Column } from '../state/project.svelte.ts';
  import ColumnSelect from '../ui/ColumnSelect.svelte';
  import { KINDS } from './chart-kinds.ts';

  interface Props {
    spec: ChartSpec;
    /** One for each kind that the columns allow. */
    ideas: ChartSpec[];
    columns: Column[];
    /** Some mark stands for several rows. */
    gathers: boolean;
    onchange: (spec: ChartSpec) => void;
  }

  const { spec, ideas, columns, gathers, onchange }: Props = $props();
  const TAKES = { sum: 'Sum', mean: 'Average', median: 'Median', min: 'Least', max: 'Greatest' };
  const { x: across, y: shows, colour } = $derived(KINDS[spec.kind]);
  const numbers = $derived(columns.filter(isNumeric));
  const xs = $derived(
    spec.kind === 'bar' || spec.kind === 'map' ? columns : columns.filter(({ typing }) => typing.type !== 'text'),
  );
  const isLatitude = $derived(
    spec.kind === 'map' && (spec.longitude !== undefined || numbers.some(({ id }) => id === spec.x)),
  );
  const change = (part: Partial<ChartSpec>): void => onchange({ ...spec, ...part });

  /** The number that is being looked at stays. */
  function switchTo(kind: ChartSpec['kind']): void {
    const idea = ideas.find((one) => one.kind === kind) ?? { kind, take: 'sum', x: spec.x };
    const amount = spec.kind === 'histogram' ? numbers.find(({ id }) => id === spec.x)?.id : spec.y;
    if (!amount || amount === idea.x) return onchange(idea);
    onchange(kind === 'histogram' ? { ...idea, x: amount } : { ...idea, y: KINDS[kind].y && amount, take: spec.take });
  }
</script>

<div class="row kinds" role="group" aria-label="Kind of chart">
  {#each Object.entries(KINDS) as [kind, { name, icon: Icon, needs }] (kind)}
    {const fits = $derived(kind === 'map' || ideas.some((idea) => idea.kind === kind))}
    <button
      aria-pressed={spec.kind === kind}
      disabled={!fits}
      title={fits ? undefined : `It needs ${needs}`}
      onclick={() => switchTo(kind as ChartSpec['kind'])}
    >
      <Icon />{name}
    </button>
  {/each}
</div>
<div class="row columns">
  <label class="row">
    {isLatitude ? 'Latitude' : across}
    <ColumnSelect
      label={isLatitude ? 'Latitude' : across}
      columns={xs}
      bind:value={
        () => spec.x,
        (x = '') => change({ x, longitude: numbers.some(({ id }) => id === x) ? spec.longitude : undefined })
      }
    />
  </label>
  {#if isLatitude}
    <label class="row">
      Longitude <ColumnSelect
        label="Longitude"
        {columns}
        bind:value={() => spec.longitude, (longitude) => change({ longitude })}
      />
    </label>
  {/if}
  {#if shows}
    <label class="row">
      {shows}
      <ColumnSelect
        label={shows}
        columns={numbers}
        none={spec.kind === 'scatter' ? undefined : isLatitude ? 'None' : 'Number of rows'}
        bind:value={() => spec.y, (y) => change({ y })}
      />
    </label>
  {/if}
  {#if spec.y && shows && gathers}
    <select aria-label="Where rows share a mark" bind:value={() => spec.take, (take) => change({ take })}>
      {#each Object.entries(TAKES) as [value, words] (value)}<option {value}>{words}</option>{/each}
    </select>
  {/if}
  {#if colour && (spec.kind !== 'bar' || !spec.y || spec.take === 'sum')}
    <label class="row">
      Colour <ColumnSelect
        label="Colour"
        {columns}
        none="None"
        bind:value={() => spec.colour, (id) => change({ colour: id })}
      />
    </label>
  {/if}
</div>

<style>
  .row.kinds,
  .row.columns {
    flex: none;
    flex-wrap: wrap;
  }
  .kinds {
    gap: 4px;
  }
  .columns {
    column-gap: 14px;
  }
  .columns :global(select) {
    max-width: 200px;
  }
</style>
