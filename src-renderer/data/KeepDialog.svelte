<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import ColumnTicks from '../ui/ColumnTicks.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { examplesIn } from './with-examples.svelte.ts';

  const { dataset, onclose }: { dataset: Dataset; onclose: () => void } = $props();
  const { app, project } = useProject();
  const examplesOf = examplesIn(project, () => dataset);
  const columns = $derived(
    dataset.columns
      .toSorted((a, b) => Number(a.hidden) - Number(b.hidden))
      .map((column) => ({ ...column, examples: examplesOf(column) })),
  );
  let ticked = $state<string[]>([]);
  let names = $state<Record<string, string>>({});
  const nameOf = (id: string): string => names[id] ?? columns.find((column) => column.id === id)?.name ?? '';
</script>

<WorkDialog
  title="Keep only some columns of {dataset.name}"
  action="Keep only these"
  wide
  ready={ticked.length > 0}
  work={(job) =>
    app.deciding('keepColumns', { dataset: dataset.id, columns: [...ticked], names: ticked.map(nameOf) })(job)}
  {onclose}
>
  <ColumnTicks label="Columns to keep" {columns} bind:names bind:ticked />
  <p class="soft small">Type over a name to change it. The others are hidden, and stay in the project.</p>
</WorkDialog>
