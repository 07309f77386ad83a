<script lang="ts">
  import { untrack } from 'svelte';
  import { useProject } from '../state/app.svelte.ts';
  import type { Column, Dataset } from '../state/project.svelte.ts';
  import WorkDialog from '../ui/WorkDialog.svelte';

  interface Props {
    dataset: Dataset;
    row?: number;
    column?: Column | undefined;
    editing?: { id: string; text: string };
    onclose: () => void;
  }

  const { dataset, row, column, editing, onclose }: Props = $props();
  const { app } = useProject();
  let text = $state(untrack(() => editing?.text ?? ''));
  const place = $derived(
    row === undefined ? `the column "${column?.name}"` : column ? `this cell of "${column.name}"` : 'this row',
  );
</script>

<WorkDialog
  title={editing ? 'Change the note' : `Note on ${place}`}
  action="Save"
  ready={text.trim() !== ''}
  work={editing
    ? app.deciding('changeNote', { note: editing.id, text })
    : app.deciding('addNote', { dataset: dataset.id, row, column: column?.id, text })}
  {onclose}
>
  <textarea
    rows="4"
    aria-label="Note"
    bind:value={text}
    onkeydown={({ key, ctrlKey, metaKey, currentTarget }) =>
      key === 'Enter' && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()}></textarea>
  <p class="soft">It is kept in the project, and goes into exports and published pages.</p>
</WorkDialog>
