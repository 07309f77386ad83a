const PAGE = 10;

/** Where a key moves to in a list, or nothing if it is not such a key. */
export function movedTo(event: KeyboardEvent, at: number, length: number): number | undefined {
  const targets: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + PAGE,
    PageUp: at - PAGE,
  };
  const target =
    event.target instanceof HTMLInputElement ? targets[event.key] : { ...targets, Home: 0, End: length - 1 }[event.key];
  if (target === undefined || length === 0) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(length - 1, target));
}

/** An attachment that keeps the chosen item of a list in view. */
export const keepInView =
  (chosen: boolean) =>
  (element: Element): void => {
    if (chosen) element.scrollIntoView({ block: 'nearest' });
  };
