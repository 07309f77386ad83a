<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isDialogOpen } from './focus.ts';

  interface Props {
    title: string;
    wide?: boolean;
    /** It takes most of the window. */
    full?: boolean;
    onclose: () => void;
    /** For Enter, and for a button of the `submit` type. */
    onsubmit?: () => void;
    children: Snippet;
    buttons?: Snippet;
  }

  const { title, wide = false, full = false, onclose, onsubmit = onclose, children, buttons }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.querySelector('input')?.select();
    // The dialog is taken out of the page without being closed, and so does not give the focus back by itself.
    return () => queueMicrotask(() => opener instanceof HTMLElement && !isDialogOpen() && opener.focus());
  }
</script>

<dialog
  class={{ wide, full }}
  aria-labelledby={id}
  oncancel={(event) => (event.preventDefault(), onclose())}
  {@attach show}
>
  <form onsubmit={(event) => (event.preventDefault(), onsubmit())}>
    <h2 {id} class="wrap">{title}</h2>
    <div class="stack body">{@render children()}</div>
    <div class="row buttons">
      {#if buttons}{@render buttons()}{:else}<button type="button" onclick={onclose}>Close</button>{/if}
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 440px;
    margin-top: 12vh;
    padding: 0;
    border: 0;
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog.wide {
    width: 620px;
  }
  dialog.full {
    width: min(1240px, 94vw);
    margin-top: 5vh;
  }
  .full form {
    height: 88vh;
    max-height: none;
  }
  .full .body {
    flex: 1;
  }
  dialog::backdrop {
    background: #10141966;
  }
  form {
    display: flex;
    flex-direction: column;
    gap: 12px;
    max-height: 78vh;
    padding: 18px 20px;
  }
  .body {
    gap: 10px;
    min-height: 0;
  }
  .buttons {
    justify-content: flex-end;
    margin-top: 4px;
  }
</style>
