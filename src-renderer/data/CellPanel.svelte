<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { pickText } from '../state/picking.ts';
  import type { Column } from '../state/project.svelte.ts';
  import Legend from '../ui/Legend.svelte';
  import PageFrame from '../ui/PageFrame.svelte';
  import ShadeToggle from '../ui/ShadeToggle.svelte';
  import type { GridState } from './grid-state.svelte.ts';

  /** `row` is the id that `rows` gave. */
  const { grid, row, column }: { grid: GridState; row: number | undefined; column: Column | undefined } = $props();
  const { app, project } = useProject();
  const cell = project.query('cell', () =>
    column && row !== undefined
      ? { dataset: grid.dataset.id, row, column: column.id, shaded: project.shaded }
      : undefined,
  );
  const {
    page,
    labels = [],
    text = '',
    links = [],
    edit,
    elsewhere,
  } = $derived<Partial<NonNullable<typeof cell.value>>>(cell.value ?? {});
  const answered = $derived(grid.columns.find(({ id }) => id === cell.answered?.input.column));
  const notes = $derived(
    grid.notes.value?.filter(
      (note) => !note.lost && (note.row ?? row) === row && (note.column ?? column?.id) === column?.id,
    ) ?? [],
  );
</script>

<div class="row source">
  <strong class="clip">{page ? page.subject || page.name || grid.dataset.name : 'No row is selected'}</strong>
  <span class="grow clip soft small" title={page?.url ?? page?.name}>{page?.subject ? page.name : ''}</span>
  {#if !elsewhere}<ShadeToggle /><Legend />{/if}
</div>
{#if elsewhere}
  {const { says, open } = $derived(elsewhere)}
  <div class="stack elsewhere">
    <p class="soft wrap">{says}</p>
    {#if open}
      <button onclick={() => app.open(open.project, (other) => other.goTo(open.dataset, open.row, open.column))}>
        See it on its page there
      </button>
    {/if}
  </div>
{:else}
  <PageFrame
    title="The saved page"
    preview={cell.value?.preview}
    error={cell.error}
    busy={cell.busy}
    onpick={grid.dataset.view ? undefined : (click) => pickText(app, project, click)}
  />
{/if}
{#if page && answered}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long value is scrolled by keyboard) -->
  <div class="detail" tabindex="0" role="group" aria-label="The whole cell" aria-busy={cell.busy}>
    <p class="row soft small">
      <span class="grow clip" title={labels.join(' › ')}>
        {labels.join(' › ') || answered.name}
      </span>{#if !grid.dataset.view}<span class="hint"> Click or select any text to make it a column </span>{/if}
    </p>
    <p class={['wrap text', { soft: text === '' }]}>{text || 'This row has no value here.'}</p>
    {#if edit && edit.now === undefined}
      <p class="small wrap note">Edited. The page {edit.was ? `says "${edit.was}"` : 'has no value here'}.</p>
    {:else if edit && edit.now !== edit.text}
      <p class="small wrap note alert">
        It was edited to "{edit.text}" when the page said "{edit.was}". A later capture differs, so it has the page's
        text.
      </p>
    {/if}
    {#each notes as note (note.id)}<p class="small wrap text note">
        {note.text} <span class="soft">{note.since}</span>
      </p>{/each}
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
  .elsewhere {
    flex: 1;
    align-items: center;
    justify-content: center;
    padding: 24px;
    text-align: center;
  }
  .note {
    margin: 2px 0;
    padding-left: 8px;
    border-left: 2px solid var(--accent);
  }
  .hint {
    flex: none;
  }
  .text {
    white-space: pre-line;
  }
</style>
