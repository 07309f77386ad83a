<!-- Columns to tick, with a search for where there are hundreds. -->
<script lang="ts">
  import { count } from '../words.ts';

  interface Props {
    label: string;
    columns: readonly { id: string; name: string; examples?: string[] }[];
    ticked: string[];
    tall?: boolean;
  }

  let { label, columns, ticked = $bindable(), tall = false }: Props = $props();
  const LISTED = 300;
  let words = $state('');
  const found = $derived(columns.filter(({ name }) => name.toLowerCase().includes(words.trim().toLowerCase())));

  function tick(some: Props['columns'], on: boolean): void {
    const [changed, before] = [new Set(some), new Set(ticked)];
    ticked = columns.flatMap((column) => ((changed.has(column) ? on : before.has(column.id)) ? column.id : []));
  }
</script>

<div class="row">
  <h3 class="grow">{label}: {count(ticked.length)} of {count(columns.length)}</h3>
  <button type="button" class="link small" onclick={() => tick(found, true)}>{words ? 'All these' : 'All'}</button>
  <button type="button" class="link small" onclick={() => tick(found, false)}>None</button>
  <input
    placeholder="Find a column"
    aria-label="Find a column"
    bind:value={words}
    onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
  />
</div>
<ul class={['boxed', { tall }]} aria-label={label}>
  {#each found.slice(0, LISTED) as column (column.id)}
    <li class="row">
      <label class="check grow">
        <input
          type="checkbox"
          checked={ticked.includes(column.id)}
          onchange={({ currentTarget }) => tick([column], currentTarget.checked)}
        />
        <span class="clip">{column.name}</span>
      </label>
      {#if column.examples}<span class="grow clip soft small">{column.examples.join('; ')}</span>{/if}
    </li>
  {:else}
    <li class="soft">No column has that in its name.</li>
  {/each}
  {#if found.length > LISTED}<li class="soft">and {count(found.length - LISTED)} more; type a name to find one</li>{/if}
</ul>

<style>
  ul {
    height: 190px;
    min-height: 80px;
    padding: 4px 0;
  }
  ul.tall {
    height: 380px;
  }
  li {
    padding: 3px 10px;
  }
</style>
