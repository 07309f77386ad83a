<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { rescan } from '../state/imports.ts';
  import Modal from '../ui/Modal.svelte';
  import { when } from '../words.ts';

  const { onclose }: { onclose: () => void } = $props();
  const { app, project } = useProject();
  const sources = project.query('sources', () => ({}));
  const ENCODINGS = {
    'utf-8': 'Unicode',
    'windows-1252': 'Western European',
    'windows-1250': 'Central European',
    'iso-8859-2': 'Central European',
    'windows-1251': 'Cyrillic',
    'koi8-r': 'Cyrillic',
    'windows-1253': 'Greek',
    'windows-1254': 'Turkish',
    'windows-1255': 'Hebrew',
    'windows-1256': 'Arabic',
    'windows-1257': 'Baltic',
    'windows-874': 'Thai',
    shift_jis: 'Japanese',
    'euc-jp': 'Japanese',
    gb18030: 'Chinese, simplified',
    big5: 'Chinese, traditional',
    'euc-kr': 'Korean',
  };
  let encoding = $state('');
  let everyPage = $state(false);

  function onsubmit(): void {
    void rescan(app, project, { encoding: encoding || undefined, everyPage });
    onclose();
  }
</script>

<Modal title="Rescan the sources" wide {onclose} {onsubmit}>
  <p class="soft">
    Pages that are new or have changed are added. Pages that have gone from their source stay in the project.
  </p>
  <ul class="boxed">
    {#each sources.value ?? [] as { path, at } (path)}
      <li class="row"><span class="grow wrap">{path}</span><span class="soft small figure">{when(at)}</span></li>
    {:else}
      <li class="soft">{sources.error || (sources.busy ? '…' : 'This project has no sources yet.')}</li>
    {/each}
  </ul>
  <label class="row">
    Encoding
    <select bind:value={encoding}>
      <option value="">As before</option>
      {#each Object.entries(ENCODINGS) as [label, name] (label)}<option value={label}>{name} ({label})</option>{/each}
    </select>
    <span class="soft small">
      {encoding ? 'It is for the pages that lost characters.' : 'Choose one if letters came out as �.'}
    </span>
  </label>
  {#if encoding}<label class="check">
      <input type="checkbox" bind:checked={everyPage} />Read every page in it, whatever the page declares
    </label>{/if}
  {#snippet buttons()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" type="submit" disabled={!sources.value?.length}>Rescan</button>
  {/snippet}
</Modal>

<style>
  li {
    padding: 6px 10px;
  }
</style>
