<script lang="ts">
  import { untrack } from 'svelte';
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { isNumeric } from '../state/project.svelte.ts';
  import ColumnSelect from '../ui/ColumnSelect.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { saving } from './combine-actions.ts';

  const { grid, onclose }: { grid: GridState; onclose: () => void } = $props();
  const { app } = useProject();
  const OPERATIONS = {
    minus: ['minus', 'Difference'],
    change: ['as a change in percent from', 'Change (%)'],
    over: ['divided by', 'Ratio'],
    times: ['times', 'Product'],
    plus: ['plus', 'Sum'],
  } as const;
  const numbers = $derived(grid.columns.filter((column) => isNumeric(column) && !column.key));
  const first = untrack(
    () => numbers.find((column) => column === grid.columns[grid.selection.focus.column]) ?? numbers[0],
  );
  // A column that Extend has added is named after the one that it is to be compared with.
  const namesake = untrack(() => numbers.find(({ name }) => first?.name.startsWith(`${name}, `)));
  let left = $state((namesake ?? first)?.id);
  let right = $state(namesake && first?.id);
  let operation = $state<keyof typeof OPERATIONS>('minus');
  let typed = $state<string>();
  const name = $derived(typed ?? OPERATIONS[operation][1]);
</script>

<WorkDialog
  title="Calculate a column"
  action="Add the column"
  ready={Boolean(left && right)}
  work={saving(app, 'calculate', { dataset: grid.dataset.id, name, left: left ?? '', operation, right: right ?? '' })}
  {onclose}
>
  <ColumnSelect label="First column" columns={numbers} bind:value={left} />
  <div class="row">
    <select class="grow" aria-label="Operation" bind:value={operation}>
      {#each Object.entries(OPERATIONS) as [value, [words]] (value)}<option {value}>{words}</option>{/each}
    </select>
    <button type="button" onclick={() => ([left, right] = [right, left])}>Swap the columns</button>
  </div>
  <ColumnSelect label="Second column" columns={numbers} bind:value={right} />
  <label class="row">Name <input class="grow" bind:value={() => name, (text) => (typed = text)} /></label>
  <p class="soft">A row that lacks either number stays empty.</p>
</WorkDialog>
