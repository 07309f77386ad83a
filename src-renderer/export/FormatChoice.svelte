<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Database from '@lucide/svelte/icons/database';
  import FileText from '@lucide/svelte/icons/file-text';
  import Sheet from '@lucide/svelte/icons/sheet';

  const FORMATS = [
    ['xlsx', 'Excel', 'A sheet for each dataset, and a summary', Sheet],
    ['sqlite', 'SQLite', 'A table for each, and the source of every value', Database],
    ['csv', 'CSV', 'A file for each dataset, in one folder', FileText],
    ['jsonl', 'JSON Lines', 'One object for each row, for programs', Braces],
  ] as const;

  let { format = $bindable() }: { format: (typeof FORMATS)[number][0] } = $props();
</script>

<fieldset>
  <legend>Format</legend>
  {#each FORMATS as [value, name, about, Icon] (value)}
    <label>
      <span class="row">
        <Icon /><strong class="grow">{name}</strong><input type="radio" name="format" {value} bind:group={format} />
      </span>
      <span class="soft small">{about}</span>
    </label>
  {/each}
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 10px;
  }
  label {
    display: flex;
    flex-direction: column;
    gap: 4px;
    padding: 12px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  label :global(svg) {
    color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
</style>
