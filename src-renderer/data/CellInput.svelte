<!-- The field over a cell that is being typed in. Its keys do what they do in a spreadsheet. -->
<script lang="ts">
  import type { CellEditor } from './cell-editor.svelte.ts';
  import type { GridState } from './grid-state.svelte.ts';

  const { editor, grid, name }: { editor: CellEditor; grid: GridState; name: string } = $props();

  function focus(field: HTMLTextAreaElement): void {
    field.focus({ preventScroll: true });
    queueMicrotask(() => field.setSelectionRange(field.value.length, field.value.length));
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { key, altKey, shiftKey, isComposing } = event;
    event.stopPropagation();
    if (isComposing || !['Enter', 'Tab', 'Escape'].includes(key)) return;
    event.preventDefault();
    if (key === 'Enter' && altKey) return void document.execCommand('insertLineBreak');
    if (key === 'Escape') editor.cancel();
    const [{ row, column }, step] = [grid.selection.focus, key === 'Escape' ? 0 : shiftKey ? -1 : 1];
    // Leaving the field keeps what was typed.
    grid.element?.focus();
    grid.selection.go(key === 'Tab' ? { row, column: column + step } : { row: Math.max(0, row + step), column });
    grid.revealFocus();
  }
</script>

<textarea
  aria-label="Edit {name}"
  rows="1"
  bind:value={editor.text}
  {onkeydown}
  onblur={() => document.hasFocus() && queueMicrotask(() => editor.commit())}
  onpointerdown={(event) => event.stopPropagation()}
  onpointermove={(event) => event.stopPropagation()}
  ondblclick={(event) => event.stopPropagation()}
  oncontextmenu={(event) => event.stopPropagation()}
  {@attach focus}></textarea>

<style>
  textarea {
    position: absolute;
    inset: 0 auto auto 0;
    width: 100%;
    min-height: 100%;
    max-height: 160px;
    padding: 3px 7px;
    border: 2px solid var(--accent);
    border-radius: 0;
    outline: none;
    line-height: 16px;
    field-sizing: content;
    resize: none;
  }
</style>
