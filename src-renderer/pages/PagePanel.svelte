<script lang="ts">
  import FileX from '@lucide/svelte/icons/file-x';
  import type { Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { pickText } from '../state/picking.ts';
  import Empty from '../ui/Empty.svelte';
  import PageFrame from '../ui/PageFrame.svelte';
  import ShadeToggle from '../ui/ShadeToggle.svelte';
  import { sentence } from '../words.ts';

  const { page }: { page: Result<'pages'>['pages'][number] } = $props();
  const { app, project } = useProject();
  const preview = project.query('page', () =>
    page.content === null || page.state === 'failed' ? undefined : { content: page.content, shaded: project.shaded },
  );
</script>

<div class="row about">
  <div class="grow">
    <p class="clip"><strong>{page.subject || page.name}</strong></p>
    <p class="clip soft small" title={page.url}>{page.url ?? page.name}</p>
  </div>
  {#if page.state === 'removed'}
    <button onclick={() => app.decide('restorePages', { pages: [page.name] })}>Put it back</button>
  {:else}
    <button onclick={() => app.decide('removePages', { pages: [page.name] })}>Remove</button>
  {/if}
</div>
{#if page.state === 'failed'}
  <Empty icon={FileX} title="It could not be read" text="{sentence(page.reason)}." />
{:else}
  <PageFrame
    title="The saved page"
    preview={preview.value}
    error={preview.error}
    busy={preview.busy}
    onpick={(click) => pickText(app, project, click)}
  />
  <p class="row small foot">
    <span class="grow soft">
      {page.reason ? `${sentence(page.reason)}.` : 'What is read is marked. Click any other text to make it a column.'}
    </span>
    {#if page.state === 'waiting'}<button class="link" onclick={() => (app.view = 'review')}>Go to Review</button>{/if}
    <ShadeToggle />
  </p>
{/if}

<style>
  .about {
    padding: 4px 14px 3px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  strong {
    font-weight: 600;
  }
  .foot {
    padding: 8px 14px;
    border-top: 1px solid var(--line);
  }
</style>
