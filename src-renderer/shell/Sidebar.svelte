<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Diff from '@lucide/svelte/icons/diff';
  import Download from '@lucide/svelte/icons/download';
  import Files from '@lucide/svelte/icons/files';
  import History from '@lucide/svelte/icons/history';
  import Inbox from '@lucide/svelte/icons/inbox';
  import Layout from '@lucide/svelte/icons/layout-template';
  import Library from '@lucide/svelte/icons/library';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Plus from '@lucide/svelte/icons/plus';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Table from '@lucide/svelte/icons/table-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { ACTIONS, type Action, type ActionName } from '../../src-main/host/actions.ts';
  import DatasetList from '../data/DatasetList.svelte';
  import { perform } from '../state/actions.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { MenuItem } from '../state/overlays.svelte.ts';
  import { count, shortcut } from '../words.ts';

  const { app, project } = useProject();
  const { overview } = $derived(project);
  const ICONS = {
    data: Table,
    check: ListChecks,
    review: Inbox,
    patterns: Layout,
    history: History,
    pages: Files,
    changes: Diff,
    export: Download,
    library: Library,
  };
  const views = Object.keys(ICONS) as (keyof typeof ICONS)[];

  /** A project with more cells takes long enough to check that a person would wait for it after each decision. */
  const CHECKED_UNASKED = 200_000;
  const isSmall = $derived(
    overview.datasets.reduce((cells, { rows, columns }) => cells + rows * columns.length, 0) <= CHECKED_UNASKED,
  );
  const checked = project.query('check', () => (isSmall && overview.pages > 0 ? {} : undefined));
  $effect(() => void (project.findings = checked.value));

  function item(action: ActionName): MenuItem {
    const { label, key }: Action = ACTIONS[action];
    return { label, hint: key && app.platform.desktop ? shortcut(key) : undefined, run: () => perform(app, action) };
  }

  const themes = (): MenuItem[] =>
    (['themeSystem', 'themeLight', 'themeDark'] as const).map((action) => ({
      ...item(action),
      checked: action.toLowerCase() === `theme${app.home?.theme}`,
    }));

  const projectMenu = (): MenuItem[][] => [
    [{ ...item('projects'), label: 'All projects' }, item('newFromFolders'), item('open')],
    [item('rename'), item('close')],
    themes(),
    [item('shortcuts')],
  ];
</script>

<nav aria-label="Project" inert={app.job?.isImport}>
  <button
    class="quiet project"
    aria-haspopup="menu"
    title={project.path}
    onclick={({ currentTarget }) => app.overlays.showMenu(currentTarget, 'Project', projectMenu())}
  >
    <img src="./icon.svg" alt="" width="22" height="22" />
    <strong class="grow clip">{project.name}</strong>
    <ChevronDown />
  </button>
  <ul>
    {#each views as view (view)}
      {const Icon = $derived(ICONS[view])}
      <li>
        <button
          class="quiet place"
          aria-current={app.view === view ? 'page' : undefined}
          onclick={() => (app.view = view)}
        >
          <Icon /><span class="grow">{ACTIONS[view].label}</span>
          {#if view === 'review' && overview.pending > 0}
            <span class="tag badge" title="Adjustments waiting">{count(overview.pending)}</span>
          {:else if view === 'check' && checked.value?.length}
            <span class="tag alert" title="Things to check">{count(checked.value.length)}</span>
          {:else if view === 'pages'}
            {#if overview.unread > 0}<span class="tag alert" title="Failed, or nothing found">
                {count(overview.unread)}
              </span>{/if}
            <span class="soft small figure">{count(overview.pages)}</span>
          {/if}
        </button>
      </li>
    {/each}
  </ul>
  <DatasetList />
  <div class="row foot">
    <button
      aria-haspopup="menu"
      onclick={({ currentTarget }) =>
        app.overlays.showMenu(currentTarget, 'Add pages', [
          [item('addFolders'), item('addFiles'), item('addFromForm')],
          [item('rescan')],
          [item('importTables')],
        ])}
    >
      <Plus />Add pages
    </button>
    <span class="grow"></span>
    {#each [['undo', Undo], ['redo', Redo]] as const as [step, Icon] (step)}
      {const { label } = $derived(ACTIONS[step])}
      <button
        class="icon"
        aria-label={label}
        title={overview[step] ? `${label}: ${overview[step]}` : label}
        disabled={!overview[step]}
        onclick={() => app.decide(step, {})}
      >
        <Icon />
      </button>
    {/each}
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 208px;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  .project {
    gap: 8px;
    height: 36px;
    margin: 6px 8px 8px;
    padding: 0 6px 0 4px;
    text-align: left;
  }
  strong {
    font-weight: 600;
  }
  ul {
    padding: 0 8px;
  }
  nav :global(.place) {
    display: flex;
    gap: 9px;
    width: 100%;
    height: 30px;
    padding: 0 8px;
    outline-offset: -2px;
    text-align: left;
  }
  nav :global(.place svg) {
    color: var(--soft);
  }
  .place[aria-current],
  .place[aria-current]:hover {
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 600;
  }
  .place[aria-current] :global(svg) {
    color: inherit;
  }
  .badge {
    background: var(--accent-fill);
    color: #fff;
  }
  .foot {
    gap: 0;
    padding: 8px;
    border-top: 1px solid var(--line);
  }
</style>
