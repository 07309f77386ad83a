<!-- The one field of a tab, with a line on what to type. -->
<script lang="ts">
  import Search from '../ui/Search.svelte';

  let { label, hint, value = $bindable() }: { label: string; hint: string; value: string } = $props();
</script>

<div class="row question" {@attach (element) => element.querySelector('input')?.focus()}>
  <Search {label} bind:value />
  <span class="clip soft">{hint}</span>
</div>

<style>
  .question {
    flex: none;
    gap: 14px;
    padding: 12px 16px;
    border-bottom: 1px solid var(--line);
  }
  .question > :global(.search.search) {
    flex: 0 0 min(420px, 55%);
  }
</style>
