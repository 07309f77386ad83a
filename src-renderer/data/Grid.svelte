<script lang="ts">
  import { isNumeric } from '../state/project.svelte.ts';
  import { takeFocus } from '../ui/focus.ts';
  import { cellText } from './cell-text.ts';
  import CellInput from './CellInput.svelte';
  import type { ColumnActions } from './column-actions.ts';
  import { HEADER_HEIGHT, ROW_HEIGHT, type GridState } from './grid-state.svelte.ts';
  import './grid.css';
  import HeaderCell from './HeaderCell.svelte';
  import { HEADER, type Place } from './selection.svelte.ts';

  const { grid, actions, ontoggle }: { grid: GridState; actions: ColumnActions; ontoggle: () => void } = $props();
  const { selection, columns, widths, numberWidth } = $derived(grid);
  const { editor } = $derived(actions);
  /** The first column, and those in view. */
  const shown = $derived(
    [
      { at: 0, left: numberWidth },
      ...grid.across.items.map(({ index, start }) => ({ at: index + 1, left: start })),
    ].flatMap(({ at, left }) => {
      const column = columns[at];
      return column ? { at, left, column, width: widths[at] ?? 0, numeric: isNumeric(column) } : [];
    }),
  );
  const idOf = ({ row, column }: Place): string => `cell-${row}-${column}`;
  const focusIsDrawn = $derived(
    shown.some(({ at }) => at === selection.focus.column) &&
      (selection.focus.row === HEADER || grid.down.items.some(({ index }) => index === selection.focus.row)),
  );

  function placeOf({ target }: Event): Place | undefined {
    const { row, column } = (target as Element).closest<HTMLElement>('[data-column]')?.dataset ?? {};
    return row === undefined ? undefined : { row: Number(row), column: Number(column) };
  }

  function onpointerdown(event: PointerEvent): void {
    const place = placeOf(event);
    if (!place || (event.button !== 0 && selection.has(place.row, place.column))) return;
    if (place.column >= 0) return selection.go(place, event.shiftKey);
    selection.span(
      { row: event.shiftKey ? selection.anchor.row : place.row, column: 0 },
      { row: place.row, column: Infinity },
    );
  }

  function onpointermove(event: PointerEvent): void {
    const place = event.buttons === 1 && selection.anchor.row !== HEADER && placeOf(event);
    if (place && place.row !== HEADER && place.column >= 0 && idOf(place) !== idOf(selection.focus))
      selection.go(place, true);
  }

  function oncontextmenu(event: MouseEvent): void {
    const { row, column: at } = placeOf(event) ?? selection.focus;
    const column = columns[Math.max(0, at)];
    event.preventDefault();
    if (column && row === HEADER) actions.showMenu(event, column);
    else if (column) actions.showCellMenu(event, column);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, altKey, shiftKey, ctrlKey, metaKey } = event;
    const { row, column: at } = selection.focus;
    const [column, command] = [columns[at], ctrlKey || metaKey];
    const header = document.getElementById(idOf({ row: HEADER, column: at })) ?? grid.element;
    if (!column || !header) return;
    if ((altKey && key === 'ArrowDown') || (row === HEADER && (key === 'Enter' || key === ' ')))
      actions.showMenu(header, column);
    else if (key === 'F2' && shiftKey) actions.note(row === HEADER ? 'column' : 'cell', column);
    else if (key === 'F2' && row === HEADER) actions.rename(column);
    else if (key === 'F2') void editor.start();
    else if (row !== HEADER && key === 'Delete') void editor.set('');
    else if (row !== HEADER && (key === 'Backspace' || key === 'Process')) void editor.start('');
    // AltGr types characters, and counts as Ctrl with Alt.
    else if (row !== HEADER && [...key].length === 1 && key !== ' ' && (!command || altKey)) void editor.start(key);
    else if (key === 'Enter') ontoggle();
    else if (command && key.toLowerCase() === 'c') void actions.copy(shiftKey);
    else if (command && key === 'a') selection.span({ row: HEADER, column: 0 }, { row: Infinity, column: Infinity });
    else if (selection.press(event, Math.floor(((grid.element?.clientHeight ?? 0) - HEADER_HEIGHT) / ROW_HEIGHT)))
      grid.revealFocus();
    else return;
    event.preventDefault();
  }
</script>

<!-- The Edit menu copies without a key being pressed. -->
<svelte:document
  oncopy={(event) => document.activeElement === grid.element && (event.preventDefault(), actions.copy())}
/>

<div class="view">
  <div
    class="grid"
    role="grid"
    tabindex="0"
    aria-label={grid.dataset.name}
    aria-rowcount={grid.length + 1}
    aria-colcount={columns.length + 1}
    aria-multiselectable="true"
    aria-readonly={!columns.some(({ editable }) => editable)}
    aria-activedescendant={focusIsDrawn ? idOf(selection.focus) : undefined}
    aria-busy={grid.stale}
    style:--row="{ROW_HEIGHT}px"
    style:--header="{HEADER_HEIGHT}px"
    style:--number="{numberWidth}px"
    style:--width="{Math.max(grid.across.size, numberWidth + (widths[0] ?? 0))}px"
    style:--height="{grid.down.size}px"
    {onpointerdown}
    {onpointermove}
    {oncontextmenu}
    {onkeydown}
    ondblclick={(event) => (placeOf(event)?.row ?? HEADER) !== HEADER && editor.start()}
    bind:this={grid.element}
    {@attach takeFocus}
  >
    <div class="sheet" role="rowgroup">
      <div class="line head" role="row" aria-rowindex="1">
        <div class="number" role="columnheader" aria-colindex="1"><span class="unseen">Row</span></div>
        {#each shown as { at, left, column, width } (column.id)}
          <HeaderCell id={idOf({ row: HEADER, column: at })} {grid} {actions} {column} {at} {left} {width} />
        {/each}
      </div>
      {#each grid.down.items as { index, start } (index)}
        {const row = $derived(grid.row(index))}
        <div
          class={[
            'line',
            { total: row?.isTotal, here: index === selection.anchor.row, typing: row && row.id === editor.target?.row },
          ]}
          role="row"
          aria-rowindex={index + 2}
          style:translate="0 {start}px"
        >
          <div
            class={['number', { noted: row && grid.hasNote(row.id) }]}
            role="rowheader"
            aria-colindex="1"
            data-row={index}
            data-column="-1"
          >
            {grid.offset + index + 1}
          </div>
          {#each shown as { at, left, column, width, numeric } (column.id)}
            {const cell = $derived(grid.cell(row, column))}
            {const mark = $derived(row?.marks?.[column.id])}
            {const typing = $derived(row && row.id === editor.target?.row && column.id === editor.target.column.id)}
            <div
              id={idOf({ row: index, column: at })}
              class={[
                'cell',
                mark,
                { typing, first: at === 0, numeric, own: column.key, misfit: Array.isArray(cell) },
                { noted: row && grid.hasNote(row.id, column) },
                { focus: selection.focus.row === index && selection.focus.column === at },
              ]}
              role="gridcell"
              title={mark &&
                (mark === 'edited' ? 'Edited by a person' : 'A later capture differs from the one that was edited')}
              aria-colindex={at + 2}
              aria-selected={selection.has(index, at)}
              data-row={index}
              data-column={at}
              style:left="{left}px"
              style:width="{width}px"
            >
              {#if typing}<CellInput {editor} {grid} name={column.name} />{:else}{cellText(cell, column)}{/if}
            </div>
          {/each}
        </div>
      {/each}
    </div>
  </div>
  {#if grid.loaded.error || grid.length === 0}
    <p class="nothing soft" role="alert">
      {grid.loaded.error ||
        (grid.dataset.rows === 0 ? 'It has no rows.' : 'No row matches. Change the search, or clear a filter.')}
    </p>
  {/if}
</div>

<style>
  .view {
    position: relative;
  }
  .nothing {
    position: absolute;
    inset: 40% 24px auto;
    text-align: center;
  }
</style>
