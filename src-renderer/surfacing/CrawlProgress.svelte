<script lang="ts">
  import type { Progress } from '../platform/platform.ts';
  import { count, plural } from '../words.ts';

  const { done, found }: { done: number; found: NonNullable<Progress['found']> } = $props();
  const figures = $derived({ Records: found.records, Submissions: found.submissions, Requests: done });
</script>

<div class="stack crawl">
  <dl class="row">
    {#each Object.entries(figures) as [name, figure] (name)}
      <div>
        <dt class="soft">{name}</dt>
        <dd class="figure">{count(figure)}</dd>
      </div>
    {/each}
  </dl>
  <p class="soft">
    {#if found.waiting}The site is busy or out of reach. Trying again in {plural(Math.ceil(found.waiting), 'second')}.
    {:else}Each page is kept as it comes, so you can stop and go on later.{/if}
  </p>
</div>

<style>
  .crawl {
    align-items: center;
    gap: 20px;
    margin: auto;
  }
  dl {
    gap: 56px;
    text-align: center;
  }
  dd {
    margin: 0;
    font-size: 32px;
    font-weight: 600;
    line-height: 1.3;
  }
</style>
