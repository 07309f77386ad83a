<!-- What the latest import came to, and for the sample site the next thing to try. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { useProject } from '../state/app.svelte.ts';
  import { addPages, splitByHost } from '../state/imports.ts';
  import InterruptedImport from './InterruptedImport.svelte';
  import UnfinishedCrawl from '../surfacing/UnfinishedCrawl.svelte';
  import { plural } from '../words.ts';

  const { app, project } = useProject();
  const sources = project.query('sources', () => ({}));
  const samples = $derived(app.home?.samples);
  let declined = $state(false);
  const offersLater = $derived(
    !declined && !sources.busy && sources.value?.length === 1 && sources.value[0]?.path === samples?.first,
  );
  const { notice } = $derived(app);
  const { hosts } = $derived(project.overview);

  function offerSplit(): void {
    const lines = hosts.map(({ host, pages }) => `${host}: ${plural(pages, 'page')}`);
    const action = { label: `Make ${hosts.length} projects`, run: () => splitByHost(app, project) };
    app.overlays.dialog = { kind: 'message', title: 'A project for each host', lines, action };
  }
</script>

<UnfinishedCrawl />
<InterruptedImport />
{#if notice || offersLater}
  <div class="row notice" role="status">
    <span class="clip">
      {notice?.text}
      {#if offersLater}The sample site has since changed some pages. Add them to see how TISP adjusts.{/if}
    </span>
    {#if notice?.account}
      {const { title, lines } = $derived(notice.account)}
      <button class="link" onclick={() => (app.overlays.dialog = { kind: 'message', title, lines })}>
        {title}
      </button>
    {/if}
    {#each notice?.troubles ?? [] as { title, lines } (title)}
      <button class="link alert" onclick={() => (app.overlays.dialog = { kind: 'message', title, lines })}>
        {title}
      </button>
    {/each}
    {#if notice && hosts.length > 0}
      <button onclick={offerSplit}>From {hosts.length} hosts: make a project for each…</button>
    {/if}
    {#if notice?.undecodable}
      <button class="link" onclick={() => (app.overlays.dialog = { kind: 'rescan' })}>Choose an encoding…</button>
    {/if}
    {#if offersLater && samples}
      <button class="primary" onclick={() => addPages(app, project, [samples.later])}>Add the later batch</button>
    {:else if notice?.proposed && project.overview.pending > 0 && app.view !== 'review'}
      <button
        class="primary"
        onclick={() => ([app.view, app.notice] = ['review', notice.troubles.length > 0 ? notice : undefined])}
      >
        Review them
      </button>
    {/if}
    <span class="grow"></span>
    <button class="icon" aria-label="Dismiss" onclick={() => ([app.notice, declined] = [undefined, true])}>
      <X />
    </button>
  </div>
{/if}
