<script lang="ts">
  interface Props {
    label: string;
    columns: readonly { id: string; name: string }[];
    value: string | undefined;
    /** What choosing no column is called. Without it, one must be chosen. */
    none?: string | undefined;
    id?: string;
  }

  let { label, columns, value = $bindable(), none, id }: Props = $props();
</script>

<select {id} aria-label={label} bind:value={() => value ?? '', (chosen) => (value = chosen || undefined)}>
  {#if none !== undefined}<option value="">{none}</option>{:else if !value}<option value="" disabled>
      Choose a column
    </option>{/if}
  {#each columns as column (column.id)}<option value={column.id}>{column.name}</option>{/each}
</select>
