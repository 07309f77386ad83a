<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  const {
    icon: Icon,
    title,
    text,
    children,
  }: { icon: Component; title: string; text: string; children?: Snippet } = $props();
</script>

<div class="empty">
  <span class="picture"><Icon /></span>
  <h2>{title}</h2>
  <p class="soft wrap">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 24px;
    text-align: center;
  }
  .picture {
    display: flex;
    margin-bottom: 6px;
    padding: 12px;
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .picture :global(svg.lucide) {
    width: 22px;
    height: 22px;
  }
  p {
    max-width: 380px;
    margin-bottom: 8px;
  }
</style>
