<script lang="ts">
  import type { Component } from 'svelte';
  import ChangesView from '../changes/ChangesView.svelte';
  import CheckView from '../check/CheckView.svelte';
  import DataView from '../data/DataView.svelte';
  import ExportView from '../export/ExportView.svelte';
  import LibraryView from '../library/LibraryView.svelte';
  import PagesView from '../pages/PagesView.svelte';
  import HistoryView from '../patterns/HistoryView.svelte';
  import PatternsView from '../patterns/PatternsView.svelte';
  import ImportView from '../projects/ImportView.svelte';
  import ProjectsView from '../projects/ProjectsView.svelte';
  import ReviewView from '../review/ReviewView.svelte';
  import { actionFor, perform } from '../state/actions.ts';
  import { App, provideApp, type View } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import { watch } from '../state/watch.svelte.ts';
  import { keepFocus } from '../ui/focus.ts';
  import DropTarget from './DropTarget.svelte';
  import Notices from './Notices.svelte';
  import Overlays from './Overlays.svelte';
  import Sidebar from './Sidebar.svelte';

  const VIEWS: Record<View, Component> = {
    projects: ProjectsView,
    data: DataView,
    check: CheckView,
    review: ReviewView,
    patterns: PatternsView,
    history: HistoryView,
    pages: PagesView,
    changes: ChangesView,
    export: ExportView,
    library: LibraryView,
  };

  const app: App = provideApp(
    new App((request) => void ('action' in request ? perform(app, request.action) : app.open(request.open[0] ?? ''))),
  );
  const Shown = $derived(VIEWS[app.project || app.view === 'library' ? app.view : 'projects']);
  const importing = $derived(app.job?.isImport ? app.job : undefined);
  const theme = $derived(app.home?.theme ?? 'system');

  /** A window that is reloaded goes back to its project. */
  const reloaded = sessionStorage.getItem('project') || undefined;

  void app.attempt(new Job('Starting'), async () => {
    await app.loadHome();
    const [given] = await app.platform.call('opening', {});
    const file = reloaded ?? given;
    if (file !== undefined) void app.open(file);
  });

  $effect(() => {
    if (!app.home) return;
    document.documentElement.dataset.theme = theme;
    sessionStorage.setItem('project', app.project?.path ?? '');
    document.title = app.project ? `${app.project.name} – TISP` : 'TISP';
    if (app.platform.desktop) void app.platform.call('showState', { project: app.project?.path ?? null, theme });
  });

  // Nothing waits for this: the library may be busy, and its own view says what is wrong with it.
  const recent = $derived(app.home?.projects.map(({ path }) => path).sort() ?? []);
  watch(
    () => recent,
    () => recent.length > 0 && app.library.call('libraryTrack', { projects: recent }).catch(console.error),
  );

  function onkeydown(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    void perform(app, action);
  }

  /** The command line may have changed the project meanwhile. If it is doing so now, the next action says so. */
  function onfocus(): void {
    const { project, job } = app;
    if (project && !job && performance.now() - leftAt > 1000)
      app.inTurn(new Job('Updating'), (own) => project.refresh(own)).catch(console.error);
  }
  let leftAt = Infinity;
</script>

<svelte:window {onkeydown} {onfocus} onblur={() => (leftAt = document.hasFocus() ? Infinity : performance.now())} />

<div class="window" {@attach keepFocus}>
  {#key app.project}
    {#if app.project}<Sidebar />{/if}
    <main class="view" tabindex="-1">
      {#if importing}
        <ImportView job={importing} />
      {:else if app.home}
        {#if app.project && !app.isOutsideProject}<Notices />{/if}
        <Shown />
      {/if}
    </main>
  {/key}
</div>
<DropTarget />
<Overlays />

<style>
  main {
    outline: none;
  }
  .window {
    position: fixed;
    inset: 0;
    display: flex;
  }
</style>
