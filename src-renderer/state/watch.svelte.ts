import { untrack } from 'svelte';

/** Acts at the start, and whenever some plain data changes. Call it while a component starts. */
export function watch(data: () => unknown, act: () => void): void {
  const asJson = $derived(JSON.stringify(data()));
  $effect(() => {
    void asJson;
    untrack(act);
  });
}
