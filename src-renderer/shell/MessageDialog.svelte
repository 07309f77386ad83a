<script lang="ts">
  import type { Choice } from '../state/overlays.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import { count } from '../words.ts';

  const {
    title,
    lines,
    action,
    other,
    onclose,
  }: { title: string; lines: string[]; action?: Choice; other?: Choice; onclose: () => void } = $props();
  const LISTED = 300;

  function act(chosen: Choice | undefined): void {
    onclose();
    chosen?.run();
  }
</script>

<Modal {title} wide={lines.length > 1} {onclose} onsubmit={() => act(action)}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list is scrolled by keyboard) -->
  <ul class="stack wrap" tabindex={lines.length > 8 ? 0 : undefined}>
    {#each lines.slice(0, LISTED) as line, at (at)}<li>{line}</li>{/each}
    {#if lines.length > LISTED}<li class="soft">and {count(lines.length - LISTED)} more</li>{/if}
  </ul>
  {#snippet buttons()}
    <button type="button" onclick={onclose}>{action ? 'Cancel' : 'Close'}</button>
    {#if other}<button type="button" onclick={() => act(other)}>{other.label}</button>{/if}
    {#if action}<button class="primary" type="submit">{action.label}</button>{/if}
  {/snippet}
</Modal>

<style>
  ul {
    overflow-y: auto;
  }
</style>
