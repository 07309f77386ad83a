<script lang="ts">
  import SearchIcon from '@lucide/svelte/icons/search';
  import { focusView } from './focus.ts';

  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<span class="row search">
  <SearchIcon />
  <input
    type="search"
    placeholder={label}
    aria-label={label}
    bind:value
    onkeydown={({ key }) =>
      (key === 'Enter' || key === 'ArrowDown' || (key === 'Escape' && value === '')) && focusView()}
  />
</span>

<style>
  .search {
    position: relative;
    flex: 0 1 200px;
  }
  .search :global(svg) {
    position: absolute;
    left: 8px;
    color: var(--soft);
  }
  .search input[type='search'] {
    width: 100%;
    padding-left: 28px;
  }
</style>
