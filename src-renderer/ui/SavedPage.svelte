<!-- A page of the project in a box, under its name. -->
<script lang="ts">
  import type { Arguments } from '../state/project.svelte.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { pickText } from '../state/picking.ts';
  import PageFrame from './PageFrame.svelte';

  const {
    caption,
    page,
    pickable = false,
  }: { caption: string; page: Arguments<'page'> & { name: string; subject: string }; pickable?: boolean } = $props();
  const { app, project } = useProject();
  const preview = project.query('page', () => page);
</script>

<figure>
  <figcaption class="row small">
    <strong>{caption}</strong><span class="soft clip" title={page.name}>{page.subject || page.name}</span>
  </figcaption>
  <PageFrame
    title="{caption}: {page.name}"
    preview={preview.value}
    error={preview.error}
    busy={preview.busy}
    onpick={pickable ? (click) => pickText(app, project, click) : undefined}
  />
</figure>

<style>
  figure {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  figcaption {
    padding: 5px 10px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  strong {
    flex: none;
    font-weight: 600;
  }
</style>
