<script lang="ts">
  import { clickedText, revealMarks, showPage, type Click, type Preview } from './show-page.ts';

  const {
    title,
    preview,
    error = '',
    busy = false,
    onpick,
    eager = false,
  }: {
    title: string;
    preview: Preview | undefined;
    error?: string;
    busy?: boolean;
    onpick?: (click: Click) => void;
    /** A selection is picked at once. Otherwise it may be meant to be copied, and a button offers it. */
    eager?: boolean;
  } = $props();
  let frame = $state.raw<Window | null>(null);
  let selected = $state.raw<Click>();

  $effect(() => {
    if (frame && preview) showPage(frame, preview, onpick !== undefined);
    selected = undefined;
  });

  function onload({ currentTarget }: Event): void {
    frame = (currentTarget as HTMLIFrameElement).contentWindow;
    frame?.addEventListener('resize', () => frame && revealMarks(frame));
    frame?.addEventListener('click', (event) => {
      const click = frame && clickedText(frame, event);
      selected = !eager && click?.selected ? click : undefined;
      if (click && !selected) onpick?.(click);
    });
    // With the focus in the frame, the window's shortcuts would otherwise go unheard, and a drop would open the file.
    frame?.addEventListener(
      'keydown',
      (event) => dispatchEvent(new KeyboardEvent('keydown', event)) || event.preventDefault(),
    );
    for (const name of ['dragover', 'drop'] as const)
      frame?.addEventListener(name, (event) => (event.preventDefault(), dispatchEvent(new DragEvent(name, event))));
  }
</script>

<div class="frame" aria-busy={busy}>
  <iframe {title} src="preview.html" sandbox="allow-same-origin" class={{ blank: !preview }} {onload}></iframe>
  {#if selected && onpick}
    <p class="row note">
      <span class="grow clip">“{selected.selected}”</span>
      <button class="primary" onclick={() => selected && onpick(selected)}>Make a column of this</button>
    </p>
  {:else if error}
    <p class="note alert wrap" role="alert">{error}</p>
  {:else if preview?.shortened}
    <p class="note soft small">This page is very long, so parts of it are not shown.</p>
  {/if}
</div>

<style>
  .frame {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  iframe {
    flex: 1;
    width: 100%;
    min-height: 0;
    border: 0;
    background: #fff;
    color-scheme: light;
    /* The page is shown by day. At night its lightness is turned over, and its hues are kept. */
    filter: var(--night);
  }
  iframe.blank {
    visibility: hidden;
  }
  .note {
    padding: 6px 12px;
    border-top: 1px solid var(--line);
  }
</style>
