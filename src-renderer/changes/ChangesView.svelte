<script lang="ts">
  import Diff from '@lucide/svelte/icons/diff';
  import { perform } from '../state/actions.ts';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Search from '../ui/Search.svelte';
  import SidePanel from '../ui/SidePanel.svelte';
  import ChangeList from './ChangeList.svelte';
  import { showMatchingMenu } from './matching.ts';
  import SubjectHistory, { type Subject } from './SubjectHistory.svelte';
  import SubjectList from './SubjectList.svelte';

  const { app, project } = useProject();
  const loaded = project.query('snapshots', () => ({}));
  const snapshots = $derived(loaded.value ?? []);
  let tab = $state<'changes' | 'history'>('changes');
  let search = $state('');
  let chosen = $state.raw<Subject>();
</script>

<header class="bar">
  <h1>Changes</h1>
  {#if snapshots.length > 1}
    <div class="row grow tabs" role="group" aria-label="Show">
      <button class="quiet" aria-pressed={tab === 'changes'} onclick={() => (tab = 'changes')}>
        Between snapshots
      </button>
      <button class="quiet" aria-pressed={tab === 'history'} onclick={() => (tab = 'history')}>History of each</button>
    </div>
    <Search label="Search the changes" bind:value={search} />
    <button aria-haspopup="menu" onclick={({ currentTarget }) => showMatchingMenu(app, project, currentTarget)}>
      Keys and ignored columns
    </button>
  {/if}
</header>
{#if snapshots.length > 1}
  <div class="split">
    <div class="view">
      {#if tab === 'changes'}<ChangeList {snapshots} {search} bind:chosen />{:else}<SubjectList
          {search}
          bind:chosen
        />{/if}
    </div>
    {#if chosen}<SidePanel label="The history of the selected subject">
        <SubjectHistory subject={chosen} />
      </SidePanel>{/if}
  </div>
{:else if loaded.value || loaded.error}
  <Empty
    icon={Diff}
    title="Nothing to compare yet"
    text={loaded.error ||
      'Save the site again later and add it. What was added, has gone or has changed will be listed here.'}
  >
    <button class="primary" onclick={() => perform(app, 'addFolders')}>Add a later copy…</button>
  </Empty>
{/if}

<style>
  .tabs {
    flex: 1 0 auto;
    gap: 2px;
  }
  .view :global(.tools) {
    flex: none;
    flex-wrap: wrap;
    padding: 8px 12px 8px 16px;
    border-bottom: 1px solid var(--line);
  }
  .view :global(.rows) {
    flex: 1;
    overflow: auto;
    outline-offset: -2px;
  }
  .view :global(.rows > p) {
    padding: 20px;
    text-align: center;
  }
  .view :global(table.plain :is(th, td):first-child) {
    padding-left: 16px;
  }
  .view :global(tr.chosen) {
    background: var(--accent-wash);
  }
  .view :global(td button.link) {
    display: block;
    max-width: 100%;
    overflow: hidden;
    color: inherit;
    text-overflow: ellipsis;
  }
</style>
