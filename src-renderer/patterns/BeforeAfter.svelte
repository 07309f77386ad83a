<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Diagram from './Diagram.svelte';
  import { sketchAgainst, wholeSketch, type Sketch } from './sketch-diff.ts';

  interface Props {
    before: Sketch | null;
    after: Sketch | null;
    titles?: [string, string];
    /** The paper's notation and the paths, in place of the diagrams. */
    notation: boolean;
  }

  const { before, after, titles = ['Before', 'After'], notation }: Props = $props();
  const SHOWN_OF_NEW = 6;
  const linesOf = (sketch: Sketch | null): string[] =>
    sketch ? [...sketch.paths, ...sketch.notation.split('\n')] : [];
</script>

{#snippet side(title: string, sketch: Sketch | null, other: Sketch | null)}
  <div class="stack side">
    <p class="soft small clip"><strong>{title}</strong> {sketch?.name}</p>
    {#if !sketch}
      <p class="absent soft small">No such table</p>
    {:else if notation}
      {const others = $derived(new Set(linesOf(other)))}
      <pre class="wrap">{#each linesOf(sketch) as line, at (at)}<span class={{ changed: other && !others.has(line) }}
            >{line}</span
          >{/each}</pre>
    {:else}
      <Diagram blocks={other ? sketchAgainst(sketch, other) : wholeSketch(sketch, SHOWN_OF_NEW)} />
      {#if other && sketch.paths.length !== other.paths.length}
        <p class="soft small">
          Found in <strong>{sketch.paths.length}</strong>
          {sketch.paths.length === 1 ? 'place' : 'places'} on the pages
        </p>
      {/if}
    {/if}
  </div>
{/snippet}

<div class="both">
  {@render side(titles[0], before, after)}
  <span class="soft arrow"><ArrowRight /></span>
  {@render side(titles[1], after, before)}
</div>

<style>
  .both {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    gap: 10px;
  }
  .side {
    gap: 4px;
  }
  strong {
    margin-right: 2px;
    color: var(--ink);
    font-weight: 600;
  }
  .arrow {
    align-self: center;
    padding-top: 24px;
  }
  .absent {
    display: grid;
    flex: 1;
    place-items: center;
    min-height: 44px;
    border: 1px dashed var(--edge);
    border-radius: 3px;
  }
  pre {
    white-space: pre-wrap;
  }
  pre span {
    display: block;
  }
  .changed {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
