<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { count, percent, plural } from '../words.ts';
  import Findings from './Findings.svelte';
  import Question from './Question.svelte';

  const { standing }: { standing: Result<'library'> } = $props();
  const { library } = useApp();
  const LISTED = 20;
  const names = $derived(
    library.names
      .split(/[,;]/)
      .map((name) => name.trim())
      .filter(Boolean),
  );
  const last = $derived(names.at(-1));
  const beside = library.query('suggest', () => ({ attributes: names, limit: LISTED }));
  const synonyms = library.query('synonyms', () => ({ context: names, limit: LISTED }));
  const values = library.query('values', () => (last ? { attribute: last } : undefined));
  const [suggestions, pairs, known] = $derived([
    beside.value?.suggestions ?? [],
    synonyms.value?.pairs ?? [],
    values.value?.values ?? [],
  ]);
</script>

<Question
  label="Names of columns"
  hint="With commas between them. The library has {plural(standing.attributes, 'name')} in {plural(
    standing.schemas,
    'schema',
  )}."
  bind:value={library.names}
/>
<div class="split lists">
  <Findings
    title={last ? 'Columns that go with them' : 'Usual columns'}
    query={beside}
    headers={['Column', 'Share of tables']}
    count={suggestions.length}
  >
    {#each suggestions as { attribute, schemas } (attribute)}
      <tr>
        <td>
          <button class="link" onclick={() => (library.names = [...names, attribute].join(', '))}>{attribute}</button>
        </td>
        <td class="figure">{percent(schemas, beside.value?.schemas ?? 1)}</td>
      </tr>
    {/each}
  </Findings>
  <Findings title="Names that may mean the same" query={synonyms} headers={['Name', 'Other name']} count={pairs.length}>
    {#each pairs as pair (pair)}<tr><td>{pair.a}</td><td>{pair.b}</td></tr>{/each}
  </Findings>
  {#if last}
    <Findings title={`Values of "${last}"`} query={values} headers={['Value', 'Sites', 'Cells']} count={known.length}>
      {#each known as one (one.value)}
        <tr>
          <td title={one.value}>{one.value}</td><td class="figure">{count(one.sites)}</td><td class="figure">
            {count(one.count)}
          </td>
        </tr>
      {/each}
    </Findings>
  {/if}
</div>

<style>
  .lists {
    gap: 20px;
    padding: 16px;
  }
</style>
