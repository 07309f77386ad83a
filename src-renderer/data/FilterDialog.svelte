<script lang="ts">
  import { untrack } from 'svelte';
  import { useProject } from '../state/app.svelte.ts';
  import type { Column, Dataset, Filter } from '../state/project.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { count } from '../words.ts';

  const { dataset, column, onclose }: { dataset: Dataset; column: Column; onclose: () => void } = $props();
  const { project } = useProject();
  const listed = project.query('columnValues', () => ({ dataset: dataset.id, column: column.id }));
  const before: Partial<Filter> =
    untrack(() => project.viewOf(dataset).filters.find((one) => one.column === column.id)) ?? {};
  let contains = $state(before.contains ?? '');
  let from = $state<Filter['from'] | null>(before.from);
  let to = $state<Filter['to'] | null>(before.to);
  /** Values are ticked unless they are in `others`, or the other way round. So those not listed have a state too. */
  let mostly = $state(before.only === undefined);
  let others = $state(before.only ?? before.except ?? []);

  const kind = $derived(column.typing.type === 'text' ? undefined : column.typing.type === 'date' ? 'date' : 'number');
  const values = $derived(
    (listed.value?.values ?? []).filter(([value]) => value.toLowerCase().includes(contains.trim().toLowerCase())),
  );

  function apply(filter?: Omit<Filter, 'column'>): void {
    const says = Object.values(filter ?? {}).some((part) => part !== undefined);
    project.setFilter(dataset, column.id, says ? filter : undefined);
    onclose();
  }

  function onsubmit(): void {
    const bound = (given: typeof from): Filter['from'] => (given === '' ? undefined : (given ?? undefined));
    const ticks = mostly ? { except: others.length > 0 ? others : undefined } : { only: others };
    apply({ contains: contains.trim() || undefined, from: bound(from), to: bound(to), ...ticks });
  }
</script>

<Modal title="Filter by &quot;{column.name}&quot;" {onclose} {onsubmit}>
  {#if kind}
    <div class="row">
      <label class="row grow">
        From <input
          class="grow"
          type={kind}
          step="any"
          max={kind === 'date' ? '9999-12-31' : undefined}
          bind:value={from}
        />
      </label>
      <label class="row grow">
        to <input
          class="grow"
          type={kind}
          step="any"
          max={kind === 'date' ? '9999-12-31' : undefined}
          bind:value={to}
        />
      </label>
    </div>
  {:else}
    <label class="row">Contains <input class="grow" bind:value={contains} /></label>
  {/if}
  <ul class="boxed">
    <li>
      <label class="check">
        <input
          type="checkbox"
          indeterminate={others.length > 0}
          checked={mostly && others.length === 0}
          onchange={({ currentTarget }) => ([mostly, others] = [currentTarget.checked, []])}
        />
        <strong>All values</strong>
      </label>
    </li>
    {#each values as [value, rows] (value)}
      <li>
        <label class="check">
          <input
            type="checkbox"
            checked={mostly !== others.includes(value)}
            onchange={() =>
              (others = others.includes(value) ? others.filter((one) => one !== value) : [...others, value])}
          />
          <span class={['grow clip', { soft: value === '' }]}>{value.slice(0, 200) || '(empty)'}</span>
          <span class="soft small figure">{count(rows)}</span>
        </label>
      </li>
    {/each}
  </ul>
  {#if listed.error}
    <p class="alert">{listed.error}</p>
  {:else if listed.value && listed.value.distinct > listed.value.values.length}
    <p class="soft small">These are the commonest of {count(listed.value.distinct)} values.</p>
  {/if}
  {#snippet buttons()}
    <button type="button" disabled={!before.column} onclick={() => apply()}>Clear</button>
    <span class="grow"></span>
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit">Filter</button>
  {/snippet}
</Modal>

<style>
  ul {
    height: 250px;
    padding: 4px 0;
  }
  li {
    padding: 3px 10px;
  }
  strong {
    font-weight: 600;
  }
</style>
