<script lang="ts">
  import { messageOf } from '../platform/platform.ts';
  import type { Suggestion } from '../state/overlays.svelte.ts';
  import Modal from '../ui/Modal.svelte';

  interface Props {
    title: string;
    value: string;
    note?: string;
    action?: string;
    suggest?: () => Promise<Suggestion[]>;
    submit: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  const { title, value, note, action, suggest, submit, onclose }: Props = $props();
  let name = $derived(value);
  let error = $state('');
  let sending = false;
  let field: HTMLInputElement;

  async function onsubmit(): Promise<void> {
    if (name === value && !action) return onclose();
    if (sending) return;
    sending = true;
    await submit(name).then(onclose, (failure: unknown) => (error = messageOf(failure)));
    sending = false;
  }
</script>

<Modal {title} {onclose} {onsubmit}>
  <input aria-label="Name" aria-invalid={error !== ''} bind:value={name} bind:this={field} />
  {#if error}<p class="alert" role="alert">{error}</p>{:else if note}<p class="soft wrap">{note}</p>{/if}
  {#if suggest}
    <section aria-labelledby="suggested">
      <h3 id="suggested">From your library</h3>
      {#await suggest()}
        <p class="soft">Looking…</p>
      {:then suggestions}
        {#each suggestions as suggestion (suggestion)}
          <button type="button" class="quiet" onclick={() => ((name = suggestion.name), field.focus())}>
            <span class="clip">{suggestion.name}</span><span class="clip soft small">{suggestion.reason}</span>
          </button>
        {:else}
          <p class="soft">There is too little to go on: no other project has a column like this one.</p>
        {/each}
      {:catch failure}
        <p class="soft wrap">{messageOf(failure)}</p>
      {/await}
    </section>
  {/if}
  {#snippet buttons()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit">{action ?? 'Rename'}</button>
  {/snippet}
</Modal>

<style>
  section button {
    display: flex;
    gap: 8px;
    width: 100%;
    padding: 0 6px;
  }
  section button > :first-child {
    flex: none;
    max-width: 55%;
    color: var(--accent);
  }
</style>
