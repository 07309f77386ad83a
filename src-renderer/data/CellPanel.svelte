<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { pickText } from '../state/picking.ts';
  import Legend from '../ui/Legend.svelte';
  import PageFrame from '../ui/PageFrame.svelte';
  import type { GridState } from './grid-state.svelte.ts';

  const { grid }: { grid: GridState } = $props();
  const { app, project } = useProject();
  const column = $derived(grid.columns[grid.selection.anchor.column]);
  /** It is kept while the row is scrolled out of the stretch that is loaded. */
  let row = $state<number>();
  $effect(() => {
    const { id } = grid.row(Math.max(0, grid.selection.anchor.row)) ?? {};
    if (id !== undefined || grid.length === 0) row = id;
  });
  const cell = project.query('cell', () =>
    column && row !== undefined ? { dataset: grid.dataset.id, row, column: column.id } : undefined,
  );
  const {
    page,
    labels = [],
    text = '',
    links = [],
  } = $derived<Partial<NonNullable<typeof cell.value>>>(cell.value ?? {});
  const answered = $derived(grid.columns.find(({ id }) => id === cell.answered?.input.column));
</script>

<div class="row source">
  <strong class="clip">{page ? page.subject || page.name : 'No row is selected'}</strong>
  <span class="grow clip soft small" title={page?.url ?? page?.name}>{page?.subject ? page.name : ''}</span>
  <Legend />
</div>
<PageFrame
  title="The saved page"
  preview={cell.value?.preview}
  error={cell.error}
  busy={cell.busy}
  onpick={(click) => pickText(app, project, click)}
/>
{#if page && answered}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long value is scrolled by keyboard) -->
  <div class="detail" tabindex="0" role="group" aria-label="The whole cell" aria-busy={cell.busy}>
    <p class="row soft small">
      <span class="grow clip" title={labels.join(' › ')}>{labels.join(' › ') || answered.name}</span><span class="hint">
        Click any text to make it a column
      </span>
    </p>
    <p class={['wrap text', { soft: text === '' }]}>{text || 'This row has no value here.'}</p>
    {#each links.slice(0, 20) as link, at (at)}<p class="soft small clip" title={link}>Links to {link}</p>{/each}
    {#if answered.note}<p class={['small wrap', { alert: answered.doubtful, soft: !answered.doubtful }]}>
        {answered.note}
      </p>{/if}
  </div>
{/if}

<style>
  .source {
    flex: none;
    height: 46px;
    padding: 0 12px 0 14px;
    border-bottom: 1px solid var(--edge);
    background: var(--panel);
  }
  strong {
    font-weight: 600;
  }
  .detail {
    flex: none;
    height: 92px;
    padding: 8px 14px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
  }
  .hint {
    flex: none;
  }
  .text {
    white-space: pre-line;
  }
</style>
