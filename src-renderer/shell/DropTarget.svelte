<!-- The whole window takes dropped folders and files. -->
<script lang="ts">
  import { useApp } from '../state/app.svelte.ts';
  import { askToImport, takeDropped } from '../state/imports.ts';
  import { isDialogOpen } from '../ui/focus.ts';

  const app = useApp();
  /** No event tells reliably that a drag has left, but `dragover` comes more often than this while it stays. */
  const LINGER_MILLISECONDS = 450;
  let over = $state(false);
  let timer: ReturnType<typeof setTimeout>;

  const isFree = (): boolean => !app.job && !isDialogOpen();

  function ondragover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    over = isFree();
    event.dataTransfer.dropEffect = over ? 'copy' : 'none';
    clearTimeout(timer);
    timer = setTimeout(() => (over = false), LINGER_MILLISECONDS);
  }

  function ondrop(event: DragEvent): void {
    event.preventDefault();
    over = false;
    if (!event.dataTransfer?.types.includes('Files') || !isFree()) return;
    const files = [...event.dataTransfer.files];
    const areTables = files.length > 0 && files.every(({ name }) => /\.(csv|tsv|xlsx?)$/i.test(name));
    (areTables ? askToImport : takeDropped)(app, app.platform.dropped(event.dataTransfer));
  }
</script>

<svelte:window {ondragover} {ondrop} />

{#if over}<div class="target" role="status">Drop to read these files</div>{/if}

<style>
  .target {
    position: fixed;
    inset: 10px;
    z-index: 30;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-wash) 92%, transparent);
    color: var(--accent);
    font-size: 20px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
