<!-- The first rows of a project's first datasets. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import ResultTable from '../ui/ResultTable.svelte';
  import { plural } from '../words.ts';

  const { title, glances }: { title: string; glances: NonNullable<Result<'adjustment'>['glances']>['before'] } =
    $props();
</script>

<section class="stack" aria-label={title}>
  <h3>{title}</h3>
  {#each glances as { name, rows, columns, first } (name)}
    <p class="small"><strong>{name}</strong> <span class="soft">{plural(rows, 'row')}</span></p>
    <ResultTable label="{title}: {name}" {columns} rows={first} />
  {:else}
    <p class="soft">The pages give no data.</p>
  {/each}
</section>

<style>
  section {
    flex: none;
    gap: 4px;
  }
</style>
