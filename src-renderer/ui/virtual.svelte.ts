import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualItem,
} from '@tanstack/virtual-core';
import { untrack } from 'svelte';

export interface Extent {
  element: HTMLElement | undefined;
  count: number;
  sizeOf: (index: number) => number;
  horizontal?: boolean;
  /** The size of what stays in view in front of the items, such as a header. */
  fixed: number;
  overscan: number;
}

/** The items of a long list that are in view. Make it while a component starts. */
export class VirtualList {
  items = $state.raw<VirtualItem[]>([]);
  size = $state(0);
  private readonly inner: Virtualizer<HTMLElement, Element>;

  constructor(extent: () => Extent) {
    const options = ({
      element,
      count,
      sizeOf,
      horizontal,
      fixed,
      overscan,
    }: Extent): ConstructorParameters<typeof Virtualizer<HTMLElement, Element>>[0] => ({
      count,
      overscan,
      horizontal,
      paddingStart: fixed,
      scrollPaddingStart: fixed,
      estimateSize: sizeOf,
      getScrollElement: () => element ?? null,
      observeElementRect,
      observeElementOffset,
      scrollToFn: elementScroll,
      onChange: (inner) => ([this.items, this.size] = [inner.getVirtualItems(), inner.getTotalSize()]),
    });
    this.inner = new Virtualizer(options({ element: undefined, count: 0, sizeOf: () => 0, fixed: 0, overscan: 0 }));
    $effect(() => this.inner._didMount());
    $effect(() => {
      this.inner.setOptions(options(extent()));
      untrack(() => {
        this.inner._willUpdate();
        this.inner.measure();
      });
    });
  }

  reveal(index: number): void {
    this.inner.scrollToIndex(index, { align: 'auto' });
  }
}

/** A stretch of a list around what is in view. It moves in steps, so that most scrolling asks for nothing new. */
export function stretchAround(items: readonly VirtualItem[], step: number): { from: number; count: number } {
  const from = Math.max(0, (Math.floor((items[0]?.index ?? 0) / step) - 1) * step);
  return { from, count: (Math.ceil((items.at(-1)?.index ?? 0) / step) + 1) * step + 1 - from };
}
