<script lang="ts">
  import { useApp } from '../state/app.svelte.ts';
  import { projectName } from '../words.ts';
  import { openPlace, type Place } from './open-place.ts';

  const { place, column }: { place: Place & { dataset: string; page: string }; column?: string } = $props();
  const app = useApp();
  const text = $derived(`${projectName(place.project)} › ${place.dataset} › ${place.page}`);
</script>

<button class="link small" title={text} onclick={() => openPlace(app, place, column)}>
  <span class="clip">{text}</span>
</button>

<style>
  button {
    flex: 0 1 auto;
    min-width: 0;
    max-width: 100%;
  }
</style>
