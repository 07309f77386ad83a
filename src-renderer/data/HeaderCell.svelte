<script lang="ts" module>
  import { sortKeys, type Column } from '../state/project.svelte.ts';

  let dragged: Column | undefined;
</script>

<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Funnel from '@lucide/svelte/icons/funnel';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { useProject } from '../state/app.svelte.ts';
  import { count, percent, plural } from '../words.ts';
  import { fittingWidth, TYPES } from './cell-text.ts';
  import type { ColumnActions } from './column-actions.ts';
  import type { GridState } from './grid-state.svelte.ts';
  import { HEADER } from './selection.svelte.ts';

  interface Props {
    id: string;
    grid: GridState;
    actions: ColumnActions;
    column: Column;
    at: number;
    left: number;
    width: number;
  }

  const { id, grid, actions, column, at, left, width }: Props = $props();
  const { project } = useProject();
  const [NARROWEST, WIDEST, PADDING] = [56, 900, 22];
  const { rows } = $derived(grid.dataset);
  const sort = $derived(sortKeys(grid.view).find((key) => key.column === column.id));
  const filtered = $derived(grid.view.filters.some((filter) => filter.column === column.id));
  const isSubject = $derived(grid.subject.value?.column === column.id && column.labels.length > 0);
  const Mark = $derived(filtered ? Funnel : sort ? (sort.descending ? ArrowDown : ArrowUp) : ChevronDown);
  const hint = $derived(
    [
      column.labels.join(' › ') || column.name,
      `Filled in ${count(column.filled)} of ${plural(rows, 'row')}.`,
      isSubject && 'The subject column: it names what each row is about.',
      column.taught && 'Taught by example. Type over a wrong cell to give another.',
      column.note,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  let dropSide = $state<'before' | 'after'>();
  let element: HTMLElement;

  function ondragover(event: DragEvent): void {
    if (!dragged || dragged.id === column.id) return;
    event.preventDefault();
    dropSide = event.clientX < element.getBoundingClientRect().left + width / 2 ? 'before' : 'after';
  }

  function ondrop(): void {
    if (dragged && dropSide) void actions.move(dragged, dropSide === 'before' ? column : grid.columns[at + 1]);
    dragged = dropSide = undefined;
  }

  /** To the widest of its cells on screen. */
  function fit(): void {
    const range = document.createRange();
    const widths = [...(grid.element?.querySelectorAll(`[role=gridcell][data-column="${at}"]`) ?? [])].map((cell) => {
      range.selectNodeContents(cell);
      return range.getBoundingClientRect().width + PADDING;
    });
    project.widths[column.id] = Math.ceil(
      Math.min(WIDEST, Math.max(fittingWidth({ ...column, width: 0 }, false), ...widths)),
    );
  }

  function resize(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.stopPropagation();
    event.preventDefault();
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    else if (event.currentTarget.hasPointerCapture(event.pointerId))
      project.widths[column.id] = Math.max(
        NARROWEST,
        Math.min(WIDEST, Math.round(event.clientX - element.getBoundingClientRect().left)),
      );
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid has the keys and the focus) -->
<div
  {id}
  class={[
    'cell',
    dropSide,
    { noted: grid.hasNote(undefined, column) },
    { first: at === 0, focus: grid.selection.focus.row === HEADER && grid.selection.focus.column === at },
  ]}
  role="columnheader"
  title={hint}
  aria-colindex={at + 2}
  aria-selected={grid.selection.has(HEADER, at)}
  aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
  data-row={HEADER}
  data-column={at}
  draggable="true"
  style:left="{left}px"
  style:width="{width}px"
  onclick={({ shiftKey }) => shiftKey || actions.showMenu(element, column)}
  ondragstart={({ dataTransfer }) => (
    dataTransfer?.setData('application/x-tisp-column', column.id),
    (dragged = column)
  )}
  ondragend={() => (dragged = undefined)}
  ondragleave={() => (dropSide = undefined)}
  {ondragover}
  {ondrop}
  bind:this={element}
>
  <span class={['row name', { active: sort || filtered }]}><span class="grow clip">{column.name}</span><Mark /></span>
  <span class="row facts soft figure">
    {#if column.doubtful}<span class="row alert"><TriangleAlert /></span>{/if}
    {#if isSubject}<KeyRound /><span class="unseen">subject</span>{/if}
    <span class="grow clip">{TYPES[column.typing.type].name}</span>
    {percent(column.filled, rows)}
  </span>
  <span class="fill" style:--share="{(100 * column.filled) / rows}%"></span>
  <span
    class="edge"
    role="presentation"
    onpointerdown={resize}
    onpointermove={resize}
    onclick={(event) => event.stopPropagation()}
    ondblclick={fit}
  ></span>
</div>

<style>
  .cell.cell.cell {
    padding: 4px 9px 0;
    font-weight: 400;
    line-height: 18px;
    cursor: pointer;
  }
  .cell.cell.cell:hover {
    background: var(--hover);
  }
  .before {
    box-shadow: inset 3px 0 var(--accent);
  }
  .after {
    box-shadow: inset -3px 0 var(--accent);
  }
  .name {
    gap: 2px;
    margin-right: -3px;
    font-weight: 600;
  }
  .row :global(svg.lucide) {
    width: 13px;
    height: 13px;
  }
  .name :global(svg) {
    color: var(--soft);
  }
  .active :global(svg) {
    color: var(--accent);
    stroke-width: 3;
  }
  .facts {
    gap: 4px;
    font-size: 11px;
    line-height: 15px;
  }
  .fill {
    display: block;
    height: 2px;
    margin-top: 2px;
    border-radius: 1px;
    background: linear-gradient(to right, var(--accent) var(--share), var(--edge) 0);
    opacity: 0.55;
  }
  .edge {
    position: absolute;
    inset: 0 0 0 auto;
    width: 6px;
    cursor: col-resize;
  }
</style>
