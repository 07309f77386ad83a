<script lang="ts">
  import type { Arguments } from '../state/project.svelte.ts';

  type Template = Arguments<'tryCorrection'>['template'];

  const { chosen, learned, onchoose }: { chosen: Template; learned: string; onchoose: (template: Template) => void } =
    $props();
  /** Each with its picture: three rows of four cells. */
  const templates = $derived<[Template, string, string][]>([
    [undefined, learned, '------------'],
    ['top', 'Labels on top', 'LLLLVVVVVVVV'],
    ['side', 'Labels at the side', 'LVVVLVVVLVVV'],
    ['both', 'Top and side', 'LLLLLVVVLVVV'],
    ['beside', 'Beside each value', 'LVLVLVLVLVLV'],
    ['none', 'No labels', 'VVVVVVVVVVVV'],
  ]);
</script>

<fieldset class="row">
  <legend>Pick a template</legend>
  {#each templates as [template, name, picture] (name)}
    <label>
      <input
        class="unseen"
        type="radio"
        name="template"
        checked={template === chosen}
        onclick={() => onchoose(template)}
      />
      <span class="picture">
        {#each picture as role, at (at)}<span class={role}></span>{/each}
      </span>
      <span class="small">{name}</span>
    </label>
  {/each}
</fieldset>

<style>
  legend {
    margin-bottom: 6px;
    color: inherit;
    font-size: 13px;
  }
  fieldset {
    flex: none;
    align-items: stretch;
  }
  label {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    gap: 9px;
    min-width: 0;
    padding: 8px 10px;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    line-height: 1.2;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  .picture {
    display: grid;
    grid-template: repeat(3, 7px) / repeat(4, 9px);
    gap: 1px;
  }
  .picture span {
    border-radius: 1px;
    background: var(--edge);
  }
  .picture .L {
    background: #e9b63c;
  }
  .picture .V {
    background: #4fbd91;
  }
</style>
