<script lang="ts">
  import FolderDown from '@lucide/svelte/icons/folder-down';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import { perform } from '../state/actions.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { createProject } from '../state/imports.ts';
  import RecentProject from './RecentProject.svelte';

  const app = useApp();
  const projects = $derived(app.home?.projects ?? []);
  const trySample = (): Promise<void> => createProject(app, app.home ? [app.home.samples.first] : []);
</script>

<div class="scroll">
  <div class="page">
    <header class="row">
      <img src="./icon.svg" alt="" width="52" height="52" />
      <div>
        <h1>TISP</h1>
        <p class="soft">Saved web pages in, a clean spreadsheet out. Your pages stay on this computer.</p>
      </div>
    </header>

    <section class="drop" aria-labelledby="drop">
      <FolderDown />
      <h2 id="drop">Drop a folder or an archive of pages from one site</h2>
      <p class="soft">TISP compares the pages to tell their labels from their values.</p>
      <div class="row">
        <button class="primary" onclick={() => perform(app, 'newFromFolders')}>Choose a folder…</button>
        <button onclick={() => perform(app, 'newFromFiles')}>Choose archives or pages…</button>
        <button onclick={() => perform(app, 'newFromForm')}>Add from a search form…</button>
      </div>
    </section>

    {#if projects.length === 0}
      <section class="row sample" aria-labelledby="sample">
        <Lightbulb />
        <div class="grow">
          <h2 id="sample">No pages at hand?</h2>
          <p class="soft">Start with 40 pages of a fictional lighthouse register.</p>
        </div>
        <button onclick={trySample}>Try the sample site</button>
      </section>
    {/if}

    <section class="stack" aria-labelledby="recent">
      <div class="row links">
        <h2 id="recent" class="grow clip">Recent projects</h2>
        {#if projects.length > 0}<button class="link" onclick={trySample}>Try the sample site</button>{/if}
        <button class="link" onclick={() => perform(app, 'library')}>Search the library</button>
        <button class="link" onclick={() => perform(app, 'importTables')}>Import a table…</button>
        <button class="link" onclick={() => perform(app, 'open')}>Open a project…</button>
      </div>
      {#if projects.length > 0}
        <ul class="boxed">
          {#each projects as project (project.path)}<RecentProject {project} />{/each}
        </ul>
      {:else}
        <p class="soft wrap">None yet. Each site becomes one project file, which saves itself as you work.</p>
      {/if}
    </section>
  </div>
</div>

<style>
  .scroll {
    display: flex;
    flex: 1;
    overflow-y: auto;
  }
  .page {
    display: flex;
    flex-direction: column;
    gap: 24px;
    width: min(720px, 100%);
    margin: auto;
    padding: 32px 24px 56px;
  }
  header {
    gap: 14px;
  }
  h1 {
    font-size: 22px;
    line-height: 1.2;
  }
  .drop {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 4px;
    padding: 44px 24px;
    border: 1.5px dashed var(--edge);
    border-radius: 12px;
    background: var(--panel);
    text-align: center;
  }
  .drop :global(svg.lucide) {
    width: 36px;
    height: 36px;
    margin-bottom: 8px;
    color: var(--accent);
    stroke-width: 1.5;
  }
  .drop .row {
    margin-top: 14px;
  }
  .drop button {
    height: 32px;
    padding: 0 14px;
  }
  .sample {
    gap: 14px;
    padding: 14px 16px;
    border-radius: 10px;
    background: var(--accent-wash);
  }
  .sample :global(svg.lucide) {
    width: 20px;
    height: 20px;
    color: var(--accent);
  }
  .sample h2,
  .links h2 {
    font-size: 13px;
  }
  .links {
    gap: 14px;
  }
</style>
