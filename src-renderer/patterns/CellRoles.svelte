<!-- A table from a page, with the role of each cell. The arrow keys go from cell to cell. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';

  type Cell = Result<'tryCorrection'>['cells'][number][number];

  interface Props {
    cells: Cell[][];
    busy: boolean;
    onmark: (mark: { cell: string; role: 'label' | 'value' }) => void;
  }

  const { cells, busy, onmark }: Props = $props();
  const WORDS = { label: 'Label', value: 'Value', unread: 'Not read', empty: 'Empty' };
  const usable = $derived(
    cells.map((row) => row.filter(({ role }) => role !== 'empty')).filter(({ length }) => length > 0),
  );
  let focused = $state('');
  const stop = $derived(usable.flat().find(({ path }) => path === focused) ?? usable[0]?.[0]);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, cell: Cell): void {
    const [down, right] =
      { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (down === undefined || right === undefined) return;
    event.preventDefault();
    const row = usable.findIndex((some) => some.includes(cell));
    const others = usable[row + down] ?? [];
    const next = others[Math.min(others.length - 1, (usable[row]?.indexOf(cell) ?? 0) + right)];
    if (next) event.currentTarget.closest('table')?.querySelectorAll('button')[usable.flat().indexOf(next)]?.focus();
  }
</script>

<div class="boxed" aria-busy={busy}>
  <table aria-label="The table, as it would be read">
    <tbody>
      {#each cells as row, at (at)}
        <tr>
          {#each row as cell (cell.path)}
            <td class="as-{cell.role}" rowspan={cell.rowSpan} colspan={cell.columnSpan}>
              {#if cell.role !== 'empty'}
                <button
                  title={WORDS[cell.role]}
                  aria-label="{cell.text} ({WORDS[cell.role]})"
                  tabindex={cell === stop ? 0 : -1}
                  onfocus={() => (focused = cell.path)}
                  onkeydown={(event) => onkeydown(event, cell)}
                  onclick={() => onmark({ cell: cell.path, role: cell.role === 'label' ? 'value' : 'label' })}
                >
                  <span class="clip">{cell.text}</span>
                </button>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .boxed {
    flex: 0 1 auto;
    padding: 8px;
  }
  table {
    min-width: 60%;
    margin: 0 auto;
    border-spacing: 2px;
  }
  td {
    padding: 0;
    border-radius: 3px;
  }
  .as-unread,
  .as-empty {
    background: var(--panel);
    color: var(--soft);
  }
  .as-label {
    font-weight: 600;
  }
  td button,
  td button:hover:enabled {
    display: flex;
    width: 100%;
    height: 26px;
    border: 0;
    border-radius: 3px;
    background: none;
    outline-offset: -2px;
  }
  td button:hover:enabled {
    box-shadow: inset 0 0 0 1px currentColor;
  }
  .clip {
    max-width: 420px;
  }
</style>
