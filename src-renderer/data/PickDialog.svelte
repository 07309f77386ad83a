<!-- Text that was clicked on a page, as the column that it would make. -->
<script lang="ts">
  import { messageOf, type Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import type { Click } from '../ui/show-page.ts';

  const { click, draft, onclose }: { click: Click; draft: Result<'tryPick'>; onclose: () => void } = $props();
  const { app, project } = useProject();
  let name = $derived(draft.name);
  let error = $state('');
  let sending = $state(false);

  async function onsubmit(): Promise<void> {
    if (sending) return;
    sending = true;
    try {
      const { dataset } = await app.inTurn(new Job('Making the column'), app.deciding('pick', { ...click, name }));
      project.reveal(dataset, name.trim());
      onclose();
    } catch (failure) {
      [error, sending] = [messageOf(failure), false];
    }
  }
</script>

<Modal title="Make a column of this text" wide {onclose} {onsubmit}>
  <input aria-label="Name of the column" aria-invalid={error !== ''} bind:value={name} />
  {#if error}<p class="alert" role="alert">{error}</p>{/if}
  <p class="soft">It takes the text at this place on every page like this one. Here are some of them.</p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the list is scrolled by keyboard) -->
  <ul class="boxed" tabindex="0" aria-label="Values on some pages">
    {#each draft.values as { page, value }, at (at)}
      <li class="row">
        <span class="clip soft page" title={page}>{page}</span>
        <span class={['grow clip', { soft: value === null }]} title={value}>
          {value?.replaceAll('\n', ' · ') ?? 'Nothing there'}
        </span>
      </li>
    {/each}
  </ul>
  {#snippet buttons()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit" disabled={sending}>Add the column</button>
  {/snippet}
</Modal>

<style>
  ul {
    padding: 4px 0;
  }
  li {
    gap: 14px;
    padding: 3px 10px;
  }
  .page {
    flex: 0 0 34%;
  }
</style>
