<!-- Groups the rows in view, and shows the first groups while they are being chosen. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { isNumeric, type Arguments, type Column } from '../state/project.svelte.ts';
  import ColumnSelect from '../ui/ColumnSelect.svelte';
  import ResultTable from '../ui/ResultTable.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { plural } from '../words.ts';
  import { freeName, saving } from './combine-actions.ts';

  type Grouping = Pick<Arguments<'group'>, 'by' | 'measures'>;
  type Take = Grouping['measures'][number]['take'];

  const { grid, onclose }: { grid: GridState; onclose: () => void } = $props();
  const { app, project } = useProject();
  const TAKES: Record<Take, string> = {
    count: 'Count',
    sum: 'Sum',
    mean: 'Average',
    median: 'Median',
    min: 'Least',
    max: 'Greatest',
    distinct: 'Different values',
  };
  const MOST_GROUPINGS = 5;
  const { columns, dataset, view } = $derived(grid);
  const columnOf = (id: string | undefined): Column | undefined => columns.find((column) => column.id === id);
  const isDate = (id: string | undefined): boolean => columnOf(id)?.typing.type === 'date';
  const fitting = (take: Take): Column[] =>
    columns.filter(
      (column) =>
        take === 'count' ||
        take === 'distinct' ||
        (isNumeric(column) && !column.key) ||
        (isDate(column.id) && /^m(in|ax)$/.test(take)),
    );

  const by = $state<Partial<Grouping['by'][number]>[]>([
    { column: untrack(() => columns[grid.selection.focus.column]?.id) },
  ]);
  const measures = $state<Grouping['measures']>([{ take: 'count' }]);
  const input = $derived({
    dataset: dataset.id,
    view,
    by: by.flatMap(({ column, period }) => (column ? { column, period: isDate(column) ? period : undefined } : [])),
    measures: measures.filter(({ take, column }) => column !== undefined || take === 'count'),
  });
  const trial = project.query('tryGroup', () => input);
  let typed = $state<string>();
  const name = $derived(
    typed ??
      freeName(project, `${dataset.name} ${input.by[0] ? `by ${columnOf(input.by[0].column)?.name}` : 'in all'}`),
  );

  function choose(measure: Grouping['measures'][number], take: Take): void {
    const allowed = fitting(take);
    measure.take = take;
    if (!allowed.some(({ id }) => id === measure.column))
      measure.column = take === 'count' ? undefined : allowed[0]?.id;
  }
</script>

<WorkDialog
  title="Group the rows"
  action="Save as a view"
  wide
  ready={!trial.error}
  work={saving(app, 'group', { ...input, name })}
  {onclose}
>
  <div class="stack choices">
    <h3>Group by</h3>
    {#each by as one, at (one)}
      <div class="row">
        <ColumnSelect label="Group by" {columns} none="Nothing: take all rows together" bind:value={one.column} />
        {#if isDate(one.column)}
          <select aria-label="Period" bind:value={one.period}>
            <option value={undefined}>Day</option><option value="month">Month</option><option value="year">Year</option>
          </select>
        {/if}
        {#if at > 0}<button
            type="button"
            class="icon"
            aria-label="Remove this grouping"
            onclick={() => by.splice(at, 1)}
          >
            <X />
          </button>{/if}
        {#if at === by.length - 1 && at < MOST_GROUPINGS - 1}<button
            type="button"
            class="link"
            onclick={() => by.push({})}
          >
            Then by…
          </button>{/if}
      </div>
    {/each}
    <h3>Work out</h3>
    {#each measures as measure, at (measure)}
      <div class="row">
        <select
          aria-label="Figure"
          value={measure.take}
          onchange={({ currentTarget }) => choose(measure, currentTarget.value as Take)}
        >
          {#each Object.entries(TAKES) as [value, words] (value)}<option {value}>{words}</option>{/each}
        </select>
        of
        <ColumnSelect
          label="Of the column"
          columns={fitting(measure.take)}
          none={measure.take === 'count' ? 'Rows' : undefined}
          bind:value={measure.column}
        />
        {#if at > 0}<button
            type="button"
            class="icon"
            aria-label="Remove this figure"
            onclick={() => measures.splice(at, 1)}
          >
            <X />
          </button>{/if}
        {#if at === measures.length - 1}
          <button
            type="button"
            class="link"
            onclick={() => measures.push({ take: 'sum', column: fitting('sum')[0]?.id })}
          >
            Another figure…
          </button>
        {/if}
      </div>
    {/each}
  </div>
  {#if trial.value}
    <ResultTable label="The first groups" columns={trial.value.columns} rows={trial.value.rows} />
    <p class="soft small wrap">
      {plural(trial.value.total, 'group')}. {trial.value.about}
      <span class="alert">{trial.value.warnings.join(' ')}</span>
    </p>
  {:else if trial.error}<p class="alert wrap">{trial.error}</p>{/if}
  <label class="row">Name <input class="grow" bind:value={() => name, (text) => (typed = text)} /></label>
</WorkDialog>

<style>
  .choices {
    flex: none;
    gap: 6px;
    max-height: 38vh;
    overflow-y: auto;
  }
  .choices :global(select) {
    max-width: 280px;
  }
</style>
