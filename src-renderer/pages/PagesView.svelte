<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import type { Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import { watch } from '../state/watch.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { takeFocus } from '../ui/focus.ts';
  import { movedTo } from '../ui/list-keys.ts';
  import Search from '../ui/Search.svelte';
  import SidePanel from '../ui/SidePanel.svelte';
  import { stretchAround, VirtualList } from '../ui/virtual.svelte.ts';
  import { count, plural, sentence } from '../words.ts';
  import PagePanel from './PagePanel.svelte';

  type Page = Result<'pages'>['pages'][number];

  const { app, project } = useProject();
  const STATES = {
    read: 'Read',
    waiting: 'Waiting on review',
    'nothing found': 'Nothing found',
    failed: 'Failed',
    removed: 'Removed',
  };
  const [ROW_HEIGHT, STEP] = [44, 100];
  let search = $state('');
  let wanted = $state<Page['state']>();
  let element = $state<HTMLElement>();
  let total = $state(0);
  let at = $state(0);
  let current = $state.raw<Page>();

  const list = new VirtualList(() => ({ element, count: total, sizeOf: () => ROW_HEIGHT, fixed: 0, overscan: 6 }));
  const loaded = project.query('pages', () => ({ state: wanted, search, ...stretchAround(list.items, STEP) }));
  const pageAt = (index: number): Page | undefined => loaded.value?.pages[index - (loaded.answered?.input.from ?? 0)];
  const counts = $derived(
    loaded.value?.counts.filter(({ state, pages }) => state !== 'removed' || pages > 0 || state === wanted) ?? [],
  );
  /** What a search or a state narrows the list to can be removed at once. */
  const narrowed = $derived(
    wanted !== 'removed' && wanted !== 'read' && (wanted !== undefined || search.trim() !== '') && total > 0,
  );

  $effect(() => void (total = loaded.value?.total ?? 0));
  watch(
    () => [wanted, search],
    () => {
      at = 0;
      element?.scrollTo({ top: 0 });
    },
  );
  $effect(() => void (at = Math.max(0, Math.min(at, total - 1))));
  $effect(() => {
    if (pageAt(at) || total === 0) current = pageAt(at);
  });

  function onkeydown(event: KeyboardEvent): void {
    const to = movedTo(event, at, total);
    if (to !== undefined) list.reveal((at = to));
    else if (event.key === 'Delete' && current && current.state !== 'removed')
      void app.decide('removePages', { pages: [current.name] });
  }

  async function removeListed(): Promise<void> {
    const listed = await app.attempt(new Job('Finding the pages'), () =>
      project.call('pages', { state: wanted, search, from: 0, count: total }),
    );
    if (listed) await app.decide('removePages', { pages: listed.pages.map(({ name }) => name) });
  }
</script>

<header class="bar">
  <h1>Pages</h1>
  <div class="row grow states" role="group" aria-label="State">
    <button class="quiet" aria-pressed={wanted === undefined} onclick={() => (wanted = undefined)}>
      All <span class="soft figure">
        {count(counts.reduce((sum, { state, pages }) => sum + (state === 'removed' ? 0 : pages), 0))}
      </span>
    </button>
    {#each counts as { state: one, pages } (one)}
      <button class="quiet" aria-pressed={wanted === one} onclick={() => (wanted = one)}>
        {STATES[one]} <span class="soft figure">{count(pages)}</span>
      </button>
    {/each}
  </div>
  {#if narrowed}<button onclick={removeListed}>
      {wanted === 'failed' ? 'Clear' : 'Remove'}
      {total > 1 ? `these ${count(total)}` : 'this one'}
    </button>{/if}
  <Search label="Search pages" bind:value={search} />
</header>
{#if total > 0}
  <div class="split">
    <div
      class="grow list"
      role="listbox"
      tabindex="0"
      aria-label="Pages"
      aria-activedescendant={list.items.some(({ index }) => index === at) ? `page-${at}` : undefined}
      {onkeydown}
      bind:this={element}
      {@attach takeFocus}
    >
      <div class="sheet" role="presentation" style:height="{list.size}px">
        {#each list.items as { index, start } (index)}
          {const page = $derived(pageAt(index))}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the keys and the focus) -->
          <div
            id="page-{index}"
            class={['item', { current: index === at }]}
            role="option"
            aria-selected={index === at}
            aria-posinset={index + 1}
            aria-setsize={total}
            style:translate="0 {start}px"
            style:height="{ROW_HEIGHT}px"
            onclick={() => (at = index)}
          >
            {#if page}
              <span class="lines">
                <span class="clip name">{page.subject || page.name}</span><span class="clip soft small">
                  {page.subject ? page.name : ''}
                </span>
              </span>
              <span>
                <span
                  class={[
                    'tag',
                    {
                      accent: page.state === 'waiting',
                      alert: page.state === 'failed' || page.state === 'nothing found',
                    },
                  ]}
                >
                  {STATES[page.state]}
                </span>
              </span>
              <span class="soft small reason" title={page.reason}>
                {page.reason ? sentence(page.reason) : plural(page.values, 'value')}
              </span>
            {/if}
          </div>
        {/each}
      </div>
    </div>
    {#if current}<SidePanel label="The selected page"><PagePanel page={current} /></SidePanel>{/if}
  </div>
{:else if loaded.value?.total === 0 || loaded.error}
  <Empty
    icon={Files}
    title={project.overview.pages === 0 ? 'No pages yet' : 'No such pages'}
    text={loaded.error ||
      (wanted || search
        ? 'No page is in this state, or has these words.'
        : 'Drop a folder or an archive of saved pages on this window.')}
  />
{/if}

<style>
  .states {
    flex: 1 0 auto;
    gap: 2px;
  }
  .states button {
    padding: 0 8px;
  }
  .list {
    overflow-y: auto;
  }
  .sheet {
    position: relative;
  }
  .item {
    position: absolute;
    display: grid;
    grid-template-columns: minmax(0, 1fr) 128px minmax(0, 1.1fr);
    align-items: center;
    gap: 12px;
    width: 100%;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  .tag {
    display: inline-block;
  }
  .lines {
    display: flex;
    flex-direction: column;
    line-height: 1.3;
  }
  .name {
    font-weight: 500;
  }
  .reason {
    max-height: 32px;
    overflow: hidden;
    line-height: 16px;
  }
</style>
