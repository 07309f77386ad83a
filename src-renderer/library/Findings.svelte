<!-- A list that the library's statistics give, or why they give none. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    query: { value: { note: string | null } | undefined; error: string; busy: boolean };
    headers: string[];
    count: number;
    children: Snippet;
  }

  const { title, query, headers, count, children }: Props = $props();
</script>

<section class="stack" aria-label={title} aria-busy={query.busy}>
  <h2 class="clip" {title}>{title}</h2>
  {#if query.error}<p class="alert wrap">{query.error}</p>{:else if query.value?.note}<p class="soft wrap">
      {query.value.note}
    </p>{/if}
  {#if count > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
    <div class="boxed" tabindex="0">
      <table class="plain">
        <thead>
          <tr>
            {#each headers as header (header)}<th>{header}</th>{/each}
          </tr>
        </thead>
        <tbody>{@render children()}</tbody>
      </table>
    </div>
  {/if}
</section>

<style>
  section {
    flex: 1;
  }
  /* The first column takes what the others leave. */
  table :global(td:first-child) {
    width: 60%;
    max-width: 0;
  }
  h2 {
    flex: none;
    font-size: 13.5px;
  }
</style>
