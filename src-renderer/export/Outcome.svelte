<!-- Before an export, what to check. After it, also what was written. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Result } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { keepInView } from '../ui/list-keys.ts';
  import { count, fileName, plural } from '../words.ts';

  const { written, warnings }: { written: Result<'export'> | undefined; warnings: string[] } = $props();
  const { platform } = useApp();
  const LISTED = 50;
  const doubts = $derived(written?.warnings ?? warnings);
</script>

{#if written}
  {const { files, datasets, waiting } = $derived(written)}
  <div class="row done" role="status" {@attach keepInView(true)}>
    <CircleCheck />
    <div class="grow">
      <p class="clip" title={files.join('\n')}>
        <strong>Wrote {fileName(files[0] ?? '')}</strong>{files.length > 1
          ? ` and ${plural(files.length - 1, 'more file')}`
          : ''}
      </p>
      <p class="soft">
        {plural(
          datasets.reduce((sum, { rows }) => sum + rows, 0),
          'row',
        )} in {plural(datasets.length, 'dataset')}.
        {#if waiting > 0}Left out: {plural(waiting, 'value')} waiting for review.{/if}
      </p>
    </div>
    <button type="button" onclick={() => platform.handOver(files)}>
      {platform.desktop ? 'Show in folder' : 'Download again'}
    </button>
  </div>
{/if}
{#if doubts.length > 0}
  <section class="stack">
    <h2 class="row alert"><TriangleAlert />Worth checking</h2>
    <ul class="stack soft wrap">
      {#each doubts.slice(0, LISTED) as doubt, at (at)}<li>{doubt}</li>{/each}
      {#if doubts.length > LISTED}<li>and {count(doubts.length - LISTED)} more</li>{/if}
    </ul>
  </section>
{/if}

<style>
  .done {
    gap: 12px;
    padding: 12px 14px;
    border-radius: 8px;
    background: var(--accent-wash);
  }
  .done > :global(svg.lucide) {
    width: 20px;
    height: 20px;
    color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
  h2 {
    font-size: 13px;
  }
  ul {
    gap: 4px;
    padding-left: 23px;
  }
</style>
