<!-- In a browser, this stands in for the native dialogs: the server's folders, or an upload from this computer. -->
<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import FileIcon from '@lucide/svelte/icons/file';
  import Folder from '@lucide/svelte/icons/folder';
  import type { Choosable, Sources } from '../platform/platform.ts';
  import { uploading } from '../platform/uploads.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { count } from '../words.ts';

  interface Props {
    what: Choosable;
    settle: (sources: Sources) => void;
    onclose: () => void;
  }

  const { what, settle, onclose }: Props = $props();
  const app = useApp();
  const TITLES = {
    folders: 'Choose a folder of saved pages',
    files: 'Choose an archive or a page',
    tables: 'Choose a CSV or Excel file',
    project: 'Open a project',
  };
  let folder = $derived(what === 'project' && app.home?.projects.length ? app.home.folder : '.');
  const listing = new Query(
    () => ({ folder, what }),
    (input) => app.platform.call('listFolder', input),
  );
  let typed = $derived(listing.value?.folder ?? folder);
  let picker = $state<HTMLInputElement>();

  function finish(sources: Sources): void {
    settle(sources);
    onclose();
  }

  function upload(): void {
    const files = [...(picker?.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    finish(uploading(app.platform.call, () => files));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || (what !== 'folders' && /\.\w+$/.test(typed.trim()))) return;
    event.preventDefault();
    folder = typed.trim();
  }
</script>

<Modal title={TITLES[what]} wide onclose={() => finish([])} onsubmit={() => finish([typed.trim()])}>
  <div class="row">
    <input class="grow" aria-label="Path on the server" bind:value={typed} {onkeydown} />
    <button
      type="button"
      aria-label="Up one folder"
      disabled={!listing.value?.parent}
      onclick={() => (folder = listing.value?.parent ?? folder)}
    >
      <ArrowUp />
    </button>
  </div>
  <ul class="boxed" aria-busy={listing.busy}>
    {#each listing.value?.entries ?? [] as { name, path, isFolder } (path)}
      {const Icon = $derived(isFolder ? Folder : FileIcon)}
      <li>
        <button type="button" class="quiet" onclick={() => (isFolder ? (folder = path) : finish([path]))}>
          <Icon /><span class="clip">{name}</span>
        </button>
      </li>
    {:else}
      <li class={['note', { alert: listing.error, soft: !listing.error }]}>
        {listing.error || 'Nothing to choose here.'}
      </li>
    {/each}
    {#if listing.value?.more}<li class="note soft">and {count(listing.value.more)} more</li>{/if}
  </ul>
  {#snippet buttons()}
    {#if what !== 'project'}
      <input
        type="file"
        hidden
        multiple
        webkitdirectory={what === 'folders'}
        bind:this={picker}
        onchange={upload}
        oncancel={(event) => event.stopPropagation()}
      />
      <button type="button" onclick={() => picker?.click()}>Upload from this computer…</button>
    {/if}
    <span class="grow"></span>
    <button type="button" onclick={() => finish([])}>Cancel</button>
    <button class="primary" type="submit" disabled={typed.trim() === ''}>
      {what === 'folders' ? 'Use this folder' : 'Open'}
    </button>
  {/snippet}
</Modal>

<style>
  ul {
    height: 300px;
    padding: 4px;
  }
  li button {
    display: flex;
    gap: 8px;
    width: 100%;
  }
  li :global(svg) {
    color: var(--soft);
  }
  .note {
    padding: 6px 10px;
  }
</style>
