<!-- A pattern drawn as its table: labels by name, values as blanks. -->
<script lang="ts">
  import { count } from '../words.ts';
  import type { ShownBlock } from './sketch-diff.ts';

  const { blocks }: { blocks: ShownBlock[] } = $props();
  const ON_ONE_LINE = 5;
</script>

{#snippet name(label: Exclude<ShownBlock['labels'][number], number>)}
  <span class="clip" title={[label.under, label.name].filter(Boolean).join(' › ')}>{label.name}</span>
  {#if label.sameAs}<em class="clip">= {label.sameAs}</em>{:else if label.optional && !label.stub}<em>optional</em>{/if}
{/snippet}

<div class="stack diagram">
  {#each blocks as { shape, labels, changed }, at (at)}
    {#if shape === 'pairs'}
      <div class="pairs">
        {#each labels as label, place (place)}
          {const above = $derived(labels[place - 1])}
          {#if typeof label === 'number'}
            <span class="across soft gap">⋯ {count(label)} more</span>
          {:else}
            {#if label.under && (typeof above !== 'object' || above.under !== label.under)}<span
                class="across clip under"
              >
                {label.under}
              </span>{/if}
            <span class={['box as-label', { changed: label.changed }]}>{@render name(label)}</span>
            <span class={['box as-value blank', { changed: label.changed }]}></span>
          {/if}
        {/each}
      </div>
    {:else}
      <div class={['records', { changed, few: labels.length <= ON_ONE_LINE }]}>
        {#each labels as label, place (place)}
          {#if typeof label === 'number'}
            <span class="soft gap" title="{count(label)} more">⋯</span>
          {:else}
            <div class={['column', { changed: label.changed }]}>
              <span class="box as-label">{@render name(label)}</span>
              {#each { length: shape === 'records' ? 3 : 1 }, row (row)}<span
                  class="box blank {label.stub ? 'as-label' : 'as-value'}"
                ></span>{/each}
            </div>
          {/if}
        {/each}
      </div>
    {/if}
  {/each}
</div>

<style>
  .diagram {
    font-size: 12px;
  }
  .pairs {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 2fr);
    gap: 2px;
  }
  .records {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 2px;
  }
  .few {
    flex-wrap: nowrap;
  }
  .column {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    gap: 2px;
    min-width: 28px;
    max-width: 100%;
  }
  .across {
    grid-column: span 2;
  }
  .records .gap {
    padding: 0 3px;
  }
  .gap {
    padding: 0 7px;
    font-size: 11px;
    line-height: 18px;
    white-space: nowrap;
  }
  .under {
    padding: 1px 7px 0;
    color: var(--label);
    font-size: 11px;
    font-weight: 600;
  }
  .box {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    min-width: 0;
    height: 21px;
    line-height: 21px;
    padding: 0 7px;
    border-radius: 3px;
  }
  /* A word that has no room drops out of sight, unless it is what changed. */
  .box:not(.changed) {
    flex-wrap: wrap;
    overflow: hidden;
  }

  em {
    font-size: 11px;
  }
  .blank::before {
    content: '';
    width: 55%;
    height: 4px;
    border-radius: 2px;
    background: currentColor;
    opacity: 0.28;
  }
  .changed {
    border-radius: 3px;
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .box.changed,
  .column.changed {
    font-weight: 600;
  }
</style>
