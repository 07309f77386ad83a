<!-- The first rows that a table gives. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { plural } from '../words.ts';

  const { title, extract, none }: { title: string; extract: Result<'tryCorrection'>['after']; none: string } = $props();
</script>

<section class="stack" aria-label={title}>
  <h2>{title} <span class="soft small">{plural(extract.columnCount, 'column')} on the first pages</span></h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
  <div class="boxed" tabindex="0">
    {#if extract.rows.length > 0}
      <table class="plain">
        <thead>
          <tr>
            <th>Page</th>{#each extract.columns as name (name)}<th>{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each extract.rows as { page, cells }, at (at)}
            <tr>
              <td class="soft">{page}</td>{#each cells as text, place (place)}<td>{text}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <p class="soft">{none}</p>
    {/if}
  </div>
</section>

<style>
  section {
    gap: 4px;
    min-height: 0;
  }
  h2 {
    font-size: 13px;
  }
  h2 span {
    margin-left: 4px;
    font-weight: 400;
  }
  .boxed {
    min-height: 56px;
  }
  p {
    display: grid;
    place-items: center;
    height: 54px;
  }
</style>
