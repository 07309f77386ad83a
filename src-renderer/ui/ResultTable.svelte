<script lang="ts">
  const { label, columns, rows }: { label: string; columns: string[]; rows: (string | number | null)[][] } = $props();
  const numeric = $derived(columns.map((_, at) => rows.some((row) => typeof row[at] === 'number')));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
<div class="boxed" role="region" aria-label={label} tabindex="0">
  <table class="plain">
    <thead>
      <tr>
        {#each columns as name, at (at)}<th class={{ numeric: numeric[at] }} title={name}>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, place (place)}
        <tr>
          {#each row as value, at (at)}<td class={{ numeric: numeric[at] }} title={String(value ?? '').slice(0, 500)}>
              {String(value ?? '').slice(0, 200)}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
