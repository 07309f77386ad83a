<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { MenuItem, Overlays } from '../state/overlays.svelte.ts';
  import { movedTo } from './list-keys.ts';

  const { menu, onclose }: { menu: NonNullable<Overlays['menu']>; onclose: () => void } = $props();
  const MARGIN = 8;
  const opener = document.activeElement as HTMLElement | null;
  let element: HTMLElement;

  const buttons = (): HTMLButtonElement[] => [...element.querySelectorAll<HTMLButtonElement>('button:enabled')];

  function place(list: HTMLElement): void {
    list.style.left = `${Math.max(MARGIN, Math.min(menu.x, innerWidth - list.offsetWidth - MARGIN))}px`;
    list.style.top = `${Math.max(MARGIN, Math.min(menu.y + 2, innerHeight - list.offsetHeight - MARGIN))}px`;
    list.querySelector<HTMLElement>('button:enabled')?.focus();
  }

  function close(item?: MenuItem): void {
    onclose();
    opener?.focus({ preventScroll: true });
    item?.run();
  }

  function onkeydown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'Escape' || event.key === 'Tab') {
      event.preventDefault();
      return close();
    }
    const all = buttons();
    all[movedTo(event, all.indexOf(document.activeElement as HTMLButtonElement), all.length) ?? -1]?.focus();
  }
</script>

<svelte:window onpointerdowncapture={({ target }) => element.contains(target as Node) || onclose()} onblur={onclose} />

<div class="menu" role="menu" aria-label={menu.label} tabindex="-1" {onkeydown} bind:this={element} {@attach place}>
  {#each menu.groups as group, at (at)}
    {#if at > 0}<hr />{/if}
    {#each group as item (item)}
      {const Icon = $derived(item.checked ? Check : item.icon)}
      <button
        role={item.checked === undefined ? 'menuitem' : 'menuitemradio'}
        aria-checked={item.checked}
        disabled={item.disabled}
        onclick={() => close(item)}
        onpointermove={({ currentTarget }) => currentTarget.focus()}
      >
        <span class="row soft mark">
          {#if Icon}<Icon />{/if}
        </span>
        <span class="grow clip">{item.label}</span>
        {#if item.hint}<span class="soft small">{item.hint}</span>{/if}
      </button>
    {/each}
  {/each}
</div>

<style>
  .menu {
    position: fixed;
    z-index: 20;
    width: max-content;
    min-width: 210px;
    max-width: 380px;
    max-height: calc(100vh - 16px);
    padding: 5px;
    overflow-y: auto;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  button {
    display: flex;
    gap: 8px;
    width: 100%;
    padding: 0 10px 0 7px;
    border: 0;
    background: none;
    text-align: left;
  }
  button:focus,
  button:focus:hover {
    outline: none;
    background: var(--accent-wash);
  }
  .mark {
    width: 15px;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
