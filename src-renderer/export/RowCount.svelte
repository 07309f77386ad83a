<!-- How many of a dataset's rows an export will have. -->
<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { isFiltered, type Dataset } from '../state/project.svelte.ts';
  import { count, plural } from '../words.ts';

  const { dataset, asShown, withPending }: { dataset: Dataset; asShown: boolean; withPending: boolean } = $props();
  const { project } = useProject();
  const view = $derived(project.viewOf(dataset));
  const filtered = $derived(asShown && isFiltered(view));
  // The grid has no waiting values, so it cannot count the rows that they would bring through a filter.
  const shown = project.query('rows', () =>
    filtered && !withPending ? { dataset: dataset.id, view, from: 0, count: 0, columns: [] } : undefined,
  );
</script>

{#if filtered}{shown.value ? count(shown.value.total) : 'some'} of{/if}
{plural(dataset.rows, 'row')}
