<script lang="ts">
  import Table from '@lucide/svelte/icons/table-2';
  import { perform } from '../state/actions.ts';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { plural } from '../words.ts';
  import DatasetView from './DatasetView.svelte';

  const { app, project } = useProject();
  const { dataset, overview } = $derived(project);
  let showsPage = $state(true);
</script>

{#if dataset}
  {#key dataset.id}<DatasetView {dataset} bind:showsPage />{/key}
{:else}
  <header class="bar"><h1>Data</h1></header>
  {#if overview.pages === 0}
    <Empty icon={Table} title="No pages yet" text="Drop a folder or an archive of saved pages on this window.">
      <button class="primary" onclick={() => perform(app, 'addFolders')}>Choose a folder…</button>
    </Empty>
  {:else if overview.waiting > 0}
    <Empty
      icon={Table}
      title="Everything is waiting for review"
      text="{plural(overview.waiting, 'value')} will appear here once you approve."
    >
      <button class="primary" onclick={() => (app.view = 'review')}>Go to Review</button>
    </Empty>
  {:else}
    <Empty
      icon={Table}
      title="No data was found on {plural(overview.pages, 'page')}"
      text="TISP compares pages that are alike, to tell labels from values. Pages gives the reason for each page, and Patterns lists any table that was set aside."
    >
      <button onclick={() => (app.view = 'pages')}>See the pages</button>
      <button onclick={() => (app.view = 'patterns')}>See the tables set aside</button>
    </Empty>
  {/if}
{/if}
