<script lang="ts">
  import type { Choice } from '../state/overlays.svelte.ts';
  import { keepInView, movedTo } from '../ui/list-keys.ts';
  import Modal from '../ui/Modal.svelte';

  const { title, note, choices, onclose }: { title: string; note: string; choices: Choice[]; onclose: () => void } =
    $props();
  const id = $props.id();
  const SEARCHED_FROM = 8;
  const LISTED = 300;
  let words = $state('');
  let at = $state(0);
  const listed = $derived(
    choices.filter(({ label }) => label.toLowerCase().includes(words.trim().toLowerCase())).slice(0, LISTED),
  );

  function take(choice: Choice | undefined): void {
    if (!choice) return;
    onclose();
    choice.run();
  }

  function onkeydown(event: KeyboardEvent): void {
    at = movedTo(event, at, listed.length) ?? at;
    if (event.key !== 'Enter') return;
    event.preventDefault();
    take(listed[at]);
  }
</script>

<Modal {title} {onclose} onsubmit={() => take(listed[at])}>
  <p class="soft wrap">{note}</p>
  {#if choices.length >= SEARCHED_FROM}
    <input
      placeholder="Search"
      aria-label="Search"
      aria-controls={id}
      aria-activedescendant={listed[at] && `${id}-${at}`}
      bind:value={words}
      oninput={() => (at = 0)}
      {onkeydown}
    />
  {/if}
  {#if listed.length > 0}
    <ul {id} class="boxed" role="listbox" tabindex="0" aria-label={title} aria-activedescendant="{id}-{at}" {onkeydown}>
      {#each listed as choice, place (choice)}
        <!-- svelte-ignore a11y_click_events_have_key_events (the list has them) -->
        <li
          id="{id}-{place}"
          class={['row', { current: place === at }]}
          role="option"
          aria-selected={place === at}
          onclick={() => (at = place)}
          ondblclick={() => take(choice)}
          {@attach keepInView(place === at)}
        >
          <span class="grow clip label">{choice.label}</span><span class="soft small figure clip" title={choice.hint}>
            {choice.hint}
          </span>
        </li>
      {/each}
    </ul>
  {:else}
    <p class="soft">Nothing matches.</p>
  {/if}
  {#snippet buttons()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit" disabled={listed.length === 0}>Choose</button>
  {/snippet}
</Modal>

<style>
  ul {
    max-height: 300px;
  }
  .label {
    min-width: 35%;
  }
  li {
    padding: 6px 10px;
  }
</style>
