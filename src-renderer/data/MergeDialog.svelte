<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import type { Column, Dataset } from '../state/project.svelte.ts';
  import ColumnTicks from '../ui/ColumnTicks.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { percent } from '../words.ts';
  import { examplesIn } from './with-examples.svelte.ts';

  const { dataset, into, onclose }: { dataset: Dataset; into: Column; onclose: () => void } = $props();
  const { app, project } = useProject();
  const examplesOf = examplesIn(project, () => dataset);
  const columns = $derived(
    dataset.columns
      .filter(({ id, labels, derived, hidden }) => id !== into.id && labels.length > 0 && !derived && !hidden)
      .map((column) => ({
        ...column,
        examples: [`${percent(column.filled, dataset.rows)} filled`, ...examplesOf(column)],
      })),
  );
  let ticked = $state<string[]>([]);
</script>

<WorkDialog
  title="Merge columns into &quot;{into.name}&quot;"
  action="Merge"
  wide
  ready={ticked.length > 0}
  work={(job) => app.deciding('mergeColumns', { dataset: dataset.id, columns: [...ticked], into: into.id })(job)}
  {onclose}
>
  <p class="soft">
    Their values fill its gaps. Where it has a different value already, the other column stays and keeps its own.
  </p>
  <ColumnTicks label="Columns to merge" {columns} bind:ticked />
</WorkDialog>
