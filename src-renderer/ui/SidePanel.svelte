<!-- A panel on the right, whose edge can be dragged. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
  const [NARROWEST, WIDEST, STEP] = [20, 75, 3];
  /** A percentage of the view. */
  let width = $state(35);
  let panel: HTMLElement;

  const resize = (to: number): number => (width = Math.max(NARROWEST, Math.min(WIDEST, Math.round(to * 10) / 10)));

  function onpointermove(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const view = panel.parentElement?.getBoundingClientRect();
    if (view && event.currentTarget.hasPointerCapture(event.pointerId))
      resize((100 * (view.right - event.clientX)) / view.width);
  }
</script>

<section aria-label={label} style:width="{width}%" bind:this={panel}>
  <div
    class="edge"
    role="slider"
    tabindex="0"
    aria-label="Width of the panel"
    aria-valuemin={NARROWEST}
    aria-valuemax={WIDEST}
    aria-valuenow={width}
    onpointerdown={(event) => (event.preventDefault(), event.currentTarget.setPointerCapture(event.pointerId))}
    {onpointermove}
    onkeydown={({ key }) => resize(width + (key === 'ArrowLeft' ? STEP : key === 'ArrowRight' ? -STEP : 0))}
  ></div>
  {@render children()}
</section>

<style>
  section {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    border-left: 1px solid var(--edge);
  }
  .edge {
    position: absolute;
    inset: 0 auto 0 -2px;
    z-index: 5;
    width: 6px;
    cursor: col-resize;
  }
  .edge:is(:hover, :focus-visible) {
    outline: none;
    background: var(--accent);
    opacity: 0.5;
  }
</style>
