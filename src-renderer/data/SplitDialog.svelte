<!-- Text to Columns. -->
<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import type { Column, Dataset } from '../state/project.svelte.ts';
  import ResultTable from '../ui/ResultTable.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';

  const { dataset, column, onclose }: { dataset: Dataset; column: Column; onclose: () => void } = $props();
  const { app, project } = useProject();
  const NAMED = { Comma: ',', Semicolon: ';', Slash: '/', Space: ' ', 'Line break': '\n' };
  let chosen = $state('');
  const target = $derived({ dataset: dataset.id, column: column.id });
  const trial = project.query('trySplit', () => ({ ...target, separator: chosen || undefined }));
  const {
    separator = '',
    parts = 0,
    rows = [],
  } = $derived<Partial<NonNullable<typeof trial.value>>>(trial.value ?? {});
  let other = $state<string>();
</script>

<WorkDialog
  title="Split &quot;{column.name}&quot; at a separator"
  action="Split"
  wide
  ready={!trial.busy && parts > 1}
  work={(job) => app.deciding('textToColumns', { ...target, separator })(job)}
  {onclose}
>
  <div class="row" role="group" aria-label="Separator">
    {#each Object.entries(NAMED) as [name, sign] (name)}
      <button type="button" aria-pressed={sign === separator} onclick={() => ([chosen, other] = [sign, ''])}>
        {name}
      </button>
    {/each}
    <input
      class="grow"
      aria-label="Another separator"
      placeholder="Other"
      bind:value={
        () => other ?? (Object.values(NAMED).includes(separator) ? '' : separator), (text) => (other = chosen = text)
      }
    />
  </div>
  {#if parts > 1}
    <ResultTable
      label="The first rows"
      columns={Array.from({ length: parts }, (_, at) => `${column.name} ${at + 1}`)}
      {rows}
    />
    <p class="soft small">The parts take its place. The whole text stays, in a hidden column.</p>
  {:else if trial.value}
    <p class="soft">The first values do not have this separator.</p>
  {/if}
</WorkDialog>
