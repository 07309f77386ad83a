<!-- Columns to tick, with a search for where there are hundreds. -->
<script lang="ts">
  import { count } from '../words.ts';

  interface Props {
    label: string;
    columns: readonly { id: string; name: string; examples?: string[] }[];
    ticked: string[];
    /** With these, each name can be typed over, which ticks its column. They are by the id of the column. */
    names?: Record<string, string>;
  }

  let { label, columns, ticked = $bindable(), names = $bindable() }: Props = $props();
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
<ul class={['boxed', { tall: names }]} aria-label={label}>
  {#each found.slice(0, LISTED) as column (column.id)}
    <li class="row">
      <label class="check grow">
        <input
          type="checkbox"
          aria-label={column.name}
          checked={ticked.includes(column.id)}
          onchange={({ currentTarget }) => tick([column], currentTarget.checked)}
        />
        {#if names}
          <input
            class="grow name"
            aria-label="Name for {column.name}"
            value={names[column.id] ?? column.name}
            oninput={({ currentTarget }) => (
              (names = { ...names, [column.id]: currentTarget.value }),
              tick([column], true)
            )}
          />
        {:else}
          <span class="clip">{column.name}</span>
        {/if}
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
  li label input.name {
    height: 22px;
    padding: 0 4px;
  }
  li label input.name:not(:hover, :focus) {
    border-color: transparent;
    background: none;
  }
  li {
    padding: 3px 10px;
  }
</style>
