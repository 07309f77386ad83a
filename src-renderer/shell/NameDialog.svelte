<script lang="ts">
  import { messageOf } from '../platform/platform.ts';
  import Modal from '../ui/Modal.svelte';

  interface Props {
    title: string;
    value: string;
    note?: string;
    submit: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  const { title, value, note, submit, onclose }: Props = $props();
  let name = $derived(value);
  let error = $state('');
  let sending = false;

  async function onsubmit(): Promise<void> {
    if (name === value) return onclose();
    if (sending) return;
    sending = true;
    await submit(name).then(onclose, (failure: unknown) => (error = messageOf(failure)));
    sending = false;
  }
</script>

<Modal {title} {onclose} {onsubmit}>
  <input aria-label="Name" aria-invalid={error !== ''} bind:value={name} />
  {#if error}<p class="alert" role="alert">{error}</p>{:else if note}<p class="soft wrap">{note}</p>{/if}
  {#snippet buttons()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit">Rename</button>
  {/snippet}
</Modal>
