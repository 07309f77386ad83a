<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import LibraryIcon from '@lucide/svelte/icons/library';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount } from 'svelte';
  import type { Result } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { count, plural } from '../words.ts';
  import ColumnsTab from './ColumnsTab.svelte';
  import ProjectsTab from './ProjectsTab.svelte';
  import SearchTab from './SearchTab.svelte';

  type Standing = Result<'library'>;

  const app = useApp();
  const { library } = app;
  const TABS = [
    ['search', 'Search'],
    ['columns', 'Columns'],
    ['projects', 'Projects'],
  ] as const;
  let standing = $state.raw<Standing>();
  let tried = $state(false);

  async function change(title: string, work: (job: Job) => Promise<Standing>): Promise<void> {
    standing = (await app.attempt(new Job(title), work)) ?? standing;
    tried = true;
  }

  const update = (): Promise<void> => change('Updating the library', (job) => library.call('library', {}, job));
  onMount(() => void update());

  async function add(): Promise<void> {
    const projects = await app.platform.choose('project');
    if (Array.isArray(projects) && projects.length > 0)
      await change('Adding the project', (job) => library.call('libraryAdd', { projects }, job));
  }
</script>

<header class="bar">
  {#if !app.project}
    <button class="icon" aria-label="Back to the projects" onclick={() => (app.view = 'projects')}>
      <ArrowLeft />
    </button>
  {/if}
  <h1>Library</h1>
  {#if standing && standing.projects.length > 0}
    <div class="row tabs">
      {#each TABS as [tab, name] (tab)}
        <button class="quiet" aria-pressed={library.tab === tab} onclick={() => (library.tab = tab)}>{name}</button>
      {/each}
    </div>
    <span class="grow"></span>
    {#if standing.warnings.length > 0}
      <button class="quiet alert" onclick={() => (library.tab = 'projects')}>
        <TriangleAlert />{count(standing.warnings.length)} out of date
      </button>
    {/if}
    <span class="soft figure">
      {plural(
        standing.projects.reduce((all, { datasets }) => all + datasets, 0),
        'dataset',
      )} in {plural(standing.projects.length, 'project')}
    </span>
  {/if}
</header>
{#if !standing}
  {#if tried}
    <Empty
      icon={LibraryIcon}
      title="The library is not up to date"
      text="It can be searched once its projects have been read."
    >
      <button class="primary" onclick={update}>Update it</button>
    </Empty>
  {/if}
{:else if standing.projects.length === 0}
  <Empty
    icon={LibraryIcon}
    title="The library is empty"
    text="It searches the datasets of all your projects at once. A project joins it when you make or open it."
  >
    <button class="primary" onclick={add}>Add a project…</button>
  </Empty>
{:else if library.tab === 'search'}
  <SearchTab />
{:else if library.tab === 'columns'}
  <ColumnsTab {standing} />
{:else}
  <ProjectsTab {standing} {change} {add} />
{/if}

<style>
  .tabs {
    gap: 2px;
    margin-left: 12px;
  }
</style>
