<!-- The sum of the selected numbers, as a spreadsheet shows it. -->
<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { plural } from '../words.ts';
  import type { GridState } from './grid-state.svelte.ts';

  const { grid }: { grid: GridState } = $props();
  const { project } = useProject();
  /** Adding up a whole wide sheet would keep the grid waiting. */
  const MOST_COLUMNS = 20;
  const result = project.query('sum', () => {
    const { selected } = grid;
    return selected.columns.length <= MOST_COLUMNS && selected.count * selected.columns.length > 1
      ? selected
      : undefined;
  });
  const figure = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 4 });
</script>

{#if result.value && result.value.count > 0}
  {const { sum, count, totals } = $derived(result.value)}
  <span class="clip" aria-busy={result.busy}>
    Sum {figure(sum)}, average {figure(sum / count)}{totals > 0 ? `, without ${plural(totals, 'row')} of totals` : ''}
  </span>
{/if}
