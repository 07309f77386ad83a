<script lang="ts">
  import MyColumnsDialog from '../gather/MyColumnsDialog.svelte';
  import PathsDialog from '../projects/PathsDialog.svelte';
  import RescanDialog from '../projects/RescanDialog.svelte';
  import TablesDialog from '../projects/TablesDialog.svelte';
  import { useApp } from '../state/app.svelte.ts';
  import { watch } from '../state/watch.svelte.ts';
  import SurfaceDialog from '../surfacing/SurfaceDialog.svelte';
  import TeachDialog from '../teach/TeachDialog.svelte';
  import Menu from '../ui/Menu.svelte';
  import Modal from '../ui/Modal.svelte';
  import ProgressLine from '../ui/ProgressLine.svelte';
  import ChoiceDialog from './ChoiceDialog.svelte';
  import MessageDialog from './MessageDialog.svelte';
  import NameDialog from './NameDialog.svelte';
  import ShortcutsDialog from './ShortcutsDialog.svelte';

  const app = useApp();
  const { overlays } = app;
  const { dialog, menu, toast } = $derived(overlays);
  const onclose = (): undefined => (overlays.dialog = undefined);

  watch(
    () => app.view,
    () => (overlays.toast = undefined),
  );

  /** Work that ends sooner than this shows no dialog. */
  const PATIENCE_MILLISECONDS = 700;
  let slow = $state.raw<typeof app.job>();
  $effect(() => {
    const { job } = app;
    const timer = setTimeout(() => (slow = job?.isImport ? undefined : job), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
</script>

{#key dialog}
  {#if dialog?.kind === 'message'}
    <MessageDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'name'}
    <NameDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'choice'}
    <ChoiceDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'paths'}
    <PathsDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'teach'}
    {const { start, back } = $derived(dialog)}
    <TeachDialog {start} onclose={() => (overlays.dialog = back)} />
  {:else if dialog?.kind === 'gather'}
    <MyColumnsDialog {onclose} />
  {:else if dialog?.kind === 'surface'}
    <SurfaceDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'tables'}
    <TablesDialog {...dialog} {onclose} />
  {:else if dialog?.kind === 'rescan'}
    <RescanDialog {onclose} />
  {:else if dialog?.kind === 'shortcuts'}
    <ShortcutsDialog {onclose} />
  {/if}
{/key}

{#if slow && slow === app.job}
  <Modal title={slow.title} onclose={slow.cancel}>
    <ProgressLine job={slow} />
    {#snippet buttons()}<button type="submit" disabled={slow?.cancelled}>Cancel</button>{/snippet}
  </Modal>
{/if}

<aside aria-label="Messages and menus">
  {#key menu}{#if menu}<Menu {menu} onclose={() => (overlays.menu = undefined)} />{/if}{/key}
  <div role="status">
    {#if toast}
      {const { text, action } = $derived(toast)}
      <div class="row toast">
        <span class="clip">{text}</span>
        {#if action}<button class="link" onclick={() => (action.run(), (overlays.toast = undefined))}>
            {action.label}
          </button>{/if}
      </div>
    {/if}
  </div>
</aside>

<style>
  .toast {
    position: fixed;
    bottom: 44px;
    left: 50%;
    z-index: 10;
    gap: 16px;
    max-width: min(720px, 80vw);
    padding: 9px 16px;
    border-radius: 8px;
    background: light-dark(#23282f, #343b45);
    box-shadow: var(--shadow);
    color: #f2f4f7;
    translate: -50%;
  }
  .toast .link,
  .toast .link:hover {
    color: #a5caff;
    font-weight: 600;
  }
</style>
