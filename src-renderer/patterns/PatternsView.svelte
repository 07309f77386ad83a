<script lang="ts">
  import Layout from '@lucide/svelte/icons/layout-template';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { takeFocus } from '../ui/focus.ts';
  import { keepInView, movedTo } from '../ui/list-keys.ts';
  import Search from '../ui/Search.svelte';
  import { plural } from '../words.ts';
  import Corrector from './Corrector.svelte';
  import TableDetail from './TableDetail.svelte';
  import { tablesOf } from './tables.ts';

  const { project } = useProject();
  const patterns = project.query('patterns', () => ({}));
  let words = $state('');
  const all = $derived(patterns.value ? tablesOf(patterns.value) : []);
  const tables = $derived(all.filter(({ words: own }) => own.includes(words.trim().toLowerCase())));
  const groups = $derived([...new Set(tables.map(({ group }) => group))]);
  let chosen = $state('');
  const current = $derived(tables.find(({ id }) => id === chosen) ?? tables[0]);
  let correcting = $state(false);

  function onkeydown(event: KeyboardEvent): void {
    chosen = tables[movedTo(event, current ? tables.indexOf(current) : 0, tables.length) ?? -1]?.id ?? chosen;
    if (event.key === 'Enter') correcting = !current?.pattern?.text;
  }
</script>

{#if correcting && current}
  <Corrector table={current} onclose={() => ([chosen, correcting] = [current.id, false])} />
{:else}
  <header class="bar">
    <h1>Patterns</h1>
    <span class="grow clip soft">How the tables and the text of the pages are read</span>
    <Search label="Search tables" bind:value={words} />
  </header>
  {#if current}
    <div class="split">
      <div
        class="side-list"
        role="listbox"
        tabindex="0"
        aria-label="Tables"
        aria-activedescendant="table-{current.id}"
        {onkeydown}
        {@attach takeFocus}
      >
        {#each groups as group (group)}
          <div role="group" aria-label={group}>
            <p class="soft small clip" aria-hidden="true">{group}</p>
            {#each tables.filter((table) => table.group === group) as { id, name, pages, summary, pattern } (id)}
              <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the keys and the focus) -->
              <div
                id="table-{id}"
                class={['item', { current: id === current.id }]}
                role="option"
                aria-selected={id === current.id}
                onclick={() => (chosen = id)}
                {@attach keepInView(id === current.id)}
              >
                <span class="row">
                  <span class="grow clip name">{name}</span>
                  {#if pattern?.evidence.source === 'guess'}<span class="tag alert">Guessed</span>{/if}
                  <span class="soft small figure">{plural(pages, 'page')}</span>
                </span>
                <span class="soft small clip">{summary}</span>
              </div>
            {/each}
          </div>
        {/each}
      </div>
      <TableDetail table={current} oncorrect={() => (correcting = true)} />
    </div>
  {:else if all.length > 0}
    <Empty icon={Layout} title="No table matches" text="The search looks at the names of tables and at their labels." />
  {:else if !patterns.busy}
    <Empty
      icon={Layout}
      title="No patterns"
      text={patterns.error || 'A pattern is learned from labels and values that recur. These pages have none.'}
    />
  {/if}
{/if}

<style>
  .side-list {
    width: clamp(230px, 27%, 330px);
  }
  p {
    padding: 14px 16px 4px;
    font-weight: 600;
  }
  .item {
    display: flex;
    flex-direction: column;
    padding: 7px 16px;
    scroll-margin-top: 36px;
    content-visibility: auto;
    contain-intrinsic-height: 36px;
  }
  .name {
    font-weight: 500;
  }
</style>
